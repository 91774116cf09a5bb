"""Findings and progress, as the terminal and CI show them."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from docgen.findings import Finding, errors
from docgen.spelling import counted

Item = TypeVar("Item")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def report(findings: Sequence[Finding], style: str = "text") -> None:
    ordered = sorted(findings, key=lambda finding: (finding.file, finding.line))
    if style == "json":
        keys = ("severity", "code", "file", "line", "message")
        click.echo(json.dumps({"findings": [{key: getattr(each, key) for key in keys} for each in ordered]}, indent=2))
        return
    for finding in ordered:
        click.echo(_annotation(finding) if style == "github" else _line(finding))


def tally(findings: Sequence[Finding]) -> str:
    failed = len(errors(findings))
    return f"{counted(failed, 'error')}, {counted(len(findings) - failed, 'warning')}"


def one_line(text: str) -> str:
    """Users' text can neither start a line of the log, where CI would obey it, nor steer the terminal."""
    return re.sub(r"^(\s*):(?=:)", r"\1./:", _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)).replace(
        "##[", "## ["
    )


def _line(finding: Finding) -> str:
    severity = click.style(finding.severity, "red" if finding.severity == "error" else "yellow", bold=True)
    code = click.style(f"[{finding.code}]", dim=True)
    return f"{one_line(finding.file)}:{finding.line}: {severity}: {one_line(finding.message)} {code}"


def _annotation(finding: Finding) -> str:
    file = one_line(finding.file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    message = one_line(finding.message).replace("%", "%25")
    return f"::{finding.severity} file={file},line={finding.line},title={finding.code}::{message}"


def progress(items: Iterable[Item], count: int) -> Iterator[Item]:
    with click.progressbar(items, count, "Contracts", hidden=not sys.stderr.isatty(), file=sys.stderr) as bar:
        yield from bar
