"""An input file: its bytes, its value, and the line of each part."""

import os
from functools import cached_property
from typing import NamedTuple

from docgen.findings import Finding, InputError, Problem
from docgen.sources import json_format
from docgen.sources.errors import DialectError, ParseError
from docgen.sources.formats import format_of
from docgen.sources.limits import MAX_BYTES
from docgen.sources.text import json_text, utf8_text, with_line_feeds
from docgen.values import Json, Pointer, dig

DATA_SUFFIXES = (".json", ".yaml", ".yml", ".jsonc", ".json5")
"""Of schemas, the catalog and the deprecations."""
FIXTURE_SUFFIXES = (*DATA_SUFFIXES, ".toml", ".jsonl", ".ndjson", ".geojson", ".jsonld", ".ipynb")


class Lines:
    """Where each value of a file is. They are worked out for the first finding, and most files have none."""

    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        self._data = data

    @cached_property
    def _by_pointer(self) -> dict[Pointer, int]:
        return dict(format_of(self.file).positions(self._data))

    def of(self, at: Pointer) -> int:
        """The line of the value, or of the nearest value around it. The pointer starts at a document's index."""
        while at and at not in self._by_pointer:
            at = at[:-1]
        return self._by_pointer.get(at, 1)


class Excerpt(NamedTuple):
    """A value that knows where it is written: one document of a file, or a part of one."""

    value: Json
    lines: Lines
    start: Pointer

    def finding(self, code: Problem, at: Pointer, message: str, contract: str = "") -> Finding:
        """A finding on the line of what is at `at` in the value."""
        return Finding(code, self.lines.file, self.lines.of((*self.start, *at)), message, contract)


class Source:
    """A file of one document. Raises InputError if the bytes are not in the format that the file's name says."""

    def __init__(self, file: str, data: bytes, *, may_be_excluded: bool = False) -> None:
        self.file = file
        self.data = data
        self._lines = Lines(file, data)
        try:
            documents = _parse_source(file, data)
            if len(documents) > 1:
                raise DialectError("a second document starts here", "keep one to a file", self._lines.of((1,)))
        except ParseError as error:
            message = error.message
            if may_be_excluded and isinstance(error, DialectError):
                message += ", or `exclude` the file if it is not meant for docgen"
            raise _unreadable(file, message, error.line) from None
        self.value: Json = documents[0]

    @classmethod
    def read(cls, file: str) -> "Source":
        return cls(file, read_bytes(file))

    @property
    def is_json(self) -> bool:
        """Whether the bytes can be published as JSON, which is UTF-8 with no byte-order mark."""
        return format_of(self.file) is json_format and json_text(self.data).encode() == self.data

    def excerpt(self, at: Pointer) -> Excerpt:
        return Excerpt(dig(self.value, at), self._lines, (0, *at))

    def finding(self, code: Problem, at: Pointer, message: str, contract: str = "") -> Finding:
        """A finding on the line of the value at `at`, or of the nearest value around it."""
        return self.excerpt(()).finding(code, at, message, contract)


def _parse_source(file: str, data: bytes) -> list[Json]:
    """A source in TOML holds settings, and in `pyproject.toml` those of other tools may have any number."""
    if not file.endswith(".toml"):
        return format_of(file).parse(data)
    from docgen.sources import toml_format

    return toml_format.parse_leniently(data)


def read_documents(file: str) -> list[Excerpt]:
    """Each document of a file that may hold several, as a fixture may. Raises InputError."""
    return parse_documents(file, read_bytes(file))


def parse_documents(file: str, data: bytes) -> list[Excerpt]:
    try:
        values = format_of(file).parse(data)
    except ParseError as error:
        raise _unreadable(file, error.message, error.line) from None
    lines = Lines(file, data)
    return [Excerpt(value, lines, (index,)) for index, value in enumerate(values)]


def read_bytes(file: str) -> bytes:
    try:
        with open(file, "rb", buffering=0) as stream:
            if os.fstat(stream.fileno()).st_size <= MAX_BYTES:
                return stream.readall()
            cause = f"it is larger than the limit of {MAX_BYTES >> 20} MiB"
    except OSError as error:
        cause = str(error.strerror).lower()
    raise _unreadable(file, f"cannot be read: {cause}")


def decode(file: str, data: bytes) -> str:
    """The text of a UTF-8 file, such as one in Markdown. Raises InputError."""
    try:
        return with_line_feeds(utf8_text(data))
    except ParseError as error:
        raise _unreadable(file, error.message, error.line) from None


def _unreadable(file: str, message: str, line: int = 1) -> InputError:
    return InputError(Finding(Problem.UNREADABLE, file, line, message))
