"""The sentences that say why a value is rejected."""

import pytest
from support import DRAFT7, STRING, obj

import docgen


def messages(project, schema, value):
    project.write({"it.json": schema})
    return [error.message for error in docgen.load().validate("it", value).errors]


@pytest.mark.parametrize(("count", "words"), [(1, "1 item"), (2, "2 items")])
def test_a_closed_tuple_counts_its_items(project, count, words):
    schema = {"$schema": DRAFT7, "items": [STRING] * count, "additionalItems": False}
    assert messages(project, schema, ["a", "b", "c"]) == [f"The value must have at most {words}, but has 3."]


def test_a_pattern_that_ends_in_a_question_mark_does_not_end_the_sentence(project):
    schema = {"if": {"properties": {"a": {"pattern": "xy?"}}}, "then": {"required": ["b"]}}
    assert messages(project, schema, {"a": "x"}) == ["`b` is required when `a` matches `xy?`."]


MANY = [f"a rather long value, number {number}" for number in range(12)]
RIVALS = {"anyOf": [obj(["id"], closed=True, id=STRING, **{name: STRING}) for name in ("only", "skip")]}


@pytest.mark.parametrize(
    ("schema", "value", "expected"),
    [
        (
            {"if": obj(["a"], a={"enum": MANY}), "then": {"required": ["b"]}},
            {"a": MANY[3]},
            [f'`b` is required when `a` is `"{MANY[3]}"`.'],
        ),
        (obj(a={"not": {"enum": MANY}}), {"a": MANY[3]}, [f'`a` must not be `"{MANY[3]}"`.']),
        ({"propertyNames": {"enum": MANY}}, {"a": 1}, ["`a` has a name that is not allowed."]),
        ({"unevaluatedProperties": STRING}, {"a": 1}, ["`a` must be a string."]),
        ({"prefixItems": [STRING], "unevaluatedItems": False}, ["a", 1], ["The value must have no undeclared items."]),
        ({"format": "email", "pattern": "@"}, "x", ['The value must have the format `email`, but is `"x"`.']),
        (
            RIVALS,
            {"only": "a", "skip": "b"},
            ["`id` is required.", "The value must not have `only` and `skip` together."],
        ),
        (
            {"anyOf": [{"required": ["a", "b"]}, {"required": ["a", "c"]}]},
            {"a": 1},
            ["The value must have at least one of `b` and `c`."],
        ),
    ],
)
def test_each_fault_gets_one_reason_that_says_what_is_wrong(project, schema, value, expected):
    assert sorted(messages(project, schema, value)) == sorted(expected)


def test_the_values_that_no_one_row_lists_are_spelt_out(project):
    schema = {"oneOf": [obj(["kind"], kind={"const": number}) for number in range(14)]}
    listed = ", ".join(f"`{number}`" for number in range(13))
    assert messages(project, schema, {"kind": 99}) == [f"`kind` must be {listed} or `13`, but is `99`."]


def has(*names):
    return {"required": list(names)}


def kind(name, **fields):
    return {"properties": {"kind": {"const": name}} | fields}


KINDS = obj(["kind"], kind={"enum": ["a", "b"]})
SEALED = KINDS | {"unevaluatedProperties": False}
CONTACTS = {"oneOf": [obj(["email"], email=STRING), obj(["phone", "code"], phone=STRING, code=STRING)]}
A_IS_X = obj(["a", "b"], a={"const": "x"}, b={"minimum": 3})
NESTED_TEST = {"if": obj(run=obj(kind={"const": "a"})), "else": has("b")}


@pytest.mark.parametrize(
    ("schema", "value", "expected"),
    [
        (obj(a={"anyOf": [{"not": {}}, STRING]}), {"a": 1}, "`a` must be a string, but is `1`."),
        (CONTACTS, {}, "The value must have `email`, or `phone` and `code`."),
        (CONTACTS, {"phone": "1"}, "`code` is required."),
        ({"oneOf": [kind("a") | has("kind", "x"), kind("b") | has("kind", "y", "z")]}, {}, "`kind` is required."),
        (KINDS | {"oneOf": [kind("a"), kind("b")]}, {}, "`kind` is required."),
        (
            CONTACTS,
            {"email": "a", "phone": "1", "code": "1"},
            "The value must match exactly one variant, but matches 2: with email; with phone, code.",
        ),
        (
            SEALED | {"oneOf": [kind("a"), kind("b", x=STRING)]},
            {"kind": "a", "x": ""},
            '`x` is allowed only in the variant kind = "b".',
        ),
        (
            SEALED | {"if": kind("b"), "then": obj(x=STRING)},
            {"kind": "a", "x": ""},
            '`x` is allowed only when `kind` is `"b"`.',
        ),
        (
            {"oneOf": [kind("a") | {"additionalProperties": False}, kind("b", x=STRING)]},
            {"kind": "a", "x": ""},
            '`x` is not an allowed field in the variant kind = "a".',
        ),
        ({"not": A_IS_X}, {"a": "x", "b": 4}, '`b` must be less than 3 when `a` is `"x"`.'),
        ({"not": {"anyOf": [has("a", "b"), has("c")]}}, {"c": 1}, "`c` is not allowed."),
        ({"oneOf": [has("a"), has("a", "b")]}, {"a": 1, "b": 1}, "`b` is not allowed."),
        ({"not": kind("a")}, {}, "`kind` is required."),
        ({"not": {"const": 1}}, 1, "The value must not be `1`."),
        ({"not": has("a")}, 5, "The value must be an object, but is `5`."),
        ({"oneOf": [has("a"), has("b")]}, "a", 'The value must be an object, but is `"a"`.'),
        (
            {"oneOf": [has("a"), has("b"), {"not": {"anyOf": [has("a"), has("b")]}}]},
            {"a": 1, "b": 1},
            "The value must not have `a` and `b` together.",
        ),
        (
            {"anyOf": [{"maximum": 0}, {"minimum": 10}]},
            5,
            "The value must be at most 0, or must be at least 10, but is `5`.",
        ),
        (
            {"anyOf": [obj(a=STRING), obj(a={"type": "array"})]},
            {"a": 1},
            "`a` must be a string or an array, but is `1`.",
        ),
        (
            {"anyOf": [STRING | {"pattern": "^@"}, {"type": "boolean"}]},
            "true",
            'The value must match `^@`, or be a boolean, but is `"true"`.',
        ),
        ({"if": obj(a={"minimum": 5}), "then": has("b")}, {"a": None}, "`b` is required when `a` is null."),
        (has("b") | {"if": has("a"), "then": has("b")}, {"a": 1}, "`b` is required."),
        (obj(run=obj(kind=STRING)) | NESTED_TEST, {"run": {"kind": 1}}, "`run.kind` must be a string, but is `1`."),
    ],
)
def test_one_fault_has_one_reason_that_is_true_of_the_value(project, schema, value, expected):
    assert messages(project, schema, value) == [expected]
