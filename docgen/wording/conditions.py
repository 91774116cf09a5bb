"""When a rule holds: "when `type` is "end"", "unless `id` is present"."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from docgen.schema.conditionals import Conditional
from docgen.values import Json, distinct
from docgen.wording.grammar import Constraint, presence, say
from docgen.wording.keywords import any_of_values
from docgen.wording.text import Link, Text, plain

_LONG = 140


class Condition(NamedTuple):
    """A clause that says when something applies."""

    text: Text
    path: str = ""
    values: Sequence[Json] = ()
    """Set, with `path`, if the condition is only that a field has one of these values."""

    @classmethod
    def of(cls, conditional: Conditional, premise: Sequence[Constraint]) -> "Condition":
        """`premise` is what the conditional tests. An `else` applies unless it holds."""
        if conditional.keyword == "else":
            return cls.unless(premise)
        return cls.when(premise)

    @classmethod
    def when(cls, constraints: Sequence[Constraint]) -> "Condition":
        text = ("when ", *say(constraints))
        if len(constraints) == 1:
            only = constraints[0]
            if only.values and not only.optional:
                return cls(text, only.path, only.values)
        return cls(text)

    @classmethod
    def unless(cls, constraints: Sequence[Constraint]) -> "Condition":
        return cls(("unless ", *say(constraints)))

    @classmethod
    def when_present(cls, path: str) -> "Condition":
        return cls.when([presence(path)])

    @classmethod
    def when_equal(cls, path: str, values: Sequence[Json]) -> "Condition":
        return cls.when([Constraint(path, "be", any_of_values(list(values)), values=values)])

    @classmethod
    def as_rule_says(cls, to_rule: Link) -> "Condition":
        return cls(("as ", to_rule, " says"))

    @property
    def is_long(self) -> bool:
        return len(plain(self.text)) > _LONG

    def within(self, outer: "Condition | None") -> "Condition":
        if outer is None:
            return self
        return Condition((*outer.text, ", and ", *self.text))


IN_THIS_VARIANT = Condition(("in this variant",))
IN_THIS_CASE = Condition(("in this case",))


def combined(conditions: Sequence[Condition]) -> tuple[Text, ...]:
    """Each once, and those on the values of one field as one: "when `type` is "a" or "b""."""
    groups: dict[Hashable, list[Condition]] = {}
    for condition in conditions:
        topic = condition.path if condition.values else condition.text
        groups.setdefault(topic, []).append(condition)
    return tuple(_as_one(group).text for group in groups.values())


def _as_one(alike: list[Condition]) -> Condition:
    first = alike[0]
    if not first.values:
        return first
    values = distinct(value for condition in alike for value in condition.values)
    return Condition.when_equal(first.path, values)
