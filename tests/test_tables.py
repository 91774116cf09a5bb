"""What the field table and the rules say."""

import pytest
from support import DRAFT7, INTEGER, NULL, STRING, obj, ref

views = pytest.mark.parametrize("suffix", [".html", ".md"])


def tagged(kind, **properties):
    return obj(["kind", *properties], kind={"const": kind}, **properties)


def when(kind, **then):
    return {"if": {"properties": {"kind": {"const": kind}}}, "then": then}


@views
@pytest.mark.parametrize(
    ("schema", "kind", "constraints"),
    [
        ({}, "any", ""),
        (False, "never", ""),
        ({"type": ["string", "null"], "minLength": 1, "format": "uri"}, "string | null", "minLength 1 format uri"),
        ({"anyOf": [STRING | {"pattern": "^a|`b$"}, NULL]}, "string | null", "pattern ^a|`b$"),
        ({"enum": [0, False, None, ""], "default": False}, "enum", 'one of 0, false, null, "" default false'),
        ({"const": "x", "deprecated": True, "examples": ["x"]}, "string", '= "x" deprecated examples "x"'),
        ({"allOf": [{"type": "number", "maximum": 9}, INTEGER | {"maximum": 4}]}, "integer", "maximum 4"),
        (
            {"type": "array", "uniqueItems": True, "items": {"enum": [1, 2]}},
            "array of enum",
            "unique items items: one of 1, 2",
        ),
        ({"type": "array", "items": {"type": ["string", "null"]}}, "array of (string | null)", ""),
        (
            {"oneOf": [STRING | {"minLength": 2}, obj(closed=True)]},
            "string | object",
            "string: minLength 2 object: no other fields",
        ),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, "enum", 'one of "a", "b"'),
    ],
)
def test_types_and_constraints(project, suffix, schema, kind, constraints):
    row = project.page_of(obj(a=schema), suffix).row("a")
    assert (row.type, row.constraints) == (kind, constraints)


@views
def test_paths_in_the_schemas_order(project, suffix):
    schema = obj(
        z={"anyOf": [obj(y=STRING), NULL]},
        list={"items": obj(x=STRING)},
        map={"additionalProperties": obj(w=STRING)},
        pair={"prefixItems": [STRING, obj(v=STRING)], "minItems": 1},
        **{"a.b": STRING},
    )
    page = project.page_of(schema, suffix)
    assert (
        " ".join(row.name for row in page.rows)
        == 'z z.y list list[].x map map.* map.*.w pair pair[0] pair[1] pair[1].v ["a.b"]'
    )
    assert (page.row("pair[0]").required, page.row("pair[1]").required) == ("yes", "")


def test_anchors_hold_when_other_fields_come(project):
    before = project.page_of(obj(a=obj(b=STRING))).by_id["field-a.b"]
    assert project.page_of(obj(**{"a.b": INTEGER, "a-b": INTEGER}, a=obj(b=STRING))).by_id["field-a.b"] == before


def test_all_of_merges_into_one_row_a_field(project):
    page = project.page_of(
        {"allOf": [obj(a=INTEGER | {"minimum": 0}), {"required": ["a"], "properties": {"a": {"maximum": 9}}}]}
    )
    assert page.rows == [("a", "integer", "yes", "", "minimum 0 maximum 9")]


def test_a_closed_member_forbids_the_fields_of_the_others(project):
    assert project.page_of({"allOf": [obj(closed=True, a=STRING), obj(b=STRING)]}).row("b").type == "never"


def test_each_constant_keeps_its_description(project):
    constants = [{"const": "a", "description": "First."}, {"const": "b", "title": "Second"}]
    assert project.page_of(obj(x={"oneOf": constants})).row("x").description == '"a": First. "b": Second'


def test_variants_are_named_and_say_when_their_fields_are_required(project):
    page = project.page_of({"oneOf": [tagged("cat", lives=INTEGER), tagged("dog", bark=STRING)]})
    assert [row.name for row in page.rows] == ['kind = "cat"', "kind", "lives", 'kind = "dog"', "kind", "bark"]
    assert (page.row("kind").required, page.row("bark").required) == ("yes", "yes")
    assert 'exactly one of these variants: kind = "cat", kind = "dog"' in page.text


def test_variants_that_differ_in_a_pattern_are_named_by_it(project):
    page = project.page_of({"anyOf": [obj(task={"pattern": f"^{name}$"}) for name in ("copy", "zip")]})
    assert [row.name for row in page.rows] == ["task like ^copy$", "task", "task like ^zip$", "task"]


def test_markdown_rows_name_their_variant(project):
    page = project.page_of({"anyOf": [obj(["a"], a=STRING) | {"title": "Card"}, obj(["b"], b=STRING)]}, ".md")
    assert [row.name for row in page.rows] == ["Card", "a (Card)", "with b", "b (with b)"]


def test_conditions_reach_the_required_column(project):
    schema = obj(["kind"], kind=STRING, id=STRING) | {"allOf": [when("a", required=["id"]), when("b", required=["id"])]}
    assert project.page_of(schema).row("id").required == 'when kind is "a" or "b"'


def test_a_field_that_only_a_case_requires_is_not_always_required(project):
    inner = {"oneOf": [tagged("x", id=STRING), tagged("y", id=STRING)]}
    assert (
        project.page_of(obj(kind=STRING, id=STRING) | when("x", required=["id"], **inner)).row("id").required != "yes"
    )


@pytest.mark.parametrize(
    ("keywords", "rule"),
    [
        ({"$schema": DRAFT7, "dependencies": {"x": {"not": {"required": ["y"]}}}}, "x and y cannot be used together."),
        ({"anyOf": [{"required": ["x"]}, {"required": ["y"]}]}, "The value must have at least one of x and y."),
        ({"not": {"required": ["x", "y"]}}, "x and y cannot be used together."),
        ({"not": {"enum": ["a", "b"]}}, 'The value must not be "a" or "b".'),
        (
            {"contains": {"minimum": 3}, "maxContains": 2},
            "The value must have at least 1 and at most 2 items that are at least 3.",
        ),
        ({"propertyNames": {"pattern": "^a"}}, "Every field name must match ^a."),
    ],
)
def test_rules_in_sentences(project, keywords, rule):
    assert rule in project.page_of(keywords).rules


def test_definitions_are_expanded_unless_large_and_shared_or_recursive_or_unused(project):
    large = obj(**dict.fromkeys("abcdefghij", STRING))
    definitions = {
        "once": large,
        "small": obj(s=STRING),
        "shared": large,
        "tree": obj(kids={"items": ref("tree")}),
        "spare": STRING,
    }
    fields = {
        "o": ref("once"),
        "s1": ref("small"),
        "s2": ref("small"),
        "l1": ref("shared"),
        "l2": ref("shared"),
        "t": ref("tree"),
    }
    page = project.page_of(obj(**fields) | {"$defs": definitions})
    assert {"o.a", "s1.s", "s2.s"} <= {row.name for row in page.rows}
    assert (page.row("l1").type, page.link("shared")) == ("shared", "#def-shared")
    assert [page.by_id[f"def-{name}"] for name in definitions] == [
        "",
        "",
        "shared object",
        "tree object",
        "spare string",
    ]


def test_a_root_that_only_refers_to_a_recursive_definition_is_that_definition(project):
    cat = obj(kids={"type": "array", "items": ref("Cat")}) | {"title": "Cat", "description": "A category."}
    page = project.page_of(ref("Cat") | {"$defs": {"Cat": cat}})
    assert (page.rows[0].type, page.link("it"), page.text.count("A category.")) == ("array of it", "#field", 1)
    assert "Cat it Generated" in page.text


def test_a_tag_is_not_required_because_of_itself(project):
    page = project.page_of({"oneOf": [tagged("cat"), obj(kind={"const": "dog"})]})
    assert [row.required for row in page.rows if row.name == "kind"] == ["yes", ""]


def test_a_page_grows_in_step_with_its_schema(project):
    tiers = {str(n): obj(**dict.fromkeys("abc", ref(n + 1))) for n in range(40)} | {"40": STRING | {"maxLength": 61}}
    page = project.page_of(ref(0) | {"$defs": tiers})
    assert len(page.rows) < 150
    assert "maxLength 61" in page.text


def test_a_long_chain_of_definitions_is_not_cut_off(project):
    chain = {str(n): obj(a=ref(n + 1)) for n in range(1200)} | {"1200": {"maxLength": 61}}
    assert "maxLength 61" in project.page_of(ref(0) | {"$defs": chain}, ".md").source


def test_another_contract_is_a_link_and_knows_who_uses_it(example):
    example.build()
    assert example.page("agents.run.html").row("owner").type == "identity.subject-ref"
    assert "Used by agents.approval agents.run" in example.page("identity.subject-ref.md").text
