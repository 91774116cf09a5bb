"""What the index, the search and the changelog need of each contract, kept from one edit to the next."""

from collections.abc import Callable, Iterable
from functools import partial

from docgen.catalog.contracts import Contract
from docgen.findings import InputError
from docgen.pages.contract import compose
from docgen.pages.faulty import faulty_page
from docgen.pages.fixtures import FaultyContract, ValidatedContract
from docgen.pages.model import Summary, Version
from docgen.pages.site import Site
from docgen.pages.summary import faulty_summary, summary, title_and_blurb
from docgen.schema.schema import Schema
from docgen.wording.addresses import contract_page
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import linked_pages


class _LazySummary:
    """The index needs only the head of a page, so the page is not composed until a template asks for more."""

    def __init__(self, site: Site, contract: Contract, schema: Schema, whole: Callable[[], Summary]) -> None:
        self.address = contract_page(site.catalog, contract)
        self.title, self.blurb = title_and_blurb(site, InliningPolicy(site.catalog, schema, self.address))
        self._whole = whole

    @property
    def changelog(self) -> list[Version]:
        return self._whole().changelog

    @property
    def search(self) -> str:
        return self._whole().search


class Summaries:
    """Each is made when it is first needed. All are by `id@major`."""

    _site: Site

    def __init__(self) -> None:
        self._listing: object = None
        self._decisions: list[str] = []
        self._lazy: dict[str, Summary] = {}
        self._whole: dict[str, Summary] = {}

    def of_published(self, is_faulty: Callable[[Contract], bool]) -> dict[str, Summary]:
        site = self._site
        for contract in site.published:
            if contract.ref in self._lazy:
                continue
            schema = site.schema(contract)
            if schema and not is_faulty(contract):
                self._lazy[contract.ref] = _LazySummary(site, contract, schema, partial(self._of_page, contract.ref))
            else:
                self._lazy[contract.ref] = self._of_page(contract.ref)
        return self._lazy

    def take_edit(self, site: Site, edited: Iterable[Contract]) -> None:
        """From now on they are of this site: the one before, or one that was read anew."""
        is_read_anew = self._listing is None or site is not self._site
        listing = _listing(site) if is_read_anew else self._listing
        decisions = [decision.id for decision in site.decisions.values()]
        # An edit to a withheld contract, which takes a new reading, may withhold a file that others use.
        may_withhold_more = is_read_anew and site.catalog.withholds_anything
        if listing != self._listing or decisions != self._decisions or may_withhold_more:
            self._lazy = {}
            self._whole = {}
        self._site = site
        self._listing = listing
        self._decisions = decisions
        self.forget(edited)

    def forget(self, edited: Iterable[Contract]) -> None:
        """Drop those that may no longer hold once these contracts' schemas or fixtures are edited."""
        if not self._lazy:
            return
        site = self._site
        outdated: set[str] = set()
        pages = set()
        for contract in filter(site.catalog.is_published, edited):
            # A major is compared with the one before it.
            majors = site.majors[contract.id]
            outdated.update(each.ref for each in majors[majors.index(contract) :][:2])
            pages.add(contract_page(site.catalog, contract))
        outdated.update(ref for ref, whole in self._whole.items() if _has_note_on(whole, pages))
        for ref in outdated:
            self._lazy.pop(ref, None)
            self._whole.pop(ref, None)

    def _of_page(self, ref: str) -> Summary:
        if ref not in self._whole:
            self._whole[ref] = _summary(self._site, self._site.catalog.named(ref))
        return self._whole[ref]


def _listing(site: Site) -> object:
    """All that a summary depends on, beside schemas, fixtures and decisions."""
    contracts = [(each.ref, each.releases, each.visibility, each.promise) for each in site.catalog.listed]
    return site.settings, contracts


def _has_note_on(whole: Summary, pages: set[str]) -> bool:
    """An author's note may link to a row of any page."""
    return any(not pages.isdisjoint(linked_pages(note)) for version in whole.changelog for note in version.notes)


def _summary(site: Site, contract: Contract) -> Summary:
    try:
        validator = site.catalog.registry.validator(contract.address)
    except InputError as error:
        return faulty_summary(faulty_page(site.catalog, FaultyContract(contract, list(error.findings))))
    [composition] = compose(site, [ValidatedContract(contract, validator, fixtures=[])], with_examples=False)
    return summary(composition.page)
