"""The record of one change."""

from typing import NamedTuple

from docgen.compatibility import sentences
from docgen.compatibility.change_kinds import OF_ANNOTATIONS, Facts, Kind, Remark, Scope
from docgen.schema.nodes import Node
from docgen.wording.text import Span, Text, plain


class Change(NamedTuple):
    """An edit, with where it is made."""

    path: str
    kind: Kind
    facts: Facts | Text = None
    """For a contract that is removed, the rest of its sentence."""
    keywords: tuple[str, ...] = ()
    """Those that a value fails if this change breaks it."""
    old_nodes: tuple[Node, ...] = ()
    """With `new_nodes`, the subschemas that have them."""
    new_nodes: tuple[Node, ...] = ()
    name: str | None = None
    """Set if the change is to the field's place in the object around it."""
    scope: Scope = None
    may_overlap: bool = False
    """Whether it is within a `oneOf` that a value could fail by matching one more variant."""
    remark: Remark | None = None

    @property
    def nodes(self) -> tuple[Node, ...]:
        return self.old_nodes + self.new_nodes

    @property
    def is_of_rules(self) -> bool:
        return self.kind not in OF_ANNOTATIONS

    def is_within(self, path: str) -> bool:
        """Whether it is to that field, or to anything inside it."""
        return self.path == path or self.path.startswith((f"{path}.", f"{path}["))

    @property
    def subject(self) -> Span:
        return sentences.subject(self.path, self.kind)

    @property
    def predicate(self) -> Text:
        if isinstance(self.facts, tuple):
            return self.facts
        return sentences.predicate(self.kind, self.facts, self.scope, self.remark)

    @property
    def message(self) -> str:
        return plain((self.subject, *self.predicate), "`")
