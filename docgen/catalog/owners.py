"""Which release the names in a fixture's path stand for."""

from collections import defaultdict
from collections.abc import Callable

from docgen.catalog.contracts import Contract, Release
from docgen.catalog.file_names import FileName
from docgen.catalog.patterns import Match
from docgen.catalog.versions import parse_version, version_order
from docgen.spelling import did_you_mean

_Index = dict[tuple[str, ...], list[Contract]]
_Spelling = Callable[[str], str]


def _exactly(name: str) -> str:
    return name.replace("/", ".")


def loosely(name: str) -> str:
    """So that `approval_closed` is a name of `ApprovalClosed`."""
    return _exactly(name).casefold().replace("-", "").replace("_", "")


class Owners:
    def __init__(self, contracts: list[Contract]) -> None:
        """The contracts come oldest major first."""
        self._contracts = contracts
        self._indexes: dict[object, _Index] = {}

    def find(self, readings: list[Match], entry: int | None) -> tuple[Contract, Release] | None:
        """Among the contracts of one entry, or else all. The reading with the longest name is tried first."""
        for match in reversed(readings):
            majors = self._named(match, entry)
            if len({contract.id for contract in majors}) == 1:
                return _release(majors, match.version)
        return None

    def why_none(self, match: Match, entry: int | None) -> str:
        """Goes on from "these fixtures are"."""
        ids = list(dict.fromkeys(contract.id for contract in self._named(match, entry)))
        if len(ids) > 1:
            return f"for any of {ids[0]}, {ids[1]}; use the names of the schema pattern in the fixture pattern"
        if ids:
            return f'for the version "{match.version}" of {ids[0]}, which has no such release'
        name = ".".join(match.names.values())
        # The default layout once kept a version folder in the id, and `fixtures/v2.skill` may be from then.
        renamed = (each.ref for each in self._contracts if _path_as_id(each) == name)
        if ref := next(renamed, None):
            return f'for "{name}", but a version in a path is no part of an id; rename the folder to "{ref}"'
        return f'for "{name}", which is no contract' + did_you_mean(name, {each.id for each in self._contracts})

    def _named(self, match: Match, entry: int | None) -> list[Contract]:
        for spelling in (_exactly, loosely):
            index = self._index(tuple(match.names), entry, spelling)
            if found := index.get(tuple(map(spelling, match.names.values()))):
                return found
        return []

    def _index(self, placeholders: tuple[str, ...], entry: int | None, spelling: _Spelling) -> _Index:
        key = (placeholders, entry, spelling)
        if key not in self._indexes:
            index: _Index = defaultdict(list)
            for contract in self._contracts:
                if entry in (None, contract.entry):
                    # A placeholder that the schema's pattern does not have stands for the id.
                    own = {} if entry is None else contract.names
                    index[tuple(spelling(own.get(each, contract.id)) for each in placeholders)].append(contract)
            self._indexes[key] = index
        return self._indexes[key]


def _release(majors: list[Contract], version: str) -> tuple[Contract, Release] | None:
    """With no version the newest; with only a major its current release; with `1.2`, 1.2.0 or else the last 1.2.x."""
    if not version:
        return majors[-1], majors[-1].releases[-1]
    wanted = parse_version(version)
    contract = next((each for each in majors if each.major == wanted.major), None)
    if contract is None:
        return None
    if not wanted.full:
        return contract, contract.releases[-1]
    known = [release for release in reversed(contract.releases) if release.version]
    equal = [release for release in known if version_order(release.version) == version_order(wanted.full)]
    within = [release for release in known if release.version.startswith(f"{wanted.full}.")]
    found = equal or within
    return (contract, found[0]) if found else None


def _path_as_id(contract: Contract) -> str:
    if FileName.of(contract.address.name).major is None:
        return ""
    return contract.address.name.rpartition(".")[0].removesuffix(".schema").replace("/", ".")
