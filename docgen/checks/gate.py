"""`check --against`: holds each change to its contract's version and promise."""

from collections.abc import Iterator
from functools import partial

from docgen.catalog.settings import Settings, Waiver
from docgen.catalog.versions import is_date, next_minor
from docgen.checks.breaks import Breaks
from docgen.checks.known_outcomes import compare_unless_known
from docgen.checks.removals import Removals
from docgen.compatibility.catalogs import Step, Succession, successions_since
from docgen.compatibility.changes import Comparison
from docgen.compatibility.editions import Edition
from docgen.compatibility.records import Change
from docgen.findings import Finding, InputError, Problem, errors
from docgen.git.past import Past
from docgen.git.repository import Repository
from docgen.git.snapshot import snapshot
from docgen.pages.site import Site


def gate(site: Site, commit: str, ref: str) -> list[Finding]:
    """What is wrong with the change from the commit to the work tree, less what the change itself waives."""
    with snapshot(Repository(), commit, ref) as copy:
        base = Past(copy, site.settings)
        findings = list(_Gate(site, base).findings())
    return _unwaived(findings, site.settings, base.settings.waivers, ref)


def _unwaived(findings: list[Finding], settings: Settings, old_waivers: tuple[Waiver, ...], ref: str) -> list[Finding]:
    """A waiver that the base has is spent. Otherwise it would switch the gate off for good."""
    spent = [waiver for waiver in settings.waivers if waiver in old_waivers]
    fresh = tuple(waiver for waiver in settings.waivers if waiver not in spent)
    explanation = f" (The waiver for this is spent, as {ref} already has it; to waive this too, give it a new reason.)"
    unwaived = []
    for finding in settings._replace(waivers=fresh).unwaived(findings):
        if any(waiver.covers(finding) for waiver in spent):
            unwaived.append(finding._replace(message=finding.message + explanation))
        else:
            unwaived.append(finding)
    return unwaived


class _Gate:
    def __init__(self, site: Site, base: Past) -> None:
        self._catalog = site.catalog
        self._compare = partial(compare_unless_known, site)
        self._base = base
        self._ref = base.snapshot.label
        self._breaks = Breaks(site, self._ref)
        self._removals = Removals(site.catalog, base.snapshot)

    def findings(self) -> Iterator[Finding]:
        yield from self._of_base()
        steps: list[Step] = []
        for succession in successions_since(self._base.catalogs, self._catalog):
            yield from self._removals.findings(succession)
            if succession.old and succession.new and not succession.is_replaced:
                yield from self._of_version(succession)
                steps += succession.steps(self._compare)
        # A fault of today's is the build's to report.
        steps = [step for step in steps if not step.new.faults]
        yield from self._of_unreadable([step for step in steps if step.old.faults])
        for step in sorted((step for step in steps if not step.old.faults), key=_shared_first):
            yield from self._of_step(step)
        yield from self._breaks.findings()

    def _of_base(self) -> Iterator[Finding]:
        yield from self._base.snapshot.gaps()
        catalogs = self._base.catalogs
        if not any(catalog.contracts for catalog in catalogs):
            message = f"{self._ref} has no contracts here that can be read, so nothing was compared"
            yield self._at_listing(Problem.NO_BASE, message)
            return
        for fault in errors(catalogs[0].findings):
            if fault.code is Problem.BAD_CATALOG:
                message = f"not all could be compared: {self._base.snapshot.named_as_in_git(fault)}"
                yield self._at_listing(Problem.NO_BASE, message)

    def _of_version(self, succession: Succession) -> Iterator[Finding]:
        old = succession.old[-1]
        new = succession.new[-1]
        if old.release.version and new.order < old.order:
            message = f"{new.contract.ref} went back from {old.release.version} to {new.release.version}"
            yield self._at_version(new, f"{message}; use {old.release.version} or a later version")

    def _of_unreadable(self, steps: list[Step]) -> Iterator[Finding]:
        """Mending a file is no break, but it goes unchecked. A fault is told once, and for each edited file."""
        told: set[Finding] = set()
        for step in sorted(steps, key=lambda step: step.old.faults[0].file != step.old.file):
            fault = step.old.faults[0]
            if fault in told and _bytes(step.old) == _bytes(step.new):
                continue
            told.add(fault)
            message = f"{step.new.contract.ref} could not be compared: {self._base.snapshot.named_as_in_git(fault)}"
            yield Finding(Problem.NO_BASE, step.new.file, 1, message, step.new.contract.ref)

    def _of_step(self, step: Step) -> Iterator[Finding]:
        if self._breaks.is_explained(step):
            return
        try:
            self._breaks.judge(step)
        except InputError:
            # A validator refuses one of the two: today's, which the build reports, or one that is mended.
            return
        if step.is_edit and (change := _own_change(step)):
            yield self._unchanged_version(step.new, change)

    def _unchanged_version(self, new: Edition, change: Change) -> Finding:
        version = new.release.version
        if is_date(version):
            remedy = "publish them under a new date"
        elif new.is_current:
            remedy = f"make it {next_minor(version)}"
        else:
            remedy = "an earlier release stays as it was"
        message = (
            f"the rules of {new.contract.ref} changed under the same version {version}; {remedy}. {change.message}"
        )
        return self._at_version(new, message)

    def _at_version(self, new: Edition, message: str) -> Finding:
        """At the contract's entry in the catalog file, or else where the release starts in its own file."""
        if new.is_current and self._catalog.listing:
            return self._catalog.finding(Problem.UNCHANGED_VERSION, new.contract, "version", message)
        if new.faults:
            return Finding(Problem.UNCHANGED_VERSION, new.file, 1, message, new.contract.ref)
        registry = self._catalog.registry
        root = registry.schema(new.release.address).root
        return registry.finding(Problem.UNCHANGED_VERSION, root, "", message, new.contract.ref)

    def _at_listing(self, code: Problem, message: str) -> Finding:
        return Finding(code, self._catalog.listing_file or self._catalog.settings.root, 1, message)


def _shared_first(step: Step) -> tuple[int, bool]:
    """A schema has more parts than any that it uses. Of those that use each other, the edited ones come first."""
    return len(step.new.texts), not step.new.texts.has_own_edits(step.old.texts)


def _own_change(step: Step) -> Change | None:
    """A change to the rules that did not merely come with another contract."""
    old, new = step.old.texts, step.new.texts
    if not new.has_own_edits(old):
        return None
    changes = step.outcome.changes
    if changes and new.edited_others(old):
        changes = Comparison(step.old.version.policy, step.new.version.policy, across_contracts=False).changes
    return next((change for change in changes if change.is_of_rules), None)


def _bytes(edition: Edition) -> list[bytes]:
    """Line ends aside."""
    return edition.catalog.files.data(edition.release.address.name).splitlines()
