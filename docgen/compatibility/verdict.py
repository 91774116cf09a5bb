"""Holds two versions to a promise: compatible with a proof, breaking with a witness, or else undecided."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from docgen.compatibility import sentences
from docgen.compatibility.change_kinds import NARROWING, OF_RULES_THAT_REACH_INSIDE, WIDENING, Kind
from docgen.compatibility.changes import Change, Comparison
from docgen.compatibility.inclusion import doubt_about
from docgen.compatibility.promises import Doubt, Obstacle, Promise
from docgen.compatibility.version import Version
from docgen.compatibility.witnesses import find_evidence
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.validation.errors import LocatedError
from docgen.values import Json, abridged

_UNNAMED = Change("", Kind.RULE_CHANGED)
"""For a difference that a value proves, but that the walk over the fields did not see."""


class Verdict(StrEnum):
    COMPATIBLE = "compatible"
    BREAKING = "breaking"
    UNDECIDED = "undecided"


class Witness(NamedTuple):
    """A value that one version accepts and the other rejects."""

    value: Json
    old_accepts: bool


class Outcome(NamedTuple):
    """All that a comparison found."""

    promise: str
    changes: list[Change]
    breaking: list[Change]
    witness: Witness | None = None
    doubt: Doubt | None = None
    has_open_additions: bool = False
    is_public: bool = True
    """Whether a witness could give away nothing that is withheld."""

    @property
    def verdict(self) -> Verdict:
        if self.witness or self.breaking:
            return Verdict.BREAKING
        return Verdict.UNDECIDED if self.doubt else Verdict.COMPATIBLE

    @property
    def added_fields(self) -> list[str]:
        """The paths of those that are added outside any variant or case."""
        return [change.path for change in self.changes if change.kind is Kind.FIELD_ADDED and change.scope is None]

    @property
    def shown_witness(self) -> str:
        return abridged(self.witness.value) if self.witness else ""

    def summary(self, old_name: str, *, with_witness: bool = True) -> str:
        """A sentence, which the witness may follow."""
        if self.witness:
            return sentences.broken_by_witness(old_name, old_accepts=self.witness.old_accepts, is_shown=with_witness)
        if self.breaking:
            return sentences.broken_by_removal(old_name)
        if self.doubt:
            return sentences.undecided(old_name, self.doubt)
        return sentences.kept(old_name, Promise(self.promise), has_open_additions=self.has_open_additions)


def compare(old: Version, new: Version, promise: str, old_fixtures: Sequence[Json] = ()) -> Outcome:
    """The changes from `old` to `new`, and whether they keep the promise. The fixtures are tried as witnesses."""
    is_public = old.is_public and new.is_public
    comparison = Comparison(old.policy, new.policy)
    # The changes leave out what is withheld, but the proof must see all.
    whole = comparison if is_public else Comparison(old.private_policy, new.private_policy)
    additions = whole.open_additions
    removals = _removals(comparison.changes, Promise(promise))
    outcome = Outcome(promise, comparison.changes, removals, has_open_additions=bool(additions), is_public=is_public)
    if Sameness()([old.root], [new.root]):
        return outcome
    if Promise(promise).is_backward:
        outcome = _judged(outcome, old, new, additions, old_fixtures, old_writes=True)
    if Promise(promise).is_forward:
        outcome = _judged(outcome, new, old, [], (), old_writes=False)
    return _with_unnamed_change(outcome, old, new)


def _removals(changes: list[Change], promise: Promise) -> list[Change]:
    """A removed field breaks those who read it, even if every value stays valid."""
    if promise is Promise.NONE:
        return []
    return [change for change in changes if change.kind is Kind.FIELD_REMOVED]


def _judged(
    outcome: Outcome,
    writer: Version,
    reader: Version,
    additions: list[tuple[Node, str]],
    fixtures: Sequence[Json],
    *,
    old_writes: bool,
) -> Outcome:
    """The outcome, with what speaks against the reader's accepting all the writer's values."""
    doubt = doubt_about(writer, reader, additions)
    evidence = find_evidence(writer, reader, fixtures, search=doubt is not None)
    if evidence and evidence.is_confirmed:
        witness = outcome.witness or Witness(evidence.value, old_accepts=old_writes)
        culprits = _culprits(outcome.changes, evidence.errors, harmless=WIDENING if old_writes else NARROWING)
        outcome = outcome._replace(witness=witness, breaking=list(dict.fromkeys(outcome.breaking + culprits)))
    elif evidence:
        doubt = Doubt(Obstacle.WITNESS_NOT_CONFIRMED)
    return outcome._replace(doubt=outcome.doubt or doubt)


def _with_unnamed_change(outcome: Outcome, old: Version, new: Version) -> Outcome:
    """Versions that a value tells apart have at least one change to their rules."""
    if any(change.is_of_rules for change in outcome.changes):
        return outcome
    changes = [*outcome.changes, _UNNAMED]
    if outcome.witness:
        return outcome._replace(changes=changes, breaking=[*outcome.breaking, _UNNAMED])
    may_accept_more = doubt_about(new, old, []) is not None
    if find_evidence(new, old, (), search=may_accept_more):
        return outcome._replace(changes=changes)
    return outcome


def _culprits(changes: list[Change], errors: list[LocatedError], harmless: frozenset[Kind]) -> list[Change]:
    """The changes that cause the witnesses' errors; or, if all changes are to one field, those."""
    suspects = [change for change in changes if change.kind not in harmless]
    culprits = [change for change in suspects if any(_causes(change, error) for error in errors)]
    if culprits:
        return culprits
    of_rules = [change for change in changes if change.is_of_rules]
    changed_paths = {change.path for change in of_rules}
    return of_rules if len(changed_paths) == 1 else []


def _causes(change: Change, error: LocatedError) -> bool:
    """Whether the way to the error leads through a keyword that changed."""
    for step in error.evaluation_path:
        if step.keyword not in change.keywords or step.node not in change.nodes:
            continue
        location_below = error.instance_location[step.depth :]
        if change.name is not None:
            names = location_below[:1] or error.names
            if change.name in names:
                return True
        elif step.depth == len(error.instance_location) or change.kind in OF_RULES_THAT_REACH_INSIDE:
            return True
    return False
