"""Validated fixtures to examples. Each reason of a rejected one links to the very row or rule that it breaks."""

from docgen.pages.field_names import FieldNames
from docgen.pages.fixtures import ValidatedContract, ValidatedFixture
from docgen.pages.generated import generated_examples
from docgen.pages.mentions import link_mentions
from docgen.pages.model import Example, Origin
from docgen.pages.site import Site
from docgen.schema.drafts import UNIONS
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.validation.errors import Step
from docgen.values import Pointer
from docgen.wording.addresses import Anchors, readable
from docgen.wording.reasons import RULE_OF, Reason, reasons
from docgen.wording.text import Link, Text

_MOST_REASONS = 20


def examples(site: Site, validated: ValidatedContract, fields: FieldNames, outline: Outline) -> list[Example]:
    """Valid ones first. A contract that has none gets generated ones."""
    anchors = Anchors()
    found = []
    if not any(fixture.is_valid for fixture in validated.fixtures):
        for generated in generated_examples(validated.contract, validated.validator, outline.policy):
            anchor = anchors.claim(f"generated-{readable(generated.variant)}".removesuffix("-"))
            example = Example(generated.variant, anchor, True, generated.value, (), frozenset())
            found.append(example._replace(origin=Origin.GENERATED))
    for fixture in validated.fixtures:
        example = _example(site, outline, fixture, anchors)
        if fixture.caption:
            caption, _ = link_mentions(fixture.caption, site, fields)
            example = example._replace(caption=caption)
        found.append(example)
    return found


def _example(site: Site, outline: Outline, fixture: ValidatedFixture, anchors: Anchors) -> Example:
    value = fixture.source.value
    verdict = "valid" if fixture.is_valid else "rejected"
    anchor = anchors.claim(f"{verdict}-{readable(fixture.name)}")
    found = reasons(fixture.errors, value, outline.policy) if fixture.errors else []
    sentences: list[Text] = []
    for reason in found[:_MOST_REASONS]:
        page, target = _broken_rule(reason, outline, site)
        sentences.append((Link(reason.subject, page, target), *reason.rest))
    if len(found) > _MOST_REASONS:
        sentences.append((f"And {len(found) - _MOST_REASONS} more.",))
    offending = frozenset(map(_offending_part, found))
    origin = Origin.SCHEMA if fixture.is_in_schema else Origin.FIXTURE
    return Example(fixture.name, anchor, fixture.is_valid, value, tuple(sentences), offending, origin=origin)


def _offending_part(reason: Reason) -> Pointer:
    """A missing field cannot be marked, so its object is."""
    location = reason.instance_location
    return location[:-1] if reason.is_missing else location


def _broken_rule(reason: Reason, outline: Outline, site: Site) -> tuple[str, str]:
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


def _follow(step: Step, reason: Reason, outline: Outline, trail: list[Row], site: Site) -> tuple[Outline, list[Row]]:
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
