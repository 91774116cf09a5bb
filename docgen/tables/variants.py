"""Lays out `anyOf` and `oneOf`: in the value's own row where that is exact, or else as named variants."""

from dataclasses import replace
from typing import TYPE_CHECKING

from docgen import paths
from docgen.schema.json_types import Types
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.unions import Sort, constants, sort_of
from docgen.tables import cells
from docgen.tables.cells import Kinds
from docgen.tables.place import Place
from docgen.tables.rows import Row
from docgen.values import distinct
from docgen.wording import variants as unions
from docgen.wording.conditions import IN_THIS_VARIANT, Condition
from docgen.wording.grammar import PRESENT, Constraint, say
from docgen.wording.keywords import allowed_values
from docgen.wording.text import Code, Link, Text, codes, joined, plain

if TYPE_CHECKING:
    from docgen.tables.layout import Layout

_FEW = 4


def show_union(
    layout: "Layout", place: Place, around: MergedSchema, union: Union, prefix: str, lead: Text, types: Types | None
) -> Kinds:
    """Returns the type that the union gives the value, if it gives one."""
    branches = [layout.shape(place, [branch]) for branch in union.branches]
    match sort_of(union, around, branches, layout.policy.analyser):
        case Sort.CONSTANTS:
            return _constants(place.row, branches, prefix)
        case Sort.PRESENCE:
            return _presence(layout, place, union, branches)
        case Sort.TYPES:
            return _types(layout, replace(place, level=place.level + 1), union, branches, prefix, lead, types)
        case Sort.VARIANTS:
            return _variants(layout, place, around, union, branches, prefix, types)


def _constants(row: Row, branches: list[MergedSchema], prefix: str) -> Kinds:
    values = [constants(branch) or [] for branch in branches]
    row.constraints.append((Code(prefix + allowed_values(distinct(value for some in values for value in some))),))
    for branch, some in zip(branches, values, strict=True):
        lead = cells.value_lead(some)
        row.shows += branch.subschemas
        row.notes += cells.notes(branch, str(some[0]), lead)
        row.constraints += cells.constraints(branch, None, prefix + plain(lead))
    return [("enum",)]


def _presence(layout: "Layout", place: Place, union: Union, branches: list[MergedSchema]) -> Kinds:
    rule = place.add_rule(union.keyword, say(layout.claims.of_union(union, place.path), must=True))
    place.row.rules += (((union.node, union.keyword), rule),)
    needs = [branch.required() for branch in branches]
    are_few = len(needs) <= _FEW and all(len(names) == 1 for names in needs)
    for branch, names in zip(branches, needs, strict=True):
        place.row.shows += branch.subschemas
        place.row.notes += cells.notes(branch, None, ("With ", *codes(names), ": "))
        when = Condition(("as ", Link(("this rule",), layout.policy.page, rule.anchor), " says"))
        if are_few:
            others = [
                Constraint(paths.field(place.path, some[0]), "be", PRESENT) for some in needs if some is not names
            ]
            when = Condition(("unless ", *say(others, conjunction="or")))
        layout.require(place, names, branch.subschemas[0], when)
    return None


def _types(
    layout: "Layout",
    place: Place,
    union: Union,
    branches: list[MergedSchema],
    prefix: str,
    lead: Text,
    types: Types | None,
) -> Kinds:
    kinds = [layout.policy.analyser.json_types(branch) or () for branch in union.branches]
    are_several = sum(kind != ("null",) for kind in kinds) > 1
    options = []
    for branch, kind in zip(branches, kinds, strict=True):
        name = " or ".join(kind) if are_several and (len(kind) == 1 or not branch.unions()) else ""
        own_prefix, own_lead = (f"{prefix}{name}: ", (*lead, f"As {name}: ")) if name else (prefix, lead)
        options.append(layout.show(place, branch, own_prefix, own_lead, types))
    return cells.either(options)


def _variants(
    layout: "Layout",
    place: Place,
    around: MergedSchema,
    union: Union,
    branches: list[MergedSchema],
    prefix: str,
    types: Types | None,
) -> Kinds:
    policy = layout.policy
    kinds = [policy.analyser.json_types(branch) for branch in union.branches]
    objects = [branch for branch, kind in zip(union.branches, kinds, strict=True) if "object" in (kind or ("object",))]
    demands = [set(MergedSchema([branch], policy.visible).required()) for branch in objects]
    always = set.intersection(*demands) if demands and not place.outer else set()
    for name in always.intersection(place.fields):
        place.fields[name].row.is_required = True
    links, options = [], []
    for branch, variant in zip(branches, unions.variants(union, policy), strict=True):
        group = place.group(variant.label, [*around.required(), *always])
        link = group.variant = Link((variant.label,), policy.page, group.row.anchor)
        group.when, group.case = Condition(("in the variant ", link)), IN_THIS_VARIANT
        if variant.tag is not None and variant.values:
            when = Condition.when_equal(paths.field(place.path, variant.tag), variant.values)
            if not (whole := when.within(place.when)).is_long:
                group.when, group.case = whole, when
        options.append(layout.show(group, branch, known=types))
        group.row.type = cells.type_cell(options[-1])
        links.append((link,))
    amount = "exactly one" if union.keyword == "oneOf" else "at least one"
    place.row.constraints.append((f"{prefix}{amount} of these variants: ", *joined(", ", links)))
    if types:
        return None
    if (each := cells.either(options)) and len(each) <= _FEW:
        return each
    return cells.either([[(name,) for name in kind] if kind else None for kind in kinds])
