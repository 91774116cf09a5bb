"""The subschemas around a value, whether or not they apply to it in a given case."""

from collections.abc import Callable, Iterator

from docgen.schema import engine
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node


def candidates(nodes: list[Node], admits: Callable[[Node], bool] | None = None) -> list[Node]:
    """Every subschema that may have a say about the same value, in any case and any variant that it `admits`."""
    found = list(dict.fromkeys(nodes))
    seen = set(found)
    for node in found:
        found += (fresh := [other for other in _in_place(node, admits) if other not in seen])
        seen.update(fresh)
    return found


def _in_place(node: Node, admits: Callable[[Node], bool] | None) -> Iterator[Node]:
    yield from (reference.target for reference in node.references if reference.target)
    for keyword in ("allOf", *UNIONS, "if", "then", "else", "not", "dependentSchemas"):
        if keyword in node.keywords:
            yield from filter(admits if keyword in UNIONS else None, under([node], keyword))


def under(nodes: list[Node], keyword: str, key: str | int | None = None) -> list[Node]:
    """The subschemas that these have under a keyword: all of them, or those at one key."""
    found: list[Node] = []
    for inner in (node.keywords[keyword] for node in nodes if keyword in node.keywords):
        if key is None:
            found += [inner] if isinstance(inner, Node) else inner.values() if isinstance(inner, dict) else inner
        elif key in (inner if isinstance(inner, dict) else range(len(inner))):
            found.append(inner[key])
    return found


def keys(nodes: list[Node], *keywords: str) -> list[str]:
    return list({key: None for node in nodes for keyword in keywords for key in node.keywords.get(keyword, ())})


def names_in(nodes: list[Node]) -> list[str]:
    """The names of the fields that these subschemas speak of."""
    needed = (name for node in nodes for names in node.keywords.get("dependentRequired", {}).values() for name in names)
    return list(
        dict.fromkeys([*keys(nodes, "properties", "required", "dependentRequired", "dependentSchemas"), *needed])
    )


def declares(node: Node, name: str) -> bool:
    if name in node.keywords.get("properties", ()):
        return True
    return any(engine.matches(pattern, name) for pattern in node.keywords.get("patternProperties", ()))


def of_field(nodes: list[Node], name: str) -> list[Node]:
    found = under(nodes, "properties", name)
    for node in nodes:
        if patterns := node.keywords.get("patternProperties"):
            found += (inner for pattern, inner in patterns.items() if engine.matches(pattern, name))
        if "additionalProperties" in node.keywords and not declares(node, name):
            found.append(node.keywords["additionalProperties"])
    return found


def of_item(nodes: list[Node], index: int) -> list[Node]:
    return [each for node in nodes for each in under([node], "prefixItems", index) or under([node], "items")]
