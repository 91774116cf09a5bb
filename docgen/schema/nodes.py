"""A document as a tree of nodes, each spelt in the keywords of draft 2020-12 whatever its own draft."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from docgen.schema import drafts, uris
from docgen.schema.drafts import Draft
from docgen.values import Json, Pointer


class Resource(NamedTuple):
    """A part of a document with a base URI and a draft of its own."""

    uri: str
    pointer: Pointer
    draft: Draft


class Node:
    """One subschema, at `pointer` in its `document`.

    `written` is its JSON. `keywords` holds only what takes effect in its draft, with nodes in place of subschemas.
    So draft 4's `{"minimum": 3, "exclusiveMinimum": true}` has the keywords `{"exclusiveMinimum": 3}`.
    """

    __slots__ = ("document", "keywords", "pointer", "references", "resource", "written")

    def __init__(self, document: "Document", pointer: Pointer, resource: Resource, written: Json) -> None:
        self.document = document
        self.pointer = pointer
        self.resource = resource
        self.written = written
        self.keywords: dict[str, Any] = {} if isinstance(written, bool) else written
        self.references: tuple[Reference, ...] = ()

    @property
    def is_definition(self) -> bool:
        return self in self.document.definitions

    @property
    def is_leaf(self) -> bool:
        """Whether it has no subschema and no reference, and needed no respelling."""
        return self.keywords is self.written

    @property
    def accepts_anything(self) -> bool:
        return self.written is not False and drafts.RULES.isdisjoint(self.keywords)

    def holds(self, other: "Node") -> bool:
        """Whether `other` is this subschema, or is written inside it."""
        return other.document is self.document and other.pointer[: len(self.pointer)] == self.pointer

    def has_schemas_under(self, keyword: str) -> bool:
        """Even under an unknown keyword, a reference such as `#/parts/Pet` makes a schema of what it leads to."""
        pending = [((*self.pointer, keyword), self.written[keyword])]
        for pointer, value in pending:
            if pointer in self.document.nodes:
                return True
            if isinstance(value, list):
                value = dict(enumerate(value))
            if isinstance(value, dict):
                pending += [((*pointer, key), member) for key, member in value.items()]
        return False

    def children(self) -> Iterator["Node"]:
        """The subschemas written in this one that take part in validation."""
        for keyword, argument in self.keywords.items():
            if keyword in drafts.ONE_SCHEMA:
                yield argument
            elif keyword in drafts.SCHEMA_LIST:
                yield from argument
            elif keyword in drafts.SCHEMA_MAP:
                yield from argument.values()


class Reference:
    """A `$ref` or a dynamic reference. The registry sets `target`, which stays None for an outside address."""

    __slots__ = ("fragment", "keyword", "node", "target", "uri", "written")

    def __init__(self, node: Node, keyword: str, written: str) -> None:
        address, _, fragment = written.partition("#")
        self.node = node
        self.keyword = keyword
        self.written = written
        self.uri = uris.resolve(node.resource.uri, address)
        self.fragment = unquote(fragment)
        self.target: Node | None = None

    @property
    def is_unresolved(self) -> bool:
        """The drafts' metaschemas have no target, but the validators know them."""
        return self.target is None and not drafts.METASCHEMA.fullmatch(self.uri)

    def target_from(self, dynamic_scope: Iterable[Node]) -> Node | None:
        """The target for an evaluation that came through these subschemas: the outermost dynamic anchor wins."""
        if self.keyword == "$ref" or self.target is None or not self._is_dynamic_anchor(self.target):
            return self.target
        for node in dynamic_scope:
            anchored = self._anchored_in(node.document, node.resource)
            if anchored and self._is_dynamic_anchor(anchored):
                return anchored
        return self.target

    def _anchored_in(self, document: "Document", resource: Resource) -> Node | None:
        if self.keyword == "$recursiveRef":
            return document.nodes[resource.pointer]
        return document.anchors.get((resource.pointer, self.fragment))

    def _is_dynamic_anchor(self, node: Node) -> bool:
        if self.keyword == "$recursiveRef":
            return node.keywords.get("$recursiveAnchor") is True
        return node.keywords.get("$dynamicAnchor") == self.fragment


class Document:
    """One JSON value that holds schemas, and the nodes that `parsing` has made of them."""

    def __init__(self, name: str, value: Json, draft: Draft) -> None:
        self.name = name
        self.value = value
        self.draft = draft
        self.asserts_formats = True
        self.is_collection = False
        """Whether the value is no schema itself, as an API description is not. Then only `nodes` tell what it means."""
        self.repeats_an_id = False
        self.retrieval_uri = uris.of_name(name)
        self.nodes: dict[Pointer, Node] = {}
        self.definitions: dict[Node, None] = {}
        self.references: list[Reference] = []
        self.unread: list[tuple[Node, str]] = []
        """The keywords whose subschemas ask nothing where they stand, and so were not made nodes."""
        self.resources: dict[str, Node] = {}
        """By URI: the first that has it."""
        self.anchors: dict[tuple[Pointer, str], Node] = {}
        """By the pointer of the resource, and the anchor's name."""
        self._references_by_holder: dict[Pointer, list[Reference]] = defaultdict(list)
        self._references_indexed = 0

    @property
    def root(self) -> Node:
        return self.nodes[()]

    @property
    def uri(self) -> str:
        """Its `$id`, or else its retrieval URI."""
        return self.root.resource.uri

    def references_in(self, node: Node) -> list[Reference]:
        """Those written anywhere inside the node, whether or not validation reaches them."""
        if not node.pointer:
            return self.references
        for reference in self.references[self._references_indexed :]:
            pointer = reference.node.pointer
            for length in range(1, len(pointer) + 1):
                self._references_by_holder[pointer[:length]].append(reference)
        self._references_indexed = len(self.references)
        return self._references_by_holder.get(node.pointer, [])


def inner_subschemas(node: Node) -> list[Node]:
    """Those that the node holds, or refers to. One that it reaches in two ways comes twice."""
    targets = [reference.target for reference in node.references if reference.target]
    return [*node.children(), *targets]


def reachable_references(start: Iterable[Node], enters: Callable[[Node], bool]) -> Iterator[Reference]:
    """The references that validation can reach, going on through each target that it `enters`."""
    pending = list(start)
    seen: set[Node] = set()
    while pending:
        node = pending.pop()
        if node in seen:
            continue
        seen.add(node)
        pending += node.children()
        for reference in node.references:
            yield reference
            if reference.target and enters(reference.target):
                pending.append(reference.target)
