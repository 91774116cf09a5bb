"""Which contracts there are, and what the settings do."""

import pytest
from support import DRAFT4, STRING, catalog, obj

import docgen


def test_file_names_alone_give_ids_majors_and_releases(project):
    names = [
        "a/b.v1.json",
        "a/b.v1.0.0.json",
        "a/b.v2.9.0.yaml",
        "a/b.v2.10.0.yaml",
        "c.schema.json",
        "d.v1.schema.json",
    ]
    project.write(
        dict.fromkeys(names, "{}") | {"notes.md": "x", ".hidden.json": "x", "node_modules/p.json": "x"}
    ).build()
    assert docgen.load().refs == ["a.b@1", "a.b@2", "c", "d@1"]
    assert "Version 2.10.0" in project.page("a.b.html").text
    assert "Older major. The newest is a.b@2." in project.page("a.b@1.html").text
    assert "Version" not in project.page("d.html").text


def test_a_namespace_may_be_called_decisions(project):
    project.write({"decisions/vote.v1.json": {}, "decisions/ADR-1.md": "# One"})
    assert docgen.load().refs == ["decisions.vote@1"]


def test_a_folder_with_no_contract_is_an_error(project):
    assert "found no contract" in project.refusal()
    assert "does not exist" in project.refusal("build", "elsewhere", status=2)


def test_one_file_gets_one_page_with_what_it_refers_to(example):
    example.build("schemas/agents/approval.v1.json")
    assert [name for name in example.snapshot() if name.endswith(".md")] == ["contracts/agents.approval.md"]
    assert 'type = "user"' in example.page("agents.approval.html").text


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"visiblity": "internal"}, 'unknown key "visiblity"; did you mean "visibility"?'),
        ({"visibility": "public", "Visibility": "internal"}, 'did you mean "visibility"?'),
        ({"schema": "b.v1.json"}, 'is no schema file in the folder; did you mean "a.v1.json"?'),
        ({"version": "2.0.0"}, "at odds with the file name a.v1.json"),
        ({"version": 1.1}, '"version" must be text in quotes, not 1.1'),
        ({"id": "../x"}, "unfit for a file name"),
        ({"id": ""}, "it is empty"),
        ({"id": "a "}, "must not start or end with a dot or a space"),
        ({"id": "a@2"}, "must not end with @ and a version"),
        ({"id": "a" * 201}, "longer than 200 bytes"),
        ({"compatibility": "backwards"}, "use one of backward, forward, full, none"),
    ],
)
def test_faults_of_a_catalog_entry(project, keys, complaint):
    assert complaint in project.write({"a.v1.json": {}, "catalog.json": catalog(("a", keys))}).refusal()


def test_a_catalog_may_hold_keys_of_its_own(project):
    project.write({"a.v1.json": {}, "catalog.json": catalog(("a", {"team": 1, "uid": 2, "owner": None}))}).build()
    assert "Owner" not in project.page("a.html").text


def test_ids_that_differ_only_by_case_are_refused(project):
    entries = catalog("a", ("A", {"schema": "b.v1.json"}))
    assert (
        "differ only by letter case"
        in project.write({"a.v1.json": {}, "b.v1.json": {}, "catalog.json": entries}).refusal()
    )


def test_an_unlisted_schema_shows_where_it_is_used_and_warns_if_it_is_not(project):
    files = {"a.v1.json": obj(b={"$ref": "part.json"}), "part.json": obj(c=STRING), "spare.json": {}}
    result = project.write(files | {"catalog.json": catalog("a")}).run("build")
    assert project.page("a.html").row("b.c").type == "string"
    assert "spare.json:1: warning" in result.output
    assert "part.json" not in result.output


def test_another_layout_needs_only_paths(project):
    deprecation = {"id": "a", "since": "0.4.0", "removeAfter": "1.0.0", "reason": "folded away"}
    files = {
        "contracts/a.v1.json": STRING,
        "contracts/catalog.json": catalog(("a", {"adr": "ADR-007"})),
        "fixtures/a@1/valid/.rc.json": '"x"',
        "fixtures/a@1/valid/._litter.json": "x",
        "docs/adr/ADR-007-why.md": "# ADR-007: Why\n\nSee a@1 and [the other](ADR-008-not.md).",
        "docs/adr/ADR-008-not.md": "# Not",
        "compatibility/deprecations.json": {"deprecations": [deprecation]},
    }
    paths = 'schemas = "contracts"\nfixtures = "fixtures"\ndecisions = "docs/adr"\n'
    project.write(files, ".").settings(paths + 'deprecations = "compatibility/deprecations.json"').build()
    page, decision = project.page("a.html"), project.page("adr/ADR-007.html")
    assert "Valid: .rc" in page.text
    assert "Deprecated. Since 0.4.0. It may be removed after 1.0.0. Reason: folded away" in page.text
    assert page.link("ADR-007") == "../adr/ADR-007.html"
    assert (decision.link("a@1"), decision.link("the other")) == ("../contracts/a.html", "ADR-008.html")
    assert "Cited by a" in decision.text


def test_a_pyproject_without_our_table_gives_the_defaults(project):
    assert "index.html" in project.write({"pyproject.toml": "tool = 1"}, ".").write({"a.json": {}}).build().snapshot()


def test_settings_may_stand_in_pyproject(project):
    project.write({"pyproject.toml": '[tool.docgen]\ntitle = "Ours"\noutput = "out"\nexclude = ["drafts"]'}, ".")
    project.write({"a.json": {}, "drafts/b.json": "broken"}).build()
    assert b"<title>Ours</title>" in project.snapshot("out")["index.html"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('\ntitel = "x"', 'docgen.toml:2: error: unknown key "titel"; did you mean "title"?'),
        ("title = ", "docgen.toml:1: error: not valid TOML"),
        ('draft = "5"', "use one of 4, 6, 7, 2019-09, 2020-12"),
        ('base_url = "javascript:x"', "must be an address"),
        ('fixtures = "nowhere"', "is no folder"),
        ('[[waivers]]\ncode = "no-fixtures"', '"reason" is missing'),
        ('[[waivers]]\ncode = "no-fixture"\nreason = "x"', 'did you mean "no-fixtures"?'),
        ('[[waivers]]\ncode = "bad-catalog"\nreason = "x"', "cannot be waived"),
        ('[[snippets]]\nlabel = "x"\ncode = "{{ contract.nope }}"', "nope"),
    ],
)
def test_faults_of_the_settings(project, text, complaint):
    assert complaint in project.write({"a.json": {}}).settings(text).refusal()


def test_the_draft_setting_decides_where_a_schema_does_not(project):
    bound = {"minimum": 3, "exclusiveMinimum": True}
    project.write(
        {"a.json": bound | {"$schema": "urn:example:own"}, "b.json": bound, "c.json": bound | {"$schema": DRAFT4}}
    )
    assert "set `draft`" in project.refusal()
    project.settings("draft = 4").build()
    assert not any(docgen.load().validate(name, 3).valid for name in "abc")


def test_one_run_reports_every_fault(project):
    files = {"a.json": obj(x={"type": "int"}), "b.json": "{", "c.json": {"pattern": "(["}, "d.json": STRING}
    files |= {"fixtures/d/valid/x.json": 1, "fixtures/d/vaild/x.json": 1, "fixtures/dd/valid/x.json": 1}
    output = project.write(files).refusal()
    assert "6 errors" in output
    assert 'a.json:5: error: not a schema of draft 2020-12: properties.x.type is "int"' in output
    assert not (project.root / "site").exists()


@pytest.mark.parametrize("name", ["docgen.TOML", "Docgen.toml", "docgen.toml.txt"])
def test_settings_under_a_near_name_are_not_ignored(project, name):
    project.write({"a.json": STRING}).write({name: 'exclude = ["a.json"]'}, ".")
    assert f"{name}:1: error: these settings are not read; rename the file to docgen.toml" in project.refusal()


def test_nobody_is_told_to_exclude_the_catalog(project):
    output = project.write({"a.v1.json": STRING, "catalog.json": '// Ours\n{"contracts": []}'}).refusal()
    assert "rename the file to end in .jsonc [bad-catalog]" in output


def test_what_a_schema_in_a_file_of_named_schemas_refers_to_is_not_unlisted(project):
    files = {"all.json": {"Pet": {"$ref": "pet.json"}}, "pet.json": STRING}
    project.write(files | {"catalog.json": {"contracts": [{"id": "pet", "schema": "all.json#/Pet"}]}})
    assert project.findings(code="unlisted-schema") == []


def test_an_id_that_is_like_none_gets_a_way_to_find_it(project):
    project.write({"a.json": STRING})
    assert "`docgen list` shows the ids" in project.refusal("validate", "schemas/a.json", "schemas/a.json", status=2)
