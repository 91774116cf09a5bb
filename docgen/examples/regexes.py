"""Strings that match a `pattern`. They are only candidates: the validators have the last word.

They are written from the tree of `re._parser`, which is private to Python, so no other module may touch it.
"""

import re
import string
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import cycle, islice, repeat
from random import Random
from typing import Any

_parser = import_module("re._parser")

_Tree = Sequence[tuple[Any, Any]]
"""Operators with their arguments: `ab` is `[(LITERAL, 97), (LITERAL, 98)]`."""

_ALPHABET = "a0A_-. " + string.ascii_letters + string.digits + string.punctuation + "é\n"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_SURROGATES = range(0xD800, 0xE000)
_RANDOM_STRINGS = 16
_LIFELIKE = "1aA2bB3cC4dD5eE6fF7kK8mM9rR0"
_LIFELIKE_WORDS = ("acme", "widget", "main")
_STAND_INS = {r"\(\?<(?=\w)": "(?P<", r"\\p\{Lu\}": "A", r"\\p\{Nd?\}": "0", r"\\[pP]\{[^}]*\}": "a"}
"""What Python is given in place of the ECMA-262 syntax that it lacks: named groups and Unicode properties."""


@lru_cache(maxsize=1024)
def matching(pattern: str, length: int = 0) -> tuple[str, ...]:
    """The shortest first, then one of about `length` characters, then each member of each class, then random ones."""
    tree = _parse(pattern)
    if tree is None:
        return ()
    shortest = _Writer(picks=repeat(0), counts=repeat(0)).write(tree)
    writers = []
    if length > len(shortest):
        writers.append(_Writer(picks=repeat(0), counts=repeat(0), spare=length - len(shortest)))
    for nth in range(len(_ALPHABET)):
        writers.append(_Writer(picks=repeat(nth), counts=repeat(1)))
    for seed in range(_RANDOM_STRINGS):
        dice = map(Random(seed).randrange, repeat(1000))
        writers.append(_Writer(picks=dice, counts=dice))
    others = [writer.write(tree) for writer in writers]
    return tuple(dict.fromkeys([shortest, *others]))


def _parse(pattern: str) -> _Tree | None:
    for syntax, stand_in in _STAND_INS.items():
        pattern = re.sub(syntax, stand_in, pattern)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree: _Tree = _parser.parse(pattern)
    except (re.error, OverflowError, RecursionError):
        return None
    return tree


class _Writer:
    """Walks a pattern's tree and writes one string. Anchors, lookarounds and backreferences write nothing.

    `picks` decide each choice and `counts` each repetition, which also goes on to use up `spare` characters.
    With all picks and counts 0, `(x|y)[0-9]+` gives `x0`; with two characters to spare, `x000`.
    """

    def __init__(self, picks: Iterator[int], counts: Iterator[int], spare: int = 0) -> None:
        self._picks = picks
        self._counts = counts
        self._spare = spare
        self._steps_left = 5000 + 2 * spare

    def write(self, tree: _Tree) -> str:
        return "".join(self._pieces(tree))

    def _pieces(self, tree: _Tree) -> Iterator[str]:
        for operator, argument in tree:
            self._steps_left -= 1
            match str(operator):
                case "LITERAL" if argument not in _SURROGATES:
                    yield chr(argument)
                case "IN" | "NOT_LITERAL" | "ANY":
                    yield self._pick_character(_characters(operator, argument))
                case "BRANCH":
                    _, alternatives = argument
                    yield self.write(self._pick_alternative(alternatives))
                case "SUBPATTERN":
                    *_, group = argument
                    yield self.write(group)
                case "MAX_REPEAT" | "MIN_REPEAT":
                    yield from self._repeat(*argument)

    def _repeat(self, least: int, most: int, tree: _Tree) -> Iterator[str]:
        longest = most if most < 100 else least
        options = (least, max(least, 1), least + 1, least + 3, longest)
        wanted = options[next(self._counts) % len(options)]
        for count in range(most):
            is_extra = count >= wanted
            if self._steps_left <= 0 or (is_extra and self._spare <= 0):
                return
            piece = self._write_without_spare(tree)
            if is_extra:
                self._spare -= max(1, len(piece))
            self._steps_left -= 1
            yield piece

    def _write_without_spare(self, tree: _Tree) -> str:
        """Only the outermost repetition uses up spare characters, so that none is counted twice."""
        spare = self._spare
        self._spare = 0
        piece = self.write(tree)
        self._spare = spare
        return piece

    def _pick_character(self, characters: str) -> str:
        return characters[next(self._picks) % len(characters)]

    def _pick_alternative(self, alternatives: Sequence[_Tree]) -> _Tree:
        return alternatives[next(self._picks) % len(alternatives)]


def _characters(operator: object, argument: Any) -> str:
    """Some of those that a class or a dot stands for; none for any other operator."""
    match str(operator):
        case "IN":
            return _members(tuple(argument))
        case "NOT_LITERAL":
            return _all_but(argument)
        case "ANY":
            return _all_but(ord("\n"))
    return ""


def _all_but(code_point: int) -> str:
    return _ALPHABET.replace(chr(code_point), "")


@lru_cache(maxsize=1024)
def _members(character_class: _Tree) -> str:
    """Some characters of a class such as `[^a-z]`: those of our alphabet, and those that the class itself names."""
    is_negated = False
    named = []
    for operator, argument in character_class:
        match str(operator):
            case "NEGATE":
                is_negated = True
            case "LITERAL":
                named.append(chr(argument))
            case "RANGE":
                first, _ = argument
                named.append(chr(first))
    members = ""
    for character in dict.fromkeys([*_ALPHABET, *filter(str.isprintable, named)]):
        is_listed = any(_covers(str(operator), argument, character) for operator, argument in character_class)
        if is_listed != is_negated:
            members += character
    return members or "a"


def _covers(operator: str, argument: Any, character: str) -> bool:
    """Whether one entry of a character class stands for the character."""
    match operator:
        case "LITERAL":
            return character == chr(argument)
        case "RANGE":
            first, last = argument
            return chr(first) <= character <= chr(last)
        case "CATEGORY":
            name = str(argument)  # Such as CATEGORY_DIGIT or CATEGORY_NOT_DIGIT.
            escape = _CATEGORIES[name.rpartition("_")[2]]
            is_in_category = re.match(escape, character, re.ASCII) is not None
            is_negated = "NOT" in name
            return is_in_category != is_negated
    return False


@lru_cache(maxsize=1024)
def lifelike(pattern: str) -> tuple[str, ...]:
    """Strings with varied letters and digits in place of the shortest run: `ord_1a2b` for `^ord_[0-9a-f]+$`."""
    tree = _parse(pattern)
    if tree is None:
        return ()
    written = [_LifelikeWriter(counts=repeat(count)).write(tree) for count in (3, 1, 0)]
    return tuple(filter(None, written))


class _LifelikeWriter(_Writer):
    """Writes a word where any letters will do, and otherwise the next character of a text that fits the class."""

    def __init__(self, counts: Iterator[int]) -> None:
        super().__init__(picks=repeat(0), counts=counts)
        self._characters = cycle(_LIFELIKE)
        self._words = cycle(_LIFELIKE_WORDS)

    def _repeat(self, least: int, most: int, tree: _Tree) -> Iterator[str]:
        characters = _characters(*tree[0]) if len(tree) == 1 else ""
        if not characters:
            # An optional group, such as `(-beta)?`, is left out.
            return super()._repeat(least, least, tree)
        if set(string.ascii_lowercase).issubset(characters):
            word = next(self._words)
            if least <= len(word) <= most:
                return iter([word])
        if characters.isdigit() and least <= 1:
            # Most often it is a part of a version.
            return super()._repeat(1, 1, tree)
        return super()._repeat(least, most, tree)

    def _pick_character(self, characters: str) -> str:
        for character in islice(self._characters, len(_LIFELIKE)):
            if character in characters:
                return character
        return characters[0]

    def _pick_alternative(self, alternatives: Sequence[_Tree]) -> _Tree:
        """Of `0|[1-9][0-9]*`, the second."""
        return max(alternatives, key=len)
