"""A commit's input files, copied to a temporary folder when they are asked for."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from docgen.catalog.settings import SETTINGS_FILES, Settings
from docgen.catalog.settings_file import read_settings
from docgen.findings import Finding, InputError
from docgen.git import repository as git
from docgen.sources.folders import is_within, shown
from docgen.sources.source import DATA_SUFFIXES


class Snapshot:
    def __init__(self, commit: str, label: str, folder: str) -> None:
        self._commit, self._label, self._folder = commit, label, folder
        self._here = shown(os.path.join(folder, os.path.relpath(os.path.realpath("."), git.top_level())))
        os.makedirs(self._here, exist_ok=True)

    def settings(self, current: Settings, *, is_named: bool) -> Settings:
        """The commit's own, with all but the fixtures copied. A folder that `is_named` holds if it was there."""
        self.copy(*(f"{self._here}/{name}" for name in SETTINGS_FILES))
        settings, named = read_settings(self._here), current.relocated(".", self._here)
        if is_named and git.files(self._commit, self._in_git([named.schemas])):
            settings = settings._replace(schemas=named.schemas, only=named.only)
        self.copy(settings.schemas, settings.catalog, settings.deprecations, but=settings.fixtures_folder)
        return settings._replace(fixtures=settings.fixtures_folder, draft=settings.draft or current.draft)

    def copy(self, *paths: str, but: str = "") -> None:
        """Also copies what symbolic links among them lead to, within the repository."""
        skipped = f"{shown(os.path.realpath(but))}/" if but else "\0"
        entries = {
            Path(self._folder, name): (is_link, blob)
            for name, is_link, blob in git.files(self._commit, self._in_git(paths))
            if (is_link or name.lower().endswith((*DATA_SUFFIXES, ".toml")))
            and not f"{self._folder}/{name}".startswith(skipped)
        }
        links: list[str] = []
        for (file, (is_link, _)), data in zip(entries.items(), git.blobs(b for _, b in entries.values()), strict=True):
            if os.path.lexists(file) or (links and not is_within(str(file), self._folder)):
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            if is_link:
                file.symlink_to(os.fsdecode(data or b""))
                links.append(str(file))
            else:
                file.write_bytes(data or b"")
        if links:
            self.copy(*links, but=but)

    def named_as_in_git(self, finding: Finding) -> Finding:
        def rename(text: str) -> str:
            return text.replace(f"{self._here}/", f"{self._label}:").replace(f"{self._folder}/", f"{self._label}:/")

        return finding._replace(file=rename(finding.file), message=rename(finding.message))

    def _in_git(self, paths: Iterable[str]) -> list[str]:
        inside = (path for path in paths if path and is_within(path, self._folder))
        return [shown(os.path.relpath(os.path.realpath(path), self._folder)) for path in inside]


@contextmanager
def snapshot(commit: str, label: str) -> Iterator[Snapshot]:
    with tempfile.TemporaryDirectory(prefix="docgen-") as folder:
        copy = Snapshot(commit, label, shown(os.path.realpath(folder)))
        try:
            yield copy
        except InputError as error:
            raise InputError(*map(copy.named_as_in_git, error.findings)) from None
