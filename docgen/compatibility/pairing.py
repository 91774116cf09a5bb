"""Matches the rules and cases of two versions, whatever their order."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.compatibility.case_unions import denied_by
from docgen.compatibility.change_kinds import Dependency, QuotedRule
from docgen.compatibility.container_rules import contains_counts
from docgen.compatibility.folding import FoldedSchema
from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.json_types import allows
from docgen.schema.nodes import Node
from docgen.values import identity
from docgen.wording.conditions import Condition
from docgen.wording.constraints import Constraint
from docgen.wording.grammar import say
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import plain

Item = TypeVar("Item")
Pairs = list[tuple[Item | None, Item | None]]
"""Old with new. What only one version has is paired with None."""


class Rule(NamedTuple):
    """A rule about the value as a whole, such as a `not`, which no row can show."""

    keyword: str
    demand: list[Constraint] | Dependency
    subschemas: list[Node]
    counts: tuple[int, int | None] | None = None
    """For a `contains`, the fewest and the most items that may match."""
    field_sets: frozenset[frozenset[str]] = frozenset()
    """For a union that only asks for fields, those of each branch."""

    def asks_the_same(self, other: "Rule") -> bool:
        """Its subschemas aside."""
        if isinstance(self.demand, Dependency):
            return self.demand == other.demand
        return self.counts == other.counts and self.field_sets == other.field_sets

    @property
    def facts(self) -> QuotedRule | Dependency:
        if isinstance(self.demand, Dependency):
            return self.demand
        return QuotedRule(say(self.demand, must=True))

    def by_demand(self) -> Hashable:
        return self.demand if isinstance(self.demand, Dependency) else key_of(self.demand)

    def by_keyword(self) -> Hashable:
        return self.keyword


class Case(NamedTuple):
    """A `then`, an `else`, or an entry of `dependentSchemas`."""

    condition: QuotedRule
    test: list[Node]
    consequence: list[Node]
    passes_test: bool
    first_value: Hashable = None
    """Its keyword, with the first field and value that the test lists. These stay when the test lists one more."""

    def by_heading(self) -> Hashable:
        """A case is known by its heading on the page, which stays when its test is respelt or a definition changes."""
        return plain(self.condition.text)


def rules(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Rule]:
    return paired(list(_rules(old, path)), list(_rules(new, path)), Rule.by_demand, Rule.by_keyword)


def cases(old: FoldedSchema, new: FoldedSchema, path: str) -> Pairs[Case]:
    return paired(_joined(_cases(old, path)), _joined(_cases(new, path)), Case.by_heading, attrgetter("first_value"))


def _rules(schema: FoldedSchema, path: str) -> Iterator[Rule]:
    constraints = Constraints(schema.policy)
    for node, keyword, constraint in constraints.of_whole(schema.merged, path):
        if keyword == "unevaluatedProperties" and node.keywords[keyword].written is False:
            # The row says that the object is closed.
            continue
        counts = contains_counts(node) if keyword == "contains" else None
        yield Rule(keyword, [constraint], [node.keywords[keyword]], counts=counts)
    for union in schema.presence_unions:
        field_sets = {frozenset(schema.policy.analyser.merged([branch]).required()) for branch in union.branches}
        yield Rule(union.keyword, constraints.of_union(union, path), [], field_sets=frozenset(field_sets))
    for conditional in conditionals(schema.merged):
        for name in _dependents(conditional, schema):
            dependency = Dependency(paths.field(path, conditional.trigger), paths.field(path, name))
            yield Rule("dependentRequired", dependency, [])


def _dependents(conditional: Conditional, schema: FoldedSchema) -> Sequence[str]:
    """The fields that a dependency requires, if it asks nothing else: by a list of names, or by a subschema."""
    if conditional.test is None and conditional.consequence:
        consequence = schema.policy.analyser.merged([conditional.consequence])
        if consequence.only_has("required", "type") and allows(consequence.declared_types, "object"):
            return consequence.required()
    return conditional.required


def _cases(schema: FoldedSchema, path: str) -> Iterator[Case]:
    for written in conditionals(schema.merged) + schema.implications:
        conditional = _without_negation(written, schema)
        if conditional.consequence is None or _dependents(conditional, schema):
            continue
        if conditional.test and conditional.node in schema.cases_in_unions:
            continue
        if conditional.test is None:
            test = []
            condition = Condition.when_present(paths.field(path, conditional.trigger))
        else:
            test = [conditional.test]
            premises = Constraints(schema.policy).of(test, path, schema.merged.required())
            condition = Condition.when(premises) if conditional.keyword == "then" else Condition.unless(premises)
        passes_test = conditional.keyword == "then"
        first_value = _first_value(conditional, schema)
        yield Case(QuotedRule(condition.text), test, [conditional.consequence], passes_test, first_value)


def _without_negation(conditional: Conditional, schema: FoldedSchema) -> Conditional:
    """The `then` of `if: {not: A}` is the `else` of `if: A`."""
    denied = conditional.test and denied_by(conditional.test, schema.policy.analyser)
    if denied is None:
        return conditional
    return conditional._replace(test=denied, keyword="else" if conditional.keyword == "then" else "then")


def _first_value(conditional: Conditional, schema: FoldedSchema) -> Hashable:
    if conditional.test:
        for name, values in schema.policy.analyser.profile(conditional.test).field_values.items():
            return conditional.keyword, name, identity(values[0])
    return None


def _joined(found: Iterator[Case]) -> list[Case]:
    """Cases with one heading are one, however their rules are shared out among them."""
    by_heading: dict[Hashable, Case] = {}
    for case in found:
        first = by_heading.setdefault(case.by_heading(), case)
        if first is not case:
            first.test.extend(case.test)
            first.consequence.extend(case.consequence)
    return list(by_heading.values())


def key_of(constraints: list[Constraint]) -> Hashable:
    """Equal for lists of constraints that say the same."""
    return tuple((each._replace(values=()), identity(list(each.values))) for each in constraints)


def whole_text(nodes: list[Node]) -> Hashable | None:
    """Equal for subschemas that are written and read alike. None unless there is just one, and it refers to nothing.

    Most of two versions is the same text, so this is worth knowing quickly.
    """
    if len(nodes) != 1:
        return None
    node = nodes[0]
    if node.document.references_in(node):
        return None
    # Unlike ==, repr tells 1 from true.
    return repr(node.written), node.resource.draft, node.document.asserts_formats


def paired(olds: Sequence[Item], news: Sequence[Item], *keys: Callable[[Item], Hashable | None]) -> Pairs[Item]:
    """Matched by the first key, what is left by the next, and so on. A key of None matches nothing."""
    pairs: Pairs[Item] = []
    unpaired_olds = dict(enumerate(olds))
    for key in keys:
        if not unpaired_olds or not news:
            break
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, old in unpaired_olds.items():
            waiting[key(old)].append(index)
        waiting.pop(None, None)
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
