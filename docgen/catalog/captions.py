"""A fixture's caption: `zero-quantity.md` beside `zero-quantity.json`."""

import os
from typing import NamedTuple

from docgen.findings import Finding, InputError, Problem
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES, read_markdown
from docgen.spelling import typo_of

CAPTION_SUFFIXES = [spelt(suffix) for spelt in (str.lower, str.upper, str.title) for suffix in MARKDOWN_SUFFIXES]


class Caption(NamedTuple):
    file: str = ""
    text: str = ""
    """CommonMark."""
    because: tuple[str, ...] = ()
    """The fields for which the fixture is meant to be rejected."""


def read_caption(file: str) -> Caption:
    """Empty if the name is. Raises InputError."""
    # A link could lead to any file of the machine, which would then be published.
    if not file or os.path.islink(file):
        return Caption()
    markdown = read_markdown(file)
    try:
        facts = markdown.facts()
    except InputError as error:
        raise InputError(*(finding._replace(file=file) for finding in error.findings)) from None
    return Caption(file, markdown.body.strip(), _fields_at_fault(facts, file))


def _fields_at_fault(facts: dict[str, object], file: str) -> tuple[str, ...]:
    for key in facts:
        if typo_of(key, ["because"]):
            raise InputError(Finding(Problem.UNREADABLE, file, 1, f'unknown key "{key}"; did you mean "because"?'))
    because = facts.get("because", [])
    names = because if isinstance(because, list) else [because]
    if not all(isinstance(name, str | int) for name in names):
        raise InputError(Finding(Problem.UNREADABLE, file, 1, '"because" must be a field, or a list of fields'))
    return tuple(map(str, names))
