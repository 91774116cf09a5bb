"""`docgen check`."""

from collections.abc import Iterator

from docgen import pipeline
from docgen.catalog.catalog import Catalog
from docgen.catalog.settings import Settings
from docgen.catalog.settings_file import read_settings
from docgen.checks import examples, prose, schemas
from docgen.checks.freshness import site_findings
from docgen.findings import Finding, Problem, errors
from docgen.git import repository as git
from docgen.output.folder import OutputFolder
from docgen.pages.contract import Composition

_ERRORS_OF_CHECK_ALONE = (Problem.FUTURE_NOTE, Problem.MISSING_DECISION)
"""Any other error stops a build too, so that there is no site to compare with."""


def check(settings: Settings, against: str | None) -> list[Finding]:
    """All that a build finds and more, with nothing written. `against` is a git revision to compare contracts with."""
    output = OutputFolder(settings)
    base = "" if against is None else git.merge_base(against)
    run = pipeline.run(settings, output.state, _inspect)
    findings = list(run.findings)
    if all(finding.code in _ERRORS_OF_CHECK_ALONE for finding in errors(findings)):
        findings += site_findings(output, run.states)
    findings += prose.of_catalog(run.site)
    if against and base:
        # Imported late, because the comparison is slow to load.
        from docgen.checks.gate import gate

        is_named = settings.schemas != read_settings().schemas or bool(settings.only)
        findings += gate(run.site, base, against, is_named=is_named)
    return settings.unwaived(findings)


def _inspect(catalog: Catalog, composition: Composition) -> Iterator[Finding]:
    yield from prose.of_contract(catalog, composition)
    yield from schemas.of_contract(catalog, composition.validated)
    yield from examples.of_contract(catalog, composition.validated)
