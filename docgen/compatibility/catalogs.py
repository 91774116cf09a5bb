"""Two states of a catalog, and the difference that each contract shows between them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.compatibility.changes import Change
from docgen.compatibility.verdict import Outcome, compare
from docgen.compatibility.version import Version
from docgen.findings import InputError
from docgen.git.snapshot import Snapshot
from docgen.sources.source import Source
from docgen.values import Json, spell

Pair = tuple[Contract | None, Contract | None]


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


class Catalogs(NamedTuple):
    before: Catalog
    after: Catalog
    snapshot: Snapshot | None = None
    """The commit that `before` was copied from, if any."""

    def pairs(self, *, across_majors: bool = False) -> Iterator[Pair]:
        """By `id@major`. A contract that only gained its first version number stays itself."""
        olds = {contract.ref: contract for contract in self.before.contracts}
        news = {contract.ref for contract in self.after.contracts}
        for new in self.after.contracts:
            old = olds.pop(new.ref, None)
            if not old and (newest := self.before.find(new.id)) and newest.ref not in news:
                old = olds.pop(newest.ref, None) if across_majors or newest.major is None else None
            yield old, new
        yield from ((old, None) for old in olds.values())

    def changed(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Those in which any file differs. Their old fixtures are then at hand."""
        found = [
            (old, new)
            for old, new in pairs
            if not (old and new) or self._is_replaced(old, new) or self.touched(old, new)
        ]
        if self.snapshot:
            root = self.before.settings.fixtures_folder
            self.snapshot.copy(*(f"{root}/{name}" for old, new in found if old and new for name in (old.ref, old.id)))
        return found

    def touched(self, old: Contract, new: Contract) -> set[str]:
        """Whose files differ, of those that the contract needs: other contracts' by `id@major`, and its own as ""."""
        try:
            before, after = _files(self.before, old), _files(self.after, new)
        except InputError:
            return {""}
        is_redrafted = self.before.settings.draft != self.after.settings.draft
        return {owner for owner in before | after if is_redrafted or before.get(owner) != after.get(owner)}

    def difference(self, old: Contract | None, new: Contract | None) -> Difference | None:
        """None if nothing but words changed. Raises InputError."""
        if old is None:
            return Difference(old, new, Outcome("backward", [Change("", "contract-added", (" is new.",))], []))
        removal = Change(
            "", "contract-removed", (f" replaces {old.ref}, which is removed." if new else " is removed.",)
        )
        is_announced = self.before.deprecation(old) or old.status.lower() in ("deprecated", "retired")
        outcome = Outcome(old.promise, [], [])
        if new:
            outcome = compare(
                Version(self.before, old.address), Version(self.after, new.address), old.promise, self._fixtures(old)
            )
        if new is None or self._is_replaced(old, new):
            breaking = outcome.breaking if is_announced else [*outcome.breaking, removal]
            outcome = outcome._replace(changes=[removal, *outcome.changes], breaking=breaking)
        return Difference(old, new, outcome) if outcome.changes or outcome.verdict != "compatible" else None

    def _is_replaced(self, old: Contract, new: Contract) -> bool:
        return old.major not in (None, new.major) and not self.after.settings.only

    def _fixtures(self, old: Contract) -> list[Json]:
        values = []
        for fixture in (each for each in self.before.fixtures(old, []) if each.is_valid):
            with suppress(InputError):
                values.append(Source.read(fixture.file).value)
        return values


def _files(catalog: Catalog, contract: Contract) -> dict[str, list[bytes]]:
    files: dict[str, list[bytes]] = {}
    for part in catalog.registry.schema(contract.address).parts:
        holder = catalog.holder(part)
        owner = holder.ref if holder and holder is not contract else ""
        if part.pointer:
            content = spell(part.written).encode()
        else:
            content = catalog.registry.source(part.document).data.replace(b"\r\n", b"\n")
        files.setdefault(owner, []).append(content)
    return files
