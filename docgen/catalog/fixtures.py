"""Each contract's fixtures, and what lies among them that is none."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from docgen.catalog.captions import CAPTION_SUFFIXES
from docgen.catalog.contracts import Contract, Release
from docgen.catalog.fixture_places import VERDICT_FOLDERS, FixturePlaces, Place
from docgen.catalog.owners import Owners
from docgen.catalog.patterns import Pattern
from docgen.findings import Finding, Problem
from docgen.sources.folders import file_identity
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES
from docgen.sources.source import FIXTURE_SUFFIXES
from docgen.spelling import did_you_mean


class Fixture(NamedTuple):
    name: str
    file: str
    is_valid: bool
    release: Release
    """The one that it is validated against."""
    caption_file: str
    """Empty if there is none."""


class FixtureIndex:
    """Gives each place where fixtures are to its contract."""

    def __init__(
        self, places: FixturePlaces, contracts: list[Contract], is_published: Callable[[Contract], bool]
    ) -> None:
        self._is_published = is_published
        self._folder_findings = places.findings
        self._by_contract: dict[Contract, dict[Place, Release]] = defaultdict(dict)
        owners = Owners(contracts)
        strays = {}
        for place in places.places:
            readings = list(place.head.readings(place.path))
            if owner := owners.find(readings, place.entry):
                contract, release = owner
                self._by_contract[contract][place] = release
            else:
                strays[place] = owners.why_none(readings[-1], place.entry)
        self.findings = [*self._of_strays(strays), *places.findings]

    def paths(self, contract: Contract) -> list[str]:
        """The files and folders in which its fixtures are."""
        return [place.tree.path(place.path) for place in self._by_contract.get(contract, ())]

    def of(self, contract: Contract, findings: list[Finding]) -> list[Fixture]:
        """Valid ones first. A file that is matched both as valid and as invalid is invalid."""
        found: dict[str, Fixture] = {}
        known = len(self._folder_findings)
        for place, release in self._by_contract.get(contract, {}).items():
            if place.entry is None:
                findings += _misplaced(place, contract)
            for matched in place.files():
                file = place.tree.path(matched.path)
                if not place.is_readable(matched.path):
                    findings += _unread(file, contract)
                elif not matched.is_valid or file not in found:
                    caption_file = place.tree.beside(matched.path, CAPTION_SUFFIXES)
                    found[file] = Fixture(matched.label, file, matched.is_valid, release, caption_file)
        if found and self._is_published(contract) and self._withheld_files:
            found = {file: each for file, each in found.items() if file_identity(file) not in self._withheld_files}
        findings += self._folder_findings[known:]
        return sorted(found.values(), key=lambda fixture: not fixture.is_valid)

    @cached_property
    def _withheld_files(self) -> set[object]:
        """Those that the patterns of an entry give to a withheld contract. They are no published one's as well."""
        withheld = (places for contract, places in self._by_contract.items() if not self._is_published(contract))
        of_entries = (place for places in withheld for place in places if place.entry is not None)
        return {file_identity(place.tree.path(file.path)) for place in of_entries for file in place.files()}

    def _of_strays(self, strays: dict[Place, str]) -> Iterator[Finding]:
        """Where patterns overlap, a file is no stray as long as one of them gives it a contract."""
        taken: set[str] = set()
        if any(place.entry is not None for place in strays):
            owned = (place for places in self._by_contract.values() for place in places)
            taken = {file.path for place in owned for file in place.files()}
        for place, why in strays.items():
            file = place.tree.path(place.path)
            if place.entry is None:
                yield Finding(Problem.STRAY_FIXTURE, file, 1, f"these fixtures are {why}", place.path)
            elif any(each.path not in taken and place.is_readable(each.path) for each in place.files()):
                yield Finding(Problem.UNMATCHED_FIXTURE, file, 1, f"this fits a pattern for fixtures, but is {why}")


def _unread(file: str, contract: Contract) -> Iterator[Finding]:
    is_harmless = posixpath.basename(file).startswith(".") or file.lower().endswith(MARKDOWN_SUFFIXES)
    if not is_harmless:
        message = f"this file is among fixtures, but is not read; a fixture ends in {', '.join(FIXTURE_SUFFIXES)}"
        yield Finding(Problem.UNREAD_FIXTURE, file, 1, message, contract.ref)


def _misplaced(place: Place, contract: Contract) -> Iterator[Finding]:
    """What lies in a contract's folder of fixtures beside `valid` and `invalid`."""
    for path, is_folder in place.tree.children(place.path):
        name = posixpath.basename(path)
        if name in VERDICT_FOLDERS or name.startswith("."):
            continue
        file = place.tree.path(path)
        if is_folder and any(map(place.is_readable, place.tree.files(Pattern("**"), path))):
            hint = did_you_mean(name.lower(), VERDICT_FOLDERS)
            message = f'fixtures go in "valid" or "invalid", not in "{name}"{hint}'
            yield Finding(Problem.STRAY_FIXTURE, file, 1, message, contract.ref)
        elif not is_folder and place.is_readable(path):
            message = 'move this fixture into a folder "valid" or "invalid"'
            yield Finding(Problem.STRAY_FIXTURE, file, 1, message, contract.ref)
        elif not is_folder:
            yield from _unread(file, contract)
