"""A condition names every value that meets it, and lists no value that the field cannot have."""

import pytest
from support import INTEGER, NULL, STRING, obj

NULLABLE = {"type": ["integer", "null"]}
MAP = {"type": "object", "additionalProperties": STRING}
LEAST = {"minimum": 5}


def having(**properties):
    return {"properties": properties, "required": list(properties)}


@pytest.mark.parametrize(
    ("declared", "tested", "condition"),
    [
        (NULLABLE, LEAST, "n is null or is at least 5"),
        ({"anyOf": [INTEGER, NULL]}, LEAST, "n is null or is at least 5"),
        ({"enum": [1, 7, "all"]}, LEAST, "n is a string or is at least 5"),
        ({}, LEAST, "n is present and (n is not a number or is at least 5)"),
        (STRING, LEAST, "n is a string"),
        (INTEGER, LEAST, "n is at least 5"),
        (NULLABLE, LEAST | {"not": {"const": 7}}, "(n is null or is at least 5) and n is not 7"),
        (NULLABLE, INTEGER | LEAST, "n is an integer and is at least 5"),
        (NULLABLE, {"not": LEAST}, "n is present, is not null and is not at least 5"),
        ({"type": ["string", "null"]}, {"pattern": "^a"}, "n is null or matches ^a"),
        ({"type": ["array", "null"]}, {"contains": {"const": 1}}, "n is null or has at least 1 item that is 1"),
        (MAP, having(k={"pattern": "^a"}), "n.k matches ^a"),
        (MAP, having(**{'a."b': {"pattern": "^a"}}), r'n["a.\"b"] matches ^a'),
        (MAP, {"additionalProperties": {"pattern": "^a"}}, "n is present and every field of n matches ^a"),
        (MAP, {"propertyNames": {"pattern": "^a"}}, "n is present and every field name of n matches ^a"),
        ({"anyOf": [obj(m=INTEGER), NULL]}, having(m=LEAST), "either n is null or n.m is at least 5"),
    ],
)
def test_a_condition_names_the_other_types_that_meet_it(project, declared, tested, condition):
    schema = obj(n=declared, x=STRING) | {"if": having(n=tested), "then": {"required": ["x"]}}
    assert project.page_of(schema).row("x").required == f"when {condition}"


def test_a_choice_of_types_is_bracketed_beside_another_field(project):
    schema = obj(n=NULLABLE, k=STRING, x=STRING) | {"if": having(n=LEAST, k={"const": "a"}), "then": having(x={})}
    assert project.page_of(schema).row("x").required == 'when (n is null or is at least 5) and k is "a"'


def test_an_else_has_no_double_negative(project):
    page = project.page_of({"if": LEAST, "else": {"multipleOf": 2}})
    assert page.rows[0].name == "when the value is a number and is not at least 5"


def test_a_not_forbids_the_other_types_too(project):
    schema = obj(n=NULLABLE) | {"not": having(n=LEAST)}
    assert project.page_of(schema).row("n").constraints == "must not be null and must be less than 5"
    project.write({"it.json": schema, "fixtures/it/invalid/a.json": {"n": None}}).build()
    assert "`n` must not be null" in project.reasons("it")["a"][0][0]


@pytest.mark.parametrize(
    ("denied", "rule"),
    [
        (having(n=LEAST, x={"const": "a"}), 'x must not be "a" when n is null or is at least 5.'),
        ({"if": having(n=LEAST), "then": having(x={})}, "(n must be null or must be at least 5) and x is not allowed."),
    ],
)
def test_a_rule_names_the_other_types_that_meet_its_not(project, denied, rule):
    assert project.page_of(obj(n=NULLABLE, x=STRING) | {"not": denied}).rules == [rule]


@pytest.mark.parametrize(
    ("items", "which"), [(NULLABLE, "where l[] is null or is at least 5"), (INTEGER, "that is at least 5")]
)
def test_contains_names_the_other_types_that_count(project, items, which):
    schema = obj(l={"type": ["array", "null"], "items": items, "contains": LEAST})
    assert project.page_of(schema).row("l").constraints == f"must have at least 1 item {which}"


def test_a_reason_says_that_null_met_a_test_of_fields(project):
    schema = obj(n={"anyOf": [obj(m=STRING), NULL]}, x=STRING)
    schema |= {"if": having(n=having(m={"const": "a"})), "then": {"required": ["x"]}}
    project.write({"it.json": schema, "fixtures/it/invalid/a.json": {"n": None}}).build()
    assert project.reasons("it")["a"][0][0] == "`x` is required when `n` is null."


OUTER = {"enum": ["a", "b", "c"]}
INNER = {"enum": ["a", "b", "z"]}


def narrowed(outer, inner, **more):
    return obj(k=STRING, v=outer) | {"if": having(k={"const": 1}), "then": {"properties": {"v": inner, **more}}}


@pytest.mark.parametrize(
    ("outer", "inner", "cells"),
    [
        (OUTER, INNER, ("enum", 'one of "a", "b"')),
        ({"anyOf": [OUTER, NULL]}, INNER, ("enum", 'one of "a", "b"')),
        ({"pattern": "^[ab]"}, INNER, ("enum", 'one of "a", "b"')),
        ({"not": {"const": "z"}}, INNER, ("enum", 'one of "a", "b"')),
        (INTEGER | LEAST, {"enum": [1, 5, 6, "7"]}, ("enum", "one of 5, 6")),
        (OUTER, {"oneOf": [{"const": each} for each in "abz"]}, ("enum", 'one of "a", "b"')),
        (OUTER, {"anyOf": [{"enum": ["a", "z"]}, {"pattern": "b"}]}, ("enum", 'either = "a" or pattern b')),
        (OUTER, {"anyOf": [{"const": "z"}, {"pattern": "b"}]}, ("enum", "only pattern b")),
        ({"type": "array", "items": OUTER}, {"items": INNER}, ("array of enum", 'items: one of "a", "b"')),
        (OUTER, {"const": "z"}, ("never", "")),
    ],
)
def test_a_row_under_a_condition_lists_only_what_the_outer_row_allows(project, outer, inner, cells):
    rows = [row for row in project.page_of(narrowed(outer, inner, w=STRING)).rows if row.name == "v"]
    assert (rows[1].type, rows[1].constraints) == cells


@pytest.mark.parametrize(("inner", "words"), [(INNER, 'must be "a" or "b"'), ({"const": "z"}, "not allowed")])
def test_a_cell_lists_only_what_its_row_allows(project, inner, words):
    assert project.page_of(narrowed(OUTER, inner)).row("v").constraints == f'one of "a", "b", "c" {words} when k is 1'
