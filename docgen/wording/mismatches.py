"""What a value that fails one keyword should have been, and what it is: "must be at most 4", "but is `7`"."""

from collections import Counter
from typing import NamedTuple

from docgen.schema.drafts import UNIONS
from docgen.spelling import counted, did_you_mean
from docgen.validation.errors import LocatedError
from docgen.values import Json, identity, quote
from docgen.wording.keywords import KEYWORDS, any_of_types, any_of_values, predicate
from docgen.wording.text import Code, Text

_MANY = 12
_MANY_VARIANTS = 30


class Mismatch(NamedTuple):
    """The two halves of a reason. Its conditions go between them."""

    duty: Text
    fact: Text = ()
    is_question: bool = False


NOT_ALLOWED = Mismatch((" is not allowed",))


def of_keyword(error: LocatedError) -> Mismatch:
    """For a keyword that has no subschemas."""
    match error.keyword:
        case "type":
            return Mismatch((f" must be {any_of_types(tuple(error.detail))}",), but_is(error))
        case "const":
            return _not_listed(error, [error.detail])
        case "enum" if error.detail:
            return _not_listed(error, error.detail)
        case "uniqueItems":
            repeated = Code(quote(_most_repeated(error.value)))
            return Mismatch((" must have unique items",), (", but repeats ", repeated))
        case "additionalItems":
            return Mismatch((f" must have at most {counted(error.detail, 'item')}",), but_has(error.value))
        case keyword if keyword in KEYWORDS:
            verb, rest = predicate(keyword, error.node.keywords.get(keyword, error.detail))
            fact = but_has(error.value) if KEYWORDS[keyword].unit else but_is(error)
            if error.other_types:
                rest += (f", or be {any_of_types(error.other_types)}",)
            return Mismatch((f" must {verb} ", *rest), fact)
    return NOT_ALLOWED


def or_other_values(error: LocatedError) -> Text:
    """The values that the other variants of a union list, if any."""
    values = list(error.other_values)
    if not values:
        return ()
    if len(values) > _MANY:
        return (f", or be one of {len(values)} values",)
    return (", or be ", *any_of_values(values))


def _most_repeated(items: list[Json]) -> Json:
    uses = Counter(map(identity, items))
    return max(items, key=lambda item: uses[identity(item)])


def _not_listed(error: LocatedError, allowed: list[Json]) -> Mismatch:
    """A long list is only counted, since its row has it, and the nearest of its values is suggested.

    No one row has the values that the variants of a union list between them, so more of those are spelt out.
    """
    hint = ""
    step = error.evaluation_path[-1]
    is_spread = step.keyword in UNIONS and len(error.instance_location) > step.depth
    most = _MANY_VARIANTS if is_spread else _MANY
    if len(allowed) <= most:
        duty = (" must be ", *any_of_values(allowed))
    else:
        duty = (f" must be one of {len(allowed)} values",)
        if isinstance(error.value, str):
            hint = did_you_mean(error.value, [each for each in allowed if isinstance(each, str)])
    if error.other_types:
        duty += (f", or {any_of_types(error.other_types)}",)
    return Mismatch(duty, (*but_is(error), hint), is_question=bool(hint))


def but_is(error: LocatedError) -> Text:
    return (", but is ", Code(quote(error.value)))


def but_has(parts: Json) -> Text:
    return (f", but has {len(parts)}",)
