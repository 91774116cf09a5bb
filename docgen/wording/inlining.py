"""Which references one page expands in place, and where it links the others."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.file_names import FileName
from docgen.schema import drafts
from docgen.schema.analysis import Analyser
from docgen.schema.nodes import Node, Reference
from docgen.schema.schema import Schema
from docgen.validation.blame import Blame
from docgen.wording.addresses import contract_page, exact, slug
from docgen.wording.text import Code, Link, Span, WebLink

# Sizes, in subschemas once expanded. Since a shared definition is repeated only below them, a page grows in step
# with its schema.
SMALL = 8
SMALL_BASE = 40


class InliningPolicy:
    """`visible`, `own`, `brief` and `expanded` each follow references for a merged schema, some further than others."""

    def __init__(self, catalog: Catalog, schema: Schema, page: str = "") -> None:
        """Words that are for no `page` of the site may show what is withheld from it."""
        self.catalog = catalog
        self.schema = schema
        self.root = schema.root
        self.page = page
        self.analyser = Analyser(self.visible)
        self.linked: set[Node] = set()
        self.wanted: deque[Node] = deque()
        """The definitions to which a link was made, in that order. Each needs a table."""
        self._sizes: dict[Node, int] = {}
        self._holder = catalog.holder(self.root)

    def withholder(self, node: Node) -> Contract | None:
        """The withheld contract that keeps the subschema off this page."""
        withholder = self.catalog.withholder(node) if self.page else None
        return None if withholder is self._holder else withholder

    @property
    def is_all_visible(self) -> bool:
        """Whether the schema's JSON holds nothing that is withheld from this page."""
        return not self.page or self.catalog.withholders_of(self.schema) <= {self._holder}

    def blame(self, start: Node | None = None) -> Blame:
        """For the errors of the root, or of the subschema `start`."""
        return Blame(start or self.root, self.analyser, lambda node: self.withholder(node) is not None)

    def visible(self, reference: Reference) -> Node | None:
        """The target, wherever it lives, unless it is withheld."""
        target = reference.target_from([self.root])
        return None if target is None or self.withholder(target) else target

    def own(self, reference: Reference) -> Node | None:
        """The target, if it is for this page to show."""
        target = self.visible(reference)
        if target is None or target is self.root or self._other_page(target):
            return None
        return target

    def brief(self, reference: Reference) -> Node | None:
        """The target, if it is small enough to repeat."""
        target = self.own(reference)
        return target if target and self.size(target) <= SMALL else None

    def expanded(self, reference: Reference) -> Node | None:
        """The target, if a row should show it in place."""
        target = self.own(reference)
        if target is None:
            return None
        limit = SMALL_BASE if _is_extended(reference.node) else SMALL
        is_used_once = self.uses[target] == 1 and target not in self.linked and not target.holds(reference.node)
        return target if is_used_once or self.size(target) <= limit else None

    def link(self, reference: Reference) -> Span:
        """To where the target is shown. A definition of this page is then `wanted`."""
        target = reference.target_from([self.root])
        if target is None:
            address = reference.written
            return WebLink((address,), address) if address.startswith(("http://", "https://")) else Code(address)
        if withholder := self.withholder(target):
            return withholder.id
        if target in self.roots:
            return Link((self.page.partition("/")[2] or "the whole schema",), self.page, "field")
        if owner := self._other_page(target):
            return self._link_to_other_page(owner, target)
        self.linked.add(target)
        self.wanted.append(target)
        return Link((name_of(target),), self.page, definition_anchor(target, self.root))

    def _other_page(self, target: Node) -> Contract | None:
        """The other contract whose page has a place for the target: its head, or one of its definitions."""
        owner = self.catalog.page_owner(target)
        if owner is None:
            return None
        home = self.catalog.root(owner)
        has_own_place = target is home or target.is_definition
        return owner if has_own_place and home is not self.root else None

    def _link_to_other_page(self, owner: Contract, target: Node) -> Link:
        name = slug(self.catalog, owner)
        page = contract_page(self.catalog, owner)
        home = self.catalog.root(owner)
        if home is None or target is home:
            return Link((name,), page)
        return Link((f"{name}#{name_of(target)}",), page, definition_anchor(target, home))

    @cached_property
    def roots(self) -> list[Node]:
        """The root, and the definitions of which it is a mere alias, as it is for a recursive Pydantic model."""
        roots = [self.root]
        while drafts.RULES.intersection(roots[-1].keywords) == {"$ref"}:
            target = self.own(roots[-1].references[0])
            if target is None:
                break
            roots.append(target)
        return roots

    @cached_property
    def uses(self) -> Counter[Node]:
        """In how many places each subschema applies, among those that this page shows."""
        uses = Counter([self.root])
        pending = [self.root, *self.schema.definitions]
        seen = set()
        while pending:
            node = pending.pop()
            if node not in seen:
                seen.add(node)
                inner = list(self._inner(node))
                pending += inner
                uses.update(inner)
        return uses

    def size(self, node: Node) -> int:
        """Counted only as far as `SMALL_BASE`, which a recursive schema always passes."""
        if node not in self._sizes:
            size = 0
            pending = [node]
            while pending and size <= SMALL_BASE:
                subschema = pending.pop()
                size += _own_size(subschema)
                pending += self._inner(subschema)
            self._sizes[node] = size
        return self._sizes[node]

    def _inner(self, node: Node) -> Iterator[Node]:
        yield from node.children()
        yield from filter(None, map(self.own, node.references))


def _own_size(node: Node) -> int:
    """Long lists and long descriptions take the room of several rows."""
    values = len(node.keywords.get("enum", ()))
    required = len(node.keywords.get("required", ()))
    characters = len(node.keywords.get("description", ""))
    return 1 + values // 10 + required // 10 + characters // 400


def _is_extended(referrer: Node) -> bool:
    """Whether the target of a reference here is a base, to which the schema around it adds fields."""
    around = referrer
    if referrer.pointer[-2:-1] == ("allOf",):
        around = referrer.document.nodes.get(referrer.pointer[:-2], referrer)
    return any("properties" in node.keywords for node in (around, *around.keywords.get("allOf", ())))


def name_of(definition: Node) -> str:
    if not definition.pointer:
        return FileName.of(definition.document.name).stem
    *around, last = map(str, definition.pointer)
    if definition.is_definition or drafts.RULES.isdisjoint(around):
        return last or '""'
    telling = [step for step in around if step not in (*drafts.DEFINITIONS, "properties")]
    return ".".join([*telling, last])


def definition_anchor(definition: Node, home: Node) -> str:
    """On the page of the schema at `home`. Other pages link to it too, so it depends only on where both are written."""
    if definition.document is not home.document:
        return _anchor("at", (definition.document.name, *definition.pointer))
    if not home.holds(definition):
        return _anchor("at", definition.pointer)
    steps = definition.pointer[len(home.pointer) :]
    keyword = "$defs" if "$defs" in home.keywords else "definitions"
    if steps[:1] == (keyword,):
        return _anchor("def", steps[1:])
    return _anchor("at", definition.pointer)


def _anchor(prefix: str, steps: tuple[str | int, ...]) -> str:
    return f"{prefix}-" + ":".join(exact(str(step)) for step in steps)
