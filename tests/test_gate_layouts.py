"""The gate and `diff` in other people's layouts, and where a change alters the layout itself."""

import json
import shutil

import pytest
from support import DRAFT7, INTEGER, STRING, catalog, obj, ref

from docgen.catalog.settings_file import read_settings
from docgen.git.past import Past
from docgen.git.repository import Repository
from docgen.git.snapshot import snapshot

GATE_CODES = ("breaking-change", "undecided-change", "unchanged-version", "removed-contract", "no-base")
BROKEN = '{"type": "object", "type": "array"}'


def gate(project, *arguments):
    findings = project.findings("--against", "HEAD", *arguments)
    return [(each["code"], each["message"]) for each in findings if each["code"] in GATE_CODES]


def codes(project, *arguments):
    return sorted(code for code, _ in gate(project, *arguments))


def patterns(schema, **keys):
    return "[[contracts]]\n" + "".join(
        f"{key} = {json.dumps(value)}\n" for key, value in {"schema": schema, **keys}.items()
    )


def api(version, **schemas):
    return {"openapi": "3.1.0", "info": {"title": "Shop", "version": version}, "components": {"schemas": schemas}}


def verdicts(project, old, new):
    contracts = json.loads(project.run("diff", old, new, "--format", "json").stdout)["contracts"]
    return {each["id"]: each["verdict"] for each in contracts}


def test_files_without_an_extension(project):
    project.settings(patterns("registry/{name}/{version}")).write({"a/1-0-0": STRING}, "registry").commit()
    assert gate(project.write({"a/1-0-1": STRING | {"title": "A"}}, "registry")) == []
    assert codes(project.write({"a/1-0-1": INTEGER}, "registry")) == ["breaking-change"]
    project.commit()
    assert verdicts(project, "HEAD~1", "HEAD") == {"a": "breaking"}


def test_definitions_under_a_date(project):
    definitions = {"Id": STRING, "Order": obj(id=ref("Id")), "Other": obj()}
    project.settings(patterns("spec/{version}/all.json#/$defs/{name}"))
    project.write({"2025-01-01/all.json": {"$defs": definitions}}, "spec").commit()
    edited = {"$defs": definitions | {"Id": INTEGER}}
    assert gate(project.write({"2025-06-01/all.json": edited}, "spec")) == []
    found = dict(gate(project.write({"2025-01-01/all.json": edited}, "spec")))
    assert found["breaking-change"].startswith("Id@2025-01-01 breaks")
    assert "It reaches Order@2025-01-01." in found["breaking-change"]
    assert "under a new date" in found["unchanged-version"]
    assert [each["line"] for each in project.findings("--against", "HEAD", code="unchanged-version")] == [3]


def test_a_definition_that_the_next_release_of_its_file_lacks_is_removed(project):
    project.settings(patterns("spec/{version}.json#/$defs/{name}"))
    project.write({"1.0.0.json": {"$defs": {"A": STRING, "B": STRING}}}, "spec").commit()
    ((code, message),) = gate(project.write({"1.1.0.json": {"$defs": {"A": STRING}}}, "spec"))
    assert (code, message.partition(",")[0]) == ("removed-contract", "B@1 is missing from 1.1.0")
    assert gate(project.commit()) == []


@pytest.mark.parametrize(
    ("reference", "extra"),
    [
        ("../lib/id.json", ""),
        ("https://a.example/id", '[references]\n"https://a.example/" = "lib"\n'),
    ],
)
def test_a_file_outside_the_patterns_is_compared_through_its_user(project, reference, extra):
    project.settings(extra + patterns("api/{name}.json")).write({"a.json": {"$ref": reference}}, "api")
    project.write({"id.json": {"$ref": "deeper.json"}, "deeper.json": STRING}, "lib").commit()
    assert gate(project) == []
    assert codes(project.write({"deeper.json": INTEGER}, "lib")) == ["breaking-change"]


def test_a_file_that_is_found_by_its_id(project):
    project.settings(patterns("api/{name}.schema.json"))
    project.write({"a.schema.json": {"$ref": "urn:x:id"}, "parts/x.json": {"$id": "urn:x:id"} | STRING}, "api").commit()
    assert gate(project) == []
    assert codes(project.write({"parts/x.json": {"$id": "urn:x:id"} | INTEGER}, "api")) == ["breaking-change"]


def test_only_what_is_needed_is_copied(project, tmp_path):
    declared = {"$schema": DRAFT7}
    files = {"a.schema.json": declared | {"$ref": "lib/x.json"}, "lib/x.json": declared, "lib/y.json": declared}
    project.settings(patterns("**/{name}.schema.json")).write(files, ".").commit()
    with snapshot(Repository(), "HEAD", "HEAD") as copy:
        Past(copy, read_settings())
        copied = [path.name for path in (tmp_path / copy.here).rglob("*.json")]
    assert sorted(copied) == ["a.schema.json", "x.json"]


def test_a_release_is_held_to_its_own_fixtures(project):
    project.settings(patterns("api/{name}/{version}.json", valid="tests/{name}/{version}/*.json"))
    project.write({"a/1.0.0.json": obj(), "a/1.1.0.json": obj()}, "api")
    project.write({"a/1.1.0/x.json": {"note": 17}}, "tests").commit()
    ((_, message),) = gate(project.write({"a/1.2.0.json": obj(note=STRING)}, "api"))
    assert '{"note": 17}' in message


@pytest.mark.parametrize("keeps_the_old_folder", [False, True])
@pytest.mark.parametrize("settings", ['schemas = "moved"', patterns("moved/{name}.json")])
def test_moving_the_folder_hides_nothing(project, settings, keeps_the_old_folder):
    project.settings('title = "Ours"').write({"a.json": STRING}).commit()
    if not keeps_the_old_folder:
        shutil.rmtree("schemas")
    assert gate(project.settings(settings).write({"a.json": STRING}, "moved")) == []
    assert codes(project.write({"a.json": INTEGER}, "moved")) == ["breaking-change"]


def test_dropping_a_pattern_with_its_files_is_a_removal(project):
    project.settings(patterns(["a/{name}.json", "b/{name}.json"]))
    project.write({"a/x.json": STRING, "b/y.json": STRING}, ".").commit()
    assert gate(project.settings(patterns("a/{name}.json"))) == []
    shutil.rmtree("b")
    assert codes(project) == ["removed-contract"]


@pytest.mark.parametrize(
    "settings",
    [
        'compatibility = "none"\n' + patterns("schemas/{name}.json"),
        patterns("schemas/{name}.json", compatibility="none"),
        patterns("schemas/{other}.json", compatibility="none"),
    ],
)
def test_a_lower_promise_counts_from_the_next_change(project, settings):
    project.settings(patterns("schemas/{name}.json")).write({"a.json": STRING}).commit()
    assert codes(project.settings(settings).write({"a.json": INTEGER})) == ["breaking-change"]
    assert gate(project.commit().write({"a.json": obj()})) == []


@pytest.mark.parametrize(
    "files",
    [
        {"docgen.toml": 'exclude = ["left.json", "b.json"]'},
        {"docgen.toml": patterns("schemas/{name}.json", id="shop.{name}")},
        {"schemas/catalog.json": {"contracts": [{"id": f"shop.{n}", "schema": f"{n}.json"} for n in ("a", "mended")]}},
    ],
)
def test_adopting_docgen_and_mending_a_file_pass(project, files):
    project.write({"a.json": STRING, "b.json": STRING, "left.json": BROKEN, "mended.json": BROKEN}).commit()
    ((code, message),) = gate(project.write(files, ".").write({"mended.json": STRING}))
    assert code == "no-base"
    assert "mended could not be compared: HEAD:schemas/mended.json:1" in message
    assert codes(project.write({"a.json": INTEGER})) == ["breaking-change", "no-base"]


def test_mending_the_settings_or_the_catalog_passes(project):
    project.settings("titel = 1").write({"a.v1.json": STRING, "catalog.json": "{"}).commit()
    assert codes(project.settings("").write({"catalog.json": catalog("a")})) == ["no-base"]


def test_a_named_file_is_gated_alone(project):
    project.write({"a/1.0.0.json": STRING, "b.json": STRING}).commit()
    project.write({"a/1.1.0.json": INTEGER, "b.json": INTEGER})
    ((_, message),) = gate(project, "schemas/a/1.1.0.json")
    assert message.startswith("a@1 breaks")


def test_an_api_description(project):
    project.write({"shop.json": api("1.0.0", Order=obj(id=STRING), Note=STRING)}).commit()
    assert gate(project.write({"shop.json": api("2.0.0", Order=obj(id=STRING), Note=STRING)})) == []
    project.write({"shop.json": api("1.1.0", Order=obj(id=INTEGER))})
    assert codes(project) == ["breaking-change", "removed-contract"]
    project.write({"shop.json": api("1.0.0", Order=obj(id=STRING), Note=STRING), "more.json": api("1.0.0", A=STRING)})
    assert gate(project) == []


def test_diff_pairs_the_schemas_of_two_api_descriptions(project):
    old = api("1.0.0", Order=obj(id=STRING), Same=STRING, Gone=STRING)
    project.write({"old.json": old, "new.json": api("1.0.0", New=STRING, Same=STRING, Order=obj(id=INTEGER))}, ".")
    assert verdicts(project, "old.json", "new.json") == {"New": "compatible", "Order": "breaking", "Gone": "breaking"}


def test_diff_of_files_and_folders_through_patterns(project):
    project.settings(patterns("spec/{version}/all.json#/$defs/{name}"))
    old = {"$defs": {"A": STRING, "B": STRING}}
    new = {"$defs": {"A": STRING, "B": INTEGER}}
    project.write({"2025-01-01/all.json": old, "2025-06-01/all.json": new}, "spec")
    assert verdicts(project, "spec/2025-01-01/all.json", "spec/2025-06-01/all.json") == {"B": "breaking"}
    assert verdicts(project, "spec/2025-01-01", "spec/2025-06-01") == {"B": "breaking"}
    shutil.copytree("spec", "../copy/spec")
    project.commit().write({"2025-01-01/all.json": new}, "spec")
    for old_state, new_state in (("../copy", "."), ("HEAD", "."), ("HEAD", "spec")):
        assert verdicts(project, old_state, new_state) == {"B": "breaking"}


def test_diff_of_two_version_folders(project):
    project.write(
        {"v1/a.json": STRING, "v2/a.json": STRING | {"title": "A"}, "v1/b.json": STRING, "v2/b.json": INTEGER}
    )
    assert verdicts(project, "schemas/v1", "schemas/v2") == {"b": "breaking"}


def test_diff_of_the_folders_of_two_releases(project):
    project.settings(patterns("spec/{version}/all.json#/$defs/{name}"))
    project.write({"1.0/all.json": {"$defs": {"A": STRING}}, "1.1/all.json": {"$defs": {"A": INTEGER}}}, "spec")
    assert verdicts(project, "spec/1.0", "spec/1.1") == {"A": "breaking"}


def test_the_contracts_of_a_file_that_no_parser_reads_are_not_called_removed(project):
    project.write({"shop.json": api("1.0.0", Order=STRING)}).commit()
    assert [each["code"] for each in project.write({"shop.json": "{"}).findings("--against", "HEAD")] == ["unreadable"]


@pytest.mark.parametrize("schemas", [["api.json", "schemas/{name}.json"], ["spec/schemas/{name}.json", "spec/*.json"]])
def test_the_base_has_the_dialect_that_a_split_description_gives(project, schemas):
    folder = "spec" if "spec/*.json" in schemas else "."
    post = {"requestBody": {"content": {"application/json": {"schema": {"$ref": "../schemas/N.json"}}}}}
    description = api("1.0.0", A=STRING) | {"openapi": "3.0.3", "paths": {"/p": {"$ref": "paths/p.json"}}}
    files = {"api.json": description, "paths/p.json": {"post": post}, "schemas/N.json": STRING | {"nullable": True}}
    project.settings(patterns(schemas)).write(files, folder).commit()
    assert verdicts(project, "HEAD", ".") == {}
    assert codes(project.write({"schemas/N.json": STRING}, folder)) == ["breaking-change"]


def events(payload, **schemas):
    components = {"schemas": schemas, "messages": {"Sent": {"payload": payload}}}
    return {"api.json": {"asyncapi": "3.0.0", "info": {"version": "1.0.0"}, "components": components}}


@pytest.mark.parametrize("name", ["Text", "Sent"])
@pytest.mark.parametrize("payload", [INTEGER, {"$ref": "#/components/schemas/Count"}])
def test_a_payload_that_is_only_a_reference_is_held_to_its_promise(project, name, payload):
    schemas = {name: STRING, "Count": INTEGER}
    project.write(events({"$ref": f"#/components/schemas/{name}"}, **schemas)).commit()
    assert "breaking-change" in codes(project.write(events(payload, **schemas)))
    assert list(verdicts(project, "HEAD", ".").values()) == ["breaking"]


@pytest.mark.parametrize("name", ["Text", "Sent"])
def test_moving_a_payload_among_the_named_schemas_is_no_change(project, name):
    project.write(events(obj(a=STRING))).commit()
    assert gate(project.write(events({"$ref": f"#/components/schemas/{name}"}, **{name: obj(a=STRING)}))) == []


def test_a_file_that_a_description_comes_to_name_stays_its_contract(project):
    project.write({"api.json": api("1.0.0", A=STRING), "parts/pet.json": STRING}).commit()
    project.write({"api.json": api("1.0.0", A=STRING, Pet={"$ref": "parts/pet.json"})})
    assert "parts.pet" not in project.run("list").stdout
    assert gate(project) == []
    assert codes(project.write({"parts/pet.json": INTEGER})) == ["breaking-change"]


def test_a_project_that_has_moved_is_compared_with_where_it_was(project, monkeypatch):
    project.write({"a.v1.json": STRING}, "packages/old/schemas").commit().git("mv", "packages/old", "packages/new")
    monkeypatch.chdir(project.root / "packages/new")
    assert gate(project) == []
    assert codes(project.write({"a.v1.json": INTEGER}, "packages/new/schemas")) == ["breaking-change"]


def test_an_entry_that_withholds_nothing_in_the_base_stops_no_comparison(project):
    project.settings(patterns("open/{name}.json")).write({"a.json": STRING}, "open").commit()
    project.settings(patterns("open/{name}.json") + patterns("shut/{name}.json", visibility="internal"))
    assert gate(project.write({"b.json": STRING}, "shut")) == []
    assert verdicts(project, "HEAD", ".") == {"b": "compatible"}
