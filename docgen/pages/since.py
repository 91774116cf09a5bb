"""The "Since 1.2.0" sentences of authors."""

import re
from collections.abc import Iterator

from docgen.wording.text import Block, Paragraph, Prose, Span, Text, paragraphs

_SINCE = re.compile(r"Since (?:version |v)?(\d{1,9}\.\d{1,9}\.\d{1,9})(?!\.?\d)")
_SENTENCE_END = re.compile(r"""(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]["'”)]*\s+(?![a-z]+(?:[ ,;)]|\.(?:\s|$)))""")
_NOTE_START = re.compile(rf"""[.!?]["'”)]*\s+(?={_SINCE.pattern})""")


def version_of(text: Text) -> str | None:
    """The version with which the text starts, if it is a note."""
    match = _SINCE.match(text[0]) if text and isinstance(text[0], str) else None
    return match[1] if match else None


def _split(text: Text, boundary: re.Pattern[str]) -> Iterator[Text]:
    run: list[Span] = []
    for span in text:
        if isinstance(span, str):
            done = 0
            for match in boundary.finditer(span):
                yield (*run, span[done : match.end()].rstrip())
                run, done = [], match.end()
            span = span[done:]
        if span != "":
            run.append(span)
    if run:
        yield tuple(run)


def with_notes_apart(prose: Prose) -> Prose:
    """Each note starts a paragraph."""
    blocks: list[Block] = []
    for block in prose:
        blocks += map(Paragraph, _split(block.text, _NOTE_START)) if isinstance(block, Paragraph) else [block]
    return tuple(blocks)


def notes_in(prose: Prose) -> Iterator[tuple[str, Text]]:
    """Each note with its version."""
    for text in paragraphs(prose):
        for run in _split(text, _NOTE_START):
            if version := version_of(run):
                yield version, next(_split(run, _SENTENCE_END))


def arrival(text: Text) -> str:
    """The version in "Since 1.3.0: ..." or "Since 1.3.0.", which date the field itself and not a change to it."""
    first = text[0] if text else ""
    match = _SINCE.match(first) if isinstance(first, str) else None
    return match[1] if match and match.string[match.end() :][:1] in (":", ".") else ""
