"""A schema with all that it needs of other files, as one document."""

from collections import defaultdict
from collections.abc import Sequence

from docgen.schema import engine
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document
from docgen.schema.standalone import REMOVED, standalone
from docgen.values import Json, Pointer

_Definition = tuple[Document, Pointer]


def bundle(documents: Sequence[Document]) -> Json:
    """For the first document."""
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for document, pointer in _spare_definitions(documents):
        edits[document][pointer] = REMOVED
    schema, uri, others = whole = standalone(documents, edits)
    if edits or any(each.draft < Draft.V2019 or isinstance(each.source.value, bool) for each in documents):
        return engine.bundle(whole)
    # From 2019-09 on, a file goes in as it is, which is quicker and keeps its order and its digits.
    embedded = {address: other | {"$id": address} for address, other in others.items()}
    return schema | {"$id": uri, "$defs": schema.get("$defs", {}) | embedded}


def _spare_definitions(documents: Sequence[Document]) -> set[_Definition]:
    """Those in other files that nothing here needs. They may be there for a withheld contract."""
    references = [each for document in documents for each in document.references]
    definitions = (node for each in documents[1:] for node in each.definitions)
    spare: set[_Definition] = {(node.document, node.pointer) for node in definitions if len(node.pointer) == 2}
    if not spare or any(each.keyword != "$ref" for each in references):
        return set()
    needs: dict[_Definition | None, list[_Definition]] = defaultdict(list)
    for each in references:
        if target := each.target:
            holder = each.node.document, each.node.pointer[:2]
            needs[holder if holder in spare else None].append((target.document, target.pointer[:2]))
    needed = needs.pop(None, [])
    for definition in needed:
        needed += needs.pop(definition, ())
    return spare.difference(needed)
