"""The bounds that subschemas set, near which two schemas are most likely to disagree."""

from docgen.schema.nodes import Node
from docgen.values import Json


def arguments(nodes: list[Node], *keywords: str) -> list[Json]:
    """The numbers or strings that the nodes have under the keywords, each once."""
    found = []
    for node in nodes:
        found += [node.keywords[keyword] for keyword in keywords if keyword in node.keywords]
    return list(dict.fromkeys(found))


def least_size(nodes: list[Node], unit: str, limit: int) -> int:
    """The smallest size that the nodes allow, up to our own limit. The unit of `minItems` is `Items`."""
    tightest = max(arguments(nodes, f"min{unit}"), default=0)
    return min(int(tightest), limit)


def edge_sizes(nodes: list[Node], unit: str, limit: int) -> list[int]:
    """The sizes on and beside each bound of the unit: 2, 3 and 4 for `"maxItems": 3`."""
    sizes = set()
    for bound in map(int, arguments(nodes, f"min{unit}", f"max{unit}")):
        sizes |= {bound - 1, bound, bound + 1}
    return sorted(size for size in sizes if 0 <= size <= limit)
