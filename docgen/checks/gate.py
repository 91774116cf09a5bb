"""`check --against`: holds each change to its contract's version and promise."""

from collections.abc import Iterator

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.versions import version_order
from docgen.compatibility.catalogs import Catalogs
from docgen.compatibility.changes import Change, Comparison
from docgen.compatibility.verdict import Outcome
from docgen.compatibility.version import Version
from docgen.findings import Finding, InputError, Problem
from docgen.git.snapshot import Snapshot, snapshot
from docgen.pages.site import Site
from docgen.schema.nodes import Document
from docgen.sources.folders import join
from docgen.values import Pointer

_NAMED = 8


def gate(site: Site, commit: str, ref: str, *, is_named: bool) -> list[Finding]:
    with snapshot(commit, ref) as copy:
        base = Catalog(copy.settings(site.settings, is_named=is_named))
        return list(_Gate(site, base, copy, ref).findings())


class _Gate:
    def __init__(self, site: Site, base: Catalog, copy: Snapshot, ref: str) -> None:
        self._site, self._copy, self._ref = site, copy, ref
        self._catalogs = Catalogs(base, site.catalog, copy)
        self._broken: set[str] = set()

    def findings(self) -> Iterator[Finding]:
        yield from self._of_base()
        pairs = [(old, new) for old, new in self._catalogs.pairs() if old]
        yield from (finding for old, new in pairs if new for finding in self._of_version(old, new))
        changed = [(old, new) for old, new in self._catalogs.changed(pairs) if old]
        touched = {old: self._catalogs.touched(old, new) if new else {""} for old, new in changed}
        # Contracts that changed themselves come first. A break of theirs names its users, who need not repeat it.
        for old, new in sorted(changed, key=lambda pair: "" not in touched[pair[0]]):
            if touched[old] <= self._broken or (new and not self._site.schema(new)):
                continue
            try:
                yield from self._of_change(old, new)
            except InputError as error:
                fault = self._copy.named_as_in_git(error.findings[0])
                yield self._at_listing(Problem.UNDECIDED_CHANGE, f"{old.ref} cannot be compared: {fault}", old)

    def _of_base(self) -> Iterator[Finding]:
        for fault in map(self._copy.named_as_in_git, self._catalogs.before.findings):
            if fault.code is Problem.NO_CONTRACTS:
                yield self._at_listing(Problem.NO_BASE, f"{self._ref} has no contracts here, so nothing was compared")
            else:
                yield self._at_listing(Problem.UNDECIDED_CHANGE, f"not all can be compared: {fault}")

    def _of_version(self, old: Contract, new: Contract) -> Iterator[Finding]:
        if old.version and new.version and version_order(new.version) < version_order(old.version):
            message = f"{new.ref} went back from {old.version} to {new.version}; use {old.version} or a later version"
            yield self._site.catalog.finding(Problem.UNCHANGED_VERSION, new, "version", message)

    def _of_change(self, old: Contract, new: Contract | None) -> Iterator[Finding]:
        if not (found := self._catalogs.difference(old, new)):
            return
        if new is None:
            if found.verdict == "breaking":
                message = f"{old.ref} is removed, but {self._ref} had not deprecated it; deprecate it first"
                yield self._at_listing(Problem.REMOVED_CONTRACT, message, old)
            return
        if found.verdict != "compatible":
            self._broken.add(new.ref)
            yield self._break(new, found.outcome)
        if old.version and old.version == new.version and (change := self._own_change(old, new, found.outcome)):
            major, minor, *_ = version_order(old.version)
            message = (
                f"the rules of {new.ref} changed under the same version {new.version}; make it {major}.{minor + 1}.0"
            )
            yield self._site.catalog.finding(Problem.UNCHANGED_VERSION, new, "version", f"{message}. {change.message}")

    def _own_change(self, old: Contract, new: Contract, outcome: Outcome) -> Change | None:
        """A change to the rules that did not merely come with another contract."""
        changes, touched = [each for each in outcome.changes if each.is_of_rules], self._catalogs.touched(old, new)
        if changes and touched != {""}:
            policies = (
                Version(self._catalogs.before, old.address).policy,
                Version(self._catalogs.after, new.address).policy,
            )
            changes = [each for each in Comparison(*policies, across_contracts=False).changes if each.is_of_rules]
        return changes[0] if changes and "" in touched else None

    def _break(self, contract: Contract, outcome: Outcome) -> Finding:
        is_proven, changes = outcome.verdict == "breaking", outcome.breaking or outcome.changes
        users = self._users(contract)
        sentences = [
            f"{contract.ref} {'breaks' if is_proven else 'may break'} its promise of {outcome.promise} compatibility.",
            _some([change.message for change in changes], " "),
            outcome.summary(self._ref),
            outcome.shown_witness,
            f"It reaches {_some(users, ', ')}." if users else "",
            "Undo it, or publish it as a new major." if is_proven else "If it is safe, add a waiver.",
        ]
        registry = self._site.catalog.registry
        document = registry.schema(contract.address).root.document
        source = registry.source(document)
        code = Problem.BREAKING_CHANGE if is_proven else Problem.UNDECIDED_CHANGE
        places = (at for change in changes for holder, at in _places(change) if holder is document)
        return source.finding(code, next(places, ()), " ".join(filter(None, sentences)), contract.ref)

    def _users(self, contract: Contract) -> list[str]:
        reached = [contract]
        for each in reached:
            reached += (user for user in self._site.used_by.get(each, ()) if user not in reached)
        return [each.ref for each in reached[1:]]

    def _at_listing(self, code: Problem, message: str, contract: Contract | None = None) -> Finding:
        root = self._site.settings.schemas
        file = self._site.catalog.listing_file or (join(root, contract.address.name) if contract else root)
        return Finding(code, file, 1, message, contract.ref if contract else "")


def _places(change: Change) -> Iterator[tuple[Document, Pointer]]:
    for node in change.nodes:
        for keyword in change.keywords or ("properties",):
            if keyword in node.keywords:
                yield node.document, (*node.pointer, keyword)


def _some(items: list[str], separator: str) -> str:
    return separator.join(items[:_NAMED]) + (f" and {len(items) - _NAMED} more" if items[_NAMED:] else "")
