"""Turns the rows of an outline into the fields of a page, with their descriptions parsed and linked."""

from docgen.catalog.contracts import Contract
from docgen.pages import header, since
from docgen.pages.changelog import History
from docgen.pages.field_names import FieldNames
from docgen.pages.mentions import UnknownName, link_mentions
from docgen.pages.model import Field, Section
from docgen.pages.site import Site
from docgen.pages.variants import union_numbers
from docgen.schema.nodes import Node
from docgen.tables import cells
from docgen.tables.outline import Outline
from docgen.tables.rows import Note, Row, Table
from docgen.wording.text import Items, Paragraph, Prose, Text


class Sections:
    """A contract's description and its tables, with what was noticed in the authors' words on the way."""

    def __init__(self, site: Site, contract: Contract, outline: Outline) -> None:
        self._site = site
        self.outline = outline
        self.field_names = FieldNames(outline)
        self.history = History(site, contract, outline)
        self.unknown_names: list[tuple[Node, UnknownName]] = []
        self.since_notes: list[tuple[Node, since.SinceNote]] = []
        self._root = outline.policy.root
        self._described = header.described(outline.policy)

        self.description = self._prose(Note(cells.description(self._described), self._described), None)
        self.main = self._section(outline.main)
        self.definitions = [self._section(table) for table in outline.definitions]
        if self.since_notes:
            self.description = since.with_notes_apart(self.description)

    def _section(self, table: Table) -> Section:
        is_main = table is self.outline.main
        rows = self.outline.rows if is_main else list(table.head.descendants())
        head = self._field(table.head)
        fields = [self._field(row) for row in rows]
        return Section(table.name, head, fields, table.rules, union_numbers([table.head, *rows]))

    def _field(self, row: Row) -> Field:
        description: Prose = ()
        meanings = []
        for note in row.notes:
            opens_the_page = note.node is self._described and row is self.outline.main.head
            if note.is_meaning:
                meanings.append(self._prose(note, row))
            elif not opens_the_page:
                description += self._prose(note, row)
        if meanings:
            description += (Items(tuple(meanings)),)
        return Field(
            row.anchor,
            row.path,
            row.depth,
            row.label,
            row.within,
            row.type,
            row.required,
            description,
            tuple(row.constraints),
            self.history.since(row, description),
            row.aliases,
        )

    def _prose(self, note: Note, row: Row | None) -> Prose:
        prose, unknown_names = link_mentions(note.source, self._site, self.field_names, row)
        for unknown in unknown_names:
            self.unknown_names.append((note.node, unknown))
        # A note in a schema that this one only refers to is about that schema's versions.
        if "Since " in note.source and self._root.holds(note.node):
            for since_note in since.notes_in(prose):
                self.since_notes.append((note.node, since_note))
                self.history.note(since_note.version, since_note.text, row)
        return _led_by(note.lead, prose) if note.lead else prose


def _led_by(lead: Text, prose: Prose) -> Prose:
    """The prose with words such as "Each item: " before it, in its first paragraph if it starts with one."""
    if prose and isinstance(prose[0], Paragraph):
        return (Paragraph((*lead, *prose[0].text)), *prose[1:])
    return (Paragraph(lead), *prose)
