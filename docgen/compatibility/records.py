"""The record of one change."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from docgen.compatibility import sentences
from docgen.compatibility.change_kinds import (
    OF_ANNOTATIONS,
    EarlierRelease,
    Facts,
    Kind,
    QuotedRule,
    Remark,
    Scope,
    VariantLabel,
)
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


def said_once(changes: list[Change], breaking: Container[Change] = ()) -> list[tuple[Change, bool]]:
    """Each with whether it is `breaking`. What several variants or cases share is one change that names them all."""
    alike: dict[object, list[Change]] = defaultdict(list)
    for change in changes:
        sentence = (change.path, change.kind, change.facts, change.remark)
        alike[sentence, type(change.scope), change in breaking].append(change)
    return [(group[0]._replace(scope=_joined_scope(group)), group[0] in breaking) for group in alike.values()]


def _joined_scope(changes: list[Change]) -> Scope:
    """Their scopes are of one type."""
    first, *others = dict.fromkeys(change.scope for change in changes)
    for other in others:
        match first, other:
            case VariantLabel(label), VariantLabel(more):
                first = VariantLabel(f"{label}; {more}")
            case QuotedRule(text), QuotedRule(further):
                first = QuotedRule((*text, "; ", *further))
            case EarlierRelease(version), EarlierRelease(later):
                first = EarlierRelease(f"{version} and {later}")
    return first
