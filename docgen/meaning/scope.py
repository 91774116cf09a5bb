"""Which references one page expands in place, and where it links the others."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property

from docgen.meaning.addresses import contract_page, exact, slug
from docgen.meaning.shapes import Shape, Types, common_types
from docgen.meaning.text import Code, Link, Span, WebLink
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract, FileName
from docgen.schema import drafts
from docgen.schema.nodes import Document, Node, Reference
from docgen.values import type_of

# Sizes, in subschemas once expanded. Since a shared definition is repeated only below them, a page grows in step
# with its schema.
SMALL = 8
SMALL_BASE = 40


class Scope:
    def __init__(self, catalog: Catalog, document: Document, page: str = "") -> None:
        """Words that are for no `page` of the site may show what is withheld from it."""
        self.catalog, self.document, self.page = catalog, document, page
        self.linked: set[Node] = set()
        self.wanted: deque[Node] = deque()
        """The definitions to which a link was made, in that order. Each needs a table."""
        self._sizes: dict[Node, int] = {}
        self._kinds: dict[Node, Types | None] = {}

    def withholder(self, document: Document) -> Contract | None:
        return self.catalog.withholder(document) if self.page and document is not self.document else None

    def visible(self, reference: Reference) -> Node | None:
        """The target, wherever it lives, unless it is withheld."""
        target = reference.target_from([self.document.root])
        return None if target is None or self.withholder(target.document) else target

    def own(self, reference: Reference) -> Node | None:
        """The target, if it is for this page to show."""
        target = self.visible(reference)
        if target is None or target is self.document.root:
            return None
        has_own_place = target.is_definition or not target.pointer
        is_elsewhere = target.document is not self.document and self.catalog.page_owner(target.document)
        return None if has_own_place and is_elsewhere else target

    def brief(self, reference: Reference) -> Node | None:
        """The target, if it is small enough to repeat."""
        target = self.own(reference)
        return target if target and self.size(target) <= SMALL else None

    def expanded(self, reference: Reference) -> Node | None:
        """The target, if a row should show it in place."""
        if (target := self.own(reference)) is None:
            return None
        limit = SMALL_BASE if _adds_fields(reference.node) else SMALL
        is_single = self.uses[target] == 1 and target not in self.linked
        return target if is_single or self.size(target) <= limit else None

    def link(self, reference: Reference) -> Span:
        target = reference.target_from([self.document.root])
        if target is None:
            address = reference.written
            return WebLink((address,), address) if address.startswith(("http://", "https://")) else Code(address)
        if withholder := self.withholder(target.document):
            return withholder.id
        if target in self.roots:
            return Link((self.page.partition("/")[2] or "the whole schema",), self.page, "field")
        if not self.own(reference) and (owner := self.catalog.page_owner(target.document)):
            name, page = slug(self.catalog, owner), contract_page(self.catalog, owner)
            if not target.pointer:
                return Link((name,), page)
            return Link((f"{name}#{name_of(target)}",), page, definition_anchor(target, target.document))
        self.linked.add(target)
        self.wanted.append(target)
        return Link((name_of(target),), self.page, definition_anchor(target, self.document))

    @cached_property
    def roots(self) -> list[Node]:
        """The root, and the definitions of which it is a mere alias, as it is for a recursive Pydantic model."""
        roots = [node := self.document.root]
        while drafts.RULES.intersection(node.keywords) == {"$ref"} and (target := self.own(node.references[0])):
            roots.append(node := target)
        return roots

    @cached_property
    def uses(self) -> Counter[Node]:
        """In how many places each subschema applies, among those that this page shows."""
        uses = Counter([self.document.root])
        pending, seen = [self.document.root, *self.document.definitions], set()
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                pending += (inner := [*self._inner(node)])
                uses.update(inner)
        return uses

    def size(self, node: Node) -> int:
        """Counted only as far as `SMALL_BASE`, which a recursive schema always passes."""
        if node not in self._sizes:
            size, pending = 0, [node]
            while pending and size <= SMALL_BASE:
                keywords = (part := pending.pop()).keywords
                size += 1 + len(keywords.get("enum", ())) // 10 + len(keywords.get("description", "")) // 400
                size += len(keywords.get("required", ())) // 10
                pending += self._inner(part)
            self._sizes[node] = size
        return self._sizes[node]

    def _inner(self, node: Node) -> Iterator[Node]:
        yield from node.children()
        yield from filter(None, map(self.own, node.references))

    def kinds(self, node: Node, depth: int = 0) -> Types | None:
        """The types of the values that the node may accept, seen through references and unions."""
        if node not in self._kinds and depth < SMALL_BASE:
            self._kinds[node] = None
            shape = Shape([node], self.visible)
            values = shape.values
            kinds = shape.types if values is None else tuple(dict.fromkeys(map(type_of, values)))
            for union in shape.unions():
                kinds = common_types(kinds, self.kinds_of_any(union.branches, depth + 1))
            self._kinds[node] = kinds
        return self._kinds.get(node)

    def kinds_of_any(self, branches: list[Node], depth: int = 0) -> Types | None:
        each = [self.kinds(branch, depth) for branch in branches]
        return None if None in each else tuple(dict.fromkeys(name for some in each for name in some or ()))


def _adds_fields(site: Node) -> bool:
    """Whether a reference here is a base that the schema around it extends."""
    around = site.document.nodes.get(site.pointer[:-2], site) if site.pointer[-2:-1] == ("allOf",) else site
    return any("properties" in part.keywords for part in (around, *around.keywords.get("allOf", ())))


def name_of(definition: Node) -> str:
    if not definition.pointer:
        return FileName.of(definition.document.name).stem
    *around, last = map(str, definition.pointer)
    if definition.is_definition or drafts.RULES.isdisjoint(around):
        return last or '""'
    return ".".join([*(step for step in around if step not in ("$defs", "definitions", "properties")), last])


def definition_anchor(definition: Node, home: Document) -> str:
    """Other pages link to it too, so it depends on nothing but where the definition is written."""
    document, steps = definition.document, definition.pointer
    folder = "$defs" if "$defs" in document.root.keywords else "definitions"
    if document is home and steps[0] == folder:
        return "def-" + ":".join(exact(str(step)) for step in steps[1:])
    file = [] if document is home else [document.name]
    return "at-" + ":".join(exact(str(step)) for step in (*file, *steps))
