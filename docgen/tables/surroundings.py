"""What is already asked of a value outside the variant or the condition that says more of it."""

from docgen import paths
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import keys, of_field, of_item, prefix_length, under
from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.schema.nodes import Node
from docgen.tables.place import Place
from docgen.validation.engine import breaks_assertion
from docgen.values import Json

_DEEPEST_UNION = 2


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


def types_at(analyser: Analyser, place: Place, path: str) -> Types | None:
    """Those that the value at the path can have. It is the place's own value, or lies inside it."""
    types = _types_at(analyser, _subschemas(place), place.path, path)
    return common_types(types, place.types) if path == place.path else types


def _types_at(analyser: Analyser, nodes: list[Node], here: str, path: str) -> Types | None:
    merged = analyser.merged(nodes)
    if here == path:
        return analyser.json_types_of_merged(merged)
    nodes = merged.subschemas
    branches = [branch for union in merged.unions() for branch in union.branches]
    for name in keys([*nodes, *analyser.merged(branches).subschemas], "properties"):
        field = paths.field(here, name)
        if paths.is_within(path, field):
            types = _types_at(analyser, of_field(nodes, name), field, path)
            return common_types(types, analyser.json_types_of_field(merged, name)) if field == path else types
    items = {paths.item(here, index): of_item(nodes, index) for index in range(prefix_length(nodes))}
    if not items:
        items = dict.fromkeys((paths.item(here), paths.item(here, 0)), under(nodes, "items"))
    for item, subschemas in items.items():
        if paths.is_within(path, item):
            return _types_at(analyser, subschemas, item, path)
    return None


def _subschemas(place: Place) -> list[Node]:
    return [node for each in (place, *place.outers()) for node in each.subschemas]
