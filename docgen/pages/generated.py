"""Examples for a contract that has no valid one of its own."""

from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.examples.illustrator import Illustrator
from docgen.schema.unions import Sort, sort_of
from docgen.validation.engine import NoVerdictError
from docgen.validation.validator import Validator
from docgen.values import Json, identity
from docgen.wording.inlining import InliningPolicy
from docgen.wording.variants import variants

_MOST_VARIANTS = 12


class Generated(NamedTuple):
    variant: str
    """The label of the root's variant that it is for; empty if it is for the whole."""
    value: Json


def generated_examples(contract: Contract, validator: Validator, policy: InliningPolicy) -> list[Generated]:
    """One, or one for each variant where the root is a union. None where no value can be made and proven valid."""
    if validator.schema.unresolved_references():
        return []
    is_withheld = None if policy.is_all_visible else lambda node: policy.withholder(node) is not None
    illustrator = Illustrator(validator, is_withheld)
    try:
        of_variants = _of_variants(contract, illustrator, policy)
        return of_variants or [Generated("", value) for value in illustrator.example(contract.id)]
    except NoVerdictError:
        return []


def _of_variants(contract: Contract, illustrator: Illustrator, policy: InliningPolicy) -> list[Generated]:
    analyser = policy.analyser
    root = analyser.merged([policy.root])
    found: dict[object, Generated] = {}
    for union in root.unions()[:1]:
        branches = [analyser.merged([branch]) for branch in union.branches]
        if sort_of(union, root, branches, analyser) not in (Sort.VARIANTS, Sort.TYPES):
            continue
        labels = [variant.label for variant in variants(union, policy)]
        for branch, label in list(zip(union.branches, labels, strict=True))[:_MOST_VARIANTS]:
            for value in illustrator.example(contract.id, (union, branch)):
                if value is not None:
                    found.setdefault(identity(value), Generated(label, value))
    return list(found.values()) if len(found) > 1 else []
