"""Which contract of an old catalog is which of a new one, and which of them are gone."""

import re
from collections.abc import Callable, Hashable, Iterator
from datetime import UTC, datetime
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract, Release
from docgen.compatibility import pairing
from docgen.findings import InputError

Key = Callable[[Contract], Hashable]
BY_REF: Key = attrgetter("ref")
BY_ID: Key = attrgetter("id")
_BY_ADDRESS: Key = attrgetter("address")

_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")


class Counterparts(NamedTuple):
    old: Contract | None
    new: Contract | None
    dropped_in: Release | None = None
    """Of a file with many contracts: its new release, which lacks this one."""


def counterparts(old_catalog: Catalog, new_catalog: Catalog) -> Iterator[Counterparts]:
    """Each new contract with the old one that it was, and then the old ones that are left."""
    # An id that nobody wrote down may change by itself, as when a second API description joins the first.
    keys = [BY_REF, BY_ID] if old_catalog.listing else [BY_REF, _BY_ADDRESS, _home, BY_ID]
    old_successors = _successors(old_catalog)
    new_successors = _successors(new_catalog)
    for old, new, _ in paired(old_catalog.contracts, new_catalog.listed, keys):
        if old and new and new.address.name in new_successors and old.address.name not in old_successors:
            yield Counterparts(old, None, new_successors[new.address.name])
        else:
            yield Counterparts(old, new)


def paired(olds: list[Contract], news: list[Contract], keys: list[Key]) -> Iterator[Counterparts]:
    """Each key pairs up those that the keys before it left over. Of several majors, the newest are taken."""
    pairs = pairing.paired(olds[::-1], news[::-1], *keys)
    old_of = {new: old for old, new in pairs if new}
    gone = [old for old, new in pairs if new is None]
    for new in news:
        yield Counterparts(old_of[new], new)
    for old in reversed(gone):
        yield Counterparts(old, None)


def _home(contract: Contract) -> Address:
    """A file stays the same contract when an API description gives it a name."""
    return contract.kept_in or contract.address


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
