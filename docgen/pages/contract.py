"""Puts a contract's page together."""

from docgen.pages import header, since
from docgen.pages.changelog import History
from docgen.pages.examples import examples
from docgen.pages.fixtures import Proof
from docgen.pages.mentions import Mentions, Unknown
from docgen.pages.model import Field, Page, Section
from docgen.pages.site import Site
from docgen.schema.nodes import Node
from docgen.tables import cells
from docgen.tables.rows import Note, Row, Table
from docgen.wording.addresses import slug
from docgen.wording.text import Paragraph, Prose


class Composer:
    def __init__(self, site: Site, proof: Proof) -> None:
        self.site, self.proof = site, proof
        self._contract = proof.contract
        self._outline = outline = site.outline(proof.contract)
        self._mentions, self._history = Mentions(site, outline), History(site, proof.contract, outline)
        self._root, roots = outline.policy.root, outline.policy.roots
        self._described = next(filter(cells.description, roots), self._root)
        self.unknown: list[tuple[Node, Unknown]] = []
        """What the prose names in vain, and where."""
        self.notes: list[tuple[Node, str]] = []
        """The version of each "Since" note, and where it is."""

    def page(self) -> Page:
        site, contract, outline = self.site, self._contract, self._outline
        description = self._prose(Note(cells.description(self._described), self._described), None)
        main, *definitions = map(self._section, (outline.main, *outline.definitions))
        title = next(filter(None, (node.keywords.get("title") for node in outline.policy.roots)), "")
        return Page(
            contract,
            outline.policy.page,
            " ".join(title.split()),
            list(header.facts(site, contract, self._root)),
            list(header.notices(site, contract)),
            since.with_notes_apart(description) if self.notes else description,
            main,
            definitions,
            site.links(site.uses[contract]),
            site.links(site.used_by.get(contract, [])),
            self._history.versions(),
            examples(site, outline, self.proof.examples),
            self._download(),
            self.proof.validator,
            outline,
        )

    def _section(self, table: Table) -> Section:
        is_main = table is self._outline.main
        rows = self._outline.rows if is_main else table.head.descendants()
        return Section(table.name, self._field(table.head), [self._field(row) for row in rows], table.rules)

    def _field(self, row: Row) -> Field:
        description: Prose = ()
        for note in row.notes:
            if note.node is not self._described or row is not self._outline.main.head:
                description += self._prose(note, row)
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
            self._history.since(row, description),
            row.aliases,
        )

    def _prose(self, note: Note, row: Row | None) -> Prose:
        prose = self._mentions.prose(note.source, row)
        if self._mentions.unknown:
            self.unknown += ((note.node, unknown) for unknown in self._mentions.unknown)
            self._mentions.unknown.clear()
        if "Since " in note.source and self._root.holds(note.node):
            for version, text in since.notes_in(prose):
                self.notes.append((note.node, version))
                self._history.note(version, text, row)
        if not note.lead:
            return prose
        if prose and isinstance(prose[0], Paragraph):
            return (Paragraph((*note.lead, *prose[0].text)), *prose[1:])
        return (Paragraph(note.lead), *prose)

    def _download(self) -> str:
        schema = self.proof.validator.schema
        if not self._outline.policy.is_all_visible or schema.unresolved_references():
            return ""
        folder = "bundles" if schema.is_whole_document and schema.documents[1:] else "contracts"
        return f"{folder}/{slug(self.site.catalog, self._contract)}.json"
