"""Pages, reasons and findings agree, because each piece of a schema's meaning is defined once."""

import pytest
from support import DRAFT7, INTEGER, STRING, obj


def test_items_apply_to_every_item_unless_their_own_subschema_has_a_prefix(project):
    page = project.page_of({"allOf": [{"prefixItems": [INTEGER]}, {"items": {"maximum": 5}}]})
    assert "items: maximum 5" in page.text
    assert "from index" not in page.text
    short = {"prefixItems": [STRING], "items": {"maximum": 5}}
    page = project.page_of({"allOf": [{"prefixItems": [STRING, INTEGER]}, short]})
    assert page.row("[]").constraints == "from index 1 on maximum 5"


def test_a_field_shows_the_pattern_that_reaches_it_and_a_reason_finds_its_own_row(project):
    schema = obj(foo=STRING) | {"patternProperties": {"f.o": {"minLength": 2}}}
    project.write({"fixtures/it/invalid/named.json": {"foo": ""}, "fixtures/it/invalid/other.json": {"fxo": ""}})
    assert project.page_of(schema).row("foo").constraints == "minLength 2"
    reasons = project.reasons("it")
    assert reasons["named"][0][1].startswith("foo")
    assert "name matches f.o" in reasons["other"][0][1]


def test_a_lone_enum_is_not_taken_for_a_discriminator(project):
    plain = obj(closed=True, kind={"const": "plain"}, style={"enum": ["flow", "block"]})
    strict = obj(["kind"], closed=True, kind={"const": "strict"})
    project.write({"fixtures/it/invalid/x.json": {"style": "list"}}).page_of({"oneOf": [plain, strict]})
    assert [said for said, _ in project.reasons("it")["x"]] == [
        '`style` must be `"flow"` or `"block"`, but is `"list"`.'
    ]


@pytest.mark.parametrize(
    ("wrap", "path"),
    [
        (lambda faulty: obj(pair={"items": [STRING, faulty]}), "pair[1]"),
        (lambda faulty: obj(tags={"contains": obj(name=faulty)}), "tags[].name"),
        (lambda faulty: obj(items=obj(properties=faulty)), "items.properties"),
        (lambda faulty: obj(a={"definitions": {"b": obj(c=faulty)}}), "b.c"),
    ],
)
def test_a_finding_names_the_field_as_pages_do(project, wrap, path):
    project.write({"a.json": {"$schema": DRAFT7} | wrap(INTEGER | {"default": "x"})})
    (finding,) = project.findings(code="failing-sample")
    assert f"of `{path}` fails" in finding["message"]
