"""A constraint on a value, and how to say it: as a fact ("is") or as a duty ("must be")."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from docgen import paths
from docgen.values import Json
from docgen.wording.text import Code, Text, joined, series

PRESENT = ("present",)
THE_NAME = "the name"
"""Stands for a path where the constraint is on a field's name. No path has a bare space."""
_FACTS = {"be": ("is", "is not"), "have": ("has", "does not have"), "match": ("matches", "does not match")}
_PLURAL_FACTS = {"be": ("are", "are not"), "have": ("have", "do not have"), "match": ("match", "do not match")}


class Constraint(NamedTuple):
    """`Constraint("age", "be", ("at least 18",))` is said as "`age` is at least 18" or "`age` must be at least 18"."""

    path: str
    verb: str
    """`be`, `have` or `match`; empty if `rest` is a whole clause."""
    rest: Text
    is_negated: bool = False
    optional: str = ""
    """The path of a field whose absence also satisfies the constraint."""
    values: Sequence[Json] = ()
    """The values that it lists, if it does only that."""
    every: Text = ()
    """The subject, such as "every item of `tags`", if the constraint is on parts of the value at `path`."""

    @property
    def is_simple(self) -> bool:
        return bool(self.verb) and not self.optional and not self.every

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
    def negation(self) -> "Constraint":
        return self._replace(is_negated=not self.is_negated, values=())


def presence(path: str) -> Constraint:
    return Constraint(path, "be", PRESENT)


def absence(path: str) -> Constraint:
    return Constraint(path, "be", PRESENT, is_negated=True)


def presences(path: str, names: Iterable[str]) -> list[Constraint]:
    """That the value at `path` has each of these fields."""
    return [presence(paths.field(path, name)) for name in names]


def subject(path: str) -> Text:
    if not path:
        return ("the value",)
    if path == THE_NAME:
        return (THE_NAME,)
    return (Code(path),)


def say(constraints: Sequence[Constraint], *, must: bool = False, conjunction: str = "and") -> Text:
    """As facts, or with `must` as duties."""
    if not constraints:
        return ("anything goes",) if must else ("the value is anything",)
    return _join(_clauses(constraints, must, conjunction), conjunction)


def duty_of(path: str, constraints: Sequence[Constraint]) -> Text:
    """The rest of a sentence that has begun with the value at `path` as its subject."""
    clauses = _clauses(constraints, must=True, conjunction="and")
    if not clauses or clauses[0].subject != subject(path):
        return (" breaks a rule: ", *say(constraints, must=True))
    clauses[0] = clauses[0]._replace(subject=())
    return _join(clauses, "and")


def such_that(constraints: Sequence[Constraint], path: str, *, is_plural: bool) -> Text:
    """Goes on from "at least 1 item", for constraints on the item at `path`."""
    if not constraints:
        return ()
    if are_simple(constraints, path):
        return (" that ", *series([_predicate(each, is_plural=is_plural) for each in constraints]))
    return (" where ", *grouped(constraints))


def are_simple(constraints: Sequence[Constraint], path: str) -> bool:
    """Whether all have the value at `path` as their subject, with no proviso."""
    return all(each.path == path and each.is_simple for each in constraints)


def grouped(constraints: Sequence[Constraint]) -> Text:
    """As facts, in brackets if there are several."""
    if len(constraints) < 2:
        return say(constraints)
    return ("(", *say(constraints), ")")


class _Clause(NamedTuple):
    subject: Text
    rest: Text


def _clauses(constraints: Sequence[Constraint], must: bool, conjunction: str) -> list[_Clause]:
    clauses = []
    for _, group in groupby(constraints, _topic):
        alike = list(group)
        first = alike[0]
        if first.is_about_presence:
            clauses.append(_presence_clause(alike, must, conjunction))
        elif first.verb:
            predicates = series([_predicate(each, must) for each in alike], conjunction)
            clauses.append(_Clause(first.every or subject(first.path), (" ", *predicates, *_proviso(first, must))))
        else:
            opening = "it must hold that " if must else ""
            for each in alike:
                clauses.append(_Clause((), (opening, *each.rest, *_proviso(each, must))))
    return clauses


def _join(clauses: list[_Clause], conjunction: str) -> Text:
    texts = [clause.subject + clause.rest for clause in clauses]
    if len(texts) > 2:
        return joined(f", {conjunction} ", texts)
    return series(texts, conjunction)


def _topic(constraint: Constraint) -> Hashable:
    """Neighbours with the same topic share one clause."""
    if constraint.is_about_presence:
        return constraint.is_negated
    if constraint.verb:
        return constraint.path, constraint.optional, constraint.every
    return None


def _predicate(constraint: Constraint, must: bool = False, is_plural: bool = False) -> Text:
    if must:
        affirmed = f"must {constraint.verb}"
        denied = f"must not {constraint.verb}"
    elif is_plural:
        affirmed, denied = _PLURAL_FACTS[constraint.verb]
    else:
        affirmed, denied = _FACTS[constraint.verb]
    verb = denied if constraint.is_negated else affirmed
    return (f"{verb} ", *constraint.rest)


def _presence_clause(constraints: list[Constraint], must: bool, conjunction: str) -> _Clause:
    present, absent = ("required", "not allowed") if must else ("present", "absent")
    state = absent if constraints[0].is_negated else present
    verb = "are" if len(constraints) > 1 and conjunction == "and" else "is"
    subjects = series([subject(each.path) for each in constraints], conjunction)
    return _Clause(subjects, (f" {verb} {state}",))


def _proviso(constraint: Constraint, must: bool) -> Text:
    if not constraint.optional:
        return ()
    is_own_absence = constraint.optional == constraint.path and constraint.verb and not constraint.every
    which: Text = () if is_own_absence else (Code(constraint.optional), " is ")
    if must:
        return (" (if ", *which, "present)")
    return (" (or ", *which, "absent)")
