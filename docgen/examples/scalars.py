"""Candidate numbers and strings, at the edges that a schema's `own` subschemas and the `hints` draw."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from docgen.examples import formats
from docgen.examples.bounds import arguments, edge_sizes, least_size
from docgen.examples.regexes import matching
from docgen.schema.nodes import Node
from docgen.values import Json

_LONGEST = 2_000_000
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_PLAIN_STRINGS = ("", "a", "b", "A", "0", " ", "-", "é", "\n", "(")


def spelt_out(nodes: list[Node]) -> Iterator[Json]:
    """The scalars that the subschemas themselves give, in `enum`, `examples`, `const` and `default`."""
    for node in nodes:
        values = list(node.keywords.get("enum", ()))
        if isinstance(node.keywords.get("examples"), list):
            values += node.keywords["examples"]
        values += [node.keywords[keyword] for keyword in ("const", "default") if keyword in node.keywords]
        yield from (value for value in values if not isinstance(value, dict | list))


def numbers(own: list[Node], hints: list[Node]) -> Iterator[Json]:
    """The multiples of each step around zero and each bound; then the bounds, and the points halfway between them."""
    edges = sorted({0, *arguments(own + hints, *_BOUNDS)})
    steps = [*arguments(own, "multipleOf"), 1, Decimal("0.5"), *arguments(hints, "multipleOf")]
    for step in steps:
        for edge in sorted(edges, key=abs):
            steps_to_edge = math.floor(Fraction(edge) / Fraction(step))
            for offset in (0, 1, -1, 2, -2, 3):
                yield _integer_if_whole((steps_to_edge + offset) * step)
    yield from edges
    for low, high in pairwise(edges):
        yield _integer_if_whole((Decimal(low) + high) / 2)


def _integer_if_whole(number: int | Decimal) -> int | Decimal:
    return int(number) if number == int(number) else number


def strings(own: list[Node], hints: list[Node]) -> Iterator[str]:
    """Short strings of many sorts, and then strings of each length at which a bound starts or stops to hold."""
    least = least_size(own, "Length", _LONGEST)
    patterns = arguments(own, "pattern")
    seeds = _seeds(own, hints, least)
    for seed in seeds:
        yield seed.ljust(least, seed[-1:] or "a")
        yield seed.ljust(least, "a")
    if patterns:
        # A pattern with no anchor lets these through, and the same pattern with anchors does not.
        yield f"{seeds[0]}!"
        yield f"!{seeds[0]}"
    for length in edge_sizes(own + hints, "Length", _LONGEST):
        for pattern in patterns:
            yield from matching(pattern, length)[:2]
        for name in arguments(own, "format"):
            yield from formats.stretched(name, length)
        for seed in seeds[:2]:
            yield seed.ljust(length, "a")
            yield seed.rjust(length, "a")


def _seeds(own: list[Node], hints: list[Node], length: int) -> list[str]:
    """Strings to start from, those most likely to be valid first."""
    seeds: list[str] = []
    for name in arguments(own, "format"):
        seeds += formats.SAMPLES.get(name, ())
    for pattern in arguments(own, "pattern"):
        seeds += matching(pattern, length)
    seeds += _PLAIN_STRINGS
    for pattern in arguments(hints, "pattern"):
        seeds += matching(pattern, length)[:3]
    for name in arguments(hints, "format"):
        seeds += formats.SAMPLES.get(name, ())
    return seeds
