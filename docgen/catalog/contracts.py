"""What a contract is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.catalog.versions import IN_PATH, Major, Order, version_order
from docgen.values import Pointer, quote

_UNFIT_CHARACTER = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_VERSION_AT_END = re.compile(rf"@{IN_PATH}$")
_LONGEST_ID = 200
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(?:\.|$)", re.IGNORECASE)
COMPATIBILITIES = ("backward", "forward", "full", "none")


def unfitness(contract_id: str) -> str:
    """Why no page can be named after the id, on some system; empty if one can."""
    if not contract_id:
        rule = "it is empty"
    elif _UNFIT_CHARACTER.search(contract_id):
        rule = 'it must not hold < > : " / \\ | ? * or a control character'
    elif contract_id != contract_id.strip(". "):
        rule = "it must not start or end with a dot or a space"
    elif _VERSION_AT_END.search(contract_id):
        rule = "it must not end with @ and a version, which is how the page of a major is named"
    elif len(contract_id.encode()) > _LONGEST_ID:
        rule = f"it is longer than {_LONGEST_ID} bytes"
    elif device := _WINDOWS_DEVICE.match(contract_id):
        rule = f'Windows reserves the name "{device[1]}", even before a dot, so the site could not be checked out there'
    else:
        return ""
    return f"the id {quote(contract_id)} is unfit for a file name: {rule}"


class Address(NamedTuple):
    """Where a schema is written."""

    name: str
    """Of its document: the file's path from the registry's root."""
    pointer: str = ""
    """A JSON Pointer into the document, such as `/$defs/Order`; empty for the whole."""

    def __str__(self) -> str:
        return f"{self.name}#{self.pointer}" if self.pointer else self.name

    def holds(self, other: "Address") -> bool:
        """Whether the other is this place, or lies inside it."""
        return self.name == other.name and f"{other.pointer}/".startswith(f"{self.pointer}/")


class ApiUse(NamedTuple):
    """What an OpenAPI or AsyncAPI file says of one of its schemas."""

    operations: tuple[str, ...] = ()
    """Such as `GET /orders/{id}`, or a channel's address."""
    examples: tuple[tuple[str, Pointer], ...] = ()
    """The name of each example, and where its value is in the file."""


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
    major: Major | None
    version: str
    address: Address
    earlier: tuple[Release, ...] = ()
    """Oldest first."""
    namespace: str = ""
    owner: str = ""
    visibility: str = ""
    status: str = ""
    compatibility: str = ""
    decisions: tuple[str, ...] = ()
    api_use: ApiUse = field(default_factory=ApiUse)
    entry: int | None = None
    """Its place in the catalog file, or that of its entry among the `[[contracts]]`."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What the placeholders of its pattern matched."""
    kept_in: Address | None = None
    """For a schema of an API description that only refers to a file: that file."""

    @property
    def ref(self) -> str:
        return self.id if self.major is None else f"{self.id}@{self.major}"

    @property
    def promise(self) -> str:
        return self.compatibility.lower() or "backward"

    @property
    def releases(self) -> tuple[Release, ...]:
        return (*self.earlier, Release(self.version, self.address))

    @property
    def order(self) -> tuple[str, bool, Order | tuple[()]]:
        """By id, and then the oldest major first. A file with no version counts as the newest."""
        if self.major is None:
            return self.id, True, ()
        return self.id, False, version_order(str(self.major))


class PassedOver(NamedTuple):
    """A file, or a part of one, that gave no contract."""

    file: str
    reason: str
