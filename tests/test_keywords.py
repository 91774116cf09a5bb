"""Each keyword about a single value: its cell, its reason and its changes."""

import json

import pytest
from support import DRAFT4, DRAFT7, obj

import docgen

PREPARE = " Readers must prepare for this."
TYPES = {
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "string": ("minLength", "maxLength", "format", "pattern", "contentEncoding", "contentMediaType"),
    "array": ("minItems", "maxItems", "uniqueItems"),
    "object": ("minProperties", "maxProperties"),
}


def field(keyword, argument=None):
    """An object whose field `a` is of the keyword's type, and has the keyword if there is an argument."""
    kind = next(kind for kind, keywords in TYPES.items() if keyword in keywords)
    return obj(a={"type": kind} | ({} if argument is None else {keyword: argument}))


def change(project, keyword, old, new):
    project.write({"old.json": field(keyword, old), "new.json": field(keyword, new)}, ".")
    (contract,) = json.loads(project.run("diff", "old.json", "new.json", "--format", "json").stdout)["contracts"]
    (only,) = contract["changes"]
    assert (only["path"], only["breaking"]) == ("a", contract["verdict"] == "breaking")
    return contract["verdict"], only["kind"], only["message"]


@pytest.mark.parametrize(
    ("keyword", "argument", "cell"),
    [
        ("minimum", 0, "minimum 0"),
        ("maximum", -1.5, "maximum -1.5"),
        ("exclusiveMinimum", 3, "exclusiveMinimum 3"),
        ("exclusiveMaximum", 3, "exclusiveMaximum 3"),
        ("multipleOf", 0.25, "multipleOf 0.25"),
        ("minLength", 1, "minLength 1"),
        ("maxLength", 0, "maxLength 0"),
        ("format", "date", "format date"),
        ("pattern", "^(a|b)$", "pattern ^(a|b)$"),
        ("contentEncoding", "base64", "contentEncoding base64 (not checked)"),
        ("contentMediaType", "image/png", "contentMediaType image/png (not checked)"),
        ("minItems", 2, "minItems 2"),
        ("maxItems", 2, "maxItems 2"),
        ("uniqueItems", True, "unique items"),
        ("uniqueItems", False, ""),
        ("minProperties", 2, "minProperties 2"),
        ("maxProperties", 2, "maxProperties 2"),
    ],
)
def test_each_keyword_has_its_cell(project, keyword, argument, cell):
    project.write({"it.json": field(keyword, argument)}).build()
    assert [project.page(name).row("a").constraints for name in ("it.html", "it.md")] == [cell, cell]


@pytest.mark.parametrize(
    ("keyword", "argument", "accepted", "rejected", "reason"),
    [
        ("minimum", 3, 3, 2, "`a` must be at least 3, but is `2`."),
        ("maximum", 3, 3, 4, "`a` must be at most 3, but is `4`."),
        ("exclusiveMinimum", 3, 3.5, 3, "`a` must be greater than 3, but is `3`."),
        ("exclusiveMaximum", 3, 2.5, 3, "`a` must be less than 3, but is `3`."),
        ("multipleOf", 0.1, 0.3, 0.35, "`a` must be a multiple of 0.1, but is `0.35`."),
        ("minLength", 2, "ab", "é", "`a` must have at least 2 characters, but has 1."),
        ("maxLength", 1, "é", "ab", "`a` must have at most 1 character, but has 2."),
        ("format", "date", "2024-02-29", "2023-02-29", '`a` must have the format `date`, but is `"2023-02-29"`.'),
        ("pattern", "^x{2}$", "xx", "x", '`a` must match `^x{2}$`, but is `"x"`.'),
        ("minItems", 1, [1], [], "`a` must have at least 1 item, but has 0."),
        ("maxItems", 2, [1, 2], [1, 2, 3], "`a` must have at most 2 items, but has 3."),
        ("uniqueItems", True, [1, 2], [1, 1], "`a` must have unique items, but repeats `1`."),
        ("minProperties", 2, {"x": 1, "y": 2}, {"x": 1}, "`a` must have at least 2 fields, but has 1."),
        ("maxProperties", 1, {"x": 1}, {"x": 1, "y": 2}, "`a` must have at most 1 field, but has 2."),
    ],
)
def test_each_keyword_has_its_reason(project, keyword, argument, accepted, rejected, reason):
    fixtures = {"fixtures/it/valid/x.json": {"a": accepted}, "fixtures/it/invalid/x.json": {"a": rejected}}
    project.write({"it.json": field(keyword, argument)} | fixtures).build()
    assert project.reasons("it") == {"x": [(reason, project.page("it.html").by_id["field-a"])]}
    assert [error.message for error in docgen.load().validate("it", {"a": rejected}).errors] == [reason]


@pytest.mark.parametrize(
    ("keyword", "loose", "tight"),
    [
        ("minimum", 2, 3),
        ("maximum", 3, 2),
        ("exclusiveMinimum", -3, -2),
        ("exclusiveMaximum", 10, 9.5),
        ("minLength", 2, 3),
        ("maxLength", 3, 2),
        ("minItems", 2, 3),
        ("maxItems", 3, 2),
        ("minProperties", 2, 3),
        ("maxProperties", 3, 2),
    ],
)
def test_each_bound_is_tightened_and_loosened(project, keyword, loose, tight):
    assert [
        change(project, keyword, *pair) for pair in ((loose, tight), (tight, loose), (None, tight), (tight, None))
    ] == [
        ("breaking", "bound-tightened", f"`a` is tightened from `{keyword} {loose}` to `{keyword} {tight}`."),
        ("compatible", "bound-loosened", f"`a` is loosened from `{keyword} {tight}` to `{keyword} {loose}`.{PREPARE}"),
        ("breaking", "bound-tightened", f"`a` gains `{keyword} {tight}`."),
        ("compatible", "bound-loosened", f"`a` drops `{keyword} {tight}`.{PREPARE}"),
    ]


@pytest.mark.parametrize(
    ("keyword", "old", "new", "verdict", "message"),
    [
        ("multipleOf", None, 2, "breaking", "`a` gains `multipleOf 2`."),
        ("multipleOf", 2, None, "compatible", "`a` drops `multipleOf 2`."),
        ("multipleOf", 4, 2, "compatible", "`a` changes from `multipleOf 4` to `multipleOf 2`."),
        ("multipleOf", 3, 2, "breaking", "`a` changes from `multipleOf 3` to `multipleOf 2`."),
        ("format", None, "date", "breaking", "`a` gains `format date`."),
        ("format", "date", None, "compatible", "`a` drops `format date`."),
        ("format", "date", "uuid", "breaking", "`a` changes from `format date` to `format uuid`."),
        ("pattern", None, "^a", "breaking", "`a` gains `pattern ^a`."),
        ("pattern", "^a", None, "compatible", "`a` drops `pattern ^a`."),
        ("pattern", "^a", "^b", "breaking", "`a` changes from `pattern ^a` to `pattern ^b`."),
        ("uniqueItems", False, True, "breaking", "`a` gains `unique items`."),
        ("uniqueItems", True, None, "compatible", "`a` drops `unique items`."),
    ],
)
def test_a_keyword_that_is_no_bound_is_its_own_kind_of_change(project, keyword, old, new, verdict, message):
    assert change(project, keyword, old, new) == (verdict, keyword, message)


@pytest.mark.parametrize(
    ("draft", "keywords", "value"),
    [
        (DRAFT4, {"const": 1}, 2),
        (DRAFT4, {"contains": {"type": "string"}}, [1]),
        (DRAFT4, {"propertyNames": {"maxLength": 1}}, {"ab": 1}),
        (DRAFT7, {"dependentRequired": {"x": ["y"]}}, {"x": 1}),
    ],
)
def test_a_keyword_of_a_later_draft_is_neither_shown_nor_enforced(project, draft, keywords, value):
    project.write({"old.json": obj(a=keywords) | {"$schema": draft}, "new.json": obj(a=keywords)}).build()
    page = project.page("old.html")
    assert (page.rows, page.rules) == ([("a", "any", "", "", "")], [])
    assert [docgen.load().validate(name, {"a": value}).valid for name in ("old", "new")] == [True, False]
