"""Fixtures to examples. Only a fixture that is proven to be on its side becomes one."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.findings import Finding, InputError, Problem
from docgen.meaning.verdicts import Checker, gap_finding
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract
from docgen.reading.fixtures import Fixture
from docgen.reading.sources import Source
from docgen.schema.engine import Failure, NoVerdictError


class Proven(NamedTuple):
    name: str
    is_valid: bool
    source: Source
    failures: list[Failure]


class Proof(NamedTuple):
    """A contract whose schema is sound, with the fixtures that are on their side."""

    contract: Contract
    checker: Checker
    examples: list[Proven]


def prove(catalog: Catalog, contracts: Sequence[Contract], findings: list[Finding]) -> list[Proof]:
    checkers = [_checker(catalog, contract, findings) for contract in contracts]
    examples = [_examples(catalog, *each, findings) for each in zip(contracts, checkers, strict=True)]
    return [
        Proof(one, checker, proven)
        for one, checker, proven in zip(contracts, checkers, examples, strict=True)
        if checker
    ]


def _checker(catalog: Catalog, contract: Contract, findings: list[Finding]) -> Checker | None:
    """For the current release, which is the last. The earlier ones are compiled only to find their faults."""
    for release in contract.releases:
        try:
            checker = Checker(catalog, release.name)
        except InputError as error:
            findings += error.findings
            checker = None
    return checker


def _examples(catalog: Catalog, contract: Contract, checker: Checker | None, findings: list[Finding]) -> list[Proven]:
    """Where there can be no verdict, the fixtures are still read, so that one run finds all that is wrong."""
    fixtures = catalog.fixtures(contract, findings)
    if fixtures and checker and (gaps := checker.gaps()):
        findings += (gap_finding(gap, f"validate the fixtures of {contract.ref}", contract.ref) for gap in gaps)
        checker = None
    proven = []
    for fixture in fixtures:
        try:
            source = Source.read(fixture.file)
            proven += [_proven(fixture, source, checker, contract.ref)] if checker else []
        except InputError as error:
            findings += error.findings
    return proven


def _proven(fixture: Fixture, source: Source, checker: Checker, ref: str) -> Proven:
    """Raises InputError."""
    try:
        failures = checker.failures(source.value)
    except NoVerdictError as error:
        raise InputError(
            source.finding(Problem.UNPROVEN_EXAMPLE, (), f"{ref} gives no verdict: {error}", ref)
        ) from None
    if fixture.is_valid and failures:
        start = f"{ref} rejects this valid fixture: "
        reasons = checker.reasons(source.value)
        raise InputError(*(source.finding(Problem.FALSE_EXAMPLE, r.at, start + r.message, ref) for r in reasons))
    if not fixture.is_valid and not failures:
        message = f'{ref} accepts this fixture, which is meant to be rejected; move it to "valid", or add the rule'
        raise InputError(source.finding(Problem.FALSE_EXAMPLE, (), message, ref))
    return Proven(fixture.name, fixture.is_valid, source, failures)
