"""JSON Lines: each line that is not blank is a document."""

from collections.abc import Iterator

from docgen.sources import json_format
from docgen.sources.errors import EMPTY, DialectError, ParseError
from docgen.sources.text import json_text, with_line_feeds
from docgen.values import Json, Pointer


def parse(data: bytes) -> list[Json]:
    documents = []
    for number, line in _numbered_lines(data):
        try:
            documents.append(json_format.parse_text(line))
        except DialectError as error:
            raise ParseError(error.cause, number) from None
        except ParseError as error:
            is_unfinished = line.rstrip().endswith(("[", "{", ","))
            hint = "; each line must hold a whole value, or else the name must end in .json" if is_unfinished else ""
            raise ParseError(error.message + hint, number) from None
    if not documents:
        raise ParseError(EMPTY)
    return documents


def positions(data: bytes) -> Iterator[tuple[Pointer, int]]:
    for index, (number, _) in enumerate(_numbered_lines(data)):
        yield (index,), number


def _numbered_lines(data: bytes) -> Iterator[tuple[int, str]]:
    # `splitlines` would also split at characters that a JSON string may hold, such as U+2028.
    lines = with_line_feeds(json_text(data)).split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, line
