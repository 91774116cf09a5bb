"""Makes the nodes of a document. This is the one place that knows how the drafts spell things differently."""

from collections.abc import Callable
from typing import Any

from docgen.schema import drafts, uris
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node, Reference, Resource
from docgen.values import Json, Pointer

IsSchema = Callable[[Json, Draft], bool]
"""Whether a value satisfies the metaschema of a draft."""

_APPLICATORS = drafts.ONE_SCHEMA | drafts.SCHEMA_LIST | drafts.SCHEMA_MAP
_STRUCTURE = frozenset({"$anchor", "$dynamicAnchor", "$id", "$recursiveAnchor", "id", *drafts.DEFINITIONS})
_EXCLUSIVE_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_NOTABLE = _APPLICATORS.union(_STRUCTURE, drafts.REFERENCES, _EXCLUSIVE_BOUNDS, ["contentSchema"])
_NOT_LEAF = {draft: _NOTABLE | drafts.IGNORED[draft] for draft in Draft}
_IGNORED_BESIDE_REF = drafts.RULES - {"$ref"}


class NotASchemaError(Exception):
    """The value at `pointer` is no schema of `draft`, though the metaschema of the document passed it."""

    def __init__(self, pointer: Pointer, draft: Draft) -> None:
        super().__init__(pointer, draft)
        self.pointer = pointer
        self.draft = draft


def parse(name: str, value: Json, draft: Draft, is_schema: IsSchema) -> Document:
    """The value must already satisfy the draft's metaschema. Raises NotASchemaError."""
    document = Document(name, value, draft)
    parser = _Parser(document, is_schema)
    root = parser.add((), Resource(document.retrieval_uri, (), draft), value)
    if document.resources.get(document.uri, root) is not root:
        document.repeats_an_id = True
    document.resources[document.uri] = root
    parser.add_unchecked_definitions()
    return document


def collection(name: str, value: Json, draft: Draft, own_id: Json = None) -> Document:
    """A document that holds schemas but is none. Its root is an empty schema, around those that are adopted."""
    root = {draft.id_keyword: own_id} if own_id else {}
    document = parse(name, root, draft, lambda *_: True)
    document.value = value
    document.is_collection = True
    return document


def adopt(document: Document, pointer: Pointer, resource: Resource, value: Json, is_schema: IsSchema) -> Node:
    """Make a node of a schema that stands under no keyword, such as `#/parts/Pet`. Otherwise it is like `parse`."""
    node_count = len(document.nodes)
    parser = _Parser(document, is_schema)
    try:
        node = parser.add(pointer, resource, value)
        parser.add_unchecked_definitions()
    except NotASchemaError:
        # The next to ask for this schema must not find half of it.
        while len(document.nodes) > node_count:
            document.nodes.popitem()
        raise
    return node


class _Parser:
    def __init__(self, document: Document, is_schema: IsSchema) -> None:
        self._document = document
        self._is_schema = is_schema
        self._unchecked: list[tuple[Pointer, Resource, Json]] = []
        """Definitions under `$defs` in a draft whose metaschema does not look there."""

    def add(self, pointer: Pointer, resource: Resource, written: Json) -> Node:
        node = Node(self._document, pointer, resource, written)
        adopted_earlier = self._document.nodes.setdefault(pointer, node)
        if adopted_earlier is not node:
            return adopted_earlier
        # Most subschemas are leaves, whose keywords are just what is written.
        if not _NOT_LEAF[resource.draft].isdisjoint(node.keywords):
            self._respell(node)
        return node

    def add_unchecked_definitions(self) -> None:
        for pointer, resource, written in self._unchecked:
            if self._is_schema(written, resource.draft):
                self._add_definition(pointer, resource, written)

    def _respell(self, node: Node) -> None:
        written = node.written
        has_structure = not _STRUCTURE.isdisjoint(written)
        if has_structure:
            self._identify(node)
        draft = node.resource.draft
        ignored = drafts.IGNORED[draft]
        if "$ref" in written and draft <= Draft.V7:
            ignored |= _IGNORED_BESIDE_REF
        node.keywords = {}
        for keyword, argument in written.items():
            if keyword == "contentSchema" or (keyword in ignored and keyword in _APPLICATORS):
                self._document.unread.append((node, keyword))
            if keyword in ignored:
                continue
            if keyword in _APPLICATORS:
                self._add_applicator(node, keyword, argument)
            elif keyword == "dependentRequired":
                _extend(node, keyword, argument)
            else:
                node.keywords[keyword] = argument
                if keyword in drafts.REFERENCES:
                    self._add_reference(node, keyword, argument)
        self._document.references += node.references
        if draft is Draft.V4:
            _respell_exclusive_bounds(node.keywords)
        if has_structure:
            self._add_definitions(node)

    def _add_reference(self, node: Node, keyword: str, argument: Json) -> None:
        if not isinstance(argument, str):
            raise NotASchemaError((*node.pointer, keyword), node.resource.draft)
        node.references += (Reference(node, keyword, argument),)

    def _add_applicator(self, node: Node, keyword: str, argument: Json) -> None:
        pointer = (*node.pointer, keyword)
        resource = node.resource
        if keyword == "dependencies":
            self._add_dependencies(node, argument)
        elif keyword in drafts.SCHEMA_MAP:
            named = {name: self.add((*pointer, name), resource, schema) for name, schema in argument.items()}
            _extend(node, keyword, named)
        elif keyword == "additionalItems":
            if isinstance(node.written.get("items"), list):
                node.keywords["items"] = self.add(pointer, resource, argument)
            else:
                self._document.unread.append((node, keyword))
        elif isinstance(argument, list):
            members = [self.add((*pointer, index), resource, schema) for index, schema in enumerate(argument)]
            modern = "prefixItems" if keyword == "items" else keyword
            node.keywords[modern] = members
        else:
            subschema = self.add(pointer, resource, argument)
            is_idle = keyword in ("then", "else") and "if" not in node.written
            if not is_idle:
                node.keywords[keyword] = subschema

    def _add_dependencies(self, node: Node, dependencies: dict[str, Json]) -> None:
        required: dict[str, list[str]] = {}
        subschemas: dict[str, Node] = {}
        for name, dependent in dependencies.items():
            if isinstance(dependent, list):
                required[name] = dependent
            else:
                subschemas[name] = self.add((*node.pointer, "dependencies", name), node.resource, dependent)
        if required:
            _extend(node, "dependentRequired", required)
        if subschemas:
            _extend(node, "dependentSchemas", subschemas)

    def _identify(self, node: Node) -> None:
        """Give the node its own resource if it has an `$id`, and record its anchors."""
        written = node.written
        draft = self._draft_of(node)
        anchors = [written.get(word) for word in ("$anchor", "$dynamicAnchor") if word not in drafts.IGNORED[draft]]
        own_id = written.get(draft.id_keyword)
        is_hidden_by_ref = node.pointer and "$ref" in written and draft <= Draft.V7
        if isinstance(own_id, str) and not is_hidden_by_ref:
            address, _, fragment = own_id.partition("#")
            anchors.append(fragment)
            if address:
                node.resource = Resource(uris.resolve(node.resource.uri, address), node.pointer, draft)
                if self._document.resources.setdefault(node.resource.uri, node) is not node:
                    self._document.repeats_an_id = True
        for anchor in filter(None, anchors):
            self._document.anchors[node.resource.pointer, anchor] = node

    def _draft_of(self, node: Node) -> Draft:
        around = node.resource.draft
        declared = node.written.get("$schema")
        if not node.pointer or not isinstance(declared, str):
            return around
        draft = Draft.named(declared) or around
        if draft is not around and not self._is_schema(node.written, draft):
            raise NotASchemaError(node.pointer, draft)
        return draft

    def _add_definitions(self, node: Node) -> None:
        for keyword in drafts.DEFINITIONS:
            definitions = node.written.get(keyword)
            if not isinstance(definitions, dict):
                continue
            is_checked = keyword != "$defs" or node.resource.draft > Draft.V7
            for name, written in definitions.items():
                pointer = (*node.pointer, keyword, name)
                if is_checked:
                    self._add_definition(pointer, node.resource, written)
                else:
                    self._unchecked.append((pointer, node.resource, written))

    def _add_definition(self, pointer: Pointer, resource: Resource, written: Json) -> None:
        definition = self.add(pointer, resource, written)
        self._document.definitions[definition] = None


def _extend(node: Node, keyword: str, entries: dict[str, Any]) -> None:
    """`dependencies` and its modern spellings can stand side by side, and then add up."""
    if keyword in node.keywords:
        entries = node.keywords[keyword] | entries
    node.keywords[keyword] = entries


def _respell_exclusive_bounds(keywords: dict[str, Any]) -> None:
    for exclusive, inclusive in _EXCLUSIVE_BOUNDS.items():
        if keywords.pop(exclusive, False):
            keywords[exclusive] = keywords.pop(inclusive)
