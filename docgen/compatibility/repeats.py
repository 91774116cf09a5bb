"""Tells, without asking for its errors, that a witness only repeats an earlier one. Errors can be slow to find."""

from collections import deque
from collections.abc import Callable

from docgen.editing import REMOVED, edited
from docgen.validation.errors import LocatedError, faulty_locations
from docgen.values import Json, Pointer

_REMEMBERED = 8


class Repeats:
    """`{"a": -1, "b": 2}` repeats `{"a": -1}`, whose fault is at `a`, unless `{"b": 2}` is a witness too."""

    def __init__(self, is_witness: Callable[[Json], bool]) -> None:
        self._is_witness = is_witness
        self._recent: deque[tuple[Json, list[Pointer]]] = deque(maxlen=_REMEMBERED)

    def remember(self, witness: Json, errors: list[LocatedError]) -> None:
        """Only one with a fault in a field that it has."""
        if faults := [fault for fault in faulty_locations(errors) if _is_scalar_field(witness, fault)]:
            self._recent.appendleft((witness, faults))

    def is_repeat(self, value: Json) -> bool:
        for witness, faults in self._recent:
            if _extends(value, witness) and not self._is_witness(edited(value, dict.fromkeys(faults, REMOVED))):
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
