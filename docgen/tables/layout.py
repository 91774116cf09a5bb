"""Lays a schema out as a table: a row for each field and item, at any depth."""

from collections.abc import Callable
from zlib import crc32

from docgen import paths
from docgen.schema import drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import Types, common_types
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node, Reference
from docgen.tables import cells, rules, variants
from docgen.tables.cells import Kinds
from docgen.tables.place import Place
from docgen.tables.rows import Row, Table
from docgen.wording.addresses import Anchors, exact
from docgen.wording.conditions import IN_THIS_VARIANT, Condition
from docgen.wording.constraints import Constraints
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Code, Text, codes, joined

_DEEP = 16
"""Past this level a definition gets a table of its own, even if it is used once."""
_OF_FIELDS = frozenset({"additionalProperties", "patternProperties", "properties", "required", "unevaluatedProperties"})
_OF_ITEMS = frozenset({"items", "prefixItems"})
_OF_LOGIC = frozenset({*UNIONS, *rules.KEYWORDS})
_NOT_SCALAR = _OF_FIELDS | _OF_ITEMS | _OF_LOGIC | {*drafts.REFERENCES}


class Layout:
    def __init__(self, policy: InliningPolicy, anchors: Anchors) -> None:
        self.policy, self.claims, self._anchors = policy, Constraints(policy), anchors

    def table(self, node: Node, name: str, anchor: str, follow: Callable[[Reference], Node | None]) -> Table:
        head = Row(self._anchors.claim(anchor), "", -1, name)
        place = Place(head, "", f"{anchor}{'.' if name else '-'}", self._anchors, [])
        head.type = cells.type_cell(self.show(place, MergedSchema([node], follow)))
        return Table(name, head, place.rules)

    def shape(self, place: Place, nodes: list[Node]) -> MergedSchema:
        return MergedSchema(nodes, self.policy.expanded if place.level < _DEEP else self.policy.brief)

    def show(
        self, place: Place, shape: MergedSchema, prefix: str = "", lead: Text = (), known: Types | None = None
    ) -> Kinds:
        """Put the shape in the row of the place, and all that is inside it below. Returns its type.

        Where a row holds several shapes, `prefix` and `lead` say which one a constraint or a description is about.
        """
        row, values, keywords = place.row, shape.values, shape.keywords
        row.shows += shape.subschemas
        row.notes += cells.notes(shape, row.name, lead)
        row.constraints += cells.constraints(shape, values, prefix)
        types = common_types(shape.declared_types, known) if known else shape.declared_types
        names = () if shape.is_never else cells.type_names(values, types)
        if _NOT_SCALAR.isdisjoint(keywords):
            return None if names is None else [(name,) for name in names]
        links = [self._link(row, reference, prefix) for reference in shape.unfollowed]
        if not _OF_FIELDS.isdisjoint(keywords):
            self._fields(place, shape)
        items = None if _OF_ITEMS.isdisjoint(keywords) else self._items(place, shape, prefix)
        options: Kinds = None
        if not _OF_LOGIC.isdisjoint(keywords):
            for union in shape.unions():
                options = variants.show_union(self, place, shape, union, prefix, lead, types) or options
            rules.show_rules(self, place, shape)
        if links and names != ():
            return [joined(" & ", [*links, ("object",)] if "properties" in keywords else links)]
        if options and values is None and not items and names != ():
            return options
        if names is not None:
            return [cells.array_of(items) if name == "array" else (name,) for name in names]
        if hint := ("object",) if "properties" in keywords else items and cells.array_of(items):
            return [hint if place.outer else (*hint, " (type not enforced)")]
        return None

    def require(self, place: Place, names: list[str], node: Node, when: Condition | None = None) -> None:
        """Mark fields as required, always or only `when`, here and wherever else they are declared."""
        outside = when.within(place.when) if when else place.when
        for name in names:
            homes = [each for each in (place, *place.outers()) if name in each.fields]
            if not homes:
                homes = [next(each for each in (place, *place.outers()) if each.row.is_listed)]
                self._field(homes[0], name, [])
            for home in homes:
                row = home.fields[name].row
                row.demanded_by += (node,)
                here = when or (None if name in place.present else place.case)
                if here and here.values and here.path == row.path:
                    here = IN_THIS_VARIANT
                if condition := here if home is place else outside:
                    row.conditions += (condition,)
                else:
                    row.is_required = True

    def _link(self, row: Row, reference: Reference, prefix: str) -> Text:
        link, target = self.policy.link(reference), self.policy.visible(reference)
        if reference.keyword != "$ref":
            row.constraints.append((Code(prefix + reference.keyword), ": a schema that extends this may override it"))
        if target and target.is_definition and not self.policy.own(reference) and self.policy.size(target) <= 2:
            borrowed = MergedSchema([target], self.policy.visible)
            if _NOT_SCALAR.isdisjoint(borrowed.keywords) and borrowed.declared_types:
                row.constraints += cells.constraints(borrowed, borrowed.values, prefix)
                return (link, f" ({' | '.join(borrowed.declared_types)})")
        return (link,)

    def _fill(self, place: Place, nodes: list[Node]) -> None:
        own = self.show(place, self.shape(place, nodes))
        place.row.type = place.outer.row.type if own is None and place.outer else cells.type_cell(own)

    def _field(self, place: Place, name: str, nodes: list[Node]) -> None:
        inner = place.fields[name] = place.inner(paths.field(place.path, name), exact(name), name)
        if place.outer and (declared := next((each for each in place.outers() if name in each.fields), None)):
            inner.outer, inner.when = declared.fields[name], place.when
        self._fill(inner, nodes)

    def _fields(self, place: Place, shape: MergedSchema) -> None:
        for name, nodes in shape.fields().items():
            self._field(place, name, nodes)
        for node, names in shape.each("required"):
            self.require(place, names, node)
        if place.outer and (elsewhere := [name for name in shape.required() if name not in place.fields]):
            place.row.constraints.append(("requires ", *codes(elsewhere)))
        for _, patterns in shape.each("patternProperties"):
            for pattern, node in patterns.items():
                self._entry(place, [node], f"*{crc32(pattern.encode()):x}", f"name matches {pattern}")
        for node, rest in shape.each("additionalProperties"):
            if isinstance(rest.written, dict) and rest.written:
                has_named = "properties" in node.keywords or "patternProperties" in node.keywords
                self._entry(place, [rest], "*", "any other name" if has_named else "any name")
        for rest in shape.telling_subschemas("unevaluatedProperties"):
            if rest.written is not False:
                self._entry(place, [rest], "**", "any name that no other rule covers")

    def _entry(self, place: Place, nodes: list[Node], step: str, which: str) -> None:
        inner = place.inner(paths.entry(place.path), step)
        inner.row.constraints.append((Code(which),))
        self._fill(inner, nodes)

    def _items(self, place: Place, shape: MergedSchema, prefix: str) -> Kinds:
        """Returns the type of the items, if all have the same."""
        positions, least = shape.positions(), max((count for _, count in shape.each("minItems")), default=0)
        for index, nodes in enumerate(positions):
            inner = place.inner(paths.item(place.path, index), f":{index}")
            inner.row.is_required = index < least
            self._fill(inner, nodes)
        if not (nodes := shape.telling_subschemas("items")):
            return None
        items = self.shape(place, nodes)
        if items.is_never:
            place.row.constraints.append((Code(prefix + ("no other items" if shape.items_start else "no items")),))
            return None
        if shape.items_start:
            inner = place.inner(paths.item(place.path), "")
            inner.row.constraints.append((Code(f"from index {shape.items_start} on"),))
            self._fill(inner, nodes)
            return None
        return self.show(place.items(paths.item(place.path)), items, f"{prefix}items: ", ("Each item: ",))
