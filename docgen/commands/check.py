"""`docgen check`."""

from docgen import pipeline
from docgen.catalog.settings import Settings
from docgen.checks import examples, prose, schemas
from docgen.checks.freshness import site_findings
from docgen.findings import Finding, stops_a_build
from docgen.git.repository import Repository
from docgen.output.folder import OutputFolder

_INSPECTIONS = (prose.of_contract, schemas.of_contract, schemas.dead_subschemas, examples.of_contract)


def check(settings: Settings, against: str | None) -> list[Finding]:
    """All that a build finds and more, with nothing written. `against` is a git revision to compare contracts with."""
    output = OutputFolder(settings)
    # A wrong ref is found before the long work starts.
    base = None if against is None else Repository().merge_base(against)
    run = pipeline.run(settings, output.state, _INSPECTIONS)
    findings = list(run.findings)
    # Where a build would stop, there is no site to compare with.
    if not any(map(stops_a_build, findings)):
        findings += site_findings(output, run.states)
    findings += prose.of_catalog(run.site)
    findings = settings.unwaived(findings)
    if against and base:
        # Imported late, because the comparison is slow to load.
        from docgen.checks.gate import gate

        findings += gate(run.site, base, against)
    return findings
