"""JSON5, of which JSON with comments is a part."""

from collections.abc import Iterator

import json5

from docgen.sources import json_tokens
from docgen.sources.errors import ParseError, line_at, syntax_error
from docgen.sources.json_rules import checked_object, checked_value
from docgen.sources.limits import TOO_DEEP, exact_integer, exact_number, refuse_number
from docgen.sources.text import json_text, with_line_feeds
from docgen.values import Json, Pointer, quote


def parse(data: bytes) -> list[Json]:
    return [checked_value(with_line_feeds(json_text(data)), _load, _read_key)]


def parse_leniently(data: bytes) -> list[Json]:
    """With any number and any repeated key."""
    try:
        return [json5.loads(json_text(data))]
    except ValueError as error:
        raise ParseError(str(error)) from None
    except RecursionError:
        raise ParseError(TOO_DEEP) from None


def positions(data: bytes) -> Iterator[tuple[Pointer, int]]:
    text = with_line_feeds(json_text(data))
    for pointer, line in json_tokens.positions(text, _read_key):
        yield (0, *pointer), line


def _load(text: str) -> Json:
    value, error, offset = json5.parse(
        text,
        object_pairs_hook=lambda pairs: checked_object(list(pairs)),
        parse_float=exact_number,
        parse_int=exact_integer,
        parse_constant=refuse_number,
    )
    if error is None:
        return value
    found = quote(text[offset]) if offset < len(text) else "end of the file"
    column = offset - text.rfind("\n", 0, offset)
    raise syntax_error(f"not valid JSON5: unexpected {found} at column {column}", text, line_at(text, offset))


def _read_key(token: str) -> str:
    """A key may be bare, or in either kind of quotes."""
    members: dict[str, int] = json5.loads("{" + token + ": 0}")
    return next(iter(members))
