"""References resolve among the files of the folder, for the page and the validator alike."""

import json
import socket

import jsonschema
import pytest
from support import DRAFT4, DRAFT7, STRING, obj, ref

import docgen

SMALL = {"type": "integer", "maximum": 5}


@pytest.mark.parametrize(
    ("own_id", "address", "other"),
    [
        (None, "../b/other.json", SMALL),
        ("https://a.example/elsewhere", "../b/other.json", SMALL | {"$id": "https://b.example/x"}),
        ("https://a.example/x/it", "other", SMALL | {"$id": "https://a.example/x/other"}),
        ("https://a.example/same", "../b/other.json", SMALL | {"$id": "https://a.example/same"}),
        (None, "urn:example:other", SMALL | {"$id": "urn:example:other"}),
        (None, "file://../b/other.json#/definitions/a b", {"$schema": DRAFT7, "definitions": {"a b": SMALL}}),
        (None, "../b/other.json#top", {"$defs": {"x": SMALL | {"$anchor": "top"}}}),
        (None, "../b/other.json#/components/schemas/x", {"components": {"schemas": {"x": SMALL}}}),
        (None, "../b/other.json", {"$schema": DRAFT4, "maximum": 6, "exclusiveMaximum": True}),
    ],
)
def test_a_reference_reaches_the_validator_the_page_and_the_bundle(project, own_id, address, other):
    schema = obj(n={"$ref": address}) | ({"$id": own_id} if own_id else {})
    fixtures = {"fixtures/a.it/valid/x.json": {"n": 5}, "fixtures/a.it/invalid/x.json": {"n": 6}}
    project.write({"a/it.json": schema, "b/other.json": other} | fixtures).build()
    ((_, rule),) = project.reasons("a.it")["x"]
    assert "maximum 5" in rule or "exclusiveMaximum 6" in rule
    bundle = project.snapshot()["bundles/a.it.json"]
    validator = jsonschema.Draft202012Validator(json.loads(bundle))
    assert (validator.is_valid({"n": 5}), validator.is_valid({"n": 6})) == (True, False)
    assert str(project.root).encode() not in bundle


@pytest.mark.parametrize(
    ("schema", "complaint"),
    [
        (ref("nmae") | {"$defs": {"name": {}}}, 'there is no "nmae"; did you mean "name"?'),
        ({"$ref": "itt.json"}, 'names no file and no $id; did you mean "it.json"?'),
        ({"$ref": "http://[x"}, "not a valid address"),
        ({"$ref": "a%00.json"}, "not a valid address"),
        ({"$id": "http://[x", "$ref": "b.json"}, "names no file"),
        ({"$schema": DRAFT4, "$ref": 5}, "$ref must be a string"),
        ({"$schema": DRAFT7, "not": {"$schema": "2020-12", "$id": "urn:x:y", "prefixItems": 3}}, "prefixItems is 3"),
        ({"$ref": "#nowhere"}, "names no anchor"),
        ({"$ref": "#/title", "title": "x"}, "not a schema"),
        ({"$ref": "../secret.json"}, "leads out of schemas"),
        (ref("a") | {"$defs": {"a": {"allOf": [{"$ref": "#"}]}}}, "loop of references"),
    ],
)
def test_a_reference_that_leads_nowhere_is_an_error(project, schema, complaint):
    assert complaint in project.write({"secret.json": {}}, ".").write({"it.json": schema}).refusal()


@pytest.mark.parametrize("name", ["link.json", "catalog.json", "fixtures/it/valid/link.json", "decisions/ADR-1.md"])
def test_a_symbolic_link_out_of_the_folder_is_not_followed(project, name):
    project.write({"secret.json": {"title": "kept-outside"}}, ".").write({"it.json": {}})
    (link := project.root / "schemas" / name).parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(project.root / "secret.json")
    assert "symbolic link leads out" in project.refusal()


def test_a_symbolic_link_to_a_folder_above_is_no_loop(project):
    project.write({"a/it.json": {}})
    (project.root / "schemas/a/up").symlink_to(project.root / "schemas")
    assert docgen.load().refs == ["a.it"]


def test_an_outside_address_is_linked_and_never_fetched(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/point.json"
        assert "warning" in project.write({"it.json": obj(at={"$ref": address})}).run("build").output
        assert project.page("it.html").link(address) == address
        assert "put a copy" in project.write({"fixtures/it/valid/x.json": {}}).refusal()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_metaschemas_are_built_in(project):
    project.write({"it.json": obj(rule={"$ref": DRAFT7}), "fixtures/it/invalid/x.json": {"rule": {"type": 1}}})
    assert "warning" not in project.run("build").output
    assert project.reasons("it")["x"][0][0] == "`rule` must match `http://json-schema.org/draft-07/schema#`."


def test_keywords_beside_a_reference_count_only_where_the_draft_says_so(project):
    schema = obj(a=ref("text") | {"maxLength": 3}) | {"$defs": {"text": STRING}}
    assert project.page_of(schema).row("a").constraints == "maxLength 3"
    assert project.page_of(schema | {"$schema": DRAFT7}).row("a").constraints == ""


def test_an_id_under_a_lone_then_can_be_referred_to(project):
    project.write({"it.json": {"$ref": "urn:example:then", "then": STRING | {"$id": "urn:example:then"}}})
    assert not docgen.load().validate("it", 1).valid


def test_a_suggestion_for_a_missing_file_is_worked_out_once(project, monkeypatch):
    asked = []
    monkeypatch.setattr("docgen.catalog.locator.did_you_mean", lambda name, _: asked.append(name) or "")
    project.write({"it.json": {"anyOf": [{"$ref": f"gone.json#/$defs/{name}"} for name in "abc"]}})
    assert project.refusal().count("names no file") == 3
    assert asked == ["gone.json"]


def test_an_id_inside_another_file(project):
    inner = {"$id": "https://a.example/name", "type": "string", "$defs": {"n": {"$anchor": "n", "type": "number"}}}
    user = obj(x={"$ref": "https://a.example/name"}, y={"$ref": "https://a.example/name#n"})
    project.write({"a.json": obj() | {"$defs": {"name": inner}}, "b.json": user})
    project.write({"valid/a.json": {"x": "s", "y": 1}, "invalid/a.json": {"x": 1, "y": "s"}}, "schemas/fixtures/b")
    reasons = [words for words, _ in project.build().reasons("b")["a"]]
    assert reasons == ["`x` must be a string, but is `1`.", '`y` must be a number, but is `"s"`.']
    assert project.findings() == []


@pytest.mark.parametrize(
    "idle",
    [
        {"contentSchema": {"$ref": "a.json"}},
        {"then": {"$ref": "a.json"}},
        {"$schema": "http://json-schema.org/draft-07/schema#", "additionalItems": {"$ref": "a.json"}},
        {"$schema": "http://json-schema.org/draft-07/schema#", "unevaluatedItems": {"$ref": "a.json"}},
        {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "$ref": "#/definitions/any",
            "definitions": {"any": {}},
            "properties": {"x": {"$ref": "a.json"}},
        },
    ],
)
def test_a_reference_where_it_asks_nothing(project, idle):
    project.write({"a.json": obj(), "b.json": {"type": "string"} | idle, "fixtures/b/valid/a.json": '"s"'})
    assert "Valid: a" in project.build().page("b.md").text
    assert project.findings(code="second-opinion") == []
