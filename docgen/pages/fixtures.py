"""Fixtures to examples. Only a fixture that is proven to be on its side becomes one."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.fixtures import Fixture
from docgen.findings import Finding, InputError, Problem
from docgen.sources.source import Source
from docgen.validation.engine import NoVerdictError, RawError
from docgen.validation.validator import Validator
from docgen.wording.reasons import explain


class Proven(NamedTuple):
    name: str
    is_valid: bool
    source: Source
    failures: list[RawError]


class Proof(NamedTuple):
    """A contract whose schema is sound, with the fixtures that are on their side."""

    contract: Contract
    validator: Validator
    examples: list[Proven]


def prove(catalog: Catalog, contracts: Sequence[Contract], findings: list[Finding]) -> list[Proof]:
    validators = [_validator(catalog, contract, findings) for contract in contracts]
    examples = [_examples(catalog, *each, findings) for each in zip(contracts, validators, strict=True)]
    return [
        Proof(one, validator, proven)
        for one, validator, proven in zip(contracts, validators, examples, strict=True)
        if validator
    ]


def _validator(catalog: Catalog, contract: Contract, findings: list[Finding]) -> Validator | None:
    """For the current release, which is the last. The earlier ones are compiled only to find their faults."""
    for release in contract.releases:
        try:
            validator = catalog.registry.validator(release.address)
        except InputError as error:
            findings += error.findings
            validator = None
    return validator


def _examples(
    catalog: Catalog, contract: Contract, validator: Validator | None, findings: list[Finding]
) -> list[Proven]:
    """Where there can be no verdict, the fixtures are still read, so that one run finds all that is wrong."""
    fixtures = catalog.fixtures(contract, findings)
    if fixtures and validator and (gaps := validator.schema.unresolved_references()):
        findings += (
            catalog.registry.unresolved_finding(gap, f"validate the fixtures of {contract.ref}", contract.ref)
            for gap in gaps
        )
        validator = None
    proven = []
    for fixture in fixtures:
        try:
            source = Source.read(fixture.file)
            proven += [_proven(catalog, fixture, source, validator, contract.ref)] if validator else []
        except InputError as error:
            findings += error.findings
    return proven


def _proven(catalog: Catalog, fixture: Fixture, source: Source, validator: Validator, ref: str) -> Proven:
    """Raises InputError."""
    try:
        failures = validator.errors(source.value)
    except NoVerdictError as error:
        raise InputError(
            source.finding(Problem.UNPROVEN_EXAMPLE, (), f"{ref} gives no verdict: {error}", ref)
        ) from None
    if fixture.is_valid and failures:
        start = f"{ref} rejects this valid fixture: "
        reasons = explain(validator, catalog, source.value)
        raise InputError(*(source.finding(Problem.FALSE_EXAMPLE, r.at, start + r.message, ref) for r in reasons))
    if not fixture.is_valid and not failures:
        message = f'{ref} accepts this fixture, which is meant to be rejected; move it to "valid", or add the rule'
        raise InputError(source.finding(Problem.FALSE_EXAMPLE, (), message, ref))
    return Proven(fixture.name, fixture.is_valid, source, failures)
