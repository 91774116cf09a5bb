"""The conditions under which a validation error arose, as in "`end` is required when `state` is "done""."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from docgen import paths
from docgen.schema.analysis import Analyser
from docgen.schema.applicators import declares, under
from docgen.schema.conditionals import Conditional
from docgen.schema.json_types import Types
from docgen.schema.merged import MergedSchema
from docgen.validation.errors import LocatedError, Step
from docgen.values import Json, Pointer, dig, identity, pointers, type_of
from docgen.wording import logic
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraint, absence, presence
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import Text, plain, unlinked

_OTHER_BRANCH = {"then": "else", "else": "then"}
_DEEPEST_CHAIN = 20
_NEAR = 2
_DEPENDENCIES = ("dependencies", "dependentRequired", "dependentSchemas")


class Circumstances:
    """Words the conditionals that validation passed through, for the errors of one value."""

    def __init__(self, policy: InliningPolicy, value: Json) -> None:
        self._analyser = policy.analyser
        self.constraints = Constraints(policy, self._type_at)
        """As this value meets them."""
        self._value = value

    def of(self, error: LocatedError) -> Text:
        """Empty, or a clause that starts with a space."""
        whole: Condition | None = None
        for index, step in enumerate(error.evaluation_path):
            conditional = self._conditional(error, index)
            if conditional is None or self._fails_either_way(error, step) or self._is_remote(error, step, conditional):
                continue
            path = paths.of_value(error.instance_location[: step.depth])
            premise = [self._for_this_value(each) for each in self.constraints.premise(conditional, path)]
            whole = Condition.of(conditional, premise).within(whole)
        if whole is None:
            return ()
        if whole.is_long:
            whole = self._as_it_is_here(whole)
        return (" ", *unlinked(whole.text))

    def meets(self, constraint: Constraint) -> bool:
        """True only if the value is sure to, by which fields it has and by their listed values."""
        if constraint.is_about_presence:
            return (constraint.path in self._paths) != constraint.is_negated
        if constraint.verb and constraint.path not in self._paths:
            return constraint.is_negated
        if constraint.values:
            value = dig(self._value, self._paths[constraint.path])
            return (identity(value) in map(identity, constraint.values)) != constraint.is_negated
        if constraint.is_exclusive or constraint.parts:
            return False
        return any(all(map(self.meets, option)) for option in constraint.options)

    def _as_it_is_here(self, condition: Condition) -> Condition:
        """A long condition gives way to what the fields that it tests are in this value, if that is shorter."""
        facts = []
        for test in _tests(condition.facts or ()):
            if test.optional:
                facts.append(self._presence_of(test.optional))
            if test.is_about_presence or test.path not in self._paths:
                facts.append(self._presence_of(test.path))
                continue
            value = dig(self._value, self._paths[test.path])
            if isinstance(value, dict | list):
                return condition
            facts.append(logic.is_among(test.path, [value]))
        here = Condition.when(logic.all_of(facts, ""))
        is_shorter = len(plain(here.text)) < len(plain(condition.text))
        return here if here.facts and is_shorter else condition

    def _presence_of(self, path: str) -> Constraint:
        return presence(path) if path in self._paths else absence(path)

    def _conditional(self, error: LocatedError, index: int) -> Conditional | None:
        """The one that validation entered at this step of the evaluation path."""
        steps = error.evaluation_path
        step = steps[index]
        node = step.node
        if step.keyword in ("then", "else"):
            return Conditional(node, step.keyword, test=node.keywords["if"], consequence=node.keywords[step.keyword])
        if step.keyword not in _DEPENDENCIES:
            return None
        if index + 1 < len(steps):
            return Conditional(node, "dependentSchemas", trigger=str(steps[index + 1].node.pointer[-1]))
        value = dig(self._value, error.instance_location[: step.depth])
        for trigger, required in node.keywords["dependentRequired"].items():
            if trigger in value and error.detail in required:
                return Conditional(node, "dependentRequired", trigger=trigger)
        return None

    def _fails_either_way(self, error: LocatedError, step: Step) -> bool:
        """If the other branch of the `if` has the same rule, naming the condition would offer a false way out."""
        other = step.node.keywords.get(_OTHER_BRANCH.get(step.keyword, ""))
        if other is None or not error.names or len(error.instance_location) != step.depth:
            return False
        return _has_same_fault(self._analyser.merged([other]), error, self._analyser)

    def _is_remote(self, error: LocatedError, step: Step, conditional: Conditional) -> bool:
        """A case that lists all of an object's fields picks its kind, and is no news about a fault deep inside."""
        if conditional.consequence is None or len(error.instance_location) <= step.depth + _NEAR:
            return False
        return self._analyser.profile(conditional.consequence).merged.is_closed

    def _for_this_value(self, constraint: Constraint) -> Constraint:
        """There is no need to say "or absent" of a field that is there."""
        if constraint.optional and constraint.optional in self._paths:
            return constraint._replace(optional="")
        return constraint

    def _type_at(self, path: str, json_type: str) -> Types:
        """So that null passes `minimum` only as null."""
        if path not in self._paths:
            return (json_type,)
        return (type_of(dig(self._value, self._paths[path])),)

    @cached_property
    def _paths(self) -> dict[str, Pointer]:
        return {paths.of_value(pointer): pointer for pointer in pointers(self._value)}


def _tests(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    """The constraints, with each choice replaced by all that its options ask."""
    for constraint in constraints:
        if constraint.verb or constraint.parts:
            yield constraint
            continue
        if constraint.optional:
            yield presence(constraint.optional)
        for option in constraint.options:
            yield from _tests(option)


def _has_same_fault(merged: MergedSchema, error: LocatedError, analyser: Analyser, depth: int = 0) -> bool:
    """Whether the schema also requires the missing field, or also forbids the unknown one, in every case."""
    name = error.names[0]
    if error.keyword == "required":
        if name in merged.required():
            return True
    elif any(rest.written is False and not declares(node, name) for node, rest in merged.each("additionalProperties")):
        return True
    for node, _ in merged.each("if"):
        branches = under([node], "then") + under([node], "else")
        if len(branches) < 2 or depth >= _DEEPEST_CHAIN:
            continue
        if all(_has_same_fault(analyser.merged([branch]), error, analyser, depth + 1) for branch in branches):
            return True
    return False
