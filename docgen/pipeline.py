"""From settings to files: catalog, proofs, page models, bytes. What becomes of the bytes is the caller's business."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from docgen import parallel
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError
from docgen.output.folder import State
from docgen.pages.contract import Composer
from docgen.pages.fixtures import prove
from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import summary
from docgen.render.renderer import File, Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.reporting import progress

Sink = Callable[[str, bytes], State]
Inspection = Callable[[Composer], Iterable[Finding]]

_BATCH = 40
_WORTH_WORKERS = 400_000
"""Bytes of schemas."""


class Product(NamedTuple):
    findings: list[Finding]
    files: list[File]
    summaries: dict[str, Summary]
    """By `id@major`."""


class Run(NamedTuple):
    site: Site
    findings: list[Finding]
    """Less the waived ones."""
    states: dict[str, State]


def produce(renderer: Renderer, contracts: Sequence[Contract], inspect: Inspection | None = None) -> Product:
    """Each stage runs over all the contracts before the next, which keeps its code in the processor's cache."""
    site, findings = renderer.site, list[Finding]()
    proofs = prove(site.catalog, contracts, findings)
    composers = [Composer(site, proof) for proof in proofs if inspect or site.catalog.is_published(proof.contract)]
    pages = [composer.page() for composer in composers]
    findings += (finding for composer in composers for finding in inspect(composer)) if inspect else ()
    pages = [page for page in pages if site.catalog.is_published(page.contract)]
    try:
        files = list(renderer.contract_files(pages))
    except InputError as error:
        return Product([*findings, *error.findings], [], {})
    return Product(findings, files, {page.contract.ref: summary(page) for page in pages})


class _Job:
    """Produces a slice of the contracts, and hands their files to the sink."""

    def __init__(self, settings: Settings, stamp: Stamp, sink: Sink, inspect: Inspection | None) -> None:
        self._arguments = settings, stamp, sink, inspect
        self.renderer = Renderer(Site(Catalog(settings)), Theme(settings), stamp)
        self.findings = self.renderer.site.findings()

    def __reduce__(self) -> tuple[object, ...]:
        # Reading the catalog again is quicker than pickling it.
        return _Job, self._arguments

    def __call__(self, batch: slice) -> tuple[list[Finding], dict[str, State], dict[str, Summary]]:
        _, _, sink, inspect = self._arguments
        findings, files, summaries = produce(self.renderer, self.renderer.site.catalog.contracts[batch], inspect)
        return findings, {name: sink(name, data) for name, data in files}, summaries


def run(settings: Settings, sink: Sink, inspect: Inspection | None = None) -> Run:
    """Raises InputError only if nothing at all can be done; otherwise it goes on, to find everything."""
    job = _Job(settings, Stamp.now(), sink, inspect)
    renderer, catalog = job.renderer, job.renderer.site.catalog
    findings, states, summaries = list(job.findings), dict[str, State](), dict[str, Summary]()
    size = max(1, min(_BATCH, len(catalog.contracts) // 32))
    batches = [slice(start, start + size) for start in range(0, len(catalog.contracts), size)]
    is_large = sum(len(catalog.registry.data(contract.address.name)) for contract in catalog.contracts) > _WORTH_WORKERS
    results = progress(parallel.run(job, batches), len(batches)) if is_large else map(job, batches)
    for its_findings, its_states, its_summaries in results:
        findings += its_findings
        states |= its_states
        summaries |= its_summaries
    try:
        states |= {
            name: sink(name, data) for name, data in (*renderer.fixed_files(), *renderer.catalog_files(summaries))
        }
    except InputError as error:
        findings += error.findings
    return Run(renderer.site, settings.unwaived(dict.fromkeys(findings)), states)
