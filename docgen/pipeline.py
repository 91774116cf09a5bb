"""From settings to files: catalog, page models, bytes. What becomes of the bytes is the caller's business."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from docgen import parallel
from docgen.findings import Finding, InputError
from docgen.meaning.verdicts import Checker
from docgen.output.folder import State
from docgen.pages.contract import Composer
from docgen.pages.model import Summary
from docgen.pages.proofs import Proven, prove
from docgen.pages.site import Site
from docgen.pages.summary import summary
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract
from docgen.reading.settings import Settings
from docgen.render.renderer import File, Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.reporting import progress

Sink = Callable[[str, bytes], State]
Inspection = Callable[[Site, Contract, Checker, Composer, list[Proven]], Iterable[Finding]]
_WORTH_WORKERS = 400_000
"""Bytes of schemas."""


class Product(NamedTuple):
    """What comes of one contract."""

    findings: list[Finding]
    files: list[File]
    summary: Summary | None


class Run(NamedTuple):
    site: Site
    findings: list[Finding]
    """Less the waived ones."""
    states: dict[str, State]


def produce(renderer: Renderer, contract: Contract, inspect: Inspection | None = None) -> Product:
    site, findings = renderer.site, list[Finding]()
    checker, proven = proofs(site, contract, findings)
    is_published = site.catalog.is_published(contract)
    if not (checker and (is_published or inspect) and (outline := site.outline(contract))):
        return Product(findings, [], None)
    composer = Composer(site, contract, checker, outline)
    page = composer.page(proven)
    findings += inspect(site, contract, checker, composer, proven) if inspect else ()
    if not is_published:
        return Product(findings, [], None)
    try:
        return Product(findings, list(renderer.contract_files(page, checker)), summary(page))
    except InputError as error:
        return Product([*findings, *error.findings], [], None)


def proofs(site: Site, contract: Contract, findings: list[Finding]) -> tuple[Checker | None, list[Proven]]:
    checker = None
    try:
        for release in contract.earlier:
            Checker(site.catalog, release.name)
    except InputError as error:
        findings += error.findings
    try:
        checker = Checker(site.catalog, contract.name)
    except InputError as error:
        findings += error.findings
    return checker, prove(site.catalog, contract, checker, findings)


class _Job:
    """Produces the contract of an index, and hands its files to the sink."""

    def __init__(self, settings: Settings, stamp: Stamp, sink: Sink, inspect: Inspection | None) -> None:
        self._arguments = settings, stamp, sink, inspect
        self.renderer = Renderer(Site(Catalog(settings)), Theme(settings), stamp)

    def __reduce__(self) -> tuple[object, ...]:
        # Reading the catalog again is quicker than pickling it.
        return _Job, self._arguments

    def __call__(self, index: int) -> tuple[list[Finding], dict[str, State], Summary | None]:
        _, _, sink, inspect = self._arguments
        findings, files, its_summary = produce(self.renderer, self.renderer.site.catalog.contracts[index], inspect)
        return findings, {name: sink(name, data) for name, data in files}, its_summary


def run(settings: Settings, sink: Sink, inspect: Inspection | None = None) -> Run:
    """Raises InputError only if nothing at all can be done; otherwise it goes on, to find everything."""
    job = _Job(settings, Stamp.now(), sink, inspect)
    renderer, site = job.renderer, job.renderer.site
    findings, states, summaries = site.findings(), dict[str, State](), dict[Contract, Summary]()
    contracts, size = (
        site.catalog.contracts,
        sum(len(each.source.data) for each in site.catalog.library.documents.values()),
    )
    results = progress(parallel.run(job, len(contracts), size > _WORTH_WORKERS), len(contracts))
    for contract, (its_findings, its_states, its_summary) in zip(contracts, results, strict=True):
        findings += its_findings
        states |= its_states
        summaries |= {contract: its_summary} if its_summary else {}
    try:
        states |= {
            name: sink(name, data) for name, data in (*renderer.fixed_files(), *renderer.catalog_files(summaries))
        }
    except InputError as error:
        findings += error.findings
    return Run(site, settings.unwaived(dict.fromkeys(findings)), states)
