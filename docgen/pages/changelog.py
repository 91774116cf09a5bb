"""A contract's changelog: the authors' notes, and the changes computed from its earlier releases."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from docgen.catalog.contracts import Address, Contract
from docgen.catalog.versions import version_order
from docgen.findings import InputError
from docgen.pages import since
from docgen.pages.model import Entry, Version
from docgen.pages.site import Site
from docgen.spelling import first_few
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.wording.text import Code, Link, Paragraph, Prose, Text, codes

if TYPE_CHECKING:
    from docgen.compatibility.verdict import Outcome

_LATEST = "Latest"


class History:
    def __init__(self, site: Site, contract: Contract, outline: Outline) -> None:
        self._site, self._contract, self._outline = site, contract, outline
        self._notes: dict[str, dict[Text, None]] = defaultdict(dict)
        self._computed = {
            new.version or _LATEST: (old.version, outcome)
            for old, new in pairwise(contract.releases)
            if (outcome := self._compare(old.address, new.address, contract.promise))
        }
        self._added = {
            change.path: version
            for version, (_, outcome) in self._computed.items()
            for change in outcome.changes
            if change.kind == "field-added" and not change.is_conditional and version != _LATEST
        }

    def note(self, version: str, text: Text, row: Row | None) -> None:
        where: Text = (self._link(row), ": ") if row and row.path else ()
        self._notes[version][(*where, *text)] = None

    def since(self, row: Row, description: Prose) -> str:
        """The release that added the field, or the one that its description opens with, as in "Since 1.3.0: ..."."""
        if self._added and not row.label and row.anchor.startswith("field-") and row.path in self._added:
            return self._added[row.path]
        if self._notes and description and isinstance(first := description[0], Paragraph):
            return since.arrival(first.text)
        return ""

    def versions(self) -> list[Version]:
        names = sorted(
            {*self._notes, *self._computed}, key=lambda name: version_order(name) if name != _LATEST else (10**9,)
        )
        versions = [self._version(name, *self._computed.get(name, ("", None))) for name in reversed(names)]
        majors = self._site.majors.get(self._contract.id, [])
        if self._contract in majors[1:]:
            before, first = majors[majors.index(self._contract) - 1], self._contract.releases[0]
            if outcome := self._compare(before.address, first.address, "backward"):
                versions.append(self._version(f"From {before.ref}", before.version or before.ref, outcome))
        return versions

    def _caveat(self, name: str) -> Text:
        """An earlier release's references lead to today's files, so no change in those can show."""
        catalog = self._site.catalog
        old = next(before for before, after in pairwise(self._contract.releases) if (after.version or _LATEST) == name)
        shared = [
            each for each in catalog.registry.schema(old.address).parts if catalog.holder(each) is not self._contract
        ]
        names = [
            holder.id if (holder := catalog.holder(each)) else each.document.name
            for each in shared
            if not catalog.withholder(each)
        ]
        return (" Both are read with today's ", *codes(first_few(names)), ".") if names else ()

    def _compare(self, old: Address, new: Address, promise: str) -> "Outcome | None":
        from docgen.compatibility.verdict import compare
        from docgen.compatibility.version import Version as Compared

        catalog, page = self._site.catalog, self._outline.policy.page
        try:
            return compare(Compared(catalog, old, page), Compared(catalog, new, page), promise)
        except InputError:
            return None

    def _version(self, name: str, before: str, outcome: "Outcome | None") -> Version:
        anchor = f"version-{name.lower().replace(' ', '-')}" if "@" not in name else "version-major"
        notes = [*self._notes.get(name, ())]
        if outcome is None:
            return Version(name, anchor, notes)
        changes = tuple(
            Entry(
                (self._link(row) if (row := self._rows.get(change.path)) else change.subject, *change.rest),
                change in outcome.breaking,
            )
            for change in outcome.changes
        )
        witness = outcome.shown_witness if outcome.is_public else ""
        caveat = self._caveat(name) if name in self._computed and outcome.verdict == "compatible" else ()
        summary = (outcome.summary(before, with_witness=bool(witness)), *caveat)
        return Version(
            name, anchor, notes, outcome.verdict if outcome.promise != "none" else "", summary, changes, witness
        )

    @cached_property
    def _rows(self) -> dict[str, Row]:
        return {row.path: row for row in reversed(self._outline.rows) if not row.label}

    def _link(self, row: Row) -> Link:
        return Link((Code(row.path),), self._outline.policy.page, row.anchor)
