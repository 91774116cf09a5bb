"""The Type cell of a row."""

from typing import TypeAlias

from docgen.schema.json_types import Types, types_of_values
from docgen.values import Json
from docgen.wording.text import Text, joined

Alternatives: TypeAlias = list[Text] | None
"""What a Type cell lists, such as `string` and `array of integer`. None is anything, and an empty list is nothing."""

AND = " & "
OR = " | "
NOT_ENFORCED = " (type not enforced)"
_INNER_NOT_ENFORCED = {"array": " (item type not enforced)", "map": " (value type not enforced)"}


def type_names(values: list[Json] | None, types: Types | None) -> Types | None:
    """Several listed values are called `enum`, and a single one goes by its type."""
    if values is None:
        return types
    if len(values) > 1:
        return ("enum",)
    return types_of_values(values)


def named(names: Types | None) -> Alternatives:
    if names is None:
        return None
    return [(name,) for name in names]


def container_of(container: str, members: Alternatives) -> Text:
    """Such as `array of string` or `map of (string | null)`."""
    if not members or members == [("any",)]:
        return (container,)
    cell = type_cell(members)
    if len(members) > 1 or AND in cell or OR in cell:
        return (f"{container} of (", *cell, ")")
    if cell[-1] == NOT_ENFORCED:
        cell = (*cell[:-1], _INNER_NOT_ENFORCED[container])
    return (f"{container} of ", *cell)


def not_enforced(implied: Text) -> Text:
    if implied[-1] in _INNER_NOT_ENFORCED.values():
        implied = implied[:-1]
    return (*implied, NOT_ENFORCED)


def either(options: list[Alternatives]) -> Alternatives:
    found: dict[Text, None] = {}
    for alternatives in options:
        if alternatives is None:
            return None
        found |= dict.fromkeys(alternatives)
    return list(found)


def type_cell(alternatives: Alternatives) -> Text:
    if alternatives is None:
        return ("any",)
    if len(alternatives) == 1:
        return alternatives[0]
    return joined(OR, alternatives) or ("never",)
