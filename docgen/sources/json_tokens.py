"""Finds lines in JSON or JSON5 text. Their parsers keep none, so this runs only when a finding needs one."""

import re
from collections.abc import Callable, Iterator

from docgen.values import Pointer

_TOKEN = re.compile(
    r"""
    (?P<blank> \n | //[^\n]* | /\*.*?\*/ )
    | "(?:[^"\\]+|\\.)*+"
    | '(?:[^'\\]+|\\.)*+'
    | [][{},]
    | [^][{},:"'/\s\ufeff]+
    """,
    re.VERBOSE | re.DOTALL,
)


def tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each bracket, comma, key and scalar as it is written, with its line."""
    line = 1
    for match in _TOKEN.finditer(text):
        if not match["blank"]:
            yield match[0], line
        line += match[0].count("\n")


def positions(text: str, read_key: Callable[[str], str]) -> Iterator[tuple[Pointer, int]]:
    """Each value's pointer, with the line on which it or its key starts."""
    path: list[str | int] = []
    expects_key = False
    for token, line in tokens(text):
        if token in ("]", "}"):
            path.pop()
            expects_key = False
        elif token == ",":
            if isinstance(path[-1], int):
                path[-1] += 1
            else:
                expects_key = True
        elif expects_key:
            path[-1] = read_key(token)
            expects_key = False
            yield tuple(path), line
        else:
            has_key = bool(path) and isinstance(path[-1], str)
            if not has_key:
                yield tuple(path), line
            if token == "[":
                path.append(0)
            elif token == "{":
                path.append("")
                expects_key = True
