"""Copies of JSON values with some parts replaced."""

from collections import defaultdict
from collections.abc import Mapping

from docgen.values import Json, Pointer

Edits = Mapping[Pointer, Json]
"""The new value at each pointer."""
REMOVED = object()
"""As a new value, it removes the key."""


def edited(value: Json, edits: Edits) -> Json:
    """What no edit touches is shared with the original. An edit below a key that is not there adds the key."""
    if not edits:
        return value
    by_first_step: dict[str | int, dict[Pointer, Json]] = defaultdict(dict)
    for pointer, new in edits.items():
        by_first_step[pointer[0]][pointer[1:]] = new
    copy: Json = value.copy() if isinstance(value, dict | list) else {}
    for step, inner_edits in by_first_step.items():
        if () in inner_edits:
            new = inner_edits[()]
        else:
            old = copy.get(step) if isinstance(copy, dict) else copy[int(step)]
            new = edited(old, inner_edits)
        if new is REMOVED:
            del copy[step]
        else:
            copy[step] = new
    return copy
