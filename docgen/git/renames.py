"""The past of one file on the main line, under each name that it had."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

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


def _former_name(repository: Repository, name: str, parent: str, commit: str) -> str | None:
    """Git misses a rename if the file changed much as well. Then the one lost file of the same name is taken."""
    namesakes = []
    for old_name, new_name in repository.departures(parent, commit):
        if new_name == name:
            return old_name
        if new_name is None and posixpath.basename(old_name) == posixpath.basename(name):
            namesakes.append(old_name)
    return namesakes[0] if len(namesakes) == 1 else None
