"""Guides: the Markdown files in `guides/` of the schemas folder, or those that the `guides` patterns match."""

import os
import posixpath
import re
from typing import NamedTuple

from docgen.catalog.patterns import Pattern
from docgen.catalog.settings import Settings
from docgen.catalog.tree import Tree
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import Folder, is_built_site, is_within, join, shown
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES, MarkdownFile, read_markdown

_INTRODUCTIONS = ("index", "readme")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_UNFIT_FOR_PAGE = re.compile(r"[:\\\x00-\x1f]|(?<![^/])\.")
"""A site's record of its files takes no such name, so the page could never be replaced or removed."""
_NUMBER = re.compile(r"\d+")


class GuideFile(NamedTuple):
    name: str
    """Its path on the site under `guides/`, with no extension: `start/first`."""
    folder: str
    """The one from which `name` starts."""
    markdown: MarkdownFile

    @property
    def is_opening(self) -> bool:
        """Whether it opens the home page."""
        return self.name.casefold() == "index"

    @property
    def label(self) -> str:
        """Its file's name, or that of the folder which it introduces."""
        *folders, name = self.name.split("/")
        if folders and name.casefold() in _INTRODUCTIONS:
            return folders[-1]
        return name


class _Match(NamedTuple):
    path: str
    """From the root of the tree."""
    start: str
    """The folder at which its pattern starts, from the same root."""


def _patterns(settings: Settings) -> list[Pattern]:
    """From the folder of the settings. One that names a folder stands for all that is in it."""
    patterns = []
    for text in map(posixpath.normpath, settings.guides):
        if os.path.isdir(join(settings.folder, text)):
            patterns.append(Pattern(posixpath.normpath(f"{text}/**")))
        else:
            patterns.append(Pattern(text))
    return patterns


def pattern_folders(settings: Settings) -> list[str]:
    """Where the patterns start."""
    return [shown(os.path.join(settings.folder, pattern.start)) for pattern in _patterns(settings)]


def default_folder(settings: Settings) -> str:
    """Where the guides are if no pattern says."""
    return join(settings.schemas, "guides")


def read_guides(settings: Settings, taken: set[str], findings: list[Finding]) -> list[GuideFile]:
    """In reading order; none for only a part of the catalog. `taken` has the real paths of inputs of another kind.

    A guide is named by its path from where its pattern starts. Where two would share a name, as `README.md` and
    `docs/README.md` would, the deeper one keeps its whole path.
    """
    root = _root(settings, findings)
    if root is None:
        return []
    tree = _guide_tree(settings, root, findings)
    guides: dict[str, GuideFile] = {}
    for path, start in _matches(settings, tree, findings):
        file = tree.path(path)
        if os.path.realpath(file) in taken:
            continue
        if _UNDECODED_BYTE.search(path):
            findings.append(Finding(Problem.BAD_NAME, file, 1, "the name of this guide is not UTF-8; rename it"))
            continue
        whole_name = posixpath.splitext(path)[0]
        name = _UNFIT_FOR_PAGE.sub("-", whole_name.removeprefix(f"{start}/"))
        folder = tree.path(start)
        if name.casefold() in guides:
            name = _UNFIT_FOR_PAGE.sub("-", whole_name)
            folder = root
        if first := guides.get(name.casefold()):
            message = f"this guide and {first.markdown.file} would share a page on some systems; rename one"
            findings.append(Finding(Problem.BAD_NAME, file, 1, message))
            continue
        try:
            guides[name.casefold()] = GuideFile(name, folder, read_markdown(file))
        except InputError as error:
            findings += error.findings
    return sorted(guides.values(), key=_reading_order)


def _root(settings: Settings, findings: list[Finding]) -> str | None:
    """The folder in which guides are looked for, if any are."""
    if settings.only:
        return None
    if settings.guides:
        return settings.folder
    folder = default_folder(settings)
    if os.path.isdir(folder) and Folder(settings.schemas, findings).holds(folder):
        return folder
    return None


def _guide_tree(settings: Settings, root: str, findings: list[Finding]) -> Tree:
    """Without dotfiles, `node_modules`, built sites, templates, and the captions of fixtures."""
    others = (settings.output, settings.templates, settings.fixtures_folder)
    passed_over = {shown(os.path.relpath(path, root)) for path in others if path}

    def skip(name: str, path: str) -> bool:
        if name.startswith(".") or name == "node_modules" or path in passed_over:
            return True
        return is_built_site(join(root, path))

    return Tree(root, skip, findings)


def _matches(settings: Settings, tree: Tree, findings: list[Finding]) -> list[_Match]:
    """Each file once, the shallowest first."""
    matches: dict[str, _Match] = {}
    for pattern in _patterns(settings) or [Pattern("**")]:
        if pattern.segments[0] in ("", "..") or os.path.isabs(pattern.text):
            message = f'the guides pattern "{pattern.text}" leads out of the folder of the settings'
            findings.append(Finding(Problem.BAD_SETTING, settings.file, 1, message))
            continue
        paths = [path for path in tree.files(pattern) if path.lower().endswith(MARKDOWN_SUFFIXES)]
        paths = [path for path in paths if not is_within(tree.path(path), settings.output)]
        if settings.guides and not paths:
            message = f'the guides pattern "{pattern.text}" matches no Markdown file outside the output folder'
            findings.append(Finding(Problem.UNMATCHED_PATTERN, settings.file, 1, message))
        for path in paths:
            matches.setdefault(path, _Match(path, pattern.start))
    return sorted(matches.values(), key=lambda match: match.path.count("/"))


def _reading_order(guide: GuideFile) -> tuple[list[str], bool, str]:
    """Folder by folder, and in each its introduction first. `2-send` comes before `10-retry`."""
    padded = _NUMBER.sub(lambda number: number[0].zfill(9), guide.name)
    *folders, name = padded.casefold().split("/")
    return folders, name not in _INTRODUCTIONS, name
