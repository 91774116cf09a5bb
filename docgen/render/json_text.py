"""Indented JSON, and where in it each value stands."""

from itertools import islice

import msgspec

from docgen.values import Json, Pointer, spell

_ENCODER = msgspec.json.Encoder(decimal_format=lambda number: msgspec.Raw(spell(number)))


def encoded(value: Json) -> bytes:
    return msgspec.json.format(_ENCODER.encode(value), indent=2)


def indented(value: Json) -> str:
    return encoded(value).decode()


def first_and_last_line(value: Json, at: Pointer) -> tuple[int, int]:
    """Counted from 0."""
    first = 0
    for step in at:
        before = value[:step] if isinstance(step, int) else dict(islice(value.items(), list(value).index(step)))
        first += encoded(before).count(b"\n") or 1
        value = value[step]
    return first, first + encoded(value).count(b"\n")
