"""Lays out `anyOf` and `oneOf`: in the value's own row where that is exact, or else as named variants."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from docgen import paths
from docgen.schema.conditionals import unconditional
from docgen.schema.json_types import Types, allows, is_of_type
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.unions import Sort, constants, sort_of, without_dead_branches
from docgen.tables import cells, members, requirements, rules, scalars
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import ListedValues, OfType, OfValue, Remark, description_lead
from docgen.tables.rows import Rule
from docgen.tables.surroundings import possible_values
from docgen.tables.type_cells import NOT_ENFORCED, Alternatives, either, named, type_cell
from docgen.values import distinct
from docgen.wording import logic
from docgen.wording.conditions import Condition
from docgen.wording.constraints import presences
from docgen.wording.keywords import HOW_MANY
from docgen.wording.text import Link, Text, codes, joined, plain
from docgen.wording.variants import Variant, variants

_FEW = 4


def show_union(layout: Layout, place: Place, around: MergedSchema, union: Union, types: Types | None) -> Alternatives:
    """`around` holds the union, and allows `types`. Returns the type that the union gives the value, if any."""
    union = without_dead_branches(union, types, layout.policy.analyser)
    if not union.branches:
        return None
    branches = [layout.merged(place, [branch]) for branch in union.branches]
    match sort_of(union, around, branches, layout.policy.analyser):
        case Sort.CONSTANTS:
            _show_constants(layout, place, branches, types)
            return [("enum",)] if place.values else []
        case Sort.PRESENCE:
            _show_presence(layout, place, union, branches)
            return None
        case Sort.TYPES:
            return _show_types(layout, place, union, branches, types)
    if leaves := scalars.leaves(layout, place, union, branches):
        scalars.show_alternatives(layout, place, union, leaves, types)
        return None
    return _show_variants(layout, place, around, union, branches, types)


def _show_constants(layout: Layout, place: Place, branches: list[MergedSchema], types: Types | None) -> None:
    row = place.row
    value_lists = [possible_values(layout.policy.analyser, place.outer, constants(each) or []) for each in branches]
    all_values = [value for value in distinct(chain.from_iterable(value_lists)) if is_of_type(value, types)]
    if all_values:
        row.constraint_records.append(ListedValues(all_values, place.about))
    place.values = all_values
    for branch, values in zip(branches, value_lists, strict=True):
        row.shows += branch.subschemas
        if not values:
            continue
        about = (*place.about, OfValue(values))
        notes = cells.notes(branch, str(values[0]), description_lead(about))
        row.notes += [replace(note, is_meaning=True) for note in notes]
        row.constraint_records += cells.constraints(branch, None, about)


def _show_presence(layout: Layout, place: Place, union: Union, branches: list[MergedSchema]) -> None:
    row = place.row
    for branch in branches:
        names = branch.required()
        row.shows += branch.subschemas
        row.notes += cells.notes(branch, None, ("With ", *codes(names), ": ") if names else ())
    duties = layout.constraints.of_union(union, place.path)
    if not duties:
        return
    demands = [branch.required() for branch in branches]
    by_all = set(demands[0]).intersection(*demands)
    in_cells = presences(place.path, by_all)
    beyond_cells = [duty for duty in duties if duty not in in_cells]
    rule = rules.state(place, (union.node, union.keyword), beyond_cells or duties)
    if all(demands):
        _require_alternatives(layout, place, branches, by_all, rule)


def _require_alternatives(
    layout: Layout, place: Place, branches: list[MergedSchema], by_all: set[str], rule: Rule
) -> None:
    """A field is required unless another branch's fields are present. With many, its cell links to the rule."""
    own_demands = []
    for branch in branches:
        own_demands.append([name for name in branch.required() if name not in by_all])
    one_of_several = Condition((Link(("as one of several alternatives",), layout.policy.page, rule.anchor),))
    for branch in branches:
        for name in branch.required():
            when: Condition | None = one_of_several
            if name in by_all:
                when = None
            elif len(branches) <= _FEW and all(own_demands):
                when = _unless_others(place, name, own_demands)
            elif not all(own_demands):
                continue
            members.require(layout, place, [name], branch.subschemas[0], when)


def _unless_others(place: Place, name: str, own_demands: Sequence[Sequence[str]]) -> Condition:
    others = [presences(place.path, own) for own in own_demands if name not in own]
    return Condition.unless(logic.any_of(others, place.path))


def _show_types(
    layout: Layout, place: Place, union: Union, branches: list[MergedSchema], types: Types | None
) -> Alternatives:
    """The branches share the value's row, and each says which type it is about, unless the only other is null."""
    branch_types = [layout.policy.analyser.json_types(branch) for branch in union.branches]
    are_several = sum(own != ("null",) for own in branch_types) > 1
    # Within a branch of another such union, the types of these branches take the place of that branch's.
    is_nested = bool(place.about) and isinstance(place.about[-1], OfType)
    about = place.about[:-1] if is_nested else place.about
    options = []
    for branch, own in zip(branches, branch_types, strict=True):
        inner = replace(place, level=place.level + 1)
        if own and (are_several or is_nested):
            inner.about = (*about, OfType(own))
        options.append(layout.show(inner, branch, types))
    return either(options)


def _show_variants(
    layout: Layout, place: Place, around: MergedSchema, union: Union, branches: list[MergedSchema], types: Types | None
) -> Alternatives:
    policy = layout.policy
    always_required = _required_by_all(layout, union)
    requirements.require(place, sorted(always_required), union.node)
    present = place.present.union(around.required(), always_required)

    links: list[Text] = []
    options = []
    by_fields = {}
    for branch, variant in zip(branches, variants(union, policy), strict=True):
        group = place.group(variant.label, present)
        link = Link((variant.label,), policy.page, group.row.anchor)
        group.case = _condition(place, variant, link)
        alternatives = layout.show(group, _without_guard(layout, place, branch), types)
        if alternatives is None:
            alternatives = named(place.types)
        group.row.type = type_cell(alternatives)
        options.append(alternatives)
        links.append((link,))
        if allows(group.types, "object"):
            by_fields[link] = variant.required
    _require_unless_others(place, by_fields)
    separator = "; " if any("," in plain(link) for link in links) else ", "
    words = (f"{HOW_MANY[union.keyword]} of these variants: ", *joined(separator, links))
    place.row.constraint_records.append(Remark(words, place.about))

    in_full = either(options)
    if types or not in_full or len(in_full) > _FEW:
        return None
    # A variant that has no type of its own does not widen what the others enforce together.
    if place.types and any(NOT_ENFORCED in alternative for alternative in in_full):
        return None
    return in_full


def _require_unless_others(place: Place, by_fields: dict[Link, tuple[str, ...]]) -> None:
    """ "`a` is required in the variant with a" says nothing, so its cell names the fields of the other variants."""
    own_demands = list(by_fields.values())
    if len(own_demands) > _FEW or not all(own_demands):
        return
    for link, names in by_fields.items():
        for name in place.fields.keys() & names:
            row = place.fields[name].row
            unless = _unless_others(place, name, own_demands)
            if any(name not in own for own in own_demands):
                row.conditions = [unless if each.variant == link else each for each in row.conditions]


def _without_guard(layout: Layout, place: Place, branch: MergedSchema) -> MergedSchema:
    """A variant that is written as `if`, `then` and `else: false` is shown as if it were their `allOf`."""
    always = unconditional(branch)
    return layout.merged(place, [branch.subschemas[0], *always]) if always else branch


def _required_by_all(layout: Layout, union: Union) -> set[str]:
    """The fields that an object must have, whichever variant it matches."""
    profiles = map(layout.policy.analyser.profile, union.branches)
    demands = [profile.required for profile in profiles if allows(profile.json_types or None, "object")]
    return set.intersection(*demands) if demands else set()


def _condition(place: Place, variant: Variant, link: Link) -> Condition:
    """When the variant applies, as said outside its rows: by its discriminator, if that is short."""
    if variant.discriminator is not None and variant.values:
        when = Condition.when_equal(paths.field(place.path, variant.discriminator), variant.values)
        if not when.is_long:
            return when
    return Condition.in_variant(link)
