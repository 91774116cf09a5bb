"""The fields that only one version declares."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from docgen.compatibility.case_unions import is_written
from docgen.compatibility.change_kinds import Edit, Former, Kind, NewField, Removed
from docgen.compatibility.places import Place, Route, Step
from docgen.compatibility.reach import Reach
from docgen.compatibility.records import Change
from docgen.compatibility.row_edits import type_names
from docgen.schema import drafts
from docgen.schema.applicators import may_apply_to_field
from docgen.schema.json_types import allows
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node


class Addition(NamedTuple):
    """A new field whose name the old version allowed."""

    name: str
    route: Route
    free_in: Node | None
    """The old subschema of the object, if no rule reached the name. A proof may then take the field to be absent."""


def removal(place: Place, name: str, nodes: list[Node], *, was_required: bool) -> Iterator[Change]:
    """To drop `"legacy": false` lifts a ban, and removes nothing."""
    field = place.policies.fold(nodes, place.policies.old).merged
    if not field.is_never:
        facts = Removed(was_required, was_deprecated=field.keywords.get("deprecated") is True)
        keywords = ("properties", "required", "additionalProperties", "unevaluatedProperties")
        yield place.change(Edit(Kind.FIELD_REMOVED, facts, keywords), name)
    elif place.both_allow("object") and not place.new.merged.is_closed:
        yield place.change(Edit(Kind.RULE_REMOVED, keywords=("properties",)), name)


class Additions:
    """Names each new field, and keeps those that an old value may already have in `found`."""

    def __init__(self, old_root: Node) -> None:
        self._reach = Reach(old_root)
        self.found: list[Addition] = []

    def add(self, place: Place, name: str, nodes: list[Node], *, is_required: bool) -> Iterator[Change]:
        field = place.policies.fold(nodes, place.policies.new)
        if field.merged.is_never:
            if not place.old.merged.is_closed:
                yield place.change(Edit(Kind.RULE_ADDED, keywords=("properties",)), name)
            return
        facts = NewField(type_names(field.types), is_required, self._former(place, name))
        keywords = ("properties", "additionalProperties")
        yield place.change(Edit(Kind.FIELD_ADDED, facts, ("required", *keywords) if is_required else keywords), name)

    def _former(self, place: Place, name: str) -> Former:
        in_force = place.old_in_force
        route = (*place.route, Step("properties", name))
        if MergedSchema(may_apply_to_field(in_force, name)).is_never:
            return Former.FORBIDDEN
        for holder in _holders(place):
            if self._reach.is_free(holder, name):
                self.found.append(Addition(name, route, holder))
                return Former.FREE
        self.found.append(Addition(name, route, None))
        return Former.RULED


def _holders(place: Place) -> Iterator[Node]:
    """The old subschemas that stand for the object. Its definition comes before a union that only makes it nullable."""
    old = place.old
    in_force = filter(is_written, place.old_in_force)
    first = next((node for node in in_force if has_rules(node) or not node.references), None)
    if first is None:
        return
    if is_only_union_or_null(first) and not old.variant_unions:
        ruling = (node for node in old.merged.subschemas if is_written(node) and not is_only_union_or_null(node))
        yield from islice((node for node in ruling if allows(old.policy.analyser.json_types(node), "object")), 1)
    yield first


def is_only_union_or_null(node: Node) -> bool:
    """References aside, since their targets are merged in."""
    keywords = drafts.RULES.intersection(node.keywords) - {"$ref", *drafts.UNIONS}
    is_null = keywords == {"type"} and node.keywords["type"] == "null"
    return node.written is not False and (is_null or not keywords)


def has_rules(node: Node) -> bool:
    """Whether it asks anything itself, and not only through a reference."""
    return node.written is False or not (drafts.RULES - {"$ref"}).isdisjoint(node.keywords)
