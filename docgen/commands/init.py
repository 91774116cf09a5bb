"""`docgen init`."""

import os
from pathlib import Path

from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError, Problem
from docgen.render.theme import OURS
from docgen.sources.folders import join


def write_starter(settings: Settings) -> list[str]:
    """Returns the files written. Raises InputError rather than add to a folder that already holds anything."""
    starter, root = Path(OURS, "starter"), settings.schemas
    if os.path.lexists(root) and (not os.path.isdir(root) or any(name[0] != "." for name in os.listdir(root))):
        message = "this folder is not empty, so nothing was written; `docgen build` documents the schemas in it"
        raise InputError(Finding(Problem.FOREIGN_FILE, root, 1, message))
    files = {
        join(root, file.relative_to(starter / "schemas").as_posix()): file for file in starter.glob("schemas/**/*.json")
    }
    if settings == Settings() and not os.path.lexists(settings.file):
        files[settings.file] = starter / "docgen.toml"
    try:
        for name, original in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with open(name, "xb") as file:
                file.write(original.read_bytes())
    except OSError as error:
        raise InputError(Finding(Problem.UNWRITABLE, root, 1, f"cannot be written: {error.strerror}")) from None
    return sorted(files)
