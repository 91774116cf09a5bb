"""Bytes to text. Which encodings are read is up to the library that is called."""

import json
from typing import Any

from docgen.sources.errors import ParseError


class _TextOnly(json.JSONDecoder):
    """Stops `json.loads` when it has turned the bytes into text."""

    def __init__(self) -> None:
        """It needs no scanner, and making one for each file takes time."""

    def decode(self, s: str, *_: Any, **__: Any) -> str:
        return s


def json_text(data: bytes) -> str:
    """The text as `json.loads` reads it, with its line ends as they are."""
    try:
        text: str = json.loads(data, cls=_TextOnly)
    except UnicodeDecodeError as error:
        raise _not_utf8(error) from None
    return text


def utf8_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(error) from None


def with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_utf8(error: UnicodeDecodeError) -> ParseError:
    line = error.object.count(b"\n", 0, error.start) + 1
    return ParseError(f"not UTF-8 text (byte 0x{error.object[error.start]:02x}); save the file as UTF-8", line)
