"""Installed outside the checkout, docgen builds a site."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import REPOSITORY, Project


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_docgen_builds_a_site(project, tmp_path, source):
    def python(*arguments, **environment):
        subprocess.run([sys.executable, *map(str, arguments)], check=True, env=os.environ | environment)

    checkout, installed = Project(tmp_path / "checkout"), tmp_path / "installed"
    for name in ("docgen", "templates"):
        shutil.copytree(REPOSITORY / name, checkout.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(REPOSITORY / name, checkout.root)
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]
    if source == "wheel":
        python("-m", "pip", "wheel", *options, "--wheel-dir", tmp_path, checkout.root)
    package = (
        next(tmp_path.glob("contract_docgen-*.whl")) if source == "wheel" else f"git+{checkout.commit().root.as_uri()}"
    )
    python("-m", "pip", "install", *options, "--target", installed, package)
    # Without `site`, the dependencies are there but the editable install of the checkout is not.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    for command in ("init", "build", "check --strict"):
        python("-S", "-m", "docgen", *command.split(), PYTHONPATH=path)
    assert project.page("shop.order.html").row("lines[].sku").required == "yes"
    assert {"assets/docgen.css", "assets/search.js"} <= project.snapshot().keys()
    assert (installed / "docgen/preview/reload.js").exists()
