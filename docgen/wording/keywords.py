"""What each keyword about a single value means: in a table, in a sentence and in a comparison."""

from typing import NamedTuple

from docgen.spelling import counted
from docgen.values import Json, spell
from docgen.wording.text import Code, Text, codes


class Keyword(NamedTuple):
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
FLAGS = ("deprecated", "readOnly", "writeOnly")
_TYPE_NOUNS = {"null": "null", "integer": "an integer", "array": "an array", "object": "an object"}


def constraint(keyword: str, argument: Json) -> str:
    """As the Constraints column spells it."""
    if keyword == "uniqueItems":
        return "unique items"
    return f"{keyword} {argument if isinstance(argument, (str, int)) else spell(argument)}"


def allowed_values(values: list[Json]) -> str:
    """As the Constraints column spells them."""
    return f"= {spell(values[0])}" if len(values) == 1 else "one of " + ", ".join(map(spell, values))


def predicate(keyword: str, argument: Json) -> tuple[str, Text]:
    """The verb and the rest of a sentence that says what the keyword asks."""
    meaning = KEYWORDS[keyword]
    if isinstance(argument, str):
        return meaning.verb, (meaning.phrase.removesuffix("{}"), Code(argument))
    return meaning.verb, (meaning.phrase.format(counted(argument, meaning.unit) if meaning.unit else spell(argument)),)


def any_of_values(values: list[Json]) -> Text:
    return codes(map(spell, values), "or")


def any_of_types(types: tuple[str, ...]) -> str:
    *others, last = (_TYPE_NOUNS.get(name, f"a {name}") for name in types)
    return f"{', '.join(others)} or {last}" if others else last
