"""Repositories that are laid out in their own way: patterns, pointers, versions in paths, and `list`."""

import json

import pytest
from support import INTEGER, STRING, catalog, obj, ref

import docgen
from docgen.catalog.versions import version_order


def listed(project, *arguments):
    """For each release: its id, version and place, and its valid and invalid fixtures."""
    found = json.loads(project.run("list", "--format", "json", *arguments).stdout)["contracts"]
    return [
        (each["id"], each["version"], f"{each['file']}#{each['pointer']}".rstrip("#"), each["valid"], each["invalid"])
        for each in found
    ]


def passed_over(project):
    found = json.loads(project.run("list", "--format", "json").stdout)["passed_over"]
    return {each["file"]: each["reason"] for each in found}


def entries(project, *tables, before=""):
    lines = [before]
    for table in tables:
        lines += ["[[contracts]]", *(f"{key} = {json.dumps(value)}" for key, value in table.items())]
    return project.settings("\n".join(lines))


@pytest.mark.parametrize(
    ("name", "contract_id", "version"),
    [
        ("v2/skill.json", "skill", "2"),
        ("order/1.1.0.yaml", "order", "1.1.0"),
        ("shop/v1/order/line.schema.json", "shop.order.line", "1"),
        ("event/1-0-2.json", "event", "1-0-2"),
        ("2025-06-18/tool.json", "tool", "2025-06-18"),
        ("apps/v1beta1/job.json", "apps.job", "1beta1"),
        ("spec/3.1-rc2.json", "spec", "3.1-rc2"),
        ("errors/404.json", "errors.404", ""),
        ("v2/skill.v3.json", "v2.skill", "3"),
        ("v1.json", "v1", ""),
    ],
)
def test_a_folder_or_a_file_that_is_named_as_a_version_gives_it(project, name, contract_id, version):
    assert listed(project.write({name: STRING})) == [(contract_id, version, f"schemas/{name}", [], [])]


def test_versions_sort_as_people_mean_them():
    ordered = ["1alpha2", "1beta1", "1", "1.2-rc2", "1.2-rc10", "1.2", "1-2-1", "1.10.0", "2024-11", "2024-11-05"]
    assert sorted(set(ordered), key=version_order) == ordered


def test_fixtures_under_an_id_that_held_a_version_folder_are_told_their_new_folder(project):
    project.write({"v2/skill.json": STRING, "fixtures/v2.skill/valid/a.json": '"a"'})
    assert 'rename the folder to "skill@2"' in project.refusal()


def test_names_make_the_id_and_fixtures_find_their_very_release(project):
    files = {
        "s/acme/line-item/1-0-0": obj(n=STRING),
        "s/acme/line-item/1-1-0": obj(n={"type": ["string", "integer"]}),
        "s/acme/line-item/README.md": "Words.",
        "t/LineItem/1-0-0/a.fail.json": {"n": 1},
        "t/line_item/1-1-0/a.json": {"n": 1},
        "t/other/1-0-0/a.json": {},
    }
    patterns = {"valid": "t/{name}/{version}/*.json", "invalid": "t/{name}/{version}/*.fail.json"}
    entries(project.write(files, "."), {"schema": "s/{vendor}/{name}/{version}", "owner": "shop"} | patterns)
    assert listed(project) == [
        ("acme.line-item", "1-0-0", "s/acme/line-item/1-0-0", [], ["t/LineItem/1-0-0/a.fail.json"]),
        ("acme.line-item", "1-1-0", "s/acme/line-item/1-1-0", ["t/line_item/1-1-0/a.json"], []),
    ]
    assert [each["file"] for each in project.findings(code="unmatched-fixture")] == ["t/other/1-0-0"]
    text = project.build().page("acme.line-item.html").text
    assert "Owner shop" in text
    assert "Valid: a" in text
    assert "Rejected" not in text
    project.write({"t/LineItem/1-0-0/b.json": {"n": 2}}, ".")
    assert "acme.line-item 1-0-0 rejects this valid fixture" in project.refusal()


def test_a_fixture_goes_to_the_longest_name_that_is_a_contract(project):
    files = {"s/order.json": {}, "s/order-line.json": {}, "e/order-line-new.json": 1, "e/order-big-new.json": 1}
    entries(project.write(files, "."), {"schema": "s/{name}.json", "valid": "e/{name}-*.json"})
    assert [valid for *_, valid, _ in listed(project)] == [["e/order-big-new.json"], ["e/order-line-new.json"]]


def test_a_name_that_is_used_twice_matches_the_same_text(project):
    files = {"a/a.1.json": {}, "a/b.1.json": {}}
    entries(project.write(files, "."), {"schema": "{name}/{name}.{version}.json", "id": "x.{name}"})
    assert listed(project) == [("x.a", "1", "a/a.1.json", [], [])]


def test_a_pattern_with_no_names_takes_the_id_from_the_file(project):
    files = {"bom-1.2.schema.json": {}, "bom-1.2-strict.schema.json": {}, "x/deep/b.v3.json": {}}
    entries(project.write(files, "."), {"schema": ["bom-{version}.schema.json", "x/**/*.json"]})
    assert [each[:2] for each in listed(project)] == [("bom", "1.2"), ("deep.b", "3")]


def test_each_definition_of_a_file_can_be_a_contract_in_dated_majors(project):
    for date, name in (("2024-11-05", STRING), ("2025-06-18", INTEGER)):
        definitions = {"Tool": obj(by=ref("Author")), "Author": obj(name=name)}
        project.write({f"{date}/all.json": {"$defs": definitions}}, "spec")
    project.write({"2024-11-05/examples/Tool/a.json": {"by": {"name": "A"}}}, "spec")
    patterns = {"schema": "spec/{version}/all.json#/$defs/{name}", "valid": "spec/{version}/examples/{name}/*.json"}
    entries(project, patterns).build()
    assert docgen.load().refs == ["Author@2024-11-05", "Author@2025-06-18", "Tool@2024-11-05", "Tool@2025-06-18"]
    assert project.page("Tool@2024-11-05.html").link("Author@2024-11-05") == "Author@2024-11-05.html"
    assert "Used by Tool" in project.page("Author.html").text
    assert not docgen.load().validate("Tool", {"by": {"name": "A"}}).valid
    assert json.loads(project.snapshot()["contracts/Tool.json"])["$defs"] == {"Author": obj(name=INTEGER)}


def test_a_withheld_definition_leaves_no_trace_beside_a_published_one(project):
    definitions = {"Open": obj(a=STRING), "User": obj(s=ref("Secret")), "Secret": obj(hush_hush=STRING)}
    listing = [{"id": name, "schema": f"all.json#/$defs/{name}"} for name in definitions]
    listing[2]["visibility"] = "internal"
    project.write({"all.json": {"$defs": definitions}, "catalog.json": {"contracts": listing}}).build()
    assert not [name for name, data in project.snapshot().items() if b"hush_hush" in data]
    project.write({"catalog.json": {"contracts": [*listing, {"id": "all", "schema": "all.json"}]}})
    assert "Secret is withheld, but lies inside all" in project.refusal()


def test_an_entry_withholds_its_contracts_whatever_path_is_built(project):
    project.write({"open/a.json": STRING, "own/b.json": obj(hush_hush=STRING)}, ".")
    entries(project, {"schema": "open/*.json"}, {"schema": "own/*.json", "visibility": "internal"})
    for path in (".", "own", "own/b.json"):
        assert b"hush_hush" not in b"".join(project.build(path).snapshot().values())


@pytest.mark.parametrize(
    ("name", "path"),
    [("catalog.json", "."), ("Catalog.json", "schemas"), ("catalogue.json", "schemas"), ("x/list.yaml", "schemas")],
)
def test_a_catalog_that_is_not_in_force_stops_even_a_build_that_keeps_going(project, name, path):
    project.write({"a.v1.json": obj(hush_hush=STRING), name: catalog(("a", {"visibility": "internal"}))})
    assert "this catalog is not in force" in project.refusal("build", path, "--keep-going")
    assert not (project.root / "site").exists()


def test_a_part_of_a_catalog_in_another_folder_is_read_under_that_catalog(project):
    listing = catalog(("a", {"schema": "sub/a.v1.json", "visibility": "internal"}))
    project.write({"sub/a.v1.json": obj(hush_hush=STRING), "catalog.json": listing}, "contracts")
    assert b"hush_hush" not in b"".join(project.build("contracts/sub").snapshot().values())


@pytest.mark.parametrize("visibility", ["", " ", None])
def test_an_empty_visibility_is_an_error(project, visibility):
    project.write({"a.v1.json": {}, "catalog.json": catalog(("a", {"visibility": visibility}))})
    assert '"visibility" must be a word such as "public" or "internal"' in project.refusal("build", "--keep-going")


def test_data_gets_no_page_and_stops_nothing(project):
    data = {
        "package.json": {"name": "ours", "type": "module", "dependencies": {"a": "1"}},
        "list.json": [1],
        "cart.json": {"total": 1, "items": [{"sku": "a"}]},
        "place.json": {"type": "Feature", "properties": {"a": {}}, "geometry": None},
        "values.yaml": "replicas: 2",
        "own.json": {"$schema": "./c.json", "name": "x"},
        "templates/pod.yaml": "{{- if .Values.on }}\nkind: Pod\n{{- end }}",
    }
    result = project.write(data | {"c.json": obj(name=STRING) | {"version": 1}}).run("build")
    assert "Built 1 contract" in result.output
    assert "Passed over 7 files" in result.output
    assert set(passed_over(project)) == {f"schemas/{name}" for name in data}


def test_a_schema_with_a_typo_is_not_taken_for_data(project):
    assert 'did you mean "string"?' in project.write({"a.json": {"type": "strng", "unit": "m"}}).refusal()


def test_one_schema_in_two_formats_is_one_contract_unless_they_differ(project):
    project.write({"a.json": STRING, "a.yaml": "type: string"}).build()
    assert passed_over(project) == {"schemas/a.yaml": "it is a copy of a.json"}
    assert "are the same version of a" in project.write({"a.yaml": "type: integer"}).refusal()


def test_a_faulty_file_costs_only_the_contracts_that_need_it(project):
    project.write({"good.json": STRING, "bad.json": "{", "user.json": obj(a={"$ref": "bad.json"})})
    assert "`--keep-going` writes the rest" in project.refusal()
    assert project.refusal("build", "--keep-going").count("bad.json:1: error") == 1
    assert "Fields" in project.page("good.html").text
    assert "bad.json:1: not valid JSON" in project.page("user.html").text
    assert "Not documented" in (project.root / "site/index.html").read_text()
    waiver = '[[waivers]]\ncode = "unreadable"\ncontract = "{}"\nreason = "Theirs."\n'
    project.settings(waiver.format("bad")).refusal()
    assert project.settings(waiver.format("bad") + waiver.format("user")).build().findings() == []


def test_the_page_of_a_faulty_contract_quotes_nothing_of_a_withheld_one(project):
    files = {"a.v1.json": {"$ref": "b.v1.json#/$defs/hush_hus"}, "b.v1.json": {"$defs": {"hush_hush": {}}}}
    project.write(files | {"catalog.json": catalog("a", ("b", {"visibility": "internal"}))})
    assert "hush_hush" in project.refusal("build", "--keep-going")
    assert b"hush_hush" not in b"".join(project.snapshot().values())


def test_an_address_leads_to_the_folder_that_the_settings_or_the_file_itself_give(project):
    own = {"$id": "https://s.example/v1/sales/order.json"}
    targets = obj(to={"$ref": "https://s.example/v1/common/place"}, n={"$ref": "https://other.example/count.json"})
    project.write({"sales/order.json": own | targets, "common/place.json": obj(zip=STRING)})
    project.write({"count.json": INTEGER}, "vendor").settings('[references]\n"https://other.example/" = "vendor"')
    errors = docgen.load().validate("sales.order", {"to": {"zip": 1}, "n": "x"}).errors
    assert sorted(error.path for error in errors) == ["n", "to.zip"]
    assert project.build().page("sales.order.html").row("n").type == "integer"


def test_of_two_files_with_one_identifier_the_nearer_is_meant(project):
    for folder, part in (("v1", STRING), ("v2", INTEGER)):
        project.write({f"{folder}/a.json": {"$ref": "urn:part"}, f"{folder}/part.json": {"$id": "urn:part"} | part})
    assert docgen.load().validate("a@1", "x").valid
    assert docgen.load().validate("a@2", 1).valid


def test_the_settings_give_the_promise_and_an_entry_the_draft(project):
    project.write({"a.json": {"minimum": 3, "exclusiveMinimum": True}}, ".")
    entries(project, {"schema": "a.json", "draft": 4}, before='compatibility = "full"').build()
    assert "Compatibility full" in project.page("a.html").text
    assert not docgen.load().validate("a", 3).valid


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"schema": "*.{json,yaml}"}, "for alternatives, give a list of patterns"),
        ({"schema": "{name}.json", "id": "{vendor}"}, "the id uses {vendor}"),
        ({"schema": "a.json", "vaild": "x"}, 'did you mean "valid"?'),
        ({"schema": "nowhere/*.json"}, 'no schema matches "nowhere/*.json"'),
    ],
)
def test_faults_of_an_entry(project, table, complaint):
    assert complaint in entries(project, table).refusal()


def test_errors_say_what_to_do_next(project):
    project.write({"a.v1.json": STRING, "a.v2.json": INTEGER, "fixtures/a/valid/x.json": '"x"'})
    project.write({"b.json": {"$ref": "#/$defs/a/b", "$defs": {"a/b": {}}}, "fixtures/a/valid/x.json.txt": ""})
    output = project.refusal()
    assert "it holds for a@1, whose fixtures go in a folder of that name" in output
    assert 'written ~1, as in "a~1b"' in output
    assert "x.json.txt:1: warning: this file is among fixtures, but is not read" in output


def test_a_link_from_the_root_of_a_host_needs_the_host(project):
    project.write({"a.json": {"description": "See [usage](/spec/usage)."}})
    assert "See usage (/spec/usage)." in project.build().page("a.html").text
    project.settings('base_url = "https://d.example/contracts"')
    assert project.build().page("a.html").link("usage") == "https://d.example/spec/usage"


def test_list_names_what_lies_beside_the_patterns(project):
    project.settings('[[contracts]]\nschema = "spec/{name}.json"\nvalid = "examples/{name}/*.json"')
    files = {"spec/a.json": obj(b={"$ref": "parts/b.json"}), "spec/parts/b.json": obj(), "spec/sub/c.json": obj()}
    files |= {"spec/sub/data.json": {"name": "x"}, "examples/a/one.json": {}, "examples/a/two.yaml": "b: {}"}
    assert passed_over(project.write(files, ".")) == {
        "spec/sub/c.json": "it looks like a schema, but no pattern matches it",
        "examples/a/two.yaml": "it lies among fixtures, but no pattern matches it",
    }


def test_a_file_whose_name_is_a_version_needs_no_extension(project):
    project.write({"order/1-0-0": obj(a=STRING), "order/LICENSE": "Free."}).build().commit()
    assert project.page("order.html").row("a").type == "string"
    assert project.write({"order/1-0-0": obj()}).findings("--against", "HEAD", code="breaking-change")


@pytest.mark.parametrize(
    ("file", "contract", "version"),
    [
        ("shop/order/1.2.0.json", "shop.order", "1.2.0"),
        ("shop/order/1-0-2", "shop.order", "1-0-2"),
        ("shop/v2/order.json", "shop.order", "2"),
        ("2025-06-18/order.json", "order", "2025-06-18"),
        ("errors/404.json", "errors.404", ""),
    ],
)
def test_the_default_layout_takes_the_version_out_of_the_id(project, file, contract, version):
    (found,) = json.loads(project.write({file: STRING}).run("list", "--format", "json").stdout)["contracts"]
    assert (found["id"], found["version"]) == (contract, version)


def test_a_build_counts_contracts_as_the_index_does(project):
    project.write(dict.fromkeys(("a.v1.json", "a.v2.json", "b.v1.json"), STRING))
    assert "Built 2 contracts (3 major versions) in site" in project.run("build").output
    assert "2 contracts in 3 major versions" in project.page("./index.html").text
