"""What is already asked of a value outside the variant or the condition that says more of it."""

from functools import cached_property

from docgen import paths
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import keys, of_field, of_item, prefix_length, under
from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.place import Place
from docgen.validation.engine import breaks_assertion
from docgen.values import Json
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints

_DEEPEST_UNION = 2
_OF_MEMBERS = frozenset({"additionalProperties", "items", "patternProperties", "prefixItems", "properties"})


def possible_values(analyser: Analyser, outer: Place | None, values: list[Json]) -> list[Json]:
    """Less those that the value's outer places are sure to reject."""
    if outer is None:
        return values
    profiles = [analyser.profile(node) for node in _subschemas(outer)]
    return [value for value in values if not any(_rejects(analyser, profile, value) for profile in profiles)]


def _rejects(analyser: Analyser, profile: Profile, value: Json, depth: int = 0) -> bool:
    """True is a proof, and false says nothing."""
    merged = profile.merged
    if profile.lists_only_others(value) or not is_of_type(value, profile.json_types):
        return True
    if any(breaks_assertion(value, *assertion) for assertion in merged.assertions()):
        return True
    for _, node in merged.each("not"):
        denied = analyser.profile(node)
        is_only_a_list = denied.merged.values and denied.merged.only_has("const", "enum", "type")
        if is_only_a_list and not denied.lists_only_others(value):
            return True
    if depth == _DEEPEST_UNION:
        return False
    for union in merged.unions():
        if all(_rejects(analyser, analyser.profile(branch), value, depth + 1) for branch in union.branches):
            return True
    return False


def for_conditions(policy: InliningPolicy, place: Place) -> Constraints:
    """They name every type that passes a keyword by being of another type."""
    return Constraints(policy, _TestedTypes(policy.analyser, place).at)


def for_rules(policy: InliningPolicy, place: Place) -> Constraints:
    """For what `not` and `contains` test. They name only the other types that a schema declares."""
    tested = _TestedTypes(policy.analyser, place)

    def declared_types(path: str, json_type: str) -> Types:
        if path == place.path and json_type == "array":
            return (json_type,)
        return tested.at(path, json_type) or (json_type,)

    return Constraints(policy, declared_types)


class _TestedTypes:
    """One place may have thousands of conditions, so its subschemas are merged once."""

    def __init__(self, analyser: Analyser, place: Place) -> None:
        self._analyser = analyser
        self._place = place

    def at(self, path: str, json_type: str) -> Types | None:
        """Those that the value at the path can have. It is the place's own value, or lies inside it."""
        if path == self._place.path:
            # That the place's own value is an object goes without saying, where all that follows is about its fields.
            return (json_type,) if json_type == "object" else self._own_types
        merged = self._merged
        holders = self._with_members
        known = None
        for step in paths.steps(path, self._place.path):
            known = self._analyser.json_types_of_field(merged, step) if isinstance(step, str) else None
            merged = self._analyser.merged(_sure_to_apply(holders, step))
            holders = merged.subschemas
        return common_types(self._analyser.json_types_of_merged(merged), known)

    @cached_property
    def _merged(self) -> MergedSchema:
        return self._analyser.merged(_subschemas(self._place))

    @cached_property
    def _own_types(self) -> Types | None:
        return common_types(self._analyser.json_types_of_merged(self._merged), self._place.types)

    @cached_property
    def _with_members(self) -> list[Node]:
        return [node for node in self._merged.subschemas if not _OF_MEMBERS.isdisjoint(node.keywords)]


def _sure_to_apply(nodes: list[Node], step: str | int | paths.Every) -> list[Node]:
    """The subschemas that the nodes apply to whatever the step leads to."""
    match step:
        case str():
            return of_field(nodes, step)
        case int():
            return of_item(nodes, step)
        case paths.Every.ITEM if not prefix_length(nodes):
            return under(nodes, "items")
        case paths.Every.ENTRY if not keys(nodes, "properties", "patternProperties"):
            return under(nodes, "additionalProperties")
    return []


def _subschemas(place: Place) -> list[Node]:
    return [node for each in (place, *place.outers()) for node in each.subschemas]
