"""A commit's input files, copied to a temporary folder as they are needed."""

import os
import posixpath
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from docgen.catalog.api.descriptions import is_description
from docgen.catalog.catalog import Catalog
from docgen.catalog.file_names import may_name_a_schema
from docgen.catalog.patterns import Pattern
from docgen.catalog.resolution import Paths
from docgen.catalog.settings import Settings
from docgen.catalog.tree import is_excluded
from docgen.findings import Finding, InputError, Problem
from docgen.git.commit_tree import CommitTree
from docgen.git.renames import former_folder
from docgen.git.repository import Repository
from docgen.schema.nodes import Reference
from docgen.sources.folders import SITE_RECORDS, join, shown
from docgen.sources.source import DATA_SUFFIXES


class Snapshot:
    """Its methods take the paths that files have in the copy."""

    def __init__(self, repository: Repository, commit: str, label: str, folder: str) -> None:
        self.label = label
        self._tree = CommitTree(repository, commit)
        # The copy lies as deep as the work tree does, so that a setting such as `../..` stays inside the folder.
        self._top = shown(os.path.join(folder, *Path(repository.top).parts[1:]))
        here = repository.name_of(".")
        if not self._tree.exists(here):
            here = former_folder(repository, here, commit)
        self.here = shown(os.path.join(self._top, here))
        """What stands for the current folder."""
        os.makedirs(self.here, exist_ok=True)

    def catalog(self, settings: Settings) -> Catalog:
        """Copies what the patterns match, and then, round by round, what the references of those files may mean."""
        self.copy([*self._matched_schemas(settings), *self._valid_fixtures(settings)])
        catalog = Catalog(settings)
        while self.copy(self._referred_files(catalog)):
            catalog = Catalog(settings, catalog)
        return catalog

    def copy(self, paths: Iterable[str]) -> bool:
        """Those that are files of the commit. Returns whether any was not there yet."""
        wanted: dict[Repository, dict[str, str]] = defaultdict(dict)
        for path in set(map(shown, set(paths))):
            if not os.path.exists(path) and (blob := self._tree.blob(self._name(path))):
                wanted[blob.repository][path] = blob.object_id
        for repository, objects in wanted.items():
            for folder in set(map(os.path.dirname, objects)):
                os.makedirs(folder, exist_ok=True)
            for path, data in zip(objects, repository.contents(list(objects.values())), strict=True):
                with open(path, "wb") as file:
                    file.write(data)
        return bool(wanted)

    def exists(self, path: str) -> bool:
        """In the commit, whether or not it is copied."""
        return self._tree.exists(self._name(path))

    def is_file(self, path: str) -> bool:
        return self._tree.blob(self._name(path)) is not None

    def in_work_tree(self, path: str) -> str:
        return shown(os.path.relpath(path, self.here))

    def gaps(self) -> Iterator[Finding]:
        """What was needed, but could not be copied."""
        for name, commit in self._tree.missing_submodules.items():
            folder = self.in_work_tree(join(self._top, name))
            message = (
                f"this submodule was at {commit[:12]} in {self.label}, and that commit is not here to compare with"
            )
            if os.path.exists(os.path.join(folder, ".git")):
                message += f"; run `git -C {folder} fetch origin {commit}`"
            yield Finding(Problem.UNDECIDED_CHANGE, folder, 1, message)

    def named_as_in_git(self, finding: Finding) -> Finding:
        """With `main:schemas/a.json` for a path in the copy."""

        def renamed(text: str) -> str:
            text = text.replace(f"{self.here}/", f"{self.label}:").replace(self.here, f"{self.label}:.")
            return text.replace(f"{self._top}/", f"{self.label}:/")

        return finding._replace(file=renamed(finding.file), message=renamed(finding.message))

    def _name(self, path: str) -> str:
        return shown(os.path.relpath(path, self._top))

    def _matched_schemas(self, settings: Settings) -> Iterator[str]:
        yield from filter(None, (settings.catalog, settings.deprecations))
        for suffix in DATA_SUFFIXES:
            yield join(settings.schemas, f"deprecations{suffix}")
        if not settings.contracts:
            yield from self._data_files(settings, "")
        for entry in settings.contracts:
            for text in entry.schema:
                yield from self._matches(settings, text.partition("#")[0])

    def _valid_fixtures(self, settings: Settings) -> Iterator[str]:
        """Only these can be witnesses."""
        if folder := settings.fixtures_folder:
            for path in self._tree.matches(self._name(folder), Pattern("*/valid/**"), lambda _: False):
                yield join(folder, path)
        folder = self._name(settings.folder)
        for entry in settings.contracts:
            for text in entry.valid:
                for path in self._tree.matches(folder, Pattern(text), lambda path: is_excluded(settings, path)):
                    yield join(settings.folder, path)

    def _referred_files(self, catalog: Catalog) -> Iterator[str]:
        """By path; and where it takes a search to tell what a schema means, all the files that are searched.

        That is so for an `$id`, and for the dialect of a file with no `$schema`, which an API description may give.
        """
        settings = catalog.settings
        paths = _PathsInCommit(settings, self)
        names = _needed_files(catalog)
        needs_search = not all(_declares_its_draft(catalog, name) for name in names)
        for reference in _references_to_other_files(catalog, names):
            with suppress(ValueError):
                if name := paths.file_meant(reference):
                    yield join(settings.root, name)
                elif reference.target is None:
                    needs_search = True
        for name in filter(paths.is_file, catalog.neighbours.missing):
            yield join(settings.root, name)
        if needs_search:
            texts = (text.partition("#")[0] for entry in settings.contracts for text in entry.schema)
            for start in {Pattern(text).start for text in texts}:
                yield from self._data_files(settings, start)

    def _data_files(self, settings: Settings, folder: str) -> Iterator[str]:
        paths = self._matches(settings, posixpath.join(folder, "**"))
        return (path for path in paths if may_name_a_schema(path))

    def _matches(self, settings: Settings, pattern: str) -> Iterator[str]:
        root = self._name(settings.root)
        others = {shown(path) for path in (settings.output, settings.fixtures_folder) if path}

        def skip(path: str) -> bool:
            name = posixpath.basename(path)
            if name.startswith(".") or name == "node_modules" or is_excluded(settings, path):
                return True
            return join(settings.root, path) in others or self._tree.exists(f"{root}/{path}/{SITE_RECORDS}")

        return (join(settings.root, path) for path in self._tree.matches(root, Pattern(pattern), skip))


class _PathsInCommit(Paths):
    """Resolves references among the files of the commit, copied or not."""

    def __init__(self, settings: Settings, snapshot: Snapshot) -> None:
        super().__init__(settings)
        self._snapshot = snapshot

    def is_file(self, name: str) -> bool:
        return self._snapshot.is_file(join(self._root, name)) and self.is_inside(name)


def _needed_files(catalog: Catalog) -> set[str]:
    names: set[str] = set()
    for contract in catalog.listed:
        for release in contract.releases:
            with suppress(InputError):
                catalog.registry.root_at(release.address)
            names.update(catalog.registry.link(release.address.name))
    return names


def _declares_its_draft(catalog: Catalog, name: str) -> bool:
    """A file that does not parse needs none."""
    try:
        value = catalog.files.source(name).value
    except InputError:
        return True
    return not isinstance(value, dict) or "$schema" in value or is_description(value)


def _references_to_other_files(catalog: Catalog, names: set[str]) -> Iterator[Reference]:
    for document in filter(None, map(catalog.registry.read, names)):
        yield from (reference for reference in document.references if reference.uri not in document.resources)


@contextmanager
def snapshot(repository: Repository, commit: str, label: str) -> Iterator[Snapshot]:
    """`label` is the ref by which findings name the commit."""
    with tempfile.TemporaryDirectory(prefix="docgen-") as folder:
        copy = Snapshot(repository, commit, label, os.path.realpath(folder))
        try:
            yield copy
        except InputError as error:
            raise InputError(*map(copy.named_as_in_git, error.findings)) from None
