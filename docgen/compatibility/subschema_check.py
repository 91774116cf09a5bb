"""A proof by following two schemas rule by rule. It sets aside what did not change, however intricate that is."""

from collections.abc import Collection
from functools import cache, partial
from itertools import dropwhile

from docgen.schema import drafts, patterns
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import declares, keys, of_field, of_item, under
from docgen.schema.drafts import Draft
from docgen.schema.likeness import likeness, traits
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.schema.uris import PROJECT_URI
from docgen.validation import prover
from docgen.validation.engine import Standalone
from docgen.values import Json, identity

_WORK = 200_000
_DEEPEST = 150
_LEAF = (drafts.ASSERTIONS - {"dependentRequired", "maxContains", "minContains"}) | {
    "contentEncoding",
    "contentMediaType",
}
_PLAIN = ""
"""Stands for all the rules of a subschema that need no other subschema."""
_EVALUATING = ("allOf", *drafts.UNIONS, "if", "then", "else", "dependentSchemas", "contains", "prefixItems", "items")


class SubschemaCheck:
    """Both schemas must be of one draft. True is a proof; False says nothing."""

    def __init__(self, absent: Collection[tuple[Node, str]], *, is_converse: bool = False) -> None:
        """Values are taken to lack each `absent` field wherever its subschema applies."""
        self._absent, self._are_same, self._work, self._depth = set(absent), Sameness(), _WORK, 0
        self._assumed: dict[object, None] = {}
        self._failed: set[object] = set()
        self._analyser = Analyser()
        self._traits = cache(lambda node: traits(MergedSchema([node])))
        # What new branches imply of old ones is proven apart, so that it cannot lean on the goal that it serves.
        self._converse = None if is_converse else SubschemaCheck(absent, is_converse=True)

    def implies(self, given: list[Node], wanted: Node) -> bool:
        """Whether every value that all of `given` accept, `wanted` accepts."""
        goal = (frozenset(given), wanted)
        if goal in self._assumed or wanted.accepts_anything:
            return True
        if goal in self._failed:
            return False
        # A goal that comes up again inside itself holds, by induction on the value. If it then fails, so may all that
        # was proven since.
        before, self._assumed[goal] = len(self._assumed), None
        holds = self._prove(given, wanted, [_PLAIN, *_intricate_rules(wanted)])
        if not holds:
            self._failed.add(goal)
            while len(self._assumed) > before:
                self._assumed.popitem()
        return holds

    def _prove(self, given: list[Node], wanted: Node, rules: list[str]) -> bool:
        if self._work < 0 or self._depth > _DEEPEST:
            return False
        self._depth += 1
        holds = self._by_cases(given, wanted, rules)
        self._depth -= 1
        return holds

    def _by_cases(self, given: list[Node], wanted: Node, rules: list[str]) -> bool:
        """Rules that do not hold outright may hold in each variant of the given."""
        shape = MergedSchema(given)
        self._work -= 1 + len(shape.subschemas) // 4
        if (
            shape.is_never
            or shape.declared_types == ()
            or any(self._are_same([part], [wanted]) for part in shape.subschemas)
        ):
            return True
        if not (left := list(dropwhile(partial(self._rule, given, shape, wanted), rules))):
            return True
        split = next((union for union in shape.unions() if not {*union.branches} & {*shape.subschemas}), None)
        return split is not None and all(self._prove([*given, branch], wanted, left) for branch in split.branches)

    def _rule(self, given: list[Node], shape: MergedSchema, wanted: Node, keyword: str) -> bool:
        if keyword == _PLAIN:
            return wanted.written is not False and _leaf_holds(shape, wanted)
        argument, parts = wanted.keywords[keyword], shape.subschemas
        match keyword:
            case "$ref":
                target = next(each.target for each in wanted.references if each.keyword == keyword)
                return target is not None and self.implies(given, target)
            case "allOf":
                return all(self.implies(given, member) for member in argument)
            case "anyOf" | "oneOf":
                if any(self._are_same(branches, argument) for _, branches in shape.each(keyword)):
                    return True
                match = self._one_implied(given, argument)
                return match is not None and (keyword == "anyOf" or self._is_only(given, shape, match, argument))
            case "not":
                is_apart = Profile(shape, self._analyser).is_disjoint_from(self._analyser.profile(argument))
                return is_apart or any(self.implies([argument], denied) for denied in under(parts, "not"))
            case "if":
                return self._condition(given, shape, wanted)
            case "then" | "else" | "minContains" | "maxContains":
                return True
            case "unevaluatedItems" | "unevaluatedProperties":
                return any(self._evaluates_no_less(part, wanted, keyword) for part, _ in shape.each(keyword))
            case "items" | "prefixItems" | "contains":
                return _excludes(shape, "array") or self._array_rule(parts, wanted, keyword)
        return keyword not in drafts.REFERENCES and (
            _excludes(shape, "object") or self._object_rule(given, parts, wanted, keyword)
        )

    def _one_implied(self, given: list[Node], options: list[Node]) -> Node | None:
        """The options are tried by their likeness to the last of `given`, which is the variant in question."""
        self._work -= len(options) // 16
        likeliest = sorted(options, key=lambda one: [-likeness(self._traits(one), self._traits(n)) for n in given[-1:]])
        return next((option for option in likeliest if self.implies(given, option)), None)

    def _is_only(self, given: list[Node], shape: MergedSchema, match: Node, branches: list[Node]) -> bool:
        """Branches that may overlap with the match still do not, if each implies its own branch of a given `oneOf`."""
        self._work -= len(branches) // 16
        own, around = self._analyser.profile(match), Profile(shape, self._analyser)
        rivals = [
            each
            for each in branches
            if each is not match and not own.is_disjoint_from(self._analyser.profile(each), around)
        ]

        def have_own_branches(spare: list[Node]) -> bool:
            for branch in (match, *rivals):
                if not (found := self._converse and self._converse._one_implied([*given, branch], spare)):
                    return False
                spare.remove(found)
            return True

        return not rivals or any(have_own_branches(list(known)) for _, known in shape.each("oneOf"))

    def _condition(self, given: list[Node], shape: MergedSchema, wanted: Node) -> bool:
        test = wanted.keywords["if"]
        alike = [part for part, own in shape.each("if") if self._are_same([own], [test])]
        return all(
            self.implies([*given, *known, *under(alike, keyword)], consequence)
            for keyword, known in (("then", [test]), ("else", []))
            if not (known and Profile(shape, self._analyser).is_disjoint_from(self._analyser.profile(test)))
            for consequence in under([wanted], keyword)
        )

    def _object_rule(self, given: list[Node], parts: list[Node], wanted: Node, keyword: str) -> bool:
        argument = wanted.keywords[keyword]

        def is_absent(name: str) -> bool:
            return any((part, name) in self._absent for part in parts)

        def lacks(name: str) -> bool:
            return is_absent(name) or MergedSchema(of_field(parts, name)).is_never

        def field_holds(name: str, rule: Node) -> bool:
            return is_absent(name) or self.implies(of_field(parts, name), rule)

        match keyword:
            case "properties":
                return all(field_holds(name, rule) for name, rule in argument.items())
            case "patternProperties":
                return all(self._pattern_holds(parts, pattern, rule) for pattern, rule in argument.items())
            case "additionalProperties":
                return argument.accepts_anything or any(
                    all(
                        _is_among(each, keys([wanted], "patternProperties"))
                        for each in keys([part], "patternProperties")
                    )
                    and self.implies(under([part], keyword), argument)
                    and all(
                        declares(wanted, name) or field_holds(name, argument) for name in keys([part], "properties")
                    )
                    for part in parts
                    if keyword in part.keywords
                )
            case "propertyNames":
                return self.implies(under(parts, keyword), argument)
            case "dependentSchemas":
                rules = ((name, rule) for name, rule in argument.items() if not lacks(name))
                return all(self.implies(given + under(parts, keyword, name), rule) for name, rule in rules)
        needed = {
            (name, need) for part in parts for name, needs in part.keywords.get(keyword, {}).items() for need in needs
        }
        return all((name, need) in needed or lacks(name) for name, needs in argument.items() for need in needs)

    def _pattern_holds(self, parts: list[Node], pattern: str, rule: Node) -> bool:
        """By the same pattern, or else by all that one part says of the names that may match."""

        def subschemas(part: Node) -> list[Node]:
            named = [
                node for name, node in part.keywords.get("properties", {}).items() if patterns.matches(pattern, name)
            ]
            return named + under([part], "patternProperties") + under([part], "additionalProperties")

        whole = (part for part in parts if "additionalProperties" in part.keywords)
        return self.implies(under(parts, "patternProperties", pattern), rule) or any(
            all(self.implies([each], rule) for each in subschemas(part)) for part in whole
        )

    def _array_rule(self, parts: list[Node], wanted: Node, keyword: str) -> bool:
        if keyword == "contains":
            return any(
                _counts(part) == _counts(wanted) and self._are_same(under([part], keyword), under([wanted], keyword))
                for part in parts
            )
        longest = max(len(under([node], "prefixItems")) for node in (wanted, *parts))
        return all(
            self.implies(of_item(parts, at), rule) for at in range(longest + 1) for rule in of_item([wanted], at)
        )

    def _evaluates_no_less(self, part: Node, wanted: Node, keyword: str) -> bool:
        def followed(node: Node, word: str) -> list[Node]:
            return under([node], word) if word != "$ref" else [each.target or node for each in node.references]

        return (
            all(
                self._are_same(followed(part, word), followed(wanted, word)) for word in (keyword, "$ref", *_EVALUATING)
            )
            and keys([part], "dependentSchemas") == keys([wanted], "dependentSchemas")
            and all({*keys([part], word)} <= {*keys([wanted], word)} for word in ("properties", "patternProperties"))
            and ("additionalProperties" not in part.keywords or "additionalProperties" in wanted.keywords)
        )


def _intricate_rules(node: Node) -> list[str]:
    """Unions last, so that the other rules are not proven again for each variant."""
    rules = (word for word in node.keywords if word in drafts.RULES and word not in _LEAF)
    return sorted(rules, key=drafts.UNIONS.__contains__)


def _leaf(node: Node) -> Json:
    is_ignored = isinstance(node.written, bool) or (node.references and node.resource.draft <= Draft.V7)
    return {} if is_ignored else {word: argument for word, argument in node.written.items() if word in _LEAF}


def _leaf_holds(shape: MergedSchema, wanted: Node) -> bool:
    """The prover decides the rules that need no subschema."""
    goal, known = _leaf(wanted), [leaf for leaf in map(_leaf, shape.subschemas) if leaf]
    if not goal or identity(goal) in map(identity, known):
        return True
    dialect = {"$schema": wanted.resource.draft.uri}
    return _covers(dialect | goal, dialect | {"allOf": known or [{}]})


def _is_among(pattern: str, others: list[str]) -> bool:
    """Whether every name that matches the pattern matches one of the others."""
    return pattern in others or any(_covers({"pattern": other}, {"pattern": pattern}) for other in others)


def _covers(wider: Json, narrower: Json) -> bool:
    return prover.covers(Standalone(wider, PROJECT_URI, {}), Standalone(narrower, PROJECT_URI, {})) is True


def _excludes(shape: MergedSchema, kind: str) -> bool:
    return shape.declared_types is not None and kind not in shape.declared_types


def _counts(node: Node) -> object:
    return node.keywords.get("minContains", 1), node.keywords.get("maxContains")
