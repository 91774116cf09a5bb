"""`check --against`: holds each change to its contract's version and promise."""

from collections.abc import Iterator

from docgen.findings import Finding, InputError, Problem
from docgen.pages.site import Site
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract, version_order
from docgen.reading.folders import join
from docgen.versions import git
from docgen.versions.changes import Comparison
from docgen.versions.diff import Difference, State, difference, files_of, paired
from docgen.versions.side import Side

_NAMED = 8


def gate(site: Site, commit: str, ref: str, *, is_named: bool) -> list[Finding]:
    findings: list[Finding] = []
    with git.snapshot(commit, ref) as snapshot:
        base = State(Catalog(snapshot.settings(site.settings, is_named=is_named)), snapshot)
        for old, new in paired(base.catalog, site.catalog):
            if old is None:
                continue
            try:
                findings += _judge(site, base, ref, old, new)
            except InputError as error:
                if new and not site.document(new):
                    continue
                cause = snapshot.named_as_in_git(f"{error.findings[0].file}: {error.findings[0].message}")
                findings.append(_finding(site, Problem.UNDECIDED_CHANGE, old, f"{old.ref} cannot be compared: {cause}"))
        for fault in base.catalog.findings:
            if fault.code in (Problem.UNREADABLE, Problem.BAD_CATALOG):
                message = snapshot.named_as_in_git(f"not all can be compared: {fault.file}: {fault.message}")
                findings.append(
                    Finding(Problem.UNDECIDED_CHANGE, site.catalog.listing_file or site.settings.schemas, 1, message)
                )
    return findings


def _judge(site: Site, base: State, ref: str, old: Contract, new: Contract | None) -> Iterator[Finding]:
    if new and old.version and new.version and version_order(new.version) < version_order(old.version):
        message = f"{new.ref} went back from {old.version} to {new.version}; use {old.version} or a later version"
        yield site.catalog.finding(Problem.UNCHANGED_VERSION, new, "version", message)
    if new and _own_files(base.catalog, old) == _own_files(site.catalog, new) and _inherits_no_break(site, new):
        return
    if not (found := difference(base, site.catalog, old, new)):
        return
    if new is None:
        if found.verdict == "breaking":
            message = f"{old.ref} is removed, but {ref} had not deprecated it; deprecate it first, and remove it later"
            yield _finding(site, Problem.REMOVED_CONTRACT, old, message)
    elif found.verdict != "compatible":
        yield _break(site, new, found, ref)
    elif old.version and old.version == new.version and (change := _own_change(base.catalog, site.catalog, found)):
        major, minor, *_ = version_order(old.version)
        message = f"the rules of {new.ref} changed under the same version {new.version}; make it {major}.{minor + 1}.0"
        yield site.catalog.finding(Problem.UNCHANGED_VERSION, new, "version", f"{message}. {change}")


def _own_files(catalog: Catalog, contract: Contract) -> list[object]:
    """Another contract's file counts by its name alone: its changes are judged under its own version."""
    return [catalog.settings.draft, *(other or data for other, data in files_of(catalog, contract))]


def _inherits_no_break(site: Site, contract: Contract) -> bool:
    """Whether each contract that it reaches promises as much as it does, so that judging those is enough."""
    others = (site.catalog.named(ref) for ref, _ in files_of(site.catalog, contract) if site.catalog.find(ref))
    return contract.promise == "none" or all(other.promise in (contract.promise, "full") for other in others)


def _own_change(before: Catalog, after: Catalog, found: Difference) -> str:
    old, new, outcome = found
    if not (old and new and any(change.is_of_rules for change in outcome.changes)):
        return ""
    own = Comparison(Side(before, old.name).scope, Side(after, new.name).scope, across_contracts=False).changes
    return next((change.message for change in own if change.is_of_rules), "")


def _break(site: Site, contract: Contract, found: Difference, ref: str) -> Finding:
    outcome, is_proven = found.outcome, found.verdict == "breaking"
    changes = outcome.breaking or outcome.changes
    parts = [f"{contract.ref} {'breaks' if is_proven else 'may break'} its promise of {outcome.promise} compatibility."]
    parts += [change.message for change in changes[:_NAMED]] + ["…"] * (len(changes) > _NAMED)
    parts += [outcome.summary(ref), outcome.shown_witness]
    if users := _users(site, contract):
        parts.append(
            f"It reaches {', '.join(users[:_NAMED])}" + (f" and {len(users) - _NAMED} more." if users[_NAMED:] else ".")
        )
    parts.append("Undo it, or publish it as a new major." if is_proven else "If it is safe, add a waiver.")
    code, document = Problem.BREAKING_CHANGE if is_proven else Problem.UNDECIDED_CHANGE, site.document(contract)
    spots = (
        (*node.pointer, word)
        for c in changes
        for node in c.nodes
        if node.document is document
        for word in c.keywords or ("properties",)
        if word in node.keywords
    )
    assert document, "faulty contracts are not compared"
    return document.source.finding(code, next(spots, ()), " ".join(filter(None, parts)), contract.ref)


def _users(site: Site, contract: Contract) -> list[str]:
    reached = [contract]
    for each in reached:
        reached += (user for user in site.used_by.get(each, ()) if user not in reached)
    return [each.ref for each in reached[1:]]


def _finding(site: Site, code: Problem, contract: Contract, message: str) -> Finding:
    return Finding(
        code, site.catalog.listing_file or join(site.settings.schemas, contract.name), 1, message, contract.ref
    )
