"""Once a promise is known to be broken, the search goes on only to learn which changes break it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from docgen.compatibility import marks
from docgen.compatibility.change_kinds import OF_RULES_THAT_REACH_INSIDE
from docgen.compatibility.records import Change
from docgen.schema.applicators import of_field
from docgen.schema.nodes import Node
from docgen.validation.errors import LocatedError

_WORTH_NARROWING = 0.9
"""The trail is drawn again when this share of its changes is left, so that many changes do not cost many walks."""


class Suspects:
    """The changes that may break a promise, and that no witness has been traced to yet.

    Their *trail* is the subschemas through which a value can come to one of them. The rest need no probing.
    """

    def __init__(self, changes: list[Change], roots: list[Node]) -> None:
        self._roots = roots
        self._left = set(changes)
        self._by_node = marks.by_node(self._left)
        self._trail: set[Node] = set()
        self._changes_on_trail: int | None = None

    @property
    def are_all_traced(self) -> bool:
        """Not before there is a witness, since a value may fail by a change that was not named."""
        return self._changes_on_trail is not None and not self._left

    def trace(self, errors: list[LocatedError]) -> None:
        """Take in the errors of a witness."""
        for error in errors:
            self._left.difference_update(marks.causes(error, self._by_node))
        if self._changes_on_trail is None or len(self._left) <= _WORTH_NARROWING * self._changes_on_trail:
            self._trail = self._draw_trail()
            self._changes_on_trail = len(self._left)

    def are_behind(self, nodes: list[Node]) -> bool:
        """Whether any of the subschemas is on the trail."""
        return not self._trail.isdisjoint(nodes)

    def _draw_trail(self) -> set[Node]:
        """All that leads to a change, and all that is inside the field or the rule that changed."""
        changed: list[Node] = []
        changed_throughout: list[Node] = []
        for change in self._left:
            changed += change.nodes
            if change.name is not None:
                changed_throughout += of_field(list(change.nodes), change.name)
            elif change.kind in OF_RULES_THAT_REACH_INSIDE:
                changed_throughout += change.nodes
        return _reached(changed, self._outer.__getitem__) | _reached(changed_throughout, _inner)

    @cached_property
    def _outer(self) -> dict[Node, list[Node]]:
        """The subschemas that hold each one, or refer to it."""
        outer = defaultdict(list)
        for node in _reached(self._roots, _inner):
            for inner in _inner(node):
                outer[inner].append(node)
        return outer


def _reached(start: list[Node], step: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(start)
    pending = list(found)
    while pending:
        for node in step(pending.pop()):
            if node not in found:
                found.add(node)
                pending.append(node)
    return found


def _inner(node: Node) -> list[Node]:
    targets = [reference.target for reference in node.references if reference.target]
    return [*node.children(), *targets]
