"""A respelling in which every keyword is enforced just as the pages say."""

from collections.abc import Mapping

from docgen.editing import REMOVED, Edits, edited
from docgen.schema.enforcement import OPTIONAL_KEYWORDS, is_enforced
from docgen.schema.nodes import Document, Node
from docgen.schema.patterns import portable
from docgen.schema.schema import Schema
from docgen.validation.engine import Standalone
from docgen.validation.standalone import Location, respelling
from docgen.values import Json, Pointer, dig

_NOTABLE = OPTIONAL_KEYWORDS | {"pattern", "patternProperties"}


class Enforced:
    """Patterns are made portable, and keywords that are not enforced are left out. Only validators see this copy."""

    def __init__(self, schema: Schema) -> None:
        self._published = respelling(schema)
        self._edits: dict[Document, dict[Pointer, Json]] = {}
        self._with_renamed_patterns: list[Node] = []
        for node in schema.nodes():
            if _NOTABLE.isdisjoint(node.keywords):
                continue
            for keyword, argument in enforced_keywords(node).items():
                self._edits.setdefault(node.document, {})[(*node.pointer, keyword)] = argument
            if any(portable(pattern) != pattern for pattern in node.keywords.get("patternProperties", ())):
                self._with_renamed_patterns.append(node)
        for document in schema.documents:
            # A validator would try to fetch what they refer to.
            for node, keyword in document.unread:
                if not node.has_schemas_under(keyword):
                    self._edits.setdefault(document, {})[(*node.pointer, keyword)] = REMOVED

    def standalone(self, edits: Mapping[Document, Edits]) -> Standalone:
        all_edits: dict[Document, Edits] = dict(self._edits)
        for document, further in edits.items():
            all_edits[document] = {**self._edits.get(document, {}), **further}
        standalone = self._published.standalone(all_edits)
        # The innermost first, since a new key changes the pointers below it.
        for node in sorted(self._with_renamed_patterns, key=lambda node: -len(node.pointer)):
            if location := self._published.location(node):
                standalone = _with_portable_keys(standalone, location)
        return standalone

    def location(self, node: Node) -> Location | None:
        location = self._published.location(node)
        if location is None or not self._with_renamed_patterns:
            return location
        steps = list(location.pointer)
        for index in range(1, len(steps)):
            if steps[index - 1] == "patternProperties":
                steps[index] = portable(str(steps[index]))
        return Location(location.uri, tuple(steps))


def enforced_keywords(node: Node) -> dict[str, Json]:
    """The node's own keywords that a validator must be given otherwise than they are written, or not at all."""
    changes: dict[str, Json] = {}
    for keyword in OPTIONAL_KEYWORDS.intersection(node.keywords):
        if not is_enforced(node, keyword):
            changes[keyword] = REMOVED
    pattern = node.keywords.get("pattern")
    if pattern and portable(pattern) != pattern:
        changes["pattern"] = portable(pattern)
    return changes


def _with_portable_keys(standalone: Standalone, location: Location) -> Standalone:
    document = standalone.retrieve(location.uri)
    pointer = (*location.pointer, "patternProperties")
    renamed = {portable(pattern): subschema for pattern, subschema in dig(document, pointer).items()}
    document = edited(document, {pointer: renamed})
    if location.uri == standalone.uri:
        return standalone._replace(schema=document)
    return standalone._replace(others={**standalone.others, location.uri: document})
