"""Which changes on disk can change the site, and which folders must be watched to see them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from docgen.catalog.guides import default_folder, pattern_folders
from docgen.catalog.settings import SETTINGS_FILES, Settings
from docgen.output.inputs import data_folders, file_patterns
from docgen.sources.folders import Folder, join
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES
from docgen.sources.source import DATA_SUFFIXES, FIXTURE_SUFFIXES


class Watched(NamedTuple):
    """The input of a site, as real paths. It need not exist yet."""

    files: frozenset[str]
    folders: frozenset[str]
    """Any file in these counts."""
    data_folders: frozenset[str]
    """These may hold a whole project, so only a file with one of the `suffixes`, or with none, counts."""
    suffixes: frozenset[str]
    output: str

    @classmethod
    def of(cls, settings: Settings, reached: Iterable[str], *, lacks_a_file: bool) -> "Watched":
        """`reached` are images, and what references led to. A file that is lacking may appear anywhere in the root."""
        files = [*SETTINGS_FILES, settings.catalog, settings.deprecations, *reached]
        files += [join(settings.schemas, f"deprecations{suffix}") for suffix in DATA_SUFFIXES]
        folders = [settings.templates, settings.decisions_folder]
        data = data_folders(settings)
        data += pattern_folders(settings)
        if not settings.guides:
            folders.append(default_folder(settings))
        if lacks_a_file:
            data.append(settings.root)
        suffixes = {_suffix(pattern.text) for pattern in file_patterns(settings)}
        suffixes.update(DATA_SUFFIXES, FIXTURE_SUFFIXES, MARKDOWN_SUFFIXES, [""])
        return cls(_real(files), _real(folders), _real(data), frozenset(suffixes), os.path.realpath(settings.output))

    def includes(self, path: str) -> bool:
        """Whether a change to this file or folder can change the site."""
        if path in self.files:
            return True
        if any(_lies_in(each, path) for each in (*self.folders, *self.data_folders)):
            return True
        if not os.path.isfile(path) and any(_lies_in(file, path) for file in self.files):
            return True
        if _lies_in(path, self.output) or _is_litter(os.path.basename(path)):
            return False
        if any(_lies_in(path, folder) for folder in self.folders):
            return True
        may_be_data = _suffix(path) in self.suffixes or not os.path.isfile(path)
        return may_be_data and any(_lies_in(path, folder) for folder in self.data_folders)

    def folders_to_watch(self) -> tuple[set[str], set[str]]:
        """Those to watch with all that is below them, and those to watch alone."""
        trees: set[str] = set()
        # The folder above an input sees it appear, or be replaced whole.
        levels = {_nearest_folder_above(path) for path in (*self.files, *self.folders, *self.data_folders)}
        existing = set(filter(os.path.isdir, self.folders | self.data_folders))
        for folder in existing:
            trees.update(self._trees_in(folder, levels, existing))
        # A folder that was watched in both ways would tell of each change twice.
        return trees, {level for level in levels if trees.isdisjoint([level, *map(str, Path(level).parents)])}

    def _trees_in(self, folder: str, levels: set[str], starts: set[str]) -> list[str]:
        """The largest trees with nothing like `node_modules` or `.git` in them. The folders above go into `levels`.

        One of the `starts` that lies inside is left to its own walk, so that none is walked twice.
        """
        trees = []
        is_whole = True
        for entry in Folder(folder, findings=[]).entries(folder):
            if not entry.is_dir(follow_symlinks=False):
                # A recursive watch would follow a link, wherever it leads.
                is_whole = is_whole and not (entry.is_symlink() and os.path.isdir(entry.path))
            elif entry.name.startswith(".") or entry.name == "node_modules" or entry.path in (self.output, *starts):
                is_whole = False
            else:
                inner = self._trees_in(entry.path, levels, starts)
                is_whole = is_whole and inner == [entry.path]
                trees += inner
        if is_whole:
            return [folder]
        levels.add(folder)
        return trees


def _real(paths: Iterable[str]) -> frozenset[str]:
    return frozenset(os.path.realpath(path) for path in paths if path)


def _lies_in(path: str, folder: str) -> bool:
    """Or is the folder itself."""
    return f"{path}{os.sep}".startswith(f"{folder}{os.sep}")


def _suffix(path: str) -> str:
    """Empty for a name such as `1.2.0`."""
    suffix = os.path.splitext(path)[1].lower()
    return suffix if suffix[1:2].isalpha() else ""


def _is_litter(name: str) -> bool:
    """What editors and tools keep beside the input."""
    is_hidden = name.startswith(".") and not name.endswith(FIXTURE_SUFFIXES)
    return is_hidden or name.endswith("~") or name == "node_modules"


def _nearest_folder_above(path: str) -> str:
    folder = os.path.dirname(path)
    return folder if os.path.isdir(folder) else _nearest_folder_above(folder)
