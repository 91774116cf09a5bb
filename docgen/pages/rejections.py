"""Why a value is rejected, in sentences that link to the very row or rule that it breaks."""

from docgen.pages.publication import Publication
from docgen.schema.drafts import UNIONS
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.validation.errors import Step
from docgen.wording.reasons import RULE_OF, Reason
from docgen.wording.text import Link, Text

_MOST_REASONS = 20


def linked_reasons(found: list[Reason], outline: Outline, site: Publication) -> tuple[Text, ...]:
    sentences: list[Text] = []
    for reason in found[:_MOST_REASONS]:
        page, target = _broken_rule(reason, outline, site)
        sentences.append((Link(reason.subject, page, target), *reason.rest))
    if len(found) > _MOST_REASONS:
        sentences.append((f"And {len(found) - _MOST_REASONS} more.",))
    return tuple(sentences)


def _broken_rule(reason: Reason, outline: Outline, site: Publication) -> tuple[str, str]:
    """The page and the anchor of the row or the rule, found by following the evaluation path down the rows.

    Each subschema on the path is shown by the current row, by a row under it, by a table of this page, or on another
    page. `trail` holds the rows passed since the last jump.
    """
    trail = [outline.main.head]
    for step in reason.evaluation_path:
        node = step.node
        if node not in trail[-1].shows:
            outline, trail = _follow(step, reason, outline, trail, site)
        keyword = RULE_OF.get(step.keyword, step.keyword)
        if rule := dict(trail[-1].rules).get((node, keyword)):
            return outline.policy.page, rule.anchor
    row = _row_of_missing_field(reason, trail) or _row_of_discriminator(reason, trail[-1]) or trail[-1]
    return outline.policy.page, row.anchor


def _follow(
    step: Step, reason: Reason, outline: Outline, trail: list[Row], site: Publication
) -> tuple[Outline, list[Row]]:
    """Go on to the row that shows the subschema, or stay if none does."""
    node = step.node
    # A subschema that reaches fields by a pattern also shows on the rows of declared fields that match it.
    key = reason.instance_location[step.depth - 1 : step.depth]
    for row in trail[-1].rows:
        is_other_field = row.name is not None and not row.label and (row.name,) != key
        if node in row.shows and not is_other_field:
            return outline, [*trail, row]
    if node in outline.tables:
        return outline, [outline.tables[node].head]
    other = site.outline_of(node)
    if other and (other_row := other.row_of(node)):
        return other, [other_row]
    return outline, trail


def _row_of_discriminator(reason: Reason, union: Row) -> Row | None:
    """A value that no variant lists is an error of the union. Its field may have a row beside the variants."""
    step = reason.evaluation_path[-1]
    if step.keyword not in UNIONS:
        return None
    rest = reason.instance_location[step.depth :]
    return next((row for row in union.rows if not row.label and (row.name,) == rest), None)


def _row_of_missing_field(reason: Reason, trail: list[Row]) -> Row | None:
    if not reason.is_missing:
        return None
    node = reason.evaluation_path[-1].node
    name = reason.instance_location[-1]
    for holder in reversed(trail):
        for row in holder.rows:
            if row.name == name and node in row.demanded_by:
                return row
    return None
