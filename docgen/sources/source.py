"""An input file: its bytes, its value, and the line of each part."""

import json
import os
import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Protocol

from docgen.findings import Finding, InputError, Problem
from docgen.sources import json_format
from docgen.sources.limits import MAX_BYTES, TOO_MANY_DIGITS, ParseError
from docgen.values import Json, Pointer

DATA_SUFFIXES = (".json", ".yaml", ".yml")
FIXTURE_SUFFIXES = DATA_SUFFIXES
# Imported on first use: most catalogs hold no YAML.
_OTHER_FORMATS = {"yaml": "yaml_format", "yml": "yaml_format", "toml": "toml_format"}
_HINTS = {
    r"(?m)^\s*```": "remove the Markdown fence around the text",
    r"(?m)^(<<<<<<<|=======|>>>>>>>)": "is this a merge conflict?",
    "\xa0": "there is a no-break space here",
    "[“”]": "quotes must be straight",
    r"(?m)^\s*(//|/\*)": "comments of this kind are not allowed",
    r"(?m)^ *\t": "YAML is indented with spaces, not tabs",
}


class _Format(Protocol):
    def parse(self, text: str) -> Json: ...
    def positions(self, text: str) -> Iterator[tuple[Pointer, int]]: ...


class Source:
    """Raises InputError if the bytes are not in the format that the file's name says."""

    def __init__(self, file: str, data: bytes) -> None:
        self.file, self.data = file, data
        module = _OTHER_FORMATS.get(file.rpartition(".")[2].lower())
        self.is_json = module is None
        self._format: _Format = import_module(f"docgen.sources.{module}") if module else json_format
        text = decode(file, data)
        try:
            self.value: Json = self._format.parse(text)
        except ParseError as error:
            raise InputError(Finding(Problem.UNREADABLE, file, error.line, f"{error}{_hint(text, error)}")) from None
        except ValueError:
            raise InputError(Finding(Problem.UNREADABLE, file, 1, TOO_MANY_DIGITS)) from None

    @classmethod
    def read(cls, file: str) -> "Source":
        return cls(file, read_bytes(file))

    @cached_property
    def _lines(self) -> dict[Pointer, int]:
        return dict(self._format.positions(decode(self.file, self.data)))

    def finding(self, code: Problem, at: Pointer, message: str, contract: str = "") -> Finding:
        """A finding on the line of the value at `at`, or of the nearest value around it."""
        while at and at not in self._lines:
            at = at[:-1]
        return Finding(code, self.file, self._lines.get(at, 1), message, contract)


def _hint(text: str, error: ParseError) -> str:
    """A likely cause that the eye misses. A parser often notices one only on the next line."""
    near = "\n".join(text.split("\n")[max(0, error.line - 2) : error.line]) if "not valid" in str(error) else ""
    hints = (hint for sign, hint in _HINTS.items() if re.search(sign, near))
    return next((f"; {hint}" for hint in hints if "YAML" not in hint or "YAML" in str(error)), "")


def read_bytes(file: str) -> bytes:
    try:
        with open(file, "rb", buffering=0) as stream:
            if os.fstat(stream.fileno()).st_size <= MAX_BYTES:
                return stream.readall()
            cause = f"it is larger than the limit of {MAX_BYTES >> 20} MiB"
    except OSError as error:
        cause = str(error.strerror).lower()
    raise InputError(Finding(Problem.UNREADABLE, file, 1, f"cannot be read: {cause}"))


def decode(file: str, data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"not UTF-8 text (byte 0x{error.object[error.start]:02x}); save the file as UTF-8"
        raise InputError(Finding(Problem.UNREADABLE, file, line, message)) from None
