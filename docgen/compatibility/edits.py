"""The words for each kind of change, which are those of the page."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.compatibility.views import View
from docgen.schema import drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import Types
from docgen.values import Json, identity, quote, spell
from docgen.wording.keywords import constraint
from docgen.wording.text import Code, Text, codes, plain

_MANY = 12


class Edit(NamedTuple):
    kind: str
    rest: Text
    """Follows the subject."""
    keywords: tuple[str, ...] = ()
    """Those that a value fails if the change breaks it."""


REMOVED = Edit("field-removed", (" is removed",))
FORBIDDEN = Edit("rule-added", (" is no longer allowed",), ("properties",))
AS_ELSEWHERE = Edit("definition", (" changes as its definition does elsewhere",))
WIDENING = ("values-added", "bound-loosened", "now-optional", "variant-added", "rule-removed", "opened")
NARROWING = ("values-removed", "bound-tightened", "now-required", "variant-removed", "rule-added", "closed")


def added(is_required: bool, was_open: bool) -> Edit:
    if is_required:
        return Edit("field-added", (" is added, and required",), ("required", "additionalProperties"))
    note = " to an open object, so a sender that already used the name must now follow its rules"
    return Edit(
        "field-added", (" is added" + note if was_open else " is added",), ("properties", "additionalProperties")
    )


def presence(is_required: bool) -> Edit:
    state = "required" if is_required else "optional"
    return Edit(f"now-{state}", (f" is now {state}",), ("required",))


def variant(label: str, *, is_added: bool) -> Edit:
    kind, verb = ("variant-added", "gains") if is_added else ("variant-removed", "loses")
    return Edit(kind, (f" {verb} the variant {label}",), UNIONS)


def rule(how: str, keyword: str, text: Text) -> Edit:
    verb = {"added": "has a new", "changed": "has a changed", "removed": "drops the"}[how]
    alike = {"contains": ("minContains", "maxContains"), "dependentRequired": ("dependencies",), "then": ("else",)}
    return Edit(f"rule-{how}", (f" {verb} rule: ", *text), (keyword, *alike.get(keyword, ())))


def pattern_rule(pattern: str, *, is_added: bool) -> Edit:
    rest = (" now has" if is_added else " no longer has", " a rule for fields named like ", Code(pattern))
    return Edit("pattern-fields", rest, ("patternProperties", "additionalProperties"))


def of_cells(old: View, new: View) -> Iterator[Edit]:
    """The changes that show in the value's own row."""
    yield from _type(old, new)
    if () not in (old.types, new.types):
        for part in (_values, _assertions, _structure, _annotations):
            yield from part(old, new)


def _type(old: View, new: View) -> Iterator[Edit]:
    are_listed = old.values is not None and new.values is not None and () not in (old.types, new.types)
    is_in_values = are_listed and set(old.unlisted) == set(new.unlisted)
    is_in_variants = old.variants and new.variants and None in (old.types, new.types)
    before, after = _names(old.types), _names(new.types)
    if not is_in_values and not is_in_variants and set(before) != set(after):
        rest = (" changes type from ", Code(" | ".join(before)), " to ", Code(" | ".join(after)))
        yield Edit("type", rest, ("type", "", "not", *UNIONS))


def _names(types: Types | None) -> list[str]:
    if types is None:
        return ["any"]
    return [name for name in types if name != "integer" or "number" not in types] or ["never"]


def _values(old: View, new: View) -> Iterator[Edit]:
    keywords = ("const", "enum", "type", *UNIONS)
    if old.values is None and new.values is not None:
        yield Edit("enum-added", (" now allows only ", *_some(new.values), *_apart_from(new)), keywords)
    elif old.values is not None and new.values is None:
        yield Edit("enum-removed", (" is no longer limited to ", *_some(old.values), *_apart_from(old)), keywords)
    before, after = ({identity(value): value for value in side.values or ()} for side in (old, new))
    if old.values is not None and (gained := [value for key, value in after.items() if key not in before]):
        yield Edit("values-added", (" now also allows ", *_some(gained)), keywords)
    if new.values is not None and (lost := [value for key, value in before.items() if key not in after]):
        yield Edit("values-removed", (" no longer allows ", *_some(lost)), keywords)


def _apart_from(side: View) -> Text:
    return (", apart from values of type ", Code(" | ".join(side.unlisted))) if side.unlisted else ()


def _some(values: list[Json]) -> Text:
    rest = len(values) - _MANY
    return codes(map(spell, values)) if rest <= 0 else (Code(spell(values[:_MANY])[1:-1]), f" and {rest} more")


def _assertions(old: View, new: View) -> Iterator[Edit]:
    olds, news = old.shape.assertions(), new.shape.assertions()
    for keyword in dict(news + olds):
        before = [argument for word, argument in olds if word == keyword and (word, argument) not in news]
        after = [argument for word, argument in news if word == keyword and (word, argument) not in olds]
        was, now = (codes(constraint(keyword, argument) for argument in each) for each in (before, after))
        side = keyword in drafts.BOUNDS
        is_tighter = drafts.is_tighter(keyword, after[0], before[0]) if side and before and after else bool(after)
        way = "tightened" if is_tighter else "loosened"
        kind = f"bound-{way}" if side else keyword
        if before and after:
            yield Edit(kind, (f" is {way} from " if side else " changes from ", *was, " to ", *now), (keyword,))
        elif before or after:
            yield Edit(kind, (" gains " if after else " drops ", *now, *was), (keyword,))


def _structure(old: View, new: View) -> Iterator[Edit]:
    if old.shape.is_closed != new.shape.is_closed and old.takes("object") and new.takes("object"):
        kind, which = ("closed", "no other") if new.shape.is_closed else ("opened", "other")
        yield Edit(kind, (f" now allows {which} fields",), ("additionalProperties",))
    before, after = (sorted(union.keyword for union in side.variants) for side in (old, new))
    if before and after and before != after:
        amounts = " and ".join("exactly one" if word == "oneOf" else "at least one" for word in after)
        yield Edit("variants", (f" must now match {amounts} variant",), UNIONS)
    before, after = (sorted(plain((side.policy.link(each),)) for each in side.shape.unfollowed) for side in (old, new))
    if before != after:
        yield Edit("reference", (" now refers to ", *(codes(after) or ("nothing",))), ("$ref",))


def _annotations(old: View, new: View) -> Iterator[Edit]:
    before, after = ([default for _, default in side.shape.each("default")][:1] for side in (old, new))
    if identity(before) != identity(after):
        yield Edit("default", (" now has ", Code(f"default {quote(after[0])}")) if after else (" has no default now",))
    for flag, kind in (("deprecated", "deprecation"), ("readOnly", "access"), ("writeOnly", "access")):
        was, now = (side.shape.keywords.get(flag) is True for side in (old, new))
        if was != now:
            yield Edit(kind, (f" is {'now' if now else 'no longer'} {flag}",))
