"""Findings and progress, as the terminal and CI show them."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from docgen.findings import WARNINGS, Finding, errors
from docgen.spelling import counted

Item = TypeVar("Item")

_MOST_ALIKE = 10
"""As text, more warnings of one code than this are summed up."""
_SAMPLES = 3
"""How many of those are still shown."""
_JSON_KEYS = ("severity", "code", "file", "line", "message")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_WORKFLOW_COMMAND = re.compile(r"^(\s*)::")


def report(findings: Sequence[Finding], style: str = "text") -> None:
    """Print the findings by file and line. `style` is "text", "json" or "github"."""
    ordered = sorted(findings, key=lambda finding: (finding.file, finding.line))
    for line in _STYLES[style](ordered):
        click.echo(line)


def tally(findings: Sequence[Finding]) -> str:
    """Such as "1 error, 2 warnings"."""
    failed = len(errors(findings))
    return f"{counted(failed, 'error')}, {counted(len(findings) - failed, 'warning')}"


def one_line(text: str) -> str:
    """Users' text can neither start a line of the log, where CI would obey it, nor steer the terminal."""
    text = _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)
    text = _WORKFLOW_COMMAND.sub(r"\1./::", text)
    return text.replace("##[", "## [")


def progress(items: Iterable[Item], count: int) -> Iterator[Item]:
    """The items, with a bar if there is a terminal to show it."""
    with click.progressbar(items, count, "Contracts", hidden=not sys.stderr.isatty(), file=sys.stderr) as bar:
        yield from bar


def _as_text(findings: Sequence[Finding]) -> Iterator[str]:
    warnings = Counter(finding.code for finding in findings if finding.code in WARNINGS)
    repeated = {code: count for code, count in warnings.items() if count > _MOST_ALIKE}
    seen: Counter[str] = Counter()
    for finding in findings:
        seen[finding.code] += 1
        if finding.code not in repeated or seen[finding.code] <= _SAMPLES:
            place = f"{one_line(finding.file)}:{finding.line}"
            yield f"{place}: {_coloured(finding.severity, finding.message, finding.code)}"
    for code, count in repeated.items():
        remedy = f'`docgen check --format json` lists them, and [[waivers]] with code = "{code}" silences them'
        yield _coloured("warning", f"{count - _SAMPLES} more of this kind, {count} in all; {remedy}", code)


def _coloured(severity: str, message: str, code: str) -> str:
    colour = "red" if severity == "error" else "yellow"
    label = click.style(severity, colour, bold=True)
    tag = click.style(f"[{code}]", dim=True)
    return f"{label}: {one_line(message)} {tag}"


def _as_json(findings: Sequence[Finding]) -> Iterator[str]:
    records = []
    for finding in findings:
        records.append({key: getattr(finding, key) for key in _JSON_KEYS})
    yield json.dumps({"findings": records}, indent=2)


def _as_annotations(findings: Sequence[Finding]) -> Iterator[str]:
    """GitHub puts an annotation on its line only if the path starts at the repository's root."""
    root = _repository_root()
    for finding in findings:
        path = Path(os.path.abspath(finding.file))
        if path.is_relative_to(root):
            path = path.relative_to(root)
        file = _escaped(path.as_posix()).replace(":", "%3A").replace(",", "%2C")
        yield f"::{finding.severity} file={file},line={finding.line},title={finding.code}::{_escaped(finding.message)}"


def _escaped(text: str) -> str:
    return one_line(text).replace("%", "%25")


def _repository_root() -> Path:
    """A checkout may lie in a sub-folder of the workspace, or have no `.git`. Outside both, the current folder."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / ".git").exists():
            return folder
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and here.is_relative_to(os.path.realpath(workspace)):
        return Path(os.path.realpath(workspace))
    return here


_STYLES = {"text": _as_text, "json": _as_json, "github": _as_annotations}
