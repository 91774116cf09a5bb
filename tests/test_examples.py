"""Every fixture is proven, and a rejected one says why and links to the rule."""

from functools import reduce

import pytest
from support import INTEGER, NULL, STRING, obj

import docgen

PETS = {
    "oneOf": [obj(["kind"], kind={"const": "cat"}, lives={"maximum": 9}), obj(["kind", "bark"], kind={"const": "dog"})]
}
ENDS = obj(kind=STRING, status=STRING) | {
    "if": {"properties": {"kind": {"const": "end"}}},
    "then": {"required": ["status"]},
}


@pytest.mark.parametrize(
    ("schema", "value", "reason", "linked"),
    [
        (obj(n={"minimum": 1}), {"n": 0}, "`n` must be at least 1, but is `0`.", "minimum 1"),
        (
            obj(a={"items": {"maxLength": 1}}),
            {"a": ["", "xy"]},
            "`a[1]` must have at most 1 character, but has 2.",
            "items: maxLength 1",
        ),
        (obj(a={"anyOf": [obj(["b"], b=STRING), NULL]}), {"a": {}}, "`a.b` is required.", "a.b string yes"),
        (
            obj(closed=True, name=STRING),
            {"nmae": 1},
            '`nmae` is not an allowed field; did you mean "name"?',
            "no other fields",
        ),
        (ENDS, {"kind": "end"}, '`status` is required when `kind` is `"end"`.', 'when kind is "end"'),
        ({"dependentRequired": {"a": ["b"]}}, {"a": 1}, "`b` is required when `a` is present.", "when a is present"),
        (PETS, {"kind": "cat", "lives": 10}, "`lives` must be at most 9, but is `10`.", "maximum 9"),
        (PETS, {"kind": "cow"}, '`kind` must be `"cat"` or `"dog"`, but is `"cow"`.', "exactly one of these variants"),
        (
            {"anyOf": [{"const": "auto"}, INTEGER, NULL]},
            1.5,
            'The value must be `"auto"`, or an integer or null, but is `1.5`.',
            "auto",
        ),
        (PETS, {}, "`kind` is required.", "kind string yes"),
        (
            {"anyOf": [STRING, INTEGER]},
            [],
            "The value must be a string or an integer, but is `[]`.",
            "string | integer",
        ),
        (
            {"oneOf": [INTEGER, {"title": "Big", "minimum": 5}]},
            5,
            "The value must match exactly one variant, but matches integer and Big.",
            "Big",
        ),
        (
            {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            {},
            "The value must have at least one of `a` and `b`.",
            "at least one of a and b",
        ),
        ({"not": {"const": 1}}, 1, "The value must not be `1`.", "must not be 1"),
        (
            {"propertyNames": {"maxLength": 1}},
            {"ab": 1},
            "`ab` has a name that is not allowed: it must have at most 1 character.",
            "Every field name",
        ),
    ],
)
def test_a_rejection_says_why_and_links_to_its_rule(project, schema, value, reason, linked):
    project.write({"it.json": schema, "fixtures/it/invalid/x.json": value}).build()
    ((said, rule),) = project.reasons("it")["x"]
    assert said == reason
    assert linked in rule
    assert [error.message for error in docgen.load().validate("it", value).errors] == [reason]


def test_a_shared_definition_is_blamed_at_the_field_that_used_it(project):
    schema = obj(a={"$ref": "#/$defs/n"}, b={"$ref": "#/$defs/n"}) | {"$defs": {"n": INTEGER}}
    project.write({"it.json": schema, "fixtures/it/invalid/x.json": {"b": ""}}).build()
    assert project.reasons("it")["x"][0][1] == "b integer"


def test_a_deep_failure_under_a_recursive_union_is_found_without_listing_every_route(project):
    operations = [obj(["op"], op={"const": name}, args={"items": {"$ref": "#"}}) for name in "abcdef"]
    value = reduce(lambda inner, _: {"op": "d", "args": [inner]}, range(25), "x")
    project.write({"it.json": {"oneOf": [INTEGER, *operations]}})
    (error,) = docgen.load().validate("it", value).errors
    assert error.pointer == ("args", 0) * 25
    assert error.message.endswith('must be an integer or an object, but is `"x"`.')


def test_the_html_marks_the_offending_lines_and_keeps_the_value(project):
    text = '{"a": [1.10, {}], "b": {"c": "\\\\\\" <", "d": "x"}}'
    project.write({"it.json": obj(b=obj(d=INTEGER)), "fixtures/it/invalid/x.json": text}).build()
    page = project.page("it.html")
    assert page.source.count("<mark>") == 1
    assert '<mark>    <a href="#field-b.d">"d"</a>: <i>"x"</i></mark>' in page.source
    assert '{ "a": [ 1.10, {} ], "b": { "c": "\\\\\\" <", "d": "x" } }' in page.text


@pytest.mark.parametrize(
    ("name", "text"), [("x.json", '{\n"a": [\n1,\n"two"]}'), ("x.yaml", "# note\na:\n  - 1\n  - two")]
)
def test_a_valid_fixture_that_fails_is_placed_at_its_line(project, name, text):
    output = project.write({"it.json": obj(a={"items": INTEGER}), f"fixtures/it/valid/{name}": text}).refusal()
    assert f'{name}:4: error: it rejects this valid fixture: `a[1]` must be an integer, but is `"two"`.' in output


def test_a_rejected_fixture_must_fail_for_a_rule(project):
    assert "accepts this fixture" in project.write({"it.json": {}, "fixtures/it/invalid/x.json": 1}).refusal()
    assert "not valid JSON" in project.write({"fixtures/it/invalid/x.json": "{"}).refusal()


def test_a_pattern_that_backtracks_gives_no_verdict(project):
    project.write({"it.json": {"pattern": "^(a+)+\\1b$"}, "fixtures/it/invalid/x.json": f'"{"a" * 60}"'})
    assert "backtracks" in project.refusal()


def test_a_waived_false_example_is_not_published(project):
    project.settings('[[waivers]]\ncode = "false-example"\ncontract = "it"\nreason = "being mended"')
    project.write({"it.json": STRING, "fixtures/it/valid/wrong.json": 1}).build()
    assert "wrong" not in project.page("it.html").text


def test_a_nested_condition_is_given_with_the_one_around_it(project):
    def when(name, then):
        return {"if": obj([name], **{name: {"const": 1}}), "then": then}

    schema = obj(a=INTEGER, b=INTEGER, c=STRING) | when("a", when("b", {"required": ["c"]}))
    project.write({"it.json": schema, "fixtures/it/invalid/x.json": {"a": 1, "b": 1}}).build()
    assert project.page("it.html").row("c").required == "when a is 1 and b is 1"
    assert [said for said, _ in project.reasons("it")["x"]] == ["`c` is required when `a` is `1` and `b` is `1`."]


def test_a_fixtures_name_keeps_its_dots(project):
    fixtures = {f"fixtures/it/invalid/from-1.{minor}.json": minor for minor in (0, 1)}
    assert list(project.write({"it.json": STRING} | fixtures).build().reasons("it")) == ["from-1.0", "from-1.1"]
