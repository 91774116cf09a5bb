"""Objects and arrays for the sampler: the simplest one, then that one with each part probed in turn."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from docgen.examples import scalars
from docgen.examples.strings import matching
from docgen.schema.applicators import keys, names_in, of_field, of_item, under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.patterns import matches
from docgen.values import Json, identity

if TYPE_CHECKING:
    from docgen.examples.sampler import Sampler

Trail = tuple[object, ...]
"""The subschemas being sampled around this value, by which recursion is cut short."""
_LARGEST = 20_000


@dataclass
class _Container:
    sampler: "Sampler"
    shape: MergedSchema
    hints: list[Node]
    trail: Trail

    def _least(self, unit: str) -> int:
        return min(int(max(scalars.arguments(self.shape.subschemas, f"min{unit}"), default=0)), _LARGEST)

    def _sizes(self, unit: str) -> list[int]:
        return scalars.sizes(self.shape.subschemas + self.hints, unit, _LARGEST)


@dataclass
class Objects(_Container):
    declared: list[str]
    """The fields that the schema being sampled speaks of."""

    def __iter__(self) -> Iterator[Json]:
        required, declared, unnamed = self.shape.required(), self.declared, self._unnamed()
        spare = list(dict.fromkeys([*required, *declared, *unnamed]))
        base = self._filled({}, spare[: max(self._least("Properties"), len(required))])
        if not base.keys() >= set(required):
            return
        yield base
        starts = [base, *(self._filled(base, [name]) for name in keys(self.hints, "dependentSchemas"))]
        names = dict.fromkeys([*declared, *self._fair_names(), *unnamed])
        yield from _in_turn([self._probed(name, starts) for name in names])
        yield (full := self._filled(base, declared))
        yield from ({key: full[key] for key in full if key != name} for name in islice(full, 50))
        for size in self._sizes("Properties"):
            yield self._filled({}, [*spare, *(f"{unnamed[0]}{number}" for number in range(size))][:size])

    def _probed(self, name: str, starts: list[dict[str, Json]]) -> Iterator[Json]:
        for probe in self.sampler.probes(
            _for_field(self.shape.subschemas, name), _for_field(self.hints, name), self.trail
        ):
            yield from (self._filled(start | {name: probe}, []) for start in starts)

    def _fair_names(self) -> Iterator[str]:
        """Of the hints' fields. A new field of an open object is no break, so values that use it prove nothing."""
        declared = defaultdict(list)
        for name, node in (field for hint in self.hints for field in hint.keywords.get("properties", {}).items()):
            declared[name].append(node)
        for name in names_in(self.hints):
            is_new = name in declared and all(each.accepts_anything for each in _for_field(self.shape.subschemas, name))
            if not is_new or MergedSchema(declared[name]).is_never:
                yield name

    def _filled(self, start: dict[str, Json], names: list[str]) -> dict[str, Json]:
        """With these fields too, and those that any of them needs."""
        value, parts, pending = dict(start), list(self.shape.subschemas), [*start, *names]
        seen = set(pending)
        for name in pending:
            if name not in value and (found := self.sampler.simplest(_for_field(parts, name), self.trail)):
                value[name] = found[0]
            needs = [
                need for _, dependents in self.shape.each("dependentRequired") for need in dependents.get(name, ())
            ]
            if triggered := under(parts, "dependentSchemas", name):
                parts += (dependent := MergedSchema(triggered)).subschemas
                needs += dependent.required()
            pending += (need for need in needs if need not in seen)
            seen.update(needs)
        return value

    def _unnamed(self) -> list[str]:
        """Names for the entries of a map, and for a field that neither schema knows."""
        both = self.shape.subschemas + self.hints
        names = [
            name
            for pattern in keys(both, "patternProperties")
            for name in _telling(pattern, keys(both, "patternProperties"))
        ]
        names += ["x", "-"] if names else ["x"]
        own, others = under(self.shape.subschemas, "propertyNames"), under(self.hints, "propertyNames")
        if own or others:
            names += (
                name for name in islice(self.sampler.values(own, others, self.trail), 80) if isinstance(name, str)
            )
        known = set(names_in(both))
        return list(dict.fromkeys(name + "x" * max(map(len, known)) if name in known else name for name in names))


class Arrays(_Container):
    def __iter__(self) -> Iterator[Json]:
        least, sought = max(self._least("Items"), len(self._wanted)), under(self.hints, "contains")
        yield self._of_size(least)
        for index in range(self._head + 1):
            start = self._of_size(max(least, index + 1))
            own, others = _for_item(self.shape.subschemas, index), _for_item(self.hints, index) + sought
            for probe in self.sampler.probes(own, others, self.trail):
                yield [*start[:index], probe, *start[index + 1 :]]
                yield from ([probe] * size for size in [least, *self._sizes("Contains")] if sought)
        yield from map(self._of_size, [max(2, least), *self._sizes("Items")])

    @property
    def _wanted(self) -> list[Node]:
        """What the first items must be, for `contains` to hold."""
        counts = ((node, int(part.keywords.get("minContains", 1))) for part, node in self.shape.each("contains"))
        return [node for node, count in counts for _ in range(min(count, 9))]

    @property
    def _head(self) -> int:
        """How many items at the start have rules of their own."""
        return max(
            [len(self._wanted), *(len(under([node], "prefixItems")) for node in self.shape.subschemas + self.hints)]
        )

    def _of_size(self, size: int) -> list[Json]:
        sampler, own, is_unique = self.sampler, self.shape.subschemas, bool(self.shape.keywords.get("uniqueItems"))
        items: list[Json] = []
        for index in range(min(size, self._head)):
            nodes = _for_item(own, index) + self._wanted[index : index + 1]
            items += sampler.simplest(nodes, self.trail, 1 + index * is_unique)[-1:]
        left, rest = size - len(items), _for_item(own, self._head)
        if not left or not is_unique:
            return items + (sampler.simplest(rest, self.trail) * left if left else [])
        numbered = (
            each for number in range(2, size + 2) for each in (number, f"a{number}") if sampler.accepts(rest, each)
        )
        return list(
            {identity(each): each for each in chain(items, sampler.simplest(rest, self.trail, size), numbered)}.values()
        )[:size]


def _in_turn(streams: list[Iterator[Json]]) -> Iterator[Json]:
    """One value of each stream, then the next of each, until all have ended."""
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        for value in islice(stream, 1):
            yield value
            waiting.append(stream)


def _telling(pattern: str, patterns: list[str]) -> list[str]:
    """Names that match the pattern: one for each set of the other patterns that such a name can match too."""
    by_matches = {tuple(matches(each, name) for each in patterns[:20]): name for name in matching(pattern)[::-1]}
    return sorted(by_matches.values(), key=len)


def _for_field(nodes: list[Node], name: str) -> list[Node]:
    return of_field(nodes, name) or under(nodes, "unevaluatedProperties")


def _for_item(nodes: list[Node], index: int) -> list[Node]:
    return of_item(nodes, index) or under(nodes, "unevaluatedItems")
