"""Puts a contract's page together."""

from collections.abc import Iterator

from docgen.meaning.addresses import Anchors, contract_page, decision_page, readable, slug
from docgen.meaning.reasons import reasons
from docgen.meaning.text import Code, Link, Paragraph, Prose, SiteFile, Text, series
from docgen.pages import blame, since
from docgen.pages.changelog import History
from docgen.pages.mentions import Mentions, Unknown
from docgen.pages.model import Example, Field, Notice, Page, Section
from docgen.pages.proofs import Proof, Proven
from docgen.pages.site import Site
from docgen.reading.contracts import Contract
from docgen.schema.nodes import Node
from docgen.tables import cells
from docgen.tables.rows import Note, Row, Table

_MOST_REASONS = 20


class Composer:
    def __init__(self, site: Site, proof: Proof) -> None:
        self.site, self.proof = site, proof
        self._catalog, self._contract = site.catalog, proof.contract
        self._outline = outline = site.outline(proof.contract)
        self._mentions, self._history = Mentions(site, outline), History(site, proof.contract, outline)
        self._anchors = Anchors()
        self._root = outline.scope.document.root
        self.unknown: list[tuple[Node, Unknown]] = []
        """What the prose names in vain, and where."""
        self.notes: list[tuple[Node, str]] = []
        """The version of each "Since" note, and where it is."""

    def page(self) -> Page:
        site, contract, outline = self.site, self._contract, self._outline
        description = self._prose(Note(cells.description(self._root), self._root), None)
        main, *definitions = map(self._section, (outline.main, *outline.definitions))
        title = self._root.keywords.get("title")
        return Page(
            contract,
            outline.scope.page,
            " ".join(title.split()) if isinstance(title, str) else "",
            [*self._facts()],
            [*self._notices()],
            since.with_notes_apart(description),
            main,
            definitions,
            [self._link(other) for other in site.shown(site.uses[contract])],
            [self._link(other) for other in site.shown(site.used_by.get(contract, []))],
            self._history.versions(),
            [self._example(each) for each in self.proof.examples],
            self._download(),
            self.proof.checker,
        )

    def _section(self, table: Table) -> Section:
        is_main = table is self._outline.main
        rows = self._outline.rows if is_main else table.head.descendants()
        return Section(table.name, self._field(table.head), [self._field(row) for row in rows], table.rules)

    def _field(self, row: Row) -> Field:
        description: Prose = ()
        for note in row.notes:
            if note.node is not self._root or note.lead:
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
        if "Since " in note.source and note.node.document is self._root.document:
            for version, text in since.notes_in(prose):
                self.notes.append((note.node, version))
                self._history.note(version, text, row)
        if not note.lead:
            return prose
        if prose and isinstance(prose[0], Paragraph):
            return (Paragraph((*note.lead, *prose[0].text)), *prose[1:])
        return (Paragraph(note.lead), *prose)

    def _example(self, proven: Proven) -> Example:
        name, is_valid, source, failures = proven
        found = reasons(failures, source.value, self._outline.scope) if failures else []
        said = [blame.linked(reason, self._outline, self.site.outline_of) for reason in found[:_MOST_REASONS]]
        said += [(f"And {len(found) - _MOST_REASONS} more.",)] * (len(found) > _MOST_REASONS)
        anchor = self._anchors.claim(f"{'valid' if is_valid else 'rejected'}-{readable(name)}")
        offending = frozenset(reason.at[:-1] if reason.is_missing else reason.at for reason in found)
        return Example(name, anchor, is_valid, source.value, tuple(said), offending)

    def _facts(self) -> Iterator[tuple[str, Text]]:
        contract, document = self._contract, self._root.document
        for label in ("Version", "Owner", "Visibility", "Status", "Compatibility"):
            if fact := getattr(contract, label.lower()):
                yield label, (fact,)
        if contract.decisions:
            found = {name: self.site.decision(name) for name in contract.decisions}
            yield "Decision", series([(Link((n,), decision_page(each)) if each else n,) for n, each in found.items()])
        own_id = self._root.keywords.get(document.draft.id_keyword)
        label = own_id if own_id and isinstance(own_id, str) else contract.name
        yield "Schema", (SiteFile((Code(label),), f"{self._outline.scope.page}.json"),)

    def _notices(self) -> Iterator[Notice]:
        contract, deprecation = self._contract, self._catalog.deprecation(self._contract)
        if contract.status.lower() == "retired":
            yield Notice("Retired", ("This contract is no longer in use.",))
        if deprecation:
            replacement, since_version, remove_after, reason, _ = deprecation
            facts = [f"Since {since_version}. "] * bool(since_version)
            facts += [f"It may be removed after {remove_after}. "] * bool(remove_after)
            other = self._catalog.find(replacement)
            label = (
                Link((replacement,), contract_page(self._catalog, other))
                if other and self.site.shown([other])
                else replacement
            )
            instead: Text = ("Use ", label, " instead. ") if replacement else ()
            yield Notice("Deprecated", (*facts, *instead, f"Reason: {' '.join(reason.split())}" * bool(reason)))
        elif contract.status.lower() == "deprecated":
            yield Notice("Deprecated", ("Do not build anything new on this contract.",))
        majors = self.site.majors.get(contract.id, [contract])
        if contract in majors[:-1]:
            yield Notice("Older major", ("The newest is ", self._link(majors[-1], majors[-1].ref), "."))
        elif contract in majors[1:]:
            yield Notice("Earlier majors", (*series([(self._link(each),) for each in reversed(majors[:-1])]), "."))

    def _link(self, contract: Contract, label: str = "") -> Link:
        return Link((label or slug(self._catalog, contract),), contract_page(self._catalog, contract))

    def _download(self) -> str:
        documents = self.proof.checker.documents
        if any(map(self._outline.scope.withholder, documents)) or self.proof.checker.gaps():
            return ""
        return f"{'bundles' if documents[1:] else 'contracts'}/{slug(self._catalog, self._contract)}.json"
