"""What the HTML and the Markdown of rich text share."""

import re
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FIT_FOR_URL = re.compile(r"[\w./@-]*", re.ASCII)
_SHORT_ESCAPES = {"\n": "\\n", "\r": "\\r"}
_PLACEHOLDER = "\0"
"""Starts each address within the site until its page is known. `printable` keeps it out of users' text."""
PAGE_SUFFIX = f"{_PLACEHOLDER}*"
"""In Markdown, ends the address of a page until it is known whether the site has HTML."""


def printable(text: str) -> str:
    """With each control character spelt as in JSON, so that it can neither hide nor end a line."""
    return text if text.isprintable() else _CONTROL.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    return _SHORT_ESCAPES.get(character) or f"\\u{ord(character):04x}"


def escape_html(words: str) -> str:
    """For the content of an element, where quotes may stay."""
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def url_path(file: str) -> str:
    """Most need no change, which is quicker to see than to try."""
    return file if _FIT_FOR_URL.fullmatch(file) else quote(file, safe="/@")


def href(file: str) -> str:
    """The address of a file of the site. `localised` makes it relative."""
    return f"{_PLACEHOLDER}/{url_path(file)}"


def localised(text: str, file: str, page_suffix: str = ".html") -> str:
    """The text of a file, with each address within the site as it is seen from there.

    Addresses are finished last, so that rendered text is the same on every page and can be cached.
    From `contracts/a.html`, they become `#field-x`, `b.html` or `../index.html`.
    """
    to_root = "../" * file.count("/")
    own_address = f"/{url_path(file)}"
    folder = own_address[: own_address.rfind("/") + 1]
    own_anchors = f"{own_address}#"
    has_anchors = file.endswith(".html")
    if not has_anchors:
        text = text.replace(PAGE_SUFFIX, page_suffix)
    start, *pieces = text.split(_PLACEHOLDER)
    finished = [start]
    for piece in pieces:
        if has_anchors and piece.startswith(own_anchors):
            finished.append(piece.removeprefix(own_address))
        elif piece.startswith(folder):
            finished.append(piece.removeprefix(folder))
        elif piece.startswith("/"):
            finished.append(to_root + piece[1:])
        else:
            finished.append(piece)
    return "".join(finished)
