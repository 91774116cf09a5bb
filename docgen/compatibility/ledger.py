"""What a proof by induction knows of its goals."""

from collections.abc import Callable, Hashable


class Ledger:
    """A goal that comes up again inside itself holds, by induction on the value.

    If such a goal then fails, all that was proven since may have leant on it, and is forgotten.
    """

    def __init__(self) -> None:
        self._assumed: set[Hashable] = set()
        """The goals whose proofs are under way."""
        self._leant_on: set[Hashable] = set()
        self._proven: set[Hashable] = set()
        self._proven_in_order: list[Hashable] = []
        self._failed: set[Hashable] = set()

    def holds(self, goal: Hashable, prove: Callable[[], bool]) -> bool:
        """`prove` is called only if nothing is known of the goal."""
        if goal in self._assumed:
            self._leant_on.add(goal)
            return True
        if goal in self._proven:
            return True
        if goal in self._failed:
            return False
        proven_before = len(self._proven_in_order)
        self._assumed.add(goal)
        is_proven = prove()
        self._assumed.remove(goal)
        if is_proven:
            self._proven.add(goal)
            self._proven_in_order.append(goal)
            return True
        self._failed.add(goal)
        if goal in self._leant_on:
            self._proven.difference_update(self._proven_in_order[proven_before:])
            del self._proven_in_order[proven_before:]
        return False
