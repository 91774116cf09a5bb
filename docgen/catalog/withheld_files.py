"""Withheld schemas that are no release of any contract. A published schema may refer to one all the same."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.discovery import Discovery
from docgen.catalog.file_names import FileName
from docgen.catalog.files import Files
from docgen.catalog.registry import Registry
from docgen.catalog.settings import Settings
from docgen.catalog.tree import schema_tree
from docgen.findings import InputError


def matched_by_entries(settings: Settings, files: Files, neighbours: Neighbours) -> Iterator[tuple[Address, Contract]]:
    """All that a withholding entry matches, be it excluded, a copy or a file of definitions.

    Each comes with a contract that only lends it a name.
    """
    unfiltered = settings._replace(exclude=())
    discovery = Discovery(unfiltered, schema_tree(unfiltered, []), files, neighbours, [])
    for found in discovery.withheld():
        stand_in = Contract(found.id, found.version.major, "", found.address, visibility=found.visibility)
        yield found.address, stand_in


def namesakes(settings: Settings, listed: list[Contract], names: Iterable[str]) -> Iterator[tuple[Address, Contract]]:
    """The files that are named as other versions of a withheld contract, unless their major is a published one."""
    withheld = defaultdict(list)
    published = set()
    for contract in listed:
        stem = FileName.of(contract.address.name).id
        if settings.publishes(contract.visibility):
            published.add((stem, contract.major, contract.address.pointer))
        else:
            withheld[stem].append(contract)
    if not withheld:
        return
    for name in names:
        file_name = FileName.of(name)
        for contract in withheld.get(file_name.id, ()):
            pointer = contract.address.pointer
            if (file_name.id, file_name.major, pointer) not in published:
                yield Address(name, pointer), contract


def named_in_faulty_files(contract: Contract, registry: Registry, files: Files, names: Iterable[str]) -> Iterator[str]:
    """Where a fault hides what a withheld contract is an alias of, it may be any file whose name it holds."""
    for release in contract.releases:
        with suppress(InputError):
            if registry.root_at(release.address):
                continue
        with suppress(InputError):
            data = files.data(release.address.name)
            for name in names:
                stem, _, _ = posixpath.basename(name).partition(".")
                if stem.encode(errors="replace") in data:
                    yield name
