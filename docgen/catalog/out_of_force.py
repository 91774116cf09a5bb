"""Catalogs and settings that are not in force. Whoever wrote one counts on it to withhold contracts."""

import os
import posixpath
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.recognition import CATALOG_STEMS, is_catalog
from docgen.catalog.settings import Settings, default_file
from docgen.catalog.settings_file import read_settings
from docgen.catalog.tree import is_excluded
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import Folder, file_identity, is_within, shown
from docgen.sources.source import DATA_SUFFIXES
from docgen.spelling import typo_of


def out_of_force(catalog: Catalog) -> Iterator[Finding]:
    yield from _in_project(catalog)
    for settings in _settings_above(catalog.settings):
        yield from _withheld_by(Catalog(settings), catalog)


def _in_project(catalog: Catalog) -> Iterator[Finding]:
    listed = {contract.address.name for contract in catalog.listed} if catalog.listing else set()
    for name in dict.fromkeys([*catalog.names, *_beside_settings(catalog)]):
        if name in listed or not _is_meant_as_catalog(catalog, name):
            continue
        if catalog.settings.contracts:
            remedy = "[[contracts]] take its place: move its facts there, and add it to `exclude`"
        else:
            remedy = "make it the catalog.json of the folder that is built, set `catalog` to it, or add it to `exclude`"
        message = f"this catalog is not in force, so what it withholds would be published; {remedy}"
        yield Finding(Problem.BAD_CATALOG, shown(catalog.files.path(name)), 1, message)


def _beside_settings(catalog: Catalog) -> Iterator[str]:
    """The files in the project's own folder that are named like a catalog, unless one is in force."""
    settings = catalog.settings
    if catalog.listing_file or not is_within(settings.root, settings.folder):
        return
    for entry in Folder(settings.folder, []).entries(settings.folder):
        is_candidate = entry.name.lower().endswith(DATA_SUFFIXES) and _has_near_name(entry.name)
        if is_candidate and not is_excluded(settings, entry.name):
            yield shown(os.path.relpath(entry.path, settings.root))


def _has_near_name(name: str) -> bool:
    stem = posixpath.basename(name).partition(".")[0]
    return stem in CATALOG_STEMS or typo_of(stem, CATALOG_STEMS) is not None


def _is_meant_as_catalog(catalog: Catalog, name: str) -> bool:
    if catalog.settings.contracts and not _has_near_name(name):
        # Here the files that no pattern matches may be very many, and are not read.
        return False
    try:
        return is_catalog(catalog.files.source(name).value)
    except InputError:
        return _has_near_name(name)


def _settings_above(own: Settings) -> Iterator[Settings]:
    """Those that other folders around the schemas give, where they may withhold anything."""
    for folder in _folders_around(own.root):
        if file_identity(folder) == file_identity(own.folder):
            continue
        try:
            theirs = read_settings(folder)._replace(visibility=own.visibility)
        except InputError:
            continue
        candidates = [theirs]
        if default_file(folder, "catalog") and not theirs.catalog:
            candidates.append(Settings(schemas=folder, folder=folder, visibility=own.visibility))
        yield from (each for each in candidates if _may_withhold(each, own))


def _folders_around(folder: str) -> list[str]:
    """The folder, and those above it as far as the top of the repository, if it is in one."""
    here = Path(folder).resolve()
    folders = [here, *here.parents]
    top = next((index for index, each in enumerate(folders) if os.path.exists(each / ".git")), 0)
    return [shown(os.path.relpath(each)) for each in folders[: top + 1]]


def _may_withhold(theirs: Settings, own: Settings) -> bool:
    if theirs.contracts:
        return not all(theirs.publishes(entry.visibility) for entry in theirs.contracts)
    return bool(theirs.catalog_file) and file_identity(theirs.catalog_file) != file_identity(own.catalog_file)


def _withheld_by(above: Catalog, catalog: Catalog) -> Iterator[Finding]:
    """One finding, if a file that would be published holds anything that the catalog above withholds."""
    withheld: set[object] = set()
    for contract in filterfalse(above.is_published, above.listed):
        withheld |= _files_of(above, contract)
    if not withheld:
        return
    for contract in filter(catalog.is_published, catalog.contracts):
        if not withheld.isdisjoint(_files_of(catalog, contract)):
            settings = above.settings
            remedy = f"run docgen in {settings.folder}, or `exclude` that schema"
            message = f"this withholds the schema of {contract.ref}, but is not in force here; {remedy}"
            yield Finding(Problem.BAD_CATALOG, above.listing_file or settings.file, 1, message)
            return


def _files_of(catalog: Catalog, contract: Contract) -> set[object]:
    return {file_identity(catalog.files.path(release.address.name)) for release in contract.releases}
