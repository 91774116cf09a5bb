"""Lays out `anyOf` and `oneOf`: in the value's own row where that is exact, or else as named variants."""

from dataclasses import replace

from docgen import paths
from docgen.schema.json_types import Types, allows
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.unions import Sort, constants, sort_of
from docgen.tables import cells, members
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import ListedValues, OfType, OfValue, Remark, description_lead
from docgen.tables.type_cells import Alternatives, either, named, type_cell
from docgen.values import distinct
from docgen.wording.conditions import IN_THIS_VARIANT, Condition
from docgen.wording.grammar import presences, say
from docgen.wording.keywords import HOW_MANY
from docgen.wording.text import Link, Text, codes, joined
from docgen.wording.variants import Variant, variants

_FEW = 4


def show_union(layout: Layout, place: Place, around: MergedSchema, union: Union, types: Types | None) -> Alternatives:
    """`around` holds the union, and allows `types`. Returns the type that the union gives the value, if any."""
    branches = [layout.merged(place, [branch]) for branch in union.branches]
    match sort_of(union, around, branches, layout.policy.analyser):
        case Sort.CONSTANTS:
            _show_constants(place, branches)
            return [("enum",)]
        case Sort.PRESENCE:
            _show_presence(layout, place, union, branches)
            return None
        case Sort.TYPES:
            return _show_types(layout, place, union, branches, types)
        case Sort.VARIANTS:
            return _show_variants(layout, place, around, union, branches, types)


def _show_constants(place: Place, branches: list[MergedSchema]) -> None:
    row = place.row
    value_lists = [constants(branch) or [] for branch in branches]
    all_values = distinct(value for values in value_lists for value in values)
    row.constraint_records.append(ListedValues(all_values, place.about))
    for branch, values in zip(branches, value_lists, strict=True):
        about = (*place.about, OfValue(values))
        row.shows += branch.subschemas
        row.notes += cells.notes(branch, str(values[0]), description_lead(about))
        row.constraint_records += cells.constraints(branch, None, about)


def _show_presence(layout: Layout, place: Place, union: Union, branches: list[MergedSchema]) -> None:
    row = place.row
    rule = place.add_rule(union.keyword, say(layout.constraints.of_union(union, place.path), must=True))
    row.rules += (((union.node, union.keyword), rule),)
    to_rule = Link(("this rule",), layout.policy.page, rule.anchor)
    are_few = len(branches) <= _FEW and all(len(branch.required()) == 1 for branch in branches)
    for branch in branches:
        names = branch.required()
        row.shows += branch.subschemas
        row.notes += cells.notes(branch, None, ("With ", *codes(names), ": "))
        if are_few:
            others = [other.required()[0] for other in branches if other is not branch]
            when = Condition(("unless ", *say(presences(place.path, others), conjunction="or")))
        else:
            when = Condition.as_rule_says(to_rule)
        members.require(layout, place, names, branch.subschemas[0], when)


def _show_types(
    layout: Layout, place: Place, union: Union, branches: list[MergedSchema], types: Types | None
) -> Alternatives:
    """The branches share the value's row, and each says which type it is about, unless the only other is null."""
    branch_types = [layout.policy.analyser.json_types(branch) for branch in union.branches]
    are_several = sum(own != ("null",) for own in branch_types) > 1
    options = []
    for branch, own in zip(branches, branch_types, strict=True):
        inner = replace(place, level=place.level + 1)
        # A union within a branch names its own types.
        if are_several and own and (len(own) == 1 or not branch.unions()):
            inner.about += (OfType(own),)
        options.append(layout.show(inner, branch, types))
    return either(options)


def _show_variants(
    layout: Layout, place: Place, around: MergedSchema, union: Union, branches: list[MergedSchema], types: Types | None
) -> Alternatives:
    policy = layout.policy
    always_required = set() if place.outer else _required_by_all(layout, union)
    for name in always_required.intersection(place.fields):
        place.fields[name].row.is_required = True

    links: list[Text] = []
    options = []
    for branch, variant in zip(branches, variants(union, policy), strict=True):
        group = place.group(variant.label, [*around.required(), *always_required])
        link = Link((variant.label,), policy.page, group.row.anchor)
        group.variant = link
        group.when, group.case = _conditions(place, variant, link)
        alternatives = layout.show(group, branch, types)
        group.row.type = type_cell(alternatives)
        options.append(alternatives)
        links.append((link,))
    words = (f"{HOW_MANY[union.keyword]} of these variants: ", *joined(", ", links))
    place.row.constraint_records.append(Remark(words, place.about))

    if types:
        return None
    in_full = either(options)
    if in_full and len(in_full) <= _FEW:
        return in_full
    return either([named(policy.analyser.json_types(branch) or None) for branch in union.branches])


def _required_by_all(layout: Layout, union: Union) -> set[str]:
    """The fields that an object must have, whichever variant it matches."""
    profiles = map(layout.policy.analyser.profile, union.branches)
    demands = [profile.required for profile in profiles if allows(profile.json_types or None, "object")]
    return set.intersection(*demands) if demands else set()


def _conditions(place: Place, variant: Variant, link: Link) -> tuple[Condition, Condition]:
    """When the variant applies, as said outside its rows and among them: by its discriminator, if that is short."""
    if variant.discriminator is not None and variant.values:
        case = Condition.when_equal(paths.field(place.path, variant.discriminator), variant.values)
        when = case.within(place.when)
        if not when.is_long:
            return when, case
    return Condition(("in the variant ", link)), IN_THIS_VARIANT
