"""When a rule holds: "when `type` is "end"", "unless `id` is present"."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.values import Json, distinct
from docgen.wording.grammar import PRESENT, Constraint, say
from docgen.wording.keywords import any_of_values
from docgen.wording.text import Text, plain

_LONG = 140


class Condition(NamedTuple):
    text: Text
    path: str = ""
    values: Sequence[Json] = ()
    """Set, with `path`, if the condition is only that a field has one of these values."""

    @classmethod
    def when(cls, claims: Sequence[Constraint]) -> "Condition":
        if len(claims) == 1 and claims[0].values and not claims[0].optional:
            return cls(("when ", *say(claims)), claims[0].path, claims[0].values)
        return cls(("when ", *say(claims)))

    @classmethod
    def unless(cls, claims: Sequence[Constraint]) -> "Condition":
        return cls(("unless ", *say(claims)))

    @classmethod
    def when_present(cls, path: str) -> "Condition":
        return cls.when([Constraint(path, "be", PRESENT)])

    @classmethod
    def when_equal(cls, path: str, values: Sequence[Json]) -> "Condition":
        return cls.when([Constraint(path, "be", any_of_values(list(values)), values=values)])

    @property
    def is_long(self) -> bool:
        return len(plain(self.text)) > _LONG

    def within(self, outer: "Condition | None") -> "Condition":
        return Condition((*outer.text, ", and ", *self.text)) if outer else self


IN_THIS_VARIANT = Condition(("in this variant",))


def merged(conditions: Sequence[Condition]) -> list[Text]:
    """Each once, and those on the values of one field as one."""
    groups: dict[object, list[Condition]] = {}
    for condition in conditions:
        groups.setdefault(condition.path if condition.values else condition.text, []).append(condition)
    return [
        Condition.when_equal(first.path, distinct(value for each in (first, *others) for value in each.values)).text
        if first.values
        else first.text
        for first, *others in groups.values()
    ]
