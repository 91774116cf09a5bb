"""Lays out what no single row can say: conditions, dependencies, `not`, `contains` and the like."""

from itertools import groupby
from typing import TYPE_CHECKING

from docgen import paths
from docgen.schema.drafts import UNIONS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences
from docgen.tables import cells
from docgen.tables.place import Place
from docgen.tables.rows import Note
from docgen.wording.addresses import exact, readable
from docgen.wording.conditions import Condition
from docgen.wording.grammar import PRESENT, Constraint, say
from docgen.wording.inlining import SMALL
from docgen.wording.text import Code, Link, Text, codes, plain

if TYPE_CHECKING:
    from docgen.tables.layout import Layout

KEYWORDS = (
    *("contains", "dependentRequired", "dependentSchemas", "if", "not", "propertyNames"),
    *("unevaluatedItems", "unevaluatedProperties"),
)
_LABEL_LENGTH = 80
_SENTENCE_LENGTH = 160
_FEW = 4


def show_rules(layout: "Layout", place: Place, shape: MergedSchema) -> None:
    path, present = place.path, place.present.union(shape.required())
    for step, found in groupby(layout.claims.of_whole(shape, path, present), lambda each: each[:2]):
        place.row.rules += ((step, place.add_rule(step[1], say([claim for _, _, claim in found], must=True))),)
    for node, dependents in shape.each("dependentRequired"):
        for name, needs in dependents.items():
            when = Condition.when_present(paths.field(path, name))
            if needs:
                place.add_rule(f"with-{exact(name)}", (*when.text, ", then ", *say(_presences(path, needs), must=True)))
                layout.require(place, needs, node, when)
    for _, dependents in shape.each("dependentSchemas"):
        for name, dependent in dependents.items():
            _case(layout, place, shape, Condition.when_present(paths.field(path, name)), dependent, [])
    for node, test in shape.each("if"):
        claims = layout.claims.of([test], path, present)
        notes = [Note(cells.description(node), node)] if cells.describes_condition(node, shape) else []
        for keyword, condition in (("then", Condition.when), ("else", Condition.unless)):
            if keyword in node.keywords:
                _case(layout, place, shape, condition(claims), node.keywords[keyword], notes)
                notes = []


def _presences(path: str, names: list[str]) -> list[Constraint]:
    return [Constraint(paths.field(path, name), "be", PRESENT) for name in names]


def _case(
    layout: "Layout", place: Place, around: MergedSchema, when: Condition, consequence: Node, notes: list[Note]
) -> None:
    """A rule for what follows from the condition, and rows for it unless the rule says it all."""
    if consequence.accepts_anything:
        return
    shape = layout.shape(place, [consequence])
    own = when if place.row.is_listed else when.within(place.case)
    label = _label(own, place.path)
    group = place.group(label, around.required())
    row, page = group.row, layout.policy.page
    row.is_listed = bool(notes or cells.notes(shape, None)) or not _needs_no_rows(layout, place, shape)
    rule = place.add_rule(readable(label), (*when.text, *_consequence(layout, group, shape, consequence)))
    to_rule = Link(("this rule",), page, rule.anchor)
    if not row.is_listed:
        row.anchor, row.depth = rule.anchor, place.row.depth
    group.rules, group.variant, group.when = rule.rules, None, when.within(place.when)
    group.case = Condition(("in this case",)) if own.is_long else own
    if group.when.is_long:
        group.when = Condition(("as ", to_rule, " says"))
    row.notes += notes
    row.constraints.append(("see ", to_rule))
    layout.show(group, shape)
    if rule.rules:
        rule.text = (*rule.text[:-1], ":" if rule.text[-2] is when.text[-1] else ", and:")


def _label(when: Condition, path: str) -> str:
    """It follows the path, so it names fields from there."""
    words = (Code(span.text.removeprefix(f"{path}.")) if isinstance(span, Code) else span for span in when.text)
    label = plain(tuple(words))
    return label if len(label) <= _LABEL_LENGTH else label[:_LABEL_LENGTH] + "…"


def _needs_no_rows(layout: "Layout", place: Place, shape: MergedSchema) -> bool:
    branches = [layout.shape(place, [branch]) for union in shape.unions() for branch in union.branches]
    return shape.is_never or (are_presences(branches) and shape.only_has("required", *KEYWORDS, *UNIONS))


def _consequence(layout: "Layout", group: Place, shape: MergedSchema, node: Node) -> Text:
    """In full if it is short; otherwise the fields that it requires, and a link to its rows."""
    if shape.is_never:
        return (", then ", *say([Constraint(group.path, "be", PRESENT, is_negated=True)], must=True))
    if not group.row.is_listed or (layout.policy.size(node) <= SMALL and not shape.unions()):
        claims = layout.claims.of_parts(shape, group.path, group.present)
        said = (", then ", *say(claims, must=True)) if claims else ()
        if not group.row.is_listed or (said and len(plain(said)) <= _SENTENCE_LENGTH):
            return said
    needs = _presences(group.path, [name for name in shape.required() if name not in group.present])
    names = [*shape.fields()]
    which = ("the rows for ", *codes(names)) if 0 < len(names) <= _FEW else ("these rows",)
    rows = (Link(which, layout.policy.page, group.row.anchor), " apply")
    return (", then ", *say(needs, must=True), ", and ", *rows) if needs else (", then ", *rows)
