"""The words after a fence that ask for a block to be validated: `json contract=shop.order@1 rejected`."""

import re
from typing import NamedTuple

from docgen.spelling import typo_of

_LANGUAGES = ("json", "yaml", "yml", "jsonc", "json5")
_WORD = re.compile(r"""(?:"[^"]*"|\S)+""")
_CONTRACT = re.compile(r"""contract=(["']?)([^"']+)\1""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_KEY = re.compile(r"\b([a-z]+)\s*[=:]")
_REF = re.compile(r"[\w.-]+@\d+")
_FOR_REJECTED = ("rejected", "reject", "rejects", "invalid")
_USAGE = "write it as `json contract=shop.order@1`, or with `yaml`, and add `rejected` if it must fail"


class Marker(NamedTuple):
    language: str
    contract: str
    is_valid: bool


class MarkerError(Exception):
    """The words are nearly a marker. Passing over them would leave a block unchecked that its author counts on."""


def read_marker(info: str) -> Marker | None:
    """None for an ordinary block. Words for other tools, such as `title="order.json"`, are let be.

    Raises MarkerError.
    """
    language, *words = _WORD.findall(info) or [""]
    language = language.lower()
    refs = [match[2] for match in map(_CONTRACT.fullmatch, words) if match]
    if len(refs) == 1 and language in _LANGUAGES:
        for word in words:
            if word != "rejected" and _resembles_rejected(word):
                raise MarkerError(f'"{word}" means nothing after a fence; did you mean "rejected"?')
        return Marker(language, refs[0], is_valid="rejected" not in words)
    has_stray_word = language in _LANGUAGES and any(map(_belongs_in_marker, words))
    if has_stray_word or _has_key_like_contract(info):
        raise MarkerError(f'"{info.strip()}" does not mark this block for validation; {_USAGE}')
    return None


def _has_key_like_contract(info: str) -> bool:
    unquoted = _QUOTED.sub("", info)
    keys = _KEY.findall(unquoted.lower())
    return any(map(_resembles_contract, keys))


def _belongs_in_marker(word: str) -> bool:
    return word == "rejected" or _resembles_contract(word.lower()) or _REF.fullmatch(word) is not None


def _resembles_contract(word: str) -> bool:
    return word == "contract" or typo_of(word, ["contract"]) is not None


def _resembles_rejected(word: str) -> bool:
    name = word.lower().partition("=")[0].strip(",;{}()")
    return name in _FOR_REJECTED or typo_of(name, ["rejected"]) is not None
