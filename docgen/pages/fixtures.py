"""Validates each contract's fixtures. Only one that gets the verdict that it is meant to get becomes an example."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from docgen.catalog.captions import read_caption
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, Release
from docgen.catalog.fixtures import Fixture
from docgen.findings import Finding, InputError, Problem
from docgen.pages.because import accident
from docgen.pages.own_examples import valid_own_examples
from docgen.sources.source import Excerpt, read_documents
from docgen.validation.engine import NoVerdictError, RawError
from docgen.validation.validator import Validator
from docgen.wording.reasons import explain


class ValidatedFixture(NamedTuple):
    """A fixture that got the verdict that it is meant to get."""

    name: str
    is_valid: bool
    source: Excerpt
    errors: list[RawError]
    caption: str = ""
    is_in_schema: bool = False
    """Whether it stands in the schema's file, and not in one of its own."""


class ValidatedContract(NamedTuple):
    """A contract whose schema compiles, with those fixtures of its current release that can be shown as examples."""

    contract: Contract
    validator: Validator
    fixtures: list[ValidatedFixture]


class FaultyContract(NamedTuple):
    """A contract whose schema, or one that it needs, cannot be used."""

    contract: Contract
    faults: list[Finding]


class Validation(NamedTuple):
    sound: list[ValidatedContract]
    faulty: list[FaultyContract]
    findings: list[Finding]
    """All that is wrong, each naming the contract that it costs."""


def validate_contracts(
    catalog: Catalog, contracts: Sequence[Contract], skipped: Collection[Release] = ()
) -> Validation:
    """`skipped` are earlier releases that are known to be sound.

    Each step runs over all the contracts before the next, which keeps its code in the processor's cache.
    """
    findings: dict[Contract, list[Finding]] = {contract: [] for contract in contracts}
    fixtures = {}
    for contract in contracts:
        listed = catalog.fixtures(contract, findings[contract])
        fixtures[contract] = [fixture for fixture in listed if fixture.release not in skipped]
    # Even where there can be no verdict the fixtures are read, so that one run finds all that is wrong.
    sources = {contract: _read(fixtures[contract], findings[contract]) for contract in contracts}
    validators = {contract: _compile(catalog, contract, skipped) for contract in contracts}

    validation = Validation([], [], [])
    for contract in contracts:
        for release, validator in validators[contract].items():
            if isinstance(validator, FaultyContract):
                findings[contract] += validator.faults
                result: ValidatedContract | FaultyContract = validator
            else:
                own = [(fixture, source) for fixture, source in sources[contract] if fixture.release == release]
                result = _validate_release(catalog, contract, release, validator, own, findings[contract])
        # The last release is the current one.
        if isinstance(result, FaultyContract):
            validation.faulty.append(result)
        else:
            validation.sound.append(result)
        validation.findings.extend(finding._replace(contract=contract.ref) for finding in findings[contract])
    return validation


def _compile(
    catalog: Catalog, contract: Contract, skipped: Collection[Release]
) -> dict[Release, Validator | FaultyContract]:
    validators: dict[Release, Validator | FaultyContract] = {}
    for release in contract.releases:
        if release in skipped:
            continue
        try:
            validators[release] = catalog.registry.validator(release.address)
        except InputError as error:
            validators[release] = FaultyContract(contract, list(error.findings))
    return validators


def _validate_release(
    catalog: Catalog,
    contract: Contract,
    release: Release,
    validator: Validator,
    sources: list[tuple[Fixture, Excerpt]],
    findings: list[Finding],
) -> ValidatedContract:
    label = contract.ref if release.address == contract.address else f"{contract.id} {release.version}"
    unresolved = validator.schema.unresolved_references() if sources else []
    for reference in unresolved:
        findings.append(catalog.registry.unresolved_finding(reference, f"validate the fixtures of {label}", ""))
    if unresolved:
        return ValidatedContract(contract, validator, [])
    validated = []
    for fixture, source in sources:
        try:
            validated.append(_validate_fixture(catalog, fixture, source, validator, label))
        except InputError as error:
            findings += _with_advice(catalog, contract, fixture, source, error.findings)
    if release.address == contract.address:
        for example in valid_own_examples(catalog, contract, validator, findings):
            validated.append(ValidatedFixture(example.name, True, example.source, [], is_in_schema=True))
    validated.sort(key=lambda fixture: not fixture.is_valid)
    return ValidatedContract(contract, validator, validated)


def _read(fixtures: list[Fixture], findings: list[Finding]) -> list[tuple[Fixture, Excerpt]]:
    """Each document is a fixture of its own. Those of one file are numbered: `batch (1)`, `batch (2)`."""
    sources = []
    for fixture in fixtures:
        try:
            documents = read_documents(fixture.file)
        except InputError as error:
            findings += error.findings
            continue
        if len(documents) == 1:
            sources.append((fixture, documents[0]))
            continue
        for number, document in enumerate(documents, 1):
            sources.append((fixture._replace(name=f"{fixture.name} ({number})"), document))
    return sources


def _validate_fixture(
    catalog: Catalog, fixture: Fixture, source: Excerpt, validator: Validator, label: str
) -> ValidatedFixture:
    """Raises InputError unless the fixture gets the verdict that it is meant to get."""
    try:
        errors = validator.errors(source.value)
    except NoVerdictError as error:
        raise InputError(source.finding(Problem.UNPROVEN_EXAMPLE, (), f"{label} gives no verdict: {error}")) from None
    if fixture.is_valid and errors:
        findings = []
        for reason in explain(validator, catalog, source.value):
            message = f"{label} rejects this valid fixture: {reason.message}"
            findings.append(source.finding(Problem.FALSE_EXAMPLE, reason.instance_location, message))
        raise InputError(*findings)
    if not fixture.is_valid and not errors:
        message = f'{label} accepts this fixture, which is meant to be rejected; move it to "valid", or add the rule'
        raise InputError(source.finding(Problem.FALSE_EXAMPLE, (), message))
    caption = read_caption(fixture.caption_file)
    if caption.because and (why := accident(caption.because, explain(validator, catalog, source.value))):
        fields = ", ".join(f"`{field}`" for field in caption.because)
        message = f"{caption.file} says that {label} rejects this fixture because of {fields}, but {why}"
        raise InputError(source.finding(Problem.FALSE_EXAMPLE, (), message))
    return ValidatedFixture(fixture.name, fixture.is_valid, source, errors, caption.text)


def _with_advice(
    catalog: Catalog, contract: Contract, fixture: Fixture, source: Excerpt, findings: Sequence[Finding]
) -> list[Finding]:
    """A new major takes over the fixtures that name no major, and they often still belong to the one before."""
    older = [each for each in catalog.contracts if each.id == contract.id and each.order < contract.order]
    if not older or catalog.settings.contracts or catalog.find(contract.id) is not contract:
        return list(findings)
    try:
        fits_older = catalog.registry.validator(older[-1].address).accepts(source.value) == fixture.is_valid
    except (InputError, NoVerdictError):
        fits_older = False
    advice = f" (it holds for {older[-1].ref}, whose fixtures go in a folder of that name)" if fits_older else ""
    return [finding._replace(message=finding.message + advice) for finding in findings]
