"""`docgen diff`: two files, or folders and git refs."""

import os
from contextlib import ExitStack

from docgen.catalog.catalog import Catalog
from docgen.catalog.settings import SETTINGS_FILES, Settings
from docgen.catalog.settings_file import narrowed, read_settings
from docgen.compatibility.catalogs import Catalogs, Difference
from docgen.findings import Finding, InputError, UsageError, errors
from docgen.git import repository as git
from docgen.git.snapshot import Snapshot, snapshot
from docgen.sources.folders import is_within, shown


def differences(settings: Settings, old: str, new: str) -> list[Difference]:
    for name in (old, new):
        if not os.path.exists(name) and not git.find_commit(name):
            raise UsageError(f'"{name}" is no file, folder or git ref')
    if (are_files := os.path.isfile(old)) != os.path.isfile(new):
        file, other = (old, new) if are_files else (new, old)
        raise UsageError(f"{file} is a file, but {other} is not; compare two files, or folders and git refs")
    with ExitStack() as stack:
        (before, copy), (after, _) = (_catalog(settings, name, stack) for name in (old, new))
        if findings := errors(before.findings + after.findings):
            raise InputError(*findings)
        catalogs, found, faults = Catalogs(before, after, copy), list[Difference](), list[Finding]()
        pairs = [(before.contracts[0], after.contracts[0])] if are_files else catalogs.pairs(across_majors=True)
        for pair in catalogs.changed(pairs):
            try:
                found += filter(None, [catalogs.difference(*pair)])
            except InputError as error:
                faults += error.findings
        if faults:
            raise InputError(*dict.fromkeys(faults))
        return found


def _catalog(settings: Settings, name: str, stack: ExitStack) -> tuple[Catalog, Snapshot | None]:
    if os.path.isfile(os.path.join(name, SETTINGS_FILES[0])):
        return Catalog(read_settings(name)), None
    if not os.path.exists(name):
        copy = stack.enter_context(snapshot(git.find_commit(name), name))
        return Catalog(copy.settings(settings, is_named=False)), copy
    if not is_within(name, settings.schemas):
        settings = Settings(draft=settings.draft, exclude=settings.exclude)
    return Catalog(narrowed(settings, shown(name))), None
