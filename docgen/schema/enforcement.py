"""Which of the keywords that a validator may check or not, docgen checks."""

from docgen.schema.drafts import CONTENT, Draft
from docgen.schema.nodes import Node

OPTIONAL_KEYWORDS = CONTENT | {"format"}
FORMATS = frozenset(
    {"date", "date-time", "duration", "time"}
    | {"email", "idn-email", "hostname", "idn-hostname", "ipv4", "ipv6"}
    | {"iri", "iri-reference", "uri", "uri-reference", "uri-template", "uuid"}
    | {"json-pointer", "relative-json-pointer", "regex"}
)
"""Those that any draft defines. Each is asserted in every draft."""


def is_enforced(node: Node, keyword: str) -> bool:
    """For a keyword that the node has. If not, it only tells the reader something, as `format: int32` does."""
    if keyword not in OPTIONAL_KEYWORDS:
        return True
    if keyword == "format":
        return node.document.asserts_formats and node.keywords["format"] in FORMATS
    # Draft 7 lets a validator decode content. Later drafts forbid it.
    can_decode = node.resource.draft is Draft.V7 and node.keywords.get("contentEncoding", "base64") == "base64"
    return can_decode and (keyword == "contentEncoding" or node.keywords[keyword] == "application/json")
