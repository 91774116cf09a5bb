"""Matches the variants, rules and cases of two versions, whatever their order."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.compatibility.change_kinds import Dependency, QuotedRule
from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.variant_index import VariantIndex
from docgen.schema.analysis import Profile
from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import allows, common_types
from docgen.schema.likeness import Traits, likeness, traits
from docgen.schema.nodes import Node
from docgen.values import identity
from docgen.wording import variants as labels
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraints
from docgen.wording.grammar import Constraint, say
from docgen.wording.text import plain

Item = TypeVar("Item")
Pairs = list[tuple[Item | None, Item | None]]
"""Old with new. What only one version has is paired with None."""
_UNNAMED = labels.Variant("")


class Variant(NamedTuple):
    nodes: list[Node]
    constraints: list[Constraint]
    label: str
    is_numbered: bool
    """Whether its label depends on its place in the union."""
    profile: Profile
    traits: Traits
    may_overlap: bool
    """Whether a value could come to match another variant too, and so fail a `oneOf`."""

    def by_constraints(self) -> Hashable:
        return _key_of(self.constraints)

    def by_label(self) -> Hashable:
        return id(self) if self.is_numbered else self.label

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

    def by_demand(self) -> Hashable:
        return self.demand if isinstance(self.demand, Dependency) else _key_of(self.demand)

    def by_keyword(self) -> Hashable:
        return self.keyword


class Case(NamedTuple):
    """A `then`, an `else`, or an entry of `dependentSchemas`."""

    condition: QuotedRule
    test: list[Node]
    consequence: list[Node]

    def by_heading(self) -> Hashable:
        """A case is known by its heading on the page, which stays when its test is respelt or a definition changes."""
        return plain(self.condition.text)


def variants(old: FoldedSchema, new: FoldedSchema) -> Pairs[Variant]:
    return _paired_variants(_variants(old), _variants(new))


def as_one_variant(old: FoldedSchema, new: FoldedSchema) -> Pairs[Variant]:
    """If a plain schema became one variant of a union, or a union shrank to one, the variants; otherwise none."""
    if _is_bare_union(old) and _may_be_variant(new, old):
        pairs = _paired_variants(_variants(old), [_variant(new.nodes, new, _UNNAMED)])
    elif _may_be_variant(old, new) and _is_bare_union(new):
        pairs = _paired_variants([_variant(old.nodes, old, _UNNAMED)], _variants(new))
    else:
        return []
    has_match = any(old_variant and new_variant for old_variant, new_variant in pairs)
    return pairs if has_match else []


def rules(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Rule]:
    return _paired(list(_rules(old, path)), list(_rules(new, path)), Rule.by_demand, Rule.by_keyword)


def cases(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Case]:
    return _paired(list(_cases(old, path)), list(_cases(new, path)), Case.by_heading)


def _is_bare_union(schema: FoldedSchema) -> bool:
    return len(schema.variant_unions) == 1 and schema.merged.only_has("type", *UNIONS)


def _may_be_variant(schema: FoldedSchema, union: FoldedSchema) -> bool:
    """Not if all that it asks still stands beside the union, as when a string gains an `anyOf` of formats."""
    stands_beside = schema.merged.only_has("type") and schema.types == union.merged.declared_types
    return not (schema.variant_unions or schema.merged.only_has() or stands_beside)


def _paired_variants(olds: list[Variant], news: list[Variant]) -> Pairs[Variant]:
    """By their constraints, then by their labels, and what is left by resemblance, the closest first."""
    exact = _paired(olds, news, Variant.by_constraints, Variant.by_label)
    pairs: Pairs[Variant] = [(old, new) for old, new in exact if old and new]
    lost = dict(enumerate(old for old, new in exact if old and not new))
    gained = dict(enumerate(new for old, new in exact if new and not old))
    index = VariantIndex([old.profile for old in lost.values()])
    resemblances = {}
    for new_index, new in gained.items():
        for old_index in index.alike(new.profile):
            if lost[old_index].may_be(new):
                resemblances[old_index, new_index] = lost[old_index].resemblance(new)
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
            may_overlap = union.keyword == "oneOf" and named.discriminator is None
            found.append(_variant([branch], schema, named, may_overlap=may_overlap))
    return found


def _variant(nodes: list[Node], around: FoldedSchema, named: labels.Variant, *, may_overlap: bool = False) -> Variant:
    analyser = around.policy.analyser
    merged = analyser.merged(nodes)
    constraints = Constraints(around.policy).of(nodes, "")
    profile = Profile(merged, analyser)
    return Variant(nodes, constraints, named.label, named.is_numbered, profile, traits(merged), may_overlap)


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
        for name in _dependents(conditional, schema):
            dependency = Dependency(paths.field(path, conditional.trigger), paths.field(path, name))
            yield Rule("dependentRequired", dependency, [], dependency)


def _dependents(conditional: Conditional, schema: FoldedSchema) -> Sequence[str]:
    """The fields that a dependency requires, if it asks nothing else: by a list of names, or by a subschema."""
    if conditional.test is None and conditional.consequence:
        consequence = schema.policy.analyser.merged([conditional.consequence])
        if consequence.only_has("required", "type") and allows(consequence.declared_types, "object"):
            return consequence.required()
    return conditional.required


def _cases(schema: FoldedSchema, path: str) -> Iterator[Case]:
    for conditional in conditionals(schema.merged):
        if conditional.consequence is None or _dependents(conditional, schema):
            continue
        if conditional.test is None:
            test = []
            condition = Condition.when_present(paths.field(path, conditional.trigger))
        else:
            test = [conditional.test]
            premises = Constraints(schema.policy).of(test, path, schema.merged.required())
            condition = Condition.when(premises) if conditional.keyword == "then" else Condition.unless(premises)
        yield Case(QuotedRule(condition.text), test, [conditional.consequence])


def _key_of(constraints: list[Constraint]) -> Hashable:
    return tuple((each._replace(values=()), identity(list(each.values))) for each in constraints)


def _paired(olds: Sequence[Item], news: Sequence[Item], *keys: Callable[[Item], Hashable]) -> Pairs[Item]:
    """Matched by the first key, what is left by the next, and so on."""
    pairs: Pairs[Item] = []
    unpaired_olds = dict(enumerate(olds))
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, old in unpaired_olds.items():
            waiting[key(old)].append(index)
        unpaired_news = []
        for new in news:
            if indexes := waiting[key(new)]:
                pairs.append((unpaired_olds.pop(indexes.popleft()), new))
            else:
                unpaired_news.append(new)
        news = unpaired_news
    pairs += [(old, None) for old in unpaired_olds.values()]
    pairs += [(None, new) for new in news]
    return pairs
