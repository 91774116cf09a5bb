"""Where in a table a value is being laid out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docgen.tables.rows import Row, Rule
from docgen.wording.addresses import Anchors, readable
from docgen.wording.conditions import Condition
from docgen.wording.text import Link, Text, sentence


@dataclass(slots=True, eq=False)
class Place:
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
    fields: dict[str, "Place"] = field(default_factory=dict)

    def outers(self) -> Iterator["Place"]:
        place = self.outer
        while place:
            yield place
            place = place.outer

    def inner(self, path: str, step: str, name: str | None = None) -> "Place":
        """A new row under this one."""
        above, anchor = self.row, self.anchors.claim(self.stem + step)
        row = Row(anchor, path, above.depth + 1, name, within=(above.is_listed and above.label) or above.within)
        above.rows.append(row)
        return Place(row, path, f"{anchor}.", self.anchors, self.rules, self.level + 1, self.variant)

    def items(self, path: str) -> "Place":
        return Place(self.row, path, f"{self.stem}.", self.anchors, self.rules, self.level + 1, self.variant)

    def group(self, label: str, present: list[str]) -> "Place":
        """The head of the rows of a variant or of a condition."""
        group = self.inner(self.path, f"@{readable(label)}", label)
        group.row.label, group.outer, group.present = label, self, self.present.union(present)
        return group

    def add_rule(self, name: str, text: Text) -> Rule:
        policy = ("in the variant ", self.variant, ": ") if self.variant else ()
        rule = Rule(self.anchors.claim(f"rule-{self.stem.removeprefix('field-')}{name}"), sentence((*policy, *text)))
        self.rules.append(rule)
        return rule
