"""Contracts at a pointer, whose published schemas stand alone, and identifiers that are hard to resolve."""

import json

import jsonschema
import pytest
import referencing
from support import DRAFT4, DRAFT7, INTEGER, STRING, catalog, obj, ref

import docgen

DRAFT2020 = "https://json-schema.org/draft/2020-12/schema"


def at(project, pointer, files):
    project.settings(f'[[contracts]]\nschema = "schemas/all.json#{pointer}"\n')
    return project.write(files).build()


def assert_verdicts(project, name, valid, invalid):
    """By docgen, and by another validator that is given only the published file."""
    published = json.loads((project.root / f"site/contracts/{name}.json").read_bytes())
    other = jsonschema.validators.validator_for(published)(published, registry=referencing.Registry())
    contracts = docgen.load()
    for values, verdict in ((valid, True), (invalid, False)):
        for value in values:
            assert other.is_valid(value) is verdict, value
            assert bool(contracts.validate(name, value)) is verdict, value


def test_recursion(project):
    definitions = {"Tree": obj(kids={"items": ref("Branch")}), "Branch": obj(n=INTEGER, tree=ref("Tree"))}
    at(project, "/$defs/{name}", {"all.json": {"$defs": definitions}})
    deep = [{"kids": [{"tree": {"kids": [{"n": n}]}}]} for n in (1, "one")]
    assert_verdicts(project, "Tree", deep[:1], deep[1:])


@pytest.mark.parametrize("draft", [DRAFT7, DRAFT2020])
def test_a_file_of_another_draft(project, draft):
    positive = {"minimum": 0, "exclusiveMinimum": True}
    old = {"$schema": DRAFT4, "definitions": {"n": positive}} | obj(n={"$ref": "#/definitions/n"})
    everything = {"$schema": draft, "definitions": {"A": obj(old={"$ref": "old.json"})}}
    at(project, "/definitions/{name}", {"all.json": everything, "old.json": old})
    assert_verdicts(project, "A", [{"old": {"n": 1}}], [{"old": {"n": 0}}])


@pytest.mark.parametrize(("own", "other"), [(DRAFT7, DRAFT2020), (DRAFT2020, DRAFT7)])
def test_mere_references_between_drafts(project, own, other):
    definitions = {"top": obj(n={"$ref": "#/definitions/n"}), "n": INTEGER}
    files = {
        "all.json": {"$schema": own, "definitions": {"A": {"$ref": "other.json"}}},
        "other.json": {"$schema": other, "$ref": "#/definitions/top", "definitions": definitions},
    }
    at(project, "/definitions/{name}", files)
    assert_verdicts(project, "A", [{"n": 1}], [{"n": ""}])


def test_anchors_and_inner_ids(project):
    inner = {"$id": "https://x.example/inner", "$defs": {"s": STRING}} | obj(s=ref("s"))
    definitions = {
        "A": obj(n={"$ref": "#number"}, inner={"$ref": "https://x.example/inner"}),
        "B": INTEGER | {"$anchor": "number"},
        "C": inner,
    }
    at(project, "/$defs/{name}", {"all.json": {"$defs": definitions}})
    assert_verdicts(project, "A", [{"n": 1, "inner": {"s": ""}}], [{"n": ""}, {"inner": {"s": 1}}])
    assert_verdicts(project, "C", [{"s": ""}], [{"s": 1}])


def test_a_recursive_reference_in_another_file(project):
    draft = {"$schema": "https://json-schema.org/draft/2019-09/schema"}
    tree = draft | {"$recursiveAnchor": True} | obj(n=INTEGER, kid={"$recursiveRef": "#"})
    everything = draft | {"$defs": {"A": obj(n=STRING, tree={"$ref": "tree.json"})}}
    at(project, "/$defs/{name}", {"all.json": everything, "tree.json": tree})
    assert_verdicts(project, "A", [{"tree": {"kid": {"n": 1}}}], [{"tree": {"kid": {"n": ""}}}])


def test_names_that_a_pointer_must_escape(project):
    definitions = {"A": obj(x=ref("a~1b%20c%25")), "a/b c%": INTEGER}
    at(project, "/$defs/A", {"all.json": {"$defs": definitions}})
    assert_verdicts(project, "A", [{"x": 1}], [{"x": ""}])


def test_a_file_that_only_holds_schemas(project):
    everything = {"Order": obj(kind={"$ref": "#/type"}, title={"$ref": "#/title"}), "type": STRING, "title": INTEGER}
    at(project, "/{name}", {"all.json": everything})
    assert_verdicts(project, "Order", [{"kind": "", "title": 1}], [{"kind": 1}, {"title": ""}])


def test_a_long_chain_of_references(project):
    everything = {f"n{index}": obj(next={"$ref": f"#/n{index + 1}"}) for index in range(600)} | {"n600": STRING}
    project.settings('[[contracts]]\nschema = "schemas/all.json#/n0"\n').write({"all.json": everything})
    assert not docgen.load().validate("n0", {"next": {"next": 1}})


def test_each_loop_costs_only_those_that_reach_it(project):
    definitions = {"A": ref("B"), "B": ref("A"), "C": ref("D"), "D": ref("C"), "Fine": obj(a=STRING)}
    project.settings('[[contracts]]\nschema = "schemas/all.json#/$defs/{name}"\n')
    project.write({"all.json": {"$defs": definitions}}).refusal("build", "--keep-going")
    assert project.page("Fine.html").row("a").type == "string"
    assert all("loop of references" in project.page(f"{name}.html").text for name in "ABCD")


@pytest.mark.parametrize("shown", [obj(a=STRING), obj(a=ref("Secret"))])
def test_a_withheld_sibling_does_not_leak(project, shown):
    listed = catalog(
        ("shown", {"schema": "all.json#/$defs/Shown"}),
        ("kept", {"schema": "all.json#/$defs/Secret", "visibility": "internal"}),
    )
    everything = {"$defs": {"Shown": shown, "Secret": obj(launchcode=STRING)}}
    project.write({"all.json": everything, "catalog.json": listed}).build()
    site = project.snapshot()
    assert "contracts/shown.json" in site
    assert not any(b"launchcode" in content for content in site.values())


def test_an_id_twice_in_one_file(project):
    def twig(leaf):
        return {"$id": "Twig"} | obj(leaf=leaf, kid={"$ref": "Twig"})

    value = {"left": {"kid": {"leaf": ""}}, "right": {"kid": {"leaf": 1}}}
    project.write({"it.json": obj(left=twig(STRING), right=twig(INTEGER)), "fixtures/it/valid/a.json": value})
    assert project.build().findings() == []
    assert not docgen.load().validate("it", {"right": {"kid": {"leaf": ""}}})


def test_an_id_inside_two_files(project):
    def holder(leaf):
        return obj(leaf={"$ref": "https://x.example/leaf"}) | {"$defs": {"l": {"$id": "https://x.example/leaf"} | leaf}}

    files = {"a.json": holder(STRING), "b.json": holder(INTEGER)}
    files["it.json"] = obj(a={"$ref": "a.json"}, b={"$ref": "b.json"})
    files["fixtures/it/valid/a.json"] = {"a": {"leaf": ""}, "b": {"leaf": 1}}
    assert project.write(files).build().findings() == []


def test_a_relative_reference_under_any_scheme(project):
    files = {
        "address.json": {"$id": "app://acme/v1/address.json"} | STRING,
        "other.json": {"$id": "app://acme/v2/address.json"} | INTEGER,
        "it.json": {"$id": "app://acme/v2/order.json"} | obj(a={"$ref": "address.json"}),
    }
    project.write(files)
    assert docgen.load().validate("it", {"a": 1})


@pytest.mark.parametrize("draft", [DRAFT7, DRAFT2020])
@pytest.mark.parametrize("fault", [{"type": "strng"}, {"required": True}, {"$ref": 1}, {"pattern": "("}])
def test_a_faulty_definition_costs_only_those_that_use_it(project, draft, fault):
    anchor = {"$id": "#count"} if draft == DRAFT7 else {"$anchor": "count"}
    definitions = {
        "Bad": obj(x=fault),
        "User": obj(bad=ref("Bad")),
        "Whole": obj(all={"$ref": "#"}),
        "Good": obj(a={"$ref": "#count"}, b={"$ref": "https://a.example/all#/$defs/Count"}),
        "Count": INTEGER | anchor,
    }
    project.settings('[[contracts]]\nschema = "schemas/all.json#/$defs/{name}"\n')
    root = {"$schema": draft, "$id": "https://a.example/all", "properties": {"bad": ref("Bad")}}
    project.write({"all.json": root | {"$defs": definitions}})
    assert "all.json:" in project.refusal()
    assert "1 error, 0 warnings" in project.refusal("build", "--keep-going")
    site = project.snapshot()
    assert [name for name in definitions if f"contracts/{name}.json" in site] == ["Good", "Count"]
    assert_verdicts(project, "Good", [{"a": 1, "b": 2}], [{"a": "one"}, {"b": "two"}])
    findings = [project.page(f"{name}.html").text.partition("all.json:")[2][:60] for name in ("Bad", "User", "Whole")]
    assert findings[0] == findings[1] == findings[2] != ""


def test_a_faulty_definition_that_no_contract_uses_is_reported(project):
    project.settings('[[contracts]]\nschema = "schemas/all.json#/$defs/Good"\n')
    project.write({"all.json": {"$defs": {"Good": INTEGER, "Bad": {"type": "strng"}}}})
    assert "$defs.Bad.type" in project.refusal("build", "--keep-going")
    assert project.page("Good.html").text
