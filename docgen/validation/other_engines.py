"""Patterns in the engines of other validators: JavaScript's with the `u` flag, which Ajv sets, and Python's `re`."""

import re
import warnings
from functools import lru_cache

from docgen.schema.patterns import portable

_TOKEN = re.compile(r"\\.|\[(?:\\.|[^]\\])*\]|\(\?P?<\w+>|\]", re.DOTALL)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_SYNTAX = frozenset("^$\\.*+?()[]{}|/")
_ESCAPE_OR_GROUP = re.compile(r"\\[pP]\{|\\x\{|\\.|\(\?.|\[:\^?[a-z]+:\]", re.DOTALL)
_NOT_JAVASCRIPT = re.compile(r"\\[^\WbBcdDfknrsStuvwWx\d]|\\x\{|\(\?[a-zA-Z>#]|\[:.*")


@lru_cache(maxsize=4096)
def strict_pattern(pattern: str) -> str:
    r"""The pattern with the same meaning, and without what one of the two engines refuses.

    The `u` flag forbids a needless escape, as in `a\-b`, and a lone `]`. Python has no `(?<name>...)`.
    """
    needs_names = r"\k<" in pattern or "(?P=" in pattern

    def respelt(match: re.Match[str]) -> str:
        token = match[0]
        if token.startswith("["):
            return _ESCAPE.sub(_in_class, token)
        if token.startswith("("):
            return token if needs_names else "("
        if token == "]":
            return r"\]"
        return token[1] if _is_needless(token) else token

    return _TOKEN.sub(respelt, portable(pattern))


def _in_class(match: re.Match[str]) -> str:
    escape = match[0]
    if escape == r"\-" or not _is_needless(escape):
        return escape
    # Doubled, these are operators on sets to some engines.
    return rf"\x{ord(escape[1]):x}" if escape[1] in "&~" else escape[1]


def _is_needless(escape: str) -> bool:
    return not escape[1].isalnum() and escape[1] not in _SYNTAX


@lru_cache(maxsize=4096)
def python_reads(pattern: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, OverflowError):
        return False
    return True


def javascript_reads(pattern: str) -> bool:
    r"""False for what our validator takes beyond ECMA-262, such as `(?i)`, `\A` and `[[:alpha:]]`."""
    return not any(map(_NOT_JAVASCRIPT.fullmatch, _ESCAPE_OR_GROUP.findall(pattern)))
