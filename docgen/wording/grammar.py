"""A claim about a value, and how to say it: as a fact ("is") or as a duty ("must be")."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from docgen.values import Json
from docgen.wording.text import Code, Text, joined, series

PRESENT = ("present",)
THE_NAME = "the name"
"""Stands for a path where the claim is about a field's name. No path has a bare space."""
_FACTS = {"be": ("is", "is not"), "have": ("has", "does not have"), "match": ("matches", "does not match")}
_PLURAL_FACTS = {"be": ("are", "are not"), "have": ("have", "do not have"), "match": ("match", "do not match")}


class Constraint(NamedTuple):
    path: str
    verb: str
    """`be`, `have` or `match`; empty if `rest` is a whole clause."""
    rest: Text
    is_negated: bool = False
    optional: str = ""
    """The path of a field whose absence also satisfies the claim."""
    values: Sequence[Json] = ()
    """The values that it lists, if it does only that."""
    every: Text = ()
    """The subject, such as "every item of `tags`", if the claim is about parts of the value at `path`."""

    @property
    def is_simple(self) -> bool:
        return bool(self.verb) and not self.optional and not self.every

    @property
    def is_presence(self) -> bool:
        return self.rest == PRESENT and not self.optional

    @property
    def negation(self) -> "Constraint":
        return self._replace(is_negated=not self.is_negated, values=())


def subject(path: str) -> Text:
    return (Code(path),) if path not in ("", THE_NAME) else (path or "the value",)


def say(claims: Sequence[Constraint], *, must: bool = False, conjunction: str = "and") -> Text:
    if not claims:
        return ("anything goes",) if must else ("the value is anything",)
    clauses: list[Text] = []
    for _, group in groupby(claims, _topic):
        first, *_ = alike = list(group)
        if first.is_presence:
            clauses.append(_presence(alike, must, conjunction))
        elif first.verb:
            predicates = series([_predicate(claim, must) for claim in alike], conjunction)
            clauses.append((*(first.every or subject(first.path)), " ", *predicates, *_proviso(first, must)))
        else:
            start = "it must hold that " if must else ""
            clauses += ((start, *claim.rest, *_proviso(claim, must)) for claim in alike)
    return joined(f", {conjunction} ", clauses) if len(clauses) > 2 else series(clauses, conjunction)


def _topic(claim: Constraint) -> object:
    """Neighbours with the same topic share one clause."""
    if claim.is_presence:
        return (claim.is_negated,)
    return (claim.path, claim.optional, claim.every) if claim.verb else None


def _predicate(claim: Constraint, must: bool = False, is_plural: bool = False) -> Text:
    if must:
        verb = f"must not {claim.verb}" if claim.is_negated else f"must {claim.verb}"
    else:
        verb = (_PLURAL_FACTS if is_plural else _FACTS)[claim.verb][claim.is_negated]
    return (f"{verb} ", *claim.rest)


def _presence(claims: list[Constraint], must: bool, conjunction: str) -> Text:
    states = ("required", "not allowed") if must else ("present", "absent")
    verb = "are" if len(claims) > 1 and conjunction == "and" else "is"
    return (*series([subject(claim.path) for claim in claims], conjunction), f" {verb} {states[claims[0].is_negated]}")


def _proviso(claim: Constraint, must: bool) -> Text:
    if not claim.optional:
        return ()
    is_own_absence = claim.optional == claim.path and claim.verb and not claim.every
    which: Text = () if is_own_absence else (Code(claim.optional), " is ")
    return (" (if ", *which, "present)") if must else (" (or ", *which, "absent)")


def such_that(claims: Sequence[Constraint], path: str, *, is_plural: bool) -> Text:
    """Goes on from "at least 1 item", for claims about the item at `path`."""
    if all(claim.path == path and claim.is_simple for claim in claims):
        return (" that ", *series([_predicate(claim, is_plural=is_plural) for claim in claims])) if claims else ()
    return (" where ", *grouped(claims))


def grouped(claims: Sequence[Constraint]) -> Text:
    return say(claims) if len(claims) < 2 else ("(", *say(claims), ")")
