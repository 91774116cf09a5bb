"""An outcome without its subschemas, which is small to keep and can be sent to another process."""

from functools import cache
from typing import NamedTuple

from docgen.compatibility.records import Change
from docgen.compatibility.verdict import Outcome, Verdict
from docgen.schema.nodes import Node
from docgen.schema.schema import Schema
from docgen.values import Pointer


class _Position(NamedTuple):
    """Where a subschema is written: the same in any schema of the same text, whatever its files are called."""

    part: int
    pointer: Pointer
    """From that part."""


class Detached(NamedTuple):
    outcome: Outcome
    positions: list[tuple[list[_Position], list[_Position]]]
    """Of the old and the new subschemas of each change. A compatible outcome has none, since it blames nothing."""

    def attached(self, old: Schema, new: Schema) -> Outcome:
        """With the subschemas of these schemas, which have the same texts as those that were compared."""
        if not self.positions:
            return self.outcome
        changes = []
        for change, (in_old, in_new) in zip(_all_changes(self.outcome), self.positions, strict=True):
            changes.append(change._replace(old_nodes=_nodes(old, in_old), new_nodes=_nodes(new, in_new)))
        return _with_all_changes(self.outcome, changes)


def detached(outcome: Outcome, old: Schema, new: Schema) -> Detached:
    changes = _all_changes(outcome)
    bare = _with_all_changes(outcome, [change._replace(old_nodes=(), new_nodes=()) for change in changes])
    if outcome.verdict is Verdict.COMPATIBLE:
        return Detached(bare, [])
    in_old = cache(_Parts(old).positions)
    in_new = cache(_Parts(new).positions)
    return Detached(bare, [(in_old(change.old_nodes), in_new(change.new_nodes)) for change in changes])


def _all_changes(outcome: Outcome) -> list[Change]:
    return outcome.changes + outcome.breaking


def _with_all_changes(outcome: Outcome, changes: list[Change]) -> Outcome:
    count = len(outcome.changes)
    return outcome._replace(changes=changes[:count], breaking=changes[count:])


class _Parts:
    def __init__(self, schema: Schema) -> None:
        self._indexes = {(part.document, part.pointer): index for index, part in enumerate(schema.parts)}

    def positions(self, nodes: tuple[Node, ...]) -> list[_Position]:
        found = []
        for node in nodes:
            for length in range(len(node.pointer) + 1):
                index = self._indexes.get((node.document, node.pointer[:length]))
                if index is not None:
                    found.append(_Position(index, node.pointer[length:]))
                    break
        return found


def _nodes(schema: Schema, positions: list[_Position]) -> tuple[Node, ...]:
    found = []
    for position in positions:
        part = schema.parts[position.part]
        if node := part.document.nodes.get(part.pointer + position.pointer):
            found.append(node)
    return tuple(found)
