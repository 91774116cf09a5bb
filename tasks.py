"""The project's tasks. Each first sets up .venv, so nothing but Python 3.11 or later is needed.

python3 tasks.py site     build site/ from schemas/
python3 tasks.py test     run the tests; further arguments go to pytest
python3 tasks.py lint     run ruff, mypy and import-linter, and check that site/ is fresh
python3 tasks.py bench    run the benchmark; further arguments go to it
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
TASKS = {
    "site": ["docgen build"],
    "test": ["pytest"],
    "lint": ["ruff check", "ruff format --check", "mypy", "lint-imports --no-cache", "docgen check --strict"],
    "bench": ["python -m tests.benchmark"],
}


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def set_up(*, with_dev_tools: bool) -> None:
    """Install once, and again whenever the dependencies change."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / ("dev.installed" if with_dev_tools else "base.installed")
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        if not PYTHON.exists():
            run(sys.executable, "-m", "venv", VENV)
        options = ["--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
        run(PYTHON, "-m", "pip", "install", *options, "--editable", ".[dev]" if with_dev_tools else ".")
        # pip compiles what it copies, and it does not copy an editable package.
        run(PYTHON, "-m", "compileall", "-q", "docgen")
        stamp.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS:
        sys.exit(__doc__)
    set_up(with_dev_tools=task in ("test", "lint"))
    for command in TASKS[task]:
        program, *words = command.split()
        run(PROGRAMS / program, *words, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
