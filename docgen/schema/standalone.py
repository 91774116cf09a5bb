"""A document and those it needs, respelt so that any validator resolves references just as the pages do."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from docgen.schema.engine import Failure, Parts, Standalone
from docgen.schema.nodes import Document, Node, Reference
from docgen.values import Json, Pointer

Edits = Mapping[Pointer, Json]
REMOVED = object()


def standalone(documents: Sequence[Document], edits: Mapping[Document, Edits] | None = None) -> Standalone:
    """For the first document. A reference to an address outside the folder is left out."""
    addresses = addresses_of(documents)
    schemas = {
        address: edited(document.source.value, {**_respelling(document, addresses), **(edits or {}).get(document, {})})
        for document, address in addresses.items()
    }
    first = addresses[documents[0]]
    return Standalone(schemas.pop(first), first, schemas)


def addresses_of(documents: Sequence[Document]) -> dict[Document, str]:
    """Each document's `$id`, or its path where another already has that."""
    by_address: dict[str, Document] = {}
    for document in documents:
        by_address[document.path_uri if document.uri in by_address else document.uri] = document
    return {document: address for address, document in by_address.items()}


class Judge:
    """Verdicts of any subschema of a document, or of those it needs."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._addresses, self._parts = addresses_of(documents), Parts(standalone(documents))

    def accepts(self, node: Node, value: Json) -> bool:
        """Raises SchemaError."""
        return self._parts.accepts(self._addresses[node.document], node.pointer, value)

    def failures(self, node: Node, value: Json) -> list[Failure]:
        return self._parts.failures(self._addresses[node.document], node.pointer, value)


def _respelling(document: Document, addresses: Mapping[Document, str]) -> Edits:
    written, address, draft = document.source.value, addresses[document], document.draft
    if isinstance(written, bool):
        return {}
    edits: dict[Pointer, Json] = {}
    if written.get("$schema") != draft.uri:
        edits[("$schema",)] = draft.uri
    if written.get(draft.id_keyword, address) != address and not written[draft.id_keyword].startswith("#"):
        edits[(draft.id_keyword,)] = address
    for reference in document.references:
        if (spelt := _spelling(reference, addresses)) != reference.written:
            edits[(*reference.node.pointer, reference.keyword)] = spelt
    return edits


def _spelling(reference: Reference, addresses: Mapping[Document, str]) -> object:
    target = reference.target
    if target is None:
        return REMOVED if reference.is_unresolved else reference.written
    fragment = "#" + quote(reference.fragment, safe="/$:@!&'()*+,;=")
    if reference.written.startswith("#"):
        return fragment
    resource = target.document.resources.get(reference.uri, target.document.root)
    address = resource.resource.uri if resource.pointer else addresses[target.document]
    return address + fragment.removesuffix("#")


def edited(value: Json, edits: Edits) -> Json:
    """A copy with the value at each pointer replaced. What no edit touches is shared."""
    if not edits:
        return value
    by_step: dict[str | int, dict[Pointer, Json]] = {}
    for pointer, new in edits.items():
        by_step.setdefault(pointer[0], {})[pointer[1:]] = new
    copy: Json = value.copy() if isinstance(value, dict | list) else {}
    for step, inner in by_step.items():
        old = copy.get(step) if isinstance(copy, dict) else copy[int(step)]
        new = inner[()] if () in inner else edited(old, inner)
        if new is REMOVED:
            del copy[step]
        else:
            copy[step] = new
    return copy
