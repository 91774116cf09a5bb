"""What a contract promises of its next version, and why that may stay undecided."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Promise(StrEnum):
    BACKWARD = "backward"
    """The new version reads all that the old one writes."""
    FORWARD = "forward"
    """The old version reads all that the new one writes."""
    FULL = "full"
    NONE = "none"

    @property
    def is_backward(self) -> bool:
        return self in (Promise.BACKWARD, Promise.FULL)

    @property
    def is_forward(self) -> bool:
        return self in (Promise.FORWARD, Promise.FULL)


class Obstacle(Enum):
    UNRESOLVED_REFERENCE = auto()
    TOO_MANY_CONDITIONS = auto()
    PROVER_STOPPED = auto()
    WITNESS_NOT_FOUND = auto()
    WITNESS_NOT_CONFIRMED = auto()


class Doubt(NamedTuple):
    """Why a promise is not proven to be kept."""

    obstacle: Obstacle
    detail: str = ""
    """The reference's URI, or the prover's reason."""
