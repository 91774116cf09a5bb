"""Lays out what holds only in some case: `then`, `else` and dependencies.

A case that says more of some fields heads rows of its own. One that only requires or forbids fields, or narrows
one field, shows in the cells of those fields.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from textwrap import shorten

from docgen.schema import drafts
from docgen.schema.applicators import under
from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.enforcement import OPTIONAL_KEYWORDS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences, is_bare
from docgen.tables import cells, members, rules
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Remark
from docgen.tables.rows import Note
from docgen.tables.surroundings import for_conditions, possible_values
from docgen.tables.type_cells import type_cell
from docgen.wording import logic
from docgen.wording.addresses import readable
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraint, absence, presences
from docgen.wording.grammar import say
from docgen.wording.schema_constraints import of_types
from docgen.wording.text import Code, Link, plain

_LABEL_LENGTH = 100
_NARROWING = (drafts.ABOUT_ONE_VALUE - OPTIONAL_KEYWORDS) | {"const", "enum", "type"}
_WITHOUT_ROWS = ("required", "properties", "type", "not", "if", "then", "else", "dependentRequired", "dependentSchemas")


def show_cases(layout: Layout, place: Place, merged: MergedSchema) -> None:
    cases = list(_possible_cases(layout, place, merged))
    labels = _labels([when for _, when in cases], place.path)
    present = place.present.union(merged.required())
    for (conditional, when), label in zip(cases, labels, strict=True):
        group = place.group(label, present, when)
        if conditional.consequence is None:
            _show_without_rows(layout, group, list(conditional.required))
            members.require(layout, group, list(conditional.required), conditional.node)
            continue
        consequence = layout.merged(place, [conditional.consequence])
        group.row.notes += _notes(conditional, merged)
        narrowed = _narrowed_field(layout, place, when, consequence)
        if group.row.notes or not (narrowed or _fits_in_cells(layout, place, consequence)):
            _show_with_rows(layout, group, when, consequence)
        elif consequence.is_never:
            _show_impossible(place, group, conditional, when, consequence)
        else:
            _show_without_rows(layout, group, consequence.required())
            _show_duties(layout, group, conditional, consequence, narrowed)


def _possible_cases(layout: Layout, place: Place, merged: MergedSchema) -> Iterator[tuple[Conditional, Condition]]:
    """Those that can arise and ask something, each with its condition, less what is known at the place."""
    found = conditionals(merged)
    if not found:
        return
    path = place.path
    known = _known(place, merged)
    shown = set(merged.subschemas)
    tests = for_conditions(layout.policy, place)
    for conditional in found:
        if _is_merged_in(conditional, shown):
            continue
        consequence = conditional.consequence
        if not (conditional.required or (consequence and not consequence.accepts_anything)):
            continue
        premise = logic.assuming(known, tests.premise(conditional, path), path)
        always_holds = premise == []
        never_holds = premise == [absence(path)]
        always_applies = never_holds if conditional.keyword == "else" else always_holds
        if always_applies:
            yield conditional, Condition.when([])
        elif not (always_holds or never_holds):
            yield conditional, Condition.of(conditional, premise)


def _is_merged_in(conditional: Conditional, shown: set[Node]) -> bool:
    """Where the `if` itself is shown as a rule, its `else` never applies, and its `then` may be shown already."""
    return conditional.test in shown and (conditional.keyword == "else" or conditional.consequence in shown)


def _known(place: Place, merged: MergedSchema) -> frozenset[Hashable]:
    facts = presences(place.path, place.present.union(merged.required()))
    if place.types:
        facts.append(of_types(place.path, place.types))
    for each in (place, *place.outers()):
        if each.case and each.case.facts:
            facts += each.case.facts
    return logic.signatures(facts)


def _labels(conditions: list[Condition], path: str) -> list[str]:
    """A long one is cut, unless it would then read like another."""
    whole = [_label(condition, path) for condition in conditions]
    short = {label: _shortened(label) for label in whole}
    uses = Counter(short.values())
    return [short[label] if uses[short[label]] == 1 else label for label in whole]


def _shortened(label: str) -> str:
    if len(label) <= _LABEL_LENGTH:
        return label
    return shorten(label, _LABEL_LENGTH, placeholder=" …")


def _label(when: Condition, path: str) -> str:
    """It follows the path, so it names fields from there."""
    label = ""
    for span in when.text:
        if not isinstance(span, Code):
            label += plain((span,))
        elif span.text == path:
            label += "it"
        else:
            label += span.text.removeprefix(f"{path}.")
    return label


def _notes(conditional: Conditional, around: MergedSchema) -> list[Note]:
    node = conditional.node
    if conditional.keyword == "then" and cells.describes_condition(node, around):
        return [Note(cells.description(node), node)]
    return []


def _narrowed_field(layout: Layout, place: Place, when: Condition, merged: MergedSchema) -> list[Constraint]:
    """What the case asks of a field that has a row, if it asks only that, and no more than a bound or some values."""
    fields = merged.fields()
    if len(fields) != 1 or when.is_long or not merged.only_has("properties", "required") or cells.notes(merged, None):
        return []
    [(name, nodes)] = fields.items()
    if name not in place.fields or not all(node.keywords.keys() <= _NARROWING for node in nodes):
        return []
    field = place.fields[name]
    duties = layout.constraints.of(nodes, field.path)
    if duties and duties[0].values:
        values = possible_values(layout.policy.analyser, field, list(duties[0].values))
        duties = [logic.is_among(field.path, values), *duties[1:]] if values else [absence(field.path)]
    return duties if len(plain(say(duties))) <= _LABEL_LENGTH else []


def _fits_in_cells(layout: Layout, place: Place, merged: MergedSchema) -> bool:
    """Whether it only requires and forbids fields."""
    if cells.notes(merged, None):
        return False
    if merged.is_never:
        return True
    if not merged.only_has(*_WITHOUT_ROWS, *drafts.UNIONS) or merged.declared_types not in (None, place.types):
        return False
    if not all(map(is_bare, under(merged.subschemas, "properties"))):
        return False
    for union in merged.unions():
        branches = [layout.merged(place, [branch]) for branch in union.branches]
        if not are_presences(branches) or any(cells.notes(branch, None) for branch in branches):
            return False
    for conditional in conditionals(merged):
        if _notes(conditional, merged):
            return False
        inner = conditional.consequence
        if inner and not _fits_in_cells(layout, place, layout.merged(place, [inner])):
            return False
    return True


def _show_with_rows(layout: Layout, group: Place, when: Condition, merged: MergedSchema) -> None:
    row = group.row
    if row.label != _label(when, group.path):
        row.constraint_records.append(Remark(("applies ", *when.text)))
    if when.is_long:
        group.case = Condition((Link((row.label,), layout.policy.page, row.anchor),))
    outer_types = group.outer.types if group.outer else None
    alternatives = layout.show(group, merged)
    is_typed = merged.declared_types or merged.unfollowed or group.types != outer_types
    if alternatives is not None and is_typed:
        row.type = type_cell(alternatives)


def _show_without_rows(layout: Layout, group: Place, required: list[str]) -> None:
    """The cells of the fields give the condition. One that is too long for a cell is given by a rule."""
    group.unlist()
    if not (required and group.case and group.case.is_long):
        return
    rule = group.add_rule(readable(group.row.label), say(presences(group.path, required), must=True))
    group.case = Condition((Link((group.row.label,), layout.policy.page, rule.anchor),))


def _show_duties(
    layout: Layout, group: Place, conditional: Conditional, merged: MergedSchema, duties: list[Constraint]
) -> None:
    """`duties` are those of a narrowed field. With none, the fields that the case declares may be forbidden ones."""
    source = (conditional.consequence or conditional.node, conditional.keyword)
    if not duties:
        forbidden = [name for name, nodes in merged.fields().items() if layout.merged(group, nodes).is_never]
        duties = [each.negation for each in presences(group.path, forbidden)]
    if duties:
        group.row.anchor = rules.state(group, source, duties).anchor
    layout.show(group, merged)


def _show_impossible(
    place: Place, group: Place, conditional: Conditional, when: Condition, merged: MergedSchema
) -> None:
    """Nothing is valid in the case, so the rule is that it must not arise."""
    source = (merged.subschemas[0], conditional.keyword)
    duties = logic.negate(when.facts or (), place.path) or [absence(place.path)]
    group.unlist()
    group.row.shows += merged.subschemas
    group.row.anchor = rules.state(place, source, duties).anchor
