"""The validator's failures, traced through the schema and narrowed to the variant that the value was meant for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from docgen.meaning.scope import Scope
from docgen.meaning.shapes import Shape
from docgen.meaning.unions import are_presences
from docgen.schema import drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.engine import Failure
from docgen.schema.nodes import Node
from docgen.values import Json, Pointer, distinct, identity

_INTO_VALUE = frozenset(
    {"additionalItems", "additionalProperties", "items", "patternProperties", "prefixItems", "properties"}
)
_LISTS_VALUES = ("const", "enum")


class Stop(NamedTuple):
    """A subschema that validation passed through, and the keyword by which it went on or failed."""

    node: Node
    keyword: str
    depth: int
    """How far into the value validation had come."""


class Miss(NamedTuple):
    keyword: str
    """The keyword that failed; `withheld` or `outside` if it lies where this page cannot look."""
    at: Pointer
    value: Json
    detail: Any
    route: tuple[Stop, ...]
    or_types: tuple[str, ...] = ()
    """For listed values: the types that other variants would have taken instead."""

    @property
    def names(self) -> tuple[str, ...]:
        """The fields that are missing or not allowed."""
        if self.keyword in ("additionalProperties", "unevaluatedProperties"):
            return tuple(self.detail)
        return (self.detail,) if self.keyword == "required" else ()


def misses(failures: list[Failure], scope: Scope, start: Node) -> list[Miss]:
    """`start` is the subschema that the value was validated against."""
    return [miss for failure in failures for miss in _narrow(failure, scope, start)]


def _narrow(failure: Failure, scope: Scope, start: Node) -> Iterator[Miss]:
    whole = _trace(failure, scope, start)
    if whole.keyword not in UNIONS:
        yield whole
        return
    branches = [misses(branch, scope, start) for branch in failure.branches]
    if not all(branches):
        yield whole._replace(keyword="ambiguous", detail=[index for index, found in enumerate(branches) if not found])
        return
    nodes: list[Node] = whole.route[-1].node.keywords[whole.keyword]
    options = dict(zip(nodes, branches, strict=True))
    yield from (_with_other_types(miss, whole, branches) for miss in _meant(whole, options, scope))


def _with_other_types(miss: Miss, whole: Miss, branches: list[list[Miss]]) -> Miss:
    if miss.keyword not in _LISTS_VALUES or miss.at != whole.at:
        return miss
    unlisted = (found for found in branches if not _wrong(found, _LISTS_VALUES, len(whole.at)))
    others = (name for found in unlisted for each in _wrong(found, ("type",), len(whole.at)) for name in each.detail)
    return miss._replace(or_types=tuple(dict.fromkeys([*miss.or_types, *others])))


def _meant(whole: Miss, options: dict[Node, list[Miss]], scope: Scope) -> Iterator[Miss]:
    """The misses of the variant that the value was meant for."""
    nodes = list(options)
    # First the variants that take a value of this type, then those that take this very value, then this tag.
    for keywords, depth in ((("type", "falseSchema"), 0), (_LISTS_VALUES, 0), (_LISTS_VALUES, 1)):
        wrong = {node: _wrong(found, keywords, len(whole.at) + depth) for node, found in options.items()}
        if len(options) > 1 and all(wrong.values()) and (common := _in_common(whole, [*wrong.values()])):
            yield common
            return
        options = {node: found for node, found in options.items() if not wrong[node]} or options
        if depth == 0 and len(options) == 1:
            break
    ranks = {node: _closeness(node, found, whole, scope) for node, found in options.items()}
    closest = max(ranks.values())
    best = {node: found for node, found in options.items() if ranks[node] == closest}
    first = next(iter(best.values()))
    shared = set.intersection(*({_gist(miss) for miss in found} for found in options.values()))
    if len(best) > 1 and shared:
        yield from (miss for miss in first if _gist(miss) in shared)
    elif len(best) > 1 or are_presences([Shape([node], scope.visible) for node in nodes]):
        yield whole._replace(detail=best)
    else:
        yield from first


def _wrong(found: list[Miss], keywords: tuple[str, ...], depth: int) -> list[Miss]:
    return [miss for miss in found if miss.keyword in keywords and len(miss.at) == depth]


def _in_common(whole: Miss, wrong: list[list[Miss]]) -> Miss | None:
    """One miss that lists all that the variants would have taken at one place."""
    for first in wrong[0]:
        alike = [[miss for miss in found if miss.at == first.at] for found in wrong]
        if all(alike):
            takers = [found[0] for found in alike if found[0].keyword != "falseSchema"]
            allowed = distinct(each for m in takers for each in ([m.detail] if m.keyword == "const" else m.detail))
            keyword = "falseSchema" if not takers else "type" if takers[0].keyword == "type" else "enum"
            return Miss(keyword, first.at, first.value, allowed, whole.route)
    return None


def _closeness(node: Node, found: list[Miss], whole: Miss, scope: Scope) -> tuple[int, int, int]:
    shape = Shape([node], scope.visible)
    names = {*shape.fields(), *shape.required()}
    recognised = len(names.intersection(whole.value)) if isinstance(whole.value, dict) else 0
    return recognised, min(len(miss.at) for miss in found), -len(found)


def _gist(miss: Miss) -> object:
    return (
        miss.keyword,
        miss.at,
        identity(miss.detail) if miss.keyword not in (*UNIONS, "propertyNames") else miss.route[-1],
    )


def _trace(failure: Failure, scope: Scope, start: Node) -> Miss:
    node, depth, route = start, 0, list[Stop]()
    steps = list(failure.route)[::-1]
    while steps:
        keyword = str(steps.pop())
        route.append(Stop(node, keyword, depth))
        if keyword in drafts.REFERENCES:
            reference = next(each for each in node.references if each.keyword == keyword)
            target = reference.target_from(stop.node for stop in route)
            if target is None or scope.withholder(target.document):
                return Miss("withheld" if target else "outside", failure.at[:depth], None, reference, tuple(route))
            node = target
            continue
        nodes, at = node.document.nodes, (*node.pointer, keyword)
        if keyword == "propertyNames" or not (steps or failure.keyword == "falseSchema"):
            break
        if not (
            inner := nodes.get(at) or (steps and (nodes.get((*at, steps[-1])) or nodes.get((*at, str(steps[-1])))))
        ):
            break
        if len(inner.pointer) > len(at):
            steps.pop()
        node, depth = inner, depth + (keyword in _INTO_VALUE)
    else:
        route.append(Stop(node, "", depth))
    return Miss(failure.keyword, failure.at, failure.value, failure.detail, tuple(route))
