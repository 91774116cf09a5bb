"""Finding files without leaving the folder."""

import os

from docgen.findings import Finding, Problem

SITE_RECORDS = ".docgen"
"""The folder in which a built site keeps its records."""


def shown(path: str) -> str:
    """A path as findings and pages spell it, on every system."""
    return os.path.normpath(path).replace(os.sep, "/")


def join(folder: str, name: str) -> str:
    return name if folder == "." else f"{folder}/{name}"


def is_under(path: str, file_or_folder: str) -> bool:
    """Whether `path` is that one or lies in it, by their spelling alone."""
    return f"{path}/".startswith(f"{file_or_folder}/")


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is the folder or lies in it, once symbolic links are followed."""
    path, folder = (os.path.join(os.path.normcase(os.path.realpath(each)), "") for each in (path, folder))
    return path.startswith(folder)


def is_built_site(path: str) -> bool:
    return os.path.isdir(f"{path}/{SITE_RECORDS}")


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
