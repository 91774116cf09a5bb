"""The files that may be schemas, each read and parsed once."""

from docgen.findings import InputError
from docgen.sources.folders import join
from docgen.sources.source import Source, read_bytes


class Files:
    """Knows each file by its name, which is its path from `root`. Its methods raise InputError."""

    def __init__(self, root: str, before: "Files | None" = None) -> None:
        """What `before` parsed serves again, as the same object, if its bytes are unchanged."""
        self.root = root
        self._sources: dict[str, Source | InputError] = {}
        self._assumed: dict[str, bytes] = {}
        self._before = before._sources if before and before.root == root else {}

    def path(self, name: str) -> str:
        """As the user would type it."""
        return join(self.root, name)

    def data(self, name: str) -> bytes:
        if name in self._assumed:
            return self._assumed[name]
        source = self._sources.get(name)
        return source.data if isinstance(source, Source) else read_bytes(self.path(name))

    def source(self, name: str) -> Source:
        if name not in self._sources:
            try:
                self._sources[name] = self._parse(name)
            except InputError as error:
                self._sources[name] = error
        source = self._sources[name]
        if isinstance(source, InputError):
            raise InputError(*source.findings)
        return source

    def forget(self, name: str) -> None:
        """Read the file again when it is next needed."""
        self._sources.pop(name, None)
        self._before.pop(name, None)

    def assume(self, name: str, data: bytes) -> None:
        """Take a file that is not there yet to hold these bytes."""
        self._assumed[name] = data

    def _parse(self, name: str) -> Source:
        data = self.data(name)
        before = self._before.get(name)
        if isinstance(before, Source) and before.data == data:
            return before
        return Source(self.path(name), data, may_be_excluded=True)
