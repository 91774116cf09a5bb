"""The files of a commit as a checkout would show them: through symbolic links, and into submodules."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.catalog.patterns import Pattern, is_literal
from docgen.git.repository import Repository, TreeEntry

_MOST_LINKS = 40
"""A path that takes more symbolic links than this is a loop."""


class Blob(NamedTuple):
    repository: Repository
    object_id: str


class CommitTree:
    """Knows each file by its name, which is its path from the top of the repository. The top itself is `.`."""

    def __init__(self, repository: Repository, commit: str) -> None:
        self._top = repository.top
        self._entries: dict[str, tuple[Repository, TreeEntry]] = {}
        self._children: dict[str, list[str]] = defaultdict(list)
        self._entered: set[str] = set()
        self.missing_submodules: dict[str, str] = {}
        """The commit of each submodule that was needed, but is not at hand."""
        self._add(".", repository, commit)

    def blob(self, name: str) -> Blob | None:
        """None unless it is a file."""
        real = self._real_name(name)
        if real is None or real == ".":
            return None
        repository, entry = self._entries[real]
        return Blob(repository, entry.object_id) if entry.kind == "blob" else None

    def exists(self, name: str) -> bool:
        return self._real_name(name) is not None

    def matches(self, folder: str, pattern: Pattern, skip: Callable[[str], bool]) -> Iterator[str]:
        """The paths from the folder that match. A wildcard passes over those that `skip` picks."""
        paths = [""]
        for segment in pattern.segments:
            if pattern.spans_folders(segment):
                paths = [inner for path in paths for inner in self._descendants(folder, path, skip, ())]
                break
            if is_literal(segment):
                paths = [posixpath.join(path, segment) for path in paths]
            else:
                part = pattern.part(segment)
                inside = (inner for path in paths for inner in self._inside(folder, path, skip))
                paths = [path for path in inside if part.match(posixpath.basename(path))]
        return filter(pattern.match, paths)

    def _inside(self, folder: str, path: str, skip: Callable[[str], bool]) -> list[str]:
        real = self._real_name(f"{folder}/{path}")
        inner = (posixpath.join(path, child) for child in self._children.get(real or "", ()))
        return [each for each in inner if not skip(each)]

    def _descendants(
        self, folder: str, path: str, skip: Callable[[str], bool], trail: tuple[str, ...]
    ) -> Iterator[str]:
        real = self._real_name(f"{folder}/{path}")
        if real is None or real not in self._children:
            return
        is_loop = any(f"{visited}/".startswith(f"{real}/") or real == "." for visited in trail)
        if is_loop:
            return
        for inner in self._inside(folder, path, skip):
            yield inner
            yield from self._descendants(folder, inner, skip, (*trail, real))

    def _real_name(self, name: str) -> str | None:
        """With every symbolic link followed. None if there is nothing there, or it is outside the repository."""
        real = "."
        steps = posixpath.normpath(name).split("/")
        links = 0
        while steps:
            folder = real
            real = posixpath.normpath(f"{folder}/{steps.pop(0)}")
            if real == ".":
                continue
            if real not in self._entries:
                return None
            repository, entry = self._entries[real]
            if entry.kind == "commit":
                self._enter_submodule(real, entry.object_id)
            elif entry.is_link:
                target = os.fsdecode(next(repository.contents([entry.object_id])))
                links += 1
                if links > _MOST_LINKS or posixpath.isabs(target):
                    return None
                real = folder
                steps = target.split("/") + steps
        return real

    def _enter_submodule(self, name: str, commit: str) -> None:
        if name in self._entered:
            return
        self._entered.add(name)
        checkout = os.path.join(self._top, name)
        if os.path.isdir(checkout) and not os.listdir(checkout):
            # It is not checked out, so today's catalog does without it too.
            return
        if os.path.exists(os.path.join(checkout, ".git")):
            repository = Repository(checkout)
            if repository.find_commit(commit):
                self._add(name, repository, commit)
                return
        self.missing_submodules[name] = commit

    def _add(self, folder: str, repository: Repository, commit: str) -> None:
        prefix = "" if folder == "." else f"{folder}/"
        for entry in repository.entries(commit):
            name = prefix + entry.name
            parent, _, child = name.rpartition("/")
            self._entries[name] = (repository, entry)
            self._children[parent or "."].append(child)
