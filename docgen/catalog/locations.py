"""Where each part of the input is: as the settings say, or else in the schemas folder."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import SITE_RECORDS, Folder, is_within, join, shown
from docgen.sources.source import DATA_SUFFIXES, Source


class Locations:
    def __init__(self, settings: Settings, findings: list[Finding]) -> None:
        self._settings, self._findings = settings, findings
        self._schemas = Folder(settings.schemas, findings)
        self.catalog, self.deprecations = settings.catalog_file, settings.deprecations_file

    def source(self, file: str) -> Source | None:
        """The catalog or the deprecations; None if there is no such file, or it is faulty."""
        is_configured = file in (self._settings.catalog, self._settings.deprecations)
        try:
            return Source.read(file) if file and (is_configured or self._schemas.holds(file)) else None
        except InputError as error:
            self._findings += error.findings
            return None

    def folder(self, setting: str) -> Folder | None:
        """The fixtures or the decisions; None if the folder may not be read."""
        configured: str = getattr(self._settings, setting)
        if configured and not os.path.isdir(configured):
            message = f'{setting} is "{configured}", which is no folder'
            self._findings.append(Finding(Problem.BAD_SETTING, self._settings.file, 1, message))
        path = configured or join(self._settings.schemas, setting)
        return Folder(path, self._findings) if configured or self._schemas.holds(path) else None

    def schema_names(self) -> Iterator[str]:
        """Every schema file, from the root of the schemas folder."""
        settings, root = self._settings, self._settings.schemas
        others = (settings.fixtures_root, settings.output, settings.templates, self.catalog, self.deprecations)
        inside = (path for path in others if path and is_within(os.path.dirname(path), root))
        passed_over, start = {shown(os.path.relpath(path, root)) for path in inside}, len(join(root, ""))

        def skip(name: str, path: str) -> bool:
            if name.startswith(".") or name == "node_modules" or path[start:] in passed_over:
                return True
            if any(fnmatchcase(each, glob.rstrip("/")) for glob in settings.exclude for each in (name, path[start:])):
                return True
            return not name.endswith(DATA_SUFFIXES) and os.path.isdir(join(path, SITE_RECORDS))

        return (file[start:] for file in self._schemas.files(root, DATA_SUFFIXES, skip))
