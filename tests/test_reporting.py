"""Findings as the terminal and CI show them."""

import json

import pytest

from docgen.findings import Finding, Problem
from docgen.reporting import one_line, report


def alike(code, count):
    return [Finding(code, f"{number:02}.json", 1, "a fault") for number in range(count)]


def printed(capsys, findings, style="text"):
    report(findings, style)
    return capsys.readouterr().out.splitlines()


def test_more_than_ten_warnings_of_one_code_are_summed_up(capsys):
    lines = printed(capsys, alike(Problem.NO_FIXTURES, 11) + alike(Problem.BAD_ANNOTATION, 10))
    assert sum("a fault [bad-annotation]" in line for line in lines) == 10
    assert [line[:7] for line in lines if "a fault [no-fixtures]" in line] == ["00.json", "01.json", "02.json"]
    assert lines[-1].startswith("warning: 8 more of this kind, 11 in all; `docgen check --format json` lists them")
    assert 'code = "no-fixtures"' in lines[-1]


def test_errors_are_never_summed_up(capsys):
    assert len(printed(capsys, alike(Problem.BAD_SCHEMA, 30))) == 30


def test_the_formats_for_machines_keep_every_warning(capsys):
    warnings = alike(Problem.NO_FIXTURES, 30)
    assert len(printed(capsys, warnings, "github")) == 30
    assert len(json.loads("".join(printed(capsys, warnings, "json")))["findings"]) == 30


@pytest.mark.parametrize(
    ("workspace", "is_repository", "file"),
    [
        (".", False, "package/schemas/a.json"),
        (None, True, "package/schemas/a.json"),
        ("..", True, "package/schemas/a.json"),
        ("elsewhere", True, "package/schemas/a.json"),
        (None, False, "schemas/a.json"),
    ],
)
def test_an_annotation_has_its_path_from_the_repositorys_root(project, monkeypatch, workspace, is_repository, file):
    project.write({"a.json": "{"}, "package/schemas")
    if is_repository:
        project.commit()
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project.root / workspace) if workspace else "")
    monkeypatch.chdir("package")
    assert f"::error file={file},line=1," in project.refusal("check", "--format", "github")


def test_users_text_cannot_command_the_log():
    assert one_line(" ::error::a\n##[group]\x1b") == " ./::error::a\\n## [group]\\x1b"
