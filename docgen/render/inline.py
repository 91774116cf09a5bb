"""What the HTML and the Markdown of rich text share."""

import re
from functools import lru_cache
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ROOT = "\0/"
"""Starts each address within the site until its page is known, so that rendered text can be shared between pages."""


def printable(text: str) -> str:
    """With each control character spelt as in JSON, so that it can neither hide nor end a line."""
    return text if text.isprintable() else _CONTROL.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    return {"\n": "\\n", "\r": "\\r"}.get(match[0]) or f"\\u{ord(match[0]):04x}"


@lru_cache(maxsize=1024)
def url_path(file: str) -> str:
    return quote(file, safe="/@")


def href(file: str) -> str:
    """The address of a file of the site. `localised` makes it relative."""
    return _ROOT + url_path(file)


def localised(text: str, file: str) -> str:
    """The text of a file, with each address within the site as it is seen from there."""
    folder = "/" + file[: file.rfind("/") + 1]
    itself = f"/{url_path(file)}#" if file.endswith(".html") else "\0"
    pieces = text.split("\0")
    for index, piece in enumerate(pieces[1:], 1):
        if piece.startswith(itself):
            pieces[index] = piece[len(itself) - 1 :]
        elif piece.startswith(folder):
            pieces[index] = piece[len(folder) :]
        elif piece.startswith("/"):
            pieces[index] = ".." + piece
    return "".join(pieces)
