"""Strings that match a pattern or have a format. They are only candidates: the validators have the last word."""

import re
import string
import warnings
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module
from itertools import repeat
from random import Random
from typing import Any

_parser = import_module("re._parser")

FORMATS = {
    "date-time": ("2020-01-01T00:00:00Z", "2020-01-01T00:00:00.000000000+01:00"),
    "date": ("2020-01-01",),
    "time": ("00:00:00Z",),
    "duration": ("P1D",),
    "email": ("a@b.example",),
    "idn-email": ("a@b.example", "é@b.example"),
    "hostname": ("a", "a.example"),
    "idn-hostname": ("a", "é.example"),
    "ipv4": ("0.0.0.0", "192.0.2.100"),
    "ipv6": ("::", "2001:db8:1111:2222:3333:4444:5555:6666"),
    "uri": ("a:", "https://a.example/"),
    "iri": ("a:", "https://a.example/é"),
    "uri-reference": ("", "a"),
    "uuid": ("00000000-0000-4000-8000-000000000000",),
    "json-pointer": ("", "/a"),
    "relative-json-pointer": ("0",),
}
_STRETCHY = {
    "date-time": [("2020-01-01T00:00:00.", "0", "Z")],
    "time": [("00:00:00.", "0", "Z")],
    "duration": [("P", "1", "D")],
    "hostname": [("a", ".a", ""), ("aa", ".a", "")],
    # The validator takes a display name before the address, which is the one part of it with no limit.
    "email": [("a@a", ".a", ""), ("a@aa", ".a", ""), ("", "a", " <a@b.example>")],
}
_ALPHABET = "a0A_-. " + string.ascii_letters + string.digits + string.punctuation + "é\n"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_ECMA_ONLY = ((r"\(\?<(?=\w)", "(?P<"), (r"\\p\{Lu\}", "A"), (r"\\p\{Nd?\}", "0"), (r"\\[pP]\{[^}]*\}", "a"))


def stretched(format_name: str, length: int) -> Iterator[str]:
    for start, unit, end in _STRETCHY.get(format_name, ()):
        yield start + unit * ((length - len(start + end)) // len(unit)) + end


@lru_cache(maxsize=1024)
def matching(pattern: str, length: int = 0) -> tuple[str, ...]:
    """The shortest first, then one of about `length` characters, then each member of each class, then random ones."""
    for ecma, python in _ECMA_ONLY:
        pattern = re.sub(ecma, python, pattern)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parser.parse(pattern)
    except (re.error, OverflowError, RecursionError):
        return ()
    shortest = _Writer(repeat(0), repeat(0)).write(tree)
    writers = [_Writer(repeat(0), repeat(0), length - len(shortest))] if length > len(shortest) else []
    writers += (_Writer(repeat(nth), repeat(1)) for nth in range(len(_ALPHABET)))
    writers += (_Writer(picks := map(Random(seed).randrange, repeat(1000)), picks) for seed in range(16))
    return tuple(dict.fromkeys([shortest, *(writer.write(tree) for writer in writers)]))


class _Writer:
    def __init__(self, picks: Iterator[int], counts: Iterator[int], spare: int = 0) -> None:
        """`picks` decide each choice and `counts` each repetition, which also goes on to use up `spare` characters."""
        self._picks, self._counts, self._spare, self._steps = picks, counts, spare, 5000 + 2 * spare

    def write(self, tree: Any) -> str:
        return "".join(self._pieces(tree))

    def _pieces(self, tree: Any) -> Iterator[str]:
        for operator, argument in tree:
            self._steps -= 1
            match str(operator):
                case "LITERAL":
                    yield chr(argument) if not 0xD800 <= argument <= 0xDFFF else ""
                case "IN" | "NOT_LITERAL" | "ANY":
                    yield self._pick(
                        _members(str(operator), tuple(argument) if isinstance(argument, list) else argument)
                    )
                case "BRANCH":
                    yield self.write(self._pick(argument[1]))
                case "SUBPATTERN":
                    yield self.write(argument[-1])
                case "MAX_REPEAT" | "MIN_REPEAT":
                    yield from self._repeat(*argument)

    def _repeat(self, least: int, most: int, tree: Any) -> Iterator[str]:
        options = (least, max(least, 1), least + 1, least + 3, most if most < 100 else least)
        wanted = min(most, options[next(self._counts) % len(options)])
        count = 0
        while self._steps > 0 and (count < wanted or (count < most and self._spare > 0)):
            spare, self._spare = self._spare, 0
            piece = self.write(tree)
            self._spare, self._steps = spare - (count >= wanted) * max(1, len(piece)), self._steps - 1
            count += 1
            yield piece

    def _pick(self, options: Any) -> Any:
        return options[next(self._picks) % len(options)]


@lru_cache(maxsize=1024)
def _members(operator: str, argument: Any) -> str:
    items: Any = argument if operator == "IN" else [("NEGATE", None), ("LITERAL", argument or 10)]
    is_negated = str(items[0][0]) == "NEGATE"
    named = [
        chr(item if str(kind) == "LITERAL" else item[0]) for kind, item in items if str(kind) in ("LITERAL", "RANGE")
    ]
    pool = dict.fromkeys([*_ALPHABET, *(each for each in named if each.isprintable())])
    return "".join(each for each in pool if any(_holds(str(k), item, each) for k, item in items) != is_negated) or "a"


def _holds(kind: str, item: Any, character: str) -> bool:
    if kind == "CATEGORY":
        is_in = re.match(_CATEGORIES[str(item).rpartition("_")[2]], character, re.ASCII) is not None
        return is_in != ("NOT" in str(item))
    return ord(character) == item if kind == "LITERAL" else kind == "RANGE" and item[0] <= ord(character) <= item[1]
