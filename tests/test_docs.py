"""What the manual shows, works."""

import re
import shlex

import pytest
from support import REPOSITORY

from docgen.catalog.settings import Settings
from docgen.cli import main
from docgen.findings import WAIVABLE, WARNINGS, Problem
from docgen.sources.source import Source

PAGES = {path.name: path for path in (REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md")))}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(language):
    """Those of the reference. test_manual.py follows the pages that a reader follows step by step."""
    names = [name for name in PAGES if name not in ("README.md", "walkthrough.md", "recipes.md")]
    return [(name, code) for name in names for code in re.findall(rf"```{language}\n(.*?)```", text(name), re.DOTALL)]


def passes(project, line):
    result = project.run(*shlex.split(line, comments=True)[1:])
    assert result.exit_code == 0, (line, result.output)


@pytest.mark.parametrize(("name", "code"), blocks("sh"))
def test_commands(project, name, code):
    project.copy_example()
    project.commit()
    for line in code.splitlines():
        passes(project, line)


@pytest.mark.parametrize(("name", "code"), blocks("toml"))
def test_settings(example, name, code):
    if "[[contracts]]" in code or "[references]" in code:
        assert example.settings(code).findings(code="bad-setting") == []
        return
    if 'format = "markdown"' in code:
        assert "contracts/agents.run.md" in example.settings(code).build().snapshot("docs/reference")
        return
    example.write({"base.html": blocks("jinja")[0][1]}, "theme").settings(code).build()
    assert ("platform team" in example.page("agents.run.html").text) == (name == "templates.md")


@pytest.mark.parametrize(("name", "code"), blocks("python"))
def test_python(example, name, code):
    assert "assert" in code
    exec(compile(code, name, "exec"), {})


def yaml_of_ci():
    return [code.encode() for name, code in blocks("yaml") if name == "ci.md"]


def test_the_workflow(example):
    workflow = Source("workflow.yaml", yaml_of_ci()[0]).value
    build, check = (step for step in workflow["jobs"]["check"]["steps"] if step.get("run", "").startswith("docgen"))
    before_the_push = example.commit().git("rev-parse", "HEAD").stdout.strip()
    assert check["env"]["BASE"].endswith("|| github.event.before }}")
    passes(example, build["run"])
    passes(example, check["run"].replace("$BASE", before_the_push))

    example.edit("agents/run.v1.json", lambda schema: schema.update(maxProperties=99)).build().commit()
    assert "unchanged-version" in example.refusal(*shlex.split(check["run"].replace("$BASE", before_the_push))[1:])


def test_the_hooks_need_no_committed_site(example):
    used = Source("hooks.yaml", yaml_of_ci()[1]).value["repos"][0]["hooks"]
    entries = {hook["id"]: hook["entry"] for hook in Source.read(str(REPOSITORY / ".pre-commit-hooks.yaml")).value}
    assert [hook["id"] for hook in used] == list(entries)
    for hook in used:
        passes(example, " ".join([entries[hook["id"]], *hook.get("args", ())]))


def test_every_code_setting_and_option_is_listed():
    codes = re.findall(r"^\| `([\w-]+)` \| (error|warning)", text("commands.md"), re.MULTILINE)
    assert codes == [(code, "warning" if code in WARNINGS else "error") for code in Problem]
    assert next(code for code in Problem if code in WAIVABLE) == "unreadable"
    assert not [
        name for name in set(Settings._fields) - {"only", "folder", "file"} if f"`{name}`" not in text("input.md")
    ]
    for name, command in main.commands.items():
        row = re.search(rf"^\| `{name}` \|.*", text("commands.md"), re.MULTILINE)[0]
        assert set(re.findall(r"--[\w-]+", row)) == {
            word for each in command.params for word in each.opts if word[:2] == "--"
        }


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for target in re.findall(r"\]\(([^)#]+)", text(name)):
        assert (PAGES[name].parent / target).exists(), target
