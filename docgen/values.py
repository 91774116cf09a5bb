"""JSON values: their types, their equality and their spelling."""

from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal
from json.encoder import encode_basestring
from typing import Any, TypeAlias

Json: TypeAlias = Any
Pointer: TypeAlias = tuple[str | int, ...]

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
    if type(value) is int:
        return str(value)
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


def pointers(value: Json, at: Pointer = ()) -> Iterator[Pointer]:
    """Of the value and of all that it holds."""
    yield at
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from pointers(item, (*at, step))


def json_pointer(pointer: Pointer) -> str:
    """`/a~1b/0` for `("a/b", 0)`."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in pointer)


def pointer_steps(text: str) -> list[str]:
    """`["a/b", "0"]` for `/a~1b/0`."""
    return [token.replace("~1", "/").replace("~0", "~") for token in text.split("/")[1:]]
