"""Finding files without leaving the folder."""

import os
from collections.abc import Callable, Iterator

from docgen.findings import Finding, Problem

SITE_RECORDS = ".docgen"
"""The folder in which a built site keeps its records."""


def shown(path: str) -> str:
    """A path as findings and pages spell it, on every system."""
    return os.path.normpath(path).replace(os.sep, "/")


def join(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder}/{name}"


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is the folder or lies in it, once symbolic links are followed."""
    path, folder = (os.path.join(os.path.normcase(os.path.realpath(each)), "") for each in (path, folder))
    return path.startswith(folder)


def file_identity(path: str) -> object:
    """The same for every name of one file."""
    try:
        status = os.stat(path)
    except OSError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


class Folder:
    """A tree of input. A symbolic link that leads out of it is reported, and never followed."""

    def __init__(self, root: str, findings: list[Finding]) -> None:
        self.root, self._findings = root, findings

    def holds(self, path: str) -> bool:
        if inside := is_within(path, self.root):
            return inside
        message = f"this symbolic link leads out of {self.root}; put a copy in its place"
        self._findings.append(Finding(Problem.OUTSIDE_FOLDER, path, 1, message))
        return False

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return sorted(entries, key=lambda entry: entry.name)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self._findings.append(Finding(Problem.UNREADABLE, folder, 1, f"cannot be read: {error.strerror}"))
            return []

    def files(
        self, folder: str, suffixes: tuple[str, ...], skip: Callable[[str, str], bool], trail: tuple[str, ...] = ()
    ) -> Iterator[str]:
        """The files at any depth with one of the suffixes, in order, less those that `skip(name, path)` picks."""
        for entry in self.entries(folder):
            path = join(folder, entry.name)
            is_link = entry.is_symlink()
            is_folder = os.path.isdir(path) if is_link else entry.is_dir()
            if not (is_folder or entry.name.lower().endswith(suffixes)) or skip(entry.name, path):
                continue
            if is_link and not self.holds(path):
                continue
            if not is_folder:
                if is_link or entry.is_file():
                    yield path
            elif not (is_link and any(is_within(visited, path) for visited in (*trail, folder))):
                yield from self.files(path, suffixes, skip, (*trail, folder))
