"""Which files of the project a reference may mean. Nothing is ever fetched."""

import os
import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from docgen.catalog.patterns import Pattern
from docgen.catalog.settings import Mirror, Settings
from docgen.schema.nodes import Document, Reference
from docgen.sources.folders import is_within, join, shown
from docgen.sources.source import DATA_SUFFIXES


class Paths:
    """Gives names, which are paths from the settings' `root`."""

    def __init__(self, settings: Settings) -> None:
        self._root = settings.root
        self._mirrors = [Mirror(mirror.prefix, self._name(mirror.folder)) for mirror in settings.references]
        self._mirrors.sort(key=lambda mirror: -len(mirror.prefix))
        self._folders = [settings.root, *(mirror.folder for mirror in settings.references)]
        for entry in settings.contracts:
            starts = (Pattern(text).start for text in entry.schema)
            self._folders += [join(settings.root, start) for start in starts if start.startswith("..")]

    def is_inside(self, name: str) -> bool:
        """Whether the settings let a reference lead there."""
        return any(is_within(join(self._root, name), folder) for folder in self._folders)

    def is_file(self, name: str) -> bool:
        return os.path.isfile(join(self._root, name)) and self.is_inside(name)

    def file_meant(self, reference: Reference) -> str | None:
        """The file at the reference's path, or else the one that its address stands for."""
        path = self.by_path(reference)
        return path if path and self.is_file(path) else self.by_address(reference)

    def by_path(self, reference: Reference) -> str | None:
        """Where a relative or `file:` reference leads; None for any other."""
        address = urlsplit(reference.written)
        if address.scheme not in ("", "file") or (address.netloc and not address.scheme):
            return None
        path = unquote(address.netloc + address.path)
        if path.startswith("/") and address.scheme:
            return self._name(path)
        if path.startswith("/"):
            return posixpath.normpath(path.lstrip("/"))
        here = posixpath.dirname(reference.node.document.name)
        name = posixpath.normpath(posixpath.join(here, path))
        # It may leave the folder only to come back in.
        return self._name(join(self._root, name)) if name.startswith("../") else name

    def by_address(self, reference: Reference) -> str | None:
        """The file that `[references]` gives for the address, or else the one that the referring file implies."""
        for mirror in (*self._mirrors, *_implied_mirror(reference.node.document)):
            if not reference.uri.startswith(mirror.prefix):
                continue
            path = unquote(reference.uri.removeprefix(mirror.prefix)).lstrip("/")
            name = posixpath.normpath(posixpath.join(mirror.folder, path))
            # Addresses often leave the extension out.
            for suffix in ("", *DATA_SUFFIXES, ".schema.json"):
                if self.is_file(name + suffix):
                    return name + suffix
        return None

    def _name(self, path: str) -> str:
        return shown(os.path.relpath(path, self._root))


def _implied_mirror(document: Document) -> Iterator[Mirror]:
    """`https://s.example/sales/order.json` in `v1/sales/order.json` implies that `https://s.example/` is `v1`."""
    if document.uri == document.retrieval_uri:
        return
    address = document.uri.split("/")
    path = document.name.split("/")
    if address.pop().partition(".")[0] != path.pop().partition(".")[0]:
        return
    while path and len(address) > 3 and unquote(address[-1]) == path[-1]:
        address.pop()
        path.pop()
    yield Mirror("/".join(address) + "/", "/".join(path))
