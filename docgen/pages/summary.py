"""What the index, the search and the site's changelog keep of a page."""

import re
from typing import NamedTuple

import msgspec

from docgen.pages.faulty import FaultyPage
from docgen.pages.model import Field, Page, Summary
from docgen.tables.rows import Row
from docgen.wording.keywords import value_list
from docgen.wording.text import Prose, paragraphs, plain

_FIRST_SENTENCE = re.compile(r".*?[.!?](?=\s+[^a-z]|$)|.*")
_BLURB_LENGTH = 160


class _SearchEntry(NamedTuple):
    """A field, as the search script reads it."""

    name: str
    anchor: str
    """Empty if it follows from the name."""
    values: str
    description: str


def summary(page: Page) -> Summary:
    description = _words(page.description)
    words = f"{description} {_values(page.outline.main.head)}"
    search = msgspec.json.encode([page.slug, page.title, words, _search_entries(page)]).decode()
    return Summary(page.address, page.title, _blurb(description), page.changelog, search)


def faulty_summary(page: FaultyPage) -> Summary:
    blurb = "Not documented, because its schema has a fault."
    search = msgspec.json.encode([page.slug, "", blurb, []]).decode()
    return Summary(page.address, "", blurb, [], search)


def _blurb(description: str) -> str:
    match = _FIRST_SENTENCE.match(description)
    sentence = match[0] if match else ""
    if len(sentence) <= _BLURB_LENGTH:
        return sentence
    whole_words = sentence[:_BLURB_LENGTH].rpartition(" ")[0]
    return f"{whole_words} …"


def _search_entries(page: Page) -> list[_SearchEntry]:
    entries = []
    for field, row in zip(page.main.fields, page.outline.rows, strict=True):
        entries.append(_search_entry(field, row, ""))
    for section, table in zip(page.definitions, page.outline.definitions, strict=True):
        entries.append(_search_entry(section.head, table.head, section.name))
        for field, row in zip(section.fields, table.head.descendants(), strict=True):
            entries.append(_search_entry(field, row, section.name))
    return entries


def _search_entry(field: Field, row: Row, definition: str) -> _SearchEntry:
    name = field.path
    if definition or field.label:
        name = " ".join(filter(None, (definition, field.path, field.label)))
    anchor = "" if field.anchor == f"field-{name}" else field.anchor
    return _SearchEntry(name, anchor, _values(row), _words(field.description))


def _values(row: Row) -> str:
    return " ".join(map(value_list, row.listed_values))


def _words(prose: Prose) -> str:
    return " ".join(map(plain, paragraphs(prose))) if prose else ""
