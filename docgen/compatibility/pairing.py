"""Matches the variants, rules and cases of two versions, whatever their order."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.compatibility.change_kinds import Dependency, QuotedRule
from docgen.compatibility.folding import FoldedSchema
from docgen.schema.analysis import Profile
from docgen.schema.conditionals import conditionals
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import common_types
from docgen.schema.likeness import Traits, likeness, traits
from docgen.schema.nodes import Node
from docgen.wording import variants as labels
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraints
from docgen.wording.grammar import Constraint, say
from docgen.wording.text import plain

Item = TypeVar("Item")
Pairs = list[tuple[Item | None, Item | None]]
"""Old with new. What only one version has is paired with None."""


class Variant(NamedTuple):
    nodes: list[Node]
    constraints: list[Constraint]
    label: str
    is_numbered: bool
    """Whether its label depends on its place in the union."""
    profile: Profile
    traits: Traits

    def has_constraints_of(self, other: "Variant") -> bool:
        return self.constraints == other.constraints

    def has_label_of(self, other: "Variant") -> bool:
        return self.label == other.label and not self.is_numbered

    def may_be(self, other: "Variant") -> bool:
        """Variants of different JSON types, or with different discriminators, are never the same one."""
        types = common_types(self.profile.json_types, other.profile.json_types)
        return types != () and not self.profile.conflicting_fields(other.profile)

    def resemblance(self, other: "Variant") -> tuple[bool, float]:
        return self.profile.shares_field_value(other.profile), likeness(self.traits, other.traits)


class Rule(NamedTuple):
    """A rule about the value as a whole, such as a `not`, which no row can show."""

    keyword: str
    demand: list[Constraint] | Dependency
    subschemas: list[Node]
    arguments: object = None
    """What it asks besides its subschemas."""

    @property
    def facts(self) -> QuotedRule | Dependency:
        if isinstance(self.demand, Dependency):
            return self.demand
        return QuotedRule(say(self.demand, must=True))

    def has_demand_of(self, other: "Rule") -> bool:
        return self.demand == other.demand

    def has_keyword_of(self, other: "Rule") -> bool:
        return self.keyword == other.keyword


class Case(NamedTuple):
    """A `then`, an `else`, or an entry of `dependentSchemas`."""

    condition: QuotedRule
    test: list[Node]
    consequence: list[Node]

    def reads_like(self, other: "Case") -> bool:
        """A case is known by its heading on the page, which stays when its test is respelt or a definition changes."""
        return plain(self.condition.text) == plain(other.condition.text)


def variants(old: FoldedSchema, new: FoldedSchema) -> Pairs[Variant]:
    return _paired_variants(_variants(old), _variants(new))


def as_one_variant(old: FoldedSchema, new: FoldedSchema) -> Pairs[Variant]:
    """If a plain schema became one variant of a union, or a union shrank to one, the variants; otherwise none."""
    if _is_bare_union(old) and _may_be_variant(new):
        pairs = _paired_variants(_variants(old), [_variant(new.nodes, new)])
    elif _may_be_variant(old) and _is_bare_union(new):
        pairs = _paired_variants([_variant(old.nodes, old)], _variants(new))
    else:
        return []
    has_match = any(old_variant and new_variant for old_variant, new_variant in pairs)
    return pairs if has_match else []


def rules(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Rule]:
    return _paired(list(_rules(old, path)), list(_rules(new, path)), Rule.has_demand_of, Rule.has_keyword_of)


def cases(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Case]:
    return _paired(list(_cases(old, path)), list(_cases(new, path)), Case.reads_like)


def _is_bare_union(schema: FoldedSchema) -> bool:
    return len(schema.variant_unions) == 1 and schema.merged.only_has("type", *UNIONS)


def _may_be_variant(schema: FoldedSchema) -> bool:
    return not schema.variant_unions and not schema.merged.only_has()


def _paired_variants(olds: list[Variant], news: list[Variant]) -> Pairs[Variant]:
    """By their constraints, then by their labels, and what is left by resemblance, the closest first."""
    pairs: Pairs[Variant] = []
    lost: dict[int, Variant] = {}
    gained: dict[int, Variant] = {}
    exact = _paired(olds, news, Variant.has_constraints_of, Variant.has_label_of)
    for index, (old, new) in enumerate(exact):
        if old and new:
            pairs.append((old, new))
        elif old:
            lost[index] = old
        elif new:
            gained[index] = new
    resemblances = {}
    for new_index, new in gained.items():
        for old_index, old in lost.items():
            if old.may_be(new):
                resemblances[old_index, new_index] = old.resemblance(new)
    for old_index, new_index in sorted(resemblances, key=resemblances.__getitem__, reverse=True):
        if old_index in lost and new_index in gained:
            pairs.append((lost.pop(old_index), gained.pop(new_index)))
    pairs += [(old, None) for old in lost.values()]
    pairs += [(None, new) for new in gained.values()]
    return pairs


def _variants(schema: FoldedSchema) -> list[Variant]:
    found = []
    for union in schema.variant_unions:
        for branch, named in zip(union.branches, labels.variants(union, schema.policy), strict=True):
            found.append(_variant([branch], schema, named.label, named.is_numbered))
    return found


def _variant(nodes: list[Node], around: FoldedSchema, label: str = "", is_numbered: bool = False) -> Variant:
    analyser = around.policy.analyser
    merged = analyser.merged(nodes)
    constraints = Constraints(around.policy).of(nodes, "")
    return Variant(nodes, constraints, label, is_numbered, Profile(merged, analyser), traits(merged))


def _rules(schema: FoldedSchema, path: str) -> Iterator[Rule]:
    constraints = Constraints(schema.policy)
    for node, keyword, constraint in constraints.of_whole(schema.merged, path):
        counts = None
        if keyword == "contains":
            counts = (node.keywords.get("minContains", 1), node.keywords.get("maxContains"))
        yield Rule(keyword, [constraint], [node.keywords[keyword]], counts)
    for union in schema.presence_unions:
        field_sets = {frozenset(schema.policy.analyser.merged([branch]).required()) for branch in union.branches}
        yield Rule(union.keyword, constraints.of_union(union, path), [], field_sets)
    for conditional in conditionals(schema.merged):
        for name in conditional.required:
            dependency = Dependency(paths.field(path, conditional.trigger), paths.field(path, name))
            yield Rule(conditional.keyword, dependency, [], dependency)


def _cases(schema: FoldedSchema, path: str) -> Iterator[Case]:
    for conditional in conditionals(schema.merged):
        if conditional.consequence is None:
            continue
        if conditional.test is None:
            test = []
            condition = Condition.when_present(paths.field(path, conditional.trigger))
        else:
            test = [conditional.test]
            premises = Constraints(schema.policy).of(test, path, schema.merged.required())
            condition = Condition.when(premises) if conditional.keyword == "then" else Condition.unless(premises)
        yield Case(QuotedRule(condition.text), test, [conditional.consequence])


def _paired(olds: Sequence[Item], news: Sequence[Item], *tests: Callable[[Item, Item], bool]) -> Pairs[Item]:
    """Matched by the first test, what is left by the next, and so on."""
    pairs: Pairs[Item] = []
    olds = list(olds)
    for are_alike in tests:
        unmatched = []
        for new in news:
            for index, old in enumerate(olds):
                if are_alike(old, new):
                    pairs.append((olds.pop(index), new))
                    break
            else:
                unmatched.append(new)
        news = unmatched
    pairs += [(old, None) for old in olds]
    pairs += [(None, new) for new in news]
    return pairs
