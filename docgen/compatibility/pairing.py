"""Matches the variants, rules and conditions of two versions, whatever their order."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.compatibility.views import View
from docgen.schema.analysis import Profile
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import common_types
from docgen.schema.likeness import Traits, likeness, traits
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.wording import variants as unions
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraints
from docgen.wording.grammar import say
from docgen.wording.text import Code, Text, plain

Item = TypeVar("Item")
Pairs = list[tuple[Item | None, Item | None]]


class Variant(NamedTuple):
    nodes: list[Node]
    rules: str
    label: str
    profile: Profile
    traits: Traits
    is_numbered: bool
    """Whether its label depends on its place in the union."""

    def resemblance(self, other: "Variant") -> tuple[bool, float]:
        return self.profile.shares_field_value(other.profile), likeness(self.traits, other.traits)

    def may_be(self, other: "Variant") -> bool:
        """Variants of different types, or with different tags, are never the same one."""
        types = common_types(self.profile.json_types, other.profile.json_types)
        return types != () and not self.profile.conflicting_fields(other.profile)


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
    return _paired_variants([*_variants(old)], [*_variants(new)])


def as_one_variant(old: View, new: View) -> Pairs[Variant]:
    """If a plain schema became one variant of a union, or a union shrank to one, the variants; otherwise none."""
    union, lone = (old, new) if old.variants else (new, old)
    if lone.variants or len(union.variants) != 1 or lone.shape.only_has() or not union.shape.only_has("type", *UNIONS):
        return []
    sides = [_variant(lone.nodes, unions.Variant(""), lone)], [*_variants(union)]
    pairs = _paired_variants(*sides) if lone is old else _paired_variants(*sides[::-1])
    return pairs if all(pairs[0]) else []


def rules(old: View, new: View, path: str) -> Pairs[Rule]:
    tests = lambda a, b: plain(a.text) == plain(b.text), lambda a, b: a.keyword == b.keyword
    return _paired([*_rules(old, path)], [*_rules(new, path)], *tests)


def cases(old: View, new: View, path: str) -> Pairs[Case]:
    return _paired([*_cases(old, path)], [*_cases(new, path)], lambda a, b: plain(a.when) == plain(b.when))


def _paired_variants(olds: list[Variant], news: list[Variant]) -> Pairs[Variant]:
    """By their rules, then by their labels, and what is left by resemblance, the closest first."""
    pairs = _paired(olds, news, lambda a, b: a.rules == b.rules, lambda a, b: a.label == b.label and not a.is_numbered)
    lost = dict(enumerate(old for old, new in pairs if old and not new))
    gained = dict(enumerate(new for old, new in pairs if new and not old))
    pairs = [pair for pair in pairs if all(pair)]
    possible = [(was, now) for now in gained for was in lost if lost[was].may_be(gained[now])]
    for was, now in sorted(possible, key=lambda at: lost[at[0]].resemblance(gained[at[1]]), reverse=True):
        if was in lost and now in gained:
            pairs.append((lost.pop(was), gained.pop(now)))
    return [*pairs, *((old, None) for old in lost.values()), *((None, new) for new in gained.values())]


def _variants(side: View) -> Iterator[Variant]:
    for union in side.variants:
        for branch, variant in zip(union.branches, unions.variants(union, side.policy), strict=True):
            yield _variant([branch], variant, side)


def _variant(nodes: list[Node], named: unions.Variant, side: View) -> Variant:
    policy, shape = side.policy, MergedSchema(nodes, side.policy.visible)
    rules = plain(say(Constraints(policy).of(nodes, "")))
    return Variant(nodes, rules, named.label, Profile(shape, policy.analyser), traits(shape), named.is_numbered)


def _rules(side: View, path: str) -> Iterator[Rule]:
    claims = Constraints(side.policy)
    for node, keyword, claim in claims.of_whole(side.shape, path):
        counts = node.keywords.get("minContains", 1), node.keywords.get("maxContains")
        yield Rule(keyword, say([claim], must=True), [node.keywords[keyword]], keyword == "contains" and counts)
    for union in side.presences:
        sets = {frozenset(MergedSchema([branch], side.policy.visible).required()) for branch in union.branches}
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
        claims = Constraints(side.policy).of([test], path, side.shape.required())
        for keyword, condition in (("then", Condition.when), ("else", Condition.unless)):
            if keyword in node.keywords:
                yield Case(condition(claims).text, [test], [node.keywords[keyword]])


def _paired(olds: Sequence[Item], news: Sequence[Item], *tests: Callable[[Item, Item], bool]) -> Pairs[Item]:
    """Matched by the first test, what is left by the next, and so on. What finds no match is paired with None."""
    pairs: Pairs[Item] = []
    olds = list(olds)
    for are_alike in tests:
        unmatched = []
        for new in news:
            if (index := next((at for at, old in enumerate(olds) if are_alike(old, new)), None)) is None:
                unmatched.append(new)
            else:
                pairs.append((olds.pop(index), new))
        news = unmatched
    return [*pairs, *((old, None) for old in olds), *((None, new) for new in news)]
