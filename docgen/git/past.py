"""The catalog as it stood in a commit.

Today's settings say which files are contracts, so that adopting docgen or adding an `exclude` changes no contract.
The commit's own settings say what was promised, and where the files were that have moved since, so that a change
cannot excuse itself.
"""

import os
from contextlib import suppress
from functools import cached_property

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.settings import SETTINGS_FILES, Entry, Settings
from docgen.catalog.settings_file import read_settings
from docgen.findings import InputError
from docgen.git.snapshot import Snapshot
from docgen.sources.folders import join, shown


class Past:
    def __init__(self, snapshot: Snapshot, today: Settings) -> None:
        self.snapshot = snapshot
        self._today = today
        self._relocated = today.relocated(".", snapshot.here)._replace(only="")
        self.settings = self._own_settings()
        """The commit's own; the defaults if it has none that can be read."""
        self.catalogs = self._read()
        """One; or two where the layout has changed: by today's, and then what only the commit's own finds."""

    def _own_settings(self) -> Settings:
        folder = self._relocated.folder
        self.snapshot.copy(join(folder, name) for name in SETTINGS_FILES)
        with suppress(InputError):
            return read_settings(folder)
        return Settings().relocated(".", folder)

    def _read(self) -> list[Catalog]:
        own_settings = self._completed(self.settings)
        if _layout(own_settings) == _layout(self._relocated):
            entries = map(_with_draft, own_settings.contracts, self._relocated.contracts)
            return [self.snapshot.catalog(own_settings._replace(contracts=tuple(entries)))]
        by_own_layout = self.snapshot.catalog(own_settings)
        by_todays_layout = self.snapshot.catalog(self._with_todays_layout(own_settings))
        _inherit_promises(by_todays_layout, by_own_layout)
        is_named = _layout(self._today) != _layout(read_settings(self._today.folder))
        if is_named and by_todays_layout.listed:
            # The command line names other schemas than those of the settings.
            return [by_todays_layout]
        known = _by_place(by_todays_layout)
        by_own_layout.contracts = [
            contract
            for contract in by_own_layout.contracts
            if _place(by_own_layout, contract.address) not in known and self._still_counts(by_own_layout, contract)
        ]
        return [by_todays_layout, by_own_layout]

    def _still_counts(self, catalog: Catalog, contract: Contract) -> bool:
        """A file that is still there, and that the patterns leave out, is as good as excluded.

        That is unless its id lives on in another file, as when the settings turn to a copy of the folder.
        """
        file = self.snapshot.in_work_tree(catalog.files.path(contract.address.name))
        return not os.path.exists(file) or (self._was_set_up and contract.ref in self._todays_refs)

    @cached_property
    def _todays_refs(self) -> set[str]:
        return {contract.ref for contract in Catalog(self._today).listed}

    @property
    def _was_set_up(self) -> bool:
        return self.settings != Settings().relocated(".", self._relocated.folder)

    def _completed(self, own: Settings) -> Settings:
        """With those of today's settings that say how to read a file, and promise nothing."""
        mirrors = {mirror.prefix: mirror for mirror in self._today.references}
        for mirror in (*self._relocated.references, *own.references):
            # A folder that the commit lacks, such as one of installed packages, serves both sides as it is today.
            if self.snapshot.exists(mirror.folder):
                mirrors[mirror.prefix] = mirror
        return own._replace(
            exclude=self._today.exclude,
            visibility=self._today.visibility,
            references=tuple(mirrors.values()),
            draft=own.draft or self._today.draft,
            assert_formats=own.assert_formats and self._today.assert_formats,
        )

    def _with_todays_layout(self, own: Settings) -> Settings:
        today = self._relocated
        return own._replace(
            schemas=today.schemas,
            contracts=tuple(entry._replace(compatibility="", status="") for entry in today.contracts),
            catalog=self._first_present(today.catalog),
            fixtures=self._first_present(today.fixtures, own.fixtures),
            deprecations=self._first_present(own.deprecations, today.deprecations),
        )

    def _first_present(self, *paths: str) -> str:
        return next((path for path in paths if path and self.snapshot.exists(path)), "")


def _layout(settings: Settings) -> object:
    """All that decides which files are which contracts."""
    entries = [(entry.schema, entry.id) for entry in settings.contracts]
    return entries or (shown(settings.schemas), settings.catalog)


def _with_draft(own: Entry, todays: Entry) -> Entry:
    return own._replace(draft=own.draft or todays.draft)


def _place(catalog: Catalog, address: Address) -> tuple[str, str]:
    return shown(catalog.files.path(address.name)), address.pointer


def _by_place(catalog: Catalog) -> dict[tuple[str, str], Contract]:
    return {_place(catalog, release.address): each for each in catalog.listed for release in each.releases}


def _inherit_promises(catalog: Catalog, source: Catalog) -> None:
    """Give each contract the promise and the status that its schema has in the other reading."""
    originals = _by_place(source)
    for contract in catalog.listed:
        if original := originals.get(_place(catalog, contract.address)):
            contract.compatibility = original.compatibility
            contract.status = original.status
