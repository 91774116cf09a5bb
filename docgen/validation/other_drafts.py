"""A node's keywords, which are those of draft 2020-12, as an earlier draft spells them."""

from typing import Any

from docgen.schema.drafts import Draft
from docgen.schema.nodes import Node

_SPELT_OTHERWISE = frozenset(
    {"dependentRequired", "dependentSchemas", "exclusiveMaximum", "exclusiveMinimum", "prefixItems"}
)


def keywords_in(draft: Draft, node: Node) -> dict[str, Any]:
    """The draft is the node's own or a later one. Subschemas are still nodes."""
    if draft is Draft.V2020 or _SPELT_OTHERWISE.isdisjoint(node.keywords):
        return node.keywords
    keywords = dict(node.keywords)
    if "prefixItems" in keywords:
        if "items" in keywords:
            keywords["additionalItems"] = keywords["items"]
        keywords["items"] = keywords.pop("prefixItems")
    if draft <= Draft.V7:
        dependencies = keywords.pop("dependentRequired", {}) | keywords.pop("dependentSchemas", {})
        if dependencies:
            keywords["dependencies"] = dependencies
    if draft is Draft.V4:
        for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
            if exclusive in keywords:
                keywords[inclusive] = keywords[exclusive]
                keywords[exclusive] = True
    return keywords
