"""Finds each contract's fixtures: by the patterns of `[[contracts]]`, and by the default ones of a fixtures folder."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from docgen.catalog.contracts import Contract, Release
from docgen.catalog.owners import Owners
from docgen.catalog.patterns import Pattern, placeholders
from docgen.catalog.settings import Settings
from docgen.catalog.tree import Tree, is_excluded
from docgen.findings import Finding, Problem
from docgen.sources.source import FIXTURE_SUFFIXES
from docgen.spelling import did_you_mean

_VERDICTS = {"valid": True, "invalid": False}
_DEFAULT_FOLDERS = ("{name}@{version}", "{name}")
_PROSE_SUFFIXES = (".md", ".markdown")


class Fixture(NamedTuple):
    name: str
    file: str
    is_valid: bool
    release: Release
    """The one that it is validated against."""


class _Place(NamedTuple):
    """A file or a folder whose path names a contract. Only when its fixtures are needed is a folder looked into."""

    tree: Tree
    path: str
    patterns: list[tuple[Pattern | None, bool]]
    """What is left of each pattern below the path, and whether that is for valid fixtures."""
    entry: int | None
    """Among the `[[contracts]]`; None in the fixtures folder."""


class Fixtures:
    def __init__(self, settings: Settings, folder: str) -> None:
        """`folder` is the fixtures folder; empty if there is none."""
        self._settings = settings
        self._folder = folder
        self._findings: list[Finding] = []
        self._by_contract: dict[Contract, list[tuple[_Place, Release]]] = defaultdict(list)
        self._found = list(self._places())

    @cached_property
    def matched_files(self) -> set[str]:
        """The names of those that `[[contracts]]` patterns match, from the folder of the settings."""
        places = (place for place, _ in self._found if place.entry is not None)
        return {name for place in places for name, _, _ in _files(place)}

    def assign(self, contracts: list[Contract]) -> list[Finding]:
        """Give each place to its contract. Returns what is wrong with the places, and those that have none."""
        owners = Owners(contracts)
        strays = []
        for place, head in self._found:
            readings = list(head.readings(place.path))
            if owner := owners.find(readings, place.entry):
                contract, release = owner
                self._by_contract[contract].append((place, release))
            else:
                strays.append((place, owners.why_none(readings[-1], place.entry)))
        return [*self._findings, *self._of_strays(strays)]

    def paths(self, contract: Contract) -> list[str]:
        """The files and folders in which its fixtures are."""
        return [place.tree.path(place.path) for place, _ in self._by_contract.get(contract, ())]

    def of(self, contract: Contract, findings: list[Finding]) -> list[Fixture]:
        """Valid ones first. A file that is matched both as valid and as invalid is invalid."""
        found: dict[str, Fixture] = {}
        known = len(self._findings)
        for place, release in self._by_contract.get(contract, ()):
            if place.entry is None:
                findings += _misplaced(place, contract)
            for name, label, is_valid in _files(place):
                file = place.tree.path(name)
                if not _is_readable(name, place):
                    findings += _unread(file, contract)
                elif not is_valid or file not in found:
                    found[file] = Fixture(label, file, is_valid, release)
        findings += self._findings[known:]
        del self._findings[known:]
        return sorted(found.values(), key=lambda fixture: not fixture.is_valid)

    def _places(self) -> Iterator[tuple[_Place, Pattern]]:
        """Each with the part of the pattern that it matches."""
        if self._folder:
            tree = Tree(self._folder, _is_litter, self._findings)
            patterns: list[tuple[Pattern | None, bool]] = [(Pattern(f"{k}/**"), v) for k, v in _VERDICTS.items()]
            heads = list(map(Pattern, _DEFAULT_FOLDERS))
            for path, is_folder in tree.children(""):
                if is_folder and not path.startswith("."):
                    yield _Place(tree, path, patterns, None), next(head for head in heads if head.match(path))
        tree = Tree(self._settings.folder, self._is_passed_over, self._findings)
        for index, entry in enumerate(self._settings.contracts):
            for texts, is_valid in ((entry.valid, True), (entry.invalid, False)):
                for text in texts:
                    head, tail = _split(text)
                    for path in _matches(tree, head, tail):
                        yield _Place(tree, path, [(tail, is_valid)], index), head

    def _is_passed_over(self, name: str, path: str) -> bool:
        is_hidden = name.startswith(".") and not name.lower().endswith(FIXTURE_SUFFIXES)
        return is_hidden or name == "node_modules" or _is_litter(name, path) or is_excluded(self._settings, path)

    def _of_strays(self, strays: list[tuple[_Place, str]]) -> Iterator[Finding]:
        """Where patterns overlap, a file is no stray as long as one of them gives it a contract."""
        taken: set[str] = set()
        if any(place.entry is not None for place, _ in strays):
            places = (place for owned in self._by_contract.values() for place, _ in owned)
            taken = {name for place in places for name, _, _ in _files(place)}
        for place, why in strays:
            file = place.tree.path(place.path)
            if place.entry is None:
                yield Finding(Problem.STRAY_FIXTURE, file, 1, f"these fixtures are {why}", place.path)
            elif any(name not in taken and _is_readable(name, place) for name, _, _ in _files(place)):
                yield Finding(Problem.UNMATCHED_FIXTURE, file, 1, f"this fits a pattern for fixtures, but is {why}")


def _split(text: str) -> tuple[Pattern, Pattern | None]:
    """`tests/{name}/*.json` into `tests/{name}`, which tells the contract, and the rest, if there is any."""
    segments = text.split("/")
    length = max((index + 1 for index, segment in enumerate(segments) if placeholders(segment)), default=0)
    tail = "/".join(segments[length:])
    return Pattern("/".join(segments[:length])), Pattern(tail) if tail else None


def _matches(tree: Tree, head: Pattern, tail: Pattern | None) -> list[str]:
    if not head.text:
        return [""]
    return list(tree.folders(head) if tail else tree.files(head))


def _files(place: _Place) -> Iterator[tuple[str, str, bool]]:
    """The path of each, the name that a page gives it, and whether it is meant to be valid."""
    for tail, is_valid in place.patterns:
        if tail is None:
            yield place.path, _label(posixpath.basename(place.path)), is_valid
            continue
        start = posixpath.join(place.path, tail.start, "")
        for path in place.tree.files(tail, place.path):
            yield path, _label(path.removeprefix(start)), is_valid


def _label(path: str) -> str:
    if not path.lower().endswith(FIXTURE_SUFFIXES):
        return path
    return path.rpartition(".")[0] or path


def _is_litter(name: str, _: str) -> bool:
    """What macOS and Emacs leave beside a file."""
    return name.startswith(("._", ".#"))


def _is_readable(name: str, place: _Place) -> bool:
    """A file with no extension is JSON, where a pattern of the settings asks for it."""
    suffix = posixpath.splitext(name)[1]
    has_no_extension = not suffix[1:2].isalpha()
    return name.lower().endswith(FIXTURE_SUFFIXES) or (has_no_extension and place.entry is not None)


def _unread(file: str, contract: Contract) -> list[Finding]:
    is_harmless = posixpath.basename(file).startswith(".") or file.lower().endswith(_PROSE_SUFFIXES)
    if is_harmless:
        return []
    message = f"this file is among fixtures, but is not read; a fixture ends in {', '.join(FIXTURE_SUFFIXES)}"
    return [Finding(Problem.UNREAD_FIXTURE, file, 1, message, contract.ref)]


def _misplaced(place: _Place, contract: Contract) -> Iterator[Finding]:
    """What lies in a contract's folder of fixtures beside `valid` and `invalid`."""
    for path, is_folder in place.tree.children(place.path):
        name = posixpath.basename(path)
        if name in _VERDICTS or name.startswith("."):
            continue
        file = place.tree.path(path)
        inside = place.tree.files(Pattern("**"), path) if is_folder else [path]
        if not any(_is_readable(each, place) for each in inside):
            yield from [] if is_folder else _unread(file, contract)
            continue
        if is_folder:
            message = f'fixtures go in "valid" or "invalid", not in "{name}"' + did_you_mean(name.lower(), _VERDICTS)
        else:
            message = 'move this fixture into a folder "valid" or "invalid"'
        yield Finding(Problem.STRAY_FIXTURE, file, 1, message, contract.ref)
