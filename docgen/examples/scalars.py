"""Numbers and strings at the edges that two schemas draw."""

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from docgen.examples.strings import FORMATS, matching, stretched
from docgen.schema.nodes import Node
from docgen.values import Json

_LONGEST = 2_000_000
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")


def arguments(nodes: list[Node], *keywords: str) -> list[Json]:
    return list(dict.fromkeys(node.keywords[word] for node in nodes for word in keywords if word in node.keywords))


def sizes(nodes: list[Node], unit: str, most: int) -> list[int]:
    """The sizes on and beside each `min` and `max` bound of the unit."""
    bounds = map(int, arguments(nodes, f"min{unit}", f"max{unit}"))
    return sorted({size for bound in bounds for size in (bound - 1, bound, bound + 1) if 0 <= size <= most})


def named(nodes: list[Node]) -> Iterator[Json]:
    """The scalars that the subschemas themselves spell out."""
    for written in (node.keywords for node in nodes):
        examples = written["examples"] if isinstance(written.get("examples"), list) else ()
        found = [
            *written.get("enum", ()),
            *examples,
            *(written[word] for word in ("const", "default") if word in written),
        ]
        yield from (value for value in found if not isinstance(value, dict | list))


def numbers(own: list[Node], hints: list[Node]) -> Iterator[Json]:
    edges = sorted({0, *arguments(own + hints, *_BOUNDS)})
    steps = [*arguments(own, "multipleOf"), 1, Decimal("0.5"), *arguments(hints, "multipleOf")]
    for step in steps:
        for edge in sorted(edges, key=abs):
            near = math.floor(Fraction(edge) / Fraction(step))
            yield from (_tidy((near + offset) * step) for offset in (0, 1, -1, 2, -2, 3))
    yield from edges
    yield from (_tidy((Decimal(low) + high) / 2) for low, high in pairwise(edges))


def _tidy(number: int | Decimal) -> int | Decimal:
    return int(number) if number == int(number) else number


def strings(own: list[Node], hints: list[Node]) -> Iterator[str]:
    least = min(int(max(arguments(own, "minLength"), default=0)), _LONGEST)
    patterns = arguments(own, "pattern")
    seeds = [seed for name in arguments(own, "format") for seed in FORMATS.get(name, ())]
    seeds += (text for pattern in patterns for text in matching(pattern, least))
    seeds += ("", "a", "b", "A", "0", " ", "-", "é", "\n", "(")
    seeds += (text for pattern in arguments(hints, "pattern") for text in matching(pattern, least)[:3])
    seeds += (seed for name in arguments(hints, "format") for seed in FORMATS.get(name, ()))
    yield from (text for seed in seeds for text in (seed.ljust(least, seed[-1:] or "a"), seed.ljust(least, "a")))
    yield from (text for seed in seeds[:1] if patterns for text in (f"{seed}!", f"!{seed}"))
    for size in sizes(own + hints, "Length", _LONGEST):
        yield from (text for pattern in patterns for text in matching(pattern, size)[:2])
        yield from (text for name in arguments(own, "format") for text in stretched(name, size))
        yield from (text for seed in seeds[:2] for text in (seed.ljust(size, "a"), seed.rjust(size, "a")))
