"""All that a schema asks of one value, however it is spelt."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from docgen.compatibility.case_unions import CaseUnion, case_union, implication
from docgen.compatibility.regrouping import by_type, opened
from docgen.schema.analysis import Analyser
from docgen.schema.applicators import keys, under
from docgen.schema.conditionals import Conditional
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import Types, allows, any_types, common_types, is_of_type, types_of_values
from docgen.schema.merged import Follow, MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.patterns import OF_ANY_NAME
from docgen.schema.unions import Sort, constants_of_all, flattened, sole_union, sort_of
from docgen.values import Json, identity
from docgen.wording.inlining import InliningPolicy

Listed = dict[Hashable, Json]
"""Values by their `identity`."""


class View(Enum):
    """How a version is read, so that it takes the form of the other one."""

    PLAIN = auto()
    CASES_AS_UNION = auto()
    UNIONS_AS_CASES = auto()
    NESTED = auto()
    """A union inside a variant stays there."""


@dataclass(slots=True)
class FoldedSchema:
    """A merged schema, with the unions that a page shows in one row folded in.

    So `{"anyOf": [{"type": "string"}, {"type": "null"}]}` compares equal to `{"type": ["string", "null"]}`.
    """

    nodes: list[Node]
    policy: InliningPolicy
    merged: MergedSchema
    types: Types | None
    values: Listed | None
    unlisted_types: Types = ()
    """The types that it allows beside its listed values."""
    variant_unions: list[Union] = field(default_factory=list)
    types_in_variants: list[frozenset[str]] = field(default_factory=list)
    """For each of those unions, the JSON types that its variants cover."""
    variants_with_choices: int = 0
    """How many of their variants hold a choice of their own, which was not opened."""
    presence_unions: list[Union] = field(default_factory=list)
    cases_in_unions: list[Node] = field(default_factory=list)
    """The subschemas whose `if` is read as a union, and so is no case."""
    implications: list[Conditional] = field(default_factory=list)
    """The unions that are read as cases."""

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
            if pattern in OF_ANY_NAME and not under(other.merged.subschemas, "patternProperties", pattern):
                return under(subschemas, "patternProperties", pattern)
        additional = under(subschemas, "additionalProperties")
        rest = additional or under(subschemas, "unevaluatedProperties")
        return None if MergedSchema(rest, lambda _: None).is_never else additional

    @property
    def free_types(self) -> Types | None:
        """Those whose values it does not list."""
        return self.types if self.values is None else self.unlisted_types

    def admitted(self, values: Listed) -> Listed:
        """Those that its types and listed values let through."""
        types = self.free_types
        if types is None:
            return values
        own = self.values or {}
        return {key: value for key, value in values.items() if key in own or is_of_type(value, types)}

    def of_types(self, types: Types | None) -> "FoldedSchema":
        """For the values that also have one of these."""
        return replace(self, types=common_types(self.types, types))

    def narrowed_by(self, other: "FoldedSchema") -> "FoldedSchema":
        """With what `other` asks of the same value, but for its unions."""
        merged = MergedSchema(self.merged.subschemas + other.merged.subschemas, lambda _: None)
        merged.unfollowed = self.merged.unfollowed
        narrowed = replace(self, merged=merged, types=common_types(self.types, other.types))
        if self.values is not None or other.values is not None:
            narrowed.values = other.admitted(self.values or {}) | self.admitted(other.values or {})
            narrowed.unlisted_types = common_types(self.free_types, other.free_types) or ()
        return narrowed

    def add_variants(self, union: Union, types: Types | None) -> None:
        """Keep a union that is not folded in, whose variants cover these types."""
        self.variant_unions.append(union)
        self.types_in_variants.append(frozenset(types or ()))
        self.types = common_types(self.types, types)


class _Reading(NamedTuple):
    """A union as it is folded in: by its sort if it stays whole, or else by its `parts`."""

    sort: Sort
    union: Union
    types: Types | None
    values: Listed
    parts: list[FoldedSchema]
    """Where the value's type picks a group of branches, each group."""
    with_choices: int = 0
    """How many branches hold a choice of their own."""


class Folder:
    """Folds the subschemas of one version. It reads each union once, however many fields refer to it."""

    def __init__(self, policy: InliningPolicy, follow: Follow, view: View) -> None:
        self._view = view
        self._case_union = cache(self._find_case_union)
        self._policy = policy
        self._analyser = policy.analyser
        self._follow = follow
        self._branch_analyser = policy.analyser if follow == policy.visible else Analyser(follow)
        self._readings: dict[Hashable, _Reading] = {}
        self._in_progress: set[Node] = set()
        """These have the unions that are being read. One that holds itself is kept, so that this ends."""

    def fold(self, nodes: list[Node], *, keep_unions: bool = False) -> FoldedSchema:
        """With `keep_unions`, every union stays a list of variants."""
        merged = MergedSchema(nodes, self._follow)
        types = () if merged.is_never else merged.declared_types
        values = merged.values
        folded = FoldedSchema(nodes, self._policy, merged, types, None if values is None else listed(values))
        branch_subschemas: list[Node] = []
        unions = merged.unions()
        if self._view is View.CASES_AS_UNION and (cases := self._case_union(*merged.subschemas)):
            unions.append(cases.union)
            folded.cases_in_unions += cases.holders
        for union in unions:
            if self._view is View.UNIONS_AS_CASES and (case := implication(union, self._analyser)):
                folded.implications.append(case)
                continue
            reading = self._reading(union, merged, is_kept=keep_unions or union.node in self._in_progress)
            if reading.parts:
                _absorb(folded, reading.parts)
                for part in reading.parts:
                    branch_subschemas += part.merged.subschemas
            elif reading.sort is Sort.CONSTANTS:
                folded.values = reading.values
            elif reading.sort is Sort.PRESENCE:
                folded.presence_unions.append(reading.union)
                folded.types = common_types(folded.types, reading.types)
            else:
                folded.add_variants(reading.union, reading.types)
                folded.variants_with_choices += reading.with_choices
        if branch_subschemas:
            folded.merged = MergedSchema(merged.subschemas + branch_subschemas, self._follow)
        _reconcile_values_and_types(folded)
        return folded

    def _find_case_union(self, *subschemas: Node) -> CaseUnion | None:
        return case_union(MergedSchema(list(subschemas), self._follow), self._analyser)

    def _reading(self, written: Union, around: MergedSchema, *, is_kept: bool) -> _Reading:
        key = (written.node, written.keyword, "properties" in around.keywords, is_kept)
        if key not in self._readings:
            self._readings[key] = self._read(written, around, is_kept=is_kept)
        return self._readings[key]

    def _read(self, written: Union, around: MergedSchema, *, is_kept: bool) -> _Reading:
        if not is_kept and self._adds_null_to_a_union(written):
            # The inner union is not opened, so that all the fields that have it share one reading.
            parts = self._parts(written, [[branch] for branch in written.branches])
            return _Reading(Sort.TYPES, written, None, {}, parts)
        opens_inner = self._view is not View.NESTED
        union = flattened(written, self._follow, keep_presences=True) if opens_inner else written
        branches = self._merged_branches(union)
        sort = Sort.VARIANTS if is_kept else sort_of(union, around, branches, self._analyser)
        groups = []
        if sort is Sort.TYPES:
            groups = [[branch] for branch in union.branches]
        elif sort is Sort.VARIANTS:
            if opens_inner:
                union = opened(union, self._follow, self._analyser)
            groups = [] if is_kept else by_type(union, self._analyser)
        types = self._analyser.json_types_of_any(union.branches)
        values = _constants(branches) if sort is Sort.CONSTANTS else {}
        parts = self._parts(union, groups) if len(groups) > 1 else []
        with_choices = sum(map(_holds_a_choice, self._merged_branches(union)))
        return _Reading(sort, union, types, values, parts, with_choices)

    def _adds_null_to_a_union(self, union: Union) -> bool:
        others = [branch for branch in union.branches if self._analyser.json_types(branch) != ("null",)]
        if len(union.branches) != 2 or len(others) != 1 or not others[0].references:
            return False
        inner = sole_union(others[0], self._follow)
        if inner is None:
            return False
        return not allows(self._analyser.json_types(inner.node), "null")

    def _parts(self, union: Union, groups: list[list[Node]]) -> list[FoldedSchema]:
        self._in_progress.add(union.node)
        parts = [self._fold_group(union._replace(branches=group)) for group in groups]
        self._in_progress.discard(union.node)
        return parts

    def _fold_group(self, group: Union) -> FoldedSchema:
        """The branches of a union that the value's type leaves to choose from."""
        if len(group.branches) == 1:
            return self.fold(group.branches)
        nothing = MergedSchema([], self._follow)
        types = self._analyser.json_types_of_any(group.branches)
        folded = FoldedSchema([], self._policy, nothing, types, None)
        branches = self._merged_branches(group)
        if sort_of(group, nothing, branches, self._analyser) is Sort.CONSTANTS:
            folded.values = _constants(branches)
        else:
            folded.add_variants(group, types)
            folded.variants_with_choices = sum(map(_holds_a_choice, branches))
        return folded

    def _merged_branches(self, union: Union) -> list[MergedSchema]:
        return [self._branch_analyser.profile(branch).merged for branch in union.branches]


def listed(values: Iterable[Json]) -> Listed:
    return {identity(value): value for value in values}


def _holds_a_choice(branch: MergedSchema) -> bool:
    """An `if`, or a union with only a `type` beside it. The other version may have either as a bare union."""
    is_typed_union = "type" in branch.keywords and bool(branch.unions()) and branch.only_has("type", *UNIONS)
    return is_typed_union or "if" in branch.keywords


def _constants(branches: list[MergedSchema]) -> Listed:
    return listed(constants_of_all(branches) or ())


def _absorb(folded: FoldedSchema, branches: list[FoldedSchema]) -> None:
    """Takes in the branches of a union in which the value's type picks the branch."""
    folded.types = common_types(folded.types, any_types(branch.types for branch in branches))
    for branch in branches:
        folded.variant_unions += branch.variant_unions
        folded.types_in_variants += branch.types_in_variants
        folded.variants_with_choices += branch.variants_with_choices
        folded.presence_unions += branch.presence_unions
        folded.cases_in_unions += branch.cases_in_unions
        folded.implications += branch.implications
    values: Listed = {}
    for branch in branches:
        values |= branch.values or {}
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
    folded.values = {key: value for key, value in folded.values.items() if is_of_type(value, folded.types)}
    if "null" in folded.unlisted_types and folded.allows("null"):
        folded.values |= listed([None])
    if folded.types is None:
        folded.types = types_of_values(folded.values.values())
    not_null = tuple(name for name in folded.unlisted_types if name != "null")
    folded.unlisted_types = common_types(not_null, folded.types) or ()
