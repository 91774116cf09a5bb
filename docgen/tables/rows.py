"""The tables of a page. Each row and rule remembers what it shows, so that a rejection finds it by look-up."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from msgspec import Struct, field

from docgen.schema.nodes import Node
from docgen.tables.row_constraints import RowConstraint, listed_values
from docgen.values import Json
from docgen.wording.conditions import Condition, combined
from docgen.wording.text import Text

KeywordLocation: TypeAlias = tuple[Node, str]
"""A subschema, and one of its keywords."""


class Note(Struct, frozen=True):
    """An author's words, not yet parsed."""

    source: str
    node: Node
    lead: Text = ()
    is_meaning: bool = False
    """Whether it explains one listed value. Those of a row make one list."""


class Rule(Struct, eq=False):
    """A sentence below the table."""

    anchor: str
    text: Text
    rules: tuple[()] = ()
    """Users' templates may loop over it. No rule has others under it, since each says its own condition."""


class Row(Struct, eq=False):
    """A field; or, with a `label`, the head of the rows of a variant or of a condition."""

    anchor: str
    path: str
    depth: int
    name: str | None = None
    label: str = ""
    within: str = ""
    """The label of the nearest variant or condition around it."""
    type: Text = ()
    is_required: bool = False
    is_listed: bool = True
    """False for a condition that heads no rows; its anchor is then that of a row or a rule which says it."""
    conditions: list[Condition] = field(default_factory=list)
    """When the field is required, if not always."""
    notes: list[Note] = field(default_factory=list)
    constraint_records: list[RowConstraint] = field(default_factory=list)
    shows: list[Node] = field(default_factory=list)
    rows: list["Row"] = field(default_factory=list)
    rules: tuple[tuple[KeywordLocation, Rule], ...] = ()
    demanded_by: tuple[Node, ...] = ()
    """The subschemas that require the field."""
    aliases: tuple[str, ...] = ()
    """The anchors of the definitions that it is the first to expand."""

    @property
    def required(self) -> tuple[Text, ...]:
        if self.is_required:
            return (("yes",),)
        if not self.conditions:
            return ()
        return tuple(condition.text for condition in combined(self.conditions))

    @property
    def constraints(self) -> list[Text]:
        return [record.text() for record in self.constraint_records]

    @property
    def listed_values(self) -> list[list[Json]]:
        """Each list of allowed values that the row shows: its own, its items' and those of each of its types."""
        return listed_values(self.constraint_records)

    def descendants(self) -> Iterator["Row"]:
        """In the order of the table: fields before variants and conditions."""
        pending = self._in_reverse()
        while pending:
            row = pending.pop()
            if row.rows:
                pending += row._in_reverse()
            if row.is_listed:
                yield row

    def _in_reverse(self) -> list["Row"]:
        headings = [row for row in reversed(self.rows) if row.label]
        fields = [row for row in reversed(self.rows) if not row.label]
        return headings + fields


class Table(NamedTuple):
    """The rows and rules of a contract, or of its definition `name`. All rows descend from `head`."""

    name: str
    head: Row
    rules: list[Rule]

    def head_and_rows(self) -> list[Row]:
        return [self.head, *self.head.descendants()]
