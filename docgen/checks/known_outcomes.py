"""Spares the gate the comparisons that the changelogs have just made."""

from collections.abc import Hashable, Iterable

from docgen.compatibility.editions import Edition, compare_once
from docgen.compatibility.old_fixtures import values_in
from docgen.compatibility.verdict import Outcome
from docgen.compatibility.witnesses import is_witness
from docgen.pages.comparisons import Pair, Pairs, comparisons_of
from docgen.pages.site import Site
from docgen.values import Json, identity


def compare_unless_known(site: Site, old: Edition, new: Edition, promise: str) -> Outcome:
    """Raises InputError."""
    pair = _pair_of_today(site, old, new)
    if pair and pair.promise == promise:
        known = comparisons_of(site).known(pair)
        # The changelog leaves out what is withheld.
        if known and known.outcome.is_public and _fixtures_tell_the_same(old, new, pair):
            return known.attached(old.version.schema, new.version.schema)
    return compare_once(old, new, promise)


def _fixtures_tell_the_same(old: Edition, new: Edition, pair: Pair) -> bool:
    """The changelog has tried today's fixtures, and not the base's. Only those that are witnesses make a difference."""

    def witnesses(values: Iterable[Json]) -> set[Hashable]:
        return {identity(value) for value in values if is_witness(old.version, new.version, value)}

    return witnesses(old.valid_values()) == witnesses(values_in(pair.fixtures))


def _pair_of_today(site: Site, old: Edition, new: Edition) -> Pair | None:
    old_today = _as_it_is_today(site, old)
    new_today = _as_it_is_today(site, new)
    if old_today is None or new_today is None:
        return None
    return Pairs(site.catalog, new_today.contract).between(old_today.release, new_today.release)


def _as_it_is_today(site: Site, edition: Edition) -> Edition | None:
    """The same release in the work tree, if it still means the same."""
    contract = site.catalog.find(edition.contract.ref)
    if contract is None or edition.catalog.settings.assert_formats != site.settings.assert_formats:
        return None
    for today in Edition.all_of(site.catalog, contract):
        if today.order == edition.order and not today.faults and today.texts == edition.texts:
            return today
    return None
