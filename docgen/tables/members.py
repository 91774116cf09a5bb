"""Lays out the fields of an object and the items of an array."""

from zlib import crc32

from docgen import paths
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Flag, Remark
from docgen.tables.type_cells import Alternatives, type_cell
from docgen.wording.addresses import exact
from docgen.wording.conditions import IN_THIS_VARIANT, Condition
from docgen.wording.text import codes

OF_FIELDS = frozenset({"additionalProperties", "patternProperties", "properties", "required", "unevaluatedProperties"})
OF_ITEMS = frozenset({"items", "prefixItems"})


def show_fields(layout: Layout, place: Place, merged: MergedSchema) -> None:
    if OF_FIELDS.isdisjoint(merged.keywords):
        return
    for name, nodes in merged.fields().items():
        _add_field(layout, place, name, nodes)
    for node, names in merged.each("required"):
        require(layout, place, names, node)
    if place.outer:
        declared_elsewhere = [name for name in merged.required() if name not in place.fields]
        if declared_elsewhere:
            place.row.constraint_records.append(Remark(("requires ", *codes(declared_elsewhere))))
    _show_unnamed_fields(layout, place, merged)


def _show_unnamed_fields(layout: Layout, place: Place, merged: MergedSchema) -> None:
    def add(node: Node, anchor_step: str, which: str) -> None:
        inner = place.inner(paths.entry(place.path), anchor_step)
        inner.row.constraint_records.append(Flag(which))
        _fill(layout, inner, [node])

    for _, patterns in merged.each("patternProperties"):
        for pattern, node in patterns.items():
            add(node, f"*{crc32(pattern.encode()):x}", f"name matches {pattern}")
    for node, rest in merged.each("additionalProperties"):
        if isinstance(rest.written, dict) and rest.written:
            has_others = "properties" in node.keywords or "patternProperties" in node.keywords
            add(rest, "*", "any other name" if has_others else "any name")
    for rest in merged.telling_subschemas("unevaluatedProperties"):
        if rest.written is not False:
            add(rest, "**", "any name that no other rule covers")


def require(layout: Layout, place: Place, names: list[str], node: Node, when: Condition | None = None) -> None:
    """Mark fields as required by `node`, always or only `when`: here, and wherever else they are declared."""
    when_outside = when.within(place.when) if when else place.when
    for name in names:
        for home in _homes(layout, place, name):
            row = home.fields[name].row
            row.demanded_by += (node,)
            condition = _condition_here(place, name, when) if home is place else when_outside
            if condition:
                row.conditions += (condition,)
            else:
                row.is_required = True


def _homes(layout: Layout, place: Place, name: str) -> list[Place]:
    """The places of this value that have a row for the field. If none has, the nearest that is listed gets one."""
    places = [place, *place.outers()]
    homes = [each for each in places if name in each.fields]
    if homes:
        return homes
    home = next(each for each in places if each.row.is_listed)
    _add_field(layout, home, name, [])
    return [home]


def _condition_here(place: Place, name: str, when: Condition | None) -> Condition | None:
    if when is None and name not in place.present:
        when = place.case
    # Of a discriminator, "required when it is "user"" would be circular.
    if when and when.values and when.path == place.fields[name].row.path:
        return IN_THIS_VARIANT
    return when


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
    place.fields[name] = inner
    if place.outer:
        declarer = next((outer for outer in place.outers() if name in outer.fields), None)
        if declarer:
            inner.outer = declarer.fields[name]
            inner.when = place.when
    _fill(layout, inner, nodes)


def _fill(layout: Layout, place: Place, nodes: list[Node]) -> None:
    """A field that a variant or a condition only narrows keeps the type that it has outside."""
    alternatives = layout.show(place, layout.merged(place, nodes))
    if alternatives is None and place.outer:
        place.row.type = place.outer.row.type
    else:
        place.row.type = type_cell(alternatives)
