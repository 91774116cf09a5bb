"""What each keyword about a single value means: in a table, in a sentence and in a comparison."""

from typing import NamedTuple

from docgen.meaning.text import Code, Text, codes
from docgen.spelling import counted
from docgen.values import Json, spell


class Keyword(NamedTuple):
    verb: str
    phrase: str
    """Follows the verb; `{}` stands for the keyword's argument."""
    unit: str = ""
    side: int = 0
    """1 for a lower bound, which tightens as it grows; -1 for an upper bound."""


KEYWORDS = {
    "minimum": Keyword("be", "at least {}", side=1),
    "maximum": Keyword("be", "at most {}", side=-1),
    "exclusiveMinimum": Keyword("be", "greater than {}", side=1),
    "exclusiveMaximum": Keyword("be", "less than {}", side=-1),
    "multipleOf": Keyword("be", "a multiple of {}"),
    "minLength": Keyword("have", "at least {}", "character", 1),
    "maxLength": Keyword("have", "at most {}", "character", -1),
    "format": Keyword("have", "the format {}"),
    "pattern": Keyword("match", "{}"),
    "contentEncoding": Keyword("be", "encoded as {}"),
    "contentMediaType": Keyword("have", "the media type {}"),
    "minItems": Keyword("have", "at least {}", "item", 1),
    "maxItems": Keyword("have", "at most {}", "item", -1),
    "uniqueItems": Keyword("have", "unique items"),
    "minProperties": Keyword("have", "at least {}", "field", 1),
    "maxProperties": Keyword("have", "at most {}", "field", -1),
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
