"""What the index, the search and the site's changelog keep of a page."""

import re

import msgspec

from docgen.pages.model import Field, Page, Summary
from docgen.wording.text import Code, Prose, paragraphs, plain

_FIRST_SENTENCE = re.compile(r".*?[.!?](?=\s+[^a-z]|$)|.*")
_VALUES = re.compile(r"(?:\w++: )*+(?:one of |= )(.*)")
_BLURB_LENGTH = 160


def summary(page: Page) -> Summary:
    words = _words(page.description)
    first = _FIRST_SENTENCE.match(words)
    blurb = first[0] if first else ""
    if len(blurb) > _BLURB_LENGTH:
        blurb = blurb[:_BLURB_LENGTH].rpartition(" ")[0] + " …"
    fields = [_searchable(field, "") for field in page.main.fields]
    for section in page.definitions:
        fields += (_searchable(field, section.name) for field in (section.head, *section.fields))
    words += " " + _searchable(page.main.head, "")[2]
    search = msgspec.json.encode([page.address.partition("/")[2], page.title, words, fields]).decode()
    return Summary(page.address, page.title, blurb, page.changelog, search)


def _words(prose: Prose) -> str:
    return " ".join(map(plain, paragraphs(prose))) if prose else ""


def _searchable(field: Field, definition: str) -> tuple[str, str, str, str]:
    """The path, the anchor unless it follows from the path, the allowed values, and the description."""
    values = ""
    for text in field.constraints:
        if isinstance(first := text[0], Code) and (match := _VALUES.match(first.text)):
            values += match[1] + " "
    name = " ".join(filter(None, (definition, field.path, field.label))) if definition or field.label else field.path
    return name, "" if field.anchor == f"field-{name}" else field.anchor, values.rstrip(), _words(field.description)
