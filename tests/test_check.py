"""`docgen check`."""

import pytest
from support import INTEGER, STRING, catalog, obj

FIELDS = obj(tool_call=STRING, status=STRING, path=STRING, httpProxy=STRING, option=STRING)


def test_a_fresh_site_passes_and_nothing_is_written(example):
    before = example.build().snapshot(".")
    assert example.run("check", "--strict").exit_code == 0
    assert example.snapshot(".") == before


def test_no_site_is_only_a_warning(example):
    assert example.run("check").exit_code == 0
    assert "no site to compare with" in example.refusal("check", "--strict")


def test_stale_edited_missing_and_left_over_pages(project):
    project.write({name: {} for name in ("a.json", "b.json", "c.json", "d.json")}).build()
    project.write({"a.json": STRING}).write({"contracts/b.md": "edited"}, "site")
    (project.root / "site/contracts/c.html").unlink()
    (project.root / "schemas/d.json").unlink()
    found = {each["file"].rpartition("/")[2]: each["message"] for each in project.findings(code="stale-site")}
    assert all("docgen build" in message for message in found.values())
    for name, word in {"a.html": "stale", "b.md": "edited", "c.html": "missing", "d.html": "left over"}.items():
        assert word in found[name]
    assert "b.html" not in found


@pytest.mark.parametrize(
    ("keywords", "code", "words"),
    [
        ({"description": "Since 1.9.0 it is so."}, "future-note", "later than 1.0.0"),
        ({"description": "See ADR-9."}, "missing-decision", "ADR-9 has no file"),
        ({"description": "See a@2."}, "unknown-contract", 'did you mean "a@1"?'),
        ({"description": "TOOL_CAL is it."}, "unknown-field", "did you mean `tool_call`?"),
        ({"description": "STATSU is it."}, "unknown-field", "did you mean `status`?"),
        (
            obj(n=INTEGER | {"default": "1"}),
            "failing-sample",
            'the default "1" of `n` fails its own schema: it must be an integer',
        ),
        (obj(n=obj(["a"]) | {"default": {}}), "failing-sample", "fails its own schema: `a` is required."),
        (obj(n=INTEGER | {"examples": [1, 1.5]}), "failing-sample", "the example 1.5 of `n`"),
        (obj(n={"maxlength": 1}), "misspelt-keyword", 'did you mean "maxLength"?'),
        (obj(n=INTEGER | {"minimum": 2, "maximum": 1}), "accepts-nothing", "`n` accepts no value"),
        (obj(n={"pattern": "^\\p{L}"}), "second-opinion", "cannot read the pattern"),
    ],
)
def test_each_finding_has_its_code(project, keywords, code, words):
    (finding,) = project.write({"a.v1.json": FIELDS | keywords, "catalog.json": catalog("a")}).findings()
    assert (finding["code"], finding["file"]) == (code, "schemas/a.v1.json")
    assert words in finding["message"]


@pytest.mark.parametrize(
    "keywords",
    [
        {"description": "PATCH it, set HTTP_PROXY, see OPTIONS, install react@18, or mail a@1.example."},
        {"description": "Since 10.15 of the system it is off."},
        obj(gone=False, never={"not": {}}),
        {"x-enum": 1, "example": {}, "defs": {"a": {}}, "$ref": "#/defs/a"},
    ],
)
def test_what_is_meant_earns_no_warning(project, keywords):
    assert project.write({"a.v1.json": FIELDS | keywords, "catalog.json": catalog("a")}).findings() == []


def test_the_catalog_and_the_deprecations_name_what_exists(project):
    deprecations = {"deprecations": [{"id": "a", "replacement": "b@1"}]}
    project.write(
        {"a.v1.json": {}, "catalog.json": catalog(("a", {"adr": "ADR-1"})), "deprecations.json": deprecations}
    )
    assert [(each["code"], each["line"]) for each in project.findings()] == [
        ("missing-decision", 7),
        ("missing-replacement", 5),
    ]


def test_the_second_validator_speaks_for_python_consumers(project):
    fixtures = {"fixtures/a/valid/price.json": "19.99", "fixtures/b/invalid/date.json": '"soon"'}
    (finding,) = project.write({"a.json": {"multipleOf": 0.01}, "b.json": {"format": "date"}} | fixtures).findings()
    assert (finding["code"], finding["file"]) == ("second-opinion", "schemas/fixtures/a/valid/price.json")


def test_a_pattern_that_backtracks_in_python_does_not_hang(project, monkeypatch):
    monkeypatch.setattr("docgen.validation.second._PATIENCE", 0.2)
    (finding,) = project.write(
        {"a.json": {"pattern": "^(a+)+$"}, "fixtures/a/invalid/x.json": f'"{"a" * 60}!"'}
    ).findings()
    assert "backtrack" in finding["message"]


def test_a_default_that_gets_no_verdict_is_still_reported(project):
    project.write({"a.json": {"pattern": "^(a+)+\\1b$", "default": "a" * 60}})
    (finding,) = project.findings(code="failing-sample")
    assert "a pattern backtracks too much" in finding["message"]


def test_a_waiver_silences_one_code_for_one_contract(project):
    project.write({"a.v1.json": STRING, "b.v1.json": STRING})
    project.settings('[[waivers]]\ncode = "no-fixtures"\ncontract = "a"\nreason = "generated"')
    (finding,) = project.findings(code="no-fixtures")
    assert finding["message"].startswith("b@1 has no valid and no rejected fixture")


@pytest.mark.parametrize("style", ["github", "text"])
def test_users_text_cannot_become_a_command_to_ci(project, style):
    project.write(
        {"a,b.yaml": 'title: x\ndefault: 1\npattern: "100%\\n::error::x\\e"', "fixtures/a,b/valid/x.json": '"x"'}
    )
    lines = project.run("check", "--format", style).stdout.splitlines()
    assert not any(line.startswith("::error::") or "\x1b" in line for line in lines)
    start = (
        "::error file=schemas/fixtures/a%2Cb/valid/x.json,line=1,title=false-example::"
        if style == "github"
        else "schemas/"
    )
    assert any(line.startswith(start) and ("100%25" if style == "github" else "100%") in line for line in lines)


def test_missing_fixtures_are_asked_for_where_they_would_be_read(project):
    project.write({"a.json": obj(name=STRING | {"$default": {"$source": "argv"}})})
    (finding,) = project.findings(code="no-fixtures")
    assert finding["message"].endswith("add to schemas/fixtures/a/valid/ and schemas/fixtures/a/invalid/")
    assert project.findings() == []

    project.settings('[[contracts]]\nschema = "schemas/{name}.json"')
    (finding,) = project.findings(code="no-fixtures")
    assert finding["message"].endswith("match them by `valid` and `invalid` in its [[contracts]] entry")
