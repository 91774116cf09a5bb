"""Holds two versions to a promise: compatible with a proof, breaking with a witness, or else undecided."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from docgen.compatibility import marks, sentences
from docgen.compatibility.change_kinds import Kind
from docgen.compatibility.changes import Comparison
from docgen.compatibility.definitions import Definition, is_library
from docgen.compatibility.fields import Addition
from docgen.compatibility.inclusion import have_same_rules
from docgen.compatibility.inquiry import inquire
from docgen.compatibility.promises import Doubt, Promise
from docgen.compatibility.records import Change, said_once
from docgen.compatibility.suspects import culprits
from docgen.compatibility.version import Version
from docgen.schema.sameness import Sameness
from docgen.values import Json, abridged


class Verdict(StrEnum):
    COMPATIBLE = "compatible"
    BREAKING = "breaking"
    UNDECIDED = "undecided"


class Witness(NamedTuple):
    """A value that one version accepts and the other rejects."""

    value: Json
    old_accepts: bool
    definition: str = ""
    """The one that it is a value of, if not of the root."""


class Outcome(NamedTuple):
    """All that a comparison found."""

    promise: Promise
    changes: list[Change]
    breaking: list[Change]
    witness: Witness | None = None
    doubt: Doubt | None = None
    has_open_additions: bool = False
    has_open_removals: bool = False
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
    def arrivals(self) -> list[Change]:
        """The fields and definitions that are added. Only by these can a compatible release break an earlier one."""
        return [change for change in self.changes if change.kind in (Kind.FIELD_ADDED, Kind.DEFINITION_ADDED)]

    def marked_changes(self) -> list[tuple[Change, bool]]:
        """Each change as it is told, with whether it is breaking."""
        return said_once(self.changes, set(self.breaking))

    @property
    def shown_witness(self) -> str:
        return abridged(self.witness.value) if self.witness else ""

    def summary(self, old_name: str, *, with_witness: bool = True) -> str:
        """A sentence, which the witness may follow."""
        if witness := self.witness:
            return sentences.broken_by_witness(
                old_name, witness.definition, old_accepts=witness.old_accepts, is_shown=with_witness
            )
        if self.breaking:
            return sentences.broken_by_removal(old_name)
        if self.doubt:
            return sentences.undecided(old_name, self.doubt)
        return sentences.kept(
            old_name,
            self.promise,
            has_open_additions=self.has_open_additions,
            has_open_removals=self.has_open_removals,
        )


def compare(old: Version, new: Version, promise: str, old_fixtures: Iterable[Json] = ()) -> Outcome:
    """The changes from `old` to `new`, and whether they keep the promise. The fixtures are tried as witnesses.

    Definitions that the root does not use are held to the promise if they are all that the old version has.
    Beside real rules their changes are only listed, since no value of the contract can break by them.
    """
    comparison = Comparison(old.policy, new.policy)
    # The changes leave out what is withheld, but the proof must see all.
    is_public = old.is_public and new.is_public
    additions = comparison.additions if is_public else _additions(old, new, Sameness())
    outcome = _of_schema(old, new, Promise(promise), comparison.of_root, additions, old_fixtures)
    outcome = outcome._replace(is_public=is_public)
    if is_library(old.root):
        return _with_definitions(outcome, old, new, comparison.of_definitions)
    of_unused = chain.from_iterable(comparison.of_definitions.values())
    return outcome._replace(changes=[*outcome.changes, *of_unused])


def _additions(old: Version, new: Version, are_same: Sameness) -> list[Addition]:
    """Withheld or not. Where the rules are the same, no field is new."""
    return Comparison(old.private_policy, new.private_policy, skip=are_same).additions


def _of_schema(
    old: Version,
    new: Version,
    promise: Promise,
    changes: list[Change],
    additions: list[Addition],
    fixtures: Iterable[Json] = (),
    path: str = "",
) -> Outcome:
    """The outcome for the values of one schema: a root, or the definition at `path`."""
    outcome = Outcome(promise, changes, marks.removals(changes, promise))
    if have_same_rules(old, new):
        return outcome
    if promise.is_backward:
        outcome = _judged(outcome, old, new, additions, fixtures, Promise.BACKWARD)
        outcome = outcome._replace(has_open_additions=any(each.free_in for each in additions))
    if promise.is_forward:
        # To the old version as a reader, a removed field is a new one.
        removed = _additions(new, old, Sameness())
        outcome = _judged(outcome, new, old, removed, (), Promise.FORWARD)
        outcome = outcome._replace(has_open_removals=any(each.free_in for each in removed))
    if outcome.witness or not path:
        outcome = _with_unnamed_change(outcome, old, new, path)
    if outcome.witness:
        outcome = outcome._replace(witness=outcome.witness._replace(definition=path))
    return _with_remarks(outcome, promise)


def _with_definitions(outcome: Outcome, old: Version, new: Version, found: dict[Definition, list[Change]]) -> Outcome:
    """One that changes only through those it refers to is judged last, and only while all else is compatible."""
    promise = outcome.promise
    are_same = Sameness()
    for definition in sorted(found, key=lambda each: not found[each]):
        changes = found[definition]
        if not changes and outcome.verdict is not Verdict.COMPATIBLE:
            break
        if definition.old and definition.new and not are_same([definition.old], [definition.new]):
            before = old.at(definition.old)
            after = new.at(definition.new)
            additions = _additions(before, after, are_same)
            part = _of_schema(before, after, promise, changes, additions, path=definition.path)
        else:
            part = Outcome(promise, changes, marks.removals(changes, promise))
        outcome = _joined(outcome, part)
    return outcome


def _joined(first: Outcome, second: Outcome) -> Outcome:
    return first._replace(
        changes=first.changes + second.changes,
        breaking=first.breaking + second.breaking,
        witness=first.witness or second.witness,
        doubt=first.doubt or second.doubt,
        has_open_additions=first.has_open_additions or second.has_open_additions,
        has_open_removals=first.has_open_removals or second.has_open_removals,
    )


def _judged(
    outcome: Outcome,
    writer: Version,
    reader: Version,
    additions: list[Addition],
    fixtures: Iterable[Json],
    direction: Promise,
) -> Outcome:
    """The outcome, with what speaks against the reader's accepting all the writer's values."""
    evidence, doubt = inquire(writer, reader, outcome.changes, additions, fixtures, direction)
    if evidence:
        witness = outcome.witness or Witness(evidence.value, old_accepts=direction.is_backward)
        breaking = outcome.breaking + culprits(outcome.changes, evidence.errors, direction)
        outcome = outcome._replace(witness=witness, breaking=list(dict.fromkeys(breaking)))
    return outcome._replace(doubt=outcome.doubt or doubt)


def _with_unnamed_change(outcome: Outcome, old: Version, new: Version, path: str) -> Outcome:
    """Versions that a value tells apart have at least one change to their rules, even if the walk saw none."""
    if any(change.is_of_rules for change in outcome.changes):
        return outcome
    unnamed = Change(path, Kind.RULE_CHANGED)
    changes = [*outcome.changes, unnamed]
    if outcome.witness:
        return outcome._replace(changes=changes, breaking=[*outcome.breaking, unnamed])
    if inquire(new, old, [], [], (), Promise.FORWARD).has_witness:
        return outcome._replace(changes=changes)
    return outcome


def _with_remarks(outcome: Outcome, promise: Promise) -> Outcome:
    if outcome.witness or outcome.doubt:
        return outcome._replace(changes=marks.with_doubts(outcome.changes, outcome.breaking, promise))
    if promise is Promise.BACKWARD and not outcome.breaking:
        return outcome._replace(changes=marks.with_notes_for_readers(outcome.changes))
    return outcome
