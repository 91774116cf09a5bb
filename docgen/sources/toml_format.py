"""TOML as JSON values. Dates and times become strings, as RFC 3339 spells them."""

import datetime
import re
import tomllib
from collections.abc import Callable, Iterator
from decimal import Decimal

from docgen.sources.errors import NumberError, ParseError, line_at, syntax_error
from docgen.sources.limits import (
    INTEGER_BOUND,
    MAX_DEPTH,
    TOO_DEEP,
    TOO_MANY_DIGITS,
    check_depth,
    exact_number,
    refuse_number,
)
from docgen.sources.text import utf8_text, with_line_feeds
from docgen.values import Json, Pointer

_STEP = re.compile(r"""[\w-]+|"[^"]*"|'[^']*'""")
_KEY = rf"(?:{_STEP.pattern})(?:\s*\.\s*(?:{_STEP.pattern}))*"
_HEADER = re.compile(rf"\s*(?P<brackets>\[\[?)\s*(?P<key>{_KEY})\s*\]\]?\s*(#|$)")
_ASSIGNMENT = re.compile(rf"\s*(?P<key>{_KEY})\s*=")

_ONE_LINE_STEP = re.compile(r"""[\w-]+|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?""")
_LONG_STRING_OR_COMMENT = r""""{3}(?:[^\\]|\\[\s\S]?)*?(?:"{3,5}|\Z)|'{3}[\s\S]*?(?:'{3,5}|\Z)|#.*"""
_DOTTED_STEPS = rf"(?:{_ONE_LINE_STEP.pattern})(?:[ \t]*\.[ \t]*(?:{_ONE_LINE_STEP.pattern}))*+"
_TOKEN = re.compile(rf"{_LONG_STRING_OR_COMMENT}|(?P<key>{_DOTTED_STEPS})")


def parse(data: bytes) -> list[Json]:
    return _parse(data, _number)


def parse_leniently(data: bytes) -> list[Json]:
    """With `inf` and `nan` too."""
    return _parse(data, float)


def _parse(data: bytes, parse_float: Callable[[str], Decimal | float]) -> list[Json]:
    text = with_line_feeds(utf8_text(data))
    _refuse_deep_keys(text)
    try:
        table = tomllib.loads(text, parse_float=parse_float)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14, only the message has the line.
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else line_at(text, len(text.rstrip()))
        raise syntax_error(f"not valid TOML: {error}", text, line) from None
    except NumberError as error:
        place = re.search(rf"[=,\[]\s*({re.escape(error.written)})", text)
        raise ParseError(error.message, line_at(text, place.start(1)) if place else 1) from None
    except ValueError:
        raise ParseError(TOO_MANY_DIGITS) from None
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    check_depth(table)
    return [_as_json(table)]


def _refuse_deep_keys(text: str) -> None:
    """Before tomllib reads them, since its time grows with the square of the number of steps in `a.b.c`."""
    for token in _TOKEN.finditer(text):
        if token["key"] and len(_ONE_LINE_STEP.findall(token["key"])) > MAX_DEPTH:
            raise ParseError(TOO_DEEP, line_at(text, token.start()))


def positions(data: bytes) -> Iterator[tuple[Pointer, int]]:
    """The line of each table header, and of each key that starts a line."""
    table: Pointer = (0,)
    last_indexes: dict[Pointer, int] = {}
    for number, line in enumerate(with_line_feeds(utf8_text(data)).split("\n"), 1):
        if header := _HEADER.match(line):
            table = _opened_table(header, last_indexes)
            yield table, number
        elif assignment := _ASSIGNMENT.match(line):
            yield (*table, *_steps(assignment["key"])), number


def _opened_table(header: re.Match[str], last_indexes: dict[Pointer, int]) -> Pointer:
    """`[[a]]` adds an item to the array `a`, and a later `[a.b]` is in that item. `last_indexes` keeps the count."""
    *outer_steps, name = _steps(header["key"])
    table: Pointer = (0,)
    for step in outer_steps:
        table = (*table, step)
        if table in last_indexes:
            table = (*table, last_indexes[table])
    table = (*table, name)
    if header["brackets"] == "[":
        return table
    last_indexes[table] = last_indexes.get(table, -1) + 1
    return (*table, last_indexes[table])


def _steps(key: str) -> list[str]:
    return [step.strip("\"'") for step in _STEP.findall(key)]


def _number(written: str) -> Decimal:
    if written.endswith(("inf", "nan")):
        refuse_number(written)
    return exact_number(written)


def _as_json(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _as_json(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, int) and value >= INTEGER_BOUND:
        raise ParseError(TOO_MANY_DIGITS)
    return value
