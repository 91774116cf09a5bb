"""Decision records: `ADR-044-one-agent-system.md`."""

import posixpath
import re
from typing import NamedTuple

from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import Folder
from docgen.sources.source import decode, read_bytes

_NAME = re.compile(r"(?!\d{4}-\d\d-\d\d)(?:ADR[-_ ]?)?(\d{1,9})(?:[-_ .].*)?", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_TITLE = re.compile(r"\A\s*# +(?:ADR[- ]?\d+\s*[:.—–-]?\s*)?(.*)")


class Decision(NamedTuple):
    id: str
    title: str
    body: str
    file: str


def decision_number(name: str) -> int | None:
    """44 for `ADR-044`, `ADR-44` and the name of its file alike."""
    return int(match[1]) if (match := _NAME.fullmatch(name)) else None


def read_decisions(folder: Folder, findings: list[Finding]) -> dict[int, Decision]:
    decisions: dict[int, Decision] = {}
    for file in folder.files(folder.root, (".md",), lambda name, _: name.startswith(".")):
        if not (name := _NAME.fullmatch(posixpath.basename(file))):
            continue
        if first := decisions.get(int(name[1])):
            findings.append(Finding(Problem.BAD_CATALOG, file, 1, f"{first.id} is also {first.file}; renumber one"))
            continue
        try:
            text = _FRONT_MATTER.sub("", decode(file, read_bytes(file)))
        except InputError as error:
            findings += error.findings
            continue
        title = _TITLE.match(text)
        body = text[title.end() :] if title else text
        decisions[int(name[1])] = Decision(f"ADR-{name[1]}", title[1].strip() if title else "", body, file)
    return dict(sorted(decisions.items()))
