"""Keeps the list of failures from exploding.

The validator reports a failure once for each way of reaching it. Under a recursive union that is variants to the power
of depth, so there we first walk down to a part of the value whose failures are few.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.schema.drafts import UNIONS
from docgen.schema.engine import Failure
from docgen.schema.nearby import of_field, of_item, under
from docgen.schema.nodes import Node
from docgen.schema.standalone import Judge
from docgen.values import Json, Pointer

_MOST_WAYS = 5000


class _Step(NamedTuple):
    node: Node
    value: Json
    route: Pointer
    at: Pointer = ()


class _Ways:
    """Counts the ways in which subschemas are reached, through the steps that `counts`."""

    def __init__(self, counts: Callable[[Node, _Step], bool]) -> None:
        self._counts = counts
        self._known: dict[tuple[Node, int], int] = {}

    def steps(self, node: Node, value: Json) -> list[_Step]:
        return [step for step in _steps(node, value) if self._counts(node, step)]

    def __call__(self, node: Node, value: Json) -> int:
        if (key := (node, id(value))) not in self._known:
            self._known[key] = 0
            self._known[key] = 1 + sum([self(step.node, step.value) for step in self.steps(node, value)])
        return self._known[key]


def may_explode(root: Node, value: Json) -> bool:
    return _Ways(lambda *_: True)(root, value) > _MOST_WAYS


def few_failures(root: Node, value: Json, judge: Judge) -> list[Failure]:
    def fails(node: Node, step: _Step) -> bool:
        if step.route[0] in ("then", "else") and judge.accepts(node.keywords["if"], step.value) != (
            step.route[0] == "then"
        ):
            return False
        return not judge.accepts(step.node, step.value)

    ways, here, seen = _Ways(fails), _Step(root, value, ()), set()
    while ways(here.node, here.value) > _MOST_WAYS and (here.node, here.at) not in seen:
        seen.add((here.node, here.at))
        costs = [(ways(step.node, step.value), step) for step in ways.steps(here.node, here.value)]
        most = max(cost for cost, _ in costs)
        # Of the variants that lead as deep, the one that was meant fails least.
        _, step = min((each for each in costs if 2 * each[0] > most), key=lambda each: each[0])
        here = step._replace(route=here.route + step.route, at=here.at + step.at)
    return [_shifted(failure, here) for failure in judge.failures(here.node, here.value)]


def _steps(node: Node, value: Json) -> Iterator[_Step]:
    depth = len(node.pointer)
    yield from (_Step(each.target, value, (each.keyword,)) for each in node.references if each.target)
    in_place = [
        inner
        for keyword in ("allOf", *UNIONS, "then", "else")
        if keyword in node.keywords
        for inner in under([node], keyword)
    ]
    if isinstance(value, dict):
        in_place += (inner for name, inner in node.keywords.get("dependentSchemas", {}).items() if name in value)
        yield from (
            _Step(inner, item, inner.pointer[depth:], (name,))
            for name, item in value.items()
            for inner in of_field([node], name)
        )
    elif isinstance(value, list):
        yield from (
            _Step(inner, item, inner.pointer[depth:], (at,))
            for at, item in enumerate(value)
            for inner in of_item([node], at)
        )
    yield from (_Step(inner, value, inner.pointer[depth:]) for inner in in_place)


def _shifted(failure: Failure, by: _Step) -> Failure:
    branches = [[_shifted(inner, by) for inner in branch] for branch in failure.branches]
    return failure._replace(route=by.route + failure.route, at=by.at + failure.at, branches=branches)
