"""Which subschemas apply to a value itself, to one of its fields, or to one of its items."""

from collections.abc import Callable, Iterable, Iterator

from docgen.schema import patterns
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node

_IN_PLACE = ("allOf", *UNIONS, "if", "then", "else", "not", "dependentSchemas")


def in_place_subschemas(nodes: list[Node], admits: Callable[[Node], bool] | None = None) -> list[Node]:
    """The nodes, and every subschema that may be applied to the same value: in any case, and through references.

    Of a union's variants, only those are taken that `admits` passes.
    """
    found = list(dict.fromkeys(nodes))
    seen = set(found)
    for node in found:
        for subschema in applied_in_place(node, admits):
            if subschema not in seen:
                seen.add(subschema)
                found.append(subschema)
    return found


def applied_in_place(node: Node, admits: Callable[[Node], bool] | None = None) -> Iterator[Node]:
    """One step of `in_place_subschemas`."""
    if node.is_leaf:
        return
    for reference in node.references:
        if reference.target:
            yield reference.target
    for keyword in _IN_PLACE:
        if keyword not in node.keywords:
            continue
        subschemas = under([node], keyword)
        if admits and keyword in UNIONS:
            yield from filter(admits, subschemas)
        else:
            yield from subschemas


def under(nodes: Iterable[Node], keyword: str, key: str | int | None = None) -> list[Node]:
    """The subschemas that the nodes have under a keyword: all of them, or those at one key."""
    found: list[Node] = []
    for node in nodes:
        argument = node.keywords.get(keyword)
        if argument is None:
            continue
        if isinstance(argument, Node):
            found.append(argument)
        elif key is None:
            found += argument.values() if isinstance(argument, dict) else argument
        elif isinstance(argument, dict):
            if key in argument:
                found.append(argument[key])
        elif key in range(len(argument)):
            found.append(argument[key])
    return found


def keys(nodes: Iterable[Node], *keywords: str) -> list[str]:
    """The names or patterns that the nodes have under the keywords, each once."""
    found: dict[str, None] = {}
    for node in nodes:
        for keyword in keywords:
            if keyword in node.keywords:
                found |= dict.fromkeys(node.keywords[keyword])
    return list(found)


def names_in(nodes: list[Node]) -> list[str]:
    """The names of the fields that the nodes speak of."""
    names = keys(nodes, "properties", "required", "dependentRequired", "dependentSchemas")
    for node in nodes:
        for required in node.keywords.get("dependentRequired", {}).values():
            names += required
    return list(dict.fromkeys(names))


def declares(node: Node, name: str) -> bool:
    """Whether `properties` or `patternProperties` covers the name, so that `additionalProperties` does not."""
    if name in node.keywords.get("properties", ()):
        return True
    return any(patterns.matches(pattern, name) for pattern in node.keywords.get("patternProperties", ()))


def of_field(nodes: list[Node], name: str) -> list[Node]:
    """The subschemas that the nodes apply to the field of this name; those that name it come first."""
    return under(nodes, "properties", name) + of_unnamed_field(nodes, name)


def of_unnamed_field(nodes: list[Node], name: str) -> list[Node]:
    """The subschemas that reach the field without naming it: by a pattern, or as an additional property."""
    found = []
    for node in nodes:
        for pattern, subschema in node.keywords.get("patternProperties", {}).items():
            if patterns.matches(pattern, name):
                found.append(subschema)
        if "additionalProperties" in node.keywords and not declares(node, name):
            found.append(node.keywords["additionalProperties"])
    return found


def of_item(nodes: list[Node], index: int) -> list[Node]:
    """The subschemas that the nodes apply to the item at this index. `items` yields only to its own `prefixItems`."""
    found = []
    for node in nodes:
        found += under([node], "prefixItems", index) or under([node], "items")
    return found


def may_apply_to_field(nodes: list[Node], name: str) -> list[Node]:
    """Those of `of_field`, and each `unevaluatedProperties` that has nothing beside it to take the field first."""
    found = of_field(nodes, name)
    for node in nodes:
        if "unevaluatedProperties" in node.keywords and not of_field([node], name):
            found.append(node.keywords["unevaluatedProperties"])
    return found


def may_apply_to_item(nodes: list[Node], index: int) -> list[Node]:
    """Those of `of_item`, each `contains`, and each `unevaluatedItems` that has nothing beside it for the item."""
    found = under(nodes, "contains")
    for node in nodes:
        found += of_item([node], index) or under([node], "unevaluatedItems")
    return found


def prefix_length(nodes: Iterable[Node]) -> int:
    """How many items at the start of an array have subschemas of their own."""
    return max((len(node.keywords.get("prefixItems", ())) for node in nodes), default=0)
