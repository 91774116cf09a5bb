"""Candidate objects."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from docgen.examples.containers import Containers
from docgen.examples.regexes import matching
from docgen.schema.applicators import keys, names_in, of_field, under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.patterns import matches
from docgen.values import Json

_MOST_LEFT_OUT = 50
_MOST_PROPERTY_NAMES = 80
_MOST_PATTERNS_COMPARED = 20
_ON_FIELDS = frozenset({"properties", "patternProperties", "additionalProperties", "unevaluatedProperties"})
_DEPENDENCIES = frozenset({"dependentRequired", "dependentSchemas"})


@dataclass
class Objects(Containers):
    """The smallest object; that one with each field probed; the fullest, less each field; one of each edge size."""

    declared: list[str]
    """The fields that the schema being sampled speaks of."""

    def __iter__(self) -> Iterator[Json]:
        required = self.merged.required()
        undeclared = self._undeclared_names()
        usable = list(dict.fromkeys([*required, *self.declared, *undeclared]))
        least = max(self.least_size("Properties"), len(required))
        smallest = self._filled({}, usable[:least])
        if any(name not in smallest for name in required):
            return
        yield smallest

        # A rule under `dependentSchemas` is tested only by an object that has the field on which it depends.
        starts = [smallest]
        starts += [self._filled(smallest, [name]) for name in keys(self.hints, "dependentSchemas")]
        names = dict.fromkeys([*self.declared, *self._hinted_names(), *undeclared])
        yield from _in_turn([self._probed(name, starts) for name in names])

        fullest = self._filled(smallest, self.declared)
        yield fullest
        for left_out in islice(fullest, _MOST_LEFT_OUT):
            yield {name: value for name, value in fullest.items() if name != left_out}

        for size in self.edge_sizes("Properties"):
            numbered = [f"{undeclared[0]}{number}" for number in range(size)]
            yield self._filled({}, (usable + numbered)[:size])

    def _probed(self, name: str, starts: list[dict[str, Json]]) -> Iterator[Json]:
        """Each of the starting objects, with each probing value in this field."""
        own = _field_subschemas(self.own, name)
        rivals = _field_subschemas(self._hints_on_fields, name)
        has_dependencies = not _DEPENDENCIES.isdisjoint(self.merged.keywords)
        for probe in self.sampler.probes(own, rivals, self.trail):
            for start in starts:
                probed = start | {name: probe}
                yield self._filled(probed, []) if has_dependencies else probed

    @cached_property
    def _hints_on_fields(self) -> list[Node]:
        return [hint for hint in self.hints if not _ON_FIELDS.isdisjoint(hint.keywords)]

    def _hinted_names(self) -> Iterator[str]:
        """The hints' fields. A new field of an open object is no break, so it is left out unless they forbid it."""
        hinted = defaultdict(list)
        for hint in self.hints:
            for name, node in hint.keywords.get("properties", {}).items():
                hinted[name].append(node)
        for name in names_in(self.hints):
            is_new = name in hinted and all(node.accepts_anything for node in _field_subschemas(self.own, name))
            if not is_new or MergedSchema(hinted[name]).is_never:
                yield name

    def _filled(self, start: dict[str, Json], names: list[str]) -> dict[str, Json]:
        """The object with these fields too, and those that any of its fields depends on, each at its simplest."""
        filled = dict(start)
        subschemas = list(self.own)
        pending = [*start, *names]
        seen = set(pending)
        for name in pending:
            if name not in filled:
                for value in self.sampler.simplest(_field_subschemas(subschemas, name), self.trail):
                    filled[name] = value
            needed = []
            for _, dependencies in self.merged.each("dependentRequired"):
                needed += dependencies.get(name, ())
            if triggered := under(subschemas, "dependentSchemas", name):
                dependent = MergedSchema(triggered)
                subschemas += dependent.subschemas
                needed += dependent.required()
            pending += [other for other in needed if other not in seen]
            seen.update(needed)
        return filled

    def _undeclared_names(self) -> list[str]:
        """Names for the entries of a map, and for a field that neither schema knows. There is at least one."""
        both = self.own + self.hints
        patterns = keys(both, "patternProperties")
        names = []
        for pattern in patterns:
            names += _names_matching(pattern, patterns)
        names += ["x", "-"] if names else ["x"]

        own = under(self.own, "propertyNames")
        rivals = under(self.hints, "propertyNames")
        if own or rivals:
            values = islice(self.sampler.values(own, rivals, self.trail), _MOST_PROPERTY_NAMES)
            names += [value for value in values if isinstance(value, str)]

        taken = set(names_in(both))
        return list(dict.fromkeys(_unlike(taken, name) for name in names))


def _field_subschemas(nodes: list[Node], name: str) -> list[Node]:
    return of_field(nodes, name) or under(nodes, "unevaluatedProperties")


def _unlike(taken: set[str], name: str) -> str:
    """The name, or if it is taken, one that starts with it and is longer than all that are."""
    if name not in taken:
        return name
    return name + "x" * max(map(len, taken))


def _names_matching(pattern: str, patterns: list[str]) -> list[str]:
    """Names that match the pattern: one for each set of the other patterns that such a name can match too."""
    by_matches = {}
    for name in reversed(matching(pattern)):
        matched = tuple(matches(other, name) for other in patterns[:_MOST_PATTERNS_COMPARED])
        by_matches[matched] = name
    return sorted(by_matches.values(), key=len)


def _in_turn(streams: list[Iterator[Json]]) -> Iterator[Json]:
    """One value of each stream, then the next of each, so that no field uses up the work of the others."""
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        for value in stream:
            yield value
            waiting.append(stream)
            break
