"""The Type cell of a row."""

from typing import TypeAlias

from docgen.schema.json_types import Types, types_of_values
from docgen.values import Json
from docgen.wording.text import Text, joined

Alternatives: TypeAlias = list[Text] | None
"""What a Type cell lists, such as `string` and `array of integer`. None is anything, and an empty list is nothing."""

AND = " & "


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


def array_of(items: Alternatives) -> Text:
    if not items:
        return ("array",)
    if len(items) > 1 or AND in items[0]:
        return ("array of (", *type_cell(items), ")")
    return ("array of ", *items[0])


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
    return joined(" | ", alternatives) or ("never",)
