"""What a row's Constraints cell holds, as records. Each gives its own words when a page asks for them."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from docgen.schema.json_types import Types
from docgen.values import Json, spell
from docgen.wording import keywords
from docgen.wording.text import Choices, Code, Text


@dataclass(frozen=True, slots=True)
class EachItem:
    """The items of the array."""


@dataclass(frozen=True, slots=True)
class OfType:
    """The value, where it has one of these types."""

    types: Types


@dataclass(frozen=True, slots=True)
class OfValue:
    """The value, where it is one of these."""

    values: list[Json]


About: TypeAlias = tuple[EachItem | OfType | OfValue, ...]
"""Several schemas may share a row, and this says which is meant. Empty, it is the row's value as a whole.

`(EachItem(), OfType(("string",)))` is about those items that are strings.
"""


class ListedValues(NamedTuple):
    values: list[Json]
    about: About = ()

    def text(self) -> Text:
        if len(self.values) == 1:
            return _code(self.about, f"= {spell(self.values[0])}")
        return (Choices(f"{_prefix(self.about)}one of ", tuple(map(spell, self.values))),)


class Assertion(NamedTuple):
    """A bound, a pattern or the like."""

    keyword: str
    argument: Json
    about: About = ()

    def text(self) -> Text:
        return _code(self.about, keywords.constraint(self.keyword, self.argument))


class Annotation(NamedTuple):
    """The default or the examples."""

    keyword: str
    values: list[Json]
    about: About = ()

    def text(self) -> Text:
        return _code(self.about, f"{self.keyword} {keywords.value_list(self.values)}")


class Flag(NamedTuple):
    """A few set words, such as `deprecated` or `no other fields`."""

    words: str
    about: About = ()
    explanation: Text = ()

    def text(self) -> Text:
        return _code(self.about, self.words) + self.explanation


class Remark(NamedTuple):
    """Free text, which may hold links."""

    words: Text
    about: About = ()

    def text(self) -> Text:
        if self.about:
            return (_prefix(self.about), *self.words)
        return self.words


RowConstraint: TypeAlias = ListedValues | Assertion | Annotation | Flag | Remark


def description_lead(about: About) -> Text:
    """The words before a description that say what it is about, such as "Each item: "."""
    lead: Text = ()
    for part in about:
        match part:
            case EachItem():
                lead = ("Each item: ",)
            case OfType(types):
                lead += (f"As {' or '.join(types)}: ",)
            case OfValue(values):
                lead = (Code(keywords.value_list(values)), ": ")
    return lead


def _code(about: About, words: str) -> Text:
    if about:
        words = _prefix(about) + words
    return (Code(words),)


def _prefix(about: About) -> str:
    prefix = ""
    for part in about:
        match part:
            case EachItem():
                prefix += "items: "
            case OfType(types):
                prefix += f"{' or '.join(types)}: "
            case OfValue(values):
                prefix += f"{keywords.value_list(values)}: "
    return prefix
