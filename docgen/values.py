"""JSON values: their types, their equality and their spelling."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from json.encoder import encode_basestring
from typing import Any, TypeAlias

Json: TypeAlias = Any
Pointer: TypeAlias = tuple[str | int, ...]
Line: TypeAlias = tuple[Pointer, str, str, str]
"""A line of indented JSON: where its value sits, its quoted key if any, its token, and its comma if any."""

_TYPES = {str: "string", bool: "boolean", int: "integer", type(None): "null", dict: "object", list: "array"}
_WORDS = {True: "true", False: "false", None: "null"}


def type_of(value: Json) -> str:
    return _TYPES.get(type(value), "number")


def identity(value: Json) -> Hashable:
    """A key that is equal for values that JSON Schema calls equal: 1 is 1.0, but not true."""
    if isinstance(value, dict):
        return frozenset((name, identity(item)) for name, item in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return (bool, value) if isinstance(value, bool) else value


def distinct(values: Iterable[Json]) -> list[Json]:
    return list({identity(value): value for value in values}.values())


def dig(value: Json, pointer: Iterable[str | int]) -> Json:
    for step in pointer:
        value = value[step]
    return value


def spell(value: Json) -> str:
    """The value as JSON on one line."""
    if isinstance(value, str):
        return encode_basestring(value)
    if value is None or isinstance(value, bool):
        return _WORDS[value]
    if isinstance(value, dict):
        return "{" + ", ".join([f"{spell(name)}: {spell(item)}" for name, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spell, value)) + "]"
    if isinstance(value, Decimal) and abs(value.adjusted()) < 20:
        return format(value, "f")
    return str(value)


def quote(value: Json, limit: int = 60) -> str:
    """The value as a message quotes it: shortened if it is long."""
    text = spell(value)
    if len(text) <= limit:
        return text
    if isinstance(value, str):
        return f'{spell(value[: limit // 2])[:-1]}…" ({len(value)} characters)'
    return text[:limit] + "…"


def abridged(value: Json) -> str:
    """The value on one line, whole in its structure, but with long strings and lists cut short."""
    if isinstance(value, dict):
        items = [f"{quote(name)}: {abridged(item)}" for name, item in value.items()]
        return "{" + ", ".join(items if len(items) <= 50 else [*items[:3], f"… ({len(items)} fields)"]) + "}"
    if isinstance(value, list):
        rest = [f"… ({len(value)} items)"] if len(value) > 6 else []
        return "[" + ", ".join([*map(abridged, value[:2] if rest else value), *rest]) + "]"
    return quote(value)


def lines(value: Json) -> list[Line]:
    found: list[Line] = []

    def add(value: Json, at: Pointer, key: str, comma: str) -> None:
        if not value or not isinstance(value, dict | list):
            found.append((at, key, spell(value), comma))
            return
        named, left = isinstance(value, dict), len(value)
        found.append((at, key, "{" if named else "[", ""))
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            left -= 1
            add(item, (*at, step), spell(step) if named else "", "," if left else "")
        found.append((at, "", "}" if named else "]", comma))

    add(value, (), "", "")
    return found


def indented(value: Json) -> str:
    return "\n".join([f"{'  ' * len(at)}{key}{key and ': '}{token}{comma}" for at, key, token, comma in lines(value)])
