"""Sets of JSON types, in which `integer` is a part of `number`."""

from collections.abc import Iterable

from docgen.values import Json, type_of

Types = tuple[str, ...]
"""In the author's order. Where `Types | None` is used, None stands for every type."""

_NUMERIC = frozenset({"integer", "number"})


def common_types(one: Types | None, other: Types | None) -> Types | None:
    """The intersection: `("number", "null")` and `("integer",)` have `("integer",)` in common."""
    if one is None:
        return other
    if other is None:
        return one
    common = []
    for name in one:
        if name in other:
            common.append(name)
        elif name in _NUMERIC and not _NUMERIC.isdisjoint(other):
            common.append("integer")
    return tuple(dict.fromkeys(common))


def any_types(alternatives: Iterable[Types | None]) -> Types | None:
    """The union."""
    names: dict[str, None] = {}
    for types in alternatives:
        if types is None:
            return None
        names |= dict.fromkeys(types)
    return tuple(names)


def types_of_values(values: Iterable[Json]) -> Types:
    return tuple(dict.fromkeys(map(type_of, values)))


def allows(types: Types | None, name: str) -> bool:
    return types is None or name in types


def is_of_type(value: Json, types: Types | None) -> bool:
    name = type_of(value)
    if types is None or name in types:
        return True
    if name == "integer":
        return "number" in types
    return name == "number" and "integer" in types and value == int(value)
