"""Which changes are to blame for the errors of witnesses. Once there is a witness, the search goes on only for this."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property

from docgen.compatibility import marks
from docgen.compatibility.change_kinds import OF_RULES_THAT_REACH_INSIDE
from docgen.compatibility.promises import Promise
from docgen.compatibility.reach import parents
from docgen.compatibility.records import Change
from docgen.schema.applicators import of_field
from docgen.schema.nodes import Node, inner_subschemas
from docgen.validation.errors import LocatedError

_WORTH_NARROWING = 0.9
"""The trail is drawn again when this share of its changes is left, so that many changes do not cost many walks."""


class _Part(Enum):
    VALUE_ITSELF = auto()
    ANY = auto()


_Failure = tuple[Node, str, str | int | _Part]
"""A subschema, its keyword, and the part of the value that fails it: a field, an item, or one of the above."""


def culprits(changes: list[Change], errors: list[LocatedError], direction: Promise) -> list[Change]:
    """The changes that cause the witnesses' errors; or, if all changes are to one field, those."""
    failures = set(_failures_in(errors))
    suspects = [change for change in changes if not marks.is_harmless(change, direction)]
    if found := [change for change in suspects if not failures.isdisjoint(_failures_by(change))]:
        return found
    of_rules = [change for change in changes if change.is_of_rules]
    changed_paths = {change.path for change in of_rules}
    return of_rules if len(changed_paths) == 1 else []


def _failures_in(errors: list[LocatedError]) -> Iterator[_Failure]:
    """Those of each keyword on the way to an error."""
    for error in errors:
        for step in error.evaluation_path:
            yield step.node, step.keyword, _Part.ANY
            location_below = error.instance_location[step.depth :]
            if location_below:
                yield step.node, step.keyword, location_below[0]
                continue
            yield step.node, step.keyword, _Part.VALUE_ITSELF
            for name in error.names:
                yield step.node, step.keyword, name


def _failures_by(change: Change) -> Iterator[_Failure]:
    """Those that the change could cause."""
    part: str | _Part = _Part.VALUE_ITSELF
    if change.name is not None:
        part = change.name
    elif change.kind in OF_RULES_THAT_REACH_INSIDE:
        part = _Part.ANY
    for node in change.nodes:
        for keyword in change.keywords:
            yield node, keyword, part


class Suspects:
    """The changes that may break a promise, and that no witness has been traced to yet.

    Their *trail* is the subschemas through which a value can come to one of them. The rest need no probing.
    """

    def __init__(self, changes: list[Change], marked: list[Change], roots: list[Node]) -> None:
        """Those of the changes that are `marked` as breaking need no witness of their own."""
        self._roots = roots
        self._changes = changes
        self._left = set(changes).difference(marked)
        self._by_failure: dict[_Failure, list[Change]] = defaultdict(list)
        for change in changes:
            for failure in _failures_by(change):
                self._by_failure[failure].append(change)
        self._trail: set[Node] = set()
        self._changes_on_trail: int | None = None

    @property
    def are_all_traced(self) -> bool:
        """Not before there is a witness, since a value may fail by a change that was not named."""
        return self._changes_on_trail is not None and not self._left

    def trace(self, errors: list[LocatedError]) -> None:
        """Take in the errors of a witness."""
        for failure in _failures_in(errors):
            self._left.difference_update(self._by_failure.pop(failure, ()))
        if self._changes_on_trail is None or len(self._left) <= _WORTH_NARROWING * self._changes_on_trail:
            self._trail = self._draw_trail()
            self._changes_on_trail = len(self._left)

    def are_behind(self, nodes: list[Node]) -> bool:
        """Whether any of the subschemas is on the trail."""
        return not self._trail.isdisjoint(nodes)

    def leads_to_any(self, node: Node) -> bool:
        """Whether a value can come through the subschema to one of the changes, traced or not."""
        return node in self._leading

    @cached_property
    def _leading(self) -> set[Node]:
        return _reached([node for change in self._changes for node in change.nodes], self._parents.__getitem__)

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
        return _reached(changed, self._parents.__getitem__) | _reached(changed_throughout, inner_subschemas)

    @cached_property
    def _parents(self) -> dict[Node, list[Node]]:
        return parents(self._roots)


def _reached(start: list[Node], step: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(start)
    pending = list(found)
    while pending:
        for node in step(pending.pop()):
            if node not in found:
                found.add(node)
                pending.append(node)
    return found
