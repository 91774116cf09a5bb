"""The whole input. Contracts are listed at once; their schemas, fixtures and decisions are read when first needed."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse

from docgen.catalog import listing
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.companions import Companions, read_records
from docgen.catalog.contracts import Address, Contract, Deprecation, PassedOver
from docgen.catalog.decisions import Decision
from docgen.catalog.discovery import Discovery
from docgen.catalog.families import contracts_of
from docgen.catalog.files import Files
from docgen.catalog.fixture_places import FixturePlaces
from docgen.catalog.fixtures import Fixture, FixtureIndex
from docgen.catalog.holders import Holders, aliased_addresses
from docgen.catalog.patterns import Pattern
from docgen.catalog.reader import Reader
from docgen.catalog.registry import Registry
from docgen.catalog.resolution import Paths
from docgen.catalog.selection import concerns_selection, nothing_found, selected
from docgen.catalog.settings import Settings
from docgen.catalog.tree import schema_tree
from docgen.catalog.withheld_files import matched_by_entries, named_in_faulty_files, namesakes
from docgen.findings import Finding, InputError, Problem, UsageError, errors
from docgen.schema.nodes import Node
from docgen.schema.schema import Schema
from docgen.sources.source import DATA_SUFFIXES
from docgen.spelling import did_you_mean


class Catalog:
    """The contracts of a project, as its catalog file lists them, or else as its patterns find them."""

    def __init__(self, settings: Settings, before: "Catalog | None" = None) -> None:
        """What `before` has parsed is not parsed again, unless its file has changed."""
        self.settings = settings
        self.findings: list[Finding] = []
        """What is wrong with the list of contracts. A `Survey` finds the rest."""
        self.files: Files = Files(settings.root, before.files if before else None)
        self.listing_file = settings.catalog_file
        self.listing = read_records(settings, self.listing_file, self.findings)
        self._tree = schema_tree(settings, self.findings)
        self.neighbours = Neighbours(self.files, Paths(settings))
        self._discovery = Discovery(settings, self._tree, self.files, self.neighbours, self.findings)
        self.listed = self._distinct(self._list())
        """With those too that the path on the command line leaves out."""
        self.contracts = selected(settings, self.listed)
        self.findings[:] = [each for each in self.findings if concerns_selection(settings, each)]
        if not self.contracts and not errors(self.findings):
            self.findings.append(nothing_found(settings))
        self._holders = Holders(settings.root, list(dict.fromkeys(self.listed + self.contracts)), self.is_published)
        self._by_ref = {contract.id: contract for contract in self.contracts}
        self._by_ref |= {contract.ref: contract for contract in self.contracts}
        self._reader: Reader = Reader(settings, self.files, self.neighbours, self.listed, lambda: self.names)
        if before:
            self._reader.reuse(before._reader)
        self.registry = Registry(self._reader)

    def find(self, ref: str) -> Contract | None:
        """By `id@major`, or the newest major by its id."""
        return self._by_ref.get(ref)

    def named(self, ref: str) -> Contract:
        if contract := self.find(ref):
            return contract
        hint = self.suggestion(ref) or "; `docgen list` shows the ids"
        raise UsageError(f'there is no contract "{ref}"' + hint)

    def suggestion(self, ref: str) -> str:
        return did_you_mean(ref, (known for known in self._by_ref if ("@" in known) == ("@" in ref)))

    def is_published(self, contract: Contract) -> bool:
        return self.settings.publishes(contract.visibility)

    def is_shown(self, contract: Contract) -> bool:
        """Whether it has a page: it is published, and is among those that were asked for."""
        return self.is_published(contract) and self.find(contract.ref) is contract

    @property
    def withholds_anything(self) -> bool:
        visibilities = [contract.visibility for contract in self.listed]
        visibilities += [entry.visibility for entry in self.settings.contracts]
        return not all(map(self.settings.publishes, visibilities))

    def holder(self, node: Node) -> Contract | None:
        """The contract in whose current or earlier release the subschema is written."""
        return self._holders.withholder(node) or self._holders.holder(node) or self._aliased.withholder(node)

    def withholder(self, node: Node) -> Contract | None:
        """The withheld contract in which the subschema is written, or for whose sake it is withheld."""
        if self._holders.holder(node):
            return self._holders.withholder(node)
        around = self._holders.withholder(node) or self._aliased.withholder(node) or self._unreleased.withholder(node)
        return around or self._holders.withholder_inside(node) or self._aliased.withholder_inside(node)

    def withholders_of(self, schema: Schema) -> set[Contract]:
        """The withheld contracts of which the schema's JSON holds any part."""
        found = self._holders.withholders_of(schema.parts)
        # Of a file that is no contract, a bundle takes only what is referred to.
        targets = (reference.target for reference in schema.references)
        if unlisted := [target for target in targets if target and not self._holders.holder(target)]:
            found |= self._aliased.withholders_of(unlisted) or self._unreleased.withholders_of(unlisted)
        return found

    def page_owner(self, node: Node) -> Contract | None:
        """The published contract whose page shows the subschema."""
        holder = self.holder(node)
        if holder and holder.address.name == node.document.name and self.is_shown(holder):
            return holder
        return None

    def root(self, contract: Contract) -> Node | None:
        """The subschema at which its current release starts; None if its file is faulty."""
        return self.registry.root_at(contract.address)

    def finding(self, code: Problem, contract: Contract, key: str, message: str) -> Finding:
        """A finding at the contract's entry in the catalog file, or else at its schema."""
        if self.listing and contract.entry is not None:
            return self.listing.finding(code, ("contracts", contract.entry, key), message, contract.ref)
        return Finding(code, self.files.path(contract.address.name), 1, message, contract.ref)

    def needed_files(self) -> set[str]:
        """The files of the contracts, and all that those refer to. Each is read and linked."""
        addresses = [release.address for contract in self.contracts for release in contract.releases]
        own = dict.fromkeys(address.name for address in addresses)
        # Each step runs over all the files before the next, which keeps its code in the processor's cache.
        for name in own:
            with suppress(InputError):
                self.files.source(name)
        for name in own:
            self.registry.read(name)
        for address in addresses:
            # In a file of named schemas, the references of each are known only once it has been asked for.
            if address.pointer:
                with suppress(InputError):
                    self.registry.root_at(address)
        return {needed for name in own for needed in self.registry.link(name)}

    def deprecation(self, contract: Contract) -> Deprecation | None:
        return self.deprecations.get(contract.ref) or self.deprecations.get(contract.id)

    def fixtures(self, contract: Contract, findings: list[Finding]) -> list[Fixture]:
        """Of all its releases, valid ones first."""
        return self.fixture_index.of(contract, findings)

    def fixture_paths(self, contract: Contract) -> list[str]:
        """The files and folders in which its fixtures are."""
        return self.fixture_index.paths(contract)

    @property
    def passed_over(self) -> dict[str, PassedOver]:
        """The files that fit a pattern for schemas, but gave no contract, by name."""
        return self._discovery.passed_over

    @property
    def matched(self) -> set[str]:
        """The files that a pattern took for schemas or API descriptions."""
        return self._discovery.matched

    @property
    def copied(self) -> set[str]:
        """The files of which a copy was passed over."""
        return self._discovery.copied

    @cached_property
    def names(self) -> dict[str, None]:
        """The JSON and YAML files under the folders where the patterns start."""
        texts = (text.partition("#")[0] for entry in self._discovery.entries for text in entry.schema)
        names: dict[str, None] = {}
        for start in dict.fromkeys(Pattern(text).start for text in texts):
            for name in self._tree.files(Pattern("**"), start):
                if name.lower().endswith(DATA_SUFFIXES):
                    names[name] = None
        return names

    @cached_property
    def by_file(self) -> dict[str, set[Contract]]:
        """The contracts that have a release in each file."""
        by_file: dict[str, set[Contract]] = {}
        for contract in self.contracts:
            for release in contract.releases:
                by_file.setdefault(release.address.name, set()).add(contract)
        return by_file

    @cached_property
    def companions(self) -> Companions:
        return Companions(self.settings)

    @property
    def deprecations(self) -> dict[str, Deprecation]:
        return self.companions.deprecations

    @property
    def decisions(self) -> dict[int, Decision]:
        return self.companions.decisions

    @cached_property
    def fixture_index(self) -> FixtureIndex:
        return FixtureIndex(self._fixture_places, self.listed, self.is_published)

    @cached_property
    def _aliased(self) -> Holders:
        """What the withheld contracts are mere aliases of, where that belongs to no contract."""
        aliased = Holders(self.settings.root, [], self.is_published)
        for contract in filterfalse(self.is_published, self.listed):
            for address in aliased_addresses(contract, self.registry, self._holders):
                aliased.add(address, contract)
            for name in named_in_faulty_files(contract, self.registry, self.files, self.names):
                if name not in self.by_file:
                    aliased.add(Address(name), contract)
        return aliased

    @cached_property
    def withheld_places(self) -> list[tuple[Address, Contract]]:
        """What is withheld by its path, though it may be no release of any contract."""
        if self.listing:
            return list(namesakes(self.settings, self.listed, self.names))
        return list(matched_by_entries(self.settings, self.files, self.neighbours))

    @cached_property
    def _unreleased(self) -> Holders:
        unreleased = Holders(self.settings.root, [], self.is_published)
        for address, contract in self.withheld_places:
            unreleased.add(address, contract)
        return unreleased

    @cached_property
    def _fixture_places(self) -> FixturePlaces:
        return FixturePlaces(self.settings)

    def _list(self) -> Iterable[Contract]:
        if self.listing:
            return listing.listed_contracts(self.listing, self.names, self.findings)
        if self.listing_file:
            return []
        fixtures = self._fixture_places.matched_files() if self.settings.contracts else set()
        return contracts_of(self._discovery.releases(fixtures), self._discovery, self.files, self.findings)

    def _distinct(self, contracts: Iterable[Contract]) -> list[Contract]:
        """By id and major, without those that would share a page with another."""
        code = Problem.BAD_CATALOG if self.listing else Problem.BAD_NAME
        found: dict[str, Contract] = {}
        spellings: dict[str, str] = {}
        for contract in contracts:
            contract.compatibility = contract.compatibility or self.settings.compatibility
            first_spelling = spellings.setdefault(contract.id.casefold(), contract.id)
            if first_spelling != contract.id:
                message = (
                    f'the ids "{first_spelling}" and "{contract.id}" differ only by letter case, so on macOS and '
                    "Windows their pages would overwrite each other; rename one"
                )
                # Left out, a withheld contract would withhold no fixture and no decision, so nothing may be built.
                is_fatal = not self.listing and not self.is_published(contract)
                self.findings.append(self.finding(Problem.BAD_SETTING if is_fatal else code, contract, "id", message))
            elif found.setdefault(contract.ref, contract) is not contract:
                message = f"{contract.ref} is listed twice; an earlier release needs only its file"
                self.findings.append(self.finding(code, contract, "id", message))
        return sorted(found.values(), key=lambda contract: contract.order)
