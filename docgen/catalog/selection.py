"""The part of a catalog that a path on the command line asks for."""

import os

from docgen.catalog.contracts import Address, Contract
from docgen.catalog.file_names import FileName
from docgen.catalog.settings import Settings
from docgen.findings import Finding, Problem
from docgen.sources.folders import is_under, join


def selected(settings: Settings, listed: list[Contract]) -> list[Contract]:
    """A file that is no contract's current release becomes a contract for this run."""
    only = settings.only
    if not only:
        return listed
    inside = [contract for contract in listed if is_under(contract.address.name, only)]
    if inside or os.path.isdir(join(settings.root, only)):
        return inside
    return _earlier_releases_in(only, listed) or [_unlisted(only)]


def concerns_selection(settings: Settings, finding: Finding) -> bool:
    if not settings.only or finding.code is Problem.BAD_SETTING or finding.file == settings.catalog_file:
        return True
    return is_under(finding.file, join(settings.root, settings.only))


def nothing_found(settings: Settings) -> Finding:
    root = settings.root
    if settings.catalog_file:
        where, why = settings.catalog_file, "lists none"
    elif settings.contracts:
        where, why = settings.file, "has no pattern that matches a schema"
    elif os.path.isdir(root):
        where, why = root, "holds no JSON or YAML schema; `docgen init` looks for yours"
    else:
        where, why = root, "is no folder here; name your folder, or run `docgen init`"
    return Finding(Problem.NO_CONTRACTS, where, 1, f"found no contract: {where} {why}")


def _earlier_releases_in(name: str, listed: list[Contract]) -> list[Contract]:
    found = []
    for current in listed:
        for release in current.earlier:
            if release.address.name == name:
                contract = Contract(current.id, current.major, release.version, release.address)
                contract.visibility = current.visibility
                contract.compatibility = current.compatibility
                found.append(contract)
    return found


def _unlisted(name: str) -> Contract:
    file_name = FileName.of(name)
    return Contract(file_name.id, file_name.major, file_name.version, Address(name))
