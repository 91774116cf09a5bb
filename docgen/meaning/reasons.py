"""Why a value is rejected, in plain words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from docgen import paths
from docgen.meaning import unions
from docgen.meaning.claims import Claims
from docgen.meaning.conditions import Condition
from docgen.meaning.grammar import THE_NAME, Claim, say, subject
from docgen.meaning.keywords import KEYWORDS, any_of_types, any_of_values, predicate
from docgen.meaning.misses import Miss, Stop, misses
from docgen.meaning.scope import Scope
from docgen.meaning.shapes import Shape, Union
from docgen.meaning.text import Code, Text, joined, plain, series, unlinked
from docgen.schema.engine import Failure
from docgen.schema.nodes import Node
from docgen.spelling import did_you_mean
from docgen.values import Json, Pointer, dig, pointers, quote

_FEW = 3
_MANY = 12
_LONG = 300
RULE_OF = {"minContains": "contains", "maxContains": "contains"}
"""For a keyword that only qualifies another, that other."""


class Reason(NamedTuple):
    at: Pointer
    """The part of the value to blame. A missing field has the place that it would take."""
    said: Text
    """Follows the subject."""
    route: tuple[Stop, ...]
    is_missing: bool = False

    @property
    def path(self) -> str:
        return paths.of_value(self.at)

    @property
    def subject(self) -> Text:
        return (Code(self.path),) if self.at else ("The value",)

    @property
    def rest(self) -> Text:
        return self.said if plain(self.said).endswith("?") else (*self.said, ".")

    @property
    def message(self) -> str:
        return plain((*self.subject, *self.rest), "`")


def reasons(failures: list[Failure], value: Json, scope: Scope, start: Node | None = None) -> list[Reason]:
    """`start` is the subschema that the value was validated against, if not the whole."""
    wording = _Wording(scope, value)
    found = (reason for miss in misses(failures, scope, start or scope.document.root) for reason in wording.of(miss))
    return list({reason[:2]: reason for reason in found}.values())


class _Wording:
    def __init__(self, scope: Scope, value: Json) -> None:
        self._scope, self._claims, self._value = scope, Claims(scope), value

    @cached_property
    def _paths(self) -> set[str]:
        return set(map(paths.of_value, pointers(self._value)))

    def of(self, miss: Miss) -> Iterator[Reason]:
        when = self._conditions(miss)
        if miss.keyword == "required":
            yield Reason((*miss.at, miss.detail), (" is required", *when), miss.route, is_missing=True)
        elif miss.keyword in ("additionalProperties", "unevaluatedProperties", "unevaluatedItems"):
            yield from self._unexpected(miss, when)
        elif miss.keyword == "propertyNames":
            name = self._claims.of([miss.route[-1].node.keywords["propertyNames"]], THE_NAME)
            rest = (" has a name that is not allowed", *when, ": it", *_as_duty(name, THE_NAME))
            yield Reason((*miss.at, miss.detail.value), rest, miss.route)
        else:
            duty, found = self._duty(miss)
            yield Reason(miss.at, unlinked((*duty, *when, *found)), miss.route)

    def _duty(self, miss: Miss) -> tuple[Text, Text]:
        """What the value should have been, and what it is."""
        keyword, value, detail, node = miss.keyword, miss.value, miss.detail, miss.route[-1].node
        but_is: Text = (", but is ", Code(quote(value)))
        if keyword in KEYWORDS:
            if keyword == "uniqueItems":
                return (" must have unique items",), (", but repeats one",)
            verb, rest = predicate(keyword, node.keywords.get(keyword, detail))
            return (f" must {verb} ", *rest), (f", but has {len(value)}",) if KEYWORDS[keyword].unit else but_is
        match keyword:
            case "type":
                return (f" must be {any_of_types(tuple(detail))}",), but_is
            case "const" | "enum" if allowed := [detail] if keyword == "const" else detail:
                names = [each for each in allowed if isinstance(each, str)]
                hint = did_you_mean(value, names) if isinstance(value, str) and len(allowed) > _MANY else ""
                listed = any_of_values(allowed) if len(allowed) <= _MANY else (f"one of {len(allowed)} values",)
                other = (f", or {any_of_types(miss.or_types)}",) if miss.or_types else ()
                return (" must be ", *listed, *other), (*but_is, hint)
            case "additionalItems":
                return (f" must have at most {detail} items",), (f", but has {len(value)}",)
            case "withheld" | "outside":
                return (" must match ", Code(plain((self._scope.link(detail),)))), ()
            case "ambiguous":
                return self._ambiguity(miss)
            case "anyOf" | "oneOf":
                return self._alternatives(miss)
            case "not" | "contains" | "minContains" | "maxContains":
                path, wanted = paths.of_value(miss.at), RULE_OF.get(keyword, keyword)
                present = value if isinstance(value, dict) else ()
                whole = self._claims.of_whole(Shape([node], self._scope.brief), path, present)
                if claims := [claim for part, word, claim in whole if part is node and word == wanted]:
                    return _as_duty(claims, path), but_is if not isinstance(value, dict | list) else ()
        return (" is not allowed",), ()

    def _unexpected(self, miss: Miss, when: Text) -> Iterator[Reason]:
        node = miss.route[-1].node
        rest, known = node.keywords[miss.keyword], node.keywords.get("properties", ())
        if miss.keyword == "unevaluatedItems":
            yield Reason(miss.at, (" has items that no rule allows", *when), miss.route)
            return
        for name in miss.detail:
            hint = did_you_mean(name, (each for each in known if each not in miss.value))
            why = " is not an allowed field" if rest.written is False else " breaks the rule for other fields"
            yield Reason((*miss.at, name), (why, *when, hint), miss.route)

    def _ambiguity(self, miss: Miss) -> tuple[Text, Text]:
        union, path = _union(miss), paths.of_value(miss.at)
        if self._is_presence(union):
            return _as_duty(self._claims.of_union(union, path), path), (f", but has {len(miss.detail)}",)
        variants = unions.variants(union, self._scope)
        matched = series([(variants[index].label,) for index in miss.detail])
        return (" must match exactly one variant",), (", but matches ", *matched)

    def _alternatives(self, miss: Miss) -> tuple[Text, Text]:
        union, path = _union(miss), paths.of_value(miss.at)
        if self._is_presence(union):
            return _as_duty(self._claims.of_union(union, path), path), ()
        labels = dict(zip(union.branches, unions.variants(union, self._scope), strict=True))
        options = []
        for branch, (first, *_) in list(miss.detail.items())[:_FEW]:
            reason = next(self.of(first._replace(route=first.route[len(miss.route) :] or first.route)))
            options.append((f"for the variant {labels[branch].label}, ", *subject(reason.path), *reason.said))
        return (" matches no variant",), (
            ": ",
            *joined("; ", options),
            "; and so on" if len(miss.detail) > _FEW else "",
        )

    def _is_presence(self, union: Union) -> bool:
        return unions.are_presences([Shape([branch], self._scope.visible) for branch in union.branches])

    def _conditions(self, miss: Miss) -> Text:
        whole: Condition | None = None
        for stop, following in pairwise([*miss.route, None]):
            if stop and (condition := self._condition(stop, following, miss)):
                whole = condition.within(whole)
        if whole is None:
            return ()
        return (" in this case",) if whole.is_long else (" ", *unlinked(whole.text))

    def _condition(self, stop: Stop, following: Stop | None, miss: Miss) -> Condition | None:
        if stop.keyword not in ("then", "else", "dependencies", "dependentRequired", "dependentSchemas"):
            return None
        at = miss.at[: stop.depth]
        path, value = paths.of_value(at), dig(self._value, at)
        if stop.keyword in ("then", "else"):
            claims = self._claims.of([stop.node.keywords["if"]], path)
            claims = [claim._replace(optional="") if claim.optional in self._paths else claim for claim in claims]
            return Condition.when(claims) if stop.keyword == "then" else Condition.unless(claims)
        if following:
            return Condition.when_present(paths.field(path, str(following.node.pointer[-1])))
        needers = (name for name, needs in stop.node.keywords["dependentRequired"].items() if miss.detail in needs)
        return Condition.when_present(paths.field(path, next(name for name in needers if name in value)))


def _union(miss: Miss) -> Union:
    node, keyword, _ = miss.route[-1]
    return Union(node, keyword, node.keywords[keyword])


def _as_duty(claims: list[Claim], path: str) -> Text:
    """The claims as the rest of a sentence whose subject is the value at `path`."""
    said = say(claims, must=True)
    return _shortened(said[1:] if said[:1] == subject(path) else (" breaks a rule: ", *said))


def _shortened(text: Text) -> Text:
    return unlinked(text) if len(plain(text)) <= _LONG else (" breaks this rule",)
