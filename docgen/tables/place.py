"""Where in a table a value is being laid out."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct, field

from docgen import paths
from docgen.schema.json_types import Types
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.row_constraints import About, EachItem
from docgen.tables.rows import Row, Rule
from docgen.tables.type_cells import Alternatives
from docgen.values import Json
from docgen.wording.addresses import Anchors, readable
from docgen.wording.conditions import Condition, nested
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints, of_types
from docgen.wording.text import Text, sentence


class Place(Struct, eq=False):
    """A value's row, and what lies around it.

    One value may have several places: its own, and one in each variant or condition that says more of it. Each of
    those leads back by `outer`, so that a field which a variant requires is marked in the row that declares it.
    """

    row: Row
    """The row that takes the value's cells. An array's items share the array's."""
    path: str
    stem: str
    """How the anchors inside the value start."""
    anchors: Anchors
    rules: list[Rule]
    level: int = 0
    """How many values and variants lie around it."""
    heading: "Place | None" = None
    """The nearest variant or condition that it lies in, or heads."""
    parent_schema: MergedSchema | None = None
    """For a field, that of the object which has it. Its place would make a cycle, which is slow to collect."""
    outer: "Place | None" = None
    """The same value outside the variant or the condition."""
    case: Condition | None = None
    """When what is said here applies, as seen from `outer`."""
    present: frozenset[str] = frozenset()
    """The fields that the value has whatever the variant or the condition."""
    about: About = ()
    """Where the row is shared, what this part of it is about."""
    fields: dict[str, "Place"] = field(default_factory=dict)
    item: "Place | None" = None
    subschemas: Sequence[Node] = ()
    """Those that always apply to the value here."""
    schema: MergedSchema | None = None
    types: Types | None = None
    """Those that the value can have here. None is every type."""
    values: list[Json] | None = None
    """All that the value can be, if that is a list."""
    stated: dict[Hashable, Rule] = field(default_factory=dict)
    """The rules that were said of the value, by their meaning."""

    def outers(self) -> Iterator["Place"]:
        place = self.outer
        while place:
            yield place
            place = place.outer

    def outward(self, when: Condition | None = None) -> Iterator[tuple["Place", Condition | None]]:
        """This place and each outer one, with the condition under which what holds here `when` holds there."""
        place = self
        yield place, when
        while place.outer:
            when = place._in_case(when)
            place = place.outer
            yield place, when

    def _in_case(self, when: Condition | None) -> Condition | None:
        return when.within(self.case) if when else self.case

    def field_at(self, path: str) -> "Place | None":
        name = path.removeprefix(f"{self.path}.")
        inner = self.fields.get(name)
        return inner if inner and inner.path == path else None

    def inner(self, path: str, anchor_step: str, name: str | None = None) -> "Place":
        """A new row under this one."""
        above = self.row
        anchor = self.anchors.claim(self.stem + anchor_step)
        within = above.label if above.label and above.is_listed else above.within
        row = Row(anchor, path, above.depth + 1, name, within=within)
        above.rows.append(row)
        return Place(row, path, f"{anchor}.", self.anchors, self.rules, self.level + 1, self.heading)

    def items(self) -> "Place":
        """The items of this array, in its own row."""
        path = paths.item(self.path)
        item = Place(self.row, path, f"{self.stem}.", self.anchors, self.rules, self.level + 1, self.heading)
        item.about = (*self.about, EachItem())
        for outer, when in self.outward():
            if outer.item and outer is not self:
                item.outer = outer.item
                item.case = when
                break
        self.item = item
        return item

    def group(self, label: str, present: frozenset[str], case: Condition | None = None) -> "Place":
        """The head of the rows of a variant or of a condition."""
        group = self.inner(self.path, f"@{readable(label)}", label)
        group.row.label = label
        group.outer = self
        group.case = case
        group.heading = group
        group.present = present
        return group

    def unlist(self) -> None:
        """For a condition that heads no rows. A link to it leads to the row around it."""
        self.row.is_listed = False
        if self.outer:
            self.row.anchor = self.outer.row.anchor

    def add_rule(self, name: str, words: Text, when: Condition | None = None) -> Rule:
        """A sentence below the table, which opens with all the variants and conditions that lie around the place."""
        cases = [when] if when else []
        heading = self.heading
        while heading and heading.outer:
            # A rule about something inside a value need not say that the value is an object.
            is_evident = heading.case and heading.case.only_fact == of_types(heading.path, ("object",))
            if heading.case and (heading is self or not is_evident):
                cases.append(heading.case)
            heading = heading.outer.heading
        when = nested(cases)
        if when and not when.is_always:
            words = (*when.text, ", ", *words)
        anchor = self.anchors.claim(f"rule-{self.stem.removeprefix('field-')}{name}")
        rule = Rule(anchor, sentence(words))
        self.rules.append(rule)
        return rule


class Layout(Protocol):
    """What fields, items, variants and rules need in order to lay out the subschemas inside them."""

    policy: InliningPolicy
    constraints: Constraints

    def merged(self, place: Place, nodes: list[Node]) -> MergedSchema:
        """The nodes, with the references followed that are to be expanded at this place."""

    def show(self, place: Place, merged: MergedSchema, known_types: Types | None = None) -> Alternatives:
        """Put the schema in the row of the place, and all that is inside it below. Returns its type.

        `known_types` are those that the schema around a union allows.
        """
