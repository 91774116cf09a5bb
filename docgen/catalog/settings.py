"""The settings of a project."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from docgen.findings import Finding
from docgen.schema.drafts import Draft
from docgen.sources.folders import join, shown
from docgen.sources.source import DATA_SUFFIXES

SETTINGS_FILES = ("docgen.toml", "pyproject.toml")
PATH_SETTINGS = ("schemas", "fixtures", "decisions", "catalog", "deprecations", "output", "templates")


class Provenance(NamedTuple):
    name: str
    version: str = ""
    url: str = ""


class Snippet(NamedTuple):
    label: str
    code: str
    language: str = ""


class Waiver(NamedTuple):
    code: str
    reason: str
    contract: str = ""

    def covers(self, finding: Finding) -> bool:
        contract_id = finding.contract.rpartition("@")[0]
        return self.code == finding.code and self.contract in ("", finding.contract, contract_id)


class Entry(NamedTuple):
    """One of `[[contracts]]`: patterns from the folder of the settings, and the facts of what they match."""

    schema: tuple[str, ...]
    valid: tuple[str, ...] = ()
    invalid: tuple[str, ...] = ()
    id: str = ""
    owner: str = ""
    status: str = ""
    visibility: str = ""
    compatibility: str = ""
    draft: Draft | None = None


class Mirror(NamedTuple):
    """One of `[references]`: the folder that holds what is published under an address."""

    prefix: str
    folder: str


class Settings(NamedTuple):
    """Paths are as the user would type them in the current folder. An empty one takes its default."""

    title: str = "Contracts"
    base_url: str = ""
    schemas: str = "schemas"
    fixtures: str = ""
    decisions: str = ""
    catalog: str = ""
    deprecations: str = ""
    output: str = "site"
    templates: str = ""
    exclude: tuple[str, ...] = ()
    draft: Draft | None = None
    visibility: tuple[str, ...] = ()
    compatibility: str = ""
    assert_formats: bool = True
    format: str = "html"
    guides: tuple[str, ...] = ()
    references: tuple[Mirror, ...] = ()
    contracts: tuple[Entry, ...] = ()
    sources: tuple[Provenance, ...] = ()
    snippets: tuple[Snippet, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    only: str = ""
    """The one file or sub-folder of `root` to document, where one was named."""
    folder: str = "."
    """That of the settings, where the patterns of `contracts` start."""
    file: str = SETTINGS_FILES[0]

    @property
    def root(self) -> str:
        """The folder from which schema files are named, and which no reference may leave."""
        return self.folder if self.contracts else self.schemas

    @property
    def fixtures_folder(self) -> str:
        """With `contracts`, which have patterns for their fixtures, there is none unless it is set."""
        if self.fixtures or self.contracts:
            return self.fixtures
        return join(self.schemas, "fixtures")

    @property
    def decisions_folder(self) -> str:
        return self.decisions or join(self.schemas, "decisions")

    @property
    def catalog_file(self) -> str:
        if self.catalog or self.contracts:
            return self.catalog
        return default_file(self.schemas, "catalog")

    @property
    def deprecations_file(self) -> str:
        return self.deprecations or default_file(self.schemas, "deprecations")

    def publishes(self, visibility: str) -> bool:
        return visibility.lower() in ("", "public", *map(str.lower, self.visibility))

    def openness(self, visibility: str) -> tuple[bool, bool]:
        """A key that sorts what is withheld first, and what is public last."""
        return self.publishes(visibility), visibility.lower() in ("", "public")

    def relocated(self, old: str, new: str) -> "Settings":
        """These settings for a copy at `new` of the tree at `old`."""

        def moved(path: str) -> str:
            return path and shown(os.path.join(new, os.path.relpath(path, old)))

        changes: dict[str, Any] = {key: moved(getattr(self, key)) for key in (*PATH_SETTINGS, "folder")}
        changes["references"] = tuple(Mirror(mirror.prefix, moved(mirror.folder)) for mirror in self.references)
        return self._replace(**changes)

    def unwaived(self, findings: Iterable[Finding]) -> list[Finding]:
        """Each once, though a fault in a shared file is found for every contract that needs the file."""
        kept: dict[Finding, Finding] = {}
        for finding in findings:
            if not any(waiver.covers(finding) for waiver in self.waivers):
                kept.setdefault(finding._replace(contract=""), finding)
        return list(kept.values())


def default_file(folder: str, stem: str) -> str:
    """Empty if the folder has no such file in any format."""
    for suffix in DATA_SUFFIXES:
        if os.path.lexists(file := join(folder, stem + suffix)):
            return file
    return ""
