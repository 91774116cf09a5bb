"""`docgen check`."""

from collections.abc import Iterator

from docgen import pipeline
from docgen.catalog.settings import Settings, read_settings
from docgen.checks import examples, prose, schemas
from docgen.checks.freshness import site_findings
from docgen.findings import Finding, Problem, errors
from docgen.git import repository as git
from docgen.output.folder import OutputFolder
from docgen.pages.contract import Composer


def check(settings: Settings, against: str | None) -> list[Finding]:
    output, base = OutputFolder(settings), "" if against is None else git.merge_base(against)
    site, findings, states = pipeline.run(settings, output.state, _inspect)
    if all(finding.code in (Problem.FUTURE_NOTE, Problem.MISSING_DECISION) for finding in errors(findings)):
        # Any other error stops a build, so there would be no site to compare with.
        findings += site_findings(output, states)
    findings += prose.of_catalog(site)
    if against and base:
        from docgen.checks.gate import gate

        is_named = settings.schemas != read_settings().schemas or bool(settings.only)
        findings += gate(site, base, against, is_named=is_named)
    return settings.unwaived(dict.fromkeys(findings))


def _inspect(composer: Composer) -> Iterator[Finding]:
    yield from prose.of_contract(composer)
    yield from schemas.of_contract(composer.site.catalog, composer.proof)
    yield from examples.of_contract(composer.site.catalog, composer.proof)
