"""What a contract is, and how files and versions are named."""

import re
from dataclasses import dataclass
from typing import NamedTuple

VERSION = re.compile(r"(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(-[\w.-]+)?(?:\+[\w.-]+)?", re.ASCII)
_FILE_NAME = re.compile(
    r"(?P<stem>.*?)(?:\.schema)?(?:\.v(?P<major>\d{1,9})(?P<rest>(?:\.\d{1,9}){1,2}(?:-[\w.]+?)?)?)?"
    r"(?:\.schema)?(?:\.(?i:json|ya?ml))?",
    re.ASCII | re.DOTALL,
)
_UNFIT_ID = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]|^[. ]|[. ]$|@\d+$|^$')
COMPATIBILITIES = ("backward", "forward", "full", "none")


class FileName(NamedTuple):
    """`agents/step.v1.2.0.json` has the stem `agents/step`, the major 1 and the version 1.2.0."""

    stem: str
    major: int | None
    version: str

    @classmethod
    def of(cls, name: str) -> "FileName":
        match = _FILE_NAME.fullmatch(name)
        assert match, "every part of the pattern is optional"
        stem, major, rest = match.groups()
        return cls(stem, int(major) if major else None, major + rest if rest else "")


def version_order(version: str) -> tuple[int, int, int, bool, tuple[str, ...]]:
    match = VERSION.fullmatch(version)
    assert match, "versions are checked when they are read"
    major, minor, patch, prerelease = match.groups("")
    return (
        int(major),
        int(minor),
        int(patch or 0),
        not prerelease,
        tuple(part.zfill(9) for part in prerelease.split(".")),
    )


def is_fit_id(contract_id: str) -> bool:
    return not _UNFIT_ID.search(contract_id) and len(contract_id.encode()) <= 200


class Address(NamedTuple):
    """Where a schema is written."""

    name: str
    """Of its document: the file's path from the registry's root."""
    pointer: str = ""
    """A JSON Pointer into the document, such as `/$defs/Order`; empty for the whole."""

    def __str__(self) -> str:
        return f"{self.name}#{self.pointer}" if self.pointer else self.name


class Release(NamedTuple):
    version: str
    """Empty if no full version is known."""
    address: Address


class Deprecation(NamedTuple):
    replacement: str
    since: str
    remove_after: str
    reason: str
    entry: int


@dataclass(eq=False, slots=True)
class Contract:
    """One major version. A fact that the input does not state is empty."""

    id: str
    major: int | None
    version: str
    address: Address
    earlier: tuple[Release, ...] = ()
    """Oldest first."""
    owner: str = ""
    visibility: str = ""
    status: str = ""
    compatibility: str = ""
    decisions: tuple[str, ...] = ()
    entry: int | None = None
    """Its place in the catalog file."""

    @property
    def ref(self) -> str:
        return self.id if self.major is None else f"{self.id}@{self.major}"

    @property
    def promise(self) -> str:
        return self.compatibility.lower() or "backward"

    @property
    def releases(self) -> tuple[Release, ...]:
        return (*self.earlier, Release(self.version, self.address))
