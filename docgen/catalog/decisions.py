"""Decision records: `ADR-044-one-agent-system.md`."""

import posixpath
import re
from typing import NamedTuple

from docgen.catalog.patterns import Pattern
from docgen.catalog.tree import Tree
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import is_built_site, join
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES, MarkdownFile, read_markdown

_NAME = re.compile(r"(?!\d{4}-\d\d-\d\d)(?:ADR[-_ ]?)?(\d{1,9})(?:[-_ .].*)?", re.IGNORECASE)
_TITLE = re.compile(r"\A\s*# +(?:ADR[- ]?\d+\s*[:.—–-]?\s*)?(.*)")


class Decision(NamedTuple):
    id: str
    title: str
    body: str
    file: str
    status: str = ""
    date: str = ""
    body_line: int = 1
    """The line of the file on which the body starts."""


def decision_number(name: str) -> int | None:
    """44 for `ADR-044`, `ADR-44` and the name of its file alike."""
    match = _NAME.fullmatch(name)
    return int(match[1]) if match else None


def read_decisions(folder: str, findings: list[Finding]) -> dict[int, Decision]:
    """By number, in order. A site that was built inside the folder has copies of them, and is passed over."""

    def skip(name: str, path: str) -> bool:
        return name.startswith(".") or is_built_site(join(folder, path))

    tree = Tree(folder, skip, findings)
    decisions: dict[int, Decision] = {}
    for name in tree.files(Pattern("**")):
        match = _NAME.fullmatch(posixpath.basename(name))
        if not match or not name.lower().endswith(MARKDOWN_SUFFIXES):
            continue
        file = tree.path(name)
        number = int(match[1])
        if first := decisions.get(number):
            findings.append(Finding(Problem.BAD_NAME, file, 1, f"{first.id} is also {first.file}; renumber one"))
            continue
        try:
            decisions[number] = _decision(f"ADR-{match[1]}", file)
        except InputError as error:
            findings += error.findings
    return dict(sorted(decisions.items()))


def _decision(decision_id: str, file: str) -> Decision:
    markdown = read_markdown(file)
    facts = text_facts(markdown)
    body_line = markdown.body_line
    body = markdown.body
    title = ""
    if heading := _TITLE.match(body):
        title = heading[1].strip()
        body = body[heading.end() :]
        body_line += heading[0].count("\n")
    return Decision(decision_id, title, body, file, facts.get("status", ""), facts.get("date", ""), body_line)


def text_facts(markdown: MarkdownFile) -> dict[str, str]:
    """Those that are text. Front matter is for other tools too, and need not be YAML."""
    try:
        return {key: fact for key, fact in markdown.facts().items() if isinstance(fact, str)}
    except InputError:
        return {}
