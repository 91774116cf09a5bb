"""The changes that show in the cells of one row."""

from collections.abc import Callable, Iterator

from docgen.meaning.keywords import KEYWORDS, constraint
from docgen.meaning.scope import Scope
from docgen.meaning.shapes import UNIONS, Types
from docgen.meaning.text import Code, Text, codes, plain
from docgen.values import Json, identity, spell
from docgen.versions.views import View

Edit = tuple[str, Text, tuple[str, ...]]
"""A change's kind, the rest of its sentence, and the keywords that a value fails if the change breaks it."""

REMOVED: Edit = ("field-removed", (" is removed",), ())
_MANY = 12


def added(is_required: bool, was_ignored: bool) -> Edit:
    if is_required:
        return "field-added", (" is added, and required",), ("required", "additionalProperties")
    note = "; the object is open, so a sender that already used this name must now follow its rules"
    return "field-added", (" is added" + note * was_ignored,), ("properties", "additionalProperties")


def presence(was_required: bool, is_required: bool) -> Iterator[Edit]:
    if was_required != is_required:
        state = "required" if is_required else "optional"
        yield f"now-{state}", (f" is now {state}",), ("required",)


def changes(old: View, new: View, old_scope: Scope, new_scope: Scope) -> Iterator[Edit]:
    yield from _type(old, new)
    if () in (old.types, new.types):
        return
    yield from _values(old.values, new.values)
    yield from _assertions(old, new)
    if old.shape.is_closed != new.shape.is_closed:
        kind, rest = (
            ("closed", " now allows no other fields") if new.shape.is_closed else ("opened", " now allows other fields")
        )
        yield kind, (rest,), ("additionalProperties",)
    before, after = ({plain((s.link(ref),)) for ref in v.shape.links} for v, s in ((old, old_scope), (new, new_scope)))
    if before != after:
        yield "reference", (" now refers to ", *(codes(sorted(after)) or ("nothing",))), ("$ref",)
    yield from _annotations(old, new)


def _type(old: View, new: View) -> Iterator[Edit]:
    is_in_values = all(side.values is not None for side in (old, new)) and () not in (old.types, new.types)
    is_in_variants = any(side.types is None and side.variants for side in (old, new))
    if not is_in_values and not is_in_variants and _spelt(old.types, sorted) != _spelt(new.types, sorted):
        rest = (" changes type from ", Code(_spelt(old.types, list)), " to ", Code(_spelt(new.types, list)))
        yield "type", rest, ("type", "", "not", *UNIONS)


def _spelt(types: Types | None, order: Callable[[Types], list[str]]) -> str:
    if types is None:
        return "any"
    return " | ".join(name for name in order(types) if name != "integer" or "number" not in types) or "never"


def _values(old: list[Json] | None, new: list[Json] | None) -> Iterator[Edit]:
    keywords = ("const", "enum", *UNIONS)
    if old is None and new is not None:
        yield "enum-added", (" now allows only ", *_some(new)), keywords
    elif old is not None and new is None:
        yield "enum-removed", (" is no longer limited to ", *_some(old)), keywords
    elif old is not None and new is not None:
        before, after = ({identity(value): value for value in side} for side in (old, new))
        if gained := [value for key, value in after.items() if key not in before]:
            yield "values-added", (" now also allows ", *_some(gained)), keywords
        if lost := [value for key, value in before.items() if key not in after]:
            yield "values-removed", (" no longer allows ", *_some(lost)), keywords


def _some(values: list[Json]) -> Text:
    rest = len(values) - _MANY
    return codes(map(spell, values)) if rest <= 0 else (Code(spell(values[:_MANY])[1:-1]), f" and {rest} more")


def _assertions(old: View, new: View) -> Iterator[Edit]:
    olds, news = old.shape.assertions(), new.shape.assertions()
    for keyword in dict(news + olds):
        before, after = (
            [a for word, a in side if word == keyword and (word, a) not in other]
            for side, other in ((olds, news), (news, olds))
        )
        was, now = (codes(constraint(keyword, argument) for argument in side) for side in (before, after))
        side = KEYWORDS[keyword].side
        if before and after and side:
            way = "tightened" if side * after[0] > side * before[0] else "loosened"
            yield f"bound-{way}", (f" is {way} from ", *was, " to ", *now), (keyword,)
        elif before or after:
            rest = (
                (" changes from ", *was, " to ", *now)
                if before and after
                else (" gains ", *now)
                if after
                else (" drops ", *was)
            )
            yield f"bound-{'tightened' if after else 'loosened'}" if side else keyword, rest, (keyword,)


def _annotations(old: View, new: View) -> Iterator[Edit]:
    before, after = (side.shape.annotations("default")[:1] for side in (old, new))
    if identity(before) != identity(after):
        yield (
            "default",
            (" now has ", Code(f"default {spell(after[0])}")) if after else (" no longer has a default",),
            (),
        )
    for flag, kind in (("deprecated", "deprecation"), ("readOnly", "access"), ("writeOnly", "access")):
        was, now = (side.shape.keywords.get(flag) is True for side in (old, new))
        if was != now:
            yield kind, (f" is {'now' if now else 'no longer'} {flag}",), ()
