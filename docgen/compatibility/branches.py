"""Matches the variants of two versions, whatever their order."""

from collections import Counter
from collections.abc import Hashable
from functools import cache, cached_property
from operator import attrgetter

from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.pairing import Pairs, key_of, paired, whole_text
from docgen.compatibility.regrouping import is_exclusive
from docgen.compatibility.variant_index import VariantIndex
from docgen.schema.analysis import Profile
from docgen.schema.applicators import keys
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import common_types
from docgen.schema.likeness import Traits, likeness, traits
from docgen.schema.merged import Union
from docgen.schema.nodes import Node
from docgen.values import identity
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints
from docgen.wording.variants import Variant, variants


class Branch:
    """The subschemas of one variant, with all by which it is known again in the other version."""

    def __init__(self, nodes: list[Node], variant: Variant, policy: InliningPolicy, *, may_overlap: bool) -> None:
        """It `may_overlap` if a value could come to match another variant too, and so fail a `oneOf`."""
        self.nodes = nodes
        self.label = variant.label
        self.may_overlap = may_overlap
        analyser = policy.analyser
        self.profile = analyser.profile(nodes[0]) if len(nodes) == 1 else Profile(analyser.merged(nodes), analyser)
        self._has_namesake = variant.has_namesake
        self._policy = policy

    @cached_property
    def text(self) -> Hashable:
        return whole_text(self.nodes)

    @cached_property
    def declared_fields(self) -> Hashable:
        """The fields of an object that is written in place, with the values that each lists. None for the rest."""
        merged = self.profile.merged
        if "properties" not in merged.keywords or "$ref" in merged.keywords or self.profile.json_types == ():
            return None
        names = frozenset(keys(merged.subschemas, "properties"))
        return names, frozenset(self.profile.required), identity(self.profile.field_values)

    @cached_property
    def constraints(self) -> Hashable:
        return key_of(Constraints(self._policy).of(self.nodes, ""))

    @cached_property
    def traits(self) -> Traits:
        return traits(self.profile.merged)

    def by_label(self) -> str | None:
        """A label that tells it from a namesake depends on the other variants, so it is no key."""
        return None if self._has_namesake else self.label

    def may_be(self, other: "Branch") -> bool:
        """Variants of different JSON types, or with different discriminators, are never the same one."""
        types = common_types(self.profile.json_types, other.profile.json_types)
        return types != () and not self.profile.conflicting_fields(other.profile)

    def may_come_of(self, old: "Branch") -> bool:
        """Whether it could be split off from the old variant: it has the fields that that one required."""
        return self.may_be(old) and old.profile.required.issubset(keys(self.profile.merged.subschemas, "properties"))

    def resemblance(self, other: "Branch") -> tuple[bool, float]:
        return self.profile.shares_field_value(other.profile), likeness(self.traits, other.traits)


class VariantMatcher:
    """Reads each union once, however many fields refer to it."""

    def __init__(self) -> None:
        self._of_union = cache(_branches_of_union)

    def pairs(self, old: FoldedSchema, new: FoldedSchema) -> Pairs[Branch]:
        if not old.variant_unions and not new.variant_unions:
            return []
        return _paired_branches(self._branches(old), self._branches(new))

    def as_one_variant(self, old: FoldedSchema, new: FoldedSchema) -> Pairs[Branch]:
        """If a plain schema became one variant of a union, or a union shrank to one, the pairs; otherwise none."""
        if _is_bare_union(old) and _may_be_variant(new, old):
            pairs = _paired_branches(self._branches(old), [_as_branch(new)])
        elif _may_be_variant(old, new) and _is_bare_union(new):
            pairs = _paired_branches([_as_branch(old)], self._branches(new))
        else:
            return []
        has_match = any(old_branch and new_branch for old_branch, new_branch in pairs)
        return pairs if has_match else []

    def _branches(self, schema: FoldedSchema) -> list[Branch]:
        found = []
        for union in schema.variant_unions:
            found += self._of_union(union.node, union.keyword, tuple(union.branches), schema.policy)
        return found


def _is_bare_union(schema: FoldedSchema) -> bool:
    return len(schema.variant_unions) == 1 and schema.merged.only_has("type", *UNIONS)


def _may_be_variant(schema: FoldedSchema, union: FoldedSchema) -> bool:
    """Not if all that it asks still stands beside the union, as when a string gains an `anyOf` of formats."""
    if schema.variant_unions:
        return False
    if not schema.merged.only_has("type"):
        return True
    return "type" in schema.merged.keywords and schema.types != union.merged.declared_types


def _paired_branches(olds: list[Branch], news: list[Branch]) -> Pairs[Branch]:
    """By their texts, their constraints, their labels, and what is left by resemblance, the closest first."""
    old_counts = Counter(old.declared_fields for old in olds)
    new_counts = Counter(new.declared_fields for new in news)

    def by_constraints(branch: Branch) -> Hashable:
        """They are slow to spell out for an object, so its fields stand for them unless another has the same."""
        fields = branch.declared_fields
        if fields and old_counts[fields] <= 1 and new_counts[fields] <= 1:
            return fields
        return branch.constraints

    exact = paired(olds, news, attrgetter("text"), by_constraints, Branch.by_label)
    pairs: Pairs[Branch] = [(old, new) for old, new in exact if old and new]
    lost = dict(enumerate(old for old, new in exact if old and not new))
    gained = dict(enumerate(new for old, new in exact if new and not old))
    resemblances = _resemblances(list(lost.values()), list(gained.values()))
    for old_index, new_index in sorted(resemblances, key=resemblances.__getitem__, reverse=True):
        if old_index in lost and new_index in gained:
            pairs.append((lost.pop(old_index), gained.pop(new_index)))
    pairs += [(old, None) for old in lost.values()]
    pairs += [(None, new) for new in gained.values()]
    return pairs


def _resemblances(lost: list[Branch], gained: list[Branch]) -> dict[tuple[int, int], tuple[bool, float]]:
    """By the positions of each two that may be one variant."""
    if not lost or not gained:
        return {}
    index = VariantIndex([old.profile for old in lost])
    found = {}
    for new_index, new in enumerate(gained):
        for old_index in index.alike(new.profile):
            if lost[old_index].may_be(new):
                found[old_index, new_index] = lost[old_index].resemblance(new)
    return found


def _branches_of_union(holder: Node, keyword: str, branches: tuple[Node, ...], policy: InliningPolicy) -> list[Branch]:
    union = Union(holder, keyword, list(branches))
    can_overlap = keyword == "oneOf" and not is_exclusive(union, policy.analyser)
    found = []
    for node, variant in zip(union.branches, variants(union, policy), strict=True):
        may_overlap = can_overlap and variant.discriminator is None
        found.append(Branch([node], variant, policy, may_overlap=may_overlap))
    return found


def _as_branch(schema: FoldedSchema) -> Branch:
    """A whole schema, as a variant with no label."""
    return Branch(schema.nodes, Variant(""), schema.policy, may_overlap=False)
