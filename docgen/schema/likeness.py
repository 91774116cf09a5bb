"""How much two subschemas resemble each other. It only suggests what to compare with what, and proves nothing."""

from collections.abc import Hashable

from docgen.schema import drafts
from docgen.schema.applicators import keys
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.values import identity

Traits = frozenset[Hashable]


def traits(merged: MergedSchema) -> Traits:
    """The names of its fields and of theirs, and the assertions of itself and of each field."""
    found: set[Hashable] = set(_assertions(None, merged.subschemas))
    for name, nodes in merged.fields().items():
        found.add(name)
        found.update((name, inner) for inner in keys(nodes, "properties"))
        found.update(_assertions(name, nodes))
    return frozenset(found)


def likeness(one: Traits, other: Traits) -> float:
    """The share of their traits that both have, from 0 to 1."""
    shared = len(one & other)
    total = len(one) + len(other) - shared
    return shared / total if total else 0


def _assertions(name: str | None, nodes: list[Node]) -> list[Hashable]:
    found: list[Hashable] = []
    for node in nodes:
        for keyword in drafts.ASSERTIONS.intersection(node.keywords):
            found.append((name, keyword, identity(node.keywords[keyword])))
    return found
