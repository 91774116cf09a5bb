"""What sort of union an `anyOf` or a `oneOf` is, and which field tells its variants apart."""

from collections import defaultdict
from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import under
from docgen.schema.enforcement import OPTIONAL_KEYWORDS
from docgen.schema.json_types import Types, allows, common_types
from docgen.schema.merged import Follow, MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.values import Json, distinct, identity


class Sort(Enum):
    CONSTANTS = auto()
    """Each branch lists values, so it is an enum."""
    PRESENCE = auto()
    """Each branch only requires or forbids fields."""
    TYPES = auto()
    """The value's type picks the branch."""
    VARIANTS = auto()


class Discriminator(NamedTuple):
    """A field for which the variants list different values, as `type` is `"user"` in one and `"app"` in another."""

    name: str
    is_decisive: bool
    """Whether each of its values selects one variant, and each variant that takes objects lists some."""


def discriminators(variants: list[Profile]) -> list[Discriminator]:
    """The one that tells the most variants apart comes first."""
    value_lists: dict[str, set[Hashable]] = defaultdict(set)
    for variant in variants:
        for name, values in variant.field_values.items():
            value_lists[name].add(identity(values))
    names = [name for name, lists in value_lists.items() if len(lists) > 1]
    names.sort(key=lambda name: -len(value_lists[name]))
    return [Discriminator(name, _is_decisive(name, variants)) for name in names]


def _is_decisive(name: str, variants: list[Profile]) -> bool:
    taken: list[Hashable] = []
    for variant in variants:
        if name in variant.field_values:
            taken += map(identity, variant.field_values[name])
        elif allows(variant.json_types, "object"):
            return False
    return len(set(taken)) == len(taken)


def sort_of(union: Union, around: MergedSchema, branches: list[MergedSchema], analyser: Analyser) -> Sort:
    """`around` holds the union, and `branches` are its branches as the caller merges them."""
    branch_types = [analyser.json_types(branch) for branch in union.branches]
    not_null = sum(types != ("null",) for types in branch_types)
    is_any_of = union.keyword == "anyOf"
    if not_null > 1 and _are_constants(union, branches):
        return Sort.CONSTANTS
    if are_presences(branches):
        return Sort.PRESENCE
    if is_any_of and _only_ask_types(branches):
        return Sort.TYPES
    if "properties" in around.keywords and any("properties" in branch.keywords for branch in branches):
        return Sort.VARIANTS
    if is_any_of and not_null == 1:
        return Sort.TYPES
    if not_null > 1 and any("not" in branch.keywords or "if" in branch.keywords for branch in branches):
        return Sort.VARIANTS
    return Sort.TYPES if _differ_by_type(branch_types) else Sort.VARIANTS


def _only_ask_types(branches: list[MergedSchema]) -> bool:
    """A keyword that is not checked, such as `format: int64`, asks nothing, but needs a type of its own to go with."""
    if not all(branch.declared_types and not branch.assertions() for branch in branches):
        return False
    are_distinct = len({branch.declared_types for branch in branches}) == len(branches)
    remarks = OPTIONAL_KEYWORDS if are_distinct else ()
    return all(branch.only_has("type", *remarks) for branch in branches)


def are_presences(branches: list[MergedSchema]) -> bool:
    """Whether each branch only requires or forbids fields, as in "at least one of `email` and `phone`"."""
    return any(branch.required() for branch in branches) and all(map(_only_asks_presence, branches))


def is_of_presence(union: Union, follow: Follow) -> bool:
    return are_presences([MergedSchema([branch], follow) for branch in union.branches])


def _only_asks_presence(merged: MergedSchema) -> bool:
    """Whether it says which fields an object has or lacks, and nothing of their values."""
    if not merged.only_has("required", "type", "properties", "not", "anyOf") or merged.only_has("type"):
        return False
    if merged.declared_types not in (None, ("object",)):
        return False
    if not all(is_bare(node) for node in under(merged.subschemas, "properties")):
        return False
    inner = under(merged.subschemas, "not") + under(merged.subschemas, "anyOf")
    return all(_only_asks_presence(MergedSchema([node], lambda _: None)) for node in inner)


def is_bare(node: Node) -> bool:
    """Whether it accepts everything or nothing, and has no word of description."""
    return node.written in (True, False, {}, {"not": {}})


def without_dead_branches(union: Union, types: Types | None, analyser: Analyser) -> Union:
    """Less the branches that accept no value of these types."""
    alive = [branch for branch in union.branches if common_types(analyser.json_types(branch), types) != ()]
    return union._replace(branches=alive)


def sole_union(node: Node, follow: Follow) -> Union | None:
    """The subschema's union, if it has no other rule."""
    merged = MergedSchema([node], follow)
    unions = merged.unions()
    if len(unions) == 1 and merged.only_has(unions[0].keyword):
        return unions[0]
    return None


def flattened(union: Union, follow: Follow, *, keep_presences: bool = False) -> Union:
    """With the branches of each branch that is only a union of the same keyword in its place, at any depth."""
    branches = []
    opened = {union.node}
    pending = union.branches[::-1]
    while pending:
        branch = pending.pop()
        inner = sole_union(branch, follow)
        if inner is None or inner.keyword != union.keyword or (keep_presences and is_of_presence(inner, follow)):
            branches.append(branch)
        elif inner.node not in opened:
            opened.add(inner.node)
            pending += reversed(inner.branches)
    return union._replace(branches=branches)


def constants(branch: MergedSchema) -> list[Json] | None:
    """The values that it lists. `{"type": "null"}` lists its one value too."""
    return [None] if branch.declared_types == ("null",) else branch.values


def constants_of_all(branches: list[MergedSchema]) -> list[Json] | None:
    """If each branch lists values, all of them. A value that several list comes as often."""
    found: list[Json] = []
    for branch in branches:
        values = constants(branch)
        if not values:
            return None
        found += values
    return found


def as_enum(branches: list[MergedSchema]) -> list[Json] | None:
    """The same, for branches that ask nothing else."""
    if all(branch.only_has("type", "const", "enum") for branch in branches):
        return constants_of_all(branches)
    return None


def _are_constants(union: Union, branches: list[MergedSchema]) -> bool:
    values = as_enum(branches)
    if values is None:
        return False
    # A `oneOf` rejects a value that two of its branches list.
    return union.keyword == "anyOf" or len(distinct(values)) == len(values)


def _differ_by_type(branch_types: list[Types | None]) -> bool:
    taken: set[str] = set()
    for types in branch_types:
        if not types:
            return False
        names = {"number" if name == "integer" else name for name in types}
        if not taken.isdisjoint(names):
            return False
        taken |= names
    return True
