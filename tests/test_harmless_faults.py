"""A fault that changes no verdict is a warning, and any other is an error."""

import pytest
from support import DRAFT4, DRAFT7, STRING, obj

from docgen.catalog.documents import Reading, SchemaFile
from docgen.findings import InputError
from docgen.sources.source import Source
from docgen.values import spell


def read(text):
    return SchemaFile(Source("it.json", text.encode()), "it.json", Reading(None, None, is_contract=True))


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ({"description": None, "maxLength": 3}, {"maxLength": 3}),
        ({"title": 4}, {}),
        ({"examples": {"a": 1}}, {}),
        ({"deprecated": "yes"}, {}),
        ({"items": {"$comment": ["a", "b"]}}, {"items": {}}),
        ({"required": ["a", "b", "a"]}, {"required": ["a", "b"]}),
        ({"type": ["null", "null"]}, {"type": ["null"]}),
        ({"dependentRequired": {"a": ["b", "b"]}}, {"dependentRequired": {"a": ["b"]}}),
        ({"properties": {"a": {"required": False}}}, {"properties": {"a": {}}}),
        ({"properties": {"a": {"$id": "#/properties/a"}}}, {"properties": {"a": {}}}),
        ({"$defs": {"//": "a comment", "a": STRING}}, {"$defs": {"a": STRING}}),
        ({"$schema": DRAFT4, "required": []}, {"$schema": DRAFT4}),
        ({"$schema": DRAFT4, "enum": [1, True, 1]}, {"$schema": DRAFT4, "enum": [1, True]}),
        ({"$schema": DRAFT7, "$defs": {"a": {"title": None}}}, {"$schema": DRAFT7, "$defs": {"a": {}}}),
    ],
)
def test_a_harmless_fault_is_mended_with_one_warning(written, mended):
    file = read(spell(written))
    assert file.document.value == mended
    assert file.source.value == written
    assert [warning.code for warning in file.warnings] == ["bad-annotation"]


@pytest.mark.parametrize(
    "written",
    [
        {"maxLength": "3", "description": None},
        {"properties": {"description": "text"}},
        {"properties": {"a": {"required": True}}},
        {"$schema": DRAFT4, "enum": []},
        {"$defs": {"a": {"type": "strng"}}},
    ],
)
def test_a_fault_in_a_rule_is_an_error(written):
    with pytest.raises(InputError) as caught:
        read(spell(written))
    assert [finding.code for finding in caught.value.findings] == ["bad-schema"]


def test_values_that_only_look_like_annotations_are_kept():
    written = {"title": None, "const": {"title": None}, "default": {"examples": 1}}
    assert read(spell(written)).document.value == {"const": {"title": None}, "default": {"examples": 1}}


def test_the_warning_names_the_line_and_the_cause():
    (warning,) = read('{\n"items": {\n"description": null}}').warnings
    assert warning.line == 3
    assert "description is null, but must be a string" in warning.message


def test_the_page_is_built(project):
    page = project.page_of(obj(a=STRING | {"description": None, "title": 1, "examples": "x", "maxLength": 3}))
    assert page.row("a").constraints == "maxLength 3"


def test_a_schema_under_no_keyword_is_mended_too(project):
    page = project.page_of(obj(a={"$ref": "#/parts/a"}) | {"parts": {"a": STRING | {"description": 1}}})
    assert page.row("a").type == "string"
