"""What the index, the search and the changelog need of each contract, kept from one edit to the next."""

from collections.abc import Iterable

from docgen.catalog.contracts import Contract
from docgen.findings import InputError
from docgen.pages.contract import compose
from docgen.pages.faulty import faulty_page
from docgen.pages.fixtures import FaultyContract, ValidatedContract
from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import faulty_summary, summary


class Summaries:
    """Those of one reading of the catalog. Each is made when it is first needed."""

    def __init__(self) -> None:
        self._by_ref: dict[str, Summary] = {}

    def of(self, site: Site) -> dict[str, Summary]:
        """By the `id@major` of each published contract."""
        for contract in site.published:
            if contract.ref not in self._by_ref:
                self._by_ref[contract.ref] = _summary(site, contract)
        return self._by_ref

    def forget(self, site: Site, edited: Iterable[Contract]) -> None:
        """Drop those that may no longer hold once these contracts' schemas or fixtures are edited."""
        edited_ids = {contract.id for contract in edited}
        for contract in site.published:
            kept = self._by_ref.get(contract.ref)
            # A major is compared with the one before it, and an author's note may link to a row of any page.
            if kept and (contract.id in edited_ids or any(version.notes for version in kept.changelog)):
                del self._by_ref[contract.ref]


def _summary(site: Site, contract: Contract) -> Summary:
    """A summary needs no examples, so the fixtures are not read for it."""
    try:
        validator = site.catalog.registry.validator(contract.address)
    except InputError as error:
        return faulty_summary(faulty_page(site.catalog, FaultyContract(contract, list(error.findings))))
    [composition] = compose(site, [ValidatedContract(contract, validator, fixtures=[])])
    return summary(composition.page)
