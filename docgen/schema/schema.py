"""A whole schema: the subschema at which validation starts, with all that it needs."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from docgen.schema.nodes import Document, Node, Reference, reachable_references


class Schema:
    """`root` may be anywhere in its document, as `#/$defs/Order` is. That document is the first of `documents`."""

    def __init__(self, root: Node, documents: Sequence[Document]) -> None:
        self.root = root
        self.documents = documents

    @property
    def is_whole_document(self) -> bool:
        return not self.root.pointer

    @cached_property
    def takes_documents_whole(self) -> bool:
        """Whether any validator can be given the documents as they are: each is a schema, and no `$id` is ambiguous."""
        if not self.is_whole_document or any(each.is_collection or each.repeats_an_id for each in self.documents):
            return False
        taken = {document.uri for document in self.documents}
        for document in self.documents:
            embedded = document.resources.keys() - {document.uri}
            if not taken.isdisjoint(embedded):
                return False
            taken |= embedded
        references = chain.from_iterable(document.references for document in self.documents)
        return not any(map(self._leads_into_other_file, references))

    def _leads_into_other_file(self, reference: Reference) -> bool:
        """By an `$id` inside that file. A validator would ask for a file of that address."""
        target = reference.target
        if target is None or target.document in (reference.node.document, self.root.document):
            return False
        return reference.uri != target.document.uri and reference.uri in target.document.resources

    @cached_property
    def parts(self) -> list[Node]:
        """The pieces of JSON that it is made of, the root first.

        Unless it takes its documents whole, it needs only the subschemas that it refers to.
        """
        if self.takes_documents_whole:
            return [document.root for document in self.documents]
        parts = [self.root]
        taken = {(self.root.document, self.root.pointer)}
        for part in parts:
            for reference in part.document.references_in(part):
                target = reference.target_from([self.root])
                if target and taken.isdisjoint(_enclosing(target)):
                    taken.add((target.document, target.pointer))
                    parts.append(target)
        return parts

    @cached_property
    def references(self) -> list[Reference]:
        """All that are written in its parts."""
        return [reference for part in self.parts for reference in part.document.references_in(part)]

    @cached_property
    def definitions(self) -> dict[Node, None]:
        """Those that are written inside the root."""
        definitions = self.root.document.definitions
        if self.is_whole_document:
            return definitions
        return {node: None for node in definitions if node is not self.root and self.root.holds(node)}

    @cached_property
    def dynamic_references(self) -> set[Reference]:
        return {reference for reference in self.references if reference.keyword != "$ref"}

    def unresolved_references(self) -> list[Reference]:
        """Those to outside addresses that validation can reach. With any, no verdict is whole."""
        if not any(reference.is_unresolved for reference in self.references):
            return []
        reachable = reachable_references([self.root], enters=lambda _: True)
        return [reference for reference in reachable if reference.is_unresolved]

    def nodes(self) -> Iterator[Node]:
        """Every subschema of its parts."""
        for part in self.parts:
            yield from nodes_in(part)


def nodes_in(part: Node) -> Iterator[Node]:
    """The subschema, and all that are written inside it."""
    nodes = part.document.nodes
    if not part.pointer:
        yield from nodes.values()
        return
    pending = [(part.pointer, part.written)]
    while pending:
        pointer, written = pending.pop()
        if pointer in nodes:
            yield nodes[pointer]
        if isinstance(written, dict):
            pending += [((*pointer, key), member) for key, member in reversed(written.items())]
        elif isinstance(written, list):
            pending += reversed([((*pointer, index), member) for index, member in enumerate(written)])


def _enclosing(node: Node) -> Iterator[tuple[Document, tuple[str | int, ...]]]:
    for length in range(len(node.pointer) + 1):
        yield node.document, node.pointer[:length]
