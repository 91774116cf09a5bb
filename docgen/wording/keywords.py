"""What each keyword about a single value means: in a table, in a sentence and in a comparison."""

from typing import NamedTuple

from docgen.spelling import counted
from docgen.values import Json, spell
from docgen.wording.text import Code, Text, codes, series


class Keyword(NamedTuple):
    """How a sentence says it: "must have at least 2 items", from `have`, `at least {}` and the unit `item`."""

    verb: str
    phrase: str
    """Follows the verb; `{}` stands for the keyword's argument."""
    unit: str = ""


KEYWORDS = {
    "minimum": Keyword("be", "at least {}"),
    "maximum": Keyword("be", "at most {}"),
    "exclusiveMinimum": Keyword("be", "greater than {}"),
    "exclusiveMaximum": Keyword("be", "less than {}"),
    "multipleOf": Keyword("be", "a multiple of {}"),
    "minLength": Keyword("have", "at least {}", "character"),
    "maxLength": Keyword("have", "at most {}", "character"),
    "format": Keyword("have", "the format {}"),
    "pattern": Keyword("match", "{}"),
    "contentEncoding": Keyword("be", "encoded as {}"),
    "contentMediaType": Keyword("have", "the media type {}"),
    "minItems": Keyword("have", "at least {}", "item"),
    "maxItems": Keyword("have", "at most {}", "item"),
    "uniqueItems": Keyword("have", "unique items"),
    "minProperties": Keyword("have", "at least {}", "field"),
    "maxProperties": Keyword("have", "at most {}", "field"),
}
_OPPOSITES = {
    "minimum": "exclusiveMaximum",
    "maximum": "exclusiveMinimum",
    "exclusiveMinimum": "maximum",
    "exclusiveMaximum": "minimum",
}
FLAGS = ("deprecated", "readOnly", "writeOnly")
HOW_MANY = {"anyOf": "at least one", "oneOf": "exactly one"}
_TYPE_NOUNS = {"null": "null", "integer": "an integer", "array": "an array", "object": "an object"}


def constraint(keyword: str, argument: Json) -> str:
    """As the Constraints column spells it."""
    if keyword == "uniqueItems":
        return "unique items"
    if isinstance(argument, str):
        return f"{keyword} {argument}"
    return f"{keyword} {spell(argument)}"


def value_list(values: list[Json]) -> str:
    return ", ".join(map(spell, values))


def predicate(keyword: str, argument: Json) -> tuple[str, Text]:
    """The verb and the rest of a sentence that says what the keyword asks."""
    meaning = KEYWORDS[keyword]
    if isinstance(argument, str):
        return meaning.verb, (meaning.phrase.removesuffix("{}"), Code(argument))
    amount = counted(argument, meaning.unit) if meaning.unit else spell(argument)
    return meaning.verb, (meaning.phrase.format(amount),)


def opposite(keyword: str, argument: Json) -> Text:
    """For a bound, the rest of a sentence about a value that fails it. Otherwise empty."""
    if keyword in _OPPOSITES:
        return predicate(_OPPOSITES[keyword], argument)[1]
    if unit := KEYWORDS[keyword].unit:
        comparison = "fewer" if keyword.startswith("min") else "more"
        return (f"{comparison} than {counted(argument, unit)}",)
    return ()


def item_count(least: int, most: int | None) -> str:
    """For `minContains` and `maxContains`."""
    if most is None:
        return f"at least {counted(least, 'item')}"
    items = counted(most, "item")
    if least == most:
        return f"exactly {items}"
    if least:
        return f"at least {least} and at most {items}"
    return f"at most {items}"


def any_of_values(values: list[Json]) -> Text:
    return codes(map(spell, values), "or")


def any_of_types(types: tuple[str, ...]) -> str:
    *others, last = (_TYPE_NOUNS.get(name, f"a {name}") for name in types)
    return f"{', '.join(others)} or {last}" if others else last


def discriminator(written: Json) -> Text:
    """OpenAPI 3 writes an object, and the other dialects the field's name. No verdict depends on it."""
    if not isinstance(written, dict):
        written = {"propertyName": written}
    field = written.get("propertyName")
    if not isinstance(field, str):
        return ()
    text: Text = (Code(field), " names the schema that a value follows")
    mapping = written.get("mapping")
    if not mapping or not isinstance(mapping, dict):
        return text
    meanings = [(Code(value), " for ", str(target).rpartition("/")[2]) for value, target in mapping.items()]
    return (*text, ": ", *series(meanings))
