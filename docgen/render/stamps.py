"""The time on a page, and comparisons that look past it."""

import os
import re
from datetime import UTC, datetime
from typing import NamedTuple

from docgen.findings import UsageError

# Users' text cannot forge these: it holds no tag in HTML, and in Markdown it comes after both lines.
_HTML_STAMP = re.compile(rb'<time datetime="[\d:TZ-]+">[\d: -]+UTC</time>')
_MARKDOWN_STAMP = re.compile(rb'\n(?:updated: "[\d:TZ-]+"|Generated at [\d: -]+UTC)')


class Stamp(NamedTuple):
    """The time of a build, for machines and for people."""

    iso: str
    words: str

    @classmethod
    def now(cls) -> "Stamp":
        epoch = os.environ.get("SOURCE_DATE_EPOCH")
        try:
            time = datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)
        except (ValueError, OverflowError, OSError):
            raise UsageError(f'SOURCE_DATE_EPOCH is "{epoch}"; it must be seconds since 1970') from None
        return cls(f"{time:%Y-%m-%dT%H:%M:%SZ}", f"{time:%Y-%m-%d %H:%M:%S} UTC")


def content(name: str, data: bytes) -> bytes:
    """What a file of the site says, whatever its stamp and its line ends."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if name.endswith(".html"):
        return _HTML_STAMP.sub(b"\n", data)
    if name.endswith(".md"):
        return _MARKDOWN_STAMP.sub(b"\n", data, count=2)
    return data
