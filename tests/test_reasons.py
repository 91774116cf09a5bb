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
