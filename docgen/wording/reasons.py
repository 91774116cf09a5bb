"""Why a value is rejected, in plain words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from docgen import paths
from docgen.catalog.catalog import Catalog
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences
from docgen.spelling import did_you_mean
from docgen.validation.engine import RawError
from docgen.validation.errors import LocatedError, Step
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer, dig, pointers, quote
from docgen.wording import variants as unions
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraints
from docgen.wording.grammar import THE_NAME, Constraint, say, subject
from docgen.wording.inlining import InliningPolicy
from docgen.wording.keywords import KEYWORDS, any_of_types, any_of_values, predicate
from docgen.wording.text import Code, Text, joined, plain, series, unlinked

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
    evaluation_path: tuple[Step, ...]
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


def reasons(failures: list[RawError], value: Json, policy: InliningPolicy, start: Node | None = None) -> list[Reason]:
    """`start` is the subschema that the value was validated against, if not the whole."""
    wording = _Wording(policy, value)
    found = (reason for miss in policy.blame(start).errors(failures) for reason in wording.of(miss))
    return list({reason[:2]: reason for reason in found}.values())


def explain(validator: Validator, catalog: Catalog, value: Json) -> list[Reason]:
    """For no page, so nothing is withheld. Empty if the value is valid. Raises NoVerdictError."""
    errors = validator.errors(value)
    return reasons(errors, value, InliningPolicy(catalog, validator.schema)) if errors else []


class _Wording:
    def __init__(self, policy: InliningPolicy, value: Json) -> None:
        self._policy, self._claims, self._value = policy, Constraints(policy), value

    @cached_property
    def _paths(self) -> set[str]:
        return set(map(paths.of_value, pointers(self._value)))

    def of(self, miss: LocatedError) -> Iterator[Reason]:
        when = self._conditions(miss)
        if miss.keyword == "required":
            yield Reason(
                (*miss.instance_location, miss.detail), (" is required", *when), miss.evaluation_path, is_missing=True
            )
        elif miss.keyword in ("additionalProperties", "unevaluatedProperties", "unevaluatedItems"):
            yield from self._unexpected(miss, when)
        elif miss.keyword == "propertyNames":
            name = self._claims.of([miss.evaluation_path[-1].node.keywords["propertyNames"]], THE_NAME)
            rest = (" has a name that is not allowed", *when, ": it", *_as_duty(name, THE_NAME))
            yield Reason((*miss.instance_location, miss.detail.value), rest, miss.evaluation_path)
        else:
            duty, found = self._duty(miss)
            yield Reason(miss.instance_location, unlinked((*duty, *when, *found)), miss.evaluation_path)

    def _duty(self, miss: LocatedError) -> tuple[Text, Text]:
        """What the value should have been, and what it is."""
        keyword, value, detail, node = miss.keyword, miss.value, miss.detail, miss.evaluation_path[-1].node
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
                other = (f", or {any_of_types(miss.other_types)}",) if miss.other_types else ()
                return (" must be ", *listed, *other), (*but_is, hint)
            case "additionalItems":
                return (f" must have at most {detail} items",), (f", but has {len(value)}",)
            case "withheld" | "outside":
                return (" must match ", Code(plain((self._policy.link(detail),)))), ()
            case "ambiguous":
                return self._ambiguity(miss)
            case "anyOf" | "oneOf":
                return self._alternatives(miss)
            case "not" | "contains" | "minContains" | "maxContains":
                path, wanted = paths.of_value(miss.instance_location), RULE_OF.get(keyword, keyword)
                present = value if isinstance(value, dict) else ()
                whole = self._claims.of_whole(MergedSchema([node], self._policy.brief), path, present)
                if claims := [claim for part, word, claim in whole if part is node and word == wanted]:
                    return _as_duty(claims, path), but_is if not isinstance(value, dict | list) else ()
        return (" is not allowed",), ()

    def _unexpected(self, miss: LocatedError, when: Text) -> Iterator[Reason]:
        node = miss.evaluation_path[-1].node
        rest, known = node.keywords[miss.keyword], node.keywords.get("properties", ())
        if miss.keyword == "unevaluatedItems":
            yield Reason(miss.instance_location, (" has items that no rule allows", *when), miss.evaluation_path)
            return
        for name in miss.detail:
            hint = did_you_mean(name, (each for each in known if each not in miss.value))
            why = " is not an allowed field" if rest.written is False else " breaks the rule for other fields"
            yield Reason((*miss.instance_location, name), (why, *when, hint), miss.evaluation_path)

    def _ambiguity(self, miss: LocatedError) -> tuple[Text, Text]:
        union, path = _union(miss), paths.of_value(miss.instance_location)
        if self._is_presence(union):
            return _as_duty(self._claims.of_union(union, path), path), (f", but has {len(miss.detail)}",)
        variants = unions.variants(union, self._policy)
        matched = series([(variants[index].label,) for index in miss.detail])
        return (" must match exactly one variant",), (", but matches ", *matched)

    def _alternatives(self, miss: LocatedError) -> tuple[Text, Text]:
        union, path = _union(miss), paths.of_value(miss.instance_location)
        if self._is_presence(union):
            return _as_duty(self._claims.of_union(union, path), path), ()
        labels = dict(zip(union.branches, unions.variants(union, self._policy), strict=True))
        options = []
        for branch, (first, *_) in list(miss.detail.items())[:_FEW]:
            reason = next(
                self.of(
                    first._replace(
                        evaluation_path=first.evaluation_path[len(miss.evaluation_path) :] or first.evaluation_path
                    )
                )
            )
            options.append((f"for the variant {labels[branch].label}, ", *subject(reason.path), *reason.said))
        return (" matches no variant",), (
            ": ",
            *joined("; ", options),
            "; and so on" if len(miss.detail) > _FEW else "",
        )

    def _is_presence(self, union: Union) -> bool:
        return are_presences([MergedSchema([branch], self._policy.visible) for branch in union.branches])

    def _conditions(self, miss: LocatedError) -> Text:
        whole: Condition | None = None
        for stop, following in pairwise([*miss.evaluation_path, None]):
            if stop and (condition := self._condition(stop, following, miss)):
                whole = condition.within(whole)
        if whole is None:
            return ()
        return (" in this case",) if whole.is_long else (" ", *unlinked(whole.text))

    def _condition(self, stop: Step, following: Step | None, miss: LocatedError) -> Condition | None:
        if stop.keyword not in ("then", "else", "dependencies", "dependentRequired", "dependentSchemas"):
            return None
        at = miss.instance_location[: stop.depth]
        path, value = paths.of_value(at), dig(self._value, at)
        if stop.keyword in ("then", "else"):
            claims = self._claims.of([stop.node.keywords["if"]], path)
            claims = [claim._replace(optional="") if claim.optional in self._paths else claim for claim in claims]
            return Condition.when(claims) if stop.keyword == "then" else Condition.unless(claims)
        if following:
            return Condition.when_present(paths.field(path, str(following.node.pointer[-1])))
        needers = (name for name, needs in stop.node.keywords["dependentRequired"].items() if miss.detail in needs)
        return Condition.when_present(paths.field(path, next(name for name in needers if name in value)))


def _union(miss: LocatedError) -> Union:
    node, keyword, _ = miss.evaluation_path[-1]
    return Union(node, keyword, node.keywords[keyword])


def _as_duty(claims: list[Constraint], path: str) -> Text:
    """The claims as the rest of a sentence whose subject is the value at `path`."""
    said = say(claims, must=True)
    return _shortened(said[1:] if said[:1] == subject(path) else (" breaks a rule: ", *said))


def _shortened(text: Text) -> Text:
    return unlinked(text) if len(plain(text)) <= _LONG else (" breaks this rule",)
