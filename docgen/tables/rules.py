"""Says what rows of fields cannot: `not`, `contains`, "at least one of" and the like.

A rule about one field goes in that field's Constraints cell. Any other is a sentence below the table.
"""

from itertools import groupby

from docgen.schema.applicators import in_place_subschemas, keys
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.place import Layout, Place
from docgen.tables.row_constraints import Flag, Remark
from docgen.tables.rows import KeywordLocation, Rule
from docgen.tables.surroundings import for_rules
from docgen.wording import logic
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraint
from docgen.wording.grammar import say
from docgen.wording.text import Text, codes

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
_CLOSING = {"unevaluatedProperties": "no other fields", "unevaluatedItems": "no other items"}
_WHERE_THEY_APPLY = (", counting those of the variants and cases that apply",)


def show_rules(layout: Layout, place: Place, merged: MergedSchema) -> None:
    present = place.present.union(merged.required())
    of_whole = for_rules(layout.policy, place).of_whole(merged, place.path, present)
    for (node, keyword), group in groupby(of_whole, lambda each: (each.node, each.keyword)):
        if keyword in _CLOSING and node.keywords[keyword].written is False:
            _show_closed(layout, place, merged, node, keyword)
        elif keyword != "unevaluatedProperties":
            state(place, (node, keyword), [each.constraint for each in group])


def _show_closed(layout: Layout, place: Place, merged: MergedSchema, node: Node, keyword: str) -> None:
    """A member of an `allOf` does not see the fields of the others, so it names those that it allows."""
    records = place.row.constraint_records
    own = layout.policy.analyser.merged([node])
    seen = in_place_subschemas([node])
    names = keys(seen, "properties")
    is_listable = names and not keys(seen, "patternProperties") and not any(map(layout.policy.withholder, seen))
    if keyword == "unevaluatedProperties" and is_listable and not set(names).issuperset(merged.fields()):
        records.append(Remark(("no fields other than ", *codes(names)), place.about))
    else:
        has_cases = own.unions() or "if" in own.keywords or "dependentSchemas" in own.keywords
        records.append(Flag(_CLOSING[keyword], place.about, _WHERE_THEY_APPLY if has_cases else ()))


def state(place: Place, source: KeywordLocation, duties: list[Constraint]) -> Rule:
    """Say once what the keyword asks of the value at the place. Returns where a rejection should lead."""
    listed = [(each, when) for each, when in place.outward() if each.row.is_listed]
    home, when = listed[0]
    for outer, case in listed:
        if as_exclusions := _as_exclusions(duties, case, place.path):
            duties = as_exclusions
            home = outer
            when = None
            break
    statements = [[each] for each in duties if each.is_exclusion]
    others = [each for each in duties if not each.is_exclusion]
    if others:
        statements.append(others)
    rules = [_state_once(home, source[1], statement, when) for statement in statements]
    place.row.rules += ((source, rules[0]),)
    return rules[0]


def _as_exclusions(duties: list[Constraint], when: Condition | None, path: str) -> list[Constraint]:
    """That `b` is not allowed when `a` is present, in the form that is the same from both sides. Otherwise empty."""
    if when is None or not when.facts or not all(each.is_presence for each in when.facts):
        return []
    exemption = logic.negate(when.facts, path)
    exclusions = []
    for duty in duties:
        exclusions += logic.any_of([exemption, [duty]], path)
    return exclusions if all(each.is_exclusion for each in exclusions) else []


def _state_once(place: Place, keyword: str, duties: list[Constraint], when: Condition | None) -> Rule:
    case = when.text if when else ()
    key = (logic.signatures(duties), case)
    if key in place.stated:
        return place.stated[key]
    rule = _in_a_cell(place, duties, when) or place.add_rule(keyword, say(duties, must=True), when)
    place.stated[key] = rule
    for duty in duties:
        if exclusion := logic.implied_exclusion(duty):
            place.stated.setdefault((logic.signatures(exclusion), case), rule)
    return rule


def _in_a_cell(place: Place, duties: list[Constraint], when: Condition | None) -> Rule | None:
    """Puts it in the row of the value or of one of its fields, if it is about that alone."""
    path = duties[0].path
    if any(each.path != path or not (each.verb or each.parts) for each in duties):
        return None
    holder = place if path == place.path else place.field_at(path)
    if holder is None or holder.row.depth < 0:
        return None
    words: Text = say(duties, must=True, of=path)
    if duties[0].is_absence and len(duties) == 1:
        words = ("not allowed",)
    if when:
        words += (" ", *when.text)
    holder.row.constraint_records.append(Remark(words, holder.about))
    return Rule(holder.row.anchor, words)
