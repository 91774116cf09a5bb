"""`docgen init`: the layouts that it works out, what it leaves, and that it overwrites nothing."""

import json
import tomllib

import pytest
from support import DRAFT7, INTEGER, STRING, catalog, obj


def schema(field, **more):
    return {"$schema": DRAFT7} | obj([field], **{field: INTEGER}) | more


def good(field):
    return {field: 1}


def bad(field):
    return {field: "one"}


def adopt(project, files):
    """Each release, as `id version`, with the names of its valid and its invalid fixtures. The site must build."""
    result = project.write(files, ".").run("init")
    assert result.exit_code == 0, result.output
    project.build()
    found = {}
    for each in json.loads(project.run("list", "--format", "json").stdout)["contracts"]:
        names = [file.rpartition("/")[2] for file in each["valid"]]
        names += ["!" + file.rpartition("/")[2] for file in each["invalid"]]
        found[f"{each['id']} {each['version']}".strip()] = " ".join(sorted(names))
    return found


def settings(project):
    return tomllib.loads((project.root / "docgen.toml").read_text())


A, B = schema("a"), schema("b")
API = {"openapi": "3.1.0", "info": {"title": "Pets", "version": "1.0.0"}, "paths": {}}
DESCRIPTION = {"$schema": DRAFT7} | obj(["openapi", "info"], openapi=STRING, info=obj(), paths=obj())

SHAPES = {
    "folders-of-tests-and-negative-tests": (
        {
            "src/schemas/json/lint.json": A,
            "src/schemas/json/pack.json": B,
            "src/schemas/json/plan-1.0.0.json": A,
            "src/schemas/json/plan-2.0.0.json": B,
            "src/schemas/json/tool-1.1.json": A,
            "src/test/lint/one.json": good("a"),
            "src/test/pack/pack.yaml": "b: 1",
            "src/test/plan-1.0.0/old.json": good("a"),
            "src/test/plan-2.0.0/new.json": good("b"),
            "src/negative_test/lint/text.json": bad("a"),
            "src/negative_test/plan-2.0.0/plan-invalid-b.json": bad("b"),
            "src/api/json/catalog.json": {"schemas": [{"name": "lint"}]},
        },
        {
            "lint": "!text.json one.json",
            "pack": "pack.yaml",
            "plan 1.0.0": "old.json",
            "plan 2.0.0": "!plan-invalid-b.json new.json",
            "tool 1.1": "",
        },
    ),
    "one-schema-in-version-folders-whose-examples-are-api-descriptions": (
        {
            "schemas/v3.0/schema.json": DESCRIPTION,
            "schemas/v3.1/schema.yaml": DESCRIPTION,
            "tests/v3.1/pass/pets.yaml": API,
            "tests/v3.1/fail/no-info.yaml": {"openapi": "3.1.0"},
            "examples/v3.0/shop.json": API,
        },
        {"REPOSITORY 3.0": "shop.json", "REPOSITORY 3.1": "!no-info.yaml pets.yaml"},
    ),
    "one-schema-and-the-test-data-of-converters": (
        {
            "validation/schema.json": A,
            "ecosystems.json": {"npm": "A registry."},
            "tools/convert/testdata/range.json": {"theirs": 1},
            "tools/convert/testdata/range.ours.json": good("a"),
            "tools/convert/testdata/exact.json": {"theirs": 2},
            "tools/convert/testdata/exact.ours.json": good("a"),
        },
        {"REPOSITORY": "exact.ours.json range.ours.json"},
    ),
    "name-and-version-folders-of-examples": (
        {
            "schemas/events.v1.schema.json": A,
            "schemas/ingest-events.v1.schema.json": B,
            "schemas/ingest-events.v2.schema.json": A,
            "examples/events/1/error-with-threads.json": good("a"),
            "examples/ingest-events/1/basic.json": good("b"),
            "examples/ingest-events/2/events.json": good("a"),
            "topics/events.yaml": "topic: events\nschemas: [1]",
        },
        {"events 1": "error-with-threads.json", "ingest-events 1": "basic.json", "ingest-events 2": "events.json"},
    ),
    "good-and-bad-folders-beside-shared-definitions": (
        {
            "schema/config-schema.json": obj(["a"], a={"$ref": "defs.json#/definitions/count"}),
            "schema/state-schema.json": B,
            "schema/config-linux.json": {"linux": obj(a=INTEGER)},
            "schema/defs.json": {"definitions": {"count": INTEGER}},
            "schema/test/config/good/minimal.json": good("a"),
            "schema/test/config/bad/linux-pages.json": bad("a"),
            "schema/test/state/good/spec-example.json": good("b"),
        },
        {"config": "!linux-pages.json minimal.json", "state": "spec-example.json", "defs": ""},
    ),
    "a-folder-for-each-part-and-one-of-mixed-examples": (
        {
            "item-spec/json-schema/item.json": A,
            "item-spec/json-schema/basics.json": schema("c"),
            "collection-spec/json-schema/collection.json": B,
            "examples/core-item.json": good("a"),
            "examples/simple-item.json": good("a"),
            "examples/collection.json": good("b"),
            "package.json": {"name": "spec", "type": "module"},
        },
        {"item": "core-item.json simple-item.json", "basics": "", "collection": "collection.json"},
    ),
    "version-folders-at-the-top": (
        {
            "v2.3/station_status.json": A,
            "v2.3/system.json": B,
            "v3.0/station_status.json": B,
            "v3.1-RC2/station_status.json": B,
            "testFixtures/v2.3/station_status.json": good("a"),
            "testFixtures/v3.0/station_status.json": good("b"),
            "testFixtures/v2.3/system.json": good("b"),
        },
        {
            "station_status 2.3": "station_status.json",
            "station_status 3.0": "station_status.json",
            "station_status 3.1-RC2": "",
            "system 2.3": "system.json",
        },
    ),
    "name-version-and-verdict-in-the-file-name": (
        {
            "schemas/telemetry/core/core.9.schema.json": A,
            "schemas/telemetry/core/core.10.schema.json": B,
            "schemas/web/crash/crash.4.schema.json": A,
            "templates/telemetry/core/core.9.schema.json": '{"properties": {@INCLUDE@}}',
            "validation/telemetry/core.9.sample.pass.json": good("a"),
            "validation/telemetry/core.10.good_histogram.fail.json": bad("b"),
            "validation/telemetry/core.10.error.pass.json": good("b"),
            "validation/web/crash.4.bad-weather.pass.json": good("a"),
        },
        {
            "telemetry.core 9": "core.9.sample.pass.json",
            "telemetry.core 10": "!core.10.good_histogram.fail.json core.10.error.pass.json",
            "web.crash 4": "crash.4.bad-weather.pass.json",
        },
    ),
    "numbered-examples-beside-each-schema": (
        {
            "components/classes/loan.schema.json": A,
            "components/classes/loan.example.1.json": good("a"),
            "components/classes/loan.invalid.1.json": bad("a"),
            "components/classes/loan-details.schema.json": B,
            "components/classes/loan-details.example.1.json": good("b"),
            "components/types/geo.schema.json": B,
            "components/types/geo.example.2.json": good("b"),
        },
        {
            "classes.loan": "!loan.invalid.1.json loan.example.1.json",
            "classes.loan-details": "loan-details.example.1.json",
            "types.geo": "geo.example.2.json",
        },
    ),
    "a-record-with-imports-and-examples-among-the-docs": (
        {
            "schema/Record_Format.json": obj(["a"], a=INTEGER, score={"$ref": "imports/score/score-v3.1.json"}),
            "schema/imports/score/score-v3.0.json": B,
            "schema/imports/score/score-v3.1.json": B,
            "schema/docs/full-record-basic-example.json": good("a"),
            "schema/docs/full-record-advanced-example.json": good("a") | {"score": good("b")},
            "schema/support/package.json": {"name": "support"},
        },
        {
            "Record_Format": "full-record-advanced-example.json full-record-basic-example.json",
            "score 3.0": "",
            "score 3.1": "",
        },
    ),
    "definitions-in-dated-files-with-examples-that-look-like-schemas": (
        {
            "schema/2025-01-01/schema.json": {"definitions": {"Form": obj(type=STRING), "Error": obj(a=INTEGER)}},
            "schema/2026-01-01/schema.json": {"$defs": {"Form": obj(type=STRING), "Error": obj(a=INTEGER)}},
            "schema/draft/schema.json": {"$defs": {"Form": obj(type=STRING)}},
            "schema/2026-01-01/examples/Form/login.json": obj(name=STRING),
            "schema/2026-01-01/examples/Error/invalid-form.json": good("a"),
            "schema/2026-01-01/examples/Error/other.json": good("a"),
            "schema/draft/examples/Form/unreleased.json": obj(name=STRING),
        },
        {
            "Error 2025-01-01": "",
            "Error 2026-01-01": "invalid-form.json other.json",
            "Form 2025-01-01": "",
            "Form 2026-01-01": "login.json",
        },
    ),
    "versions-of-one-schema-among-others-with-examples-by-version": (
        {
            "schema/bom-1.2.schema.json": A,
            "schema/bom-1.3.schema.json": B,
            "schema/sign-0.82.schema.json": schema("c"),
            "schema/codes.schema.json": schema("d"),
            "schema/codes.json": good("d"),
            "test/1.2/valid-one-1.2.json": good("a"),
            "test/1.3/valid-sign-1.3.json": good("b"),
            "test/1.3/invalid-sign-1.3.json": bad("b"),
        },
        {
            "bom 1.2": "valid-one-1.2.json",
            "bom 1.3": "!invalid-sign-1.3.json valid-sign-1.3.json",
            "sign 0.82": "",
            "codes": "codes.json",
        },
    ),
    "a-folder-for-each-contract": (
        {f"{name}/schema.json": A for name in "pqrs"} | {f"{name}/examples/{name}1.json": good("a") for name in "pq"},
        {"p": "p1.json", "q": "q1.json", "r": "", "s": ""},
    ),
    "folders-named-just-as-the-schema-files": (
        {
            "schemas/lint.json": A,
            "schemas/pack-schema.json": B,
            "schemas/site-8.0-B4.json": A,
            "schemas/task-8.0-B5.json": B,
            "test/lint/1.json": good("a"),
            "test/pack-schema/2.json": good("b"),
            "test/site-8.0-B4/3.json": good("a"),
            "negative_test/task-8.0-B5/4.json": bad("b"),
        },
        {"lint": "1.json", "pack": "2.json", "site.B4 8.0": "3.json", "task.B5 8.0": "!4.json"},
    ),
    "the-same-name-in-two-places": (
        {"client/schemas/user.json": A, "server/schemas/user.json": B},
        {"user": "", "server.user": ""},
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_layout_is_worked_out(project, shape):
    files, wanted = SHAPES[shape]
    own_name = project.root.name.lower().replace("_", "-").strip("-")
    assert adopt(project, files) == {key.replace("REPOSITORY", own_name): names for key, names in wanted.items()}


@pytest.mark.parametrize(
    ("keywords", "draft"),
    [
        ({"minimum": 0, "exclusiveMinimum": True}, "4"),
        ({"const": 1}, "2020-12"),
        ({"dependencies": {"a": ["b"]}}, "7"),
        (STRING | {"id": "a"}, "4"),
        ({"prefixItems": [STRING]}, "2020-12"),
    ],
)
def test_an_unknown_draft_is_told_by_the_keywords_in_files_with_no_extension(project, keywords, draft):
    own = {"$schema": "https://registry.example/meta#"} | obj(a=keywords)
    files = {"schemas/acme/click/jsonschema/1-0-0": own, "schemas/zeta/view/jsonschema/1-0-1": own, "LICENSE": "Free."}
    assert adopt(project, files) == {"acme.click 1-0-0": "", "zeta.view 1-0-1": ""}
    assert settings(project)["draft"] == draft


def test_absolute_references_are_led_to_local_files(project):
    order = obj(["a"], a={"$ref": "https://s.example/common/count.json"})
    files = {"spec/order.json": order, "spec/common/count.json": {"$schema": DRAFT7} | INTEGER}
    assert adopt(project, files | {"examples/order/one.json": good("a")})["order"] == "one.json"
    assert settings(project)["references"] == {"https://s.example/": "spec"}


def test_the_same_file_name_on_a_strangers_host_is_no_copy(project):
    order = obj(a={"$ref": "https://other.example/count.json"}) | {"$id": "https://s.example/order.json"}
    adopt(project, {"spec/order.json": order, "spec/count.json": A})
    assert "references" not in settings(project)


def test_files_that_pass_by_accident_are_no_examples(project):
    files = {"spec/order.json": obj(a=INTEGER), "tests/settings.json": {"x": 1}, "tests/order/x.json": {"y": 1}}
    assert adopt(project, files) == {"order": ""}


def test_a_false_example_is_excluded_and_a_faulty_schema_is_waived(project):
    files = {f"tests/order/{number}.json": good("a") for number in range(3)}
    files |= {"tests/order/stale[1].json": bad("a"), "spec/order.json": A, "spec/user.json": schema("b", type="strng")}
    assert adopt(project, files) == {"order": "0.json 1.json 2.json", "user": ""}
    assert settings(project)["exclude"] == ["tests/order/stale[[]1].json"]
    assert [(each["code"], each["contract"]) for each in settings(project)["waivers"]] == [("bad-schema", "user")]


def test_other_peoples_files_and_build_output_are_passed_over(project):
    project.write({".gitignore": "generated/"}, ".").commit()
    places = ("spec", "node_modules/x", "vendor/y", "dist", "generated", ".cache", "tests/inputs")
    assert adopt(project, {f"{place}/{place.strip('.')[0]}x.json": A for place in places}) == {"sx": ""}


@pytest.mark.parametrize("own", [{}, {"spec/a.json": A}])
def test_vendored_schemas_are_named(project, own):
    project.write(own | {"lib/vendor/b.json": A, "lib/vendor/data.json": {"name": "x"}}, ".")
    said = "Left out 1 file (other people's schemas, by the name of their folder): lib/vendor/b.json\n"
    assert said in project.run("init").output


def test_no_entry_is_written_for_files_that_an_earlier_one_has(project):
    folders = ("v1.1.0-local", "v1.2.0-local", "v1.2.0-strict")
    names = ("all", "common", "pod-v1", "job-v2")
    project.write({f"spec/{folder}/{name}.json": A for folder in folders for name in names}, ".")
    assert "Found 8 contracts in 12 releases" in project.run("init").output
    assert (project.root / "docgen.toml").read_text().count("[[contracts]]") == 1


def test_the_default_layout_needs_no_settings(project):
    files = {"schemas/shop/order.v1.json": A, "schemas/fixtures/shop.order/valid/one.json": good("a")}
    assert adopt(project, files) == {"shop.order 1": "one.json"}
    assert not (project.root / "docgen.toml").exists()


@pytest.mark.parametrize("file", ["schemas/catalog.json", "contracts/catalog.json", "contracts/Catalogue.json"])
def test_a_catalog_stays_in_force(project, file):
    folder = file.partition("/")[0]
    files = {f"{folder}/a.v1.json": A, f"{folder}/b.v1.json": schema("hush"), "fixtures/a/valid/one.json": good("a")}
    found = adopt(project, files | {file: catalog("a", ("b", {"visibility": "internal"}))})
    assert found == {"a 1.0.0": "one.json", "b 1.0.0": ""}
    assert not any(b"hush" in data for data in project.snapshot().values())


def test_somebody_elses_site_is_left_alone(project):
    adopt(project, {"spec/order.json": A, "site/index.html": "Mine."})
    assert project.snapshot() == {"index.html": b"Mine."}
    assert (project.root / "docgen-site/contracts/order.html").exists()


@pytest.mark.parametrize("file", [{"docgen.toml": 'title = "Mine"'}, {"pyproject.toml": "[tool.docgen]"}])
def test_settings_are_never_overwritten(project, file):
    before = project.write({"spec/order.json": A} | file, ".").snapshot(".")
    assert "there are settings here already" in project.refusal("init")
    assert project.snapshot(".") == before


def test_it_says_what_it_found_what_it_left_and_what_is_next(project):
    files = {"spec/order.json": A, "examples/order.json": good("a"), "examples/other/x.json": {"x": 1}}
    assert project.write(files, ".").run("init").output.splitlines() == [
        "Found 1 contract in 1 release, with 1 valid and 0 invalid examples.",
        "Left out 1 file (examples that fit no released contract): examples/other/x.json",
        "Wrote docgen.toml",
        "Next: `docgen serve` to look at it, or `docgen build` to write the site.",
    ]


def test_a_catalog_that_cannot_be_read_publishes_nothing(project):
    project.write({"a.v1.json": A, "b.v1.json": B, "catalog.json": '{"contracts": ['}, "contracts")
    assert "contracts/catalog.json:1: error" in project.refusal("init")
    assert "Nothing was written" in project.refusal("build")


@pytest.mark.parametrize("data", [{"page": 1, "items": [1]}, {"title": "Map", "properties": {"zoom": 3}}])
def test_data_with_a_keyword_for_a_key_is_no_schema(project, data):
    assert adopt(project, {"spec/order.json": A, "dump/rows.json": data}) == {"order": ""}


def test_examples_of_every_format_are_found(project):
    examples = {"a.jsonl": '{"a": 1}\n{"a": 2}', "b.toml": "a = 1", "c.yaml": "a: 1\n---\na: 2"}
    project.write(examples, "examples")
    assert adopt(project, {"spec/order.json": A}) == {"order": "a.jsonl b.toml c.yaml"}


def test_an_api_description_gives_its_schemas(project):
    description = API | {"components": {"schemas": {"Pet": obj(a=INTEGER)}}}
    assert adopt(project, {"api/openapi.yaml": description}) == {"Pet 1.0.0": ""}


def chart(name, **more):
    own = {"$schema": "http://json-schema.org/schema#"} | obj(replicas=INTEGER) | more
    files = {"values.schema.json": own, "values.yaml": "replicas: 1", "Chart.yaml": f"name: {name}"}
    return {f"charts/{name}/{file}": content for file, content in files.items()}


@pytest.mark.parametrize(
    ("files", "found"),
    [
        (chart("web"), {"web": "values.yaml"}),
        (chart("web") | chart("web/charts/cache"), {"web": "values.yaml", "cache": "values.yaml"}),
        (
            chart("web") | chart("db") | chart("web/charts/cache"),
            {"web": "values.yaml", "db": "values.yaml", "cache": "values.yaml"},
        ),
        (chart("web") | chart("db"), {"web": "values.yaml", "db": "values.yaml"}),
    ],
)
def test_a_file_that_uses_no_declared_field_is_no_example(project, files, found):
    assert adopt(project, files) == found
    assert settings(project).keys() == {"contracts"}
    assert project.findings(code="unmatched-fixture") == []


def test_no_pattern_is_written_that_then_warns(project):
    files = {"spec/a.json": A, "spec/b.json": B, "examples/a.json": good("a"), "examples/b.json": good("b")}
    assert adopt(project, files | {"examples/other.json": {"c": 1}}) == {"a": "a.json", "b": "b.json"}
    assert project.findings(code="unmatched-fixture") == []


def test_a_file_that_a_description_names_is_one_contract(project):
    api = API | {"components": {"schemas": {"Pet": {"$ref": "schemas/Pet.json"}}}}
    assert adopt(project, {"api/openapi.json": api, "api/schemas/Pet.json": obj(a=STRING)}) == {"Pet 1.0.0": ""}
    assert [entry["schema"] for entry in settings(project)["contracts"]] == ["api/openapi.json"]


def test_the_pattern_for_a_lone_contract_finds_the_next_one(project):
    assert adopt(project, {"spec/v1/order.json": A}) == {"order 1": ""}
    assert project.write({"spec/v1/user.json": B}, ".").build().page("user.html").row("b").type == "integer"


def test_a_package_of_a_monorepo_may_be_named_as_build_output_is(project):
    files = {f"packages/cli/{name}/schema.json": A for name in ("new", "run")}
    files |= {f"packages/build/src/jobs/{name}/schema.json": B for name in ("run", "watch")}
    files["packages/cli/dist/new/schema.json"] = A
    assert adopt(project, files).keys() == {"new", "run", "build.jobs.run", "build.jobs.watch"}


def test_a_description_whose_names_are_in_another_file_is_not_called_left_out(project):
    files = {
        "api/openapi.json": API | {"openapi": "3.0.3", "components": {"schemas": {"$ref": "models/all.json"}}},
        "api/models/all.json": {"Pet": {"$ref": "pet.json"}},
        "api/models/pet.json": obj(age=INTEGER | {"minimum": 0, "exclusiveMinimum": True}),
    }
    assert "Left out" not in project.write(files, ".").run("init").output
    assert "draft" not in settings(project)
    listed = json.loads(project.run("list", "--format", "json").stdout)
    assert [each["id"] for each in listed["contracts"]] == ["Pet"]
    assert listed["passed_over"] == []


@pytest.mark.parametrize("suffix", [".geojson", ".jsonld", ".ipynb"])
def test_json_under_a_well_known_name_is_an_example(project, suffix):
    files = {"spec/order.json": A, f"tests/valid/one{suffix}": good("a"), f"tests/invalid/text{suffix}": bad("a")}
    assert adopt(project, files) == {"order": f"!text{suffix} one{suffix}"}


def test_major_versions_are_counted_as_a_build_counts_them(project):
    project.write({f"spec/{version}/order.json": A for version in ("1.0", "1.1", "2.0")}, ".")
    assert "Found 1 contract in 2 major versions and 3 releases," in project.run("init").output
    assert "Found 1 contract in 2 major versions and 3 releases," in project.run("list").output


def test_a_file_named_latest_beside_the_releases_is_no_contract(project):
    files = {f"events/order/{name}.json": A for name in ("1.0.0", "1.1.0", "latest")}
    files |= {"events/user/1.0.0.json": B, "spec/current.json": A, "spec/v1/item.json": B}
    assert adopt(project, files).keys() == {"order 1.0.0", "order 1.1.0", "user 1.0.0", "current", "item 1"}


def test_the_examples_of_a_lone_contract_are_named_without_a_placeholder(project):
    files = {"chart/values.schema.json": A, "chart/values.yaml": "a: 1", "chart/Chart.yaml": "name: web"}
    adopt(project, files | {"deploy/values.yaml": "b: 1"})
    entry = {"id": "chart", "schema": "chart/values.schema.json", "valid": "chart/values.yaml"}
    assert settings(project) == {"contracts": [entry]}
