"""Spares the gate the comparisons that the changelogs have just made."""

from docgen.compatibility.editions import Edition, compare_once
from docgen.compatibility.verdict import Outcome, Verdict
from docgen.pages.comparisons import Pairs, comparisons_of
from docgen.pages.site import Site


def compare_unless_known(site: Site, old: Edition, new: Edition, promise: str) -> Outcome:
    """A break is compared anew, since its finding needs the subschemas of the base. Raises InputError."""
    known = _of_changelog(site, old, new)
    is_kept = known and known.verdict is Verdict.COMPATIBLE and known.promise == promise
    # The changelog leaves out what is withheld, and has tried only today's fixtures.
    if known and is_kept and known.is_public and all(map(new.version.validator.accepts, old.valid_values())):
        return known
    return compare_once(old, new, promise)


def _of_changelog(site: Site, old: Edition, new: Edition) -> Outcome | None:
    old_today = _as_it_is_today(site, old)
    new_today = _as_it_is_today(site, new)
    if old_today is None or new_today is None:
        return None
    pair = Pairs(site.catalog, new_today.contract).between(old_today.release, new_today.release)
    return comparisons_of(site).known(pair)


def _as_it_is_today(site: Site, edition: Edition) -> Edition | None:
    """The same release in the work tree, if it still means the same."""
    contract = site.catalog.find(edition.contract.ref)
    if contract is None or edition.catalog.settings.assert_formats != site.settings.assert_formats:
        return None
    for today in Edition.all_of(site.catalog, contract):
        if today.order == edition.order and not today.faults and today.texts == edition.texts:
            return today
    return None
