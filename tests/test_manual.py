"""A reader who follows the README, the walk-through or a recipe sees the output that is printed there."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import REPOSITORY, obj

NODE_MODULES = REPOSITORY / ".venv/node_modules"
AUTHOR = {"GIT_AUTHOR_NAME": "A", "GIT_AUTHOR_EMAIL": "a@example.invalid"}
COMMITTER = {"GIT_COMMITTER_NAME": "A", "GIT_COMMITTER_EMAIL": "a@example.invalid"}


def text(name):
    return (REPOSITORY / name).read_text(encoding="utf-8")


def follow(project, instructions):
    """Run each `console` block, and save each block whose paragraph ends in a file's name and a colon."""
    paragraph, commands = "", 0
    for token in MarkdownIt().parse(instructions):
        if token.type == "inline":
            paragraph = token.content
        elif token.info == "console":
            for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", token.content, re.MULTILINE):
                assert typed(command) == output, command
                commands += 1
        elif token.type == "fence":
            file = re.search(r"`([^`]+)`:$", paragraph)[1]
            project.write({file: token.content}, ".")
    assert commands


def typed(command):
    """What a terminal shows."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | AUTHOR | COMMITTER | {"PATH": path, "NODE_PATH": str(NODE_MODULES)}
    done = subprocess.run(
        command, shell=True, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert done.returncode == bool(re.search(r"error:|\d breaking", done.stdout)), done.stdout
    return done.stdout


def test_the_readme(project):
    def order(most):
        return obj(["quantity"], quantity={"type": "integer", "minimum": 1, "maximum": most})

    project.write({"v1.0.0/order.json": order(100), "v1.1.0/order.json": order(500)}, "spec")
    project.write({"pass/two.json": {"quantity": 2}, "fail/none.json": {"quantity": 0}}, "tests/order")
    project.commit()
    follow(project, text("README.md"))


def test_the_walk_through(project):
    follow(project, text("docs/walkthrough.md"))


RECIPES = dict(section.split("\n", 1) for section in text("docs/recipes.md").split("\n## ")[1:])


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe(project, title):
    if title == "Zod" and not (NODE_MODULES / "zod").exists():
        pytest.skip("needs node, and Zod in .venv/node_modules, which .ci/run installs")
    follow(project, RECIPES[title])
