"""What a verdict says of each change: that it breaks, that it may, or that readers must prepare for it."""

from docgen.compatibility.change_kinds import (
    NARROWING,
    WIDENING,
    Arguments,
    Former,
    Kind,
    NewField,
    Remark,
    Removed,
    TypeNames,
)
from docgen.compatibility.promises import Promise
from docgen.compatibility.records import Change
from docgen.schema.json_types import Types, common_types

_OF_CONCERN_TO_READERS = frozenset(
    {
        *(Kind.NOW_OPTIONAL, Kind.FIELD_REMOVED, Kind.TYPE, Kind.VARIANT_ADDED),
        *(Kind.VALUES_ADDED, Kind.ENUM_REMOVED, Kind.BOUND_LOOSENED),
    }
)


def removals(changes: list[Change], promise: Promise) -> list[Change]:
    """What is removed breaks those who read it, even if every value stays valid, unless they were warned."""
    if promise is Promise.NONE:
        return []
    found = []
    for change in changes:
        if isinstance(change.facts, Removed) and not change.facts.was_deprecated:
            could_be_absent = promise is Promise.FORWARD and not change.facts.was_required
            if not could_be_absent:
                found.append(change)
    return found


def is_harmless(change: Change, direction: Promise) -> bool:
    """By itself. `direction` is backward or forward."""
    is_backward = direction is Promise.BACKWARD
    if isinstance(change.facts, TypeNames):
        return _only_widens(change) if is_backward else _only_narrows(change)
    return change.kind in (WIDENING if is_backward else NARROWING)


def may_break(change: Change, direction: Promise) -> bool:
    """Whether a value could fail by the change, and it would be marked for that."""
    if not change.is_of_rules or is_harmless(change, direction):
        return False
    return not _needs_no_mark(change, direction)


def with_doubts(changes: list[Change], breaking: list[Change], promise: Promise) -> list[Change]:
    """For a promise that is not proven kept: each change that is neither known to break it, nor plainly harmless."""
    decided = set(breaking)
    open_changes = [change for change in changes if change.is_of_rules and change not in decided]
    doubtful = {change for change in open_changes if not _needs_no_mark(change, promise)}
    if not doubtful and not breaking:
        doubtful = set(open_changes)
    return [change._replace(remark=Remark.UNDECIDED) if change in doubtful else change for change in changes]


def with_notes_for_readers(changes: list[Change]) -> list[Change]:
    """For a backward promise that is kept: each change that lets through what a reader has not met."""
    noted = []
    for change in changes:
        if change.kind in _OF_CONCERN_TO_READERS:
            noted.append(change._replace(remark=Remark.FOR_READERS))
        else:
            noted.append(change)
    return noted


def _needs_no_mark(change: Change, promise: Promise) -> bool:
    if change.kind is Kind.DEFINITION:
        # The changes that it stands for have their own marks.
        return True
    if change.may_overlap:
        return False
    keeps_backward = not promise.is_backward or _only_widens(change)
    keeps_forward = not promise.is_forward or _only_narrows(change)
    return keeps_backward and keeps_forward


def _only_widens(change: Change) -> bool:
    match change.facts:
        case NewField(is_required=is_required, former=former):
            return not is_required and former is not Former.RULED
        case TypeNames(old=old, new=new):
            return _is_within(old, new)
        case Arguments(new=()):
            return True
    return change.kind in WIDENING or change.kind is Kind.ENUM_REMOVED


def _only_narrows(change: Change) -> bool:
    match change.facts:
        case NewField(former=former):
            return former is Former.FREE
        case TypeNames(old=old, new=new):
            return _is_within(new, old)
        case Arguments(old=()):
            return True
    return change.kind in NARROWING or change.kind is Kind.ENUM_ADDED


def _is_within(narrow: Types, wide: Types) -> bool:
    if wide == ("any",) or narrow == ("never",):
        return True
    return common_types(narrow, wide) == narrow
