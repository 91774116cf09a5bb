"""Why a value is rejected, in plain words."""

from typing import NamedTuple

from docgen import paths
from docgen.catalog.catalog import Catalog
from docgen.schema.applicators import declares, in_place_subschemas, names_in, under
from docgen.schema.conditionals import conditionals
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import allows, is_of_type
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences
from docgen.spelling import counted, did_you_mean
from docgen.validation.engine import RawError
from docgen.validation.errors import LocatedError, Step
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer, quote
from docgen.wording.circumstances import Circumstances
from docgen.wording.constraints import THE_NAME, Constraint, absence
from docgen.wording.grammar import duty_of, say, subject
from docgen.wording.inlining import InliningPolicy
from docgen.wording.keywords import KEYWORDS
from docgen.wording.mismatches import NOT_ALLOWED, Mismatch, but_has, but_is, of_keyword, or_other_values
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import Code, Text, codes, joined, plain, series, unlinked
from docgen.wording.variants import variants

_FEW = 3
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


class _Wording:
    def __init__(self, policy: InliningPolicy, value: Json) -> None:
        self._policy = policy
        self._constraints = Constraints(policy)
        self._circumstances = Circumstances(policy, value)

    def of(self, error: LocatedError) -> list[Reason]:
        if error.keyword in ("additionalProperties", "unevaluatedProperties"):
            return [self._unexpected(error._replace(detail=[name])) for name in error.names]
        location = error.instance_location
        steps = error.evaluation_path
        when = self._circumstances.of(error)
        match error.keyword:
            case "required":
                return [Reason((*location, error.detail), (" is required", *when), steps, is_missing=True)]
            case "propertyNames":
                constraints = self._constraints.of([error.node.keywords["propertyNames"]], THE_NAME)
                said: Text = (" has a name that is not allowed", *when)
                duty = unlinked(duty_of(THE_NAME, constraints))
                if not _is_long(duty):
                    said += (": it", *duty)
                return [Reason((*location, error.detail.value), said, steps)]
            case "not" | "ambiguous" | "anyOf" | "oneOf" if of_fields := self._of_fields(error, when):
                return of_fields
        mismatch = self._mismatch(error)
        said = (*mismatch.duty, *or_other_values(error), *when, *mismatch.fact)
        return [Reason(location, unlinked(said), steps, is_question=mismatch.is_question)]

    def _mismatch(self, error: LocatedError) -> Mismatch:
        if error.keyword in ("not", "ambiguous"):
            # A string passes `required`, so it fails its `not`, and matches every variant that only asks for fields.
            types = self._policy.analyser.json_types(error.node)
            if types and not is_of_type(error.value, types):
                return of_keyword(error._replace(keyword="type", detail=types))
        match error.keyword:
            case "withheld" | "outside":
                name = plain((self._policy.link(error.detail),))
                return Mismatch((" must match ", Code(name)))
            case "ambiguous" | "anyOf" | "oneOf":
                return self._of_union(error)
            case "not" | "contains" | "minContains" | "maxContains" | "unevaluatedItems":
                return self._of_rule(error)
        return of_keyword(error)

    def _unexpected(self, error: LocatedError) -> Reason:
        name = error.names[0]
        when = (*self._in_variant(error), *self._circumstances.of(error))
        rest = error.node.keywords[error.keyword]
        location = (*error.instance_location, name)
        if rest.written is False:
            if not when and (cases := self._declaring_cases(error, name)):
                return Reason(location, (" is allowed only ", *series(cases, "or")), error.evaluation_path)
            return _unexpected_field(error, name, when)
        path = paths.of_value(location)
        duty = unlinked(duty_of(path, self._constraints.of([rest], path)))
        return Reason(location, (*duty, *when), error.evaluation_path)

    def _declaring_cases(self, error: LocatedError, name: str) -> list[Text]:
        """The variants and conditions that would have evaluated the field. Empty unless they are few and plain."""
        if error.keyword != "unevaluatedProperties":
            return []
        merged = self._policy.analyser.merged([error.node])
        path = paths.of_value(error.instance_location)
        cases: dict[Node, Text] = {}
        for union in merged.unions():
            for branch, label in zip(union.branches, self._labels(union), strict=True):
                cases[branch] = (f"in the variant {label}",)
        for conditional in conditionals(merged):
            if conditional.consequence:
                when = self._constraints.condition(conditional, path, merged.required())
                cases[conditional.consequence] = unlinked(when.text)
        declaring = [node for node in cases if any(declares(each, name) for each in in_place_subschemas([node]))]
        are_plain = all(name in self._policy.analyser.profile(node).merged.fields() for node in declaring)
        is_tested = name in names_in(in_place_subschemas(under(merged.subschemas, "if")))
        if len(declaring) > _FEW or not are_plain or is_tested:
            return []
        return [cases[node] for node in declaring]

    def _in_variant(self, error: LocatedError) -> Text:
        """Empty, or a clause that starts with a space."""
        for node, keyword, _ in error.evaluation_path:
            if keyword in UNIONS and error.variant in node.keywords[keyword]:
                labels = self._labels(Union(node, keyword, node.keywords[keyword]))
                return (f" in the variant {labels[node.keywords[keyword].index(error.variant)]}",)
        return ()

    def _labels(self, union: Union) -> list[str]:
        return [variant.label for variant in variants(union, self._policy)]

    def _broken(self, error: LocatedError) -> list[Constraint]:
        """What the keyword asks, for one that no row can show."""
        path = paths.of_value(error.instance_location)
        keyword = RULE_OF.get(error.keyword, error.keyword)
        merged = MergedSchema([error.node], self._policy.brief)
        of_whole = self._circumstances.constraints.of_whole(merged, path, _names_in_value(error))
        return self._unmet([each.constraint for each in of_whole if (each.node, each.keyword) == (error.node, keyword)])

    def _broken_presences(self, error: LocatedError) -> list[Constraint]:
        """What a union asks, if its branches only require and forbid fields. Otherwise empty."""
        union = _union(error)
        if not are_presences([self._policy.analyser.profile(branch).merged for branch in union.branches]):
            return []
        return self._unmet(self._constraints.of_union(union, paths.of_value(error.instance_location)))

    def _unmet(self, duties: list[Constraint]) -> list[Constraint]:
        return [duty for duty in duties if not self._circumstances.meets(duty)] or duties

    def _of_fields(self, error: LocatedError, when: Text) -> list[Reason]:
        """A rule on an object is the fault of a field if it is sure to be broken, and opens with that field."""
        if not isinstance(error.value, dict):
            return []
        broken = self._broken(error) if error.keyword == "not" else self._broken_presences(error)
        if len(broken) > 1 and not all(each.is_about_presence or (each.values and each.is_simple) for each in broken):
            return []
        by_subject = {}
        for duty in broken:
            first, *rest = unlinked(say([duty], must=True))
            if not duty.is_exclusion:
                by_subject[first] = (*rest, ",") if when and not duty.verb else tuple(rest)
        found = []
        for name in dict.fromkeys([*error.value, *names_in(in_place_subschemas([error.node]))]):
            location = (*error.instance_location, name)
            if said := by_subject.get(Code(paths.of_value(location))):
                found.append(Reason(location, (*said, *when), error.evaluation_path))
        return found

    def _of_rule(self, error: LocatedError) -> Mismatch:
        broken = self._broken(error)
        path = paths.of_value(error.instance_location)
        if broken in ([], [absence(path)]):
            return NOT_ALLOWED
        duty = duty_of(path, broken)
        names_the_value = len(broken) == 1 and len(broken[0].values) == 1 and broken[0].is_negated
        if isinstance(error.value, dict | list) or names_the_value:
            return Mismatch(duty)
        if _is_long(duty):
            return Mismatch((" must not be ", Code(quote(error.value))))
        return Mismatch(duty, but_is(error))

    def _of_union(self, error: LocatedError) -> Mismatch:
        union = _union(error)
        is_ambiguous = error.keyword == "ambiguous"
        if broken := self._broken_presences(error):
            counts_fields = is_ambiguous and all(_is_one_of_fields(duty) for duty in broken)
            duty = duty_of(paths.of_value(error.instance_location), broken)
            return Mismatch(duty, but_has(error.detail) if counts_fields else ())
        of_objects = [branch for branch in union.branches if allows(self._policy.analyser.json_types(branch), "object")]
        if not is_ambiguous and len(of_objects) == 2 and (rivals := _rival_fields(error)):
            return Mismatch((" must not have ", *codes(rivals), " together"))
        if not is_ambiguous and (missing := _missing_alternatives(error)):
            return Mismatch((" must have ", *missing))
        if not is_ambiguous and (bounds := _alternative_bounds(error)):
            return bounds
        labels = self._labels(union)
        if is_ambiguous:
            names = [labels[index] for index in error.detail]
            matched = series([(name,) for name in names])
            if any(", " in name or " or " in name for name in names):
                matched = (f"{len(names)}: {'; '.join(names)}",)
            return Mismatch((" must match exactly one variant",), (", but matches ", *matched))
        return self._of_closest_variants(error, dict(zip(union.branches, labels, strict=True)))

    def _of_closest_variants(self, error: LocatedError, labels: dict[Node, str]) -> Mismatch:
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
        return Mismatch((" fits none of its alternatives",), (": ", *joined("; or ", options)), is_question)


def _union(error: LocatedError) -> Union:
    keyword = error.evaluation_path[-1].keyword
    return Union(error.node, keyword, error.node.keywords[keyword])


def _is_one_of_fields(duty: Constraint) -> bool:
    return duty.is_exclusive and all(each.is_presence for option in duty.options for each in option)


def _names_in_value(error: LocatedError) -> list[str]:
    return list(error.value) if isinstance(error.value, dict) else []


def _missing_alternatives(error: LocatedError) -> Text:
    """If each variant only lacks fields of the value, those fields: "`a`, or `b` and `c`"."""
    missing: dict[Text, int] = {}
    for errors in error.detail.values():
        if any(each.keyword != "required" or each.instance_location != error.instance_location for each in errors):
            return ()
        missing[codes(paths.field("", each.detail) for each in errors)] = len(errors)
    if max(missing.values()) == 1:
        return series(list(missing), "or")
    words = joined(", or ", missing)
    return () if _is_long(words) else words


def _alternative_bounds(error: LocatedError) -> Mismatch | None:
    """If each variant fails one bound or pattern of the value itself: "must be at most 0, or must be at least 10"."""
    mismatches = []
    for first, *others in error.detail.values():
        if others or first.keyword not in KEYWORDS or first.instance_location != error.instance_location:
            return None
        mismatches.append(of_keyword(first))
    return Mismatch(joined(", or", dict.fromkeys(each.duty for each in mismatches)), mismatches[0].fact)


def _rival_fields(error: LocatedError) -> list[str]:
    """If each of two variants only refuses one field that the other has, those fields."""
    if len(error.detail) != 2:
        return []
    rivals = []
    # What the last variant refuses is the first one's field.
    for first, *others in reversed(error.detail.values()):
        is_own_field = first.keyword == "additionalProperties" and first.instance_location == error.instance_location
        steps_in_variant = first.evaluation_path[len(error.evaluation_path) : -1]
        is_conditional = any(step.keyword not in _ALWAYS for step in steps_in_variant)
        if others or not is_own_field or is_conditional or len(first.names) != 1:
            return []
        rivals.append(paths.field("", first.names[0]))
    return rivals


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


def _is_long(duty: Text) -> bool:
    return len(plain(duty)) > _LONG
