"""Finds the paths that match a pattern, looking only in the folders where a match can be."""

import os
import posixpath
import stat
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase

from docgen.catalog.patterns import Pattern, is_literal
from docgen.catalog.settings import Settings
from docgen.findings import Finding
from docgen.sources.folders import Folder, is_built_site, is_within, join, shown

Skip = Callable[[str, str], bool]
"""Given a name and its path from the root, whether a wildcard passes over it."""


class Tree:
    """The files under `root`, each known by its path from there."""

    def __init__(self, root: str, skip: Skip, findings: list[Finding]) -> None:
        self.root = root
        self._skip = skip
        self._folder = Folder(root, findings)
        self._names: dict[str, set[str]] = {}
        """What each folder held when it was last listed."""

    def files(self, pattern: Pattern, under: str = "") -> Iterator[str]:
        """In order. The pattern starts at the folder `under`."""
        return (path for path, is_folder in self._matches(pattern, under) if not is_folder)

    def folders(self, pattern: Pattern) -> Iterator[str]:
        return (path for path, is_folder in self._matches(pattern, "") if is_folder)

    def children(self, folder: str) -> Iterator[tuple[str, bool]]:
        """The path of each thing in the folder, and whether it is a folder itself."""
        here = self.path(folder)
        entries = self._folder.entries(here)
        self._names[folder] = {entry.name for entry in entries}
        for entry in entries:
            path = _below(folder, entry.name)
            if self._skip(entry.name, path):
                continue
            if entry.is_symlink():
                yield from self._followed(path, here)
            elif entry.is_dir():
                yield path, True
            elif entry.is_file():
                yield path, False

    def beside(self, path: str, suffixes: Sequence[str]) -> str:
        """The first file that differs from this one by its extension alone, as the user would type it; or empty."""
        stem, _ = posixpath.splitext(path)
        folder, _, name = stem.rpartition("/")
        # Most files have none, which the listing tells without a question to the disk for each suffix.
        listed = self._names.get(folder)
        for suffix in suffixes:
            may_exist = listed is None or name + suffix in listed
            if may_exist and os.path.isfile(self.path(stem + suffix)):
                return self.path(stem + suffix)
        return ""

    def path(self, name: str) -> str:
        """As the user would type it."""
        return join(self.root, name) if name else self.root

    def _followed(self, link: str, folder: str) -> Iterator[tuple[str, bool]]:
        is_folder = os.path.isdir(self.path(link))
        is_loop = is_folder and self._is_visited(self.path(link), folder)
        if not is_loop and self._folder.holds(self.path(link)):
            yield link, is_folder

    def _is_visited(self, target: str, folder: str) -> bool:
        while len(folder) >= len(self.root):
            if is_within(folder, target):
                return True
            folder = folder.rpartition("/")[0]
        return False

    def _matches(self, pattern: Pattern, under: str) -> Iterator[tuple[str, bool]]:
        """Segment by segment, as far as one that may span folders; from there on, everything is a candidate."""
        candidates = [(under, True)]
        for segment in pattern.segments:
            folders = [path for path, is_folder in candidates if is_folder]
            if pattern.spans_folders(segment):
                candidates = [each for folder in folders for each in self._descendants(folder)]
                break
            if is_literal(segment):
                candidates = [each for folder in folders for each in self._named(folder, segment)]
            else:
                candidates = self._fitting(folders, pattern.part(segment))
        start = len(_below(under, ""))
        return (candidate for candidate in candidates if pattern.match(candidate[0][start:]))

    def _fitting(self, folders: list[str], segment: Pattern) -> list[tuple[str, bool]]:
        found = []
        for folder in folders:
            for path, is_folder in self.children(folder):
                if segment.match(path.rpartition("/")[2]):
                    found.append((path, is_folder))
        return found

    def _named(self, folder: str, name: str) -> Iterator[tuple[str, bool]]:
        path = _below(folder, name)
        try:
            mode = os.lstat(self.path(path)).st_mode
        except (OSError, ValueError):
            return
        if stat.S_ISLNK(mode):
            yield from self._followed(path, self.path(folder))
        else:
            yield path, stat.S_ISDIR(mode)

    def _descendants(self, folder: str) -> Iterator[tuple[str, bool]]:
        for path, is_folder in self.children(folder):
            yield path, is_folder
            if is_folder:
                yield from self._descendants(path)


def _below(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def visible_files(root: str, under: str, findings: list[Finding]) -> Iterator[str]:
    """All at any depth of the folder `under` but dotfiles, by their paths from `root`."""
    tree = Tree(root, lambda name, _: name.startswith("."), findings)
    return tree.files(Pattern("**"), under)


def schema_tree(settings: Settings, findings: list[Finding]) -> Tree:
    """Without dotfiles, `node_modules`, built sites, what `exclude` names, and the inputs that are no schemas."""
    root = settings.root
    others = [settings.output, settings.templates, settings.catalog_file, settings.deprecations_file]
    others.append(settings.fixtures_folder)
    passed_over = {shown(os.path.relpath(path, root)) for path in others if path}

    def skip(name: str, path: str) -> bool:
        if name.startswith(".") or name == "node_modules" or path in passed_over or is_excluded(settings, path):
            return True
        may_be_folder = not name.endswith((".json", ".yaml"))
        return may_be_folder and is_built_site(join(root, path))

    return Tree(root, skip, findings)


def is_excluded(settings: Settings, path: str) -> bool:
    """By its own name or by its path. What lies in an excluded folder is never reached."""
    for glob in settings.exclude:
        glob = glob.removeprefix("./").rstrip("/")
        if fnmatchcase(path, glob) or fnmatchcase(path.rpartition("/")[2], glob):
            return True
    return False
