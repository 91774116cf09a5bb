"""Builds repeat exactly, survive accidents, and touch nothing but their own files."""

import errno
import json
import os
import subprocess
import sys

import pytest
from support import DOCGEN, STRING, catalog, obj

from docgen import parallel, pipeline
from docgen.output.staging import Staging

SECRET = obj(["secret_field"], secret_field={"const": "secret-value"}) | {"description": "secret-words ADR-002"}


def changed(before, after):
    return {name for name in before | after if before.get(name) != after.get(name)}


def test_a_stamp_moves_only_with_its_page(example, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1794551148")
    before = example.build().snapshot()
    assert "Generated at 2026-11-13 06:25:48 UTC" in example.page("agents.run.md").text
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    assert example.build().snapshot() == before
    example.edit("agents/event.v1.json", lambda schema: schema["properties"]["text"].update(maxLength=65537)).build()
    pages = {f"contracts/agents.event.{suffix}" for suffix in ("html", "md", "json")}
    assert changed(before, example.snapshot()) == pages | {"bundles/agents.event.json"}


def test_an_edit_that_looks_like_a_stamp_is_still_an_edit(project):
    project.page_of({"description": "Generated at 2020-01-01 00:00:00 UTC"})
    assert "2021-01-01" in project.page_of({"description": "Generated at 2021-01-01 00:00:00 UTC"}, ".md").text


@pytest.mark.parametrize("method", ["fork", "spawn"] if hasattr(os, "fork") else ["spawn"])
def test_workers_write_the_same_bytes(example, monkeypatch, method):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    example.build("-o", "alone")
    monkeypatch.setattr(pipeline, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(parallel, "START_METHOD", method)
    assert example.build().snapshot() == example.snapshot("alone")


def test_a_template_may_unpack_what_it_is_given(project):
    templates = {
        "contract.md": "{% for anchor, path, depth, label, within, type, required, description, constraints, since,"
        " aliases in page.main.fields %}{{ anchor }} {{ path }} {{ type | md }}{% endfor %}",
        "llms.txt": "{% for contract, summary, status in entries %}{{ contract.id }} {{ summary.address }}{% endfor %}",
    }
    project.write({"a.json": obj(x=STRING)}).write(templates, "theme")
    site = project.settings('templates = "theme"').build().snapshot()
    assert site["contracts/a.md"] == b"field-x x string"
    assert site["llms.txt"] == b"a contracts/a"


def test_an_error_leaves_the_last_site(example):
    before = example.build().snapshot()
    example.edit("agents/run.v1.json", lambda schema: schema.update(title="New"))
    example.write({"fixtures/agents.step/valid/empty.json": {}}).refusal()
    assert example.snapshot() == before


def test_a_full_disk_leaves_the_last_site(example, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = example.build().snapshot()
    monkeypatch.setattr(Staging, "add", refuse)
    assert "No space left" in example.edit("agents/run.v1.json", lambda schema: schema.update(title="New")).refusal()
    assert example.snapshot() == before


@pytest.mark.parametrize("moves", range(7))
def test_the_build_after_a_killed_one_puts_everything_right(project, monkeypatch, moves):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    project.write({"a.json": {}}).build().write({"b.json": {}, "a.json": STRING})
    replace, left = os.replace, iter(range(moves))

    def die_soon(*paths):
        if next(left, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", die_soon)
        patch.setattr("shutil.rmtree", lambda *_, **__: None)
        project.refusal()
    (project.root / "schemas/b.json").unlink()
    assert project.build().snapshot() == project.build("-o", "clean").snapshot("clean")


def test_only_our_own_files_are_replaced_or_removed(project):
    project.write({"a.json": {}, "b.json": {}}).build().write({"CNAME": "mine", "contracts/c.html": "mine"}, "site")
    (project.root / "schemas/b.json").unlink()
    site = project.build().snapshot()
    assert (site["CNAME"], site["contracts/c.html"], "contracts/b.html" in site) == (b"mine", b"mine", False)
    assert "c.html:1: error: docgen did not write this" in project.write({"c.json": {}}).refusal()
    assert project.snapshot() == site


def test_a_manifest_cannot_reach_outside_the_site(project):
    project.write({"a.json": {}}).build().write({"mine/keep.txt": "mine", "site/.git/HEAD": "mine"}, ".")
    (project.root / "site/link").symlink_to(project.root / "mine")
    with open(project.root / "site/.docgen/files", "a") as manifest:
        manifest.write(f"../mine/keep.txt\nlink/keep.txt\n{project.root}/mine/keep.txt\n.git/HEAD\n")
    assert project.build().snapshot("mine") == {"keep.txt": b"mine"}
    assert ".git/HEAD" in project.snapshot()


@pytest.mark.parametrize("output", ["schemas", ".", "schemas/ns", "schemas/fixtures"])
def test_an_output_that_holds_the_input_is_refused(project, output):
    assert "holds the input" in project.write({"ns/a.json": {}}).refusal("build", "-o", output, status=2)


PATTERNS = """
[[contracts]]
schema = "api/{name}/{version}#/$defs/main"
valid = "tests/data/{name}/*.json"
[references]
"https://shared.example/" = "vendor/shared"
"""
PATTERN_FILES = {"api/a/1-0-0": {"$defs": {"main": {}}}, "tests/data/a/x.json": {}, "vendor/shared/b.json": {}}


@pytest.mark.parametrize("output", [".", "api", "api/a", "tests", "tests/data/a", "vendor"])
def test_an_output_where_patterns_start_or_match_is_refused(project, output):
    before = project.write(PATTERN_FILES, ".").settings(PATTERNS).snapshot(".")
    assert "holds the input" in project.refusal("build", "-o", output, status=2)
    assert project.snapshot(".") == before


@pytest.mark.parametrize("output", ["site", "api/docs", "schemas"])
def test_an_output_beside_what_patterns_match_is_taken(project, output):
    project.write(PATTERN_FILES | {f"{output}/notes.json": {}}, ".").settings(PATTERNS)
    assert "contracts/a.html" in project.build("-o", output).build("-o", output).snapshot(output)


HELD_BUILD = """
from docgen.cli import main
from docgen.output.staging import Staging

commit = Staging.commit
Staging.commit = lambda *arguments: (input("staged\\n"), commit(*arguments))[1]
main(["build"])
"""


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_second_build_waits_for_the_first(project, monkeypatch, is_killed):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    project.write({"a.json": {}, "b.json": {}})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HELD_BUILD], **pipes) as first:
        assert first.stdout.readline() == "staged\n"
        (project.root / "schemas/b.json").rename(project.root / "schemas/c.json")
        second = subprocess.Popen([*DOCGEN, "build"], **pipes)
        assert second.stderr.readline() == "Waiting for another build that is writing site.\n"
        if is_killed:
            first.kill()
        else:
            first.communicate("\n")
            assert first.returncode == 0
    second.communicate()
    assert second.returncode == 0
    assert project.snapshot() == project.build("-o", "clean").snapshot("clean")
    assert sorted(os.listdir("site/.docgen")) == [".gitattributes", "files"]


def test_a_first_build_that_fails_leaves_no_folder(project):
    project.write({"a.json": "{"}).refusal("build", "-o", "public/docs")
    assert os.listdir() == ["schemas"]


def test_a_site_inside_the_input_is_passed_over(project):
    project.write({"a.json": {}}, ".").build(".").build(".", "-o", "other")
    assert project.snapshot().keys() == project.snapshot("other").keys()


def test_a_committed_site_survives_a_merge(project):
    project.write({"a.json": {}}).build().commit().git("switch", "--create", "other")
    project.write({"b.json": {}}).build().commit().git("switch", "main")
    project.write({"c.json": {}}).build().commit()
    conflicts = project.git("merge", "other", check=False).stdout
    assert "Merge conflict in site/index.html" in conflicts
    assert "conflict in site/.docgen" not in conflicts
    assert not any(b"<<<<<<<" in data for data in project.build().snapshot().values())
    assert project.findings() == []


def test_a_clone_with_crlf_line_ends_is_fresh(example):
    before = example.build().snapshot(".")
    example.write({name: data.replace(b"\n", b"\r\n") for name, data in before.items()}, ".")
    assert example.findings() == []
    assert "0 files changed" in example.run("build").output


def test_nothing_of_a_withheld_contract_is_published(project):
    user = obj(x={"$ref": "hidden.v1.json"}, y={"oneOf": [{"$ref": "hidden.v1.0.0.json"}, obj(["z"])]})
    entries = catalog(("user", {"version": "1.1.0"}), ("hidden", {"visibility": "internal", "version": "1.1.0"}))
    files = {"user.v1.json": user | {"description": "See hidden@1's X."}, "user.v1.0.0.json": obj(x=STRING, y=STRING)}
    files |= {"hidden.v1.json": SECRET, "hidden.v1.0.0.json": SECRET, "catalog.json": entries}
    files |= {"decisions/ADR-002-x.md": "# secret-title", "fixtures/user/invalid/x.json": {"x": {}, "y": {}}}
    output = project.write(files).run("build").output
    assert "withheld 1" in output
    assert "warning" in output
    assert not [name for name, data in project.snapshot().items() if b"secret" in data.lower() or "bundles" in name]
    assert (project.page("user.html").row("x").type, project.page("user.html").link("hidden")) == ("hidden", None)
    assert "secret_field" in project.write({"fixtures/hidden/valid/x.json": {}}).refusal()


@pytest.mark.parametrize("address", ["../schemas/hidden.v1.json", "alias.json"])
def test_a_withheld_file_is_withheld_under_any_name(project, address):
    files = {"user.v1.json": obj(x={"$ref": address}), "hidden.v1.json": SECRET}
    project.write(files | {"catalog.json": catalog("user", ("hidden", {"visibility": "internal"}))})
    (project.root / "schemas/alias.json").symlink_to("hidden.v1.json")
    assert not any(b"secret" in data for data in project.build().snapshot().values())


def test_what_a_withheld_contract_keeps_in_other_files_is_withheld(project):
    parts = {"open": {"$ref": "#/$defs/inner"}, "inner": STRING, "closed": SECRET}
    files = {"parts.json": {"$defs": parts}, "user.v1.json": {"$ref": "parts.json#/$defs/open"}}
    files |= {
        "ns/hidden.v1.json": {"$ref": "../parts.json#/$defs/closed", "description": "[why](../decisions/0007-x.md)"}
    }
    files |= {
        "decisions/ADR-002-x.md": "# secret",
        "decisions/0007-x.md": "# secret",
        "decisions/2026-01-05-notes.md": "# secret",
    }
    project.write(
        files | {"catalog.json": catalog("user", ("hidden", {"visibility": "internal", "schema": "ns/hidden.v1.json"}))}
    )
    assert b'"inner"' in project.build().snapshot()["bundles/user.json"]
    assert "withheld 1" in project.run("build", "schemas/ns", "-o", "site/part").output
    assert not any(b"secret" in data for data in project.snapshot().values())


def test_a_visibility_can_be_published_and_withdrawn(project):
    project.write({"hidden.v1.json": SECRET, "catalog.json": catalog(("hidden", {"visibility": "internal"}))})
    assert "secret-words" in project.settings('visibility = ["internal"]').build().page("hidden.html").text
    assert not any(b"secret" in data for data in project.settings("").build().snapshot().values())


@pytest.mark.parametrize("file", ["FAQ: paying.md", "a\\b.md", "a\nb.md", ".github/README.md"])
def test_the_page_of_an_oddly_named_guide_is_replaced_and_removed(project, file):
    project.write({"a.json": STRING}).write({"README.md": "Hi", file: "first words"}, ".")
    project.settings(f"guides = {json.dumps(['README.md', file])}").build()
    project.write({file: "later words"}, ".").build()
    assert any(b"later words" in data for name, data in project.snapshot().items() if name.startswith("guides/"))
    project.settings('guides = ["README.md"]').build()
    assert not any(b"later words" in data for data in project.snapshot().values())


def test_a_site_among_the_decisions_is_not_read_as_decisions(project):
    project.settings('decisions = "docs"\noutput = "docs/reference"\nformat = "markdown"')
    first = project.write({"a.json": STRING}).write({"ADR-001-x.md": "# One"}, "docs").build().snapshot("docs")
    assert "reference/adr/ADR-001.md" in first
    assert project.build().snapshot("docs") == first


@pytest.mark.parametrize("output", ["schemas/decisions", "schemas/decisions/old"])
@pytest.mark.parametrize("suffix", [".md", ".markdown"])
def test_an_output_that_holds_decisions_is_refused(project, output, suffix):
    project.write({"a.json": STRING, f"decisions/old/ADR-001-x{suffix}": "# One"})
    assert "holds the input" in project.refusal("build", "-o", output, status=2)
