"""Which format a file's name stands for. To add one, write a module that is a `Format`, and name it here."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol

from docgen.sources import json_format
from docgen.sources.errors import ParseError
from docgen.values import Json, Pointer

# Each is imported on first use: most catalogs hold only JSON.
_MODULES = {
    ".yaml": "yaml_format",
    ".yml": "yaml_format",
    ".jsonc": "json5_format",
    ".json5": "json5_format",
    ".jsonl": "json_lines_format",
    ".ndjson": "json_lines_format",
    ".toml": "toml_format",
}
_MAX_LENIENT_JSON_BYTES = 2**20
"""The JSON5 parser takes seconds for each MiB, and files with comments are written by hand."""


class Format(Protocol):
    """A file holds one document or more."""

    def parse(self, data: bytes) -> list[Json]:
        """The value of each document. Raises ParseError."""

    def positions(self, data: bytes) -> Iterator[tuple[Pointer, int]]:
        """The lines on which values or their keys start. `(1, "a")` is the member `a` of the second document."""


def format_of(file: str) -> Format:
    """Any name that is not known is JSON's."""
    suffix = "." + file.rpartition(".")[2].lower()
    if suffix not in _MODULES:
        return json_format
    module: Format = import_module(f"docgen.sources.{_MODULES[suffix]}")
    return module


def lenient_documents(file: str, data: bytes) -> list[Json]:
    """What a JSON or YAML file holds for tools that allow comments, tags and the like; none if they could not read it.

    This tells what kind of file it is. No page or verdict may rest on it.
    """
    from docgen.sources import json5_format, yaml_format

    try:
        if format_of(file) is yaml_format:
            return yaml_format.parse_leniently(data)
        if len(data) <= _MAX_LENIENT_JSON_BYTES:
            return json5_format.parse_leniently(data)
    except ParseError:
        return []
    return []
