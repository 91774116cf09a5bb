"""Validates each contract's fixtures. Only one that gets the verdict that its folder promises becomes an example."""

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
    """A fixture that got the verdict that its folder promises."""

    name: str
    is_valid: bool
    source: Source
    failures: list[RawError]


class ValidatedContract(NamedTuple):
    """A contract whose schema compiles, with those of its fixtures that can be shown as examples."""

    contract: Contract
    validator: Validator
    fixtures: list[Proven]


def validate_contracts(
    catalog: Catalog, contracts: Sequence[Contract], findings: list[Finding]
) -> list[ValidatedContract]:
    """Leaves out a contract whose schema is faulty. All that is wrong is added to `findings`."""
    validators = {contract: _validator(catalog, contract, findings) for contract in contracts}
    validated = []
    for contract, validator in validators.items():
        fixtures = _validate_fixtures(catalog, contract, validator, findings)
        if validator:
            validated.append(ValidatedContract(contract, validator, fixtures))
    return validated


def _validator(catalog: Catalog, contract: Contract, findings: list[Finding]) -> Validator | None:
    """For the current release, which is the last. The earlier ones are compiled only to find their faults."""
    validator = None
    for release in contract.releases:
        try:
            validator = catalog.registry.validator(release.address)
        except InputError as error:
            findings += error.findings
            validator = None
    return validator


def _validate_fixtures(
    catalog: Catalog, contract: Contract, validator: Validator | None, findings: list[Finding]
) -> list[Proven]:
    """Where there can be no verdict, the fixtures are still read, so that one run finds all that is wrong."""
    fixtures = catalog.fixtures(contract, findings)
    if not fixtures:
        return []
    unresolved = validator.schema.unresolved_references() if validator else []
    for reference in unresolved:
        purpose = f"validate the fixtures of {contract.ref}"
        findings.append(catalog.registry.unresolved_finding(reference, purpose, contract.ref))
    validated = []
    for fixture in fixtures:
        try:
            source = Source.read(fixture.file)
            if validator and not unresolved:
                validated.append(_validate_fixture(catalog, fixture, source, validator, contract.ref))
        except InputError as error:
            findings += error.findings
    return validated


def _validate_fixture(catalog: Catalog, fixture: Fixture, source: Source, validator: Validator, ref: str) -> Proven:
    """Raises InputError unless the fixture gets the verdict that its folder promises."""
    try:
        errors = validator.errors(source.value)
    except NoVerdictError as error:
        message = f"{ref} gives no verdict: {error}"
        raise InputError(source.finding(Problem.UNPROVEN_EXAMPLE, (), message, ref)) from None
    if fixture.is_valid and errors:
        findings = []
        for reason in explain(validator, catalog, source.value):
            message = f"{ref} rejects this valid fixture: {reason.message}"
            findings.append(source.finding(Problem.FALSE_EXAMPLE, reason.at, message, ref))
        raise InputError(*findings)
    if not fixture.is_valid and not errors:
        message = f'{ref} accepts this fixture, which is meant to be rejected; move it to "valid", or add the rule'
        raise InputError(source.finding(Problem.FALSE_EXAMPLE, (), message, ref))
    return Proven(fixture.name, fixture.is_valid, source, errors)
