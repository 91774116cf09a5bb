"""A proof by following two schemas rule by rule. It sets aside what did not change, however intricate that is."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from docgen.compatibility.container_rules import ContainerRules
from docgen.compatibility.fields import has_rules
from docgen.compatibility.leaf_rules import LEAF_KEYWORDS, leaf_rules_hold
from docgen.compatibility.ledger import Ledger
from docgen.compatibility.variant_index import VariantIndex
from docgen.schema import drafts
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import under
from docgen.schema.json_types import allows, common_types
from docgen.schema.likeness import likeness, traits
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.schema.unions import as_enum, sole_union
from docgen.values import Json, distinct

_WORK = 200_000
"""In steps. A step is about the time of one small goal, and so is merging or sorting as many as the next two say."""
_SUBSCHEMAS_PER_STEP = 4
_BRANCHES_PER_STEP = 16
_DEEPEST = 150


class _Rules(NamedTuple):
    """Those of a wanted subschema that are still to be proven."""

    has_leaf_rules: bool
    """Whether the rules that need no other subschema are among them. These are proven together, and first."""
    keywords: list[str]


class SubschemaCheck:
    """Proves that every value which passes the `given` subschemas passes the `wanted` one.

    A value passes a subschema if it passes each of its keywords, so each is proven on its own. For `properties`,
    say, the given subschemas of each field must imply the wanted one, which is a smaller goal of the same form.

    Both schemas must be of one draft. True is a proof; False says nothing.
    """

    def __init__(self, absent: Collection[tuple[Node, str]], *, is_converse: bool = False) -> None:
        """Values are taken to lack each `absent` field wherever its subschema applies."""
        self._are_same = Sameness()
        self._analyser = Analyser()
        self._containers = ContainerRules(self.implies, self._are_same, absent)
        self._traits = cache(lambda node: traits(MergedSchema([node])))
        self._ranked = cache(self._most_alike_first)
        self._index = cache(self._index_of)
        self._is_same_union = cache(self._has_same_union)
        self._holders = {node for node, _ in absent}
        self._as_enum = cache(_as_enum)
        self._failed_branches: set[Node] = set()
        self._work_left = _WORK
        self._depth = 0
        self._ledger = Ledger()
        # What new branches imply of old ones is proven apart, so that it cannot lean on the goal that it serves.
        self._converse = None if is_converse else SubschemaCheck(absent, is_converse=True)

    def implies(self, given: list[Node], wanted: Node) -> bool:
        if wanted.accepts_anything:
            return True
        all_rules = _Rules(has_leaf_rules=True, keywords=_keywords_to_prove(wanted))
        return self._ledger.holds((frozenset(given), wanted), lambda: self._prove(given, wanted, all_rules))

    def first_implied(self, given: list[Node], branches: list[Node], *, most_like: Node | None) -> Node | None:
        """A branch that the given subschemas imply. Those that resemble `most_like` are tried first."""
        self._work_left -= len(branches) // _BRANCHES_PER_STEP
        if most_like and len(branches) > 1:
            branches = self._ranked(most_like, *branches)
        return next((branch for branch in branches if self.implies(given, branch)), None)

    def _most_alike_first(self, model: Node, *branches: Node) -> list[Node]:
        model_traits = self._traits(model)
        return sorted(branches, key=lambda branch: -likeness(self._traits(branch), model_traits))

    def _prove(self, given: list[Node], wanted: Node, rules: _Rules) -> bool:
        """Gives up beyond a fixed amount of work, so the answer does not depend on the machine."""
        if self._work_left < 0 or self._depth > _DEEPEST:
            return False
        self._depth += 1
        holds = self._by_cases(given, wanted, rules)
        self._depth -= 1
        return holds

    def _by_cases(self, given: list[Node], wanted: Node, rules: _Rules) -> bool:
        """A value passes some branch of a given union, so what holds in each branch holds."""
        merged = MergedSchema(given)
        self._work_left -= 1 + len(merged.subschemas) // _SUBSCHEMAS_PER_STEP
        if merged.is_never or merged.declared_types == ():
            return True
        if any(self._are_same([node], [wanted]) for node in merged.subschemas):
            return True
        unproven = self._unproven(given, merged, wanted, rules)
        if unproven is None:
            return True
        for union in _open_unions(merged):
            # The leaf rules were held to all the constants of a union at once.
            is_tried = unproven.has_leaf_rules and self._as_enum(union.node, union.keyword)
            if not is_tried:
                return self._in_each_branch(given, union, wanted, unproven)
        return False

    def _in_each_branch(self, given: list[Node], union: Union, wanted: Node, rules: _Rules) -> bool:
        """Each goal around one that failed splits the same union again, and mostly fails in the same branch."""
        for branch in sorted(union.branches, key=lambda branch: branch not in self._failed_branches):
            if not self._prove([*given, branch], wanted, rules):
                self._failed_branches.add(branch)
                return False
        return True

    def _unproven(self, given: list[Node], merged: MergedSchema, wanted: Node, rules: _Rules) -> _Rules | None:
        """The first rule that does not hold outright, with all after it, which are not tried. None if all hold."""
        if rules.has_leaf_rules:
            enums = [self._as_enum(union.node, union.keyword) for union in merged.unions()]
            if not leaf_rules_hold(merged, wanted, list(filter(None, enums))):
                return rules
        for index, keyword in enumerate(rules.keywords):
            if not self._holds(given, merged, wanted, keyword):
                return _Rules(has_leaf_rules=False, keywords=rules.keywords[index:])
        return None

    def _holds(self, given: list[Node], merged: MergedSchema, wanted: Node, keyword: str) -> bool:
        """Whether one keyword of `wanted` holds outright."""
        argument = wanted.keywords[keyword]
        match keyword:
            case "$ref":
                target = next(reference.target for reference in wanted.references if reference.keyword == keyword)
                return target is not None and self.implies(_unaliased(self._without_settled_unions(given)), target)
            case _ if keyword in drafts.REFERENCES:
                # The target of a dynamic reference depends on the evaluation.
                return False
            case "allOf":
                return all(self.implies(given, member) for member in argument)
            case "anyOf" | "oneOf":
                return self._union_holds(given, merged, wanted, keyword)
            case "not":
                return self._negation_holds(merged, argument)
            case "if":
                return self._condition_holds(given, merged, wanted)
            case "then" | "else" | "minContains" | "maxContains":
                # These are proven with their `if` or their `contains`.
                return True
            case "unevaluatedItems" | "unevaluatedProperties":
                return self._containers.unevaluated(merged.subschemas, wanted, keyword)
            case "items" | "prefixItems" | "contains":
                return self._array_keyword_holds(merged, wanted, keyword)
        return self._object_keyword_holds(given, merged, wanted, keyword)

    def _without_settled_unions(self, given: list[Node]) -> list[Node]:
        """A nullable field's union says no more once its branch is taken, and would make the goal that field's own."""
        if len(given) != 2 or given[0] in self._holders:
            return given
        outer, branch = given
        union = sole_union(outer, lambda _: None)
        if union is None or len(union.branches) != 2 or branch not in union.branches:
            return given
        return given if union.keyword == "oneOf" and self._share_a_type(*union.branches) else [branch]

    def _share_a_type(self, one: Node, other: Node) -> bool:
        return common_types(self._analyser.json_types(one), self._analyser.json_types(other)) != ()

    def _array_keyword_holds(self, merged: MergedSchema, wanted: Node, keyword: str) -> bool:
        """A value that is no array passes each of these."""
        if not allows(merged.declared_types, "array"):
            return True
        if keyword == "contains":
            return self._containers.contains(merged.subschemas, wanted)
        return self._containers.items(merged.subschemas, wanted)

    def _object_keyword_holds(self, given: list[Node], merged: MergedSchema, wanted: Node, keyword: str) -> bool:
        """A value that is no object passes each of these."""
        if not allows(merged.declared_types, "object"):
            return True
        match keyword:
            case "properties":
                return self._containers.properties(merged.subschemas, wanted)
            case "patternProperties":
                return self._containers.pattern_properties(merged.subschemas, wanted)
            case "additionalProperties":
                return self._containers.additional_properties(merged.subschemas, wanted)
            case "propertyNames":
                return self._containers.property_names(merged.subschemas, wanted)
            case "dependentSchemas":
                return self._containers.dependent_schemas(given, merged.subschemas, wanted)
            case "dependentRequired":
                return self._containers.dependent_required(merged.subschemas, wanted)
        return False

    def _union_holds(self, given: list[Node], merged: MergedSchema, wanted: Node, keyword: str) -> bool:
        """The same union is given, or one branch is implied; for `oneOf`, no other may then match."""
        if any(self._is_same_union(node, wanted, keyword) for node, _ in merged.each(keyword)):
            return True
        if [union.node.pointer for union in _open_unions(merged)] == [wanted.pointer]:
            # The other version's union is given. One branch seldom covers all of it, so go straight to its cases.
            return False
        # A proof by cases puts the branch that it takes last.
        variant = given[-1] if given else None
        implied = self.first_implied(given, self._branches_for(merged, wanted, keyword), most_like=variant)
        if implied is None:
            return False
        return keyword == "anyOf" or self._is_only_match(given, merged, implied, wanted)

    def _has_same_union(self, one: Node, other: Node, keyword: str) -> bool:
        return self._are_same(one.keywords[keyword], other.keywords[keyword])

    def _index_of(self, node: Node, keyword: str) -> VariantIndex:
        return VariantIndex([self._analyser.profile(branch) for branch in node.keywords[keyword]])

    def _branches_for(self, merged: MergedSchema, wanted: Node, keyword: str) -> list[Node]:
        """Those of the wanted union that a value of `merged` may match, as far as a discriminator tells."""
        branches: list[Node] = wanted.keywords[keyword]
        profile = Profile(merged, self._analyser)
        index = self._index(wanted, keyword)
        is_tagged = merged.declared_types == ("object",) and index.discriminator in profile.required
        if index.discriminator is not None and not is_tagged:
            return branches
        return [branches[position] for position in index.alike(profile)]

    def _is_only_match(self, given: list[Node], merged: MergedSchema, implied: Node, wanted: Node) -> bool:
        """Every other branch is disjoint from the implied one, or is kept from it by a given `oneOf`."""
        branches = self._branches_for(merged, wanted, "oneOf")
        self._work_left -= len(branches) // _BRANCHES_PER_STEP
        profile = self._analyser.profile(implied)
        within = Profile(merged, self._analyser)
        others = [branch for branch in branches if branch is not implied and self._share_a_type(branch, implied)]
        rivals = [branch for branch in others if not profile.is_disjoint_from(self._analyser.profile(branch), within)]
        if not rivals:
            return True
        return any(self._imply_one_each(given, [implied, *rivals], one_of) for _, one_of in merged.each("oneOf"))

    def _imply_one_each(self, given: list[Node], branches: list[Node], given_one_of: list[Node]) -> bool:
        """If each implies its own branch of a given `oneOf`, a value that passed two would have failed that `oneOf`."""
        if self._converse is None:
            return False
        spare = list(given_one_of)
        for branch in branches:
            counterpart = self._converse.first_implied([*given, branch], spare, most_like=branch)
            if counterpart is None:
                return False
            spare.remove(counterpart)
        return True

    def _negation_holds(self, merged: MergedSchema, denied: Node) -> bool:
        """No value passes both, or all that is denied is part of what a given `not` denies."""
        if self._are_disjoint(merged, denied):
            return True
        return any(self.implies([denied], given_denied) for given_denied in under(merged.subschemas, "not"))

    def _condition_holds(self, given: list[Node], merged: MergedSchema, wanted: Node) -> bool:
        """A given `if` with the same test goes the same way, so its `then` or its `else` may be taken as given.

        `then` may also take the test as given, and is idle if no value passes the test.
        """
        test = wanted.keywords["if"]
        alike = [node for node, given_test in merged.each("if") if self._are_same([given_test], [test])]
        needs_then = "then" in wanted.keywords and not self._are_disjoint(merged, test)
        if needs_then and not self.implies([*given, test, *under(alike, "then")], wanted.keywords["then"]):
            return False
        return "else" not in wanted.keywords or self.implies(given + under(alike, "else"), wanted.keywords["else"])

    def _are_disjoint(self, merged: MergedSchema, node: Node) -> bool:
        return Profile(merged, self._analyser).is_disjoint_from(self._analyser.profile(node))


def _as_enum(node: Node, keyword: str) -> list[Json]:
    """The values of a union whose branches only list values; otherwise none."""
    branches = [MergedSchema([branch]) for branch in node.keywords[keyword]]
    return distinct(as_enum(branches) or [])


def _open_unions(merged: MergedSchema) -> list[Union]:
    """Those of which no branch is taken yet."""
    return [union for union in merged.unions() if set(union.branches).isdisjoint(merged.subschemas)]


def _unaliased(given: list[Node]) -> list[Node]:
    """For a lone subschema that only refers to a definition, that one. So it is one goal for all fields that use it."""
    if len(given) != 1 or has_rules(given[0]):
        return given
    return [reference.target for reference in given[0].references if reference.target] or given


def _keywords_to_prove(node: Node) -> list[str]:
    """Unions last, so that the other rules are not proven again for each variant."""
    keywords = [keyword for keyword in node.keywords if keyword in drafts.RULES and keyword not in LEAF_KEYWORDS]
    return sorted(keywords, key=lambda keyword: keyword in drafts.UNIONS)
