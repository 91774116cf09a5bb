"""Tells, without asking for its errors, that a witness only repeats an earlier one. Errors can be slow to find."""

from collections import deque

from docgen.editing import REMOVED, edited
from docgen.validation.errors import LocatedError
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer

_REMEMBERED = 8


class Repeats:
    """`{"a": -1, "b": 2}` repeats `{"a": -1}`, whose fault is at `a`, if the reader accepts `{"b": 2}`."""

    def __init__(self, reader: Validator) -> None:
        self._reader = reader
        self._recent: deque[tuple[Json, Pointer]] = deque(maxlen=_REMEMBERED)

    def remember(self, witness: Json, errors: list[LocatedError]) -> None:
        """Only one whose sole fault is a field that it has."""
        faults = {location for error in errors for location in error.faulty_locations}
        if len(faults) == 1:
            fault = faults.pop()
            if _is_scalar_field(witness, fault):
                self._recent.appendleft((witness, fault))

    def is_repeat(self, value: Json) -> bool:
        for witness, fault in self._recent:
            if _extends(value, witness) and self._reader.accepts(edited(value, {fault: REMOVED})):
                return True
        return False


def _is_scalar_field(value: Json, location: Pointer) -> bool:
    """An object or an array could gain another fault inside it."""
    if not location or not isinstance(location[-1], str):
        return False
    for step in location:
        if isinstance(value, dict) and step not in value:
            return False
        value = value[step]
    return not isinstance(value, dict | list)


def _extends(value: Json, smaller: Json) -> bool:
    """Whether the value is the smaller one, but for more fields in its objects."""
    if isinstance(value, dict) and isinstance(smaller, dict):
        return all(name in value and _extends(value[name], member) for name, member in smaller.items())
    if isinstance(value, list) and isinstance(smaller, list):
        return len(value) == len(smaller) and all(map(_extends, value, smaller))
    return type(value) is type(smaller) and value == smaller
