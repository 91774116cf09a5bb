"""What can be told of a subschema at a glance: which others it is plainly apart from, and which it resembles."""

from collections.abc import Callable, Hashable
from functools import cache, cached_property

from docgen.meaning.shapes import Shape, Types, common_types, merged
from docgen.schema import drafts
from docgen.schema.nearby import declares, keys
from docgen.schema.nodes import Node
from docgen.values import identity


class Sketch:
    def __init__(self, shape: Shape) -> None:
        self._shape, self._required = shape, set(shape.required())
        self._values = _identities(shape)
        self._closed = [part for part, rest in shape.each("additionalProperties") if rest.written is False]

    def excludes(self, other: "Sketch", around: "Sketch | None" = None) -> bool:
        """True is a proof that no value matches both, among those that `around` accepts."""
        around = around or self
        shared = common_types(common_types(self._types, other._types), around._types)
        if shared == () or (self._values and other._values and self._values.isdisjoint(other._values)):
            return True
        return shared == ("object",) and any(
            (name in self._tags and name in other._tags and self._tags[name].isdisjoint(other._tags[name]))
            or self._forbids(name)
            or other._forbids(name)
            for name in self._required | other._required | around._required
        )

    def _forbids(self, name: str) -> bool:
        return any(not declares(part, name) for part in self._closed)

    def likeness(self, other: "Sketch") -> float:
        """From 0 to 1. It only suggests what to compare with what, and proves nothing."""
        shared = len(self.traits & other.traits)
        return shared / (len(self.traits) + len(other.traits) - shared or 1)

    @cached_property
    def traits(self) -> frozenset[Hashable]:
        """The names of its fields and of theirs, and the plain rules of itself and of each field."""
        fields = self._shape.fields()
        inner = ((name, inner) for name, nodes in fields.items() for inner in keys(nodes, "properties"))
        rules = (
            (name, word, identity(node.keywords[word]))
            for name, nodes in ((None, self._shape.parts), *fields.items())
            for node in nodes
            for word in drafts.ASSERTIONS.intersection(node.keywords)
        )
        return frozenset((*fields, *inner, *rules))

    @cached_property
    def _types(self) -> Types | None:
        types = self._shape.types
        for union in self._shape.unions():
            if all(kinds := [merged([branch]).types for branch in union.branches]):
                types = common_types(types, tuple({name: None for each in kinds for name in each or ()}))
        return types

    @cached_property
    def _tags(self) -> dict[str, set[Hashable]]:
        """The values of each field that allows only listed ones."""
        return {name: values for name, nodes in self._shape.fields().items() if (values := _identities(merged(nodes)))}


def sketcher() -> Callable[[Node], Sketch]:
    """Sketches each subschema once, for as long as the caller keeps it."""
    return cache(lambda node: Sketch(merged([node])))


def _identities(shape: Shape) -> set[Hashable] | None:
    return None if (values := shape.values) is None else set(map(identity, values))
