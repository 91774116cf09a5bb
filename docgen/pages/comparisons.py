"""The outcomes that the changelogs tell of. Each pair of releases is compared once, and again only if it is edited."""

from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract, Release
from docgen.compatibility.old_fixtures import valid_fixtures, values_in
from docgen.findings import InputError
from docgen.pages.site import Site
from docgen.wording.addresses import contract_page

if TYPE_CHECKING:
    from docgen.compatibility.detached import Detached
    from docgen.compatibility.verdict import Outcome


class Pair(NamedTuple):
    """Two releases, to be compared for a page."""

    old: Address
    new: Address
    promise: str
    page: str
    fixtures: tuple[str, ...]
    """The files of the old release's valid fixtures, which are tried as witnesses."""


Found = dict[Pair, "Detached | None"]


class Pairs:
    """Makes the pairs of one contract's releases."""

    def __init__(self, catalog: Catalog, contract: Contract) -> None:
        self._catalog = catalog
        self._contract = contract
        self._page = contract_page(catalog, contract)
        self._fixtures = catalog.fixtures(contract, findings=[])

    def between(self, old: Release, new: Release) -> Pair:
        files = valid_fixtures(self._fixtures, old)
        return Pair(old.address, new.address, self._contract.promise, self._page, files)

    def from_major(self, previous: Contract) -> Pair:
        """The step from the last release of the major before to the first of this one."""
        files = valid_fixtures(self._catalog.fixtures(previous, findings=[]), previous.releases[-1])
        return Pair(previous.address, self._contract.releases[0].address, "backward", self._page, files)

    def consecutive(self) -> list[Pair]:
        return [self.between(old, new) for old, new in pairwise(self._contract.releases)]


class _Kept(NamedTuple):
    inputs: object
    """Equal for as long as the outcome holds."""
    found: "Detached | None"


class Comparisons:
    """An outcome is None if either release cannot be read."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._kept: dict[Pair, _Kept] = {}

    def outcome(self, pair: Pair) -> "Outcome | None":
        found = self.find(pair)
        return found.outcome if found else None

    def find(self, pair: Pair) -> "Detached | None":
        inputs = self._inputs(pair)
        if pair not in self._kept or self._kept[pair].inputs != inputs:
            self._kept[pair] = _Kept(inputs, self._compare(pair))
        return self._kept[pair].found

    def known(self, pair: Pair) -> "Detached | None":
        """The outcome, if it has been found already."""
        return self.find(pair) if pair in self._kept else None

    @property
    def count(self) -> int:
        return len(self._kept)

    def found_after(self, count: int) -> Found:
        """All but the first so many."""
        return {pair: kept.found for pair, kept in islice(self._kept.items(), count, None)}

    def keep(self, found: Found) -> None:
        """Take what another process found."""
        for pair in found.keys() - self._kept.keys():
            self._kept[pair] = _Kept(self._inputs(pair), found[pair])

    def take_over(self, before: "Comparisons") -> None:
        """From an earlier reading with the same settings, unless a change may now link or withhold other things."""
        if before._kept and _listing(before._catalog) == _listing(self._catalog):
            self._kept = before._kept

    def _inputs(self, pair: Pair) -> object:
        """An unchanged document stays the same object, so these compare quickly."""
        catalog = self._catalog
        try:
            schemas = [catalog.registry.schema(pair.old), catalog.registry.schema(pair.new)]
            fixtures = [Path(file).read_bytes() for file in pair.fixtures]
        except (InputError, OSError):
            # Equal to nothing else, so that what was found with a faulty file is not used again.
            return object()
        documents = [schema.documents for schema in schemas]
        withheld = {contract.ref for schema in schemas for contract in catalog.withholders_of(schema)}
        return documents, withheld, fixtures

    def _compare(self, pair: Pair) -> "Detached | None":
        # Most catalogs keep no earlier release, and their builds need not load the comparison.
        from docgen.compatibility.detached import detached
        from docgen.compatibility.verdict import compare
        from docgen.compatibility.version import Version

        try:
            old = Version(self._catalog, pair.old, pair.page)
            new = Version(self._catalog, pair.new, pair.page)
            return detached(compare(old, new, pair.promise, values_in(pair.fixtures)), old.schema, new.schema)
        except InputError:
            return None


_of_sites: WeakKeyDictionary[Site, Comparisons] = WeakKeyDictionary()


def comparisons_of(site: Site) -> Comparisons:
    """They last as long as the site."""
    if site not in _of_sites:
        _of_sites[site] = Comparisons(site.catalog)
    return _of_sites[site]


def _listing(catalog: Catalog) -> object:
    return [(contract.ref, contract.releases, contract.visibility) for contract in catalog.listed]
