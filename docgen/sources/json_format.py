"""Strict JSON, with numbers that keep their digits."""

import json
import re
from collections.abc import Iterator

from docgen.sources import json_tokens
from docgen.sources.errors import DialectError, ParseError, line_at, syntax_error
from docgen.sources.json_rules import checked_object, checked_value
from docgen.sources.limits import TOO_MANY_DIGITS, exact_number, refuse_number
from docgen.sources.text import json_text, with_line_feeds
from docgen.values import Json, Pointer

_DECODER = json.JSONDecoder(object_pairs_hook=checked_object, parse_float=exact_number, parse_constant=refuse_number)
_TRAILING_COMMA = re.compile(r",\s*([]}])")


def parse(data: bytes) -> list[Json]:
    return [parse_text(with_line_feeds(json_text(data)))]


def positions(data: bytes) -> Iterator[tuple[Pointer, int]]:
    text = with_line_feeds(json_text(data))
    for pointer, line in json_tokens.positions(text, json.loads):
        yield (0, *pointer), line


def parse_text(text: str) -> Json:
    return checked_value(text, _load, json.loads)


def _load(text: str) -> Json:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _explained(error) from None
    except ValueError:
        # Integers have no hook, which would be slow, so it is `int` that refuses a long one.
        raise ParseError(TOO_MANY_DIGITS) from None


def _explained(error: json.JSONDecodeError) -> ParseError:
    text = error.doc
    if text.startswith(("//", "/*"), error.pos):
        return DialectError("not valid JSON: it has comments", "rename the file to end in .jsonc", error.lineno)
    # Depending on its version, Python points at a trailing comma or at the bracket after it.
    last_comma = text.rfind(",", 0, error.pos + 1)
    trailing = _TRAILING_COMMA.match(text, max(last_comma, 0))
    if trailing and error.pos < trailing.end():
        cause = f"not valid JSON: a trailing comma before {trailing[1]}"
        return DialectError(cause, "remove it, or rename the file to end in .jsonc", line_at(text, last_comma))
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return syntax_error(f"not valid JSON: {cause} at column {error.colno}", text, error.lineno)
