"""Sorts a repository's files into schemas and possible examples, reading no more of them than it must."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TypeVar

from docgen.adoption import words
from docgen.catalog.api.descriptions import is_description
from docgen.catalog.file_names import has_extension
from docgen.catalog.files import Files
from docgen.catalog.recognition import CATALOG_STEMS, is_catalog, is_data
from docgen.findings import InputError
from docgen.schema import drafts
from docgen.sources.folders import SITE_RECORDS, Folder
from docgen.sources.source import FIXTURE_SUFFIXES, read_documents
from docgen.values import Json

_VENDORED = frozenset({"vendor", "vendored", "third_party", "third-party"})
_NOT_OURS = frozenset({"node_modules", "bower_components", "site-packages", "venv", "__pycache__", "_site", "_build"})
_BUILD_OUTPUT = frozenset({"build", "dist", "out", "target", "site"})
_STRUCTURE = drafts.SCHEMA_LIST.union(drafts.DEFINITIONS, {"properties", "patternProperties", "items", "enum"})
_SIGNS = re.compile("|".join(map(re.escape, [*_STRUCTURE, "$schema", "openapi", "asyncapi", "swagger"])).encode())
_SIGN_OF_CATALOG = re.compile(b"contracts")
_UNSPELLABLE = re.compile(r"[{}*#\\\x00-\x1f\x7f\ud800-\udfff]")
_PROBES_IN_A_FOLDER = 100
_AMONG_SOURCES, _IN_BUILD_OUTPUT, _AMONG_EXAMPLES = range(3)

_Item = TypeVar("_Item")


class Inventory:
    """Of the current folder. Each file is known by its path from there."""

    def __init__(self, ignored: Collection[str]) -> None:
        """`ignored` are the paths of files and folders to pass over."""
        self.files = Files(".")
        self._ignored = ignored
        self._examples: dict[str, Json] = {}
        self.folders: dict[str, list[str]] = {}
        """The files in each that may hold a schema or an example."""
        self._vendored_folders: list[list[str]] = []
        for folder, paths in self._walk().items():
            if _VENDORED.isdisjoint(folder.split("/")):
                self.folders[folder] = paths
            else:
                self._vendored_folders.append(paths)
        self._walked = {path for paths in self.folders.values() for path in paths}
        found = [path for paths in self.folders.values() for path in self._schemas_among(paths)]
        # Schemas among tests or in build output are somebody's input or a copy, unless there are no others.
        nearest = min(map(_remoteness, found), default=0)
        self.schemas = sorted(path for path in found if _remoteness(path) == nearest)
        self.set_aside = sorted(path for path in found if _remoteness(path) != nearest)

    def value(self, path: str) -> Json:
        """None if the file cannot be read."""
        try:
            return self.files.source(path).value
        except InputError:
            return None

    def example(self, path: str) -> Json:
        """The first document of a file that may hold several; None if it cannot be read."""
        if path not in self._examples:
            try:
                documents = read_documents(path)
            except InputError:
                documents = []
            self._examples[path] = documents[0].value if documents else None
        return self._examples[path]

    def possible_examples(self) -> list[list[str]]:
        """Folder by folder."""
        schemas = set(self.schemas)
        found = []
        for paths in self.folders.values():
            found.append([path for path in paths if path not in schemas and path.lower().endswith(FIXTURE_SUFFIXES)])
        return found

    def is_matched_by_accident(self, path: str) -> bool:
        """Of a file that a pattern for the schemas matches, though it is not among them: whether it is no contract.

        A schema with a fault in it is one, and so is `schemas/sample/1.json` if it has a `$schema`.
        """
        if path not in self._walked or _remoteness(path) == _IN_BUILD_OUTPUT:
            return True
        value = self.value(path)
        if value is None:
            return not self._holds(path, _SIGNS)
        declares_draft = isinstance(value, dict) and "$schema" in value
        return words.hints_at_example(path) and not declares_draft

    def catalogs(self) -> list[str]:
        """The files that have the name and the form of our catalog file, the outermost first."""
        named = self.named(CATALOG_STEMS)
        return [path for path in named if _remoteness(path) == _AMONG_SOURCES and self._may_be_catalog(path)]

    def named(self, stems: Collection[str]) -> list[str]:
        """The files with one of these names before the extension, the outermost first."""
        paths = (path for paths in self.folders.values() for path in paths)
        found = [path for path in paths if path.rpartition("/")[2].rpartition(".")[0].lower() in stems]
        return sorted(found, key=lambda path: (path.count("/"), path))

    def vendored_schemas(self) -> set[str]:
        """Those in a folder such as `vendor`, which are taken to be other people's."""
        return {path for paths in self._vendored_folders for path in self._schemas_among(paths)}

    def _walk(self) -> dict[str, list[str]]:
        folders = defaultdict(list)
        tree = Folder(".", [])
        waiting = [""]
        for folder in waiting:
            entries = tree.entries(folder or ".")
            if folder and any(entry.name in (SITE_RECORDS, "pyvenv.cfg") for entry in entries):
                continue
            for entry in entries:
                path = f"{folder}/{entry.name}" if folder else entry.name
                if entry.name.startswith(".") or path in self._ignored or _UNSPELLABLE.search(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_OURS:
                    waiting.append(path)
                elif entry.is_file(follow_symlinks=False) and _may_hold_data(entry.name):
                    folders[folder].append(path)
        return folders

    def _schemas_among(self, paths: list[str]) -> list[str]:
        """Of one folder. In a large one where a sample holds no schema, only those named as schemas are read."""
        if len(paths) > _PROBES_IN_A_FOLDER and not any(map(self._is_schema, spread(paths, _PROBES_IN_A_FOLDER))):
            paths = [path for path in paths if "schema" in os.path.basename(path).lower()]
        return list(filter(self._is_schema, paths))

    def _is_schema(self, path: str) -> bool:
        """Stricter than a build is, since here nobody has said that the file is meant as one."""
        if not self._holds(path, _SIGNS):
            return False
        value = self.value(path)
        if not isinstance(value, dict):
            return False
        if "json-schema.org" in str(value.get("$schema")):
            return True
        if not is_description(value) and (is_data(value) or not _holds_subschemas(value)):
            return False
        stem = posixpath.splitext(posixpath.basename(path))[0]
        return "$schema" in value or "schema" in words.words(stem) or not words.telling_word(stem)

    def _may_be_catalog(self, path: str) -> bool:
        """One with a fault in it counts, or what it withholds would be published."""
        value = self.value(path)
        return self._holds(path, _SIGN_OF_CATALOG) if value is None else is_catalog(value)

    def _holds(self, path: str, sign: re.Pattern[bytes]) -> bool:
        """Searching the bytes for a keyword is far quicker than parsing them."""
        try:
            return sign.search(self.files.data(path)) is not None
        except InputError:
            return False


def spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """A sample from all over the sequence, the same in every run."""
    if len(items) <= most:
        return items
    return [items[index * len(items) // most] for index in range(most)]


def _holds_subschemas(value: dict[str, Json]) -> bool:
    """Data has `items` and `properties` too, but what is under them has no keywords."""
    if isinstance(value.get("enum"), list) and isinstance(value.get("type"), str):
        return True
    members = [value.get("items")]
    for keyword in _STRUCTURE.intersection(value) - {"items", "enum"}:
        argument = value[keyword]
        if isinstance(argument, dict):
            members += argument.values()
        elif isinstance(argument, list):
            members += argument
    return any(isinstance(each, dict) and not drafts.RULES.isdisjoint(each) and not is_data(each) for each in members)


def _may_hold_data(name: str) -> bool:
    return name.lower().endswith(FIXTURE_SUFFIXES) or not has_extension(name)


def _remoteness(path: str) -> int:
    """The higher it is, the less likely is a schema there to be a contract."""
    folders = path.split("/")[:-1]
    if any(map(words.is_folder_of_examples, folders)):
        return _AMONG_EXAMPLES
    for parent, folder in pairwise(["", *folders]):
        if words.is_folder_of_schemas(folder):
            # In `schemas/build/`, "build" is what the schemas are about.
            break
        if folder in _BUILD_OUTPUT and parent not in words.OF_PACKAGES:
            return _IN_BUILD_OUTPUT
    return _AMONG_SOURCES
