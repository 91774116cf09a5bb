"""The other files over which an API description is spread."""

import re
from collections.abc import Iterable

from docgen.catalog.api.dialects import Dialect, dialect_of
from docgen.catalog.api.places import file_of, written_references
from docgen.catalog.files import Files
from docgen.catalog.resolution import Paths
from docgen.findings import InputError
from docgen.sources.source import Source

_VERSION_KEY = re.compile(rb"""(?:api|swagger)["']?\s*:\s*["']?\d""")


class Neighbours:
    """Reads only where the settings let a reference lead."""

    def __init__(self, files: Files, paths: Paths) -> None:
        self._files = files
        self._paths = paths
        self.missing: set[str] = set()
        """The names that were asked for, but are no files."""

    def read(self, name: str) -> Source | None:
        if not self._paths.is_file(name):
            self.missing.add(name)
            return None
        try:
            return self._files.source(name)
        except InputError:
            return None

    def dialects(self, names: Iterable[str]) -> dict[str, Dialect]:
        """For each file that a description among `names` refers to, directly or not, that description's dialect."""
        dialects: dict[str, Dialect] = {}
        for name in filter(self._may_be_description, names):
            source = self.read(name)
            dialect = dialect_of(source.value) if source else None
            if dialect:
                dialects = dict.fromkeys(self._referred_to(name), dialect) | dialects
        return dialects

    def _may_be_description(self, name: str) -> bool:
        """This spares parsing the many files that are none."""
        try:
            data = self._files.data(name)
        except InputError:
            return False
        return (b"api" in data or b"swagger" in data) and _VERSION_KEY.search(data) is not None

    def _referred_to(self, description: str) -> list[str]:
        found = [description]
        seen = {description, ""}
        for name in found:
            source = self.read(name)
            if source is None or (name != description and dialect_of(source.value)):
                continue
            files = {file_of(reference, name) for reference in written_references(source.value)}
            found += files - seen
            seen |= files
        return found
