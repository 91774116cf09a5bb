"""What the generators of objects and of arrays share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from docgen.examples import bounds
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.values import Json

Trail = tuple[object, ...]
"""The subschemas being sampled around a value, by which recursion is cut short."""

_LARGEST = 20_000


class MemberSampler(Protocol):
    """Where a container gets the values of its fields or items. `Sampler` is one, and explains each method."""

    def values(self, nodes: list[Node], rivals: list[Node], trail: Trail) -> Iterator[Json]: ...
    def simplest(self, nodes: list[Node], trail: Trail, most: int = 1) -> list[Json]: ...
    def probes(self, nodes: list[Node], rivals: list[Node], trail: Trail) -> Iterator[Json]: ...
    def accepts(self, nodes: list[Node], value: Json) -> bool: ...


@dataclass
class Containers:
    """Candidate objects or arrays for a merged schema, made to test the rules of the hints."""

    sampler: MemberSampler
    merged: MergedSchema
    hints: list[Node]
    trail: Trail

    @property
    def own(self) -> list[Node]:
        return self.merged.subschemas

    def least_size(self, unit: str) -> int:
        return bounds.least_size(self.own, unit, _LARGEST)

    def edge_sizes(self, unit: str) -> list[int]:
        return bounds.edge_sizes(self.own + self.hints, unit, _LARGEST)
