"""One thing that a schema asks of a value, as a record. `logic` combines such records, and `grammar` words them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from docgen import paths
from docgen.values import Json, identity
from docgen.wording.text import Text

PRESENT = ("present",)
THE_NAME = "the name"
"""Stands for a path where the constraint is on a field's name. No path has a bare space."""


class Parts(NamedTuple):
    """The fields or the items that a constraint is on: "every" "item of `tags`", each with the path `tags[]`."""

    quantifier: str
    words: Text
    path: str


class Values(tuple[Json, ...]):
    """Listed values that can be hashed, though some may be objects or arrays."""

    def __hash__(self) -> int:
        return hash(identity(list(self)))


class Constraint(NamedTuple):
    """`Constraint("age", "be", ("at least 18",))` is said as "`age` is at least 18" or "`age` must be at least 18".

    That holds only if `age` is present, so its negation holds if `age` is absent. A list of constraints means all.
    """

    path: str
    verb: str = ""
    """`be`, `have` or `match`; empty if it has `options` instead."""
    rest: Text = ()
    is_negated: bool = False
    optional: str = ""
    """The path of a field whose absence also satisfies the constraint."""
    values: Sequence[Json] = ()
    """The values that it lists, if it does only that."""
    options: tuple[tuple["Constraint", ...], ...] = ()
    """At least one of these holds, or exactly one if it `is_exclusive`."""
    is_exclusive: bool = False
    parts: Parts | None = None
    """If set, it has one option, which holds of these parts of the value."""
    opposite: Text = ()
    """Takes the place of `rest` in a negated duty: "must be less than 3", and not "must not be at least 3"."""

    @property
    def is_simple(self) -> bool:
        return bool(self.verb) and not self.optional

    @property
    def is_about_presence(self) -> bool:
        return self.rest == PRESENT and not self.optional

    @property
    def is_presence(self) -> bool:
        return self.is_about_presence and not self.is_negated

    @property
    def is_absence(self) -> bool:
        return self.is_about_presence and self.is_negated

    @property
    def is_exclusion(self) -> bool:
        """Whether it says that some fields are not all present."""
        return bool(self.choices) and not self.is_exclusive and all(each.is_absence for each in self.choices)

    @property
    def choices(self) -> list["Constraint"]:
        """The options, if each is a single constraint."""
        if self.parts or any(len(option) != 1 for option in self.options):
            return []
        return [option[0] for option in self.options]

    @property
    def negation(self) -> "Constraint":
        """Of a simple one. `logic.negate` takes any."""
        return self._replace(is_negated=not self.is_negated)


def presence(path: str) -> Constraint:
    return Constraint(path, "be", PRESENT)


def absence(path: str) -> Constraint:
    return Constraint(path, "be", PRESENT, is_negated=True)


def presences(path: str, names: Iterable[str]) -> list[Constraint]:
    """That the value at `path` has each of these fields."""
    return [presence(paths.field(path, name)) for name in names]
