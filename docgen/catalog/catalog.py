"""The whole input. Contracts are listed at once; schemas, fixtures and decisions are read when first needed."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from docgen.catalog import listing
from docgen.catalog.contracts import Address, Contract, Deprecation
from docgen.catalog.decisions import Decision, read_decisions
from docgen.catalog.fixtures import Fixture, contract_folders, fixtures_in
from docgen.catalog.holders import Holders
from docgen.catalog.locations import Locations
from docgen.catalog.registry import Registry
from docgen.catalog.settings import Settings
from docgen.findings import Finding, Problem, UsageError
from docgen.schema.nodes import Node
from docgen.schema.schema import Schema
from docgen.sources.folders import Folder, join
from docgen.sources.source import Source
from docgen.spelling import did_you_mean


class Catalog:
    def __init__(self, settings: Settings, before: Registry | None = None) -> None:
        self.settings = settings
        self.findings: list[Finding] = []
        """What is wrong with the listing, the folders and the decisions, as far as they have been read."""
        self._locations = locations = Locations(settings, self.findings)
        self.names = dict.fromkeys(locations.schema_names())
        self.listing_file, self.listing = locations.catalog, locations.source(locations.catalog)
        listed = self._distinct(self._list())
        self._holders = Holders(settings.schemas, listed, self.is_published)
        self.contracts = self._selected(listed)
        self._by_ref = {contract.id: contract for contract in self.contracts}
        self._by_ref |= {contract.ref: contract for contract in self.contracts}
        pages_first = [*(contract.address.name for contract in reversed(listed)), *self.names]
        self.registry = Registry(settings.schemas, pages_first, settings.draft, before)

    def find(self, ref: str) -> Contract | None:
        """By `id@major`, or the newest major by its id."""
        return self._by_ref.get(ref)

    def named(self, ref: str) -> Contract:
        if contract := self.find(ref):
            return contract
        raise UsageError(f'there is no contract "{ref}"' + self.suggestion(ref))

    def suggestion(self, ref: str) -> str:
        return did_you_mean(ref, (known for known in self._by_ref if ("@" in known) == ("@" in ref)))

    def is_published(self, contract: Contract) -> bool:
        return contract.visibility.lower() in ("", "public", *map(str.lower, self.settings.visibility))

    def holder(self, node: Node) -> Contract | None:
        """The contract in whose current or earlier release the subschema is written."""
        return self._holders.withholder(node) or self._holders.holder(node)

    def withholder(self, node: Node) -> Contract | None:
        """The withheld contract in which the subschema is written."""
        return self._holders.withholder(node)

    def withholders_of(self, schema: Schema) -> set[Contract]:
        """The withheld contracts of which the schema's JSON holds any part."""
        return self._holders.withholders_of(schema.parts)

    def page_owner(self, node: Node) -> Contract | None:
        """The published contract whose page shows the subschema."""
        holder = self.holder(node)
        if holder and holder.address.name == node.document.name and self.is_shown(holder):
            return holder
        return None

    def is_shown(self, contract: Contract) -> bool:
        """Whether it has a page: it is published, and is among those that were asked for."""
        return self.is_published(contract) and self.find(contract.ref) is contract

    def root(self, contract: Contract) -> Node | None:
        """The subschema at which its current release starts; None if its file is faulty."""
        return self.registry.root_at(contract.address)

    def finding(self, code: Problem, contract: Contract, key: str, message: str) -> Finding:
        """A finding at the contract's entry in the catalog file, or else at its schema."""
        if self.listing and contract.entry is not None:
            return self.listing.finding(code, ("contracts", contract.entry, key), message, contract.ref)
        return Finding(code, join(self.settings.schemas, contract.address.name), 1, message, contract.ref)

    def deprecation(self, contract: Contract) -> Deprecation | None:
        return self.deprecations.get(contract.ref) or self.deprecations.get(contract.id)

    @cached_property
    def deprecations_source(self) -> Source | None:
        return self._locations.source(self._locations.deprecations)

    @cached_property
    def deprecations(self) -> dict[str, Deprecation]:
        return listing.deprecations(self.deprecations_source, self.findings) if self.deprecations_source else {}

    @cached_property
    def decisions(self) -> dict[int, Decision]:
        folder = self._locations.folder("decisions")
        return read_decisions(folder, self.findings) if folder else {}

    def fixtures(self, contract: Contract, findings: list[Finding]) -> list[Fixture]:
        """Valid ones first."""
        root = Folder(self.settings.fixtures or self.settings.schemas, findings)
        folders = self.fixture_folders.get(contract, ())
        found = [fixture for folder in folders for fixture in fixtures_in(root, folder, contract.ref, findings)]
        return sorted(found, key=lambda fixture: not fixture.is_valid)

    @cached_property
    def fixture_folders(self) -> dict[Contract, list[str]]:
        folders = defaultdict(list)
        root = self._locations.folder("fixtures")
        is_listing_whole = not self.settings.only and not any(f.file == self.listing_file for f in self.findings)
        for name, path in contract_folders(root) if root else ():
            if contract := self.find(name):
                folders[contract].append(path)
            elif is_listing_whole:
                message = f'these fixtures are for "{name}", which is no contract' + self.suggestion(name)
                self.findings.append(Finding(Problem.STRAY_FIXTURE, path, 1, message, name))
        return folders

    def _list(self) -> Iterator[Contract]:
        if self.listing:
            yield from listing.from_catalog(self.listing, self.names, self.findings)
        elif not self.listing_file:
            yield from listing.from_file_names(self.settings.schemas, self.names, self.findings)

    def _distinct(self, contracts: Iterable[Contract]) -> list[Contract]:
        """By id and major, without those that would share a page with another."""
        found: dict[str, Contract] = {}
        spellings: dict[str, str] = {}
        for contract in contracts:
            if (other := spellings.setdefault(contract.id.casefold(), contract.id)) != contract.id:
                message = f'the ids "{other}" and "{contract.id}" differ only by letter case, so on macOS and Windows'
                message += " their pages would overwrite each other; rename one"
                self.findings.append(self.finding(Problem.BAD_CATALOG, contract, "id", message))
            elif found.setdefault(contract.ref, contract) is not contract:
                message = f"{contract.ref} is listed twice; an earlier release needs only its file"
                self.findings.append(self.finding(Problem.BAD_CATALOG, contract, "id", message))
        return sorted(found.values(), key=lambda contract: (contract.id, contract.major is None, contract.major))

    def _selected(self, listed: list[Contract]) -> list[Contract]:
        root, only = self.settings.schemas, self.settings.only
        if only:
            self.findings[:] = [f for f in self.findings if f.file in (self.listing_file, join(root, only))]
            inside = [contract for contract in listed if f"{contract.address.name}/".startswith(f"{only}/")]
            listed = inside or ([] if os.path.isdir(join(root, only)) else self._alone(only))
        if not listed and not self.findings:
            why = (
                "holds no JSON or YAML schema"
                if os.path.isdir(root)
                else "is no folder here; name your folder, or run `docgen init`"
            )
            where = self.listing_file or root
            why = "lists none" if self.listing_file else why
            self.findings.append(Finding(Problem.NO_CONTRACTS, where, 1, f"found no contract: {where} {why}"))
        return listed

    def _alone(self, name: str) -> list[Contract]:
        """A file named on the command line that is no contract's page: an earlier release, or an unlisted one."""
        contracts = list(listing.from_file_names(self.settings.schemas, [name], self.findings))
        for contract in contracts:
            if holder := self._holders.at(Address(name)):
                contract.visibility, contract.compatibility = holder.visibility, holder.compatibility
            self._holders.add(Address(name), contract)
        return contracts
