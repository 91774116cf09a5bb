"""Near misses between names, and counts in words."""

import difflib
from collections.abc import Iterable


def typo_of(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` misses by letter case, or by one letter added, dropped, changed or swapped."""
    return next((name for name in known if name != word and _one_edit_apart(word.lower(), name.lower())), None)


def _one_edit_apart(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1:
        return False
    start = next(
        (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    one, other = one[start:], other[start:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the nearest known name; empty if none is near."""
    nearest = difflib.get_close_matches(word, sorted(known), n=1)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""


def counted(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def first_few(words: list[str]) -> list[str]:
    return [*words[:3], "…"] if len(words) > 3 else words
