"""All that a schema asks of one value, however it is spelt."""

from collections import Counter
from dataclasses import dataclass, field

from docgen.schema.json_types import Types, allows, any_types, common_types, is_of_type, types_of_values
from docgen.schema.merged import Follow, MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import Sort, constants, flattened, sort_of
from docgen.values import Json
from docgen.wording.inlining import InliningPolicy


@dataclass(slots=True)
class FoldedSchema:
    """A merged schema, with the unions that a page shows in one row folded in.

    So `{"anyOf": [{"type": "string"}, {"type": "null"}]}` compares equal to `{"type": ["string", "null"]}`.
    """

    nodes: list[Node]
    policy: InliningPolicy
    merged: MergedSchema
    types: Types | None
    values: list[Json] | None
    unlisted_types: Types = ()
    """The types that it allows beside its listed values."""
    variant_unions: list[Union] = field(default_factory=list)
    presence_unions: list[Union] = field(default_factory=list)

    @property
    def accepts_nothing(self) -> bool:
        return self.types == ()

    def allows(self, json_type: str) -> bool:
        return allows(self.types, json_type)

    def types_in_variants(self) -> Counter[frozenset[str]]:
        """For each union that was not folded in, the JSON types that its variants cover."""
        covered = (self.policy.analyser.json_types_of_any(union.branches) for union in self.variant_unions)
        return Counter(frozenset(types or ()) for types in covered)


def fold(nodes: list[Node], policy: InliningPolicy, follow: Follow, *, keep_unions: bool = False) -> FoldedSchema:
    """With `keep_unions`, every union stays a list of variants."""
    return _fold(nodes, policy, follow, keep_unions, enclosing=())


def _fold(
    nodes: list[Node], policy: InliningPolicy, follow: Follow, keep_unions: bool, enclosing: tuple[Node, ...]
) -> FoldedSchema:
    """`enclosing` have the unions that are being folded. One that holds itself is kept, so that this ends."""
    merged = MergedSchema(nodes, follow)
    types = () if merged.is_never else merged.declared_types
    folded = FoldedSchema(nodes, policy, merged, types, merged.values)
    branch_subschemas: list[Node] = []
    for union in merged.unions():
        branches = [MergedSchema([branch], follow) for branch in union.branches]
        is_kept = keep_unions or union.node in enclosing
        sort = Sort.VARIANTS if is_kept else sort_of(union, merged, branches, policy.analyser)
        if sort is Sort.CONSTANTS:
            folded.values = [value for branch in branches for value in constants(branch) or ()]
        elif sort is Sort.TYPES:
            inner = [_fold([branch], policy, follow, False, (*enclosing, union.node)) for branch in union.branches]
            _absorb(folded, inner)
            for branch in inner:
                branch_subschemas += branch.merged.subschemas
        else:
            if sort is Sort.PRESENCE:
                folded.presence_unions.append(union)
            else:
                folded.variant_unions.append(flattened(union, follow))
            folded.types = common_types(folded.types, policy.analyser.json_types_of_any(union.branches))
    if branch_subschemas:
        folded.merged = MergedSchema(merged.subschemas + branch_subschemas, follow)
    _reconcile_values_and_types(folded)
    return folded


def _absorb(folded: FoldedSchema, branches: list[FoldedSchema]) -> None:
    """Takes in the branches of a union in which the value's type picks the branch."""
    folded.types = common_types(folded.types, any_types(branch.types for branch in branches))
    for branch in branches:
        folded.variant_unions += branch.variant_unions
        folded.presence_unions += branch.presence_unions
    values = [value for branch in branches for value in branch.values or ()]
    if not values:
        return
    folded.values = values
    for branch in branches:
        if branch.values:
            folded.unlisted_types += branch.unlisted_types
        elif branch.types:
            folded.unlisted_types += branch.types


def _reconcile_values_and_types(folded: FoldedSchema) -> None:
    if folded.values is None:
        return
    folded.values = [value for value in folded.values if is_of_type(value, folded.types)]
    if "null" in folded.unlisted_types and folded.allows("null") and None not in folded.values:
        folded.values.append(None)
    if folded.types is None:
        folded.types = types_of_values(folded.values)
    not_null = tuple(name for name in folded.unlisted_types if name != "null")
    folded.unlisted_types = common_types(not_null, folded.types) or ()
