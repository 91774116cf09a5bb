"""A condition names every value that meets it, and lists no value that the field cannot have."""

import pytest
from support import INTEGER, NULL, STRING, obj

NULLABLE = {"type": ["integer", "null"]}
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
        ({"anyOf": [obj(m=INTEGER), NULL]}, having(m=LEAST), "either n is null or n.m is at least 5"),
    ],
)
def test_a_condition_names_the_other_types_that_meet_it(project, declared, tested, condition):
    schema = obj(n=declared, x=STRING) | {"if": having(n=tested), "then": {"required": ["x"]}}
    assert project.page_of(schema).row("x").required == f"when {condition}"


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
