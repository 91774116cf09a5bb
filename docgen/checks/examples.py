"""Contracts without fixtures, and fixtures on which the second validator disagrees."""

from collections.abc import Iterator
from itertools import chain

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.checks.schemas import own_nodes
from docgen.findings import Finding, Problem
from docgen.pages.contract import Composition
from docgen.pages.fixtures import ValidatedContract
from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.sources.folders import join
from docgen.validation.engine import NoVerdictError, RawError
from docgen.validation.second import SecondValidator, unreadable_pattern

_OPTIONAL = ("contentEncoding", "contentMediaType")
"""Like formats, these are for each validator to check or not."""


def of_contract(catalog: Catalog, composition: Composition) -> Iterator[Finding]:
    validated = composition.validated
    yield from _missing_fixtures(catalog, validated)
    unreadable = list(_unreadable_patterns(catalog, validated))
    yield from unreadable
    if not unreadable:
        yield from _disagreements(validated)


def _missing_fixtures(catalog: Catalog, validated: ValidatedContract) -> Iterator[Finding]:
    """A contract should have a valid fixture, and a rejected one unless it accepts everything."""
    contract = validated.contract
    root = validated.validator.schema.root
    verdicts = {fixture.is_valid for fixture in validated.fixtures}
    if verdicts != {True, False}:
        # A fixture that failed validation has a finding of its own, and is not missing.
        verdicts |= {fixture.is_valid for fixture in catalog.fixtures(contract, [])}
    can_reject = not drafts.RULES.isdisjoint(root.keywords)
    missing = {}
    if True not in verdicts:
        missing["valid"] = "valid"
    if False not in verdicts and can_reject:
        missing["rejected"] = "invalid"
    if missing:
        kinds = " and no ".join(missing)
        advice = _where_to_add(catalog.settings, contract, list(missing.values()))
        message = f"{contract.ref} has no {kinds} fixture; {advice}"
        yield Finding(Problem.NO_FIXTURES, catalog.registry.source(root.document).file, 1, message, contract.ref)


def _where_to_add(settings: Settings, contract: Contract, verdicts: list[str]) -> str:
    if settings.fixtures_folder:
        folders = [join(settings.fixtures_folder, f"{contract.ref}/{verdict}/") for verdict in verdicts]
        return f"add to {' and '.join(folders)}"
    keys = " and ".join(f"`{verdict}`" for verdict in verdicts)
    return f"add files, and match them by {keys} in its [[contracts]] entry"


def _unreadable_patterns(catalog: Catalog, validated: ValidatedContract) -> Iterator[Finding]:
    for node in own_nodes(catalog, validated):
        for keyword, pattern in _patterns(node):
            if why := unreadable_pattern(pattern):
                message = f"Python's jsonschema cannot read {why}"
                yield catalog.registry.finding(Problem.SECOND_OPINION, node, keyword, message, validated.contract.ref)


def _patterns(node: Node) -> Iterator[tuple[str, str]]:
    """Each with the keyword that has it."""
    if pattern := node.keywords.get("pattern"):
        yield "pattern", pattern
    for pattern in node.keywords.get("patternProperties", ()):
        yield "patternProperties", pattern


def _disagreements(validated: ValidatedContract) -> Iterator[Finding]:
    ref = validated.contract.ref
    validator = validated.validator
    second = SecondValidator(validator.standalone, validator.schema.root.resource.draft)
    for fixture in validated.fixtures:
        source = fixture.source
        try:
            complaint = second.complaint(source.value)
        except NoVerdictError as error:
            message = f"Python's jsonschema gives no verdict on this fixture of {ref}: {error}"
            yield source.finding(Problem.SECOND_OPINION, (), message, ref)
            return
        if fixture.is_valid and complaint is not None:
            message = f"Python's jsonschema rejects this valid fixture: {complaint}"
            yield source.finding(Problem.SECOND_OPINION, (), message, ref)
        elif not fixture.is_valid and complaint is None and not any(map(_is_optional, fixture.errors)):
            yield source.finding(Problem.SECOND_OPINION, (), "Python's jsonschema accepts this rejected fixture", ref)


def _is_optional(error: RawError) -> bool:
    """Whether the error, or one in any of its branches, is of a keyword that a validator need not check."""
    inner_errors = chain.from_iterable(error.branches)
    return error.keyword in _OPTIONAL or any(map(_is_optional, inner_errors))
