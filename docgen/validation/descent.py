"""Keeps the list of errors from exploding.

The validator reports an error once for each evaluation path to it. Under a recursive union that is variants to the
power of depth, so there we first walk down to a part of the value whose errors are few.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.schema.applicators import of_field, of_item, under
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node
from docgen.validation.engine import Compiled, RawError
from docgen.values import Json, Pointer

_MOST_PATHS = 5000


class _Evaluation(NamedTuple):
    """A subschema applied to a part of the value."""

    node: Node
    value: Json
    evaluation_path: Pointer = ()
    instance_location: Pointer = ()

    def followed_by(self, inner: "_Evaluation") -> "_Evaluation":
        path = self.evaluation_path + inner.evaluation_path
        return _Evaluation(inner.node, inner.value, path, self.instance_location + inner.instance_location)


class _PathCounter:
    """Counts the evaluation paths below a subschema, through those of its evaluations that `counts` passes."""

    def __init__(self, counts: Callable[[Node, _Evaluation], bool]) -> None:
        self._counts = counts
        self._known: dict[tuple[Node, int], int] = {}

    def inner(self, outer: _Evaluation) -> list[_Evaluation]:
        return [each for each in _inner_evaluations(outer.node, outer.value) if self._counts(outer.node, each)]

    def count(self, evaluation: _Evaluation) -> int:
        key = (evaluation.node, id(evaluation.value))
        if key not in self._known:
            # A loop of references finds this 0, and so ends.
            self._known[key] = 0
            self._known[key] = 1 + sum(map(self.count, self.inner(evaluation)))
        return self._known[key]


def may_explode(root: Node, value: Json) -> bool:
    return _PathCounter(lambda *_: True).count(_Evaluation(root, value)) > _MOST_PATHS


def few_errors(root: Node, value: Json, compiled: Callable[[Node], Compiled]) -> list[RawError]:
    def fails(outer: Node, inner: _Evaluation) -> bool:
        keyword = inner.evaluation_path[0]
        if keyword in ("then", "else"):
            passes_test = compiled(outer.keywords["if"]).accepts(inner.value)
            if passes_test != (keyword == "then"):
                return False
        return not compiled(inner.node).accepts(inner.value)

    failing = _PathCounter(fails)
    here = _Evaluation(root, value)
    seen = set()
    while failing.count(here) > _MOST_PATHS and (here.node, here.instance_location) not in seen:
        seen.add((here.node, here.instance_location))
        options = failing.inner(here)
        most = max(map(failing.count, options))
        # Of the variants that lead about as deep, the one that was meant fails least.
        deep = [option for option in options if 2 * failing.count(option) > most]
        here = here.followed_by(min(deep, key=failing.count))
    return [_shifted(error, here) for error in compiled(here.node).errors(here.value)]


def _inner_evaluations(node: Node, value: Json) -> Iterator[_Evaluation]:
    depth = len(node.pointer)
    for reference in node.references:
        if reference.target:
            yield _Evaluation(reference.target, value, (reference.keyword,))
    in_place = []
    for keyword in ("allOf", *UNIONS, "then", "else"):
        in_place += under([node], keyword)
    if isinstance(value, dict):
        for name, member in value.items():
            in_place += under([node], "dependentSchemas", name)
            for subschema in of_field([node], name):
                yield _Evaluation(subschema, member, subschema.pointer[depth:], (name,))
    elif isinstance(value, list):
        for index, member in enumerate(value):
            for subschema in of_item([node], index):
                yield _Evaluation(subschema, member, subschema.pointer[depth:], (index,))
    for subschema in in_place:
        yield _Evaluation(subschema, value, subschema.pointer[depth:])


def _shifted(error: RawError, start: _Evaluation) -> RawError:
    """An error of a part of the value, as an error of the whole."""
    branches = []
    for branch in error.branches:
        branches.append([_shifted(inner, start) for inner in branch])
    return error._replace(
        evaluation_path=start.evaluation_path + error.evaluation_path,
        instance_location=start.instance_location + error.instance_location,
        branches=branches,
    )
