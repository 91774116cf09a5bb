"""Lays out what no single row can say: conditions, dependencies, `not`, `contains` and the like."""

from itertools import groupby

from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.drafts import UNIONS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences
from docgen.tables import cells, members
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Remark
from docgen.tables.rows import Note
from docgen.wording.addresses import exact, readable
from docgen.wording.conditions import IN_THIS_CASE, Condition
from docgen.wording.grammar import absence, presences, say
from docgen.wording.inlining import SMALL
from docgen.wording.text import Code, Link, Text, codes, plain

KEYWORDS = (
    "contains",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "not",
    "propertyNames",
    "unevaluatedItems",
    "unevaluatedProperties",
)
_LABEL_LENGTH = 80
_SENTENCE_LENGTH = 160
_FEW = 4


def show_rules(layout: Layout, place: Place, merged: MergedSchema) -> None:
    present = place.present.union(merged.required())
    of_whole = layout.constraints.of_whole(merged, place.path, present)
    for (node, keyword), group in groupby(of_whole, lambda each: (each.node, each.keyword)):
        rule = place.add_rule(keyword, say([each.constraint for each in group], must=True))
        place.row.rules += (((node, keyword), rule),)
    for conditional in conditionals(merged):
        when = layout.constraints.condition(conditional, place.path, present)
        if conditional.required:
            _show_required(layout, place, conditional, when)
        elif conditional.consequence and not conditional.consequence.accepts_anything:
            _show_case(layout, place, merged, when, conditional.consequence, _notes(conditional, merged))


def _show_required(layout: Layout, place: Place, conditional: Conditional, when: Condition) -> None:
    duty = say(presences(place.path, conditional.required), must=True)
    place.add_rule(f"with-{exact(conditional.trigger)}", (*when.text, ", then ", *duty))
    members.require(layout, place, list(conditional.required), conditional.node, when)


def _notes(conditional: Conditional, around: MergedSchema) -> list[Note]:
    node = conditional.node
    if conditional.keyword == "then" and cells.describes_condition(node, around):
        return [Note(cells.description(node), node)]
    return []


def _show_case(
    layout: Layout, place: Place, around: MergedSchema, when: Condition, consequence: Node, notes: list[Note]
) -> None:
    """A rule for what follows from the condition, and rows for it unless the rule says it all."""
    merged = layout.merged(place, [consequence])
    # With no row to head them, the conditions around this one have to be repeated.
    case = when if place.row.is_listed else when.within(place.case)
    label = _label(case, place.path)
    group = place.group(label, around.required())
    row = group.row
    is_described = bool(notes or cells.notes(merged, None))
    row.is_listed = is_described or not _needs_no_rows(layout, place, merged)

    duty = _duty(layout, group, merged, consequence)
    words = (*when.text, ", then ", *duty) if duty else when.text
    rule = place.add_rule(readable(label), words)
    to_rule = Link(("this rule",), layout.policy.page, rule.anchor)
    if not row.is_listed:
        row.anchor = rule.anchor
        row.depth = place.row.depth
    row.notes += notes
    row.constraint_records.append(Remark(("see ", to_rule)))

    group.rules = rule.rules
    group.variant = None
    group.case = IN_THIS_CASE if case.is_long else case
    group.when = when.within(place.when)
    if group.when.is_long:
        group.when = Condition.as_rule_says(to_rule)
    layout.show(group, merged)
    if rule.rules:
        rule.text = place.rule_text(words, ending=", and:" if duty else ":")


def _label(when: Condition, path: str) -> str:
    """It follows the path, so it names fields from there."""
    label = ""
    for span in when.text:
        if isinstance(span, Code):
            label += span.text.removeprefix(f"{path}.")
        else:
            label += plain((span,))
    if len(label) > _LABEL_LENGTH:
        return label[:_LABEL_LENGTH] + "…"
    return label


def _needs_no_rows(layout: Layout, place: Place, merged: MergedSchema) -> bool:
    if merged.is_never:
        return True
    branches = []
    for union in merged.unions():
        branches += [layout.merged(place, [branch]) for branch in union.branches]
    return are_presences(branches) and merged.only_has("required", *KEYWORDS, *UNIONS)


def _duty(layout: Layout, group: Place, merged: MergedSchema, consequence: Node) -> Text:
    """What follows "then": in full if it is short or has no rows. It is empty if inner rules say it all."""
    if merged.is_never:
        return say([absence(group.path)], must=True)
    if not group.row.is_listed:
        return _duty_in_full(layout, group, merged)
    if layout.policy.size(consequence) <= SMALL and not merged.unions():
        duty = _duty_in_full(layout, group, merged)
        if duty and len(plain((", then ", *duty))) <= _SENTENCE_LENGTH:
            return duty
    return _duty_by_link(layout, group, merged)


def _duty_in_full(layout: Layout, group: Place, merged: MergedSchema) -> Text:
    constraints = layout.constraints.of_rows(merged, group.path, group.present)
    return say(constraints, must=True) if constraints else ()


def _duty_by_link(layout: Layout, group: Place, merged: MergedSchema) -> Text:
    """The fields that it requires, and a link to its rows."""
    names = list(merged.fields())
    label: Text = ("these rows",)
    if 0 < len(names) <= _FEW:
        label = ("the rows for ", *codes(names))
    rows_apply = (Link(label, layout.policy.page, group.row.anchor), " apply")
    required = [name for name in merged.required() if name not in group.present]
    if not required:
        return rows_apply
    return (*say(presences(group.path, required), must=True), ", and ", *rows_apply)
