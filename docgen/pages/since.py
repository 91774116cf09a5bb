"""The "Since 1.2.0" sentences of authors."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docgen.wording.text import Block, Paragraph, Prose, Span, Text, paragraphs

_SINCE = re.compile(r"Since (?:version |v)?(\d{1,9}\.\d{1,9}\.\d{1,9})(?!\.?\d)")
_SENTENCE_END = re.compile(r"""(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]["'”)]*\s+(?![a-z]+(?:[ ,;)]|\.(?:\s|$)))""")
"""Not the full stop of an abbreviation, nor one that a lower-case word follows."""
_NOTE_START = re.compile(rf"""[.!?]["'”)]*\s+(?={_SINCE.pattern})""")


class SinceNote(NamedTuple):
    """A sentence that starts with "Since" and a version."""

    version: str
    text: Text


def notes_in(prose: Prose) -> Iterator[SinceNote]:
    for text in paragraphs(prose):
        for run in _split(text, _NOTE_START):
            if opening := _opening(run):
                first_sentence = next(_split(run, _SENTENCE_END))
                yield SinceNote(opening[1], first_sentence)


def with_notes_apart(prose: Prose) -> Prose:
    """The prose with each note at the start of a paragraph."""
    blocks: list[Block] = []
    for block in prose:
        if isinstance(block, Paragraph):
            blocks += map(Paragraph, _split(block.text, _NOTE_START))
        else:
            blocks.append(block)
    return tuple(blocks)


def arrival(text: Text) -> str:
    """The version in "Since 1.3.0: ..." or "Since 1.3.0.", which date the field itself and not a change to it."""
    opening = _opening(text)
    if opening and opening.string.startswith((":", "."), opening.end()):
        return opening[1]
    return ""


def _opening(text: Text) -> re.Match[str] | None:
    """The "Since" and the version with which the text starts, if it does."""
    if text and isinstance(text[0], str):
        return _SINCE.match(text[0])
    return None


def _split(text: Text, boundary: re.Pattern[str]) -> Iterator[Text]:
    """The text, cut after each boundary in its plain words. Code and links are never cut."""
    run: list[Span] = []
    for span in text:
        if not isinstance(span, str):
            run.append(span)
            continue
        done = 0
        for match in boundary.finditer(span):
            yield (*run, span[done : match.end()].rstrip())
            run = []
            done = match.end()
        if rest := span[done:]:
            run.append(rest)
    if run:
        yield tuple(run)
