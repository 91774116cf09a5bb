"""Lays a schema out as a table: a row for each field and item, at any depth."""

from docgen.schema import drafts
from docgen.schema.json_types import Types, common_types
from docgen.schema.merged import Follow, MergedSchema
from docgen.schema.nodes import Node, Reference
from docgen.tables import cases, cells, members, requirements, rules, scalars, variants
from docgen.tables.place import Place
from docgen.tables.row_constraints import Flag, description_lead
from docgen.tables.rows import Row, Table
from docgen.tables.surroundings import possible_values
from docgen.tables.type_cells import AND, Alternatives, container_of, named, not_enforced, type_cell, type_names
from docgen.values import Json
from docgen.wording.addresses import Anchors
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import Text, joined

_DEEP = 16
"""Past this level a definition gets a table of its own, even if it is used once."""
_TINY = 2
"""Up to this size, a definition on another page is summed up beside the link to it."""
_BOOLEANS: list[Json] = [True, False]
_OF_LOGIC = frozenset({*drafts.UNIONS, *rules.KEYWORDS})


class TableLayout:
    """Makes the tables of one page.

    `show` fills a value's own row. It hands fields and items to `members`, unions to `variants` and conditionals to
    `cases`, and those call it back for each subschema that they find.
    """

    def __init__(self, policy: InliningPolicy) -> None:
        self.policy = policy
        self.constraints = Constraints(policy)
        self._anchors = Anchors()

    def table(self, node: Node, name: str, anchor: str, follow: Follow) -> Table:
        """The main table has no `name`."""
        head = Row(self._anchors.claim(anchor), path="", depth=-1, name=name)
        stem = f"{anchor}." if name else f"{anchor}-"
        place = Place(head, "", stem, self._anchors, rules=[])
        head.type = type_cell(self.show(place, MergedSchema([node], follow)))
        return Table(name, head, place.rules)

    def merged(self, place: Place, nodes: list[Node]) -> MergedSchema:
        follow = self.policy.expanded if place.level < _DEEP else self.policy.brief
        return MergedSchema(nodes, follow)

    def show(self, place: Place, merged: MergedSchema, known_types: Types | None = None) -> Alternatives:
        row = place.row
        values = merged.values
        if values and place.outer:
            values = possible_values(self.policy.analyser, place.outer, values)
        place.subschemas = merged.subschemas
        row.shows += merged.subschemas
        roots = self.policy.roots if row.depth < 0 else []
        lead = description_lead(place.about) if place.about else ()
        row.notes += cells.notes(merged, row.name, lead, roots)
        row.constraint_records += cells.constraints(merged, values, place.about, roots)
        types = merged.declared_types
        if known_types:
            types = common_types(types, known_types)
        place.types = types
        place.values = _BOOLEANS if values is None and types == ("boolean",) else values
        if scalars.NOT_SCALAR.isdisjoint(merged.keywords):
            return named(() if merged.is_never else type_names(values, types))
        return self._show_inside(place, merged, values, types)

    def _show_inside(
        self, place: Place, merged: MergedSchema, values: list[Json] | None, declared: Types | None
    ) -> Alternatives:
        """For a schema that has subschemas or references."""
        types = declared
        has_logic = not _OF_LOGIC.isdisjoint(merged.keywords)
        if has_logic:
            types = common_types(declared, self.policy.analyser.json_types_of_merged(merged))
        place.types = common_types(types, place.outer.types if place.outer else None)
        if place.types is None and place.parent_schema and place.row.name is not None:
            place.types = self.policy.analyser.json_types_of_field(place.parent_schema, place.row.name) or None
        place.schema = merged

        links = [self._show_reference(place, reference) for reference in merged.unfollowed]
        as_object = members.show_fields(self, place, merged)
        of_items = members.show_items(self, place, merged)
        of_unions = self._show_logic(place, merged, declared) if has_logic else None

        names = () if merged.is_never else type_names(values, types)
        if names == ():
            return []
        if links:
            if "properties" in merged.keywords:
                links.append(("object",))
            return [joined(AND, links)]
        if names == ("object",) and of_unions is None:
            return [as_object]
        containers: dict[Text, Text] = {("object",): as_object, ("array",): container_of("array", of_items)}
        alternatives = of_unions if of_unions and values is None else named(names)
        if alternatives is None:
            return _implied_type(place, merged, containers)
        return [containers.get(each, each) for each in alternatives]

    def _show_logic(self, place: Place, merged: MergedSchema, types: Types | None) -> Alternatives:
        """Returns the type that a union gives the value, if just one does."""
        of_unions = [variants.show_union(self, place, merged, union, types) for union in merged.unions()]
        rules.show_rules(self, place, merged)
        cases.show_cases(self, place, merged)
        requirements.settle(place)
        telling = list(filter(None, of_unions))
        return telling[0] if len(telling) == 1 else None

    def _show_reference(self, place: Place, reference: Reference) -> Text:
        """For one that is not expanded in place. Returns the link that stands for its type."""
        records = place.row.constraint_records
        link = self.policy.link(reference)
        if reference.keyword != "$ref":
            records.append(Flag(reference.keyword, place.about, (": a schema that extends this may override it",)))
        scalar = self._tiny_scalar(reference)
        if scalar is None or not scalar.declared_types:
            return (link,)
        records += cells.constraints(scalar, scalar.values, place.about)
        return (link, f" ({' | '.join(scalar.declared_types)})")

    def _tiny_scalar(self, reference: Reference) -> MergedSchema | None:
        """The target, if it is a definition on another page that a reader should not have to go and look up."""
        target = self.policy.visible(reference)
        if target is None or not target.is_definition or self.policy.own(reference):
            return None
        if self.policy.size(target) > _TINY:
            return None
        merged = MergedSchema([target], self.policy.visible)
        return merged if scalars.NOT_SCALAR.isdisjoint(merged.keywords) else None


def _implied_type(place: Place, merged: MergedSchema, containers: dict[Text, Text]) -> Alternatives:
    """With no `type`, fields suggest an object and items an array, though a value of any other type is valid too."""
    if "properties" in merged.keywords or containers[("object",)] != ("object",):
        name = "object"
    elif containers[("array",)] != ("array",):
        name = "array"
    else:
        return None
    implied = containers[(name,)]
    if place.types is None:
        return [not_enforced(implied)]
    return [implied] if place.types == (name,) else None
