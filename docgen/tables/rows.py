"""The tables of a page. Each row and rule remembers what it shows, so that a rejection finds it by look-up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from docgen.schema.nodes import Node
from docgen.wording.conditions import Condition, merged
from docgen.wording.text import Text

Step: TypeAlias = Node | tuple[Node, str]
"""A subschema, or one of its keywords."""


class Note(NamedTuple):
    """An author's words, not yet parsed."""

    source: str
    node: Node
    lead: Text = ()


@dataclass(slots=True, eq=False)
class Rule:
    anchor: str
    text: Text
    rules: list["Rule"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Row:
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
    """False for a condition that a rule says in full; its anchor is then the rule's."""
    conditions: tuple[Condition, ...] = ()
    notes: list[Note] = field(default_factory=list)
    constraints: list[Text] = field(default_factory=list)
    shows: list[Node] = field(default_factory=list)
    rows: list["Row"] = field(default_factory=list)
    rules: tuple[tuple[Step, Rule], ...] = ()
    demanded_by: tuple[Node, ...] = ()
    aliases: tuple[str, ...] = ()
    """The anchors of the definitions that it is the first to expand."""

    @property
    def required(self) -> tuple[Text, ...]:
        return (("yes",),) if self.is_required else tuple(merged(self.conditions)) if self.conditions else ()

    def descendants(self) -> Iterator["Row"]:
        """In the order of the table: fields before variants and conditions."""
        pending = self._in_reverse()
        while pending:
            row = pending.pop()
            pending += row._in_reverse()
            if row.is_listed:
                yield row

    def _in_reverse(self) -> list["Row"]:
        return sorted(self.rows, key=lambda row: bool(row.label))[::-1] if self.rows else []


class Table(NamedTuple):
    name: str
    head: Row
    rules: list[Rule]
