"""What a row's Constraints cell holds, as records. Each gives its own words when a page asks for them."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from docgen.schema.json_types import Types
from docgen.values import Json, spell
from docgen.wording import keywords
from docgen.wording.text import Choices, Code, Text, joined


class EachItem(Struct, frozen=True):
    """The items of the array."""


class OfType(Struct, frozen=True):
    """The value, where it has one of these types."""

    types: Types


class OfValue(Struct, frozen=True):
    """The value, where it is one of these."""

    values: list[Json]


About: TypeAlias = tuple[EachItem | OfType | OfValue, ...]
"""Several schemas may share a row, and this says which is meant. Empty, it is the row's value as a whole.

`(EachItem(), OfType(("string",)))` is about those items that are strings.
"""


class ListedValues(Struct, frozen=True):
    values: list[Json]
    about: About = ()

    def text(self) -> Text:
        if len(self.values) == 1:
            return _code(self.about, f"= {spell(self.values[0])}")
        return (Choices(f"{_prefix(self.about)}one of ", tuple(map(spell, self.values))),)


class Assertion(Struct, frozen=True):
    """A bound, a pattern or the like."""

    keyword: str
    argument: Json
    about: About = ()

    def text(self) -> Text:
        return _code(self.about, keywords.constraint(self.keyword, self.argument))


class Annotation(Struct, frozen=True):
    """The default, the examples or an `x-` key."""

    keyword: str
    values: list[Json]
    about: About = ()

    def text(self) -> Text:
        return _code(self.about, f"{self.keyword} {keywords.value_list(self.values)}")


class Flag(Struct, frozen=True):
    """A few set words, such as `deprecated` or `no other fields`."""

    words: str
    about: About = ()
    explanation: Text = ()

    def text(self) -> Text:
        return _code(self.about, self.words) + self.explanation


class Remark(Struct, frozen=True):
    """Free text, which may hold links."""

    words: Text
    about: About = ()

    def text(self) -> Text:
        if self.about:
            return (_prefix(self.about), *self.words)
        return self.words


class Alternative(Struct, frozen=True):
    """One branch of a union of scalars, as in "or string, `minLength 1`"."""

    conjunction: str
    title: str
    type: str
    """Empty if it goes without saying."""
    records: Sequence["RowConstraint"]
    about: About = ()

    def text(self) -> Text:
        words = [record.text() for record in self.records]
        if self.type:
            words.insert(0, (self.type,))
        named = f"{self.title}: " if self.title else ""
        return (f"{_prefix(self.about)}{self.conjunction} {named}", *joined(", ", words))


RowConstraint: TypeAlias = ListedValues | Assertion | Annotation | Flag | Remark | Alternative


def listed_values(records: Sequence[RowConstraint]) -> list[list[Json]]:
    found = []
    for record in records:
        if isinstance(record, ListedValues):
            found.append(record.values)
        elif isinstance(record, Alternative):
            found += listed_values(record.records)
    return found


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
    """Such as "string: ", "items: " or "string items: ". That what has items is an array goes without saying."""
    if not about:
        return ""
    noun = ""
    types = ""
    values = ""
    for part in about:
        match part:
            case EachItem():
                noun = f"items of {noun}" if noun else "items"
                types = ""
            case OfType():
                types = " or ".join(part.types)
            case OfValue():
                values = keywords.value_list(part.values)
    subject = f"{types} {noun}".strip()
    return "".join(f"{words}: " for words in (subject, values) if words)
