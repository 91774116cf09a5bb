"""Version numbers as people write them: `v2`, `1.2.0`, `1-0-0`, `3.1-rc2`, `v1beta1` or a date."""

import re
from functools import lru_cache
from typing import NamedTuple

Major = int | str
"""A number; or a date or a stage such as `1beta1`, each of which is a major of its own."""

_DATE = r"(?:19|20)\d\d-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?"
_STAGE = r"(?i:alpha|beta|rc|preview|pre|dev|draft|snapshot)(?:[.-]?\d{1,9})?"
_NUMBERS = r"\d{1,9}(?:(?:\.\d{1,9}){1,3}|-\d{1,9}-\d{1,9}|(?:_\d{1,9}){1,2})?"
IN_PATH = rf"[vV]?(?:{_DATE}|{_NUMBERS})(?:[.-]?{_STAGE})?"
"""Only well-known words make a pre-release here, so that `bom-1.2-strict` is not taken for a release of `bom`."""

_VERSION = re.compile(
    rf"[vV]?(?:(?P<date>{_DATE})|(?P<numbers>{_NUMBERS}))(?P<stage>-[\w.-]+|\.?{_STAGE})?(?:\+[\w.-]+)?", re.ASCII
)

Order = tuple[int, int, int, int, bool, tuple[str, ...]]


class VersionName(NamedTuple):
    """`v1.2.0` has the major 1 and the full version 1.2.0. `v1` names a major, but no full version."""

    major: Major | None = None
    full: str = ""


@lru_cache(maxsize=4096)
def parse_version(text: str) -> VersionName:
    """Text that is no version gives neither a major nor a full version."""
    match = _VERSION.fullmatch(text)
    if not match:
        return VersionName()
    written = text.lstrip("vV")
    if match["date"]:
        return VersionName(written, written)
    major, *minors = _numbers(match["numbers"])
    if minors:
        return VersionName(major, written)
    return VersionName(written if match["stage"] else major)


@lru_cache(maxsize=4096)
def version_order(version: str) -> Order:
    """A key to sort by: four numbers, then a pre-release before its release. `1.2` and `1.2.0` are equal."""
    match = _VERSION.fullmatch(version)
    assert match, "versions are checked when they are read"
    major, minor, patch, build, *_ = [*_numbers(match["date"] or match["numbers"]), 0, 0, 0]
    stage = re.findall(r"\d+|[a-z]+", (match["stage"] or "").lower())
    return major, minor, patch, build, not stage, tuple(part.zfill(9) if part.isdigit() else part for part in stage)


def is_date(version: str) -> bool:
    return re.match(_DATE, version) is not None


def next_minor(version: str) -> str:
    """`1.3.0` after `1.2.4`, and `1-1-0` after `1-0-2`."""
    major, minor, *_ = version_order(version)
    separator = version.removeprefix(str(major))[:1]
    return separator.join([str(major), str(minor + 1), "0"])


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]
