"""Matches the variants, rules and conditions of two versions, whatever their order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.meaning import unions
from docgen.meaning.claims import Claims, say
from docgen.meaning.conditions import Condition
from docgen.meaning.shapes import Shape
from docgen.meaning.text import Code, Text, plain
from docgen.schema.nodes import Node
from docgen.versions.views import View

Item = TypeVar("Item")
Pairs = list[tuple[Item | None, Item | None]]


class Variant(NamedTuple):
    node: Node
    rules: str
    label: str


class Rule(NamedTuple):
    keyword: str
    text: Text
    subschemas: list[Node]
    figures: object
    """What it asks besides its subschemas."""


class Case(NamedTuple):
    when: Text
    test: list[Node]
    then: list[Node]


def variants(old: View, new: View) -> Pairs[Variant]:
    """By their rules, then by name, then in order; but variants with different tags are never the same one."""
    keys = (lambda v: v.rules, lambda v: v.label, lambda v: " = " in v.label and v.node)
    return _paired([*_variants(old)], [*_variants(new)], *keys)


def rules(old: View, new: View, path: str) -> Pairs[Rule]:
    return _paired([*_rules(old, path)], [*_rules(new, path)], lambda rule: plain(rule.text), lambda rule: rule.keyword)


def cases(old: View, new: View, path: str) -> Pairs[Case]:
    return _paired([*_cases(old, path)], [*_cases(new, path)], lambda case: plain(case.when))


def _variants(side: View) -> Iterator[Variant]:
    for union in side.variants:
        for branch, variant in zip(union.branches, unions.variants(union, side.scope), strict=True):
            yield Variant(branch, plain(say(Claims(side.scope).of([branch], ""))), variant.label)


def _rules(side: View, path: str) -> Iterator[Rule]:
    claims = Claims(side.scope)
    for node, keyword, claim in claims.of_whole(side.shape, path):
        counts = node.keywords.get("minContains", 1), node.keywords.get("maxContains")
        yield Rule(keyword, say([claim], must=True), [node.keywords[keyword]], keyword == "contains" and counts)
    for union in side.presences:
        sets = {frozenset(Shape([branch], side.scope.visible).required()) for branch in union.branches}
        yield Rule(union.keyword, say(claims.of_union(union, path), must=True), [], sets)
    for _, dependents in side.shape.each("dependentRequired"):
        for name, need in ((name, need) for name, needs in dependents.items() for need in needs):
            when = Condition.when_present(paths.field(path, name))
            yield Rule(
                "dependentRequired", (Code(paths.field(path, need)), " is required ", *when.text), [], (name, need)
            )


def _cases(side: View, path: str) -> Iterator[Case]:
    for _, dependents in side.shape.each("dependentSchemas"):
        for name, dependent in dependents.items():
            yield Case(Condition.when_present(paths.field(path, name)).text, [], [dependent])
    for node, test in side.shape.each("if"):
        claims = Claims(side.scope).of([test], path, side.shape.required())
        for keyword, condition in (("then", Condition.when), ("else", Condition.unless)):
            if keyword in node.keywords:
                yield Case(condition(claims).text, [test], [node.keywords[keyword]])


def _paired(olds: Sequence[Item], news: Sequence[Item], *keys: Callable[[Item], object]) -> Pairs[Item]:
    """Matched by the first key, what is left by the next, and so on. What finds no match is paired with None."""
    pairs: Pairs[Item] = []
    for key in keys:
        waiting, unmatched = defaultdict(list), []
        for old in olds:
            waiting[key(old)].append(old)
        for new in news:
            if alike := waiting[key(new)]:
                pairs.append((alike.pop(0), new))
            else:
                unmatched.append(new)
        olds, news = [old for alike in waiting.values() for old in alike], unmatched
    return [*pairs, *((old, None) for old in olds), *((None, new) for new in news)]
