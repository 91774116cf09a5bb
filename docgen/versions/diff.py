"""Two catalogs to the differences of their contracts. `docgen diff` prints them; the gate judges them."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple

from docgen.findings import Finding, InputError, UsageError
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract
from docgen.reading.folders import is_within, shown
from docgen.reading.settings import SETTINGS_FILES, Settings, read_settings
from docgen.reading.sources import Source
from docgen.values import Json
from docgen.versions import git
from docgen.versions.changes import Change
from docgen.versions.side import Side
from docgen.versions.verdict import Outcome, compare


class State(NamedTuple):
    """A catalog, and the commit that it was copied from, if any."""

    catalog: Catalog
    snapshot: git.Snapshot | None = None

    def valid_fixtures(self, contract: Contract) -> list[Json]:
        catalog, values = self.catalog, list[Json]()
        if self.snapshot:
            root = catalog.settings.fixtures
            self.snapshot.copy(f"{root}/{contract.ref}", f"{root}/{contract.id}")
            with suppress(AttributeError):
                del catalog.fixture_folders
        for fixture in catalog.fixtures(contract, list[Finding]()):
            with suppress(InputError):
                values += [Source.read(fixture.file).value] if fixture.is_valid else []
        return values


class Difference(NamedTuple):
    old: Contract | None
    new: Contract | None
    outcome: Outcome

    @property
    def contract(self) -> Contract:
        contract = self.new or self.old
        assert contract, "a difference has at least one side"
        return contract

    @property
    def verdict(self) -> str:
        return self.outcome.verdict


def differences(settings: Settings, old: str, new: str) -> list[Difference]:
    for name in (old, new):
        if not os.path.exists(name) and not git.find_commit(name):
            raise UsageError(f'"{name}" is no file, folder or git ref')
    if os.path.isfile(old) != os.path.isfile(new):
        file, other = (old, new) if os.path.isfile(old) else (new, old)
        raise UsageError(f"{file} is a file, but {other} is not; compare two files, or folders and git refs")
    with ExitStack() as stack:
        before, after = (_state(settings, name, stack) for name in (old, new))
        if findings := before.catalog.findings + after.catalog.findings:
            raise InputError(*findings)
        if os.path.isfile(old):
            pairs: list[Pair] = [(before.catalog.contracts[0], after.catalog.contracts[0])]
        else:
            pairs = [*paired(before.catalog, after.catalog, across_majors=True)]
        found, faults = list[Difference](), list[Finding]()
        for pair in pairs:
            try:
                found += filter(None, [difference(before, after.catalog, *pair)])
            except InputError as error:
                faults += error.findings
        if faults:
            raise InputError(*dict.fromkeys(faults))
        return found


def _state(settings: Settings, name: str, stack: ExitStack) -> State:
    if os.path.isdir(name) and os.path.isfile(os.path.join(name, SETTINGS_FILES[0])):
        return State(Catalog(read_settings(name)))
    if os.path.exists(name):
        is_ours = is_within(name, settings.schemas)
        return State(
            Catalog(
                (settings if is_ours else Settings(draft=settings.draft, exclude=settings.exclude)).reading(shown(name))
            )
        )
    snapshot = stack.enter_context(git.snapshot(git.find_commit(name), name))
    return State(Catalog(snapshot.settings(settings, is_named=False)), snapshot)


Pair = tuple[Contract | None, Contract | None]


def paired(old: Catalog, new: Catalog, *, across_majors: bool = False) -> Iterator[Pair]:
    """By `id@major`. A contract that only gained its first version number stays itself."""
    olds = {contract.ref: contract for contract in old.contracts}
    news = {contract.ref for contract in new.contracts}
    for contract in new.contracts:
        before = olds.pop(contract.ref, None)
        if not before and (newest := old.find(contract.id)) and newest.ref not in news:
            before = olds.pop(newest.ref, None) if across_majors or newest.major is None else None
        yield before, contract
    yield from ((contract, None) for contract in olds.values())


def difference(before: State, after: Catalog, old: Contract | None, new: Contract | None) -> Difference | None:
    """None if nothing but words changed. Raises InputError."""
    if not (old and new):
        change = Change("", "contract-added" if new else "contract-removed", (" is new." if new else " is removed.",))
        is_announced = old is None or is_deprecated(before.catalog, old)
        return Difference(old, new, Outcome("backward", [change], [] if is_announced else [change]))
    is_replaced = old.major not in (None, new.major) and old.id == new.id and not after.settings.only
    if is_untouched(before.catalog, after, old, new) and not is_replaced:
        return None
    sides = Side(before.catalog, old.name), Side(after, new.name)
    outcome = compare(*sides, (old if old.compatibility else new).promise, before.valid_fixtures(old))
    if is_replaced:
        change = Change("", "contract-removed", (f" replaces {old.ref}, which is removed.",))
        breaking = outcome.breaking + [change] * (not is_deprecated(before.catalog, old))
        outcome = outcome._replace(changes=[change, *outcome.changes], breaking=breaking)
    return Difference(old, new, outcome) if outcome.changes or outcome.verdict != "compatible" else None


def is_untouched(before: Catalog, after: Catalog, old: Contract, new: Contract) -> bool:
    return files_of(before, old) == files_of(after, new) and before.settings.draft == after.settings.draft


def files_of(catalog: Catalog, contract: Contract) -> list[tuple[str, bytes]]:
    """The files that the contract needs, each with the `id@major` of the other contract that it is a release of."""
    library = catalog.library
    if not library.may_refer(contract.name) and (data := library.data(contract.name)):
        return [("", data.replace(b"\r\n", b"\n"))]
    return [
        (
            holder.ref if (holder := catalog.holder(each)) and holder is not contract else "",
            each.source.data.replace(b"\r\n", b"\n"),
        )
        for each in catalog.documents(contract.name)
    ]


def is_deprecated(catalog: Catalog, contract: Contract) -> bool:
    return catalog.deprecation(contract) is not None or contract.status.lower() in ("deprecated", "retired")
