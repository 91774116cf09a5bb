"""From the paths of the schemas to `[[contracts]]` entries.

Paths with the same frame make one entry. A text that differs among them becomes a placeholder, and any other stays:
`schemas/shop/order/1.json` and `schemas/shop/refund/2.json` give `schemas/shop/{name}/{version}.json`.
"""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from docgen.adoption import words
from docgen.adoption.inventory import Inventory
from docgen.adoption.shapes import SLOT, VERSION, Shape, shape_of, stem_of, version_in
from docgen.catalog.api.descriptions import is_description
from docgen.catalog.patterns import Pattern, filled
from docgen.catalog.settings import Entry
from docgen.schema import drafts
from docgen.values import Json

_UNRELEASED = frozenset({"draft", "latest", "next", "dev", "main", "master", "current", "nightly", "unreleased"})
_FEW_FOLDERS = 3
_HELM_SCHEMA = "values.schema.json"
"""Every chart has this name for it, so only the folder tells whose it is."""

_Column = tuple[str, ...]
"""The text that each path of a group has in one slot of the frame."""


def unreleased(paths: list[str]) -> set[str]:
    """Such as `draft/order.json` beside `1.0/order.json`, and `order/latest.json` beside `order/1.0.json`."""
    version = Pattern(VERSION)
    steps = {path: list(_steps(path)) for path in paths}
    among_versions = {around for own in steps.values() for around, name in own if version.match(name)}
    found = set()
    for path, own in steps.items():
        if any(name in _UNRELEASED and around in among_versions for around, name in own):
            found.add(path)
    return found


def _steps(path: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each name in the path, less any ending, with a key that it shares with its sibling folders, or files."""
    *folders, file = path.split("/")
    for index, name in enumerate(folders):
        yield (*folders[:index], "/"), name
    yield tuple(folders), stem_of(file)


def entries_for(paths: list[str], inventory: Inventory) -> list[Entry]:
    """Those with a version come first, since `{name}.json` would match `order-1.2.json` too."""
    groups = [_Group(shapes, inventory) for shapes in _grouped(paths)]
    groups = [group for group in groups if not any(other.covers(group) for other in groups)]
    groups.sort(key=lambda group: group.rank)
    taken: set[tuple[str, str]] = set()
    entries = []
    patterns: list[Pattern] = []
    for group in groups:
        if group.is_matched_by(patterns):
            continue
        contract_id = group.id
        if not taken.isdisjoint(group.releases(contract_id)):
            contract_id = group.qualified_id
        taken |= group.releases(contract_id)
        entry = group.entry(contract_id)
        entries.append(entry)
        patterns += map(Pattern, entry.schema)
    return entries


def _grouped(paths: list[str]) -> Iterator[list[Shape]]:
    """By frame. A few folders at the top are named one by one, lest a pattern search the whole repository."""
    by_frame: dict[str, list[Shape]] = defaultdict(list)
    for shape in map(shape_of, paths):
        by_frame[shape.frame].append(shape)
    for frame, shapes in by_frame.items():
        by_top: dict[str, list[Shape]] = defaultdict(list)
        for shape in shapes:
            by_top[shape.path.partition("/")[0]].append(shape)
        if frame.startswith(f"{SLOT}/") and len(by_top) <= _FEW_FOLDERS:
            yield from by_top.values()
        else:
            yield shapes


class _Group:
    """Paths with one frame."""

    def __init__(self, shapes: list[Shape], inventory: Inventory) -> None:
        self._shapes = shapes
        self._columns = list(zip(*(shape.texts for shape in shapes), strict=True))
        varying = list(dict.fromkeys(column for column in self._columns if len(set(column)) > 1))
        self._keywords = _keywords_of_collections([inventory.value(shape.path) for shape in shapes])
        if not varying and not self._keywords:
            varying = self._open_column(inventory)
        self._names = dict(zip(varying, _placeholder_names(len(varying)), strict=True))
        self._stem = self._filled_frame(self._names)
        self._inner = "definition" if self._names else "name"
        self._id_parts = [f"{{{name}}}" for name in self._names.values()]
        if self._keywords:
            self._id_parts.append(f"{{{self._inner}}}")

    def _filled_frame(self, names: dict[_Column, str]) -> str:
        stem = self._shapes[0].frame
        for column in self._columns:
            text = f"{{{names[column]}}}" if column in names else column[0]
            stem = stem.replace(SLOT, text, 1)
        return stem

    def _open_column(self, inventory: Inventory) -> list[_Column]:
        """A lone contract's name becomes a placeholder too, so that the next one is found.

        That is only in a folder of schemas, and if the pattern matches no other name today.
        """
        first = self._shapes[0]
        is_among_schemas = any(map(words.is_folder_of_schemas, first.path.split("/")[:-1]))
        if not is_among_schemas or is_description(inventory.value(first.path)):
            return []
        for column in self._columns:
            stem = self._filled_frame({column: "name"})
            if column[0] != self._own_name() or stem.startswith("{"):
                continue
            patterns = [Pattern(stem + ending) for ending in {shape.ending for shape in self._shapes}]
            matches = (each.match(path) for paths in inventory.folders.values() for path in paths for each in patterns)
            if all(match.names["name"] == column[0] for match in matches if match):
                return [column]
        return []

    @property
    def rank(self) -> tuple[bool, int, int, str]:
        """An entry that could match another's files ranks after it."""
        frame = self._shapes[0].frame
        return VERSION not in frame, frame.count(f"/{SLOT}/") + len(self._names), -len(frame), self._stem

    @property
    def id(self) -> str:
        """It may hold placeholders."""
        return ".".join(self._id_parts) or self._own_name()

    @property
    def qualified_id(self) -> str:
        """With the folders in front, for where the plain ids belong to other files."""
        folders = [folder.strip(".") for folder in posixpath.dirname(self._stem).split("/") if "{" not in folder]
        telling = [folder for folder in folders if not words.is_generic(folder) and folder not in words.OF_PACKAGES]
        return ".".join(filter(None, [*(telling or folders), self.id]))

    def covers(self, other: "_Group") -> bool:
        """Whether the other is a part of this one, in which a name happens to be a word such as `schema`."""
        is_larger = len(self._shapes) > len(other._shapes)
        if not is_larger or self._stem.startswith("{") or self._keywords != other._keywords:
            return False
        if self._stem.count("/") != other._stem.count("/") or (VERSION in self._stem) != (VERSION in other._stem):
            return False
        pattern = Pattern(self._stem + self._shapes[0].ending)
        for shape in other._shapes:
            match = pattern.match(shape.path)
            if not match or match.version.lstrip("vV") != shape.version:
                return False
        return True

    def is_matched_by(self, patterns: list[Pattern]) -> bool:
        """Whether they match each of its files, so that its own entry would get none."""
        return not self._keywords and all(any(each.match(shape.path) for each in patterns) for shape in self._shapes)

    def releases(self, contract_id: str) -> set[tuple[str, str]]:
        """The id and the version of each file. That of a file of definitions keeps its last placeholder."""
        found = set()
        for row, shape in enumerate(self._shapes):
            names = {self._inner: self._inner} | {name: column[row] for column, name in self._names.items()}
            found.add((filled(contract_id, names).casefold(), shape.version))
        return found

    def entry(self, contract_id: str) -> Entry:
        endings = sorted({shape.ending for shape in self._shapes}, key=lambda ending: (-len(ending), ending))
        patterns = [self._stem + ending for ending in endings]
        if self._keywords:
            patterns = [f"{file}#/{keyword}/{{{self._inner}}}" for file in patterns for keyword in self._keywords]
        is_default = contract_id == ".".join(self._id_parts)
        return Entry(schema=tuple(patterns), id="" if is_default else contract_id)

    def _own_name(self) -> str:
        """For a lone contract: the last text in its path that says something, or else the repository's name."""
        folder, file = posixpath.split(self._shapes[0].path)
        chart = posixpath.basename(folder)
        if file == _HELM_SCHEMA and chart and not version_in(chart):
            return chart
        segments = self._shapes[0].frame.split("/")
        texts = list(self._shapes[0].texts)
        for segment in reversed(segments):
            own = [texts.pop() for _ in range(segment.count(SLOT))]
            name = "-".join(text for text in reversed(own) if not words.is_generic(text))
            if name:
                return name
        return "-".join(words.words(os.path.basename(os.getcwd()))) or "schema"


def _placeholder_names(count: int) -> list[str]:
    if count <= 2:
        return ["group", "name"][2 - count :]
    return [*(f"group{number}" for number in range(1, count)), "name"]


def _keywords_of_collections(values: list[Json]) -> list[str]:
    """`$defs`, `definitions` or both, if every one of the files is only a collection of definitions."""
    keywords = set()
    for value in values:
        own = {keyword for keyword in drafts.DEFINITIONS if value.get(keyword)}
        rules = drafts.RULES.intersection(value) - {"type"}
        if rules or not own or is_description(value):
            return []
        keywords |= own
    return sorted(keywords)
