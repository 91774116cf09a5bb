"""The inputs that stand beside the schemas: where each is, and the deprecations and decisions themselves."""

import os

from docgen.catalog import listing
from docgen.catalog.contracts import Deprecation
from docgen.catalog.decisions import Decision, read_decisions
from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import Folder
from docgen.sources.source import Source


class Companions:
    """Only pages and checks need these, so validating a value never reads them."""

    def __init__(self, settings: Settings) -> None:
        self.findings: list[Finding] = []
        self.deprecations: dict[str, Deprecation] = {}
        self.decisions: dict[int, Decision] = {}
        self.deprecations_source = read_records(settings, settings.deprecations_file, self.findings)
        if self.deprecations_source:
            self.deprecations = listing.deprecations(self.deprecations_source, self.findings)
        if folder := input_folder(settings, "decisions", settings.decisions_folder, self.findings):
            self.decisions = read_decisions(folder, self.findings)


def read_records(settings: Settings, file: str, findings: list[Finding]) -> Source | None:
    """The catalog or the deprecations; None if there is no such file, or it is faulty."""
    is_configured = file in (settings.catalog, settings.deprecations)
    if not file or not (is_configured or Folder(settings.schemas, findings).holds(file)):
        return None
    try:
        return Source.read(file)
    except InputError as error:
        findings += (finding._replace(code=Problem.BAD_CATALOG) for finding in error.findings)
        return None


def input_folder(settings: Settings, setting: str, default: str, findings: list[Finding]) -> str:
    """The folder that a setting names, or else the default; empty if that may not be read."""
    configured: str = getattr(settings, setting)
    if not configured:
        return default if default and Folder(settings.schemas, findings).holds(default) else ""
    if not os.path.isdir(configured):
        message = f'{setting} is "{configured}", which is no folder'
        findings.append(Finding(Problem.BAD_SETTING, settings.file, 1, message))
    return configured
