"""What became of each contract between two states of a catalog. `diff` prints this, and the gate judges it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, Release
from docgen.compatibility.change_kinds import Removed
from docgen.compatibility.counterparts import Counterparts, counterparts
from docgen.compatibility.editions import Edition, compare_once
from docgen.compatibility.verdict import Outcome, Verdict


class Difference(NamedTuple):
    """One entry of `diff`. A contract that is added has no `old`, and one that is removed no `new`."""

    old: Contract | None
    new: Contract | None
    outcome: Outcome

    @property
    def contract(self) -> Contract:
        contract = self.new or self.old
        assert contract, "a difference has an old or a new contract"
        return contract

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict


_Pair = tuple[Edition, Edition, list[Edition]]
"""The old edition, the new one, and those before the old."""
Compare = Callable[[Edition, Edition, str], Outcome]
"""Holds the second edition to the first, by a promise. Raises InputError."""


class Step:
    """A release that is new or edited, with the one that it is held to first.

    `earlier` are the releases before that one, newest first.
    """

    def __init__(self, old: Edition, new: Edition, promise: str, earlier: list[Edition], compare: Compare) -> None:
        self.old = old
        self.new = new
        self._promise = promise
        self._earlier = earlier
        self._compare = compare

    @property
    def is_edit(self) -> bool:
        """Whether both have the same full version."""
        return bool(self.old.release.version) and self.old.order == self.new.order

    @cached_property
    def outcome(self) -> Outcome:
        """Raises InputError."""
        return self._compare(self.old, self.new, self._promise)

    def break_of_earlier(self) -> tuple[Edition, Outcome] | None:
        """The nearest earlier release that the new one breaks in a way that the old one did not. Raises InputError.

        Compatibility is not transitive: 1.1.0 may remove a field, and 1.2.0 use its name for another type.
        The removal was let through in its day, so only the second change counts here.
        """
        added_paths = [change.path for change in self.outcome.arrivals]
        if self.outcome.verdict is not Verdict.COMPATIBLE or not added_paths:
            return None
        for earlier in self._earlier:
            if earlier.faults or earlier.texts == self.old.texts:
                continue
            outcome = _with_removals_excused(self._compare(earlier, self.new, self._promise), added_paths)
            if outcome.verdict is Verdict.COMPATIBLE:
                continue
            inherited = self._compare(earlier, self.old, self._promise)
            if inherited.verdict is Verdict.COMPATIBLE:
                return earlier, outcome
            known = {change.message for change in inherited.changes}
            at_added = [change for change in outcome.breaking if any(map(change.is_within, added_paths))]
            if fresh := [change for change in at_added if change.message not in known]:
                return earlier, outcome._replace(changes=fresh, breaking=fresh)
        return None


def _with_removals_excused(outcome: Outcome, added_paths: list[str]) -> Outcome:
    """A release in between has deprecated or removed each, unless it is missing from a field that has come back."""
    breaking = []
    for change in outcome.breaking:
        if not isinstance(change.facts, Removed) or any(map(change.is_within, added_paths)):
            breaking.append(change)
    return outcome._replace(breaking=breaking)


class Succession:
    """A contract in the old catalog and in the new, each as its releases, oldest first. One of the two may be empty."""

    def __init__(
        self, old_catalog: Catalog, new_catalog: Catalog, pair: Counterparts, *, is_named: bool = False
    ) -> None:
        """If the two are named on the command line, they are compared whatever their versions."""
        self._is_named = is_named
        self.old = Edition.all_of(old_catalog, pair.old) if pair.old else []
        self.new = Edition.all_of(new_catalog, pair.new) if pair.new else []
        self.dropped_in: Release | None = pair.dropped_in

    @property
    def is_replaced(self) -> bool:
        """Whether another major has taken the old one's place. A contract that gains its first number stays itself."""
        if not self.old or not self.new or self._is_named:
            return False
        return self.old[-1].contract.major not in (None, self.new[-1].contract.major)

    @property
    def is_in_place(self) -> bool:
        """Whether the current release is where it was, as when an API description raises its `info.version`."""
        return self.old[-1].release.address == self.new[-1].release.address

    def lost_releases(self) -> list[Edition]:
        """The earlier releases whose files are gone."""
        kept = {edition.order for edition in self.new}
        return [edition for edition in self.old[:-1] if edition.order not in kept and not edition.faults]

    def steps(self, compare: Compare = compare_once) -> Iterator[Step]:
        """One for each release whose text is not that of the release it is held to, or cannot be read."""
        if not self.old or not self.new:
            return
        promise = self.old[-1].contract.promise
        if self.is_replaced or self._is_named:
            pairs: list[_Pair] = [(self.old[-1], self.new[-1], [])]
        else:
            pairs = list(self._pairs_within_major())
        for old, new, earlier in pairs:
            step = Step(old, new, promise, earlier, compare)
            if step.old.faults or step.new.faults or _has_changed(step):
                yield step

    def _pairs_within_major(self) -> Iterator[_Pair]:
        """A release is held to its old self, or else to the one before it, which may be new as well."""
        released = {edition.order: edition for edition in self.old}
        newest = self.old[-1]
        for new in self.new:
            before = [released[order] for order in sorted(released, reverse=True) if order <= new.order]
            if new.order >= newest.order:
                yield before[0], new, before[1:]
                released.setdefault(new.order, new)
            elif new.is_current and new.order not in released:
                # Its version went back, or is stated for the first time.
                yield newest, new, []
            elif before:
                # With none before it, this is an old release that is only being saved, as `history` does.
                yield before[0], new, []


def _has_changed(step: Step) -> bool:
    """An earlier release refers to today's files, so only its own file can change it."""
    if step.is_edit and not step.new.is_current:
        return step.old.texts.own != step.new.texts.own
    return step.old.texts != step.new.texts


def successions(old_catalog: Catalog, new_catalog: Catalog) -> list[Succession]:
    """Where a catalog is narrowed to a file or a sub-folder, only of the contracts that have a release there."""
    found = (Succession(old_catalog, new_catalog, pair) for pair in counterparts(old_catalog, new_catalog))
    only = new_catalog.settings.only or old_catalog.settings.only
    return [each for each in found if any(edition.lies_in(only) for edition in each.new or each.old)]


def successions_since(old_catalogs: list[Catalog], new_catalog: Catalog) -> list[Succession]:
    """For a commit that is read in two layouts. The second adds the contracts that have moved, or are gone."""
    found = successions(old_catalogs[0], new_catalog)
    for catalog in old_catalogs[1:]:
        moved = [each for each in successions(catalog, new_catalog) if each.old]
        paired = {each.new[-1].contract for each in moved if each.new}
        found = [each for each in found if not each.new or each.new[-1].contract not in paired] + moved
    return found
