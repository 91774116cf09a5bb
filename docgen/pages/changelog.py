"""A contract's changelog: the authors' notes, and the changes computed from its earlier releases."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from docgen.catalog.contracts import Address, Contract, Release
from docgen.catalog.versions import version_order
from docgen.pages import since
from docgen.pages.comparisons import Pairs, comparisons_of
from docgen.pages.model import Entry, Version
from docgen.pages.site import Site
from docgen.spelling import first_few
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.wording.text import Code, Link, Paragraph, Prose, Text, codes

if TYPE_CHECKING:
    from docgen.compatibility.records import Change
    from docgen.compatibility.releases import Step
    from docgen.compatibility.verdict import Outcome

_LATEST = "Latest"
"""The name of a release that has no version."""


class History:
    """Takes the "Since" notes while a page is put together, and then gives the page's `versions`."""

    def __init__(self, site: Site, contract: Contract, outline: Outline) -> None:
        self._site = site
        self._contract = contract
        self._outline = outline
        self._comparisons = comparisons_of(site)
        self._notes: dict[str, dict[Text, None]] = defaultdict(dict)
        self._steps: dict[str, Step] = {}
        if contract.earlier:
            self._compare_releases()
        self._added_in: dict[str, str] = {}
        for version, step in self._steps.items():
            if version != _LATEST:
                self._added_in |= dict.fromkeys(step.outcome.added_fields, version)

    def note(self, version: str, text: Text, row: Row | None) -> None:
        if row and row.path:
            text = (self._link(row), ": ", *text)
        self._notes[version][text] = None

    def since(self, row: Row, description: Prose) -> str:
        """The release that added the field, or the one that its description opens with, as in "Since 1.3.0: ..."."""
        if self._added_in and not row.label and row.anchor.startswith("field-") and row.path in self._added_in:
            return self._added_in[row.path]
        if self._notes and description and isinstance(description[0], Paragraph):
            return since.arrival(description[0].text)
        return ""

    def versions(self) -> list[Version]:
        """The newest first, and last the step from the major before."""
        names = sorted({*self._notes, *self._steps}, key=_release_order)
        versions = [self._release(name) for name in reversed(names)]
        if from_major := self._from_previous_major():
            versions.append(from_major)
        return versions

    def _compare_releases(self) -> None:
        # Most catalogs keep no earlier release, and their builds need not load the comparison.
        from docgen.compatibility.releases import steps

        pairs = Pairs(self._site.catalog, self._contract)

        def compare(old: Release, new: Release) -> "Outcome | None":
            return self._comparisons.outcome(pairs.between(old, new))

        for step in steps(self._contract.releases, compare):
            self._steps[step.new.version or _LATEST] = step

    def _release(self, name: str) -> Version:
        anchor = "version-" + name.lower().replace(" ", "-")
        version = Version(name, anchor, list(self._notes.get(name, ())))
        step = self._steps.get(name)
        if step is None:
            return version
        caveat = self._caveat(step.old.address) if step.outcome.verdict == "compatible" else ()
        return self._with_outcome(version, step.old.version, step.outcome, caveat)

    def _from_previous_major(self) -> Version | None:
        majors = self._site.majors.get(self._contract.id, [])
        if self._contract not in majors[1:]:
            return None
        previous = majors[majors.index(self._contract) - 1]
        outcome = self._comparisons.outcome(Pairs(self._site.catalog, self._contract).from_major(previous))
        if outcome is None:
            return None
        version = Version(f"From {previous.ref}", "version-major", [])
        return self._with_outcome(version, previous.version or previous.ref, outcome)

    def _with_outcome(self, version: Version, old_name: str, outcome: "Outcome", caveat: Text = ()) -> Version:
        witness = outcome.shown_witness if outcome.is_public else ""
        return version._replace(
            verdict="" if outcome.promise == "none" else str(outcome.verdict),
            summary=(outcome.summary(old_name, with_witness=bool(witness)), *caveat),
            changes=tuple(self._entry(change, is_breaking) for change, is_breaking in outcome.marked_changes()),
            witness=witness,
        )

    def _entry(self, change: "Change", is_breaking: bool) -> Entry:
        row = self._rows.get(change.path)
        subject = self._link(row) if row else change.subject
        return Entry((subject, *change.predicate), is_breaking=is_breaking)

    def _caveat(self, old: Address) -> Text:
        """An earlier release's references lead to today's files, so no change in those can show."""
        catalog = self._site.catalog
        names = []
        for part in catalog.registry.schema(old).parts:
            holder = catalog.holder(part)
            if holder is not self._contract and not catalog.withholder(part):
                names.append(holder.id if holder else part.document.name)
        if not names:
            return ()
        return (" Both are read with today's ", *codes(first_few(names)), ".")

    @cached_property
    def _rows(self) -> dict[str, Row]:
        """The first row of each field."""
        return {row.path: row for row in reversed(self._outline.rows) if not row.label}

    def _link(self, row: Row) -> Link:
        return Link((Code(row.path),), self._outline.policy.page, row.anchor)


def _release_order(name: str) -> tuple[bool, tuple[object, ...]]:
    if name == _LATEST:
        return True, ()
    return False, version_order(name)
