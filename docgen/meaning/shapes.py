"""A shape: all the subschemas that apply to one value, merged."""

from collections.abc import Callable
from typing import Any, NamedTuple

from docgen.meaning.keywords import KEYWORDS
from docgen.schema import drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.nearby import declares
from docgen.schema.nodes import Node, Reference
from docgen.values import Json, identity, type_of

Types = tuple[str, ...]
_MERGED = frozenset({"allOf", *UNIONS, *drafts.REFERENCES})


class Union(NamedTuple):
    node: Node
    keyword: str
    branches: list[Node]


def common_types(one: Types | None, other: Types | None) -> Types | None:
    """None stands for every type."""
    if one is None or other is None:
        return other if one is None else one
    numeric = {"integer", "number"}
    kept = (name for name in one if name in other or (name in numeric and not numeric.isdisjoint(other)))
    return tuple(dict.fromkeys(name if name in other else "integer" for name in kept))


def is_of_type(value: Json, types: Types | None) -> bool:
    kind = type_of(value)
    if types is None or kind in types:
        return True
    return "number" in types if kind == "integer" else kind == "number" and "integer" in types and value == int(value)


class Shape:
    """`follow` gives the node that a reference merges in, or None to leave the reference among the `links`."""

    __slots__ = ("keywords", "links", "parts")

    def __init__(self, nodes: list[Node], follow: Callable[[Reference], Node | None]) -> None:
        self.links: list[Reference] = []
        if len(nodes) == 1 and _MERGED.isdisjoint(nodes[0].keywords):
            self.parts, self.keywords = nodes, nodes[0].keywords
            return
        parts: dict[Node, None] = {}
        pending = nodes[::-1]
        while pending:
            if (node := pending.pop()) in parts:
                continue
            parts[node] = None
            lone_branches = [node.keywords[word][0] for word in UNIONS if len(node.keywords.get(word, ())) == 1]
            pending += reversed([*node.keywords.get("allOf", ()), *lone_branches])
            for reference in node.references:
                if target := follow(reference):
                    pending.append(target)
                else:
                    self.links.append(reference)
        self.parts = list(parts)
        self.keywords = {word: value for part in reversed(self.parts) for word, value in part.keywords.items()}
        """Each keyword that any part has, with the argument of the first."""

    def each(self, keyword: str) -> list[tuple[Node, Any]]:
        if keyword not in self.keywords:
            return []
        return [(part, part.keywords[keyword]) for part in self.parts if keyword in part.keywords]

    def only_has(self, *keywords: str) -> bool:
        """Whether it has no rule beyond these keywords."""
        rules = {*drafts.RULES.intersection(self.keywords) - _MERGED, *(union.keyword for union in self.unions())}
        return not self.links and not self.is_never and rules.issubset(keywords)

    @property
    def is_never(self) -> bool:
        for part in self.parts:
            if part.written is False or ("not" in part.keywords and is_anything(part.keywords["not"])):
                return True
        return False

    @property
    def types(self) -> Types | None:
        """The types that `type` allows."""
        types = None
        for part in self.parts:
            if (own := part.keywords.get("type")) is not None:
                own = (own,) if isinstance(own, str) else tuple(own)
                types = own if types is None else common_types(types, own)
        return types

    @property
    def values(self) -> list[Json] | None:
        """The values that `const` and `enum` allow."""
        if "enum" not in self.keywords and "const" not in self.keywords:
            return None
        first, *others = [[const] for _, const in self.each("const")] + [enum for _, enum in self.each("enum")]
        allowed = [set(map(identity, other)) for other in others]
        types = self.types
        if not allowed and types is None:
            return list(first)
        return [value for value in first if is_of_type(value, types) and all(identity(value) in s for s in allowed)]

    def assertions(self) -> list[tuple[str, Json]]:
        """Bounds, patterns and the like in the schema's order, less those that a tighter one makes idle."""
        found = [
            (word, argument)
            for part in self.parts
            for word, argument in part.keywords.items()
            if word in KEYWORDS and argument is not False
        ]
        if len(self.parts) == 1:
            return found
        return [
            (word, argument)
            for word, argument in dict.fromkeys(found)
            if not (side := KEYWORDS[word].side) or all(w != word or side * a <= side * argument for w, a in found)
        ]

    def fields(self) -> dict[str, list[Node]]:
        """For each declared field, its subschemas. One part that is closed forbids the fields of the others."""
        fields: dict[str, list[Node]] = {}
        for _, properties in self.each("properties"):
            for name, node in properties.items():
                fields.setdefault(name, []).append(node)
        for part, rest in self.each("additionalProperties") if len(self.parts) > 1 else ():
            for name in fields if not rest.references and not any(rest.children()) else ():
                if not is_anything(rest) and not declares(part, name):
                    fields[name].append(rest)
        return fields

    def required(self) -> list[str]:
        return list({name: None for _, names in self.each("required") for name in names})

    def positions(self) -> list[list[Node]]:
        """For each position of a tuple, its subschemas."""
        tuples = [members for _, members in self.each("prefixItems")]
        return [
            [members[index] for members in tuples if index < len(members)]
            for index in range(max(map(len, tuples), default=0))
        ]

    def subschemas(self, keyword: str) -> list[Node]:
        """Those under the keyword that ask or say anything."""
        return [node for _, node in self.each(keyword) if node.written is not True and node.written != {}]

    @property
    def is_closed(self) -> bool:
        return any(rest.written is False for _, rest in self.each("additionalProperties"))

    def unions(self) -> list[Union]:
        return [Union(part, word, branches) for word in UNIONS for part, branches in self.each(word) if branches[1:]]


def merged(nodes: list[Node]) -> Shape:
    """With every reference followed, withheld or not."""
    return Shape(nodes, lambda reference: reference.target if reference.keyword == "$ref" else None)


def is_anything(node: Node) -> bool:
    return node.written is not False and drafts.RULES.isdisjoint(node.keywords)
