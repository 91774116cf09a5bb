"""When a rule holds: "when `type` is "end"", "unless `id` is present"."""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from itertools import chain, groupby
from typing import NamedTuple

from docgen.schema.conditionals import Conditional
from docgen.values import Json, distinct, identity
from docgen.wording import logic
from docgen.wording.constraints import PRESENT, Constraint, presence
from docgen.wording.grammar import say
from docgen.wording.text import Link, Text, plain

_LONG = 140
ABSENT = object()
"""In the domain of a field that may be left out."""


class Condition(NamedTuple):
    """A clause that says when something applies."""

    text: Text
    facts: Sequence[Constraint] | None = None
    """All that then holds. None if only the text tells, as in "in the variant Card"."""
    variant: Link | None = None
    """The innermost one, if the text names variants and nothing else."""

    @classmethod
    def of(cls, conditional: Conditional, premise: Sequence[Constraint]) -> "Condition":
        """`premise` is what the conditional tests. An `else` applies unless it holds."""
        if conditional.keyword == "else":
            return cls.unless(premise)
        return cls.when(premise)

    @classmethod
    def when(cls, facts: Sequence[Constraint]) -> "Condition":
        if not facts:
            return cls(("in every case",), facts)
        return cls(("when ", *say(facts)), facts)

    @classmethod
    def unless(cls, premise: Sequence[Constraint]) -> "Condition":
        """It opens with "when" where "unless" would make a double negative."""
        facts = logic.negate(premise, "")
        if any(each.is_negated or each.optional or _has_negated_choice(each) for each in premise):
            return cls.when(facts)
        return cls(("unless ", *say(premise)), facts)

    @classmethod
    def when_present(cls, path: str) -> "Condition":
        return cls.when([presence(path)])

    @classmethod
    def when_equal(cls, path: str, values: Sequence[Json]) -> "Condition":
        return cls.when([logic.is_among(path, values)])

    @classmethod
    def in_variant(cls, variant: Link) -> "Condition":
        return cls(("in the variant ", variant), variant=variant)

    @property
    def is_long(self) -> bool:
        return len(plain(self.text)) > _LONG

    @property
    def is_always(self) -> bool:
        return self.facts is not None and not self.facts

    @property
    def only_fact(self) -> Constraint | None:
        return self.facts[0] if self.facts and len(self.facts) == 1 else None

    def within(self, outer: "Condition | None") -> "Condition":
        if outer is None or outer.is_always:
            return self
        if self.is_always:
            return outer
        if outer.facts and self.facts:
            return Condition.when(logic.all_of([*outer.facts, *self.facts], ""))
        if outer.variant and self.variant:
            # A variant that is only a union is named after those inside it.
            if plain(self.variant.label) in plain(outer.variant.label).split(" or "):
                return self
            return self._replace(text=(*self.text, " of ", *outer.text[1:]))
        return Condition((*outer.text, ", ", *self.text))


def nested(conditions: Sequence[Condition]) -> Condition | None:
    """Each within the next. Those between two variants make one clause, so that a chain of `else` is said once."""
    clauses = []
    for _, run in groupby(conditions, lambda each: each.facts is None):
        clauses.append(reduce(Condition.within, run))
    return reduce(Condition.within, clauses) if clauses else None


def combined(conditions: Sequence[Condition]) -> list[Condition]:
    """The same cases in fewer words: "when `type` is "a" or "b"", and nothing that another condition takes in."""
    enough = logic.signatures(each.only_fact for each in conditions if each.only_fact)
    groups: dict[Hashable, list[Condition]] = {}
    for condition in conditions:
        if listing := _listing(condition):
            groups.setdefault(listing.path, []).append(condition)
        elif condition.only_fact and condition.only_fact.is_presence:
            groups.setdefault(PRESENT, []).append(condition)
        elif condition.only_fact or enough.isdisjoint(logic.signatures(condition.facts or ())):
            groups.setdefault(condition.text, []).append(condition)
    return [_as_one(group) for group in groups.values()]


def cover_every_case(conditions: Sequence[Condition], domains: Mapping[str, frozenset[Hashable]]) -> bool:
    """Whether one of them is sure to hold. `domains` has, by path, the identities of all that some fields can be."""
    cases = {logic.signatures(each.facts) for each in conditions if each.facts}
    for condition in (*conditions, *combined(conditions)):
        if condition.facts and logic.signatures(logic.negate(condition.facts, "")) in cases:
            return True
        listing = _listing(condition)
        if listing and listing.path in domains:
            covered = set(map(identity, listing.values))
            if listing.optional:
                covered.add(ABSENT)
            if covered >= domains[listing.path]:
                return True
    return False


def _has_negated_choice(constraint: Constraint) -> bool:
    """As "`a` is not a number or is 1" has, and "either `a` or `b` is absent"."""
    return not constraint.is_exclusive and any(each.is_negated for each in constraint.choices)


def _listing(condition: Condition) -> Constraint | None:
    """The fact, if the condition is only that a field has one of some values."""
    fact = condition.only_fact
    if fact and fact.values and not fact.is_negated and fact.optional in ("", fact.path):
        return fact
    return None


def _as_one(alike: list[Condition]) -> Condition:
    present = dict.fromkeys(each.only_fact for each in alike if each.only_fact and each.only_fact.is_presence)
    if len(present) > 1:
        return Condition.when(logic.any_of([[fact] for fact in present], ""))
    listings = list(filter(None, map(_listing, alike)))
    if len(listings) < 2:
        return alike[0]
    values = distinct(chain.from_iterable(listing.values for listing in listings))
    optional = max(listing.optional for listing in listings)
    return Condition.when([logic.is_among(listings[0].path, values)._replace(optional=optional)])
