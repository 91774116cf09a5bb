"""Holds each release of a major to all the earlier ones, with few comparisons.

What is compatible with its predecessor is so with all that the predecessor is, save for one gap: a new field's name
counts as unused, though an earlier release may have had a rule for it. Only then are two distant releases compared.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from docgen.catalog.contracts import Release
from docgen.compatibility.change_kinds import EarlierRelease, Former, Kind, NewField, Remark
from docgen.compatibility.records import Change
from docgen.compatibility.verdict import Outcome, Verdict

_MAY_FREE_A_NAME = frozenset({Kind.PATTERN_FIELDS, Kind.RULE_CHANGED, Kind.RULE_REMOVED, Kind.ENUM_REMOVED})


class Step(NamedTuple):
    """What a release changed."""

    old: Release
    """The one that the verdict is about: the one before, unless only an earlier one is broken."""
    new: Release
    outcome: Outcome


def steps(releases: Sequence[Release], compare: Callable[[Release, Release], Outcome | None]) -> Iterator[Step]:
    """`compare` gives None for releases that cannot be read."""
    lifted = _LiftedRules()
    for old, new in pairwise(releases):
        outcome = compare(old, new)
        if outcome is None:
            continue
        step = Step(old, new, outcome)
        reused: dict[Release, list[str]] = defaultdict(list)
        for arrival in outcome.arrivals:
            for earlier in lifted.releases_that_ruled(arrival):
                reused[earlier].append(arrival.path)
        for earlier, paths in reused.items():
            if distant := compare(earlier, new):
                step = _held_to(step, Step(earlier, new, distant), paths)
        lifted.take(outcome.changes, old)
        yield step


class _LiftedRules:
    """Knows the last release that had each rule which is gone since."""

    def __init__(self) -> None:
        self._by_path: dict[str, Release] = {}
        self._by_start_of_path: dict[str, Release] = {}
        """For the rules that can reach a field without declaring it."""

    def take(self, changes: list[Change], old: Release) -> None:
        for change in changes:
            if change.kind in (Kind.FIELD_REMOVED, Kind.DEFINITION_REMOVED):
                self._by_path[change.path] = old
            if change.kind in _MAY_FREE_A_NAME or (change.is_of_rules and "*" in change.path):
                self._by_start_of_path[change.path.partition("*")[0].removesuffix(".")] = old

    def releases_that_ruled(self, arrival: Change) -> list[Release]:
        """Those that may have had a rule for the field or the definition that is added."""
        found = [self._by_path[arrival.path]] if arrival.path in self._by_path else []
        if isinstance(arrival.facts, NewField) and arrival.facts.former is Former.FREE:
            found += [release for start, release in self._by_start_of_path.items() if arrival.path.startswith(start)]
        return found


def _held_to(step: Step, distant: Step, reused: list[str]) -> Step:
    """The step, with what the `reused` fields break or may break of a distant release."""
    scope = EarlierRelease(distant.old.version)
    changes = list(step.outcome.changes)
    breaking = list(step.outcome.breaking)
    for change, is_breaking in distant.outcome.marked_changes():
        if not any(map(change.is_within, reused)):
            continue
        if is_breaking:
            breaking.append(change._replace(scope=scope))
            changes.append(change._replace(scope=scope))
        elif change.remark is Remark.UNDECIDED:
            changes.append(change._replace(scope=scope))
    is_worse = changes != step.outcome.changes and step.outcome.verdict is Verdict.COMPATIBLE
    judged = distant if is_worse else step
    return judged._replace(outcome=judged.outcome._replace(changes=changes, breaking=breaking))
