"""Where fixtures are: by the patterns of `[[contracts]]`, and by the default ones of a fixtures folder.

A pattern such as `tests/{name}/*.json` has a head, `tests/{name}`, which tells the contract, and a tail. The heads are
matched at once. A tail is matched only when its contract's fixtures are needed, which workers do side by side.
"""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.companions import input_folder
from docgen.catalog.patterns import Pattern, placeholders
from docgen.catalog.settings import Settings
from docgen.catalog.tree import Tree, is_excluded
from docgen.findings import Finding
from docgen.sources.source import FIXTURE_SUFFIXES

VERDICT_FOLDERS = ("valid", "invalid")


class Tail(NamedTuple):
    pattern: Pattern | None
    """None if the head is the whole pattern."""
    is_valid: bool


_DEFAULT_HEADS = (Pattern("{name}@{version}"), Pattern("{name}"))
_DEFAULT_TAILS = (Tail(Pattern("valid/**"), is_valid=True), Tail(Pattern("invalid/**"), is_valid=False))


class MatchedFile(NamedTuple):
    path: str
    """From the root of its tree."""
    label: str
    """What a page calls it."""
    is_valid: bool


class Place(NamedTuple):
    """A file or a folder that the head of a pattern matches."""

    tree: Tree
    path: str
    head: Pattern
    tails: tuple[Tail, ...]
    entry: int | None
    """Among the `[[contracts]]`; None in the fixtures folder."""

    def files(self) -> Iterator[MatchedFile]:
        for tail in self.tails:
            if tail.pattern is None:
                yield MatchedFile(self.path, _label(posixpath.basename(self.path)), tail.is_valid)
                continue
            start = posixpath.join(self.path, tail.pattern.start, "")
            for path in self.tree.files(tail.pattern, self.path):
                yield MatchedFile(path, _label(path.removeprefix(start)), tail.is_valid)

    def is_readable(self, path: str) -> bool:
        """A file with no extension is JSON, where a pattern of the settings asks for it."""
        if path.lower().endswith(FIXTURE_SUFFIXES):
            return True
        _, extension = posixpath.splitext(path)
        return self.entry is not None and not extension[1:2].isalpha()


class FixturePlaces:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.findings: list[Finding] = []
        """What was wrong in the folders, as far as they have been looked into."""
        self.places = [*self._in_fixtures_folder(), *self._of_entries()]

    def matched_files(self) -> set[str]:
        """Those that `[[contracts]]` patterns match, from the folder of the settings."""
        places = (place for place in self.places if place.entry is not None)
        return {file.path for place in places for file in place.files()}

    def _in_fixtures_folder(self) -> Iterator[Place]:
        folder = input_folder(self._settings, "fixtures", self._settings.fixtures_folder, self.findings)
        if not folder:
            return
        tree = Tree(folder, _is_litter, self.findings)
        for path, is_folder in tree.children(""):
            if is_folder and not path.startswith("."):
                head = next(head for head in _DEFAULT_HEADS if head.match(path))
                yield Place(tree, path, head, _DEFAULT_TAILS, None)

    def _of_entries(self) -> Iterator[Place]:
        tree = Tree(self._settings.folder, self._is_passed_over, self.findings)
        for index, entry in enumerate(self._settings.contracts):
            for text in entry.valid:
                yield from _places(tree, text, index, is_valid=True)
            for text in entry.invalid:
                yield from _places(tree, text, index, is_valid=False)

    def _is_passed_over(self, name: str, path: str) -> bool:
        is_hidden = name.startswith(".") and not name.lower().endswith(FIXTURE_SUFFIXES)
        is_ours = path == self._settings.output
        if is_hidden or is_ours or name == "node_modules":
            return True
        return _is_litter(name, path) or is_excluded(self._settings, path)


def _places(tree: Tree, text: str, entry: int, *, is_valid: bool) -> Iterator[Place]:
    segments = text.split("/")
    length = max((index + 1 for index, segment in enumerate(segments) if placeholders(segment)), default=0)
    head = Pattern("/".join(segments[:length]))
    rest = "/".join(segments[length:])
    tail = Tail(Pattern(rest) if rest else None, is_valid)
    if not head.text:
        paths = [""]
    elif rest:
        paths = list(tree.folders(head))
    else:
        paths = list(tree.files(head))
    return (Place(tree, path, head, (tail,), entry) for path in paths)


def _label(path: str) -> str:
    if not path.lower().endswith(FIXTURE_SUFFIXES):
        return path
    return path.rpartition(".")[0] or path


def _is_litter(name: str, _: str) -> bool:
    """What macOS and Emacs leave beside a file."""
    return name.startswith(("._", ".#"))
