"""A schema respelt as plain JSON, so that any validator resolves its references just as the pages do."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from docgen.editing import REMOVED, Edits, edited
from docgen.schema import uris
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.schema import Schema, nodes_in
from docgen.validation.engine import Standalone
from docgen.values import Json, Pointer, json_pointer


class Location(NamedTuple):
    """Where a subschema stands in the respelt JSON."""

    uri: str
    pointer: Pointer


class Respelling(Protocol):
    """A reference to an outside address is left out, since nothing is fetched."""

    def standalone(self, edits: Mapping[Document, Edits]) -> Standalone:
        """With further edits, at the pointers of the documents as they are written."""

    def location(self, node: Node) -> Location | None:
        """None for a subschema that is no part of this schema."""


def respelling(schema: Schema) -> Respelling:
    return _WholeDocuments(schema) if schema.takes_documents_whole else _Extract(schema)


class _WholeDocuments:
    """Each document stays as it is written, but with its draft named and its references absolute."""

    def __init__(self, schema: Schema) -> None:
        self._root = schema.root
        by_uri: dict[str, Document] = {}
        for document in schema.documents:
            # Releases of one contract often share an `$id`.
            uri = document.retrieval_uri if document.uri in by_uri else document.uri
            by_uri[uri] = document
        self._uris = {document: uri for uri, document in by_uri.items()}

    def standalone(self, edits: Mapping[Document, Edits]) -> Standalone:
        values = {}
        for document, uri in self._uris.items():
            values[uri] = edited(document.value, {**self._edits_of(document), **edits.get(document, {})})
        own_uri = self._uris[self._root.document]
        return Standalone(values.pop(own_uri), own_uri, values)

    def location(self, node: Node) -> Location | None:
        uri = self._uris.get(node.document)
        return Location(uri, node.pointer) if uri else None

    def _edits_of(self, document: Document) -> Edits:
        if isinstance(document.value, bool):
            return {}
        edits: dict[Pointer, Json] = {}
        draft = document.draft
        if document.value.get("$schema") != draft.uri:
            edits[("$schema",)] = draft.uri
        uri = self._uris[document]
        own_id = document.value.get(draft.id_keyword, uri)
        # An `$id` inside the document may be relative, and not every validator can be told the base.
        needs_base = len(document.resources) > 1 and draft.id_keyword not in document.value
        if needs_base or (own_id != uri and not own_id.startswith("#")):
            edits[(draft.id_keyword,)] = uri
        for reference in document.references:
            spelt = self._spelling(reference)
            if spelt != reference.written:
                edits[(*reference.node.pointer, reference.keyword)] = spelt
        return edits

    def _spelling(self, reference: Reference) -> object:
        target = reference.target
        if target is None:
            return REMOVED if reference.is_unresolved else reference.written
        fragment = uris.as_fragment(reference.fragment)
        if reference.written.startswith("#"):
            return fragment
        resource = target.document.resources.get(reference.uri, target.document.root)
        uri = resource.resource.uri if resource.pointer else self._uris[target.document]
        return uri + fragment.removesuffix("#")


class _Extract:
    """A subschema lifted out of its document, with each subschema that it refers to as a definition of its own.

    From `#/components/schemas/Order`, the reference `#/components/schemas/Buyer` becomes `#/$defs/Buyer`.
    """

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._draft = schema.root.resource.draft
        self._uri = uris.of_name(schema.root.document.name + json_pointer(schema.root.pointer))
        self._places: dict[Node, Pointer] = {schema.root: ()}
        """Where each part goes."""
        keyword = self._draft.definitions_keyword
        taken = set(schema.root.keywords.get(keyword, ()))
        for part in schema.parts[1:]:
            name = _free_name(part, taken)
            taken.add(name)
            self._places[part] = (keyword, name)

    def standalone(self, edits: Mapping[Document, Edits]) -> Standalone:
        values = {place: self._value(part, edits.get(part.document, {})) for part, place in self._places.items()}
        root = values.pop(())
        if isinstance(root, bool):
            return Standalone(root, self._uri, {})
        head = {"$schema": self._draft.uri}
        if any(part.resource.draft is not self._draft for part in self._places):
            head[self._draft.id_keyword] = self._uri
        return Standalone(edited(head | root, values), self._uri, {})

    def location(self, node: Node) -> Location | None:
        for length in range(len(node.pointer), -1, -1):
            around = node.document.nodes.get(node.pointer[:length])
            if around in self._places:
                return Location(self._uri, (*self._places[around], *node.pointer[length:]))
        return None

    def _value(self, part: Node, further_edits: Edits) -> Json:
        edits = dict(self._without_identifiers(part))
        draft = part.resource.draft
        base = ""
        if draft is not self._draft and isinstance(part.written, dict):
            # Only a resource can have a draft of its own, and its references then start from its own URI.
            edits[(*part.pointer, "$schema")] = draft.uri
            edits[(*part.pointer, draft.id_keyword)] = uris.resolve(f"{self._uri}/", str(self._places[part][-1]))
            base = self._uri
        for reference in part.document.references_in(part):
            edits |= self._edits_of(reference, base)
        depth = len(part.pointer)
        inside = {}
        for pointer, new in {**edits, **further_edits}.items():
            if pointer[:depth] == part.pointer:
                inside[pointer[depth:]] = new
        return edited(part.written, inside)

    def _edits_of(self, reference: Reference, base: str) -> Edits:
        at = reference.node.pointer
        spelt = self._spelling(reference, base)
        if reference.keyword == "$recursiveRef" and spelt != "#":
            # This keyword cannot take a pointer.
            return {(*at, "$recursiveRef"): REMOVED, (*at, "$ref"): spelt}
        return {(*at, reference.keyword): spelt}

    def _without_identifiers(self, part: Node) -> Edits:
        """Every reference becomes a pointer from the new root, which an `$id` on the way would mislead."""
        document = part.document
        has_identifiers = len(document.resources) > 1 or document.anchors or document.repeats_an_id
        nodes = nodes_in(part) if has_identifiers else [part]
        edits = {}
        for node in nodes:
            for keyword in ("$schema", node.resource.draft.id_keyword, "$anchor", "$dynamicAnchor"):
                if keyword in node.keywords:
                    edits[(*node.pointer, keyword)] = REMOVED
        return edits

    def _spelling(self, reference: Reference, base: str) -> object:
        target = reference.target_from([self._schema.root])
        location = target and self.location(target)
        if location:
            return base + uris.as_fragment(json_pointer(location.pointer))
        return REMOVED if reference.is_unresolved else reference.written


def _free_name(part: Node, taken: set[str]) -> str:
    wanted = str(part.pointer[-1]) if part.pointer else part.document.name.rpartition("/")[2]
    name = wanted
    number = 1
    while name in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name
