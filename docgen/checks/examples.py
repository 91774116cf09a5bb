"""Contracts without fixtures, and fixtures on which the second validator disagrees."""

from collections.abc import Iterator

from docgen.catalog.catalog import Catalog
from docgen.checks.schemas import own_nodes
from docgen.findings import Finding, Problem
from docgen.pages.fixtures import Proof
from docgen.schema import drafts
from docgen.validation.engine import NoVerdictError, RawError
from docgen.validation.second import SecondValidator, unreadable_pattern

_OPTIONAL = ("contentEncoding", "contentMediaType")
"""Like formats, these are for each validator to check or not."""


def of_contract(catalog: Catalog, proof: Proof) -> Iterator[Finding]:
    contract, validator, proven = proof
    root = validator.schema.root
    sides = {each.is_valid for each in proven}
    sides |= {fixture.is_valid for fixture in catalog.fixtures(contract, [])} if len(sides) < 2 else set()
    can_reject = not drafts.RULES.isdisjoint(root.keywords)
    if missing := [
        name for side, name in ((True, "valid"), (False, "invalid")) if side not in sides and (side or can_reject)
    ]:
        message = f"{contract.ref} has no {' and no '.join(missing).replace('invalid', 'rejected')} fixture"
        folders = " and ".join(f"fixtures/{contract.ref}/{name}/" for name in missing)
        yield Finding(
            Problem.NO_FIXTURES,
            catalog.registry.source(root.document).file,
            1,
            f"{message}; add to {folders}",
            contract.ref,
        )
    yield from [*_unreadable(catalog, proof)] or _disagreements(proof)


def _unreadable(catalog: Catalog, proof: Proof) -> Iterator[Finding]:
    contract = proof.contract
    for node in own_nodes(catalog, proof):
        for keyword in ("pattern", "patternProperties"):
            if patterns := node.keywords.get(keyword):
                for why in filter(None, map(unreadable_pattern, [patterns] if keyword == "pattern" else patterns)):
                    yield catalog.registry.finding(
                        Problem.SECOND_OPINION, node, keyword, f"Python's jsonschema cannot read {why}", contract.ref
                    )


def _disagreements(proof: Proof) -> Iterator[Finding]:
    contract, validator, proven = proof
    second = SecondValidator(validator.standalone, validator.schema.root.resource.draft)
    for _, is_valid, source, failures in proven:
        try:
            complaint = second.complaint(source.value)
        except NoVerdictError as error:
            message = f"Python's jsonschema gives no verdict on this fixture of {contract.ref}: {error}"
            yield source.finding(Problem.SECOND_OPINION, (), message, contract.ref)
            return
        if is_valid != (complaint is None) and not any(map(_is_optional, failures)):
            verdict = f"rejects this valid fixture: {complaint}" if is_valid else "accepts this rejected fixture"
            yield source.finding(Problem.SECOND_OPINION, (), f"Python's jsonschema {verdict}", contract.ref)


def _is_optional(failure: RawError) -> bool:
    return failure.keyword in _OPTIONAL or any(_is_optional(inner) for branch in failure.branches for inner in branch)
