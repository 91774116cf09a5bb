"""What can be told only by reading the whole catalog: files that nothing needs, and a catalog that is not in force."""

from collections.abc import Iterator
from itertools import filterfalse

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract, PassedOver
from docgen.catalog.file_names import FileName
from docgen.catalog.out_of_force import out_of_force
from docgen.catalog.recognition import is_data
from docgen.findings import Finding, InputError, Problem, errors
from docgen.sources.folders import file_identity


class Survey:
    """Reads every schema that a contract needs, and every file that none does."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._is_whole = not catalog.settings.only and not (catalog.listing_file and errors(catalog.findings))
        self.passed_over = dict(catalog.passed_over)
        """The files that are no contract and no part of one, by name."""
        self.findings = [*catalog.findings, *catalog.companions.findings, *self._of_fixtures()]
        self.findings += out_of_force(catalog)
        self.findings += self._of_overlaps()
        if catalog.listing:
            self.findings += self._of_withheld_pointers()
        if self._is_whole:
            self.findings += self._of_unneeded()

    def _of_fixtures(self) -> list[Finding]:
        findings = self._catalog.fixture_index.findings
        if self._is_whole:
            return findings
        # Their contracts may be among those that were left out.
        return [finding for finding in findings if finding.code is not Problem.STRAY_FIXTURE]

    def _of_unneeded(self) -> Iterator[Finding]:
        catalog = self._catalog
        needed = catalog.needed_files()
        for name in sorted(needed):
            yield from catalog.registry.warnings.get(name, ())
            self.passed_over.pop(name, None)
        if not catalog.listing:
            return
        for name in catalog.names:
            if name not in needed:
                yield from self._of_unlisted(name)

    def _of_unlisted(self, name: str) -> Iterator[Finding]:
        catalog = self._catalog
        file = catalog.files.path(name)
        try:
            value = catalog.files.source(name).value
        except InputError as error:
            yield from error.findings
            return
        if is_data(value):
            self.passed_over[name] = PassedOver(file, "it holds data, not a schema")
            return
        self.passed_over[name] = PassedOver(file, f"it is not in {catalog.listing_file}")
        file_name = FileName.of(name)
        message = f"this schema is not in {catalog.listing_file} and nothing refers to it, so it has no page"
        if file_name.version:
            message += "; an earlier release has a lower version than the catalog's"
        ref = file_name.id if file_name.major is None else f"{file_name.id}@{file_name.major}"
        yield Finding(Problem.UNLISTED_SCHEMA, file, 1, message, ref)

    def _of_overlaps(self) -> Iterator[Finding]:
        """A published contract's schema is published as it is written, so no withheld one may share a part of it."""
        catalog = self._catalog
        withheld: dict[object, list[tuple[Contract, Address]]] = {}
        for contract in filterfalse(catalog.is_published, catalog.listed):
            for release in contract.releases:
                withheld.setdefault(self._identity(release.address), []).append((contract, release.address))
        if not withheld:
            return
        for published in filter(catalog.is_published, catalog.listed):
            for release in published.releases:
                for contract, address in withheld.get(self._identity(release.address), ()):
                    if overlap := _overlap(address, release.address):
                        relation, remedy = overlap
                        message = f"{contract.ref} is withheld, but {relation} {published.ref}, which is published"
                        message += f" ({release.address}); {remedy}"
                        yield catalog.finding(Problem.BAD_CATALOG, contract, "schema", message)

    def _of_withheld_pointers(self) -> Iterator[Finding]:
        """A slip in one would publish the schema that it was meant for, wherever that is referred to."""
        catalog = self._catalog
        for contract in catalog.listed:
            if not contract.address.pointer or catalog.is_published(contract):
                continue
            try:
                catalog.root(contract)
            except InputError as error:
                if error.findings[0].code is Problem.BAD_REFERENCE:
                    message = f"{contract.ref} withholds nothing, since {error.findings[0].message}"
                    yield catalog.finding(Problem.BAD_CATALOG, contract, "schema", message)

    def _identity(self, address: Address) -> object:
        return file_identity(self._catalog.files.path(address.name))


def _overlap(withheld: Address, published: Address) -> tuple[str, str] | None:
    """How the one lies to the other, and the remedy. They are in one file, perhaps under two names."""
    withheld = withheld._replace(name=published.name)
    if withheld == published:
        return "is also the schema of", "give each its own, or withhold both"
    if published.holds(withheld):
        return "lies inside", "move it out"
    if withheld.holds(published):
        return "holds", "move that out, or withhold it too"
    return None
