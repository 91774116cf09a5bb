"""Lays out the fields of an object and the items of an array."""

from zlib import crc32

from docgen import paths
from docgen.schema.drafts import UNIONS
from docgen.schema.merged import MergedSchema, follow_all
from docgen.schema.nodes import Node
from docgen.schema.patterns import OF_ANY_NAME
from docgen.tables import requirements
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Flag
from docgen.tables.type_cells import Alternatives, container_of, either, type_cell
from docgen.wording.addresses import exact
from docgen.wording.conditions import Condition
from docgen.wording.text import Text

OF_FIELDS = frozenset({"additionalProperties", "patternProperties", "properties", "required", "unevaluatedProperties"})
OF_ITEMS = frozenset({"items", "prefixItems"})


def show_fields(layout: Layout, place: Place, merged: MergedSchema) -> Text:
    """Returns what to call an object of this schema: `object`, or for one without named fields `map of string`."""
    if OF_FIELDS.isdisjoint(merged.keywords):
        return ("object",)
    if place.row.is_listed:
        for name, nodes in merged.fields().items():
            _add_field(layout, place, name, nodes)
    for node, names in merged.each("required"):
        require(layout, place, names, node)
    entries = _show_unnamed_fields(layout, place, merged)
    is_open = _is_open(merged)
    if is_open and "propertyNames" not in merged.keywords and _has_the_last_word(place, merged):
        place.row.constraint_records.append(Flag("other names allowed", place.about, (", with any value",)))
    if not entries or any(each.fields for each in (place, *place.outers())):
        return ("object",)
    return container_of("map", None if is_open else either(entries))


def _is_open(merged: MergedSchema) -> bool:
    """Whether it has patterns, and asks nothing of a name that matches none of them."""
    patterns = merged.keywords.get("patternProperties")
    if not patterns or not OF_ANY_NAME.isdisjoint(patterns):
        return False
    for _, names in merged.each("propertyNames"):
        if any(pattern in patterns for _, pattern in MergedSchema([names], follow_all).each("pattern")):
            return False
    return not (merged.telling_subschemas("additionalProperties") or merged.telling_subschemas("unevaluatedProperties"))


def _has_the_last_word(place: Place, merged: MergedSchema) -> bool:
    """Whether no reference, variant or schema around it could have rules for the names that it leaves free."""
    if merged.unfollowed or merged.unions():
        return False
    around = filter(None, (outer.schema for outer in place.outers()))
    return all(schema.only_has("type", *UNIONS) and len(schema.unions()) == 1 for schema in around)


def _show_unnamed_fields(layout: Layout, place: Place, merged: MergedSchema) -> list[Alternatives]:
    """Returns the type of each row that it adds."""
    types = []

    def add(node: Node, anchor_step: str, which: str) -> None:
        inner = place.inner(paths.entry(place.path), anchor_step)
        inner.row.constraint_records.append(Flag(which))
        types.append(_fill(layout, inner, [node]))

    for _, patterns in merged.each("patternProperties"):
        for pattern, node in patterns.items():
            add(node, f"*{crc32(pattern.encode()):x}", f"name matches {pattern}")
    for node, rest in merged.each("additionalProperties"):
        if isinstance(rest.written, dict) and rest.written:
            has_others = "properties" in node.keywords or "patternProperties" in node.keywords
            add(rest, "*", "any other name" if has_others else "any name")
    for rest in merged.telling_subschemas("unevaluatedProperties"):
        if rest.written is not False:
            add(rest, "**", "any undeclared name")
    return types


def require(layout: Layout, place: Place, names: list[str], node: Node, when: Condition | None = None) -> None:
    """As `requirements.require`, after giving a row to each field that lacks one."""
    places = [place, *place.outers()]
    home = next(each for each in places if each.row.is_listed)
    is_under_heading = home.outer is not None and home is place and when is None
    for name in names:
        if name in home.fields:
            continue
        has_row = any(name in each.fields for each in places)
        if not has_row or (is_under_heading and name not in place.present):
            _add_field(layout, home, name, home.schema.of_unnamed_field(name) if home.schema else [])
    requirements.require(place, names, node, when)


def show_items(layout: Layout, place: Place, merged: MergedSchema) -> Alternatives:
    """Returns the type of the items, if all have the same."""
    if OF_ITEMS.isdisjoint(merged.keywords):
        return None
    least = max((count for _, count in merged.each("minItems")), default=0)
    for index, nodes in enumerate(merged.positions()):
        inner = place.inner(paths.item(place.path, index), f":{index}")
        inner.row.is_required = index < least
        _fill(layout, inner, nodes)

    nodes = merged.telling_subschemas("items")
    if not nodes:
        return None
    items = layout.merged(place, nodes)
    start = merged.items_start
    if items.is_never:
        place.row.constraint_records.append(Flag("no other items" if start else "no items", place.about))
        return None
    if start:
        inner = place.inner(paths.item(place.path), "")
        inner.row.constraint_records.append(Flag(f"from index {start} on"))
        _fill(layout, inner, nodes)
        return None
    return layout.show(place.items(), items)


def _add_field(layout: Layout, place: Place, name: str, nodes: list[Node]) -> None:
    inner = place.inner(paths.field(place.path, name), exact(name), name)
    inner.parent_schema = place.schema
    place.fields[name] = inner
    if place.outer:
        for outer, when in place.outward():
            if outer is not place and name in outer.fields:
                inner.outer = outer.fields[name]
                inner.case = when
                inner.row.is_required = inner.outer.row.is_required
                break
            # `additionalProperties` does not see the fields that a variant or a condition declares.
            if outer is not place and outer.schema:
                nodes = [*nodes, *outer.schema.of_unnamed_field(name)]
    _fill(layout, inner, nodes)


def _fill(layout: Layout, place: Place, nodes: list[Node]) -> Alternatives:
    """A field that a variant or a condition only narrows keeps the type that it has outside."""
    merged = layout.merged(place, nodes)
    known_types = place.outer.types if place.outer and merged.declared_types else None
    alternatives = layout.show(place, merged, known_types)
    if alternatives is None and place.outer:
        place.row.type = place.outer.row.type
    else:
        place.row.type = type_cell(alternatives)
    return alternatives
