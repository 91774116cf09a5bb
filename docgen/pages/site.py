"""What is published, and how the published things refer to each other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, FileName
from docgen.catalog.decisions import Decision, decision_number
from docgen.findings import Finding, InputError, Problem
from docgen.schema.nodes import Node, Reference, reachable_references
from docgen.schema.schema import Schema
from docgen.sources.folders import join
from docgen.tables.outline import Outline
from docgen.wording.addresses import contract_page, slug
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Link, Span

_CITATION = re.compile(rb"ADR-(\d{1,9})")
_LINK_TO_DECISION = re.compile(rb"[(/](\d{1,9})[\w.-]{0,200}\.md\)")


class Site:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.settings = catalog, catalog.settings
        self.published = [contract for contract in catalog.contracts if catalog.is_published(contract)]
        self.outline = lru_cache(maxsize=64)(self._outline)

    def schema(self, contract: Contract) -> Schema | None:
        """None if the schema, or one that it needs, is faulty."""
        try:
            return self.catalog.registry.schema(contract.address)
        except InputError:
            return None

    def _outline(self, contract: Contract) -> Outline:
        """Raises InputError."""
        schema = self.catalog.registry.schema(contract.address)
        return Outline(InliningPolicy(self.catalog, schema, contract_page(self.catalog, contract)))

    def outline_of(self, node: Node) -> Outline | None:
        """Of the page that shows a subschema which a sound schema refers to."""
        owner = self.catalog.page_owner(node)
        return self.outline(owner) if owner else None

    def references(self, contract: Contract) -> list[Reference]:
        """Those of the contract's own schema, and of the parts of unlisted schemas that it takes in."""
        schema = self.schema(contract)
        if schema is None:
            return []
        own = schema.root.document.references_in(schema.root)

        def is_unlisted(node: Node) -> bool:
            return self.catalog.holder(node) is None

        taken = [each.target for each in own if each.target and is_unlisted(each.target)]
        return [*own, *reachable_references(taken, is_unlisted)]

    @cached_property
    def uses(self) -> dict[Contract, list[Contract]]:
        """For each contract, the others that it refers to, withheld ones included."""
        found = {}
        for contract in self.catalog.contracts:
            holders = (self.catalog.holder(each.target) for each in self.references(contract) if each.target)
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

    def links(self, contracts: Iterable[Contract]) -> list[Link]:
        """To those that have a page."""
        shown = filter(self.catalog.is_shown, contracts)
        return [Link((slug(self.catalog, each),), contract_page(self.catalog, each)) for each in shown]

    def mention(self, ref: str, label: Span = "") -> Span:
        """A link if the contract has a page; otherwise only the words."""
        contract, label = self.catalog.find(ref), label or ref
        return (
            Link((label,), contract_page(self.catalog, contract))
            if contract and self.catalog.is_shown(contract)
            else label
        )

    def namespace(self, contract: Contract) -> str:
        """The folder of its schema, if the id starts with that; in a catalog, else the id's first part."""
        folder = contract.address.name.rpartition("/")[0].replace("/", ".")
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
        registry, names = self.catalog.registry, [contract.address.name]
        if not self.catalog.is_published(contract):
            reached = filter(
                None, (registry.read(name) for each in contract.releases for name in registry.reach(each.address.name))
            )
            names = [each.name for each in reached if self.catalog.holder(each.root) in (None, contract)]
        for data in map(registry.data, names):
            yield from map(int, _CITATION.findall(data))
            yield from map(int, _LINK_TO_DECISION.findall(data)) if b".md)" in data else ()

    @cached_property
    def decisions(self) -> dict[int | None, Decision]:
        """All but those that only withheld contracts cite."""
        return {
            number: decision
            for number, decision in self.catalog.decisions.items()
            if any(map(self.catalog.is_shown, self.citers.get(number, [])))
            or not (number in self.citers or self.settings.only)
        }

    def decision(self, name: str) -> Decision | None:
        return self.decisions.get(decision_number(name))

    def findings(self) -> list[Finding]:
        """Reads all that concerns the catalog as a whole, and says what is wrong with that."""
        catalog, registry = self.catalog, self.catalog.registry
        names = (release.address.name for contract in catalog.contracts for release in contract.releases)
        needed = {each for name in names for each in registry.reach(name)}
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
                yield self.catalog.registry.reference_finding(Problem.OUTSIDE_REFERENCE, reference, why, contract.ref)
            elif reference.target and is_published and (other := self.catalog.withholder(reference.target)):
                why = f"leads to {other.ref}, which is withheld: {contract.ref} cannot show its rules"
                yield self.catalog.registry.reference_finding(Problem.WITHHELD_REFERENCE, reference, why, contract.ref)

    def _of_unlisted(self, name: str) -> Finding:
        stem, major, version = FileName.of(name)
        if self.catalog.registry.read(name) is None:
            fault = self.catalog.registry.faults[name][0]
            if fault.code is Problem.UNREADABLE:
                return fault
        hint = "; an earlier release has a lower version than the catalog's" if version else ""
        message = f"this schema is not in {self.catalog.listing_file} and nothing refers to it, so it has no page{hint}"
        ref = stem.replace("/", ".") + (f"@{major}" if major is not None else "")
        return Finding(Problem.UNLISTED_SCHEMA, join(self.settings.schemas, name), 1, message, ref)
