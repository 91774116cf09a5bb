"""Splits a schema into cases, in each of which every union and every `if` is decided."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, combinations, islice, product

from docgen.examples.budget import Budget
from docgen.schema.applicators import under
from docgen.schema.drafts import UNIONS
from docgen.schema.likeness import likeness, traits
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.schema.unions import constants_of_all
from docgen.values import Json

_MOST_CASES = 48
_MOST_CASES_FOR_A_TRIGGER = 4
_MOST_OVERLAPS = 6
_MOST_RIVAL_VARIANTS = 12

_Fork = list[list[Node]]
"""The options of a union or an `if`, each as the subschemas that apply once it is taken."""


class Splitter:
    """`{"required": ["a"], "anyOf": [B, C]}` has two cases: itself merged with B, and itself merged with C."""

    def __init__(self, budget: Budget, are_same: Sameness, is_promising: Callable[[Node], bool] | None = None) -> None:
        self._budget = budget
        self._are_same = are_same
        self._is_promising = is_promising
        self._traits = cache(lambda node: traits(MergedSchema([node])))

    def cases(self, nodes: list[Node], hints: list[Node]) -> Iterator[MergedSchema]:
        """The ways of satisfying the nodes, and then of also setting off a rule among the hints."""
        return islice(self._all_cases(nodes, hints), _MOST_CASES)

    def cases_besides(self, nodes: list[Node], decided: list[Union]) -> Iterator[MergedSchema]:
        """The ways of satisfying the nodes, among which is already a branch of each `decided` union."""
        return self._split(nodes, [], frozenset((union.node, union.keyword) for union in decided))

    def least_alike(self, case: MergedSchema, hints: list[Node]) -> set[Node]:
        """The variants among the hints, less the few of each union that resemble the case most."""
        unlike: set[Node] = set()
        if len(hints) <= _MOST_RIVAL_VARIANTS:
            return unlike
        admitted = set(hints)
        model = traits(case)
        for hint, keyword in product(hints, UNIONS):
            branches = [branch for branch in hint.keywords.get(keyword, ()) if branch in admitted]
            if len(branches) > _MOST_RIVAL_VARIANTS:
                branches.sort(key=lambda branch: -likeness(self._traits(branch), model))
                unlike.update(branches[_MOST_RIVAL_VARIANTS:])
        return unlike

    def _all_cases(self, nodes: list[Node], hints: list[Node]) -> Iterator[MergedSchema]:
        yield from self._split(nodes, hints, frozenset())
        for trigger in _triggers(hints):
            yield from islice(self._split(nodes + trigger, hints, frozenset()), _MOST_CASES_FOR_A_TRIGGER)

    def _split(self, nodes: list[Node], hints: list[Node], decided: frozenset[object]) -> Iterator[MergedSchema]:
        """Take an option of each open fork, and split again, since an option may bring forks of its own."""
        merged = MergedSchema(nodes)
        self._budget.spend(1 + len(merged.subschemas) // 4)
        accepts_nothing = merged.is_never or merged.declared_types == () or merged.values == []
        if accepts_nothing or self._budget.is_exhausted:
            return
        forks = self._open_forks(merged, hints, decided)
        if not forks:
            yield merged
            return
        for options in _choices(list(forks.values())):
            yield from self._split([*nodes, *chain.from_iterable(options)], hints, decided.union(forks))

    def _open_forks(self, merged: MergedSchema, hints: list[Node], decided: frozenset[object]) -> dict[object, _Fork]:
        """By the subschema and the keyword that make each."""
        forks: dict[object, _Fork] = {}
        for union in merged.unions():
            key = (union.node, union.keyword)
            if key not in decided and constants(union) is None:
                forks[key] = [[branch] for branch in self._changed_first(union.branches, hints)]
        for node, condition in merged.each("if"):
            key = (node, "if")
            if key not in decided:
                forks[key] = [under([node], "else"), [condition, *under([node], "then")]]
        return forks

    def _changed_first(self, branches: list[Node], hints: list[Node]) -> list[Node]:
        """A branch that the hints have too is the least likely to show a difference, so it comes last."""
        if not hints:
            return branches
        counterparts = {}
        for keyword in UNIONS:
            for branch in under(hints, keyword):
                counterparts[self._traits(branch)] = [branch]

        def is_unchanged(branch: Node) -> bool:
            return self._are_same([branch], counterparts.get(self._traits(branch), []))

        ordered = sorted(branches, key=is_unchanged)
        if self._is_promising:
            ordered.sort(key=self._is_promising, reverse=True)
        return ordered


def constants(union: Union) -> list[Json] | None:
    """The values of a union of constants, which is an enum rather than a choice among variants; otherwise None."""
    branches = [MergedSchema([branch]) for branch in union.branches]
    # A branch for null stays a case of its own, so that an example can pass it over.
    if any(branch.values is None for branch in branches):
        return None
    return constants_of_all(branches)


def _triggers(hints: list[Node]) -> list[list[Node]]:
    """What a value must match to set off a rule: an `if`, a `not`, or two branches of a `oneOf` at once."""
    triggers = [[node] for node in under(hints, "if") + under(hints, "not")]
    for hint in hints:
        overlaps = combinations(under([hint], "oneOf"), 2)
        triggers += map(list, islice(overlaps, _MOST_OVERLAPS))
    return triggers


def _choices(forks: list[_Fork]) -> Iterator[list[list[Node]]]:
    """One option for each fork. Every option of every fork comes soon, and only then their combinations."""
    firsts = [fork[0] for fork in forks]
    yield firsts
    for index, fork in enumerate(forks):
        for option in fork[1:]:
            yield [*firsts[:index], option, *firsts[index + 1 :]]
    if len(forks) > 1:
        yield from map(list, islice(product(*forks), _MOST_CASES))
