"""The subschema check's rules for the keywords about objects and arrays."""

from collections.abc import Callable, Collection

from docgen.compatibility.leaf_rules import is_pattern_among
from docgen.schema import drafts, patterns
from docgen.schema.applicators import declares, keys, of_field, of_item, prefix_length, under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness

_EVALUATING = ("allOf", *drafts.UNIONS, "if", "then", "else", "dependentSchemas", "contains", "prefixItems", "items")


class ContainerRules:
    """Each public method proves that a value which passes all of `given` passes one keyword of `wanted`."""

    def __init__(
        self, implies: Callable[[list[Node], Node], bool], are_same: Sameness, absent: Collection[tuple[Node, str]]
    ) -> None:
        self._implies = implies
        self._are_same = are_same
        self._absent = set(absent)

    def properties(self, given: list[Node], wanted: Node) -> bool:
        """Each field is absent, or passes subschemas that imply the wanted one."""
        return all(self._field_holds(given, name, rule) for name, rule in wanted.keywords["properties"].items())

    def pattern_properties(self, given: list[Node], wanted: Node) -> bool:
        rules = wanted.keywords["patternProperties"]
        return all(self._pattern_holds(given, pattern, rule) for pattern, rule in rules.items())

    def additional_properties(self, given: list[Node], wanted: Node) -> bool:
        """One given subschema with the keyword is enough, since it has a rule for every possible name."""
        if wanted.keywords["additionalProperties"].accepts_anything:
            return True
        return any(self._additional_hold(given, node, wanted) for node in _with_rule_for_every_name(given))

    def property_names(self, given: list[Node], wanted: Node) -> bool:
        """Every name passes each given `propertyNames`."""
        return self._implies(under(given, "propertyNames"), wanted.keywords["propertyNames"])

    def dependent_schemas(self, premises: list[Node], given: list[Node], wanted: Node) -> bool:
        """Where the field is present, the given dependencies on it apply too. `given` are the `premises`, merged."""
        for name, rule in wanted.keywords["dependentSchemas"].items():
            if self._lacks(given, name):
                continue
            if not self._implies(premises + under(given, "dependentSchemas", name), rule):
                return False
        return True

    def dependent_required(self, given: list[Node], wanted: Node) -> bool:
        """Each dependency is given too, or is on a field that is never present."""
        missing = _dependencies([wanted]) - _dependencies(given)
        return all(self._lacks(given, trigger) for trigger, _ in missing)

    def items(self, given: list[Node], wanted: Node) -> bool:
        """Index by index. The first index past every `prefixItems` stands for all later ones."""
        for index in range(prefix_length([wanted, *given]) + 1):
            for rule in of_item([wanted], index):
                if not self._implies(of_item(given, index), rule):
                    return False
        return True

    def contains(self, given: list[Node], wanted: Node) -> bool:
        """Only by the very same rule, since a wider subschema could match more items than `maxContains` allows."""
        for node in given:
            has_same_counts = contains_counts(node) == contains_counts(wanted)
            if has_same_counts and self._are_same(under([node], "contains"), under([wanted], "contains")):
                return True
        return False

    def unevaluated(self, given: list[Node], wanted: Node, keyword: str) -> bool:
        """If `wanted` evaluates all that a given subschema does, it leaves no more to the same rule."""
        return any(self._evaluates_no_less(wanted, node, keyword) for node in given if keyword in node.keywords)

    def _is_assumed_absent(self, given: list[Node], name: str) -> bool:
        return any((node, name) in self._absent for node in given)

    def _lacks(self, given: list[Node], name: str) -> bool:
        return self._is_assumed_absent(given, name) or MergedSchema(of_field(given, name)).is_never

    def _field_holds(self, given: list[Node], name: str, rule: Node) -> bool:
        if self._is_assumed_absent(given, name):
            return True
        subschemas = of_field(given, name)
        # Each variant may add a subschema of its own. What the rule's other version implies alone is proven once.
        counterparts = [node for node in subschemas if node.pointer == rule.pointer]
        return (bool(counterparts) and self._implies(counterparts, rule)) or self._implies(subschemas, rule)

    def _pattern_holds(self, given: list[Node], pattern: str, rule: Node) -> bool:
        """By the same pattern, or else by each rule that one given subschema may apply to a name that matches."""
        if self._implies(under(given, "patternProperties", pattern), rule):
            return True
        for node in _with_rule_for_every_name(given):
            if all(self._implies([subschema], rule) for subschema in _may_apply(node, pattern)):
                return True
        return False

    def _additional_hold(self, given: list[Node], node: Node, wanted: Node) -> bool:
        """A field that is additional to `wanted` matches no pattern of `node`, so it is additional or named there."""
        rule = wanted.keywords["additionalProperties"]
        wanted_patterns = keys([wanted], "patternProperties")
        if not all(is_pattern_among(pattern, wanted_patterns) for pattern in keys([node], "patternProperties")):
            return False
        if not self._implies(under([node], "additionalProperties"), rule):
            return False
        names = keys([node], "properties")
        return all(declares(wanted, name) or self._field_holds(given, name, rule) for name in names)

    def _evaluates_no_less(self, wanted: Node, node: Node, unevaluated: str) -> bool:
        for keyword in (unevaluated, *_EVALUATING):
            if not self._are_same(under([node], keyword), under([wanted], keyword)):
                return False
        if not self._are_same(_targets(node), _targets(wanted)):
            return False
        if keys([node], "dependentSchemas") != keys([wanted], "dependentSchemas"):
            return False
        for keyword in ("properties", "patternProperties"):
            if not set(keys([node], keyword)).issubset(keys([wanted], keyword)):
                return False
        return "additionalProperties" not in node.keywords or "additionalProperties" in wanted.keywords


def _with_rule_for_every_name(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if "additionalProperties" in node.keywords]


def _may_apply(node: Node, pattern: str) -> list[Node]:
    """The node's subschemas that may apply to a field whose name matches the pattern."""
    properties = node.keywords.get("properties", {})
    named = [subschema for name, subschema in properties.items() if patterns.matches(pattern, name)]
    return named + under([node], "patternProperties") + under([node], "additionalProperties")


def _dependencies(nodes: list[Node]) -> set[tuple[str, str]]:
    found: set[tuple[str, str]] = set()
    for node in nodes:
        for trigger, required in node.keywords.get("dependentRequired", {}).items():
            found.update((trigger, name) for name in required)
    return found


def contains_counts(node: Node) -> tuple[int, int | None]:
    """The fewest and the most items that may match."""
    return node.keywords.get("minContains", 1), node.keywords.get("maxContains")


def _targets(node: Node) -> list[Node]:
    return [reference.target or node for reference in node.references]
