"""Candidate arrays."""

from collections.abc import Iterator
from functools import cached_property

from docgen.examples.containers import Containers
from docgen.schema.applicators import of_item, prefix_length, under
from docgen.schema.nodes import Node
from docgen.values import Json, distinct

_MOST_CONTAINED = 9


class Arrays(Containers):
    """The shortest array; one with each position probed; one of each edge size.

    The *head* of an array is the items at its start that have rules of their own. One set of rules holds for the rest.
    """

    def __iter__(self) -> Iterator[Json]:
        least = max(self.least_size("Items"), len(self._contained))
        yield self._of_size(least)
        for index in range(self._head_length + 1):
            yield from self._probed(index, least)
        for size in [max(2, least), *self.edge_sizes("Items")]:
            yield self._of_size(size)

    @cached_property
    def _contained(self) -> list[Node]:
        """What the first items must be, for `contains` to hold."""
        contained = []
        for node, subschema in self.merged.each("contains"):
            count = int(node.keywords.get("minContains", 1))
            contained += [subschema] * min(count, _MOST_CONTAINED)
        return contained

    @cached_property
    def _head_length(self) -> int:
        return max(len(self._contained), prefix_length(self.own + self.hints))

    def _probed(self, index: int, least: int) -> Iterator[Json]:
        """Arrays with each probing value at this index. To test a `contains`, also arrays of that value alone."""
        start = self._of_size(max(least, index + 1))
        sought = under(self.hints, "contains")
        own = _item_subschemas(self.own, index)
        rivals = _item_subschemas(self.hints, index) + sought
        for probe in self.sampler.probes(own, rivals, self.trail):
            yield [*start[:index], probe, *start[index + 1 :]]
            if sought:
                for size in [least, *self.edge_sizes("Contains")]:
                    yield [probe] * size

    def _of_size(self, size: int) -> list[Json]:
        """The simplest array of this size, or a shorter one if too few items are found."""
        is_unique = bool(self.merged.keywords.get("uniqueItems"))
        head = self._head(size, is_unique)
        missing = size - len(head)
        if not missing:
            return head
        rest = _item_subschemas(self.own, self._head_length)
        if not is_unique:
            return head + self.sampler.simplest(rest, self.trail) * missing
        items = head + self.sampler.simplest(rest, self.trail, size)
        for number in range(2, size + 2):
            items += [item for item in (number, f"a{number}") if self.sampler.accepts(rest, item)]
        return distinct(items)[:size]

    def _head(self, size: int, is_unique: bool) -> list[Json]:
        items = []
        for index in range(min(size, self._head_length)):
            nodes = _item_subschemas(self.own, index) + self._contained[index : index + 1]
            # Items that must differ take the first simplest value, the second, and so on.
            rank = index + 1 if is_unique else 1
            items += self.sampler.simplest(nodes, self.trail, rank)[-1:]
        return items


def _item_subschemas(nodes: list[Node], index: int) -> list[Node]:
    return of_item(nodes, index) or under(nodes, "unevaluatedItems")
