"""All that a schema asks of one value, however it is spelt."""

from collections import Counter
from dataclasses import dataclass, field, replace

from docgen.compatibility.regrouping import by_type, opened
from docgen.schema.applicators import keys, under
from docgen.schema.json_types import Types, allows, any_types, common_types, is_of_type, types_of_values
from docgen.schema.merged import Follow, MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import Sort, constants, flattened, sort_of
from docgen.values import Json, identity
from docgen.wording.inlining import InliningPolicy

_ANY_NAME = ("", ".*", "^.*$", ".+", "^.+$")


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

    def of_other_fields(self, other: "FoldedSchema") -> list[Node] | None:
        """The subschemas of the fields that it does not name; None if it allows none.

        A pattern for any name stands for `additionalProperties`, unless the `other` version has it too.
        """
        subschemas = self.merged.subschemas
        for pattern in keys(subschemas, "patternProperties"):
            if pattern in _ANY_NAME and not under(other.merged.subschemas, "patternProperties", pattern):
                return under(subschemas, "patternProperties", pattern)
        additional = under(subschemas, "additionalProperties")
        rest = additional or under(subschemas, "unevaluatedProperties")
        return None if MergedSchema(rest, lambda _: None).is_never else additional

    @property
    def free_types(self) -> Types | None:
        """Those whose values it does not list."""
        return self.types if self.values is None else self.unlisted_types

    def admitted(self, values: list[Json]) -> list[Json]:
        """Those that its types and listed values let through."""
        listed = set(map(identity, self.values or ()))
        return [value for value in values if identity(value) in listed or is_of_type(value, self.free_types)]

    def of_types(self, types: Types | None) -> "FoldedSchema":
        """For the values that also have one of these."""
        return replace(self, types=common_types(self.types, types))

    def narrowed_by(self, other: "FoldedSchema") -> "FoldedSchema":
        """With what `other` asks of the same value, but for its unions."""
        merged = MergedSchema(self.merged.subschemas + other.merged.subschemas, lambda _: None)
        merged.unfollowed = self.merged.unfollowed
        narrowed = replace(self, merged=merged, types=common_types(self.types, other.types))
        if self.values is not None or other.values is not None:
            listed = {identity(value): value for value in (self.values or []) + (other.values or [])}
            narrowed.values = self.admitted(other.admitted(list(listed.values())))
            narrowed.unlisted_types = common_types(self.free_types, other.free_types) or ()
        return narrowed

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
    for written in merged.unions():
        union = flattened(written, follow)
        is_kept = keep_unions or union.node in enclosing
        branches = [MergedSchema([branch], follow) for branch in union.branches]
        sort = Sort.VARIANTS if is_kept else sort_of(union, merged, branches, policy.analyser)
        groups = [[branch] for branch in union.branches]
        if sort is Sort.VARIANTS:
            union = opened(union, follow, policy.analyser)
            groups = [] if is_kept else by_type(union, policy.analyser)
        if sort is Sort.CONSTANTS:
            folded.values = [value for branch in branches for value in constants(branch) or ()]
        elif sort is Sort.PRESENCE:
            folded.presence_unions.append(union)
            folded.types = common_types(folded.types, policy.analyser.json_types_of_any(union.branches))
        elif len(groups) > 1:
            inner = [_fold_group(union._replace(branches=group), policy, follow, enclosing) for group in groups]
            _absorb(folded, inner)
            for branch in inner:
                branch_subschemas += branch.merged.subschemas
        else:
            folded.variant_unions.append(union)
            folded.types = common_types(folded.types, policy.analyser.json_types_of_any(union.branches))
    if branch_subschemas:
        folded.merged = MergedSchema(merged.subschemas + branch_subschemas, follow)
    _reconcile_values_and_types(folded)
    return folded


def _fold_group(group: Union, policy: InliningPolicy, follow: Follow, enclosing: tuple[Node, ...]) -> FoldedSchema:
    """The branches of a union that the value's type leaves to choose from."""
    if len(group.branches) == 1:
        return _fold(group.branches, policy, follow, False, (*enclosing, group.node))
    nothing = MergedSchema([], follow)
    folded = FoldedSchema([], policy, nothing, policy.analyser.json_types_of_any(group.branches), None)
    branches = [MergedSchema([branch], follow) for branch in group.branches]
    if sort_of(group, nothing, branches, policy.analyser) is Sort.CONSTANTS:
        folded.values = [value for branch in branches for value in constants(branch) or ()]
    else:
        folded.variant_unions.append(group)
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
