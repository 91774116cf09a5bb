"""What validating each contract found, kept from one edit to the next."""

import os
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, Release
from docgen.catalog.fixtures import Fixture
from docgen.findings import Finding
from docgen.pages.fixtures import Validation, validate_contracts

_BATCH = 25
"""So many contracts are validated at a time. A request waits for no more than these."""


class _Inputs(NamedTuple):
    """An unchanged document stays the same object, so these compare quickly."""

    documents: dict[Release, object]
    fixture_places: list[str]


class _Record(NamedTuple):
    inputs: _Inputs
    fixtures: frozenset[str]
    """Their real paths."""
    findings: list[Finding]
    is_faulty: bool


class _Task(NamedTuple):
    contract: Contract
    sound: Collection[Release]
    """The earlier releases that need not be validated again."""


class Validations:
    """Validates only the releases that a change touches, a few contracts at a time. Changed paths are real paths."""

    def __init__(self) -> None:
        self._records: dict[str, _Record] = {}
        self._due: dict[str, _Task] = {}
        """The last is done first."""
        self._last_batch: dict[Contract, Validation] = {}

    @property
    def due(self) -> int:
        """The number of contracts whose findings are not known yet."""
        return len(self._due)

    def findings(self, catalog: Catalog) -> list[Finding]:
        with_findings = {ref: record.findings for ref, record in self._records.items() if record.findings}
        if not with_findings:
            return []
        return [finding for contract in catalog.contracts for finding in with_findings.get(contract.ref, ())]

    def is_faulty(self, contract: Contract) -> bool:
        """Whether its schema has been found to be of no use."""
        record = self._records.get(contract.ref)
        return record is not None and record.is_faulty

    def owners(self, fixture: str) -> list[str]:
        """The `id@major` of each contract that was validated with this file."""
        return [ref for ref, record in self._records.items() if fixture in record.fixtures]

    def of(self, catalog: Catalog, contract: Contract) -> Validation:
        """For its page, which needs the examples as well as the findings."""
        if contract in self._last_batch:
            return self._last_batch[contract]
        record = self._records.get(contract.ref)
        is_sound = record is not None and not record.findings
        return validate_contracts(catalog, [contract], skipped=contract.earlier if is_sound else ())

    def take_catalog(self, catalog: Catalog, changed: Collection[str]) -> list[Contract]:
        """As `take_edit`, for a catalog that was read anew."""
        refs = {contract.ref for contract in catalog.contracts}
        self._records = {ref: record for ref, record in self._records.items() if ref in refs}
        self._due = {}
        return self.take_edit(catalog, catalog.contracts, changed)

    def take_edit(self, catalog: Catalog, contracts: Sequence[Contract], changed: Collection[str]) -> list[Contract]:
        """Of these contracts, keep what was sound and is untouched. The rest become due, and are returned."""
        settings = catalog.settings
        may_touch_fixtures = bool(settings.contracts) or touches(changed, settings.fixtures_folder)
        self._last_batch = {}
        outdated = []
        for contract in reversed(contracts):
            is_touched = may_touch_fixtures and any(touches(changed, each) for each in catalog.fixture_paths(contract))
            unchanged = set() if is_touched else self._unchanged_releases(catalog, contract, changed)
            if len(unchanged) < len(contract.releases):
                self._records.pop(contract.ref, None)
                self._due.pop(contract.ref, None)
                self._due[contract.ref] = _Task(contract, unchanged.intersection(contract.earlier))
                outdated.append(contract)
        return outdated

    def validate_batch(self, catalog: Catalog) -> list[Contract]:
        """Validate some of those that are due. Returns the ones that have findings."""
        self._last_batch = {}
        while self._due and len(self._last_batch) < _BATCH:
            ref, (contract, sound) = self._due.popitem()
            validation = validate_contracts(catalog, [contract], skipped=sound)
            inputs = _inputs(catalog, contract)
            fixtures = _real_paths(catalog.fixtures(contract, findings=[]))
            self._records[ref] = _Record(inputs, fixtures, validation.findings, is_faulty=not validation.sound)
            self._last_batch[contract] = validation
        return [contract for contract, validation in self._last_batch.items() if validation.findings]

    def _unchanged_releases(self, catalog: Catalog, contract: Contract, changed: Collection[str]) -> set[Release]:
        """Those that were sound, and have the same schemas and fixtures as they had then."""
        record = self._records.get(contract.ref)
        if record is None or record.findings or not record.fixtures.isdisjoint(changed):
            return set()
        before = record.inputs
        now = _inputs(catalog, contract)
        if now.fixture_places != before.fixture_places or list(now.documents) != list(before.documents):
            return set()
        return {release for release, documents in now.documents.items() if documents == before.documents[release]}


def touches(changed: Iterable[str], place: str) -> bool:
    """Whether any of the changed paths is the file or folder, or lies inside it or around it."""
    place = os.path.realpath(place) + os.sep
    return any(path.startswith(place) or place.startswith(path + os.sep) for path in changed)


def _real_paths(fixtures: list[Fixture]) -> frozenset[str]:
    """Contracts may share a fixture through a symbolic link. Each folder is resolved once, since that is slow."""
    real_folder = cache(os.path.realpath)
    paths = set()
    for fixture in fixtures:
        folder, name = os.path.split(fixture.file)
        path = os.path.join(real_folder(folder), name)
        paths.add(os.path.realpath(path) if os.path.islink(path) else path)
    return frozenset(paths)


def _inputs(catalog: Catalog, contract: Contract) -> _Inputs:
    registry = catalog.registry
    documents: dict[Release, object] = {}
    for release in contract.releases:
        names = registry.link(release.address.name)
        documents[release] = [(registry.documents.get(name), name in registry.faults) for name in names]
    return _Inputs(documents, catalog.fixture_paths(contract))
