"""What the index, the search and the site's changelog keep of a page."""

import re

import msgspec

from docgen.pages import header
from docgen.pages.faulty import FaultyPage
from docgen.pages.mentions import link_mentions
from docgen.pages.model import Field, Page, Summary, Version
from docgen.pages.site import Site
from docgen.tables import cells
from docgen.tables.rows import Row
from docgen.wording.inlining import InliningPolicy
from docgen.wording.keywords import value_list
from docgen.wording.text import Block, Heading, Paragraph, Prose, paragraphs, plain

_FIRST_SENTENCE = re.compile(r".*?[.!?](?=\s+[^a-z]|$)|.*")
_BLURB_LENGTH = 160


class _Part(msgspec.Struct, array_like=True, gc=False):
    """A place within a page that search leads to: a row of a table, or the prose under a heading."""

    name: str
    anchor: str
    """Empty if it is `field-` and the name."""
    values: str
    words: str
    within: str = ""
    """The label of the variant or condition around it."""


class _Record(msgspec.Struct, array_like=True, gc=False):
    """A page, as `assets/search-ranking.js` reads it."""

    kind: str
    address: str
    name: str
    older_major: str
    """Such as `@1`. Empty unless a newer major has a page of the same name."""
    title: str
    values: str
    words: str
    parts: list[_Part]

    def as_json(self) -> str:
        return msgspec.json.encode(self).decode()


class _PageSummary(msgspec.Struct):
    address: str
    title: str
    blurb: str
    changelog: list[Version]
    search: str


def title_and_blurb(site: Site, policy: InliningPolicy) -> tuple[str, str]:
    """Those of the page's summary, without the page: a field's name reads the same whether or not it is linked."""
    description, _ = link_mentions(cells.description(header.described(policy)), site)
    return header.title(policy), _blurb(_words(description))


def summary(page: Page) -> Summary:
    description = _words(page.description)
    record = _contract_record(page, page.title, _values(page.outline.main.head), description, _rows(page))
    return _PageSummary(page.address, page.title, _blurb(description), page.changelog, record.as_json())


def faulty_summary(page: FaultyPage) -> Summary:
    blurb = "Not documented, because its schema has a fault."
    record = _contract_record(page, title="", values="", words=blurb, parts=[])
    return _PageSummary(page.address, "", blurb, [], record.as_json())


def prose_record(kind: str, address: str, name: str, title: str, prose: Prose) -> str:
    """What search keeps of a page of prose, as JSON. A hit shows the `kind`, such as "decision", beside the name."""
    opening: list[Block] = []
    sections: list[tuple[Heading, list[Block]]] = []
    blocks = opening
    for block in prose:
        if isinstance(block, Heading):
            blocks = []
            sections.append((block, blocks))
        else:
            blocks.append(block)
    parts = [_Part(plain(heading.text), heading.anchor, "", _words(tuple(body))) for heading, body in sections]
    return _Record(kind, address, name, "", title, "", _words(tuple(opening)), parts).as_json()


def _contract_record(page: Page | FaultyPage, title: str, values: str, words: str, parts: list[_Part]) -> _Record:
    contract_id = page.contract.id
    older_major = page.slug.removeprefix(contract_id)
    return _Record("contract", page.address, contract_id, older_major, title, values, words, parts)


def prose_blurb(prose: Prose) -> str:
    """The first sentence of the first paragraph."""
    first = next((block for block in prose if isinstance(block, Paragraph)), None)
    return _blurb(plain(first.text)) if first else ""


def _blurb(description: str) -> str:
    match = _FIRST_SENTENCE.match(description)
    sentence = match[0] if match else ""
    if len(sentence) <= _BLURB_LENGTH:
        return sentence
    whole_words = sentence[:_BLURB_LENGTH].rpartition(" ")[0]
    return f"{whole_words} …"


def _rows(page: Page) -> list[_Part]:
    parts = []
    for field, row in zip(page.main.fields, page.outline.rows, strict=True):
        parts.append(_row(field, row, ""))
    for section, table in zip(page.definitions, page.outline.definitions, strict=True):
        parts.append(_row(section.head, table.head, section.name))
        for field, row in zip(section.fields, table.head.descendants(), strict=True):
            parts.append(_row(field, row, section.name))
    return parts


def _row(field: Field, row: Row, definition: str) -> _Part:
    name = field.path
    if definition or field.label:
        name = " ".join(filter(None, (definition, field.path, field.label)))
    anchor = "" if field.anchor == f"field-{name}" else field.anchor
    return _Part(name, anchor, _values(row), _words(field.description), field.within)


def _values(row: Row) -> str:
    return " ".join(map(value_list, row.listed_values))


def _words(prose: Prose) -> str:
    return " ".join(map(plain, paragraphs(prose))) if prose else ""
