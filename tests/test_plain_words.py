"""Unions and conditions are said by what they mean, once, and where a reader looks. The authors' words are kept."""

import re

import pytest
from support import DRAFT7, INTEGER, NULL, STRING, obj, ref


def page_of(project, schema):
    return project.page_of(schema, ".md")


def has(*names):
    return {"required": list(names)}


def lacks(*names):
    return {"not": has(*names)}


def when(kind, **then):
    return {"if": {"properties": {"kind": {"const": kind}}}, "then": then}


def rules(project, schema):
    return project.page_of(schema).rules


@pytest.mark.parametrize(
    ("keywords", "required"),
    [
        (when("a", **has("x")), 'when kind is "a" (or absent)'),
        (when("a", **has("x")) | has("kind"), 'when kind is "a"'),
        ({"allOf": [when("a", **has("x")), when("b", **has("x"))]}, "yes"),
        ({"if": has("y"), "then": has("x"), "else": has("x")}, "yes"),
        ({"if": has("y"), "else": has("x")}, "unless y is present"),
        ({"if": lacks("y"), "else": has("x")}, "when y is present"),
        ({"if": has("y") | lacks("x"), "then": has("x")}, "when y is present"),
        ({"dependentRequired": {"y": ["x"]}}, "when y is present"),
        ({"dependentRequired": {"y": ["x"]}} | has("y"), "yes"),
        ({"dependentSchemas": {"y": {"dependentRequired": {"kind": ["x"]}}}}, "when y and kind are present"),
        ({"if": {"not": obj(y={"const": 0})}, "then": has("x")}, "when y is present and is not 0"),
    ],
)
def test_a_condition_that_only_requires_a_field_is_said_in_its_cell_alone(project, keywords, required):
    schema = obj(kind={"enum": ["a", "b"]}, x=STRING, y=INTEGER) | keywords
    page = page_of(project, schema)
    assert [row.name for row in page.rows] == ["kind", "x", "y"]
    assert page.row("x").required == required
    assert rules(project, schema) == []


@pytest.mark.parametrize(
    ("keywords", "rule"),
    [
        ({"dependentSchemas": {"x": lacks("y"), "y": lacks("x")}}, "x and y cannot be used together."),
        ({"dependentSchemas": {"x": {"properties": {"y": False}}}}, "x and y cannot be used together."),
        ({"if": has("x", "y"), "then": False}, "x and y cannot be used together."),
        (
            {"oneOf": [has("x") | lacks("y"), has("y") | lacks("x"), has("x", "y")]},
            "The value must have at least one of x and y.",
        ),
        ({"anyOf": [has("x"), has("y"), has("x", "y")]}, "The value must have at least one of x and y."),
        (
            {"oneOf": [has("x"), has("y"), {"not": {"anyOf": [has("x"), has("y")]}}]},
            "x and y cannot be used together.",
        ),
        ({"oneOf": [has("x"), has("y")]} | lacks("x", "y"), "The value must have exactly one of x and y."),
        ({"not": obj(["x", "y"], x={"const": "a"}, y={"const": 1})}, 'y must not be 1 when x is "a".'),
    ],
)
def test_a_rule_about_several_fields_is_one_sentence(project, keywords, rule):
    schema = obj(x=STRING, y=INTEGER) | keywords
    assert rules(project, schema) == [rule]
    assert [row.name for row in page_of(project, schema).rows] == ["x", "y"]


@pytest.mark.parametrize(
    ("keywords", "constraints"),
    [
        (when("a", properties={"x": {"maximum": 4}}), 'must be at most 4 when kind is "a"'),
        (when("a", **lacks("x")), 'not allowed when kind is "a"'),
        ({"properties": {"x": {"not": {"enum": [1, 2]}}}}, "must not be 1 or 2"),
        ({"properties": {"x": {"contains": {"const": 1}}}}, "must have at least 1 item that is 1"),
        ({"properties": {"x": {"unevaluatedProperties": False}}}, "no other fields"),
    ],
)
def test_a_rule_about_one_field_is_on_its_row(project, keywords, constraints):
    schema = obj(["kind"], kind=STRING, x={}) | keywords
    assert page_of(project, schema).row("x").constraints == constraints
    assert rules(project, schema) == []


@pytest.mark.parametrize(
    ("schema", "kind", "constraints"),
    [
        ({"anyOf": [{"anyOf": [{"not": {}}, STRING]}, NULL]}, "string | null", ""),
        (
            STRING | {"anyOf": [{"pattern": "^a"}, {"enum": ["b", "c"]}]},
            "string",
            'either pattern ^a or one of "b", "c"',
        ),
        (
            {"oneOf": [INTEGER | {"minimum": 1}, INTEGER | {"maximum": 5}]},
            "integer",
            "either minimum 1 or maximum 5 but only one of these",
        ),
        (
            {"anyOf": [STRING, {"type": "array", "items": STRING | {"minLength": 1}}]},
            "string | array of string",
            "items: minLength 1",
        ),
        ({"oneOf": [STRING | {"pattern": "@"}, {"const": "a"}]}, "string", 'either pattern @ or = "a"'),
        (
            {"oneOf": [STRING | {"pattern": "@"}, {"const": "@"}]},
            "string",
            'either pattern @ or = "@" but only one of these',
        ),
        (
            {"anyOf": [STRING | {"pattern": "@"}, {"type": ["null", "string"]}]},
            "string | null",
            "either string, pattern @ or any string or null",
        ),
        (
            {"oneOf": [{"oneOf": [{"const": True}, NULL]}, {"type": "array"}]},
            "boolean | null | array",
            "boolean: = true",
        ),
        ({"oneOf": [{"type": "array"}, STRING], "items": INTEGER}, "array of integer | string", ""),
        ({"items": INTEGER}, "array of integer (type not enforced)", ""),
        ({"type": "array", "items": {"properties": {}}}, "array of object (item type not enforced)", ""),
        ({"properties": {}, "oneOf": [has("p"), has("q")]}, "object", ""),
        ({"type": "object", "additionalProperties": INTEGER}, "map of integer", ""),
        (obj(closed=True) | {"patternProperties": {"^a": INTEGER}}, "map of integer", "no other fields"),
        ({"type": "object", "patternProperties": {"^a": INTEGER}}, "map", "other names allowed, with any value"),
        ({"type": "number", "example": 3, "x-unit": "m", "x-go-name": "X"}, "number", 'example 3 x-unit "m"'),
        (obj() | {"discriminator": {"propertyName": "k"}}, "object", "k names the schema that a value follows"),
    ],
)
def test_types_and_constraints_in_one_row(project, schema, kind, constraints):
    page = page_of(project, obj(x=schema))
    assert [(row.type, row.constraints) for row in page.rows if row.name.partition(" ")[0] == "x"] == [
        (kind, constraints)
    ]


@pytest.mark.parametrize(
    ("branches", "labels"),
    [
        ([obj(["run"], run=STRING), obj(env=STRING)], "with run, with optional env"),
        ([obj(["v"], v=STRING), obj(["v"], v=INTEGER)], "v: string, v: integer"),
        (
            [obj(["a"], a=STRING) | {"title": "Job"}, obj(["b"], b=STRING) | {"title": "Job"}],
            "Job, with a; Job, with b",
        ),
        (
            [obj(k={"const": 1}), obj(k={"const": 2}), obj(k={"not": {"enum": [1, 2]}})],
            "k = 1, k = 2, k not 1 or 2",
        ),
        ([{"oneOf": [obj(["a"], a=STRING), obj(["b"], b=STRING)]}, obj(["c"], c=STRING)], "with a or with b, with c"),
        (
            [obj(["a"], a=STRING), {"description": "Anything else that the tool may yet accept"}],
            "with a, any value",
        ),
    ],
)
def test_variants_are_named_by_what_tells_them_apart(project, branches, labels):
    assert f"at least one of these variants: {labels}" in page_of(project, {"anyOf": branches}).text


def test_a_variant_that_is_an_open_map_says_so(project):
    union = {"anyOf": [obj(["a"], a=STRING), {"title": "M", "type": "object", "patternProperties": {"^x": INTEGER}}]}
    row = page_of(project, union).row("M")
    assert (row.type, row.constraints) == ("map", "other names allowed, with any value")
    row = page_of(project, union | {"unevaluatedProperties": False}).row("M")
    assert (row.type, row.constraints) == ("map", "")


@pytest.mark.parametrize(
    ("words", "required"), [({}, "in the variant with a"), ({"title": "Pair"}, "in the variant with a of Pair")]
)
def test_a_variant_within_a_variant_is_one_condition(project, words, required):
    pair = {"oneOf": [obj(["a"], a=STRING), obj(["b"], b=STRING)]} | words
    assert page_of(project, obj(a={}) | {"anyOf": [pair, obj(["c"], c=STRING)]}).row("a").required == required


def test_a_variant_without_a_type_says_so_unless_the_value_has_one(project):
    union = {"anyOf": [{"title": "A", "properties": {"a": STRING}}, obj(b=STRING)]}
    assert page_of(project, union).row("A").type == "object (type not enforced)"
    assert page_of(project, union | {"type": "object"}).row("A").type == "object"


def test_long_conditions_that_start_alike_keep_their_ends(project):
    common = [f"value-{number}" for number in range(20)]
    cases = [{"if": obj(["k"], k={"enum": [*common, last]}), "then": obj(**{last: STRING})} for last in ("p", "q")]
    labels = [row.name for row in page_of(project, {"allOf": cases}).rows if row.name.startswith("when")]
    assert [label[-3:] for label in labels] == ['"p"', '"q"']


@pytest.mark.parametrize(
    "words",
    [
        {"meta:enum": {"1": "Slow", "2": "Fast"}},
        {"x-enumNames": ["Slow", "Fast"]},
        {"x-enum-varnames": ["Slow", "Fast"]},
        {"x-enumDescriptions": {"2": "Fast", "1": "Slow"}},
        {"x-enum-descriptions": ["Slow", "Fast"]},
    ],
)
def test_the_meanings_of_values_are_kept(project, words):
    row = project.page_of(obj(x={"enum": [1, 2]} | words)).row("x")
    assert (row.description, row.constraints) == ("1: Slow 2: Fast", "one of 1, 2")


def test_the_meanings_of_a_roots_values_are_a_list(project):
    page = page_of(project, {"enum": [1, 2], "enumDescriptions": ["Slow", "Fast"]})
    assert "- `1`: Slow\n- `2`: Fast" in page.source.replace("\n\n", "\n")


def test_a_title_that_a_field_shares_with_its_definition_is_said_once(project):
    schema = obj(x=ref("d") | {"title": "Size", "description": "In bytes."}) | {"$defs": {"d": {"title": "Size"}}}
    assert page_of(project, schema).row("x").description == "Size In bytes."


def test_a_folder_of_definitions_is_no_definition(project):
    schema = obj(x={"$ref": "#/definitions/kinds/word"}) | {
        "$schema": DRAFT7,
        "definitions": {"kinds": {"word": STRING}},
    }
    page = page_of(project, schema)
    assert page.row("x").type == "string"
    assert "Definitions" not in page.text


def test_a_definition_that_accepts_everything_can_be_denied(project):
    assert page_of(project, obj(x={"not": ref("all")}) | {"$defs": {"all": {}}}).row("x").type == "never"


def test_a_definition_is_not_expanded_inside_itself(project):
    module = obj(name=STRING, parts={"type": "array", "items": ref("module")})
    page = page_of(project, obj(parts=ref("module/properties/parts")) | {"$defs": {"module": module}})
    assert [row.name for row in page.rows] == ["parts", "name", "parts"]


UNTYPED = {"properties": {"x": STRING}}
OBJECT = {"type": "object"}


@pytest.mark.parametrize(
    ("field", "around", "cell"),
    [
        (UNTYPED | {"if": has("x"), "then": OBJECT}, {}, "object"),
        (UNTYPED | {"if": OBJECT, "else": False}, {}, "object"),
        (UNTYPED | {"if": has("x"), "else": OBJECT}, {}, "object (type not enforced)"),
        (UNTYPED, {"oneOf": [obj(["p"], a=OBJECT), obj(["q"], a=OBJECT)]}, "object"),
        (UNTYPED, {"if": has("p"), "then": obj(a=OBJECT), "else": obj(a=OBJECT)}, "object"),
        (UNTYPED, {"oneOf": [obj(["p"], a=OBJECT), obj(["q"], q=STRING)]}, "object (type not enforced)"),
    ],
)
def test_a_type_that_cases_or_variants_fix_is_enforced(project, field, around, cell):
    assert page_of(project, obj(a=field) | around).row("a").type == cell


@pytest.mark.parametrize(
    ("branches", "labels"),
    [
        ([obj(["x"], x=STRING), {"not": STRING}], "with x, where the value is not a string"),
        ([obj(["x"], x=STRING)] * 3, "object, object (listed again), object (listed 3 times)"),
        (
            [{"type": "array", "items": STRING}, {"type": "array", "items": ref("pet")}],
            "array of string, array of pet",
        ),
        (
            [{"type": "array", "contains": STRING}, {"type": "array", "contains": NULL}],
            "array, where the value has at least 1 item that is a string; "
            "array, where the value has at least 1 item that is null",
        ),
    ],
)
def test_each_variant_has_a_label_of_its_own_that_says_something(project, branches, labels):
    schema = obj(a={"anyOf": branches}) | {"$defs": {"pet": obj(name=STRING)}}
    assert page_of(project, schema).row("a").constraints == f"at least one of these variants: {labels}"


def test_a_variant_with_else_false_heads_its_rows_directly(project):
    branches = [when(kind, properties={kind: STRING}) | {"else": False} for kind in "ab"]
    schema = obj(["kind"], kind=STRING) | {"oneOf": branches}
    names = [row.name for row in page_of(project, schema).rows]
    assert names[:4] == ["kind", 'kind = "a"', 'kind (kind = "a")', 'a (kind = "a")']
    assert rules(project, schema) == []


def test_unchecked_formats_do_not_make_types_into_alternatives(project):
    branches = [INTEGER | {"format": "int64"}, {"type": "number", "format": "double"}]
    row = page_of(project, obj(a={"anyOf": branches})).row("a")
    assert row.constraints == "integer: format int64 (not checked) number: format double (not checked)"


def test_what_every_alternative_requires_is_left_to_its_cell(project):
    schema = obj(a=STRING, b=STRING, c=STRING) | {"anyOf": [has("a", "b"), has("a", "c")]}
    required = [row.required for row in page_of(project, schema).rows]
    assert required == ["yes", "unless c is present", "unless b is present"]
    assert rules(project, schema) == ["The value must have at least one of b and c."]


@pytest.mark.parametrize(
    ("keywords", "required"),
    [
        ({"dependentRequired": {"a": ["x"], "b": ["x"], "c": ["x"]}}, "when a, b or c is present"),
        ({"if": has("a") | lacks("b", "c"), "then": has("x")}, "when a is present and either b or c is absent"),
        ({"if": has("a") | lacks("a", "b"), "then": has("x")}, "when a is present and b is absent"),
        (
            {"if": {"anyOf": [has("a") | lacks("b"), has("c")]}, "then": has("x")},
            "when either a is present and b is absent, or c is present",
        ),
    ],
)
def test_nested_conditions_need_no_brackets(project, keywords, required):
    schema = obj(a=STRING, b=STRING, c=STRING, x=STRING) | keywords
    assert page_of(project, schema).row("x").required == required


def lines_of(project, schema):
    """The Markdown of the page, less its anchors, links and backticks."""
    project.write({"it.json": schema})
    project.build()
    text = (project.root / "site/contracts/it.md").read_text(encoding="utf-8")
    return re.sub(r"<a [^>]*></a>|\]\([^)]*\)|[`\[]", "", text).splitlines()


KIND = obj(["kind"], kind={"enum": ["a", "b", "c"]}, n=INTEGER, inner=obj(x=STRING))
CHAIN = when("a", **has("n")) | {"else": when("b", **has("inner")) | {"else": lacks("n", "inner")}}
NAMED = {"type": "object", "patternProperties": {"^x": STRING}}
WITH_FIELDS = [obj(["x"], x={"minLength": 1}), obj(["y", "z"], y={"minLength": 1})]
MANY_KINDS = [obj(kind={"enum": list(kinds)}) | {"title": kinds} for kinds in ("abcd", "abcde")]


@pytest.mark.parametrize(
    ("schema", "line"),
    [
        (
            KIND | {"additionalProperties": False} | when("a", **obj(extra=STRING)),
            '| extra (when kind is "a") | never |  |  |  |',
        ),
        (
            KIND | when("a", **obj(n={"type": "number"}, more=STRING)),
            '| n (when kind is "a") | integer |  |  |  |',
        ),
        (KIND | when("a", **obj(inner=has("x"))), '| inner.x (when kind is "a") | string | yes |  |  |'),
        (KIND | CHAIN, '| inner | object | when kind is "b" |  |  |'),
        (
            obj(kind=STRING, n=INTEGER) | {"if": {"not": obj(kind={"const": "a"})}, "else": has("n")},
            '| n | integer | when kind is "a" (or absent) |  |  |',
        ),
        (obj(x=STRING, y=STRING) | {"oneOf": WITH_FIELDS}, "| x | string | unless y and z are present |  |  |"),
        (obj(x=STRING, y=STRING) | {"anyOf": [has("x"), has("x", "y")]}, "| y | string |  |  |  |"),
        (
            obj(m=NAMED | {"propertyNames": {"maxLength": 5}}),
            "| m | map |  |  | every field name of m must have at most 5 characters |",
        ),
        (
            obj(m=NAMED | {"propertyNames": {"pattern": "^x"}}),
            "| m | map of string |  |  | every field name of m must match ^x |",
        ),
        (obj(m={"type": "object", "propertyNames": STRING}), "| m | object |  |  |  |"),
        (obj(a={"type": "array", "contains": STRING, "minContains": 0}), "| a | array |  |  |  |"),
        (
            obj(a={"type": "array", "not": {"contains": {"const": 1}}}),
            "| a | array |  |  | must have no item that is 1 |",
        ),
        (obj(a=STRING | {"not": {"maxLength": 2}}), "| a | string |  |  | must have more than 2 characters |"),
        (
            {"oneOf": [obj(["id"], id=STRING), KIND | CHAIN | {"title": "Kinds"}]},
            '- In the variant Kinds, when kind is not "a" or "b", n and inner cannot be used together.',
        ),
    ],
)
def test_a_row_or_a_rule_says_what_holds_with_all_that_lies_around_it(project, schema, line):
    assert line in lines_of(project, schema)


@pytest.mark.parametrize(
    ("branches", "labels"),
    [
        ([obj(["a"], a=STRING), obj(["a"], a=INTEGER), STRING], "with a: string, with a: integer, string"),
        ([obj(a={}, b={}) | {"oneOf": [has("a"), has("b")]}, obj(["c"], c=STRING)], "with a or b, with c"),
        ([obj(["a", "b"], a={"const": 1}), obj(a={"not": {"const": 1}})], "with a, b; a not 1"),
        ([{"not": {"properties": {"a": True}} | has("a")}, obj(["c"], c=STRING)], "without a, with c"),
        ([{"anyOf": [obj(["a"], a=STRING), STRING]}, obj(["c"], c=STRING)], "with a or string, with c"),
        (MANY_KINDS, "abcd, abcde"),
    ],
)
def test_a_label_is_the_shortest_thing_that_tells_the_variant(project, branches, labels):
    assert f"- at least one of these variants: {labels}" in lines_of(project, {"anyOf": branches})
