"""Examples for a contract that has no valid one of its own."""

from itertools import islice
from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.examples.illustrator import Illustrator
from docgen.schema.merged import Union
from docgen.schema.nodes import Node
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

    def is_withheld(node: Node) -> bool:
        return policy.withholder(node) is not None

    illustrator = Illustrator(validator, None if policy.is_all_visible else is_withheld)
    try:
        of_variants = _of_variants(contract, illustrator, policy)
        if len(of_variants) > 1:
            return of_variants
        return [Generated("", value) for value in illustrator.example(contract.id)]
    except NoVerdictError:
        return []


def _of_variants(contract: Contract, illustrator: Illustrator, policy: InliningPolicy) -> list[Generated]:
    """Each value once."""
    union = _union_of_variants(policy)
    if union is None:
        return []
    found: dict[object, Generated] = {}
    labelled = zip(union.branches, variants(union, policy), strict=True)
    for branch, variant in islice(labelled, _MOST_VARIANTS):
        for value in illustrator.example(contract.id, (union, branch)):
            if value is not None:
                found.setdefault(identity(value), Generated(variant.label, value))
    return list(found.values())


def _union_of_variants(policy: InliningPolicy) -> Union | None:
    """The root's first union, unless it only lists values or states a rule."""
    analyser = policy.analyser
    root = analyser.merged([policy.root])
    if not root.unions():
        return None
    union = root.unions()[0]
    branches = [analyser.merged([branch]) for branch in union.branches]
    if sort_of(union, root, branches, analyser) in (Sort.VARIANTS, Sort.TYPES):
        return union
    return None
