"""Which contract of an old catalog is which of a new one, and which of them are gone."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, Release
from docgen.findings import InputError

_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")


class Counterparts(NamedTuple):
    old: Contract | None
    new: Contract | None
    dropped_in: Release | None = None
    """Of a file with many contracts: its new release, which lacks this one."""


def counterparts(old_catalog: Catalog, new_catalog: Catalog) -> Iterator[Counterparts]:
    """By `id@major`. Those that are left over pair up by their address, or else by their id."""
    unpaired = {contract.ref: contract for contract in old_catalog.contracts}
    olds = {new: unpaired.pop(new.ref) for new in new_catalog.listed if new.ref in unpaired}
    if not old_catalog.listing:
        # An id that nobody wrote down may change by itself, as when a second API description joins the first.
        by_address = {old.address: old for old in unpaired.values()}
        for new in new_catalog.listed:
            if new not in olds and new.address in by_address:
                olds[new] = unpaired.pop(by_address.pop(new.address).ref)
    newest_by_id = {old.id: old for old in unpaired.values()}
    for new in new_catalog.listed:
        old = newest_by_id.get(new.id)
        if new not in olds and old and old.ref in unpaired and old is old_catalog.find(new.id):
            olds[new] = unpaired.pop(old.ref)

    old_successors = _successors(old_catalog)
    new_successors = _successors(new_catalog)
    for new in new_catalog.listed:
        old = olds.get(new)
        if old and new.address.name in new_successors and old.address.name not in old_successors:
            yield Counterparts(old, None, new_successors[new.address.name])
        else:
            yield Counterparts(old, new)
    for old in unpaired.values():
        yield Counterparts(old, None)


def _successors(catalog: Catalog) -> dict[str, Release]:
    """For each file of many contracts that has a later release in the same major, that release."""
    successors = {}
    for contract in catalog.listed:
        if contract.address.pointer:
            for release, following in pairwise(contract.releases):
                successors[release.address.name] = following
    return successors


def is_deprecated(catalog: Catalog, contract: Contract) -> bool:
    """Among the deprecations, by its status, or in its own schema."""
    if catalog.deprecation(contract) or contract.status.lower() in ("deprecated", "retired"):
        return True
    try:
        root = catalog.root(contract)
    except InputError:
        return False
    return root is not None and isinstance(root.written, dict) and root.written.get("deprecated") is True


def kept_until(catalog: Catalog, contract: Contract) -> str | None:
    """Its `removeAfter`, if that is a day or a month which is not over yet."""
    deprecation = catalog.deprecation(contract)
    date = deprecation and _DATE.match(deprecation.remove_after)
    if not date:
        return None
    today = datetime.now(UTC).date().isoformat()
    return date[0] if today[: len(date[0])] <= date[0] else None


def may_be_removed(catalog: Catalog, contract: Contract) -> bool:
    return is_deprecated(catalog, contract) and not kept_until(catalog, contract)
