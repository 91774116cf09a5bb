"""The sentences that say why a value is rejected."""

import pytest
from support import DRAFT7, STRING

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
