"""Where the input lies. The output folder must keep clear of it, and the preview watches it."""

import os
from collections.abc import Iterator

from docgen.catalog.decisions import decision_number
from docgen.catalog.guides import default_folder, pattern_folders
from docgen.catalog.patterns import Pattern
from docgen.catalog.settings import Settings
from docgen.catalog.tree import visible_files
from docgen.findings import UsageError
from docgen.output.manifest import MANIFEST
from docgen.sources.folders import is_within, join, shown
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES
from docgen.sources.source import DATA_SUFFIXES


def file_patterns(settings: Settings) -> list[Pattern]:
    """Those of `[[contracts]]`, for schemas and for fixtures, without their pointers."""
    patterns = []
    for entry in settings.contracts:
        for text in (*entry.schema, *entry.valid, *entry.invalid):
            patterns.append(Pattern(text.partition("#")[0]))
    return patterns


def data_folders(settings: Settings) -> list[str]:
    """Those in which schemas and fixtures are looked for."""
    starts = [shown(os.path.join(settings.root, pattern.start)) for pattern in file_patterns(settings)]
    mirrors = [mirror.folder for mirror in settings.references]
    folders = [*(starts or [settings.schemas]), *mirrors, settings.fixtures_folder]
    return [folder for folder in folders if folder]


def refuse_harmful_output(settings: Settings) -> None:
    """Raises UsageError if the output folder is or holds any input. It may lie among the input."""
    output = settings.output
    others = (settings.decisions, settings.templates, settings.catalog_file, settings.deprecations_file)
    for path in (settings.root, *data_folders(settings), *pattern_folders(settings), *others):
        if path and is_within(path, output):
            raise UsageError(f"the output folder {output} is or holds the input {path}; choose another")
    if os.path.lexists(output) and not os.path.isdir(output):
        raise UsageError(f"the output {output} is not a folder")
    # A built site is never read as input, whatever the patterns match.
    if os.path.isfile(join(output, MANIFEST)):
        return
    if path := next(_input_in_output(settings), ""):
        raise UsageError(f"the output folder {output} holds the input {path}; choose another")


def _input_in_output(settings: Settings) -> Iterator[str]:
    """The files that would be read if the output went elsewhere."""
    output = settings.output
    read_whole = [settings.fixtures_folder]
    if not settings.contracts:
        read_whole.append(settings.schemas)
    if any(folder and is_within(output, folder) for folder in read_whole):
        yield from _files(output, DATA_SUFFIXES)
    guides = default_folder(settings)
    if not settings.guides and is_within(guides, output):
        yield from _files(guides, MARKDOWN_SUFFIXES)
    if is_within(output, settings.decisions_folder):
        markdown = _files(output, MARKDOWN_SUFFIXES)
        yield from (path for path in markdown if decision_number(os.path.basename(path)) is not None)
    patterns = [each for each in file_patterns(settings) if is_within(output, join(settings.root, each.start or "."))]
    if not patterns:
        return
    for path in _files(output, ("",)):
        name = shown(os.path.relpath(os.path.realpath(path), os.path.realpath(settings.root)))
        if any(pattern.match(name) for pattern in patterns):
            yield path


def _files(folder: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    for name in visible_files(folder, "", findings=[]):
        if name.lower().endswith(suffixes):
            yield join(folder, name)
