"""Strict JSON: no repeated key, no NaN, and numbers that keep their digits."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from docgen.sources.limits import MAX_DEPTH, TOO_DEEP, ParseError, exact_number
from docgen.values import Json, Pointer, spell

_TOKEN = re.compile(r'"(?:[^"\\]+|\\.)*+"|[][{},\n]|[^][{},:"\s]+')
_TRAILING_COMMA = re.compile(r",\s*([]}])")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class _RepeatedKeyError(Exception):
    pass


class _ConstantError(Exception):
    pass


def _object(pairs: list[tuple[str, Json]]) -> Json:
    value = dict(pairs)
    if len(value) < len(pairs):
        raise _RepeatedKeyError
    return value


def _refuse_constant(word: str) -> NoReturn:
    raise _ConstantError(word)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=exact_number, parse_constant=_refuse_constant)


def parse(text: str) -> Json:
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _explained(error) from None
    except RecursionError:
        raise ParseError(TOO_DEEP) from None
    except _ConstantError as error:
        start = next(token.start() for token in _TOKEN.finditer(text) if token[0].startswith(str(error)))
        raise ParseError(f"{error} is not a JSON number", text.count("\n", 0, start) + 1) from None
    except _RepeatedKeyError:
        raise _first_repeat(text) from None
    if text.count("{") + text.count("[") > MAX_DEPTH and _too_deep(value):
        raise ParseError(TOO_DEEP)
    if (escape := _SURROGATE_ESCAPE.search(text)) and re.search("[\ud800-\udfff]", spell(value)):
        raise ParseError("a \\u escape is half of a surrogate pair", text.count("\n", 0, escape.start()) + 1)
    return value


def positions(text: str) -> Iterator[tuple[Pointer, int]]:
    """Each value's pointer, with the line on which it or its key starts."""
    line, expects_key = 1, False
    path: list[str | int] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "]}":
            path.pop()
            expects_key = False
        elif token == ",":
            if isinstance(path[-1], int):
                path[-1] += 1
            else:
                expects_key = True
        elif expects_key:
            path[-1], expects_key = json.loads(token), False
            yield tuple(path), line
        else:
            if not path or isinstance(path[-1], int):
                yield tuple(path), line
            if token in "[{":
                expects_key = token == "{"
                path.append("" if expects_key else 0)


def _explained(error: json.JSONDecodeError) -> ParseError:
    text, line = error.doc, error.lineno
    # Depending on its version, Python points at a trailing comma or at the bracket after it.
    comma = _TRAILING_COMMA.match(text, len(text[: error.pos + 1].rstrip().rstrip("]}").rstrip()) - 1)
    if not text.strip():
        cause = "the file is empty"
    elif comma:
        cause, line = f"a trailing comma before {comma[1]}", text.count("\n", 0, comma.start()) + 1
    else:
        cause = f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at column {error.colno}"
    return ParseError(f"not valid JSON: {cause}", line)


def _first_repeat(text: str) -> ParseError:
    seen: dict[Pointer, int] = {}
    for pointer, line in positions(text):
        if pointer in seen:
            return ParseError(f"the key {spell(pointer[-1])} is repeated; it is first on line {seen[pointer]}", line)
        seen[pointer] = line
    return ParseError("a key is repeated")


def _too_deep(value: Json) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        inner = (item for holder in level for item in (holder.values() if isinstance(holder, dict) else holder))
        level = [item for item in inner if isinstance(item, dict | list)]
    return bool(level)
