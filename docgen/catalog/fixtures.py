"""Fixtures: `<contract>/valid/*` and `<contract>/invalid/*`."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.findings import Finding, Problem
from docgen.sources.folders import Folder, join
from docgen.sources.source import DATA_SUFFIXES
from docgen.spelling import did_you_mean

_SIDES = ("valid", "invalid")


class Fixture(NamedTuple):
    name: str
    file: str
    is_valid: bool


def _is_litter(name: str, _: str) -> bool:
    return name.startswith(("._", ".#"))


def contract_folders(fixtures: Folder) -> Iterator[tuple[str, str]]:
    """The name and the path of each folder that claims to hold a contract's fixtures."""
    for entry in fixtures.entries(fixtures.root):
        path = join(fixtures.root, entry.name)
        if not entry.name.startswith(".") and entry.is_dir() and (not entry.is_symlink() or fixtures.holds(path)):
            yield entry.name, path


def fixtures_in(fixtures: Folder, folder: str, contract: str, findings: list[Finding]) -> Iterator[Fixture]:
    strays = set()
    for file in fixtures.files(folder, DATA_SUFFIXES, _is_litter):
        side, _, name = file[len(folder) + 1 :].partition("/")
        if side in _SIDES:
            yield Fixture(name.rpartition(".")[0] or name, file, side == "valid")
        elif not side.startswith(".") and side not in strays:
            strays.add(side)
            message = f'fixtures go in "valid" or "invalid", not in "{side}"' + did_you_mean(side.lower(), _SIDES)
            message = message if name else 'move this fixture into a folder "valid" or "invalid"'
            findings.append(Finding(Problem.STRAY_FIXTURE, join(folder, side), 1, message, contract))
