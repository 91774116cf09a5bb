"""The names that a file or a folder had in earlier commits."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.settings import SETTINGS_FILES
from docgen.git.repository import Repository


class Revision(NamedTuple):
    commit: str
    name: str
    """The file's path then, from the top of the repository."""
    data: bytes


def revisions(repository: Repository, name: str, start: str = "HEAD") -> Iterator[Revision]:
    """The file at `start`, and then as it stood just before each change to it, newest first."""
    if data := repository.content_at(start, name):
        yield Revision(start, name, data)
    for commit, parent in repository.changes_of(name, start):
        if parent is None:
            return
        if data := repository.content_at(parent, name):
            yield Revision(parent, name, data)
        elif former := _former_name(repository, name, parent, commit):
            yield from revisions(repository, former, parent)
            return


def former_folder(repository: Repository, folder: str, commit: str) -> str:
    """Where the commit has a folder that has moved since; if nowhere, the folder itself.

    It is the place that lost the most files which the folder has under the same paths. Git's own guess would miss
    a small file that changed as well, and a move that is not staged yet.
    """
    lost = repository.lost_since(commit)
    origins: Counter[str] = Counter()
    for name in lost:
        steps = name.split("/")
        for depth in range(len(steps)):
            if os.path.isfile(os.path.join(repository.top, folder, *steps[depth:])):
                origins["/".join(steps[:depth])] += 1
    for origin, _ in origins.most_common():
        is_gone = not os.path.exists(os.path.join(repository.top, origin))
        if is_gone or posixpath.join(origin, SETTINGS_FILES[0]) in lost:
            return origin or "."
    return folder


def _former_name(repository: Repository, name: str, parent: str, commit: str) -> str | None:
    """Git misses a rename if the file changed much as well. Then the one lost file of the same name is taken."""
    namesakes = []
    for old_name, new_name in repository.departures(parent, commit):
        if new_name == name:
            return old_name
        if new_name is None and posixpath.basename(old_name) == posixpath.basename(name):
            namesakes.append(old_name)
    return namesakes[0] if len(namesakes) == 1 else None
