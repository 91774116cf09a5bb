"""What decides where a dynamic reference leads, so that a plain `$ref` can take its place."""

from collections import defaultdict

from docgen.schema.nodes import Document, Node
from docgen.schema.schema import Schema
from docgen.values import Pointer

Scope = tuple[Node, ...]
"""The roots of the resources that validation has entered, outermost first, if they brought a new dynamic anchor."""


class DynamicScopes:
    """A subschema means the same wherever its scope is the same. With no dynamic reference every scope is empty.

    A generic list that one field uses for numbers and another for strings has two scopes, and so is written twice.
    """

    def __init__(self, schema: Schema) -> None:
        self._anchors: dict[tuple[Document, Pointer], set[str]] = defaultdict(set)
        """For each resource, the names of its dynamic anchors. That of `$recursiveAnchor` is empty."""
        wanted = {reference.fragment for reference in schema.dynamic_references}
        if not wanted:
            return
        for node in schema.nodes():
            name = "" if node.keywords.get("$recursiveAnchor") is True else node.keywords.get("$dynamicAnchor")
            # Of a schema that is lifted out of its documents, only the root's resource counts: see `Schema.parts`.
            counts = schema.takes_documents_whole or _resource(node) == _resource(schema.root)
            if name in wanted and counts:
                self._anchors[_resource(node)].add(name)

    def entering(self, node: Node, scope: Scope) -> Scope:
        if not self._anchors:
            return scope
        new_names = self._anchors[_resource(node)].difference(*(self._anchors[_resource(each)] for each in scope))
        if not new_names:
            return scope
        return (*scope, node.document.nodes[node.resource.pointer])


def _resource(node: Node) -> tuple[Document, Pointer]:
    return node.document, node.resource.pointer
