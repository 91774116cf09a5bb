"""From settings to files: catalog, validated fixtures, page models, bytes.

What becomes of the bytes is the caller's business: `build` stages them, `check` compares them, `serve` sends them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from docgen import parallel
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError
from docgen.output.folder import State
from docgen.pages.comparisons import Found, Pair, Pairs, comparisons_of
from docgen.pages.contract import Composition, compose
from docgen.pages.faulty import faulty_page
from docgen.pages.fixtures import validate_contracts
from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import faulty_summary, summary
from docgen.render.renderer import File, Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.reporting import progress

if TYPE_CHECKING:
    from docgen.compatibility.detached import Detached

Sink = Callable[[str, bytes], State]
"""Takes a file of the site, and says how it compares with the one on disk."""
Inspection = Callable[[Catalog, Composition], Iterable[Finding]]
"""Looks for more faults in a contract than a build does. It is shown withheld contracts too."""

_WORTH_WORKERS = 2_000
"""The number of subschemas above which starting workers saves time."""


class Run(NamedTuple):
    site: Site
    findings: list[Finding]
    """Less the waived ones."""
    states: dict[str, State]
    """What the sink said of each file."""


class _Product(NamedTuple):
    """What comes of some contracts."""

    findings: list[Finding]
    files: list[File]
    summaries: dict[str, Summary]
    """By `id@major`."""


def run(settings: Settings, sink: Sink, inspections: Sequence[Inspection] = ()) -> Run:
    """Hand every file of the site to the sink.

    Raises InputError only if nothing at all can be done; otherwise it goes on, to find everything.
    """
    job = _Job(settings, Stamp.now(), sink, inspections)
    renderer = job.renderer
    _compare_long_histories(job)
    contracts = _deliver_contracts(job)
    findings = renderer.site.findings + contracts.findings
    states = contracts.states
    try:
        states |= _deliver([*renderer.fixed_files(), *renderer.catalog_files(contracts.summaries)], sink)
    except InputError as error:
        findings += error.findings
    return Run(renderer.site, settings.unwaived(findings), states)


def _produce(renderer: Renderer, contracts: Sequence[Contract], inspections: Sequence[Inspection]) -> _Product:
    """The files of some contracts.

    Each stage runs over all of them before the next, which keeps its code in the processor's cache.
    """
    catalog = renderer.site.catalog
    validation = validate_contracts(catalog, contracts)
    findings = validation.findings
    wanted = [each for each in validation.sound if inspections or catalog.is_published(each.contract)]
    compositions = compose(renderer.site, wanted)
    for inspect in inspections:
        for composition in compositions:
            findings += inspect(catalog, composition)
    pages = [each.page for each in compositions if catalog.is_published(each.page.contract)]
    faulty_pages = [faulty_page(catalog, each) for each in validation.faulty if catalog.is_published(each.contract)]
    try:
        files = [*renderer.contract_files(pages), *renderer.faulty_files(faulty_pages)]
    except InputError as error:
        return _Product([*findings, *error.findings], [], {})
    summaries = {page.contract.ref: summary(page) for page in pages}
    summaries |= {page.contract.ref: faulty_summary(page) for page in faulty_pages}
    return _Product(findings, files, summaries)


def _deliver(files: Iterable[File], sink: Sink) -> dict[str, State]:
    return {name: sink(name, data) for name, data in files}


class _Delivery(NamedTuple):
    """A product whose files have gone to the sink, so that a worker need not send them back."""

    findings: list[Finding]
    states: dict[str, State]
    summaries: dict[str, Summary]
    compared: Found
    """For a check, whose gate may need the same pairs."""


class _Job:
    """Reads the catalog. Its methods are the work that can be shared among processes."""

    def __init__(self, settings: Settings, stamp: Stamp, sink: Sink, inspections: Sequence[Inspection]) -> None:
        self._stamp = stamp
        self._sink = sink
        self._inspections = inspections
        self.catalog = Catalog(settings)
        self.renderer = Renderer(Site(self.catalog), Theme(settings), stamp)
        self.comparisons = comparisons_of(self.renderer.site)

    def __reduce__(self) -> tuple[object, ...]:
        # For a spawned worker, reading the catalog again is quicker than unpickling it.
        arguments = (self.catalog.settings, self._stamp, self._sink, self._inspections)
        return _Job, arguments, self.comparisons.found_after(0)

    def __setstate__(self, found: Found) -> None:
        self.comparisons.keep(found)

    def compare(self, pair: Pair) -> "Detached | None":
        return self.comparisons.find(pair)

    def deliver(self, batch: slice) -> _Delivery:
        """Produce a slice of the contracts, and hand their files to the sink."""
        compared_before = self.comparisons.count
        product = _produce(self.renderer, self.catalog.contracts[batch], self._inspections)
        compared = self.comparisons.found_after(compared_before) if self._inspections else {}
        return _Delivery(product.findings, _deliver(product.files, self._sink), product.summaries, compared)


def _compare_long_histories(job: _Job) -> None:
    """Share among the cores the comparisons of each contract that would keep one core busy while the others wait."""
    pairs: list[Pair] = []
    for contract in job.renderer.site.published:
        if len(contract.earlier) > 1 and _size_of_history(job.catalog, contract) > _WORTH_WORKERS:
            # The newest releases tend to be the largest, and should not be left for last.
            pairs += reversed(Pairs(job.catalog, contract).consecutive())
    outcomes = parallel.run(job.compare, pairs)
    job.comparisons.keep(dict(zip(pairs, outcomes, strict=True)))


def _size_of_history(catalog: Catalog, contract: Contract) -> int:
    """The number of subschemas in the files of its releases."""
    documents = [catalog.registry.read(release.address.name) for release in contract.releases]
    return sum(len(document.nodes) for document in documents if document)


def _deliver_contracts(job: _Job) -> _Delivery:
    """Run the job over all contracts in batches, on every core if the catalog is large."""
    catalog = job.catalog
    batches = parallel.batches(len(catalog.contracts))
    subschemas = sum(len(document.nodes) for document in catalog.registry.documents.values())
    if subschemas > _WORTH_WORKERS:
        deliveries = progress(parallel.run(job.deliver, batches), len(batches))
    else:
        deliveries = map(job.deliver, batches)
    total = _Delivery([], {}, {}, {})
    for delivery in deliveries:
        total.findings.extend(delivery.findings)
        total.states.update(delivery.states)
        total.summaries.update(delivery.summaries)
        job.comparisons.keep(delivery.compared)
    return total
