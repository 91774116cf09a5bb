"""The field that a subschema is about."""

from docgen import paths
from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.values import Pointer

_TO_ANY_ITEM = ("items", "additionalItems", "contains", "unevaluatedItems")
_TO_ANY_FIELD = ("patternProperties", "additionalProperties", "unevaluatedProperties")


def field_path(node: Node) -> str:
    """`tags[].name` for `#/properties/tags/items/properties/name`. Inside a definition, it starts with that name."""
    path = ""
    for step in _steps_from_start(node):
        keyword, key = step[0], step[-1]
        if keyword in ("items", "prefixItems") and isinstance(key, int):
            path = paths.item(path, key)
        elif keyword in _TO_ANY_ITEM:
            path = paths.item(path)
        elif keyword in _TO_ANY_FIELD:
            path = paths.entry(path)
        elif keyword == "properties":
            path = paths.field(path, str(key))
        elif keyword not in drafts.RULES:
            path = paths.field("", str(key))
    return path


def _steps_from_start(node: Node) -> list[Pointer]:
    """The node's pointer, cut at each subschema on the way. So a field that is named `items` is not taken for one."""
    steps = []
    start = 0
    for end in range(1, len(node.pointer) + 1):
        if node.pointer[:end] in node.document.nodes:
            steps.append(node.pointer[start:end])
            start = end
    return steps
