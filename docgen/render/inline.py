"""What the HTML and the Markdown of rich text share."""

import re
from functools import lru_cache
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """With each control character spelt as in JSON, so that it can neither hide nor end a line."""
    return text if text.isprintable() else _CONTROL.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    return {"\n": "\\n", "\r": "\\r"}.get(match[0]) or f"\\u{ord(match[0]):04x}"


@lru_cache(maxsize=4096)
def relative(file: str, here: str) -> str:
    """The address of a file of the site, as seen from the page `here`."""
    folder, slash, _ = here.rpartition("/")
    path = file.removeprefix(folder + slash) if file.startswith(folder + slash) else f"../{file}"
    return quote(path, safe="/@")
