"""What JSON, JSON Lines and JSON5 are held to beyond their syntax: the limits, whole characters, one value a key."""

import re
from collections.abc import Callable

from docgen.sources import json_tokens
from docgen.sources.errors import EMPTY, NumberError, ParseError, line_at, repeated_key_error
from docgen.sources.limits import MAX_DEPTH, TOO_DEEP, check_depth
from docgen.values import Json, Pointer, identity, spell

_SURROGATE = re.compile("[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class _RepeatedKeyError(Exception):
    def __init__(self, keys: list[str]) -> None:
        self.keys = keys
        """Those of the object, up to the one that has another value than before."""


def checked_object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """A parser's `object_pairs_hook`. A key may be repeated only with an equal value, since readers pick either."""
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    first_values: dict[str, Json] = {}
    keys = []
    for key, value in pairs:
        keys.append(key)
        first = first_values.setdefault(key, value)
        if first is not value and identity(first) != identity(value):
            raise _RepeatedKeyError(keys)
    return first_values


def checked_value(text: str, load: Callable[[str], Json], read_key: Callable[[str], str]) -> Json:
    """What `load` makes of the text. An error from one of its hooks is given its line."""
    if not text or text.isspace():
        raise ParseError(EMPTY)
    try:
        value = load(text)
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    except NumberError as error:
        lines = (line for token, line in json_tokens.tokens(text) if token.startswith(error.written))
        raise ParseError(error.message, next(lines, 1)) from None
    except _RepeatedKeyError as error:
        raise _at_repeated_key(error.keys, text, read_key) from None
    if text.count("{") + text.count("[") > MAX_DEPTH:
        check_depth(value)
    _check_characters(text, value)
    return value


def _check_characters(text: str, value: Json) -> None:
    """Half of a surrogate pair is no character, and no page could hold it."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ParseError("half of a surrogate pair; save the file as UTF-8", line_at(text, error.start)) from None
    escape = _SURROGATE_ESCAPE.search(text)
    if escape and _SURROGATE.search(spell(value)):
        raise ParseError("a \\u escape is half of a surrogate pair", line_at(text, escape.start()))


def _at_repeated_key(keys: list[str], text: str, read_key: Callable[[str], str]) -> ParseError:
    """Finds the object that starts with these keys."""
    steps: dict[Pointer, list[str | int]] = {}
    lines: dict[Pointer, list[int]] = {}
    for pointer, line in json_tokens.positions(text, read_key):
        steps[pointer] = []
        lines[pointer] = []
        if not pointer:
            continue
        holder = pointer[:-1]
        steps[holder].append(pointer[-1])
        lines[holder].append(line)
        if steps[holder] == keys:
            return repeated_key_error(keys[-1], lines[holder][keys.index(keys[-1])], line)
    return repeated_key_error(keys[-1], 1, 1)
