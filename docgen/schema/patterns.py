"""ECMA-262 patterns, as the validator must be given them, and whether a text matches one."""

import re
from functools import lru_cache

import jsonschema_rs

OF_ANY_NAME = frozenset({"", ".", ".*", ".+", "^.*", "^.+", "^.*$", "^.+$"})
"""The patterns by which authors mean every field's name. Some miss the empty name, or one with a line break."""

_ESCAPE = r"\\[pPu]\{[^}]*\}|\\."
_TOKEN = re.compile(rf"{_ESCAPE}|\[(?:\\.|[^]\\])*\]|\{{\d+(?:,\d*)?\}}|.", re.DOTALL)
_TOKEN_IN_CLASS = re.compile(rf"{_ESCAPE}|.", re.DOTALL)
_CLASS_ESCAPES = (r"\d", r"\D", r"\s", r"\S", r"\w", r"\W")
_WORD = "[A-Za-z0-9_]"
_RESPELLINGS = {
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "{": r"\{",
    "}": r"\}",
}


def matches(pattern: str, text: str) -> bool:
    """A pattern that does not compile matches nothing."""
    compiled = _compiled(pattern)
    return compiled is not None and compiled.is_valid(text)


@lru_cache(maxsize=4096)
def portable(pattern: str) -> str:
    r"""The pattern, spelt so that Rust's engine and Python's read it as a browser does.

    In ECMA-262 `\<` is just `<`, `\b` knows only ASCII letters, a brace that counts nothing is a brace, and the `-` in
    `[\w-.]` is a hyphen. Rust's engine takes the first two for word boundaries of its own, and refuses the others.
    """
    tokens = []
    for token in _TOKEN.findall(pattern):
        if token.startswith("["):
            tokens.append(_portable_class(token))
        else:
            tokens.append(_RESPELLINGS.get(token) or _without_needless_escape(token))
    return "".join(tokens)


def _portable_class(text: str) -> str:
    tokens = list(map(_without_needless_escape, _TOKEN_IN_CLASS.findall(text)))
    for index in range(2, len(tokens) - 2):
        is_beside_class = tokens[index - 1] in _CLASS_ESCAPES or tokens[index + 1] in _CLASS_ESCAPES
        if tokens[index] == "-" and is_beside_class:
            tokens[index] = r"\-"
    return "".join(tokens)


def _without_needless_escape(token: str) -> str:
    is_escape = len(token) == 2 and token[0] == "\\"
    if is_escape and (token[1] in "<>" or not token.isascii()):
        return token[1]
    return token


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> jsonschema_rs.Validator | None:
    try:
        return jsonschema_rs.Draft202012Validator({"pattern": portable(pattern)}, offline=True)
    except jsonschema_rs.ValidationError:
        return None
