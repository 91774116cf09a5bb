"""A merged schema: all the subschemas that always apply to one value, read as one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from docgen.schema import applicators, drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.enforcement import OPTIONAL_KEYWORDS, is_enforced
from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.schema.nodes import Node, Reference
from docgen.values import Json, identity

Follow = Callable[[Reference], Node | None]
"""Gives the subschema that a reference merges in, or None to stop at the reference.

This is where callers differ: a page stops at a withheld contract, and a proof follows everything.
"""

_MERGING = frozenset({"allOf", *UNIONS, *drafts.REFERENCES})


class Union(NamedTuple):
    """The `anyOf` or the `oneOf` of a node."""

    node: Node
    keyword: str
    branches: list[Node]


def follow_all(reference: Reference) -> Node | None:
    """Withheld or not. A dynamic reference is not followed, since its target depends on the evaluation."""
    return reference.target if reference.keyword == "$ref" else None


class MergedSchema:
    """The nodes with their `allOf` members and the targets of their references.

    Merged, `{"allOf": [{"required": ["a"]}, {"required": ["b"]}]}` has three subschemas, and requires `a` and `b`.
    """

    __slots__ = ("keywords", "subschemas", "unfollowed")

    def __init__(self, nodes: list[Node], follow: Follow = follow_all) -> None:
        self.unfollowed: list[Reference] = []
        self.subschemas: list[Node]
        self.keywords: dict[str, Any]
        """Each keyword that any subschema has, with the argument of the first."""
        if len(nodes) == 1 and _MERGING.isdisjoint(nodes[0].keywords):
            self.subschemas = nodes
            self.keywords = nodes[0].keywords
            return
        self.subschemas = self._gather(nodes, follow)
        self.keywords = {}
        for subschema in reversed(self.subschemas):
            self.keywords.update(subschema.keywords)

    def _gather(self, nodes: list[Node], follow: Follow) -> list[Node]:
        """Depth first, so that the fields come in the order in which they are written."""
        found: dict[Node, None] = {}
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            if node in found:
                continue
            found[node] = None
            members = list(node.keywords.get("allOf", ()))
            for keyword in UNIONS:
                if len(node.keywords.get(keyword, ())) == 1:
                    members += node.keywords[keyword]
            pending += reversed(members)
            for reference in node.references:
                if target := follow(reference):
                    pending.append(target)
                else:
                    self.unfollowed.append(reference)
        return list(found)

    def each(self, keyword: str) -> list[tuple[Node, Any]]:
        """Each subschema that has the keyword, with its argument."""
        if keyword not in self.keywords:
            return []
        return [(node, node.keywords[keyword]) for node in self.subschemas if keyword in node.keywords]

    def telling_subschemas(self, keyword: str) -> list[Node]:
        """Those under the keyword that ask or say anything, unlike `true` and `{}`."""
        return [node for _, node in self.each(keyword) if node.written is not True and node.written != {}]

    def only_has(self, *keywords: str) -> bool:
        """Whether it has no rule beyond these keywords."""
        if self.unfollowed or self.is_never:
            return False
        rules = set(drafts.RULES.intersection(self.keywords) - _MERGING)
        rules.update(union.keyword for union in self.unions())
        return rules.issubset(keywords)

    @property
    def is_never(self) -> bool:
        """Whether it plainly accepts nothing: `false`, or `{"not": {}}`."""
        for node in self.subschemas:
            if node.written is False or ("not" in node.keywords and node.keywords["not"].accepts_anything):
                return True
        return False

    @property
    def declared_types(self) -> Types | None:
        """What `type` allows. `Analyser.json_types` also looks at listed values and unions."""
        types = None
        for node in self.subschemas:
            declared = node.keywords.get("type")
            if declared is None:
                continue
            own = (declared,) if isinstance(declared, str) else tuple(declared)
            types = own if types is None else common_types(types, own)
        return types

    @property
    def values(self) -> list[Json] | None:
        """The values that `const`, `enum` and `type` all allow; None if no values are listed."""
        if "enum" not in self.keywords and "const" not in self.keywords:
            return None
        lists = [[const] for _, const in self.each("const")]
        lists += [enum for _, enum in self.each("enum")]
        values = list(lists[0])
        for other in lists[1:]:
            allowed = set(map(identity, other))
            values = [value for value in values if identity(value) in allowed]
        types = self.declared_types
        if types is None:
            return values
        return [value for value in values if is_of_type(value, types)]

    def assertions(self) -> list[tuple[str, Json]]:
        """Bounds, patterns and the like in the schema's order, less the bounds that a tighter one makes idle."""
        if drafts.ABOUT_ONE_VALUE.isdisjoint(self.keywords):
            return []
        found = []
        for node in self.subschemas:
            for keyword, argument in node.keywords.items():
                if keyword in drafts.ABOUT_ONE_VALUE and argument is not False and is_enforced(node, keyword):
                    found.append((keyword, argument))
        if len(self.subschemas) == 1:
            return found
        return [assertion for assertion in dict.fromkeys(found) if not _is_idle(assertion, found)]

    def unenforced(self) -> list[tuple[str, Json]]:
        """The keywords that read like assertions, but only tell the reader something, such as `format: int32`."""
        if OPTIONAL_KEYWORDS.isdisjoint(self.keywords):
            return []
        found = []
        for keyword in sorted(OPTIONAL_KEYWORDS.intersection(self.keywords)):
            found += [(keyword, argument) for node, argument in self.each(keyword) if not is_enforced(node, keyword)]
        return list(dict.fromkeys(found))

    def required(self) -> list[str]:
        return applicators.keys(self.subschemas, "required")

    def fields(self) -> dict[str, list[Node]]:
        """The subschemas of each declared field. So one `allOf` member that is closed forbids the others' fields.

        A subschema that reaches the field without naming it is left out if it has subschemas of its own, which would
        be repeated for every field. `applicators.of_field` gives those too.
        """
        fields: dict[str, list[Node]] = {}
        for _, properties in self.each("properties"):
            for name, node in properties.items():
                fields.setdefault(name, []).append(node)
        reaches_others = "additionalProperties" in self.keywords and len(self.subschemas) > 1
        if reaches_others or "patternProperties" in self.keywords:
            for name, nodes in fields.items():
                nodes += self.of_unnamed_field(name)
        return fields

    def of_unnamed_field(self, name: str) -> list[Node]:
        """The subschemas that reach the field without naming it, and have none of their own."""
        return list(filter(_is_flat_rule, applicators.of_unnamed_field(self.subschemas, name)))

    @property
    def is_closed(self) -> bool:
        if "additionalProperties" not in self.keywords:
            return False
        return any(rest.written is False for _, rest in self.each("additionalProperties"))

    @property
    def items_start(self) -> int:
        """The index from which every `items` applies."""
        return applicators.prefix_length(node for node, _ in self.each("items"))

    def positions(self) -> list[list[Node]]:
        """The subschemas of each item that has some of its own. From `items_start` on, `items` applies besides."""
        positions = []
        items_start = self.items_start
        for index in range(applicators.prefix_length(self.subschemas)):
            if index < items_start:
                positions.append(applicators.of_item(self.subschemas, index))
            else:
                positions.append(applicators.under(self.subschemas, "prefixItems", index))
        return positions

    def unions(self) -> list[Union]:
        """A union of one branch is merged in, like a member of `allOf`."""
        found = []
        for keyword in UNIONS:
            for node, branches in self.each(keyword):
                if len(branches) > 1:
                    found.append(Union(node, keyword, branches))
        return found


def _is_idle(assertion: tuple[str, Json], assertions: list[tuple[str, Json]]) -> bool:
    keyword, argument = assertion
    return any(other == keyword and drafts.is_tighter(keyword, rival, argument) for other, rival in assertions)


def _is_flat_rule(node: Node) -> bool:
    return not (node.accepts_anything or node.references or any(node.children()))
