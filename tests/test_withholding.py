"""What the changelog, the links and the decisions of a published contract tell of a withheld one."""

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
