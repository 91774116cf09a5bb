"""What validating each contract found, kept from one edit to the next."""

import os
from collections.abc import Collection, Iterable
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.findings import Finding
from docgen.pages.fixtures import validate_contracts


class _Validation(NamedTuple):
    inputs: object
    """Equal for as long as the contract has the same schemas, and its fixtures the same places."""
    fixtures: frozenset[str]
    """Their absolute paths."""
    findings: list[Finding]


class Validations:
    """Validates only the contracts that a change touches. Changed paths are real paths."""

    def __init__(self) -> None:
        self._by_ref: dict[str, _Validation] = {}

    @property
    def findings(self) -> list[Finding]:
        findings = []
        for validation in self._by_ref.values():
            findings += validation.findings
        return findings

    def owners(self, fixture: str) -> list[str]:
        """The `id@major` of each contract that was validated with this file."""
        return [ref for ref, validation in self._by_ref.items() if fixture in validation.fixtures]

    def redo(self, catalog: Catalog, contracts: Iterable[Contract]) -> None:
        for contract in contracts:
            fixtures = frozenset(os.path.abspath(fixture.file) for fixture in catalog.fixtures(contract, findings=[]))
            findings = validate_contracts(catalog, [contract]).findings
            self._by_ref[contract.ref] = _Validation(_inputs(catalog, contract), fixtures, findings)

    def update(self, catalog: Catalog, changed: Collection[str]) -> None:
        """For a catalog that was read anew: keep what was sound and is untouched, and redo the rest."""
        settings = catalog.settings
        may_touch_fixtures = bool(settings.contracts) or touches(changed, settings.fixtures_folder)
        previous = self._by_ref
        self._by_ref = {}
        for contract in catalog.contracts:
            before = previous.get(contract.ref)
            places = catalog.fixture_paths(contract)
            is_touched = may_touch_fixtures and any(touches(changed, place) for place in places)
            if before and not before.findings and not is_touched and before.inputs == _inputs(catalog, contract):
                self._by_ref[contract.ref] = before
            else:
                self.redo(catalog, [contract])


def touches(changed: Collection[str], place: str) -> bool:
    """Whether any of the changed paths is the file or folder, or lies inside it or around it."""
    place = os.path.realpath(place) + os.sep
    return any(path.startswith(place) or place.startswith(path + os.sep) for path in changed)


def _inputs(catalog: Catalog, contract: Contract) -> object:
    """An unchanged document stays the same object, so these compare quickly."""
    registry = catalog.registry
    documents = []
    for release in contract.releases:
        for name in registry.link(release.address.name):
            documents.append((registry.documents.get(name), name in registry.faults))
    return contract.releases, documents, catalog.fixture_paths(contract)
