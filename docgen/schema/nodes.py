"""A schema file as a tree of nodes, each spelt in the keywords of draft 2020-12 whatever its own draft."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urljoin

from docgen.findings import Finding, InputError, Problem
from docgen.reading.sources import Source
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.metaschema import schema_faults
from docgen.values import Json, Pointer, spell

FOLDER_URI = "https://schemas.invalid/"
"""Stands for the schemas folder where a file has no `$id`, so that no path of the machine is published."""

_SUBSCHEMAS = drafts.ONE_SCHEMA | drafts.SCHEMA_LIST | drafts.SCHEMA_MAP
_STRUCTURE = frozenset({"$anchor", "$dynamicAnchor", "$id", "$recursiveAnchor", "id", *drafts.DEFINITIONS})
_NOT_LEAF = {
    draft: _SUBSCHEMAS
    | _STRUCTURE
    | drafts.IGNORED[draft]
    | {*drafts.REFERENCES, "exclusiveMaximum", "exclusiveMinimum"}
    for draft in Draft
}


class Resource(NamedTuple):
    """A part of a document with an address and a draft of its own."""

    uri: str
    pointer: Pointer
    draft: Draft


class Node:
    """One subschema. `keywords` holds only what takes effect, with nodes in place of subschemas."""

    __slots__ = ("document", "keywords", "pointer", "references", "resource", "written")

    def __init__(self, document: "Document", pointer: Pointer, resource: Resource, written: Json) -> None:
        self.document, self.pointer, self.resource, self.written = document, pointer, resource, written
        self.keywords: dict[str, Any] = {} if isinstance(written, bool) else written
        self.references: tuple[Reference, ...] = ()

    @property
    def is_definition(self) -> bool:
        return self in self.document.definitions

    @property
    def is_leaf(self) -> bool:
        """Whether it has no subschema and no reference, and needed no respelling."""
        return self.keywords is self.written

    def finding(self, code: Problem, keyword: str, message: str, contract: str = "") -> Finding:
        return self.document.source.finding(code, (*self.pointer, keyword), message, contract)

    def children(self) -> Iterator["Node"]:
        """The subschemas written in this one that take part in validation."""
        for keyword, value in self.keywords.items():
            if keyword in drafts.ONE_SCHEMA:
                yield value
            elif keyword in drafts.SCHEMA_LIST:
                yield from value
            elif keyword in drafts.SCHEMA_MAP:
                yield from value.values()


class Reference:
    """A `$ref` or a dynamic one. The library sets `target`, which stays None for an address outside the folder."""

    __slots__ = ("fragment", "keyword", "node", "target", "uri", "written")

    def __init__(self, node: Node, keyword: str, written: str) -> None:
        self.node, self.keyword, self.written = node, keyword, written
        address, _, fragment = written.partition("#")
        self.uri, self.fragment = absolute(node.resource.uri, address), unquote(fragment)
        self.target: Node | None = None

    @property
    def is_unresolved(self) -> bool:
        return self.target is None and not drafts.METASCHEMA.fullmatch(self.uri)

    def finding(self, code: Problem, why: str, contract: str = "") -> Finding:
        return self.node.finding(code, self.keyword, f"{self.keyword} {spell(self.written)} {why}", contract)

    def target_from(self, route: Iterable[Node]) -> Node | None:
        """The target for a validation that came along `route`, where a dynamic anchor may override it."""
        if self.keyword == "$ref" or self.target is None:
            return self.target
        is_recursive = self.keyword == "$recursiveRef"
        keyword, mark = ("$recursiveAnchor", True) if is_recursive else ("$dynamicAnchor", self.fragment)
        for node in route if self.target.keywords.get(keyword) == mark else ():
            document, at = node.document, node.resource.pointer
            marked = document.nodes[at] if is_recursive else document.anchors.get((at, self.fragment))
            if marked and marked.keywords.get(keyword) == mark:
                return marked
        return self.target


def references_from(start: Iterable[Node], enters: Callable[[Node], bool]) -> Iterator[Reference]:
    """The references that validation can reach, going on through each target that it `enters`."""
    pending, seen = list(start), set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield from node.references
            pending += node.children()
            pending += (each.target for each in node.references if each.target and enters(each.target))


def absolute(base: str, address: str) -> str:
    address = quote(address, safe="%/:?@!$&'()*+,;=~[]")
    if not address or "://" in address:
        return address or base
    try:
        return urljoin(base, address)
    except ValueError:
        return address


class Document:
    """The nodes of one schema file, which must already satisfy its metaschema."""

    def __init__(self, source: Source, name: str, draft: Draft) -> None:
        self.source, self.name, self.draft = source, name, draft
        self.path_uri = FOLDER_URI + quote(name, errors="replace")
        self.nodes: dict[Pointer, Node] = {}
        self.definitions: dict[Node, None] = {}
        self.references: list[Reference] = []
        self.resources: dict[str, Node] = {}
        self.anchors: dict[tuple[Pointer, str], Node] = {}
        self.unchecked: list[tuple[Pointer, Resource, Json]] = []
        """Definitions under `$defs` in a draft whose metaschema does not look there."""
        self.root = self.add((), Resource(self.path_uri, (), draft), source.value)
        self.uri = self.root.resource.uri
        self.resources[self.uri] = self.root

    def add(self, pointer: Pointer, resource: Resource, written: Json) -> Node:
        node = self.nodes[pointer] = Node(self, pointer, resource, written)
        if not _NOT_LEAF[resource.draft].isdisjoint(node.keywords):
            self._grow(node)
        return node

    def _grow(self, node: Node) -> None:
        written, draft = node.written, node.resource.draft
        has_structure = not _STRUCTURE.isdisjoint(written)
        if has_structure:
            self._identify(node)
            draft = node.resource.draft
        ignored = drafts.RULES - {"$ref"} if "$ref" in written and draft <= Draft.V7 else frozenset()
        keywords: dict[str, Any] = {}
        node.keywords = keywords
        for keyword, value in written.items():
            if keyword in ignored or keyword in drafts.IGNORED[draft]:
                continue
            if keyword in _SUBSCHEMAS:
                keywords.update(self._subschemas(node, keyword, value))
                continue
            if keyword in drafts.REFERENCES:
                if not isinstance(value, str):
                    raise InputError(node.finding(Problem.BAD_SCHEMA, keyword, f"{keyword} must be a string"))
                node.references += (Reference(node, keyword, value),)
            keywords[keyword] = keywords[keyword] | value if keyword in keywords else value
        self.references += node.references
        if draft is Draft.V4:
            for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
                if keywords.pop(exclusive, False):
                    keywords[exclusive] = keywords.pop(bound)
        if has_structure:
            self._define(node)

    def _subschemas(self, node: Node, keyword: str, value: Json) -> Iterator[tuple[str, Any]]:
        at, resource, written = (*node.pointer, keyword), node.resource, node.written
        if keyword == "dependencies":
            names = {name: needs for name, needs in value.items() if isinstance(needs, list)}
            schemas = {name: self.add((*at, name), resource, value[name]) for name in value if name not in names}
            for modern, found in (("dependentRequired", names), ("dependentSchemas", schemas)):
                if found:
                    yield modern, node.keywords.get(modern, {}) | found
        elif keyword in drafts.SCHEMA_MAP:
            found = {name: self.add((*at, name), resource, schema) for name, schema in value.items()}
            yield keyword, node.keywords.get(keyword, {}) | found
        elif keyword == "additionalItems":
            if isinstance(written.get("items"), list):
                yield "items", self.add(at, resource, value)
        elif isinstance(value, list):
            members = [self.add((*at, index), resource, schema) for index, schema in enumerate(value)]
            yield "prefixItems" if keyword == "items" else keyword, members
        else:
            inner = self.add(at, resource, value)
            if keyword not in ("then", "else") or "if" in written:
                yield keyword, inner

    def _identify(self, node: Node) -> None:
        written, draft = node.written, node.resource.draft
        if node.pointer and isinstance(written.get("$schema"), str):
            draft = Draft.named(written["$schema"]) or draft
            if draft is not node.resource.draft and (
                faults := schema_faults(self.source, node.pointer, written, draft)
            ):
                raise InputError(*faults)
        names = [written.get(word) for word in ("$anchor", "$dynamicAnchor") if word not in drafts.IGNORED[draft]]
        own_id = written.get(draft.id_keyword)
        if isinstance(own_id, str) and not (node.pointer and "$ref" in written and draft <= Draft.V7):
            address, _, fragment = own_id.partition("#")
            names.append(fragment)
            if address:
                node.resource = Resource(absolute(node.resource.uri, address), node.pointer, draft)
                self.resources.setdefault(node.resource.uri, node)
        self.anchors |= {(node.resource.pointer, name): node for name in names if name}

    def _define(self, node: Node) -> None:
        for keyword in drafts.DEFINITIONS:
            if isinstance(definitions := node.written.get(keyword), dict):
                for name, written in definitions.items():
                    at = (*node.pointer, keyword, name)
                    if keyword == "$defs" and node.resource.draft <= Draft.V7:
                        self.unchecked.append((at, node.resource, written))
                    else:
                        self.definitions[self.add(at, node.resource, written)] = None
