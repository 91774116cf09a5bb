"""Which schema in another file a reference means: the one with that `$id`, or else the file at that path."""

import posixpath
from collections import defaultdict
from functools import cache

from docgen.catalog.file_names import FileName
from docgen.catalog.reader import Reader
from docgen.catalog.resolution import Paths
from docgen.catalog.targets import DeadEndError
from docgen.findings import InputError
from docgen.schema.nodes import Document, Node, Reference
from docgen.spelling import did_you_mean


class Locator:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._paths = Paths(reader.settings)
        self._by_id: dict[str, list[Node]] | None = None
        """Made when an `$id` is first looked for, since that takes reading every file."""
        self._why_no_file = cache(self._explain_missing)
        """A suggestion weighs every file's name, and one missing file may have thousands of references."""

    def resource(self, reference: Reference) -> Node | None:
        """None for an outside address. Raises DeadEndError, or InputError if the file is faulty."""
        own = reference.node.document
        path = self._paths.by_path(reference)
        if path and _is_former_name(path, own.name):
            return own.root
        file = self._paths.file_meant(reference)
        document = self._reader.read(file) if file else None
        if document and reference.uri in (document.uri, document.retrieval_uri):
            # The path and the `$id` agree, which spares reading all the other files.
            return document.root
        if identified := self._identified(reference):
            return identified
        if document:
            return document.root
        if file:
            raise InputError(*self._reader.faults[file])
        if path:
            raise DeadEndError(self._why_no_file(path, posixpath.dirname(own.name) or "."))
        return None

    def swap(self, old: Document, new: Document) -> None:
        """For a file that was edited, and has the same `$id`s as before."""
        if self._by_id is None:
            return
        for uri, resource in old.resources.items():
            known = self._by_id.get(uri, [])
            if resource in known:
                known[known.index(resource)] = new.resources[uri]

    def _identified(self, reference: Reference) -> Node | None:
        """Releases often share an `$id`. The one in the nearest folder belongs with the referring file."""
        if self._by_id is None:
            self._by_id = self._all_resources()
        own = reference.node.document.name
        resources = self._by_id.get(reference.uri, ())
        return max(resources, key=lambda resource: _shared_folders(resource.document.name, own), default=None)

    def _all_resources(self) -> dict[str, list[Node]]:
        """By `$id`: those of the newest contracts first, and those of other files last."""
        contracts = self._reader.contracts
        names = [contract.address.name for contract in reversed(contracts)]
        names += [release.address.name for contract in contracts for release in contract.earlier]
        resources = defaultdict(list)
        for name in dict.fromkeys([*names, *self._reader.other_names()]):
            if document := self._reader.read(name):
                for uri, resource in document.resources.items():
                    resources[uri].append(resource)
        return resources

    def _explain_missing(self, name: str, here: str) -> str:
        """`here` is the folder of the file that refers to it."""
        if not self._paths.is_inside(name):
            return f"leads out of {self._reader.settings.root}; put a copy in the folder"
        others = [posixpath.relpath(other, here) for other in self._reader.other_names()]
        return "names no file and no $id" + did_you_mean(posixpath.relpath(name, here), others)


def _is_former_name(name: str, own: str) -> bool:
    """An earlier release such as `step.v1.1.0.json` may refer to itself as `step.v1.json`, as it was called then."""
    own_name = FileName.of(own)
    return bool(own_name.version) and FileName.of(name) == own_name._replace(version="")


def _shared_folders(one: str, other: str) -> int:
    return posixpath.commonprefix([one, other]).count("/")
