"""A schema with all that it needs of other documents, as one document."""

from collections import defaultdict

from docgen.editing import REMOVED
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node
from docgen.schema.schema import Schema
from docgen.validation import engine
from docgen.validation.standalone import respelling
from docgen.values import Json, Pointer

_Definition = tuple[Document, Pointer]


def bundle(schema: Schema) -> Json:
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for document, pointer in _spare_definitions(schema):
        edits[document][pointer] = REMOVED
    standalone = respelling(schema).standalone(edits)
    if not schema.takes_documents_whole:
        return _with_id_in_force(standalone.schema, schema.root.resource.draft)
    if edits or not standalone.others or not all(map(_can_be_embedded, schema.documents)):
        return engine.bundle(standalone)
    # From 2019-09 on, a document goes in as it is, which is quicker and keeps its order and its digits.
    definitions = dict(standalone.schema.get("$defs", {}))
    for uri, other in standalone.others.items():
        definitions[uri] = other | {"$id": uri}
    return standalone.schema | {"$id": standalone.uri, "$defs": definitions}


def _with_id_in_force(extract: Json, draft: Draft) -> Json:
    """Up to draft 7 a `$ref` hides the `$id` beside it, by which the parts in other drafts refer to each other."""
    if draft > Draft.V7 or isinstance(extract, bool) or "$ref" not in extract or draft.id_keyword not in extract:
        return extract
    without_rules = {keyword: argument for keyword, argument in extract.items() if keyword not in drafts.RULES}
    return without_rules | {"allOf": [{"$ref": extract["$ref"]}]}


def _can_be_embedded(document: Document) -> bool:
    return document.draft >= Draft.V2019 and isinstance(document.value, dict)


def _spare_definitions(schema: Schema) -> set[_Definition]:
    """Those in other documents that nothing here needs. They may be there for a withheld contract."""
    if not schema.takes_documents_whole or any(reference.keyword != "$ref" for reference in schema.references):
        return set()
    spare: set[_Definition] = set()
    for document in schema.documents[1:]:
        spare.update(_top_definition(node) for node in document.definitions if len(node.pointer) == 2)
    needed: list[_Definition] = []
    needs_of: dict[_Definition, list[_Definition]] = defaultdict(list)
    for reference in schema.references:
        if reference.target:
            holder = _top_definition(reference.node)
            needs = needs_of[holder] if holder in spare else needed
            needs.append(_top_definition(reference.target))
    for definition in needed:
        needed += needs_of.pop(definition, ())
    return spare.difference(needed)


def _top_definition(node: Node) -> _Definition:
    """Where the node is inside `#/$defs/name`, that definition."""
    return node.document, node.pointer[:2]
