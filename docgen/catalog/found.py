"""What the patterns find, and which of it the entries withhold."""

from collections import defaultdict
from typing import NamedTuple

from docgen.catalog.contracts import Address, ApiUse
from docgen.catalog.files import Files
from docgen.catalog.settings import Settings
from docgen.catalog.versions import VersionName
from docgen.sources.folders import file_identity


class Found(NamedTuple):
    """One release of a contract."""

    id: str
    version: VersionName
    address: Address
    entry: int
    names: dict[str, str]
    namespace: str
    visibility: str
    api_use: ApiUse = ApiUse()
    kept_in: Address | None = None


class Withheld:
    """All that the withholding entries match, with what lies inside it, under any name that a symbolic link gives."""

    def __init__(self, settings: Settings, files: Files, found: list[Found]) -> None:
        self._files = files
        self._by_file: dict[object, list[Found]] = defaultdict(list)
        if not settings.contracts:
            return
        for each in found:
            if not settings.publishes(each.visibility):
                self._by_file[file_identity(files.path(each.address.name))].append(each)

    def visibility(self, address: Address) -> str:
        """That under which it is withheld; empty if it is not."""
        if not self._by_file:
            return ""
        for each in self._by_file.get(file_identity(self._files.path(address.name)), ()):
            if each.address._replace(name=address.name).holds(address):
                return each.visibility
        return ""

    def applied_to(self, found: Found) -> Found:
        visibility = self.visibility(found.address)
        return found._replace(visibility=visibility) if visibility else found
