"""From a reason to the very row or rule that it breaks."""

from collections.abc import Callable

from docgen.meaning.reasons import Reason
from docgen.meaning.text import Link, Text
from docgen.schema.nodes import Document
from docgen.tables.outline import Outline
from docgen.tables.rows import Row

_RULE_OF = {"minContains": "contains", "maxContains": "contains"}


def linked(reason: Reason, outline: Outline, outline_of: Callable[[Document], Outline | None]) -> Text:
    """The reason as a sentence whose subject is the link. It follows the route of validation down the rows."""
    trail = [outline.main.head]
    for node, keyword, _ in reason.route:
        if node not in trail[-1].shows:
            if inner := next((row for row in trail[-1].rows if node in row.shows), None):
                trail.append(inner)
            elif table := outline.tables.get(node):
                trail = [table.head]
            elif (other := outline_of(node.document)) and (row := other.row_of(node)):
                outline, trail = other, [row]
        if rule := dict(trail[-1].rules).get((node, _RULE_OF.get(keyword, keyword))):
            return (Link(reason.subject, outline.scope.page, rule.anchor), *reason.rest)
    row = (reason.is_missing and _missing(reason, trail)) or trail[-1]
    return (Link(reason.subject, outline.scope.page, row.anchor), *reason.rest)


def _missing(reason: Reason, trail: list[Row]) -> Row | None:
    node, name = reason.route[-1].node, reason.at[-1]
    return next(
        (row for each in reversed(trail) for row in each.rows if row.name == name and node in row.demanded_by), None
    )
