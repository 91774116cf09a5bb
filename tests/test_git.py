"""`check --against` and `history`."""

import json
import os
import re
import shlex
import shutil

import pytest
from support import INTEGER, STRING, Project, catalog, obj
from test_gate_layouts import api, patterns

PART, USER = obj(closed=True, name={"type": "string", "maxLength": 9}), obj(part={"$ref": "part.v1.json"})


@pytest.fixture
def released(project):
    return project.write({"part.v1.json": PART, "user.v1.json": USER, "catalog.json": catalog("part", "user")}).commit()


def release(project, schema, version):
    return project.write({"part.v1.json": schema, "catalog.json": catalog(("part", {"version": version}), "user")})


def gate(project, ref="HEAD"):
    return [(each["code"], each["message"]) for each in project.findings("--against", ref)]


def test_new_words_need_no_new_version(released):
    assert gate(release(released, PART | {"description": "New."}, "1.0.0")) == []


def test_new_rules_need_a_new_version_of_that_contract_alone(released):
    looser = obj(closed=True, name=STRING)
    ((code, message),) = gate(release(released, looser, "1.0.0"))
    assert code == "unchanged-version"
    assert "part@1" in message
    assert "make it 1.1.0" in message
    assert gate(release(released, looser, "1.1.0")) == []


def test_a_break_names_its_witness_and_the_contracts_it_reaches(released):
    before = release(released, obj(closed=True, name={"type": "string", "maxLength": 1}), "1.1.0").snapshot(".")
    (finding,) = released.findings("--against", "main")
    assert (finding["code"], finding["file"], finding["line"]) == ("breaking-change", "schemas/part.v1.json", 6)
    assert '{"name": "aa"}. It reaches user@1.' in finding["message"]
    assert released.snapshot(".") == before
    released.settings('[[waivers]]\ncode = "breaking-change"\ncontract = "part@1"\nreason = "nobody sends more"')
    assert gate(released) == []


def test_a_stricter_promise_covers_the_contracts_that_it_takes_in(project):
    strict = ("user", {"compatibility": "full"})
    project.write({"part.v1.json": PART, "user.v1.json": USER, "catalog.json": catalog("part", strict)}).commit()
    project.write(
        {"part.v1.json": obj(closed=True, name=STRING), "catalog.json": catalog(("part", {"version": "1.1.0"}), strict)}
    )
    ((code, message),) = gate(project)
    assert (code, message[:13]) == ("breaking-change", "user@1 breaks")


def test_a_break_in_a_shared_definition_is_found_once(project):
    project.write(
        {"common.json": {"$defs": {"id": STRING}}, "a.json": obj(id={"$ref": "common.json#/$defs/id"})}
    ).commit()
    ((code, message),) = gate(project.write({"common.json": {"$defs": {"id": {"type": "integer"}}}}))
    assert (code, message[:13]) == ("breaking-change", "common breaks")
    assert "It reaches a." in message


def test_a_change_cannot_excuse_itself(released):
    entries = catalog(("part", {"compatibility": "none"}), "user")
    released.write({"part.v1.json": obj(closed=True), "catalog.json": entries})
    assert sorted(code for code, _ in gate(released)) == ["breaking-change", "unchanged-version"]


def test_the_gate_never_compares_nothing_in_silence(project):
    project.write({"readme.txt": ""}, ".").commit().write({"a.json": STRING}, "real")
    (project.root / "schemas").symlink_to("real")
    assert [code for code, _ in gate(project)] == ["no-base"]
    project.commit().write({"a.json": {"type": "integer"}}, "real")
    assert [code for code, _ in gate(project)] == ["breaking-change"]
    project.refusal("check", "--against", "", status=2)


def test_history_saves_no_release_that_would_mean_something_else_today(project):
    files = {"a.v1.json": obj(x={"$ref": "part.json"}), "part.json": STRING}
    files |= {"b.v1.json": obj(x={"$ref": "b.v1.json#/$defs/x"}) | {"$defs": {"x": STRING}}}
    project.write(files | {"catalog.json": catalog("a", "b")}).commit()
    project.edit("b.v1.json", lambda schema: schema["$defs"].update(x={"type": "integer"}))
    project.write({"part.json": {}, "catalog.json": catalog(*((name, {"version": "1.1.0"}) for name in "ab"))}).commit()
    assert "a.v1.0.0.json:1: error: this release was not saved: it needs schemas/part.json" in project.refusal(
        "history"
    )
    assert "1.1.0 breaking" in project.build().page("b.html").text


def test_removal_needs_a_deprecation_in_the_base(released):
    released.write({"deprecations.json": {"deprecations": [{"id": "user"}]}}).commit()
    (released.write({"catalog.json": catalog("part")}).root / "schemas/user.v1.json").unlink()
    assert gate(released) == []
    assert [code for code, _ in gate(released, "HEAD~1")] == ["removed-contract"]


def test_the_base_is_where_the_branches_parted(released):
    released.git("branch", "feature")
    release(released, obj(closed=True, name=STRING, more=STRING), "1.1.0").commit().git("switch", "feature")
    assert gate(released, "main") == []


def test_it_works_from_a_sub_folder(project, monkeypatch):
    project.write({"a.json": STRING}, "api/contracts").write({"api/docgen.toml": 'schemas = "contracts"'}, ".").commit()
    project.write({"a.json": STRING | {"minLength": 1}}, "api/contracts")
    monkeypatch.chdir("api")
    assert [code for code, _ in gate(project)] == ["breaking-change"]


def test_an_unknown_ref_is_a_wrong_call(released):
    assert 'no ref "nope"' in released.refusal("check", "--against", "nope", status=2)


@pytest.mark.parametrize("ref", ["main", "origin/main"])
def test_the_advice_for_a_shallow_clone_fetches_the_base(released, monkeypatch, ref):
    released.git("switch", "--create", "feature")
    release(released, obj(closed=True), "1.1.0").commit()
    released.git("clone", "--depth=1", released.root.as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")
    clone = Project(released.root.parent / "shallow")
    advice = re.search("`git (.*?)`", clone.refusal("check", "--against", ref, status=2))[1]
    clone.git(*shlex.split(advice))
    assert [code for code, _ in gate(clone, ref)] == ["breaking-change"]


def test_a_failure_of_git_is_reported_in_its_own_words(released, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    for call in (["check", "--against", "main"], ["diff", "main", "HEAD"], ["history"]):
        assert "safe.directory" in released.refusal(*call, status=2)


def test_a_hook_of_a_linked_worktree(project, monkeypatch):
    project.write({"a.json": STRING}, "api/schemas").commit().git("worktree", "add", "../linked")
    linked = Project(project.root.parent / "linked").write({"a.json": INTEGER}, "api/schemas")
    monkeypatch.chdir(linked.root / "api")
    monkeypatch.setenv("GIT_DIR", str(project.root / ".git/worktrees/linked"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(project.root / ".git/worktrees/linked/index"))
    assert [code for code, _ in gate(linked)] == ["breaking-change"]


def test_a_submodule_is_compared_at_the_commit_that_the_base_records(project):
    Project(project.root.parent / "library").write({"a.json": STRING}, ".").commit()
    project.write({"own.json": {"$ref": "vendor/a.json"}}).commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "schemas/vendor")
    assert gate(project.commit()) == []
    Project(project.root / "schemas/vendor").write({"a.json": INTEGER}, ".").commit()
    ((code, message),) = gate(project)
    assert (code, message[:15]) == ("breaking-change", "vendor.a breaks")
    (project.root / "schemas/vendor/.git").unlink()
    found = dict(gate(project))
    assert found["undecided-change"].startswith("this submodule was at")
    assert found["no-base"].startswith("own could not be compared")


def test_symbolic_links_in_a_loop_do_no_harm(project):
    project.write({"a.json": STRING, "sub/b.json": STRING})
    for link, target in {"sub/up": "..", "here": ".", "self": "self"}.items():
        (project.root / "schemas" / link).symlink_to(target)
    assert project.commit().run("diff", "HEAD", "HEAD").stdout == "No changes.\n"


@pytest.mark.parametrize("with_a_release", [False, True])
def test_history_follows_a_renamed_folder(released, with_a_release):
    release(released, PART | {"title": "Second"}, "1.1.0").commit().git("mv", "schemas", "contracts")
    if not with_a_release:
        released.commit()
    released.write({"catalog.json": json.dumps(catalog(("part", {"version": "1.2.0"}), "user"))}, "contracts")
    released.settings('schemas = "contracts"').commit()
    assert released.run("history").stdout.split() == ["contracts/part.v1.0.0.json", "contracts/part.v1.1.0.json"]


def test_history_saves_the_versions_of_an_api_description(project):
    project.write({"shop.json": api("0.9.0", Order=STRING)}).commit()
    project.write({"shop.json": api("1.0.0", Order=obj(), Old=STRING)}).commit()
    project.write({"shop.json": api("1.1.0", Order=obj(note=STRING))}).commit()
    project.settings(patterns("schemas/shop.json"))
    assert 'add "schemas/shop.v*.json" to the `schema`' in project.refusal("history")
    project.settings(patterns(["schemas/shop.json", "schemas/shop.v*.json"]))
    assert project.run("history").stdout.split() == ["schemas/shop.v1.0.0.json"]
    assert "note is added" in project.settings("").build().page("Order.html").text
    assert gate(project) == []
    again = project.run("history")
    assert (again.exit_code, again.stdout) == (0, "")


def test_history_says_why_there_is_nothing_to_save(project):
    assert "each file's path gives its version" in project.write({"a/1.0.0.json": STRING}).refusal("history", status=2)


def test_history_saves_each_earlier_version_and_overwrites_nothing(released):
    first = released.snapshot("schemas")["part.v1.json"]
    for version in ("1.1.0", "1.2.0", "1.3.0"):
        release(released, PART | {"title": version}, version).commit()
    released.write({"part.v1.2.0.json": {"title": "mine"}})
    assert released.run("history").stdout.split() == ["schemas/part.v1.0.0.json", "schemas/part.v1.1.0.json"]
    files = released.snapshot("schemas")
    assert (files["part.v1.0.0.json"], b"1.1.0" in files["part.v1.1.0.json"], b"mine" in files["part.v1.2.0.json"]) == (
        first,
        True,
        True,
    )
    assert released.run("history").stdout == ""


def test_a_break_of_its_own_is_not_hidden_by_one_in_a_contract_that_it_uses(released):
    entries = catalog(*((name, {"version": "1.1.0"}) for name in ("part", "user")))
    released.write({"part.v1.json": PART | {"required": ["name"]}, "user.v1.json": USER | {"required": ["part"]}})
    found = gate(released.write({"catalog.json": entries}))
    assert [(code, message.partition(" its promise")[0]) for code, message in found] == [
        ("breaking-change", "part@1 breaks"),
        ("breaking-change", "user@1 breaks"),
    ]
    assert "`part` is now required." in found[1][1]


def test_a_version_may_not_go_back(released):
    release(released, PART, "1.9.0").commit()
    assert gate(release(released, PART, "1.10.0")) == []
    assert gate(release(released.commit(), PART, "1.9.0")) == [
        ("unchanged-version", "part@1 went back from 1.10.0 to 1.9.0; use 1.10.0 or a later version")
    ]


def test_a_change_that_cannot_be_decided_fails_the_gate(project):
    project.write({"a.json": {"$ref": "https://a.example/one"}}).commit()
    project.write({"a.json": {"$ref": "https://a.example/two"}})
    (finding,) = project.findings("--against", "HEAD", code="undecided-change")
    assert finding["severity"] == "error"
    assert finding["message"].startswith("a may break its promise of backward compatibility.")


def test_another_draft_is_a_change_though_no_schema_was_edited(project):
    project.write({"a.json": {"type": "object", "dependentRequired": {"x": ["y"]}}}).settings('draft = "7"').commit()
    ((code, message),) = gate(project.settings('draft = "2020-12"'))
    assert code == "breaking-change"
    assert "`y` is required when `x` is present" in message


@pytest.mark.parametrize("old", ["HEAD", "../copy"])
def test_diff_reads_the_folder_of_a_project_without_settings_by_its_catalog(project, old):
    project.write({"a.v1.json": STRING, "catalog.json": catalog(("a", {"compatibility": "forward"}))}).commit()
    shutil.copytree(project.root, project.root / "../copy")
    result = project.write({"a.v1.json": STRING | {"maxLength": 3}}).run("diff", old, ".")
    assert result.output.startswith("a@1: compatible")
    assert result.exit_code == 0
