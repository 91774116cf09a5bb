"""What is published, and how the published things refer to each other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from docgen.findings import Finding, Problem
from docgen.meaning.addresses import contract_page, slug
from docgen.meaning.scope import Scope
from docgen.meaning.text import Link, Span
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract, FileName
from docgen.reading.decisions import Decision, decision_number
from docgen.reading.folders import join
from docgen.schema.nodes import Document, Node, Reference, references_from
from docgen.tables.outline import Outline

_CITATION = re.compile(rb"ADR-(\d{1,9})")
_LINK_TO_DECISION = re.compile(rb"[(/](\d{1,9})[\w.-]{0,200}\.md\)")


class Site:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.settings = catalog, catalog.settings
        self.published = [contract for contract in catalog.contracts if catalog.is_published(contract)]
        self.outline = lru_cache(maxsize=64)(self._outline)

    def document(self, contract: Contract) -> Document | None:
        """None if the schema, or one that it needs, is faulty."""
        library = self.catalog.library
        is_sound = library.faults.keys().isdisjoint(library.reach(contract.name))
        return library.documents[contract.name] if is_sound else None

    def _outline(self, contract: Contract) -> Outline:
        """Raises InputError."""
        document = self.catalog.documents(contract.name)[0]
        return Outline(Scope(self.catalog, document, contract_page(self.catalog, contract)))

    def outline_of(self, document: Document) -> Outline | None:
        """Of the page that shows a document which a sound schema refers to."""
        owner = self.catalog.page_owner(document)
        return self.outline(owner) if owner else None

    def references(self, contract: Contract) -> list[Reference]:
        """Those of the contract's own schema, and of the parts of unlisted schemas that it takes in."""
        if not (self.catalog.library.may_refer(contract.name) and (document := self.document(contract))):
            return []

        def is_unlisted(node: Node) -> bool:
            return self.catalog.holder(node.document) is None

        taken = [each.target for each in document.references if each.target and is_unlisted(each.target)]
        return [*document.references, *references_from(taken, is_unlisted)]

    @cached_property
    def uses(self) -> dict[Contract, list[Contract]]:
        """For each contract, the others that it refers to, withheld ones included."""
        found = {}
        for contract in self.catalog.contracts:
            holders = (self.catalog.holder(each.target.document) for each in self.references(contract) if each.target)
            found[contract] = [each for each in dict.fromkeys(holders) if each and each is not contract]
        return found

    @cached_property
    def used_by(self) -> dict[Contract, list[Contract]]:
        found = defaultdict(list)
        for contract, others in self.uses.items():
            for other in others:
                found[other].append(contract)
        return dict(found)

    @cached_property
    def majors(self) -> dict[str, list[Contract]]:
        """The published majors of each id, oldest first."""
        found = defaultdict(list)
        for contract in self.published:
            found[contract.id].append(contract)
        return dict(found)

    def is_shown(self, contract: Contract) -> bool:
        return self.catalog.is_published(contract) and self.catalog.find(contract.ref) is contract

    def links(self, contracts: Iterable[Contract]) -> list[Link]:
        """To those that have a page."""
        shown = filter(self.is_shown, contracts)
        return [Link((slug(self.catalog, each),), contract_page(self.catalog, each)) for each in shown]

    def mention(self, ref: str, label: Span = "") -> Span:
        """A link if the contract has a page; otherwise only the words."""
        contract, label = self.catalog.find(ref), label or ref
        return Link((label,), contract_page(self.catalog, contract)) if contract and self.is_shown(contract) else label

    def namespace(self, contract: Contract) -> str:
        """The folder of its schema, if the id starts with that; in a catalog, else the id's first part."""
        folder = contract.name.rpartition("/")[0].replace("/", ".")
        if contract.id.startswith(f"{folder}."):
            return folder
        return contract.id.partition(".")[0] if self.catalog.listing and "." in contract.id else ""

    @cached_property
    def citers(self) -> dict[int | None, list[Contract]]:
        """For the number of each decision, the contracts that cite it, in the catalog or in their prose."""
        found = defaultdict(list)
        for contract in self.catalog.contracts if self.catalog.decisions else ():
            for number in {*map(decision_number, contract.decisions), *self._cited_in_prose(contract)}:
                found[number].append(contract)
        return dict(found)

    def _cited_in_prose(self, contract: Contract) -> Iterator[int]:
        """For a withheld contract, in every file that it has a part in, to be on the safe side."""
        library, names = self.catalog.library, [contract.name]
        if not self.catalog.is_published(contract):
            reached = filter(
                None, (library.read(name) for each in contract.releases for name in library.reach(each.name))
            )
            names = [each.name for each in reached if self.catalog.holder(each) in (None, contract)]
        for data in map(library.data, names):
            yield from map(int, _CITATION.findall(data))
            yield from map(int, _LINK_TO_DECISION.findall(data)) if b".md)" in data else ()

    @cached_property
    def decisions(self) -> dict[int | None, Decision]:
        """All but those that only withheld contracts cite."""
        return {
            number: decision
            for number, decision in self.catalog.decisions.items()
            if any(map(self.is_shown, self.citers.get(number, []))) or not (number in self.citers or self.settings.only)
        }

    def decision(self, name: str) -> Decision | None:
        return self.decisions.get(decision_number(name))

    def findings(self) -> list[Finding]:
        """Reads all that concerns the catalog as a whole, and says what is wrong with that."""
        catalog, library = self.catalog, self.catalog.library
        names = (release.name for contract in catalog.contracts for release in contract.releases)
        needed = {each for name in names for each in (library.reach(name) if library.may_refer(name) else [name])}
        found = [finding for contract in catalog.contracts for finding in self._of_references(contract)]
        if catalog.listing and not (self.settings.only or catalog.findings):
            found += (self._of_unlisted(name) for name in catalog.names if name not in needed)
        # Reading these may add to the catalog's findings.
        _ = catalog.deprecations, catalog.fixture_folders, self.decisions, self.used_by
        return [*catalog.findings, *found]

    def _of_references(self, contract: Contract) -> Iterator[Finding]:
        is_published = self.catalog.is_published(contract)
        for reference in self.references(contract):
            if reference.is_unresolved:
                why = "is outside the folder, and nothing is fetched: the page links to it, but cannot show its rules"
                yield reference.finding(Problem.OUTSIDE_REFERENCE, why, contract.ref)
            elif reference.target and is_published and (other := self.catalog.withholder(reference.target.document)):
                why = f"leads to {other.ref}, which is withheld: {contract.ref} cannot show its rules"
                yield reference.finding(Problem.WITHHELD_REFERENCE, why, contract.ref)

    def _of_unlisted(self, name: str) -> Finding:
        stem, major, version = FileName.of(name)
        if self.catalog.library.read(name) is None:
            fault = self.catalog.library.faults[name][0]
            if fault.code is Problem.UNREADABLE:
                return fault
        hint = "; an earlier release has a lower version than the catalog's" if version else ""
        message = f"this schema is not in {self.catalog.listing_file} and nothing refers to it, so it has no page{hint}"
        ref = stem.replace("/", ".") + (f"@{major}" if major is not None else "")
        return Finding(Problem.UNLISTED_SCHEMA, join(self.settings.schemas, name), 1, message, ref)
