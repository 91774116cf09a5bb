"""Which contracts and decisions are published, and how they refer to each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from docgen.catalog import edits
from docgen.catalog.catalog import Catalog
from docgen.catalog.citations import cited_by_withheld_files, cited_decisions
from docgen.catalog.contracts import Contract
from docgen.catalog.decisions import Decision, decision_number
from docgen.catalog.survey import Survey
from docgen.findings import Finding, InputError, Problem
from docgen.schema.nodes import Node, Reference, reachable_references
from docgen.schema.schema import Schema
from docgen.tables.outline import Outline
from docgen.wording.addresses import contract_page, slug
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Link, Span


class Publication:
    """The catalog as its readers see it. Making one reads every schema, since any may refer to any other."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.settings = catalog.settings
        self.published = [contract for contract in catalog.contracts if catalog.is_published(contract)]
        self.outline = lru_cache(maxsize=64)(self._outline)
        self.survey = Survey(catalog)
        self.catalog_findings = list(self.survey.findings)
        """What is wrong with the catalog as a whole."""
        self.uses: dict[Contract, list[Contract]] = {}
        """For each contract, the others that it refers to, withheld ones included."""
        self.used_by: dict[Contract, list[Contract]] = defaultdict(list)
        for contract in catalog.contracts:
            references = self._references(contract)
            self.catalog_findings += self._findings_of_references(contract, references)
            self.uses[contract] = self._others_behind(references, contract)
            for other in self.uses[contract]:
                self.used_by[other].append(contract)

    def schema(self, contract: Contract) -> Schema | None:
        """None if the schema, or one that it needs, is faulty."""
        try:
            return self.catalog.registry.schema(contract.address)
        except InputError:
            return None

    def take_edit(self, name: str) -> list[Contract]:
        """As `edits.take_edit`. A file with findings takes a new site too, since their lines may have moved."""
        catalog = self.catalog
        file = catalog.files.path(name)
        if any(finding.file == file for finding in self.catalog_findings):
            return []
        contracts = edits.take_edit(catalog, name)
        if not contracts or catalog.registry.warnings[name]:
            return []
        self.outline.cache_clear()
        for cached in ("citers", "decisions"):
            vars(self).pop(cached, None)
        return contracts

    def outline_of(self, node: Node) -> Outline | None:
        """Of the page that shows a subschema which a sound schema refers to."""
        owner = self.catalog.page_owner(node)
        return self.outline(owner) if owner else None

    @cached_property
    def majors(self) -> dict[str, list[Contract]]:
        """The published majors of each id, oldest first."""
        majors = defaultdict(list)
        for contract in self.published:
            majors[contract.id].append(contract)
        return dict(majors)

    def links(self, contracts: Iterable[Contract]) -> list[Link]:
        """To those that have a page."""
        shown = filter(self.catalog.is_shown, contracts)
        return [Link((slug(self.catalog, each),), contract_page(self.catalog, each)) for each in shown]

    def mention(self, ref: str, label: Span = "") -> Span:
        """A link if the contract has a page; otherwise only the words."""
        label = label or ref
        contract = self.catalog.find(ref)
        if contract and self.catalog.is_shown(contract):
            return Link((label,), contract_page(self.catalog, contract))
        return label

    @cached_property
    def citers(self) -> dict[int | None, list[Contract]]:
        """For the number of each decision, the contracts that cite it."""
        if not self.catalog.decisions:
            return {}
        citers = defaultdict(list)
        for contract in self.catalog.contracts:
            for number in cited_decisions(self.catalog, contract):
                citers[number].append(contract)
        return dict(citers)

    @cached_property
    def decisions(self) -> dict[int | None, Decision]:
        """All but those that only withheld contracts cite. For a part of the catalog, only those that it cites."""
        shown: dict[int | None, Decision] = {}
        withheld = cited_by_withheld_files(self.catalog) if self.catalog.decisions else set()
        for number, decision in self.catalog.decisions.items():
            citers = self.citers.get(number, [])
            stands_alone = not citers and number not in withheld and not self.settings.only
            if stands_alone or any(map(self.catalog.is_shown, citers)):
                shown[number] = decision
        return shown

    def decision(self, name: str) -> Decision | None:
        return self.decisions.get(decision_number(name))

    def _outline(self, contract: Contract) -> Outline:
        """Raises InputError."""
        schema = self.catalog.registry.schema(contract.address)
        return Outline(InliningPolicy(self.catalog, schema, contract_page(self.catalog, contract)))

    def _references(self, contract: Contract) -> list[Reference]:
        """Those of the contract's own schema, and of the parts of unlisted schemas that it takes in."""
        schema = self.schema(contract)
        if schema is None:
            return []

        def is_unlisted(node: Node) -> bool:
            return not self.catalog.holder(node) and not self.catalog.withholder(node)

        own = schema.root.document.references_in(schema.root)
        taken_in = [each.target for each in own if each.target and is_unlisted(each.target)]
        return [*own, *reachable_references(taken_in, is_unlisted)]

    def _others_behind(self, references: list[Reference], contract: Contract) -> list[Contract]:
        holders = dict.fromkeys(self.catalog.holder(each.target) for each in references if each.target)
        return [holder for holder in holders if holder and holder is not contract]

    def _findings_of_references(self, contract: Contract, references: list[Reference]) -> Iterator[Finding]:
        registry = self.catalog.registry
        for reference in references:
            if reference.is_unresolved:
                why = "is outside the folder, and nothing is fetched: the page links to it, but cannot show its rules"
                yield registry.reference_finding(Problem.OUTSIDE_REFERENCE, reference, why, contract.ref)
            withholder = reference.target and self.catalog.withholder(reference.target)
            if withholder and self.catalog.is_published(contract):
                why = f"leads to {withholder.ref}, which is withheld: {contract.ref} cannot show its rules"
                yield registry.reference_finding(Problem.WITHHELD_REFERENCE, reference, why, contract.ref)
