"""Lays out a union of scalars, such as "a preset's name, or a string like `^#`", in the value's own row."""

from itertools import combinations

from docgen.schema import drafts, patterns
from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.schema.merged import MergedSchema, Union
from docgen.tables import cells, members, rules
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Alternative, OfType, OfValue, Remark, description_lead
from docgen.tables.surroundings import possible_values
from docgen.values import Json, identity
from docgen.wording.keywords import constraint
from docgen.wording.text import Code, Text

NOT_SCALAR = members.OF_FIELDS | members.OF_ITEMS | {*drafts.UNIONS, *rules.KEYWORDS, *drafts.REFERENCES}
_SCALAR_RULES = ("type", "const", "enum", *drafts.ABOUT_ONE_VALUE)


def leaves(layout: Layout, place: Place, union: Union, branches: list[MergedSchema]) -> list[MergedSchema]:
    """The branches, and those of an `anyOf` within an `anyOf`, if none has subschemas. Otherwise it is empty."""
    found = []
    for branch in branches:
        inner = branch.unions()
        if branch.only_has(*_SCALAR_RULES):
            found.append(branch)
        elif union.keyword == "anyOf" and _is_bare_any_of(branch):
            nested = leaves(layout, place, inner[0], [layout.merged(place, [node]) for node in inner[0].branches])
            if not nested:
                return []
            found += nested
        else:
            return []
    return found


def _is_bare_any_of(branch: MergedSchema) -> bool:
    return len(branch.unions()) == 1 and branch.only_has("anyOf") and not cells.notes(branch, None)


def show_alternatives(
    layout: Layout, place: Place, union: Union, branches: list[MergedSchema], types: Types | None
) -> None:
    """A line for each in the Constraints cell: "either …", "or …"."""
    row = place.row
    possible = []
    for branch in branches:
        row.shows += branch.subschemas
        values = branch.values
        if values:
            values = possible_values(layout.policy.analyser, place.outer, values)
            if not values:
                continue
        possible.append((branch, values))
    if not possible:
        row.constraint_records.append(Remark(("not allowed",), place.about))
    conjunction = "either" if len(possible) > 1 else "only"
    for branch, values in possible:
        own_types = common_types(branch.declared_types, types)
        records = cells.constraints(branch, values, ())
        name = _type_words(branch, own_types, place.types)
        title = " ".join(branch.keywords.get("title", "").split())
        row.constraint_records.append(Alternative(conjunction, title, name, records, place.about))
        conjunction = "or"
        row.notes += cells.notes(branch, title, _lead(place, branch, own_types))
    if union.keyword == "oneOf" and any(_may_overlap(*pair) for pair in combinations(branches, 2)):
        row.constraint_records.append(Remark(("but only one of these",), place.about))


def _type_words(branch: MergedSchema, types: Types | None, of_row: Types | None) -> str:
    """Empty where the listed values or the row's Type cell give the type."""
    name = " or ".join(sorted(types or (), key=lambda each: each == "null"))
    if branch.values is None and not branch.assertions():
        if name == "null":
            return name
        return f"any {name or 'value'}"
    return "" if branch.values or types == of_row else name


def _lead(place: Place, branch: MergedSchema, types: Types | None) -> Text:
    """The words that tell which alternative a description is about."""
    if branch.values:
        return description_lead((*place.about, OfValue(branch.values)))
    if assertions := branch.assertions():
        return (*description_lead(place.about), "With ", Code(constraint(*assertions[0])), ": ")
    if types:
        return description_lead((*place.about, OfType(types)))
    return description_lead(place.about)


def _may_overlap(one: MergedSchema, other: MergedSchema) -> bool:
    """False only if no value can match both."""
    if one.values is not None and other.values is not None:
        return not set(map(identity, one.values)).isdisjoint(map(identity, other.values))
    if one.values is not None:
        return any(_may_accept(other, value) for value in one.values)
    if other.values is not None:
        return _may_overlap(other, one)
    return common_types(one.declared_types, other.declared_types) != ()


def _may_accept(branch: MergedSchema, value: Json) -> bool:
    if not is_of_type(value, branch.declared_types):
        return False
    return not isinstance(value, str) or all(patterns.matches(each, value) for _, each in branch.each("pattern"))
