"""Nothing of a withheld contract is published, by whatever way it is reached."""

import pytest
from support import STRING, catalog, obj

HIDDEN = ("hidden", {"visibility": "internal"})
TO_HIDDEN = {"$ref": "hidden.v1.json"}


def releases(project, old, new, promise="backward"):
    entries = catalog(("user", {"version": "1.1.0", "compatibility": promise}), HIDDEN)
    files = {"user.v1.0.0.json": old, "user.v1.json": new, "hidden.v1.json": {"const": "secret-value"}}
    return project.write(files | {"catalog.json": entries}).build()


def files_with(project, words):
    return [name for name, data in project.snapshot().items() if words.encode() in data]


@pytest.mark.parametrize(
    ("old", "new", "promise", "summary"),
    [
        (TO_HIDDEN, {"type": "null"}, "backward", "Rejects some values that 1.0.0 accepts."),
        ({"type": "null"}, TO_HIDDEN, "forward", "Accepts some values that 1.0.0 rejects."),
    ],
)
def test_a_witness_that_rests_on_a_withheld_contract_is_not_shown(project, old, new, promise, summary):
    releases(project, obj(x=old), obj(x=new), promise)
    assert files_with(project, "secret-value") == []
    assert summary in project.page("user.html").text
    assert summary in project.page("user.md").text
    project.settings('visibility = ["public", "internal"]').build()
    assert '{"x": "secret-value"}' in project.page("user.html").text


def test_a_witness_between_majors_is_withheld_too(project):
    entries = catalog("user", ("user", {"version": "2.0.0", "schema": "user.v2.json"}), HIDDEN)
    files = {"user.v1.json": obj(x=TO_HIDDEN), "user.v2.json": obj(x={"type": "null"})}
    project.write(files | {"hidden.v1.json": {"const": "secret-value"}, "catalog.json": entries}).build()
    assert files_with(project, "secret-value") == []
    assert "Rejects some values that 1.0.0 accepts." in project.page("user.html").text


def test_a_proof_does_not_name_a_withheld_contract_that_it_reaches_through_another(project):
    files = {name: obj(x={"$ref": "part.v1.json"}) for name in ("user.v1.0.0.json", "user.v1.json")}
    files |= {"part.v1.json": obj(y=TO_HIDDEN), "hidden.v1.json": STRING}
    project.write(files | {"catalog.json": catalog(("user", {"version": "1.1.0"}), "part", HIDDEN)}).build()
    assert "Both are read with today's part." in project.page("user.html").text


def test_a_withheld_contract_is_not_named_as_a_user_or_a_citer(project):
    cites = {"adr": "ADR-001"}
    entries = catalog(("part", cites), ("unannounced", cites | {"visibility": "internal"}))
    files = {"part.v1.json": STRING, "unannounced.v1.json": obj(x={"$ref": "part.v1.json"})}
    project.write(files | {"decisions/ADR-001-x.md": "# Shared", "catalog.json": entries}).build()
    assert files_with(project, "unannounced") == []
    assert project.page("part.html").link("ADR-001") == "../adr/ADR-001.html"
    assert "Cited by part" in project.page("adr/ADR-001.html").text


SECRET = obj(classified=STRING)


def entry(schema, more=""):
    return f'[[contracts]]\nschema = "{schema}"\n{more}\n'


def withholding(schema, more=""):
    return entry(schema, f'visibility = "internal"\n{more}')


def api(**schemas):
    return {"openapi": "3.0.3", "info": {"version": "1.0.0"}, "components": {"schemas": schemas}}


@pytest.mark.parametrize(
    ("public", "hidden"),
    [("**/{name}.json", SECRET), ("*/*.json#/$defs/{name}", {"$defs": {"Inner": SECRET}})],
)
def test_an_entry_withholds_what_an_earlier_one_matches_too(project, public, hidden):
    project.settings(entry(public) + withholding("shut/{name}.json"))
    project.write({"open/a.json": {"$defs": {"A": STRING}}, "shut/b.json": hidden}, ".").build()
    assert files_with(project, "classified") == []


@pytest.mark.parametrize("path", [".", "shut"])
def test_an_entry_that_withholds_nothing_is_an_error(project, path):
    project.settings(entry("**/{name}.json") + withholding("shtu/{name}.json")).write({"shut/b.json": SECRET}, ".")
    assert "withholds nothing" in project.refusal("build", path, "--keep-going")
    assert project.snapshot() == {}


@pytest.mark.parametrize("alias", [{"$ref": "account.json"}, {"allOf": [{"$ref": "account.json"}], "title": "It"}])
def test_what_a_withheld_contract_is_an_alias_of_is_withheld_unless_it_is_a_contract(project, alias):
    files = {"shut.json": api(Account=alias), "open.json": api(User=obj(a={"$ref": "account.json"}))}
    entries = withholding("shut.json") + entry("open.json")
    project.settings(entries).write(files | {"account.json": SECRET}, ".").build()
    assert files_with(project, "classified") == []
    assert "classified" in project.settings(entries + entry("account.json")).build().page("account.html").text


@pytest.mark.parametrize("payload", [{"$ref": "#/components/schemas/A"}, {"items": {"$ref": "#/components/schemas/A"}}])
def test_a_withheld_message_tells_nothing_on_the_page_of_its_schema(project, payload):
    hidden = {"payload": payload, "examples": [{"payload": "classified"}]}
    channels = {"classified": {"messages": {"Hidden": hidden}}, "news": {"messages": {"Open": {"payload": payload}}}}
    description = {"asyncapi": "3.0.0", "info": {}, "channels": channels, "components": {"schemas": {"A": STRING}}}
    project.settings(entry("a.json") + withholding("a.json#/channels/classified/messages/Hidden/payload"))
    assert "Used in news" in project.write({"a.json": description}, ".").build().page("A.html").text
    assert files_with(project, "classified") == []


def test_a_fixture_of_a_withheld_contract_is_no_published_ones(project):
    public = entry("open/{name}.json", 'valid = "examples/{name}/*.json"')
    project.settings(public + withholding("shut/{name}.json", 'id = "x.{name}"\nvalid = "examples/{name}/x*.json"'))
    files = {"open/a.json": STRING, "shut/a.json": STRING, "examples/a/x1.json": '"classified"'}
    assert "harmless" in project.write(files | {"examples/a/1.json": '"harmless"'}, ".").build().page("a.html").text
    assert files_with(project, "classified") == []


def test_a_symbolic_link_to_a_withheld_file_is_withheld(project):
    project.settings(entry("open/{name}.json") + withholding("shut/{name}.json"))
    project.write({"open/a.json": STRING, "shut/b.json": SECRET}, ".")
    (project.root / "open/link.json").symlink_to("../shut/b.json")
    assert files_with(project.build(), "classified") == []


def test_a_catalog_beside_the_schemas_folder_is_not_in_force(project):
    project.write({"hidden.v1.json": SECRET}).write({"catalog.json": catalog(HIDDEN)}, ".")
    assert [each["file"] for each in project.findings(code="bad-catalog")] == ["catalog.json"]
    project.settings('catalog = "catalog.json"').build()
    assert files_with(project, "classified") == []


@pytest.mark.parametrize(
    "above",
    [
        {"schemas/catalog.json": catalog(("b", {"schema": "shut/b.json", "visibility": "internal"}))},
        {"docgen.toml": withholding("schemas/shut/{name}.json")},
    ],
)
def test_what_is_withheld_above_the_current_folder_is_not_published(project, monkeypatch, above):
    project.write({"shut/b.json": SECRET, "open/a.json": STRING}).write(above, ".").commit()
    monkeypatch.chdir(project.root / "schemas/shut")
    assert "withholds the schema of b" in project.refusal("build", ".")
    monkeypatch.chdir(project.root / "schemas/open")
    project.build(".")
    assert "withholds the schema of b" in project.refusal("build", "../shut")


@pytest.mark.parametrize(
    ("file", "content", "pointer", "settings"),
    [
        ("old.json", SECRET, "", 'exclude = ["old.json"]\n'),
        ("b.yaml", SECRET, "", ""),
        ("aux.json", SECRET, "", ""),
        ("parts.json", {"Part": SECRET}, "#/Part", ""),
        ("api.json", api(C=STRING) | {"x-parts": {"Part": SECRET}}, "#/x-parts/Part", ""),
    ],
)
def test_an_entry_withholds_what_it_matches_but_makes_no_contract_of(project, file, content, pointer, settings):
    project.settings(settings + entry("open/*") + withholding("shut/*"))
    files = {"open/a.json": obj(x={"$ref": f"../shut/{file}{pointer}"}), "shut/b.json": SECRET, f"shut/{file}": content}
    assert "[withheld-reference]" in project.write(files, ".").run("build", "--keep-going").output
    assert project.page("a.html").row("x")
    assert files_with(project, "classified") == []


def test_a_faulty_page_does_not_quote_a_withheld_file_that_gives_no_contract(project):
    project.settings(entry("open/*") + withholding("shut/*"))
    project.write({"open/a.json": {"$ref": "../shut/aux.json#/properties/clasified"}, "shut/aux.json": SECRET}, ".")
    assert 'did you mean "classified"' in project.refusal("build", "--keep-going")
    assert "in the log of the build" in project.page("a.html").text
    assert files_with(project, "classified") == []


@pytest.mark.parametrize("file", ["hidden.v1.5.0.json", "hidden.v2.json", "hidden.v1.yaml"])
def test_an_unlisted_version_of_a_withheld_contract_is_withheld(project, file):
    files = {"user.v1.json": obj(x={"$ref": file}), "hidden.v1.json": STRING, file: SECRET}
    project.write(files | {"catalog.json": catalog("user", HIDDEN)}).build()
    assert project.page("user.html").row("x").type == "hidden"
    assert files_with(project, "classified") == []


def test_an_unlisted_release_of_a_published_major_is_shown(project):
    entries = catalog("user", HIDDEN, ("hidden", {"version": "2.0.0", "schema": "hidden.v2.json"}))
    files = {"user.v1.json": obj(x={"$ref": "hidden.v2.1.0.json"}), "hidden.v2.1.0.json": obj(y=STRING)}
    project.write(files | {"hidden.v1.json": SECRET, "hidden.v2.json": STRING, "catalog.json": entries}).build()
    assert project.page("user.html").row("x.y").type == "string"


@pytest.mark.parametrize(
    "citing",
    [
        {"fixtures/hidden/valid/a.json": '"a"', "fixtures/hidden/valid/a.md": "See ADR-001."},
        {"deprecations.json": {"deprecations": [{"id": "hidden", "reason": "See ADR-001."}]}},
    ],
)
def test_a_decision_that_only_a_withheld_caption_or_deprecation_cites_is_withheld(project, citing):
    files = {"user.v1.json": STRING, "hidden.v1.json": STRING, "decisions/ADR-001-x.md": "# classified"}
    project.write(files | citing | {"catalog.json": catalog("user", HIDDEN)}).build()
    assert files_with(project, "classified") == []


@pytest.mark.parametrize(
    "citation", ["adr-001", "ADR 1", "ADR\u2011001", "[Why](decisions/001-x.md#context)", "See 001-x.md."]
)
def test_a_loosely_spelt_citation_withholds_a_decision(project, citation):
    files = {"user.v1.json": STRING, "hidden.v1.json": STRING | {"description": citation}}
    project.write(files | {"decisions/ADR-001-x.md": "# classified", "catalog.json": catalog("user", HIDDEN)}).build()
    assert files_with(project, "classified") == []


@pytest.mark.parametrize("citation", ["ADR-001", "[Why](decisions/001-x.markdown)"])
def test_a_decision_with_the_long_suffix_is_withheld_too(project, citation):
    files = {"user.v1.json": STRING, "hidden.v1.json": STRING | {"description": citation}, "a.md": "A guide."}
    project.write(files | {"decisions/001-x.markdown": "# classified", "catalog.json": catalog("user", HIDDEN)})
    project.settings('guides = ["."]').build()
    assert files_with(project, "classified") == []


def test_a_wide_pattern_makes_no_guide_of_a_withheld_caption_or_decision(project):
    project.settings('guides = ["."]\n' + withholding("shut/{name}.json", 'valid = "examples/{name}/*.json"'))
    files = {"shut/a.json": {"type": "string", "description": "ADR-001"}, "examples/a/x.json": '"x"', "README.md": "Hi"}
    hidden = ("examples/a/x.markdown", "schemas/decisions/ADR-001-x.md", "schemas/decisions/ADR-001-y.md")
    project.write(files | dict.fromkeys(hidden, "# classified"), ".")
    assert "renumber one" in project.refusal("build", "--keep-going")
    assert "Hi" in project.page("guides/README.html").text
    assert files_with(project, "classified") == []


@pytest.mark.parametrize(
    ("public", "hidden", "relation"),
    [
        ("all.v1.json", "all.v1.json", "is also the schema of"),
        ("link.v1.json", "all.v1.json", "is also the schema of"),
        ("all.v1.json", "link.v1.json", "is also the schema of"),
        ("all.v1.json#/$defs/A", "all.v1.json#/$defs/A", "is also the schema of"),
        ("link.v1.json", "all.v1.json#/$defs/A", "lies inside"),
        ("all.v1.json#/$defs/A", "all.v1.json", "holds"),
        ("all.v1.json#/$defs/A", "all.v1.0.0.json", "holds"),
        ("all.v1.json", "all.v1.0.0.json#/$defs/A", "lies inside"),
    ],
)
def test_a_schema_that_a_catalog_both_publishes_and_withholds_is_an_error(project, public, hidden, relation):
    entries = catalog(("open", {"schema": public, "version": "1.1.0"}), ("hidden", HIDDEN[1] | {"schema": hidden}))
    project.write({key: {"$defs": {"A": SECRET}} for key in ["all.v1.json", "all.v1.0.0.json"]})
    project.write({"catalog.json": entries})
    (project.root / "schemas/link.v1.json").symlink_to("all.v1.json")
    assert f"hidden@1 is withheld, but {relation} open@1, which is published" in project.refusal(
        "build", "--keep-going"
    )
    assert project.snapshot() == {}
    assert "classified" in project.settings('visibility = ["public", "internal"]').build().page("open.html").text


def test_an_earlier_release_that_is_as_near_to_a_published_as_to_a_withheld_contract_is_an_error(project):
    hidden = HIDDEN[1] | {"schema": "all.v1.1.0.json", "version": "1.1.0"}
    entries = catalog(("open", {"schema": "all.v1.json", "version": "1.1.0"}), ("hidden", hidden))
    project.write({"all.v1.json": STRING, "all.v1.1.0.json": SECRET, "all.v1.0.0.json": SECRET})
    assert "open@1, which is published (all.v1.0.0.json)" in project.write({"catalog.json": entries}).refusal()


@pytest.mark.parametrize("pointer", ["/$defs/Hdi", "$defs/Hid", "Hid"])
def test_a_withheld_entry_whose_pointer_leads_nowhere_stops_the_build(project, pointer):
    definitions = {"Open": obj(x={"$ref": "#Hid"}), "Hid": SECRET | {"$anchor": "Hid"}}
    entries = catalog(("a", {"schema": "all.json#/$defs/Open"}), ("b", HIDDEN[1] | {"schema": f"all.json#{pointer}"}))
    project.write({"all.json": {"$defs": definitions}, "catalog.json": entries})
    assert "[bad-catalog]" in project.refusal("build", "--keep-going")
    assert project.snapshot() == {}


def test_each_pattern_of_a_withholding_entry_must_match(project):
    hiding = '[[contracts]]\nschema = ["shut/*.json", "clsoed/*.json"]\nvisibility = "internal"'
    project.settings(entry("*/*.json") + hiding).write({"shut/a.json": STRING, "closed/b.json": SECRET}, ".")
    assert '"clsoed/*.json", so this pattern withholds nothing' in project.refusal("build", "--keep-going")
    assert project.snapshot() == {}


@pytest.mark.parametrize(
    ("schema", "alias"),
    [("parts.json#/properties/b", {}), ("hidden.v1.json", {"hidden.v1.json": {"$ref": "parts.json#/properties/b"}})],
)
def test_an_unlisted_schema_around_a_withheld_one_is_withheld(project, schema, alias):
    user = obj(whole={"$ref": "parts.json"}, part={"$ref": "parts.json#/properties/a"})
    entries = catalog("user", ("hidden", HIDDEN[1] | {"schema": schema}))
    project.write({"user.v1.json": user, "parts.json": obj(a=STRING, b=SECRET), "catalog.json": entries} | alias)
    assert files_with(project.build(), "classified") == []
    assert project.page("user.html").row("part").type == "string"


@pytest.mark.parametrize("adr", ["decisions/ADR-001-x.md", "ADR-002, ADR-001"])
def test_a_loosely_spelt_decision_in_the_catalog_is_withheld(project, adr):
    files = {"user.v1.json": STRING, "hidden.v1.json": STRING, "decisions/ADR-001-x.md": "# classified"}
    project.write(files | {"catalog.json": catalog("user", ("hidden", HIDDEN[1] | {"adr": adr}))}).build()
    assert files_with(project, "classified") == []


def test_a_decision_that_only_an_unlisted_version_of_a_withheld_contract_cites_is_withheld(project):
    files = {"user.v1.json": STRING, "hidden.v1.json": STRING, "hidden.v2.json": {"description": "ADR-001"}}
    decisions = {"decisions/ADR-001-x.md": "# classified", "decisions/ADR-002-y.md": "# Open"}
    project.write(files | decisions | {"catalog.json": catalog("user", HIDDEN)}).build()
    assert files_with(project, "classified") == []
    assert "adr/ADR-002.html" in project.snapshot()


def test_withholding_a_schema_of_an_api_withholds_the_file_that_it_is_kept_in(project):
    project.settings(entry("api/*.json") + withholding("api/api.json#/components/schemas/Account"))
    project.write({"api.json": api(User=STRING, Account={"$ref": "account.json"}), "account.json": SECRET}, "api")
    assert project.build().page("User.html")
    assert files_with(project, "classified") == []


@pytest.mark.parametrize(("name", "status"), [("aux", 0), ("a", 1)])
def test_a_withheld_contract_with_an_awkward_id_still_withholds_its_fixtures(project, name, status):
    public = entry("open/{name}.json", 'valid = "examples/*.json"')
    project.settings(public + withholding("shut/{name}.json", 'valid = "examples/{name}.json"'))
    project.write({"open/A.json": STRING, f"shut/{name}.json": STRING, f"examples/{name}.json": '"classified"'}, ".")
    assert project.run("build", "--keep-going").exit_code == status
    assert files_with(project, "classified") == []


@pytest.mark.parametrize("alias", ['{"$ref": "account.json",', '{"$ref": "account.json", "type": "strng"}'])
def test_a_fault_in_a_withheld_alias_does_not_publish_its_target(project, alias):
    user = obj(a={"$ref": "account.json"}, b={"$ref": "colour.json"})
    files = {"user.v1.json": user, "hidden.v1.json": alias, "account.json": SECRET, "colour.json": STRING}
    project.write(files | {"catalog.json": catalog("user", HIDDEN)}).refusal("build", "--keep-going")
    assert files_with(project, "classified") == []
    assert project.page("user.html").row("b").type == "string"


@pytest.mark.parametrize(("older", "newer"), [("public", "internal"), ("internal", "public")])
def test_an_earlier_release_has_the_visibility_of_the_next_listed_one(project, older, newer):
    entries = catalog(
        ("p", {"version": "1.1.0", "visibility": older}),
        ("next", {"version": "1.2.0", "visibility": newer, "schema": "p.v1.2.0.json"}),
    )
    files = {"p.v1.0.0.json": obj(first_name=STRING), "p.v1.json": obj(), "p.v1.2.0.json": obj()}
    project.write(files | {"catalog.json": entries}).build()
    assert ("contracts/p.html" in files_with(project, "first_name")) == (older == "public")
    assert bool(files_with(project, "first_name")) == (older == "public")
