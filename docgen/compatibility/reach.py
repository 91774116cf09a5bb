"""Whether any rule of a schema reaches a field's name, wherever in the schema that rule is written."""

from collections import defaultdict
from functools import cache, cached_property

from docgen.schema.applicators import (
    applied_in_place,
    in_place_subschemas,
    keys,
    may_apply_to_field,
    may_apply_to_item,
    names_in,
    prefix_length,
    under,
)
from docgen.schema.drafts import UNIONS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node, inner_subschemas

_OF_UNNAMED_FIELDS = ("patternProperties", "additionalProperties", "unevaluatedProperties")


def parents(roots: list[Node]) -> dict[Node, list[Node]]:
    """For each subschema that validation can reach from the roots, those that hold it or refer to it."""
    found: dict[Node, list[Node]] = defaultdict(list)
    nodes = list(roots)
    for node in nodes:
        for inner in inner_subschemas(node):
            if inner not in found and inner not in roots:
                nodes.append(inner)
            found[inner].append(node)
    return found


class Reach:
    """Knows the companions of a subschema: the others that may apply to a value which it applies to.

    In `{"items": A, "contains": B}`, A and B are companions, and so are their subschemas for any one field.
    The variants of one union are not: a value that passes one of them owes nothing to the others.
    """

    def __init__(self, root: Node) -> None:
        self._root = root
        self._companions: dict[Node, set[Node]] = {}
        self._surroundings = cache(self._find_surroundings)
        self._in_place = cache(_in_place_by_keyword)

    def is_free(self, node: Node, name: str) -> bool:
        """Whether no rule says anything of the field, in any object to which the node applies.

        A rule that closes the object does not count, since no value that it passes has the field.
        """
        around, names = self._surroundings(node)
        if names is None or name in names:
            return False
        rules = may_apply_to_field(around, name) + under(around, "propertyNames")
        return all(rule.accepts_anything or MergedSchema([rule]).is_never for rule in rules)

    def _find_surroundings(self, node: Node) -> tuple[list[Node], set[str] | None]:
        """All that may apply with the node, and the names in it. One that lists whole objects speaks of any: None."""
        self._settle(node)
        around = self._around(node)
        if any(map(_lists_containers, around)):
            return around, None
        return around, set(names_in(around))

    @cached_property
    def _parents(self) -> dict[Node, list[Node]]:
        return parents([self._root])

    def _settle(self, node: Node) -> None:
        """Hands companions down from the root to the node, until a loop of references brings no more."""
        if node in self._companions:
            return
        self._companions[node] = set()
        unsettled = [node]
        for child in unsettled:
            for parent in self._parents[child]:
                if parent not in self._companions:
                    self._companions[parent] = set()
                    unsettled.append(parent)
        has_grown = True
        while has_grown:
            has_grown = False
            for child in reversed(unsettled):
                for parent in self._parents[child]:
                    gained = self._handed_down(parent, child) - self._companions[child]
                    self._companions[child] |= gained
                    has_grown = has_grown or bool(gained)

    def _around(self, node: Node) -> list[Node]:
        return [*self._companions[node], *in_place_subschemas([node])]

    def _handed_down(self, parent: Node, child: Node) -> set[Node]:
        groups, group_of = self._in_place(parent)
        if child in group_of:
            others = [node for group in groups if group is not group_of[child] for node in group]
            return {parent, *self._companions[parent], *in_place_subschemas(others)}
        around = self._around(parent)
        inner = _of_same_field(around, parent, child) + _of_same_item(around, parent, child)
        # What lists whole objects or arrays has a say about all that is inside them.
        listing = filter(_lists_containers, around)
        return {*in_place_subschemas([node for node in inner if node is not child]), *listing}


def _in_place_by_keyword(node: Node) -> tuple[list[list[Node]], dict[Node, list[Node]]]:
    """What the node applies in place, as groups, and the group of each. A union is one group; the rest stand alone."""
    groups = [under([node], keyword) for keyword in UNIONS]
    groups += [[other] for other in applied_in_place(node, admits=lambda _: False)]
    return groups, {member: group for group in groups for member in group}


def _of_same_field(around: list[Node], parent: Node, child: Node) -> list[Node]:
    """What may apply to a field to which the parent applies the child."""
    if child.pointer[len(parent.pointer)] == "properties":
        return may_apply_to_field(around, str(child.pointer[-1]))
    if not any(child in under([parent], keyword) for keyword in _OF_UNNAMED_FIELDS):
        return []
    found = []
    for name in keys(around, "properties"):
        if child in may_apply_to_field([parent], name):
            found += may_apply_to_field(around, name)
    others = [node for node in around if node is not parent]
    for keyword in _OF_UNNAMED_FIELDS:
        found += under(others, keyword)
    own_patterns = under([parent], "patternProperties")
    return found + own_patterns if child in own_patterns else found


def _of_same_item(around: list[Node], parent: Node, child: Node) -> list[Node]:
    """The first index past every `prefixItems` stands for all later ones."""
    found = []
    for index in range(prefix_length(around) + 1):
        if child in may_apply_to_item([parent], index):
            found += may_apply_to_item(around, index)
    return found


def _lists_containers(node: Node) -> bool:
    values = [*node.keywords.get("enum", ()), node.keywords.get("const")]
    return any(isinstance(value, dict | list) for value in values)
