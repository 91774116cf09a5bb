"""The words of a field's name, and what they say of its value."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

_Value = TypeVar("_Value")

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PLURAL_ENDINGS = {"ies": "y", "sses": "ss", "ches": "ch", "xes": "x", "iases": "ias", "s": ""}
_NO_PLURAL = ("ss", "us", "alias", "sis")
_SAY_LITTLE = {("id",), ("name",), ("address",), ("url",), ("code",), ("file",), ("message",)}
_ROLES = {"request", "response", "event", "context", "schema", "config", "data", "info", "object"}
"""Words that end the name of a contract without saying what it is about."""


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """In the singular: `("avatar", "url")` for `avatarURL` and for `avatar_urls`."""
    return tuple(_singular(word.lower()) for word in _WORD.findall(name))


def _singular(word: str) -> str:
    if len(word) < 3 or word.endswith(_NO_PLURAL):
        return word
    for plural, singular in _PLURAL_ENDINGS.items():
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word


def subject_of(contract_id: str) -> str:
    """`create user` for `CreateUserRequest`."""
    words = list(words_of(contract_id))
    while len(words) > 1 and words[-1] in _ROLES:
        words.pop()
    return " ".join(words)


def in_context(name: str, holder: str) -> str:
    """By itself some name says too little: the `id` of a `user` is a user's id."""
    words = words_of(name)
    holder_words = words_of(holder)[-1:]
    if words in _SAY_LITTLE and words != holder_words:
        return " ".join(holder_words + words)
    return name


def by_term(table: dict[str, _Value]) -> dict[str, _Value]:
    """A table for `look_up`, from one in which each key lists several terms."""
    spread = {}
    for terms, value in table.items():
        for term in terms.split():
            spread[term] = value
    return spread


def look_up(table: Mapping[str, _Value], name: str) -> list[_Value]:
    """The last word says what a thing is: `user_id` is an id. Two words may be one term, as `first_name` is."""
    words = words_of(name)
    for term in ("".join(words[-2:]), "".join(words[-1:])):
        if term in table:
            return [table[term]]
    return []
