"""What a verdict covers, what it excuses, and what it says of each change."""

import json

import pytest
from support import DRAFT7, INTEGER, STRING, catalog, obj, ref

ARRAY = {"type": "array"}
KNOWS_X = obj(["x"], x=STRING)


def judged(project, old, new, promise="backward"):
    """The contract as `diff` gives it in JSON, or None if nothing changed."""
    for folder, schema in (("old", old), ("new", new)):
        project.write({"a.v1.json": schema, "catalog.json": catalog(("a", {"compatibility": promise}))}, folder)
    contracts = json.loads(project.run("diff", "old", "new", "--format", "json").stdout)["contracts"]
    return contracts[0] if contracts else None


def messages(contract, mark=None):
    return [change["message"] for change in contract["changes"] if mark is None or change[mark]]


def library(**definitions):
    return {"$defs": definitions}


def test_a_changed_definition_of_a_library_breaks_with_a_witness_of_its_own(project):
    def shop(id_type):
        return library(Cart=obj(orders={"items": ref("Order")}), Order=obj(id=id_type))

    contract = judged(project, shop(STRING), shop(INTEGER))
    assert (
        messages(contract) == messages(contract, "breaking") == ["`Order.id` changes type from `string` to `integer`."]
    )
    assert (contract["definition"], contract["witness"]) == ("Order", {"id": ""})
    assert "Rejects this value of Order that the old version accepts:" in project.refusal("diff", "old", "new")


@pytest.mark.parametrize(("old", "verdict"), [(STRING, "breaking"), (STRING | {"deprecated": True}, "compatible")])
def test_a_library_may_lose_only_a_deprecated_definition(project, old, verdict):
    contract = judged(project, library(Id=old), library(Key=STRING))
    assert contract["verdict"] == verdict
    assert [(change["path"], change["kind"]) for change in contract["changes"]] == [
        ("Id", "definition-removed"),
        ("Key", "definition-added"),
    ]


def test_a_wider_definition_breaks_one_that_denies_it(project):
    old, new = (library(Small={"maximum": most}, Large={"not": ref("Small")}) for most in (1, 2))
    contract = judged(project, old, new)
    assert (contract["verdict"], contract["definition"]) == ("breaking", "Large")


def test_a_library_that_names_a_part_or_changes_its_draft_is_the_same(project):
    old = {"$schema": DRAFT7, "definitions": {"Order": obj(id=STRING)}}
    assert judged(project, old, library(Order=obj(id=ref("Id")), Id=STRING)) is None


def test_an_unused_definition_beside_real_rules_is_listed_and_breaks_nothing(project):
    contract = judged(project, KNOWS_X | library(Spare=STRING, Gone=STRING), KNOWS_X | library(Spare=INTEGER))
    assert contract["verdict"] == "compatible"
    assert messages(contract) == ["`Spare` changes type from `string` to `integer`.", "`Gone` is removed."]


@pytest.mark.parametrize(
    "around",
    [
        lambda it: ARRAY | {"items": it, "contains": KNOWS_X},
        lambda it: it | {"propertyNames": {"enum": ["x"]}, "minProperties": 1},
        lambda it: it | {"enum": [{"x": "a"}]},
        lambda it: obj(p=it) | {"const": {"p": {"x": "a"}}},
        lambda it: obj(p=it) | {"patternProperties": {"^p": KNOWS_X}},
        lambda it: obj(p=it) | {"allOf": [{"additionalProperties": KNOWS_X}]},
        lambda it: ARRAY | {"allOf": [{"items": it}, {"prefixItems": [KNOWS_X]}]},
        lambda it: ARRAY | {"allOf": [{"prefixItems": [it]}, {"items": KNOWS_X}]},
        lambda it: it | {"anyOf": [{"additionalProperties": STRING}, {"maxProperties": 0}]},
        lambda it: obj(a=ref("d"), b=ref("d") | obj(p=KNOWS_X)) | library(d=obj(p=it)),
    ],
)
def test_a_name_that_a_rule_reached_is_not_new(project, around):
    contract = judged(project, around(obj()), around(obj(x=INTEGER)))
    assert contract["verdict"] == "breaking"
    assert '"x"' in json.dumps(contract["witness"])
    assert messages(contract, "breaking")


@pytest.mark.parametrize(
    "around",
    [
        lambda it: ARRAY | {"prefixItems": [KNOWS_X], "items": it},
        lambda it: obj(p=it) | {"additionalProperties": KNOWS_X, "patternProperties": {"^q": KNOWS_X}},
        lambda it: obj(p=it, q=KNOWS_X),
        lambda it: it | {"additionalProperties": True},
    ],
)
def test_a_rule_for_another_value_leaves_the_name_new(project, around):
    assert judged(project, around(obj()), around(obj(x=INTEGER)))["verdict"] == "compatible"


def test_items_apply_to_the_prefix_of_another_member(project):
    def pair(items):
        return ARRAY | {"maxItems": 1, "allOf": [{"prefixItems": [{"minimum": 0}]}, {"items": items}]}

    contract = judged(project, pair(INTEGER), pair(INTEGER | {"maximum": 5}))
    assert contract["witness"] == [6]
    assert "`[0]` gains `maximum 5`." in messages(contract, "breaking")


@pytest.mark.parametrize(
    ("promise", "old", "new", "verdict"),
    [
        ("backward", obj(a=False), obj(), "compatible"),
        ("forward", obj(a=False), obj(), "breaking"),
        ("backward", obj(a=STRING | {"deprecated": True}), obj(), "compatible"),
        ("backward", obj(closed=True, a=STRING | {"deprecated": True}), obj(closed=True), "breaking"),
        ("forward", obj(a=STRING), obj(), "compatible"),
        ("forward", obj(closed=True, a=STRING), obj(closed=True), "compatible"),
        ("forward", obj(["a"], a=STRING), obj(), "breaking"),
        ("full", obj(a=STRING), obj(), "breaking"),
    ],
)
def test_a_removal_breaks_only_those_who_could_count_on_the_field(project, promise, old, new, verdict):
    contract = judged(project, old, new, promise)
    assert contract["verdict"] == verdict
    assert bool(messages(contract, "breaking")) == (verdict == "breaking")


@pytest.mark.parametrize(
    "condition",
    [
        {"dependentSchemas": {"street": obj(town=STRING)}},
        {"if": {"required": ["street"]}, "then": {"properties": {"home": {"properties": {"town": STRING}}}}},
    ],
)
def test_a_field_added_under_a_condition_is_new(project, condition):
    old = obj(street=STRING, home=obj())
    assert judged(project, old, old | condition)["verdict"] == "compatible"


def test_a_respelt_dependency_is_no_change(project):
    old, new = ({"$schema": DRAFT7, "dependencies": {"card": needs}} for needs in ({"required": ["cvc"]}, ["cvc"]))
    assert judged(project, old, new) is None


@pytest.mark.parametrize("old", [STRING, STRING | {"format": "email"}])
def test_a_string_that_gains_a_union_of_formats_keeps_its_type(project, old):
    contract = judged(project, old, STRING | {"anyOf": [{"format": "hostname"}, {"format": "ipv4"}]})
    assert messages(contract, "breaking")
    assert "type" not in [change["kind"] for change in contract["changes"]]


def test_a_breaking_release_says_which_changes_it_could_not_judge(project):
    old = obj(a={"maximum": 9}, b={"maximum": 1}, c={"enum": ["x"], "pattern": "x"})
    new = obj(a={"maximum": 8}, b={"maximum": 2}, c={"enum": ["x"], "pattern": "^x"})
    contract = judged(project, old, new)
    assert [(change["breaking"], change["undecided"]) for change in contract["changes"]] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert "  ? `c` changes from" in project.refusal("diff", "old", "new")
    assert "Whether this breaks could not be told." in project.refusal("diff", "old", "new", "--format", "markdown")


def test_a_compatible_release_names_what_readers_must_prepare_for(project):
    old = obj(["a"], closed=True, a=STRING, b={"enum": [1]}, c=INTEGER)
    new = obj(closed=True, a=STRING, b={"enum": [1, 2]}, c={"type": "number"}, d=STRING)
    changes = judged(project, old, new)["changes"]
    assert [change["path"] for change in changes if "Readers must prepare" in change["message"]] == ["a", "b", "c"]


@pytest.mark.parametrize(("again", "verdict"), [(INTEGER, "1.2.0 breaking"), (STRING, "1.2.0 compatible")])
def test_a_page_holds_a_release_to_the_one_that_last_had_a_name(project, again, verdict):
    releases = {"a.v1.0.0.json": obj(code=STRING), "a.v1.1.0.json": obj(), "a.v1.2.0.json": obj(code=again)}
    text = project.write(releases).build().page("a.html").text
    assert verdict in text
    assert ("from string to integer (compared with 1.0.0)" in text) == (again is INTEGER)


def test_definitions_that_double_at_each_step_are_compared_within_bounds(project):
    def chain(most):
        links = {f"d{n}": obj(left=ref(f"d{n + 1}"), right=ref(f"d{n + 1}")) for n in range(38)}
        return ref("d0") | library(**links, d38={"maxLength": most})

    assert judged(project, chain(9), chain(10))["verdict"] == "compatible"
    assert judged(project, chain(10), chain(9))["verdict"] == "breaking"


@pytest.mark.parametrize(
    "rule",
    [
        {"additionalProperties": STRING},
        {"patternProperties": {"^c": STRING}},
        {"enum": [{"code": "a"}]},
    ],
)
def test_a_page_holds_a_new_field_to_a_rule_that_reached_its_name_two_releases_ago(project, rule):
    releases = {"1.0.0": obj() | rule, "1.1.0": obj(), "1.2.0": obj(code=INTEGER)}
    project.write({f"a.v{version}.json": obj(inner=schema) for version, schema in releases.items()})
    assert 'Rejects this value that 1.0.0 accepts: {"inner": {"code": "' in project.build().page("a.html").text


@pytest.mark.parametrize(("new", "verdict"), [("integer", "breaking"), (["string", "null"], "compatible")])
def test_a_shared_file_means_what_each_release_binds_its_dynamic_reference_to(project, new, verdict):
    def release(item_type):
        return {"$ref": "list.json"} | library(item={"$dynamicAnchor": "item", "type": item_type})

    generic = ARRAY | {"items": {"$dynamicRef": "#item"}} | library(item={"$dynamicAnchor": "item"})
    project.write({"list.json": generic, "a.v1.0.0.json": release("string"), "a.v1.1.0.json": release(new)})
    assert f"**{verdict.title()}.**" in project.build().page("a.md").source
    assert f"1 {verdict}." in project.run("diff", "schemas/a.v1.0.0.json", "schemas/a.v1.1.0.json").stdout


def test_a_keyword_that_another_draft_enforces_is_named_as_a_change(project):
    schema = obj(blob=STRING | {"contentEncoding": "base64"})
    assert "blob" in [change["path"] for change in judged(project, schema, schema | {"$schema": DRAFT7})["changes"]]


def test_a_page_tries_each_line_of_a_fixture(project):
    project.write({"a.v1.0.0.json": obj(), "a.v1.1.0.json": obj(b=STRING)})
    project.write({"fixtures/a@1.0.0/valid/x.jsonl": '{}\n{"b": 1}\n'})
    assert 'Rejects this value that 1.0.0 accepts: {"b": 1}' in project.build().page("a.html").text


def test_a_page_tries_the_fixtures_of_the_major_before(project):
    project.write({"a.v1.json": obj(), "a.v2.json": obj(b=STRING), "fixtures/a@1/valid/x.json": {"b": 1}})
    assert 'Rejects this value that a@1 accepts: {"b": 1}' in project.build().page("a.html").text


def test_a_page_tries_the_fixtures_of_the_release_before(project):
    releases = {"a.v1.0.0.json": obj(), "a.v1.1.0.json": obj(b=STRING), "fixtures/a@1.0.0/valid/x.json": {"b": 1}}
    assert 'Rejects this value that 1.0.0 accepts: {"b": 1}' in project.write(releases).build().page("a.html").text


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ({"enum": ["Ops <ops@a.example>"]}, {"format": "email"}, "breaking"),
        ({"enum": ["my--b.example"], "format": "hostname"}, INTEGER, "breaking"),
        (STRING | {"$schema": DRAFT7}, STRING | {"$schema": DRAFT7, "format": "uuid"}, "breaking"),
        (STRING | {"format": "email"}, STRING | {"format": "email", "maxLength": 320}, "compatible"),
    ],
)
def test_a_proof_reads_formats_as_the_validator_does(project, old, new, verdict):
    assert judged(project, old, new)["verdict"] == verdict


def test_a_format_that_is_not_checked_is_listed_and_breaks_nothing(project):
    contract = judged(project, INTEGER | {"format": "int64"}, INTEGER | {"format": "int32"})
    assert contract["verdict"] == "compatible"
    assert messages(contract) == ["The value changes from `format int64` to `format int32`, which is not checked."]
