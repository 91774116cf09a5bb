"""Where in a table a value is being laid out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from docgen import paths
from docgen.schema.json_types import Types
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.row_constraints import About, EachItem
from docgen.tables.rows import Row, Rule
from docgen.tables.type_cells import Alternatives
from docgen.wording.addresses import Anchors, readable
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraints
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Link, Text, sentence


@dataclass(slots=True, eq=False)
class Place:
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
    variant: Link | None = None
    """The variant that its rules must name."""
    outer: "Place | None" = None
    """The same value outside the variant or the condition that holds `when`."""
    when: Condition | None = None
    case: Condition | None = None
    """For the head of a variant or a condition: `when`, less what the rows above it already say."""
    present: frozenset[str] = frozenset()
    """The fields that the value has whatever the variant or the condition."""
    about: About = ()
    """Where the row is shared, what this part of it is about."""
    fields: dict[str, "Place"] = field(default_factory=dict)

    def outers(self) -> Iterator["Place"]:
        place = self.outer
        while place:
            yield place
            place = place.outer

    def inner(self, path: str, anchor_step: str, name: str | None = None) -> "Place":
        """A new row under this one."""
        above = self.row
        anchor = self.anchors.claim(self.stem + anchor_step)
        within = above.label if above.label and above.is_listed else above.within
        row = Row(anchor, path, above.depth + 1, name, within=within)
        above.rows.append(row)
        return Place(row, path, f"{anchor}.", self.anchors, self.rules, self.level + 1, self.variant)

    def items(self) -> "Place":
        """The items of this array, in its own row."""
        path = paths.item(self.path)
        about = (*self.about, EachItem())
        return Place(
            self.row, path, f"{self.stem}.", self.anchors, self.rules, self.level + 1, self.variant, about=about
        )

    def group(self, label: str, present: list[str]) -> "Place":
        """The head of the rows of a variant or of a condition."""
        group = self.inner(self.path, f"@{readable(label)}", label)
        group.row.label = label
        group.outer = self
        group.present = self.present.union(present)
        return group

    def add_rule(self, name: str, words: Text) -> Rule:
        anchor = self.anchors.claim(f"rule-{self.stem.removeprefix('field-')}{name}")
        rule = Rule(anchor, self.rule_text(words))
        self.rules.append(rule)
        return rule

    def rule_text(self, words: Text, ending: str = ".") -> Text:
        if self.variant:
            words = ("in the variant ", self.variant, ": ", *words)
        return sentence(words, ending)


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
