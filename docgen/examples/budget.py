"""A search is bounded by work, not by time, so that it finds the same values on every machine."""

from dataclasses import dataclass


@dataclass
class Budget:
    """One unit of work is about one small value tried."""

    limit: int
    spent: int = 0

    @property
    def is_exhausted(self) -> bool:
        return self.spent > self.limit

    def spend(self, work: int) -> None:
        self.spent += work

    def leave_at_most(self, work: int) -> None:
        """Spend all but this much."""
        self.spent = max(self.spent, self.limit - work)
