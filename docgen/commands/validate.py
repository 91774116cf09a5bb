"""`docgen validate`: a verdict on each document of each file."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from docgen.api import load
from docgen.findings import Finding, InputError, Problem
from docgen.sources.source import Excerpt, parse_documents, read_documents
from docgen.spelling import counted


class Verdicts(NamedTuple):
    findings: list[Finding]
    summary: str


def validate(contract: str, files: Sequence[str], schemas: str | None) -> Verdicts:
    """A file that cannot be read counts as one document that is not valid."""
    contracts = load(schemas)
    findings: list[Finding] = []
    total = 0
    valid = 0
    for file in files:
        try:
            documents = _documents(file)
        except InputError as error:
            findings += error.findings
            total += 1
            continue
        total += len(documents)
        for document in documents:
            result = contracts.validate(contract, document.value)
            if result.valid:
                valid += 1
            for violation in result.errors:
                findings.append(document.finding(Problem.INVALID_VALUE, violation.pointer, violation.message))
    noun = "file" if total == len(files) else "document"
    return Verdicts(findings, f"{valid} of {counted(total, noun)} valid for {contract}.")


def _documents(file: str) -> list[Excerpt]:
    if file == "-":
        return parse_documents("<stdin>", sys.stdin.buffer.read())
    return read_documents(file)
