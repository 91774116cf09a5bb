"""Proven fixtures to examples. Each reason of a rejected one links to the very row or rule that it breaks."""

from docgen.pages.fixtures import Proven
from docgen.pages.model import Example
from docgen.pages.site import Site
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.wording.addresses import Anchors, readable
from docgen.wording.reasons import RULE_OF, Reason, reasons
from docgen.wording.text import Link, Text

_MOST_REASONS = 20


def examples(site: Site, outline: Outline, proven: list[Proven]) -> list[Example]:
    anchors, found = Anchors(), []
    for name, is_valid, source, failures in proven:
        why = reasons(failures, source.value, outline.policy) if failures else []
        said = [_linked(reason, outline, site) for reason in why[:_MOST_REASONS]]
        said += [(f"And {len(why) - _MOST_REASONS} more.",)] if why[_MOST_REASONS:] else []
        anchor = anchors.claim(f"{'valid' if is_valid else 'rejected'}-{readable(name)}")
        offending = frozenset(reason.at[:-1] if reason.is_missing else reason.at for reason in why)
        found.append(Example(name, anchor, is_valid, source.value, tuple(said), offending))
    return found


def _linked(reason: Reason, outline: Outline, site: Site) -> Text:
    """The reason as a sentence whose subject is the link. It follows the route of validation down the rows."""
    trail = [outline.main.head]
    for node, keyword, _ in reason.evaluation_path:
        if node not in trail[-1].shows:
            if inner := next((row for row in trail[-1].rows if node in row.shows), None):
                trail.append(inner)
            elif table := outline.tables.get(node):
                trail = [table.head]
            elif (other := site.outline_of(node)) and (row := other.row_of(node)):
                outline, trail = other, [row]
        if rule := dict(trail[-1].rules).get((node, RULE_OF.get(keyword, keyword))):
            return (Link(reason.subject, outline.policy.page, rule.anchor), *reason.rest)
    row = (reason.is_missing and _missing(reason, trail)) or trail[-1]
    return (Link(reason.subject, outline.policy.page, row.anchor), *reason.rest)


def _missing(reason: Reason, trail: list[Row]) -> Row | None:
    node, name = reason.evaluation_path[-1].node, reason.at[-1]
    rows = (row for holder in reversed(trail) for row in holder.rows)
    return next((row for row in rows if row.name == name and node in row.demanded_by), None)
