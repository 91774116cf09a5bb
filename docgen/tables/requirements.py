"""The Required cell of a row."""

from collections.abc import Hashable

from docgen.schema.nodes import Node
from docgen.tables.place import Place
from docgen.tables.rows import Row
from docgen.values import identity
from docgen.wording import logic
from docgen.wording.conditions import ABSENT, Condition, cover_every_case
from docgen.wording.constraints import Constraint


def require(place: Place, names: list[str], node: Node, when: Condition | None = None) -> None:
    """Mark fields as required by `node`, always or only `when`, in each row that they have here or further out.

    A cell leaves out what the headings above it say. So a field that a variant requires reads `yes` among the
    variant's rows, and "when `type` is "user"" outside them.
    """
    for home, condition in place.outward(when):
        for name in names:
            if name in home.fields:
                row = home.fields[name].row
                row.demanded_by += (node,)
                _mark(row, condition)


def _mark(row: Row, condition: Condition | None) -> None:
    """Of a field, "required when it is present" says nothing, and "required when it is absent" means always."""
    if condition and condition.facts:
        if any(fact.path == row.path and logic.needs_presence(fact) for fact in condition.facts):
            return
        facts = [fact for fact in condition.facts if not _holds_without(fact, row.path)]
        if len(facts) < len(condition.facts):
            condition = Condition.when(facts)
    if condition is None or condition.is_always:
        row.is_required = True
    else:
        row.conditions.append(condition)


def _holds_without(fact: Constraint, path: str) -> bool:
    return fact.optional == path or (fact.path == path and fact.is_simple and fact.is_negated)


def settle(place: Place) -> None:
    """A field whose conditions cover every case is simply required."""
    undecided = [inner.row for inner in place.fields.values() if inner.row.conditions and not inner.row.is_required]
    if not undecided:
        return
    domains = {inner.path: _domain(inner) for inner in place.fields.values() if inner.values}
    for row in undecided:
        row.is_required = cover_every_case(row.conditions, domains)


def _domain(place: Place) -> frozenset[Hashable]:
    values = frozenset(map(identity, place.values or ()))
    return values if place.row.is_required else values | {ABSENT}
