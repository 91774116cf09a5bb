"""The gate's findings on contracts and releases that are gone."""

import os
from collections.abc import Iterator

from docgen.catalog.catalog import Catalog
from docgen.compatibility.catalogs import Step, Succession
from docgen.compatibility.counterparts import is_deprecated, kept_until
from docgen.compatibility.editions import Edition
from docgen.compatibility.verdict import Verdict
from docgen.findings import Finding, InputError, Problem
from docgen.git.snapshot import Snapshot


class Removals:
    """What goes must have been deprecated in the base, and have reached its `removeAfter` date."""

    def __init__(self, catalog: Catalog, base: Snapshot) -> None:
        self._catalog = catalog
        self._base = base
        self._ref = base.label

    def findings(self, succession: Succession) -> Iterator[Finding]:
        if not succession.old:
            return
        if not succession.new:
            yield from self._of_removed(succession)
        elif succession.is_replaced:
            yield from self._of_replaced(succession)
        else:
            for lost in succession.lost_releases():
                what = f"the release {lost.release.version} of {lost.contract.ref} is removed"
                yield from self._of_removal(lost, what)

    def _of_removed(self, succession: Succession) -> Iterator[Finding]:
        old = succession.old[-1]
        if succession.dropped_in:
            yield from self._of_removal(old, f"{old.contract.ref} is missing from {succession.dropped_in.version}")
        elif not self._is_only_unlisted(old) and not self._is_lost_to_a_fault(old):
            yield from self._of_removal(old, f"{old.contract.ref} is removed")

    def _is_only_unlisted(self, old: Edition) -> bool:
        """A first catalog file may leave out a schema, as an `exclude` may."""
        is_first_listing = self._catalog.listing and not old.catalog.listing
        return bool(is_first_listing) and old.release.address.name in self._catalog.names

    def _is_lost_to_a_fault(self, old: Edition) -> bool:
        """Whether today's catalog file, or its own file, is faulty. The build reports that."""
        if any(fault.code is Problem.BAD_CATALOG for fault in self._catalog.findings):
            return True
        name = old.release.address.name
        if not old.release.address.pointer or not os.path.isfile(self._catalog.files.path(name)):
            return False
        try:
            self._catalog.files.source(name)
        except InputError:
            return True
        return False

    def _of_replaced(self, succession: Succession) -> Iterator[Finding]:
        """All the schemas of an API description get its new major, and those that keep their promise lose nothing."""
        if succession.is_in_place and all(map(_is_compatible, succession.steps())):
            return
        old = succession.old[-1]
        yield from self._of_removal(old, f"{old.contract.ref} is removed for {succession.new[-1].contract.ref}")

    def _of_removal(self, old: Edition, what: str) -> Iterator[Finding]:
        # A file that could not be read promised nothing.
        if any(fault.file == old.file for fault in old.faults):
            return
        if date := kept_until(old.catalog, old.contract):
            message = f"{what}, but {self._ref} promises it until {date}; keep it until then"
        elif not is_deprecated(old.catalog, old.contract):
            message = f"{what}, but {self._ref} had not deprecated it; keep it, and deprecate it first"
        else:
            return
        file = self._catalog.listing_file or self._base.in_work_tree(old.file)
        yield Finding(Problem.REMOVED_CONTRACT, file, 1, message, old.contract.ref)


def _is_compatible(step: Step) -> bool:
    """One that cannot be read is the build's to report, or is being mended."""
    try:
        return step.outcome.verdict is Verdict.COMPATIBLE
    except InputError:
        return True
