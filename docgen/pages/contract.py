"""Puts a contract's page together."""

from typing import NamedTuple

from docgen.pages import header, since
from docgen.pages.changelog import History
from docgen.pages.examples import examples
from docgen.pages.field_names import FieldNames
from docgen.pages.fixtures import ValidatedContract
from docgen.pages.mentions import UnknownName, link_mentions
from docgen.pages.model import Field, Page, Section
from docgen.pages.site import Site
from docgen.pages.variants import union_numbers
from docgen.schema.nodes import Node
from docgen.tables import cells
from docgen.tables.rows import Note, Row, Table
from docgen.validation.bundles import Bundle, flattened
from docgen.wording.addresses import contract_page, slug
from docgen.wording.text import Items, Link, Paragraph, Prose, Text


class Composition(NamedTuple):
    """A page, with what was noticed in its descriptions on the way. Each node is the one that has the description."""

    page: Page
    validated: ValidatedContract
    unknown_names: list[tuple[Node, UnknownName]]
    since_notes: list[tuple[Node, since.SinceNote]]


def compose(site: Site, validated: ValidatedContract) -> Composition:
    return _Composer(site, validated).compose()


class _Composer:
    """Makes one page: parses and links the descriptions of the outline's rows, and adds all that is around them."""

    def __init__(self, site: Site, validated: ValidatedContract) -> None:
        self._site = site
        self._validated = validated
        self._outline = site.outline(validated.contract)
        self._field_names = FieldNames(self._outline)
        self._history = History(site, validated.contract, self._outline)
        self._root = self._outline.policy.root
        # Where the root is only a reference, the page opens with the description of what it refers to.
        self._described = next(filter(cells.description, self._outline.policy.roots), self._root)
        self._unknown_names: list[tuple[Node, UnknownName]] = []
        self._since_notes: list[tuple[Node, since.SinceNote]] = []

    def compose(self) -> Composition:
        site = self._site
        contract = self._validated.contract
        outline = self._outline

        # The descriptions come first, because the changelog is made of their "Since" notes.
        description = self._prose(Note(cells.description(self._described), self._described), None)
        main = self._section(outline.main)
        definitions = [self._section(table) for table in outline.definitions]
        if self._since_notes:
            description = since.with_notes_apart(description)

        bundle = flattened(self._validated.validator.schema) if self._is_downloadable() else None
        page = Page(
            contract=contract,
            slug=slug(site.catalog, contract),
            address=outline.policy.page,
            title=self._title(),
            facts=header.facts(site, contract, self._root),
            notices=header.notices(site, contract),
            description=description,
            main=main,
            definitions=definitions,
            majors=self._majors(),
            uses=site.links(site.uses[contract]),
            used_by=site.links(site.used_by.get(contract, [])),
            guides=site.writings.naming.get(outline.policy.page, []),
            changelog=self._history.versions(),
            examples=examples(site, self._validated, self._field_names, outline),
            bundle=bundle,
            has_bundle=bundle is not None and not self._is_own_file(bundle),
            validator=self._validated.validator,
            outline=outline,
        )
        return Composition(page, self._validated, self._unknown_names, self._since_notes)

    def _title(self) -> str:
        for node in self._outline.policy.roots:
            if title := node.keywords.get("title"):
                return " ".join(title.split())
        return ""

    def _majors(self) -> list[Link]:
        catalog = self._site.catalog
        majors = self._site.majors.get(self._validated.contract.id, [])
        shown = list(filter(catalog.is_shown, reversed(majors)))
        if len(shown) < 2:
            return []
        return [Link((each.ref.removeprefix(each.id) or each.id,), contract_page(catalog, each)) for each in shown]

    def _is_downloadable(self) -> bool:
        schema = self._validated.validator.schema
        return self._outline.policy.is_all_visible and not schema.unresolved_references()

    def _is_own_file(self, bundle: Bundle) -> bool:
        """Whether the file beside the page serves every validator as well as the bundle would."""
        schema = self._validated.validator.schema
        source = self._site.catalog.registry.source(schema.root.document)
        return not schema.is_whole_document or bundle.value == source.value

    def _section(self, table: Table) -> Section:
        is_main = table is self._outline.main
        rows = self._outline.rows if is_main else list(table.head.descendants())
        head = self._field(table.head)
        fields = [self._field(row) for row in rows]
        return Section(table.name, head, fields, table.rules, union_numbers([table.head, *rows]))

    def _field(self, row: Row) -> Field:
        description: Prose = ()
        meanings = []
        for note in row.notes:
            opens_the_page = note.node is self._described and row is self._outline.main.head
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
            self._history.since(row, description),
            row.aliases,
        )

    def _prose(self, note: Note, row: Row | None) -> Prose:
        prose, unknown_names = link_mentions(note.source, self._site, self._field_names, row)
        for unknown in unknown_names:
            self._unknown_names.append((note.node, unknown))
        # A note in a schema that this one only refers to is about that schema's versions.
        if "Since " in note.source and self._root.holds(note.node):
            for since_note in since.notes_in(prose):
                self._since_notes.append((note.node, since_note))
                self._history.note(since_note.version, since_note.text, row)
        return _led_by(note.lead, prose) if note.lead else prose


def _led_by(lead: Text, prose: Prose) -> Prose:
    """The prose with words such as "Each item: " before it, in its first paragraph if it starts with one."""
    if prose and isinstance(prose[0], Paragraph):
        return (Paragraph((*lead, *prose[0].text)), *prose[1:])
    return (Paragraph(lead), *prose)
