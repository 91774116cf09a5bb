"""Why a value is rejected, in plain words."""

from collections import Counter
from typing import NamedTuple

from docgen import paths
from docgen.catalog.catalog import Catalog
from docgen.schema.drafts import UNIONS
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences
from docgen.spelling import counted, did_you_mean
from docgen.validation.engine import RawError
from docgen.validation.errors import LocatedError, Step
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer, identity, quote
from docgen.wording import logic
from docgen.wording.circumstances import Circumstances
from docgen.wording.constraints import Constraints
from docgen.wording.grammar import THE_NAME, duty_of, presences, subject
from docgen.wording.inlining import InliningPolicy
from docgen.wording.keywords import KEYWORDS, any_of_types, any_of_values, predicate
from docgen.wording.text import Code, Text, codes, joined, plain, series, unlinked
from docgen.wording.variants import variants

_FEW = 3
_MANY = 12
_MANY_VARIANTS = 30
_LONG = 300
_ALWAYS = ("$ref", "allOf")
RULE_OF = {"minContains": "contains", "maxContains": "contains"}
"""For a keyword that only qualifies another, that other."""


class Reason(NamedTuple):
    """A validation error as a sentence. Its subject is kept apart, so that a page can make a link of it."""

    instance_location: Pointer
    """The part of the value to blame. A missing field has the place that it would take."""
    said: Text
    """Follows the subject."""
    evaluation_path: tuple[Step, ...]
    is_missing: bool = False
    is_question: bool = False
    """Whether it ends with "did you mean …?"."""

    @property
    def path(self) -> str:
        return paths.of_value(self.instance_location)

    @property
    def subject(self) -> Text:
        return (Code(self.path),) if self.instance_location else ("The value",)

    @property
    def rest(self) -> Text:
        return self.said if self.is_question else (*self.said, ".")

    @property
    def message(self) -> str:
        return plain((*self.subject, *self.rest), "`")


def reasons(errors: list[RawError], value: Json, policy: InliningPolicy, start: Node | None = None) -> list[Reason]:
    """Each once. `start` is the subschema that the value was validated against, if not the whole."""
    wording = _Wording(policy, value)
    found = {}
    for error in policy.blame(start).errors(errors):
        for reason in wording.of(error):
            found[reason.instance_location, reason.said] = reason
    return list(found.values())


def explain(validator: Validator, catalog: Catalog, value: Json) -> list[Reason]:
    """For no page, so nothing is withheld. Empty if the value is valid. Raises NoVerdictError."""
    errors = validator.errors(value)
    if not errors:
        return []
    return reasons(errors, value, InliningPolicy(catalog, validator.schema))


class _Breach(NamedTuple):
    """What a value should have been, and what it is. The conditions go between the two."""

    duty: Text
    fact: Text = ()
    is_question: bool = False


_NOT_ALLOWED = _Breach((" is not allowed",))


class _Wording:
    def __init__(self, policy: InliningPolicy, value: Json) -> None:
        self._policy = policy
        self._constraints = Constraints(policy)
        self._circumstances = Circumstances(self._constraints, policy.analyser, value)

    def of(self, error: LocatedError) -> list[Reason]:
        location = error.instance_location
        steps = error.evaluation_path
        when = self._circumstances.of(error)
        match error.keyword:
            case "required":
                return [Reason((*location, error.detail), (" is required", *when), steps, is_missing=True)]
            case "additionalProperties" | "unevaluatedProperties":
                return [self._unexpected(error._replace(detail=[name])) for name in error.names]
            case "propertyNames":
                constraints = self._constraints.of([error.node.keywords["propertyNames"]], THE_NAME)
                said: Text = (" has a name that is not allowed", *when)
                duty = unlinked(duty_of(THE_NAME, constraints))
                if not _is_long(duty):
                    said += (": it", *duty)
                return [Reason((*location, error.detail.value), said, steps)]
        breach = self._breach(error)
        said = (*breach.duty, *_or_values(error), *when, *breach.fact)
        return [Reason(location, unlinked(said), steps, is_question=breach.is_question)]

    def _unexpected(self, error: LocatedError) -> Reason:
        name = error.names[0]
        when = self._circumstances.of(error)
        rest = error.node.keywords[error.keyword]
        if rest.written is False:
            return _unexpected_field(error, name, when)
        location = (*error.instance_location, name)
        path = paths.of_value(location)
        duty = unlinked(duty_of(path, self._constraints.of([rest], path)))
        return Reason(location, (*duty, *when), error.evaluation_path)

    def _breach(self, error: LocatedError) -> _Breach:
        match error.keyword:
            case "type":
                return _Breach((f" must be {any_of_types(tuple(error.detail))}",), _but_is(error))
            case "const":
                return _not_listed(error, [error.detail])
            case "enum" if error.detail:
                return _not_listed(error, error.detail)
            case "uniqueItems":
                return _Breach(
                    (" must have unique items",), (", but repeats ", Code(quote(_most_repeated(error.value))))
                )
            case "additionalItems":
                return _Breach((f" must have at most {counted(error.detail, 'item')}",), _but_has(error.value))
            case "withheld" | "outside":
                name = plain((self._policy.link(error.detail),))
                return _Breach((" must match ", Code(name)))
            case "ambiguous" | "anyOf" | "oneOf":
                return self._of_union(error)
            case "not" | "contains" | "minContains" | "maxContains" | "unevaluatedItems":
                return self._of_rule(error)
            case keyword if keyword in KEYWORDS:
                verb, rest = predicate(keyword, error.node.keywords.get(keyword, error.detail))
                fact = _but_has(error.value) if KEYWORDS[keyword].unit else _but_is(error)
                return _Breach((f" must {verb} ", *rest), fact)
        return _NOT_ALLOWED

    def _of_rule(self, error: LocatedError) -> _Breach:
        path = paths.of_value(error.instance_location)
        keyword = RULE_OF.get(error.keyword, error.keyword)
        present = error.value if isinstance(error.value, dict) else ()
        of_whole = self._constraints.of_whole(MergedSchema([error.node], self._policy.brief), path, present)
        broken = [each.constraint for each in of_whole if each.node is error.node and each.keyword == keyword]
        if not broken:
            return _NOT_ALLOWED
        duty = duty_of(path, broken)
        if isinstance(error.value, dict | list):
            return _Breach(duty)
        if _is_long(duty):
            return _Breach((" must not be ", Code(quote(error.value))))
        return _Breach(duty, _but_is(error))

    def _of_union(self, error: LocatedError) -> _Breach:
        keyword = error.evaluation_path[-1].keyword
        union = Union(error.node, keyword, error.node.keywords[keyword])
        is_ambiguous = error.keyword == "ambiguous"
        if are_presences([self._policy.analyser.profile(branch).merged for branch in union.branches]):
            return self._of_presences(error, union)
        if not is_ambiguous and (rivals := _rival_fields(error, union)):
            return _Breach((" must not have ", *codes(rivals), " together"))
        if not is_ambiguous and (missing := _missing_alternatives(error)):
            return _Breach((" must have ", *codes(missing, "or")))
        labels = [variant.label for variant in variants(union, self._policy)]
        if is_ambiguous:
            matched = series([(labels[index],) for index in error.detail])
            return _Breach((" must match exactly one variant",), (", but matches ", *matched))
        return self._of_closest_variants(error, dict(zip(union.branches, labels, strict=True)))

    def _of_presences(self, error: LocatedError, union: Union) -> _Breach:
        """A field that every branch requires is left out if the value has it."""
        path = paths.of_value(error.instance_location)
        duties = self._constraints.of_union(union, path)
        held = logic.signatures(presences(path, error.value if isinstance(error.value, dict) else ()))
        unmet = [duty for duty in duties if logic.signature(duty) not in held]
        fact = _but_has(error.detail) if error.keyword == "ambiguous" else ()
        return _Breach(duty_of(path, unmet or duties), fact)

    def _of_closest_variants(self, error: LocatedError, labels: dict[Node, str]) -> _Breach:
        """The first reason of each of the first few. Mending any one of them is a way out."""
        options = []
        is_question = False
        for branch in list(error.detail)[:_FEW]:
            first = error.detail[branch][0]
            # The conditions on the way to the union are said once, for all its variants.
            own_steps = first.evaluation_path[len(error.evaluation_path) :] or first.evaluation_path
            reason = self.of(first._replace(evaluation_path=own_steps))[0]
            option = (*subject(reason.path), *reason.said)
            if not self._policy.analyser.profile(branch).merged.only_has("properties", "required"):
                option = (f"as the variant {labels[branch]}, ", *option)
            options.append(option)
            is_question = reason.is_question
        if len(error.detail) > _FEW:
            options.append((f"as {counted(len(error.detail) - _FEW, 'other variant')}, it fails too",))
            is_question = False
        return _Breach((" fits none of its alternatives",), (": ", *joined("; or ", options)), is_question)


def _missing_alternatives(error: LocatedError) -> list[str]:
    """If each variant lacks only one field of the value, those fields."""
    missing = []
    for first, *others in error.detail.values():
        if others or first.keyword != "required" or first.instance_location != error.instance_location:
            return []
        missing.append(paths.field("", first.detail))
    return list(dict.fromkeys(missing))


def _rival_fields(error: LocatedError, union: Union) -> list[str]:
    """If there are two variants, and each only refuses one field that the other has, those fields."""
    if len(union.branches) != 2 or len(error.detail) != 2:
        return []
    rivals: list[str] = []
    for first, *others in error.detail.values():
        is_own_field = first.keyword == "additionalProperties" and first.instance_location == error.instance_location
        is_conditional = any(
            step.keyword not in _ALWAYS for step in first.evaluation_path[len(error.evaluation_path) : -1]
        )
        if others or not is_own_field or is_conditional or len(first.names) != 1:
            return []
        rivals.insert(0, paths.field("", first.names[0]))
    return rivals


def _most_repeated(items: list[Json]) -> Json:
    uses = Counter(map(identity, items))
    return max(items, key=lambda item: uses[identity(item)])


def _or_values(error: LocatedError) -> Text:
    values = list(error.other_values)
    if len(values) > _MANY:
        return (f", or be one of {len(values)} values",)
    return (", or be ", *any_of_values(values)) if values else ()


def _unexpected_field(error: LocatedError, name: str, when: Text) -> Reason:
    keywords = error.node.keywords
    unused = [known for known in keywords.get("properties", ()) if known not in error.value]
    hint = did_you_mean(name, unused)
    said = (" is not an allowed field", *when)
    if hint:
        said += (hint,)
    elif patterns := keywords.get("patternProperties"):
        whose = "any other" if "properties" in keywords else "a"
        said += (f": {whose} name must match ", *codes(patterns, "or"))
    return Reason((*error.instance_location, name), said, error.evaluation_path, is_question=bool(hint))


def _not_listed(error: LocatedError, allowed: list[Json]) -> _Breach:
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
    return _Breach(duty, (*_but_is(error), hint), is_question=bool(hint))


def _but_is(error: LocatedError) -> Text:
    return (", but is ", Code(quote(error.value)))


def _but_has(parts: Json) -> Text:
    return (f", but has {len(parts)}",)


def _is_long(duty: Text) -> bool:
    return len(plain(duty)) > _LONG
