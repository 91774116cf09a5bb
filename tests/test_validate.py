"""`docgen validate`, the Python interface, and the snippets on the pages."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import DRAFT4, DRAFT7, INTEGER, REPOSITORY, obj

import docgen

NODE_MODULES = REPOSITORY / ".venv/node_modules"


def test_the_command_places_each_reason(example):
    example.write({"step.yaml": "run_id: r\nkind: tool\nseq: 0\nstarted_at: 2026-01-01T00:00:00Z"}, ".")
    assert "step.yaml:3: error: `seq` must be at least 1, but is `0`." in example.refusal(
        "validate", "agents.step@1", "step.yaml"
    )
    assert example.run("validate", "identity.subject-ref", "-", input='{"type": "system", "id": "cron"}').exit_code == 0
    assert 'did you mean "agents.step"?' in example.refusal("validate", "agents.stpe", "step.yaml", status=2)


def test_the_python_interface(project):
    contracts = docgen.load(project.write({"a.v1.json": obj(list={"items": INTEGER}), "b.json": "{"}).root / "schemas")
    assert contracts.validate("a", {"list": [1.0]}).valid
    (error,) = (result := contracts.validate("a@1", {"list": [1, "x"]})).errors
    assert (bool(result), error.path, error.pointer) == (False, "list[1]", ("list", 1))
    with pytest.raises(docgen.InputError, match=r"b\.json:1"):
        contracts.validate("b", 1)
    with pytest.raises(docgen.UsageError, match="no verdict"):
        contracts.validate("a", {"list": [object()]})


@pytest.mark.parametrize("draft", [{}, {"$schema": DRAFT4}, {"$schema": DRAFT7}], ids=["2020-12", "4", "7"])
@pytest.mark.parametrize(
    "label", ["Command line", "Python, with docgen", "Python, with jsonschema", "JavaScript, with Ajv"]
)
def test_the_snippets_work_as_printed(project, draft, label):
    if "Ajv" in label and not (shutil.which("node") and (NODE_MODULES / "ajv").exists()):
        pytest.skip("needs node, and Ajv in .venv/node_modules, which .ci/run installs")
    project.write(
        {"a.v1.json": obj(day={"$ref": "day.json"}) | draft, "day.json": {"type": "string", "maxLength": 2} | draft}
    ).build()
    page = project.page("a.md")
    shutil.copy(project.root / "site/contracts" / page.link("this schema file"), project.root)
    language, code = re.search(rf"### {label}\n\n```(\w+)\n(.*?)```", page.source, re.DOTALL).groups()
    command = {"sh": ["sh", "-c"], "python": [sys.executable, "-c"], "js": ["node", "-e"]}[language]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(day):
        project.write({"value.json": {"day": day}}, ".")
        done = subprocess.run(
            [*command, code],
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": path, "NODE_PATH": str(NODE_MODULES)},
        )
        return done.returncode, done.stdout

    assert run("mo") == (0, "")
    assert "day" in run("monday")[1]


def test_the_settings_snippets_replace_ours(project):
    project.settings(
        '[[snippets]]\nlabel = "Go"\ncode = "check({{ contract.ref }}, {{ contract.id }}, {{ contract.version }})"'
    )
    text = project.write({"a.v1.2.0.json": {}}).build().page("a.html").text
    assert "Validate Go check(a@1, a, 1.2.0)" in text
    assert "Ajv" not in text


def test_a_contract_with_rules_outside_the_folder_gives_no_verdict(project):
    project.write({"a.json": {"$ref": "https://a.example/one"}}).write({"value.json": 1}, ".")
    with pytest.raises(docgen.InputError, match=r"https://a\.example/one"):
        docgen.load().validate("a", 1)
    assert "https://a.example/one" in project.refusal("validate", "a", "value.json")
