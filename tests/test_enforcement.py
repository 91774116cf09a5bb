"""A rule that a page shows is enforced, and one that is not enforced says so."""

import json

import pytest
from support import DRAFT4, DRAFT7, INTEGER, STRING, obj, ref

import docgen

DRAFTS = [{"$schema": DRAFT4}, {"$schema": DRAFT7}, {}]


def accepts(project, schema, value):
    project.write({"a.json": schema})
    return docgen.load().validate("a", value).valid


def verdict(project, old, new):
    project.write({"old.json": old, "new.json": new}, ".")
    (contract,) = json.loads(project.run("diff", "old.json", "new.json", "--format", "json").stdout)["contracts"]
    return contract["verdict"]


@pytest.mark.parametrize("draft", DRAFTS)
@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("uuid", "123e4567-e89b-42d3-a456-426614174000", "nope"),
        ("duration", "P1D", "1 day"),
        ("uri-reference", "a/b", "a b"),
        ("email", "ops@my--bucket.a.example", "Ops <ops@a.example>"),
        ("email", "a@a.example", " <a@a.example>"),
        ("idn-email", "é@a.example", "Ops <é@a.example>"),
        ("hostname", "my--bucket.a.example", "xn--X.example"),
    ],
)
def test_a_format_means_the_same_in_every_draft(project, draft, name, good, bad):
    assert accepts(project, draft | {"format": name}, good)
    assert not accepts(project, draft | {"format": name}, bad)
    assert verdict(project, draft | STRING, draft | STRING | {"format": name}) == "breaking"


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (r"^\<a\>$", "<a>", "a"),
        (r"^[^\<\>]*$", "a", "<"),
        (r"a\b", "aé", "ab"),
        (r"a\B", "ab", "aé"),
        (r"^[\w-.]+$", "a-b.c", "a,b"),
        (r"^{a}{2}$", "{a}}", "{a}"),
        (r"^\\b\p{L}$", "\\bé", "b"),
    ],
)
def test_a_pattern_is_read_as_a_browser_reads_it(project, pattern, good, bad):
    assert accepts(project, {"pattern": pattern}, good)
    assert not accepts(project, {"pattern": pattern}, bad)
    by_name = {"patternProperties": {pattern: obj(n=INTEGER | {"default": "x"})}}
    assert accepts(project, by_name, {bad: {"n": "x"}})
    (error,) = docgen.load().validate("a", {good: {"n": "x"}}).errors
    assert error.message.endswith('must be an integer, but is `"x"`.')
    assert len(project.findings(code="failing-sample")) == 1


@pytest.mark.parametrize(
    ("schema", "cell", "is_accepted"),
    [
        ({"format": "phone"}, "format phone (not checked)", True),
        ({"contentEncoding": "base64"}, "contentEncoding base64 (not checked)", True),
        ({"$schema": DRAFT7, "contentEncoding": "base64"}, "contentEncoding base64", False),
        ({"$schema": DRAFT7, "contentEncoding": "base32"}, "contentEncoding base32 (not checked)", True),
        ({"$schema": DRAFT7, "contentMediaType": "text/csv"}, "contentMediaType text/csv (not checked)", True),
    ],
)
def test_a_page_says_what_is_not_checked(project, schema, cell, is_accepted):
    draft = {key: schema[key] for key in schema.keys() & {"$schema"}}
    whole = draft | obj(x={key: value for key, value in schema.items() if key != "$schema"})
    assert project.page_of(whole).row("x").constraints == cell
    assert accepts(project, whole, {"x": "%"}) == is_accepted


def test_formats_can_be_switched_off_for_pages_verdicts_and_proofs_alike(project):
    project.settings("assert_formats = false")
    address = STRING | {"format": "ipv4"}
    assert project.page_of(obj(x=address)).row("x").constraints == "format ipv4 (not checked)"
    assert json.loads(project.snapshot()["contracts/it.json"]) == obj(x=address)
    assert accepts(project, address, "nope")
    assert verdict(project, STRING, address) == "compatible"
    assert verdict(project, address, address | {"maxLength": 15}) == "breaking"


def test_both_validators_enforce_dependencies_in_a_later_draft(project):
    assert verdict(project, obj(), obj() | {"dependencies": {"a": ["b"]}}) == "breaking"


@pytest.mark.parametrize(
    ("schema", "start"),
    [
        (obj(a=STRING | {"nullable": True}), '"nullable" in `a` is a keyword of OpenAPI 3.0 only'),
        ({"$schema": DRAFT4, "const": 1}, '"const" in the root does nothing in draft 4'),
        ({"$schema": DRAFT7, "$defs": {"s": STRING}} | obj(a=ref("s") | {"maxLength": 3}), '"maxLength" in `a` does'),
        ({"then": STRING}, '"then" in the root does nothing without "if"'),
        ({"type": "array", "maxLength": 3}, '"maxLength" in the root does nothing, because it is for strings'),
        ({"dependencies": {"a": ["b"]}}, '"dependencies" in the root is enforced here, but'),
        (obj(rank=INTEGER | {"enum": ["1", 2]}), '`rank` can never be "1"'),
        ({"allOf": [obj(closed=True, a=STRING), obj(b=STRING)]}, 'the root can never have its field "b"'),
    ],
)
def test_what_has_no_effect_earns_a_warning(project, schema, start):
    (finding,) = project.write({"a.json": schema}).findings()
    assert (finding["severity"], finding["message"][: len(start)]) == ("warning", start)


def test_what_only_repeats_the_truth_earns_none(project):
    fields = obj(a=ref("s") | STRING, b={"type": ["string", "null"], "nullable": True, "maxLength": 3})
    assert project.write({"a.json": {"$schema": DRAFT7, "$defs": {"s": STRING}} | fields}).findings() == []


@pytest.mark.parametrize("name", ["aux", "con.request", "NUL", "com1"])
def test_an_id_that_windows_reserves_is_refused(project, name):
    assert "Windows reserves the name" in project.write({f"{name}.json": STRING}).refusal()


def test_the_metaschema_with_no_draft_in_its_address_is_the_newest_draft_that_fits(project):
    latest = {"$schema": "http://json-schema.org/schema#"}
    assert not accepts(project, latest | {"prefixItems": [STRING]}, [1])
    assert not accepts(project, latest | {"items": [STRING]}, [1])
    assert not accepts(project, latest | {"minimum": 3, "exclusiveMinimum": True}, 3)
