"""Holds each release of a major to all the earlier ones, with few comparisons.

What is compatible with its predecessor is so with all that the predecessor is, save for one gap: a new field's name
counts as unused, though an earlier release may have declared it. Only then are two distant releases compared.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from docgen.catalog.contracts import Release
from docgen.compatibility.change_kinds import EarlierRelease, Kind, Remark
from docgen.compatibility.records import Change
from docgen.compatibility.verdict import Outcome, Verdict


class Step(NamedTuple):
    """What a release changed."""

    old: Release
    """The one that the verdict is about: the one before, unless only an earlier one is broken."""
    new: Release
    outcome: Outcome


def steps(releases: Sequence[Release], compare: Callable[[Release, Release], Outcome | None]) -> Iterator[Step]:
    """`compare` gives None for releases that cannot be read."""
    last_declared_in: dict[str, Release] = {}
    for old, new in pairwise(releases):
        outcome = compare(old, new)
        if outcome is None:
            continue
        step = Step(old, new, outcome)
        reused = [path for path in _paths(outcome, Kind.FIELD_ADDED) if path in last_declared_in]
        for earlier in dict.fromkeys(last_declared_in[path] for path in reused):
            if distant := compare(earlier, new):
                step = _held_to(step, Step(earlier, new, distant), reused)
        last_declared_in |= dict.fromkeys(_paths(outcome, Kind.FIELD_REMOVED), old)
        yield step


def _paths(outcome: Outcome, kind: Kind) -> list[str]:
    return [change.path for change in outcome.changes if change.kind is kind]


def _held_to(step: Step, distant: Step, reused: list[str]) -> Step:
    """The step, with what the `reused` fields break or may break of a distant release."""
    scope = EarlierRelease(distant.old.version)
    changes = list(step.outcome.changes)
    breaking = list(step.outcome.breaking)
    for change in distant.outcome.changes:
        if not any(_is_at_or_inside(change, path) for path in reused):
            continue
        if change in distant.outcome.breaking:
            breaking.append(change._replace(scope=scope))
            changes.append(change._replace(scope=scope))
        elif change.remark is Remark.UNDECIDED:
            changes.append(change._replace(scope=scope))
    is_worse = changes != step.outcome.changes and step.outcome.verdict is Verdict.COMPATIBLE
    judged = distant if is_worse else step
    return judged._replace(outcome=judged.outcome._replace(changes=changes, breaking=breaking))


def _is_at_or_inside(change: Change, path: str) -> bool:
    return change.path == path or change.path.startswith((f"{path}.", f"{path}["))
