"""`docgen list`: what was found, and what was passed over."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, PassedOver, Release
from docgen.catalog.settings import Settings
from docgen.catalog.survey import Survey
from docgen.catalog.unmatched import unmatched_files
from docgen.findings import Finding
from docgen.reporting import one_line
from docgen.spelling import counted


class ListedRelease(NamedTuple):
    contract: Contract
    release: Release
    file: str
    valid: list[str]
    invalid: list[str]
    is_withheld: bool


class Listing(NamedTuple):
    releases: list[ListedRelease]
    passed_over: list[PassedOver]
    findings: list[Finding]
    """Of the layout. Schemas and fixtures are listed whatever is wrong inside them."""


def listing(settings: Settings) -> Listing:
    catalog = Catalog(settings)
    survey = Survey(catalog)
    findings = list(survey.findings)
    releases = []
    for contract in catalog.contracts:
        fixtures = catalog.fixtures(contract, findings)
        for release in contract.releases:
            own = [fixture for fixture in fixtures if fixture.release == release]
            listed = ListedRelease(
                contract,
                release,
                file=catalog.files.path(release.address.name),
                valid=[fixture.file for fixture in own if fixture.is_valid],
                invalid=[fixture.file for fixture in own if not fixture.is_valid],
                is_withheld=not catalog.is_published(contract),
            )
            releases.append(listed)
    fixture_files = [file for each in releases for file in (*each.valid, *each.invalid)]
    passed_over = [*survey.passed_over.values(), *unmatched_files(catalog, fixture_files)]
    return Listing(releases, sorted(passed_over), settings.unwaived(findings))


def as_json(found: Listing) -> str:
    contracts = [
        {
            "id": each.contract.id,
            "version": _version(each),
            "file": each.file,
            "pointer": each.release.address.pointer,
            "valid": each.valid,
            "invalid": each.invalid,
        }
        for each in found.releases
    ]
    passed_over = [each._asdict() for each in found.passed_over]
    return json.dumps({"contracts": contracts, "passed_over": passed_over}, indent=2)


def as_text(found: Listing) -> str:
    rows = [_row(each) for each in found.releases]
    lines = list(_aligned(rows))
    if found.passed_over:
        lines += ["", "Passed over:"]
        lines += [f"  {each.file}: {each.reason}" for each in found.passed_over]
    return "\n".join(map(one_line, lines))


def totals(found: Listing) -> str:
    """Such as "2 contracts in 5 releases, with 9 fixtures"."""
    fixtures = sum(len(each.valid) + len(each.invalid) for each in found.releases)
    return f"{contracts_and_releases({each.contract for each in found.releases})}, with {counted(fixtures, 'fixture')}"


def contracts_and_releases(contracts: Collection[Contract]) -> str:
    """The number of major versions is given too, where it is not that of the ids."""
    ids = len({contract.id for contract in contracts})
    majors = f"{len(contracts)} major versions and " if len(contracts) > ids else ""
    releases = sum(len(contract.releases) for contract in contracts)
    return f"{counted(ids, 'contract')} in {majors}{counted(releases, 'release')}"


def _version(listed: ListedRelease) -> str:
    """As much of it as is known."""
    major = listed.contract.major
    return listed.release.version or ("" if major is None else str(major))


def _row(listed: ListedRelease) -> list[str]:
    pointer = listed.release.address.pointer
    place = f"{listed.file}#{pointer}" if pointer else listed.file
    notes = []
    if listed.valid:
        notes.append(f"{len(listed.valid)} valid")
    if listed.invalid:
        notes.append(f"{len(listed.invalid)} invalid")
    if listed.is_withheld:
        notes.append("withheld")
    return [listed.contract.id, _version(listed) or "-", place, ", ".join(notes)]


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(cells).rstrip()
