"""The output folder: which files in it are ours, and how it differs from the site."""

import os
from enum import Enum, auto
from pathlib import Path

from docgen.catalog.settings import Settings
from docgen.findings import Finding, Problem, UsageError
from docgen.render.stamps import content
from docgen.sources.folders import SITE_RECORDS, Folder, is_within, join
from docgen.sources.source import DATA_SUFFIXES

MANIFEST = f"{SITE_RECORDS}/files"


class State(Enum):
    SAME = auto()
    MISSING = auto()
    STALE = auto()
    FOREIGN = auto()
    """Somebody else's file stands where ours would go."""


class OutputFolder:
    def __init__(self, settings: Settings) -> None:
        """Raises UsageError if writing there could harm the input."""
        self.root = settings.output
        inputs = (settings.root, settings.fixtures_folder, settings.decisions, settings.catalog, settings.deprecations)
        for path in filter(None, (*inputs, settings.templates)):
            if is_within(path, self.root):
                raise UsageError(f"the output folder {self.root} is or holds the input {path}; choose another")
        if os.path.lexists(self.root) and not os.path.isdir(self.root):
            raise UsageError(f"the output {self.root} is not a folder")
        self._is_safe: dict[str, bool] = {}
        self.ours = self._recorded()
        if not self.ours and is_within(self.root, settings.schemas):
            others = Folder(self.root, []).files(self.root, DATA_SUFFIXES, lambda name, _: name.startswith("."))
            if path := next(others, ""):
                raise UsageError(f"the output folder {self.root} holds the input {path}; choose another")
        self._ours_in_any_case = {name.casefold(): name for name in self.ours}
        self._is_empty = not (os.path.isdir(self.root) and os.listdir(self.root))

    def path(self, name: str) -> str:
        return join(self.root, name)

    def state(self, name: str, data: bytes) -> State:
        if self._is_empty:
            return State.MISSING
        path = self.path(name)
        if not self.is_safe(name) or os.path.islink(path):
            return State.FOREIGN
        try:
            with open(path, "rb", buffering=0) as file:
                found = file.readall()
        except FileNotFoundError:
            return State.MISSING
        except OSError:
            return State.FOREIGN
        if name not in self.ours and self._is_ours_respelt(name):
            return State.STALE
        if found == data or content(name, found) == content(name, data):
            return State.SAME
        return State.STALE if name in self.ours else State.FOREIGN

    def is_safe(self, name: str) -> bool:
        """Whether the file's folder is in the site, rather than behind a symbolic link that leaves it."""
        folder = name.rpartition("/")[0]
        if folder not in self._is_safe:
            self._is_safe[folder] = is_within(self.path(folder), self.root)
        return self._is_safe[folder]

    def left_over(self, names: set[str]) -> list[str]:
        return [name for name in sorted(self.ours - names) if os.path.isfile(self.path(name))]

    def foreign(self, name: str) -> Finding:
        message = "docgen did not write this, and will not overwrite it; move it away, or choose another output folder"
        return Finding(Problem.FOREIGN_FILE, self.path(name), 1, message)

    def _is_ours_respelt(self, name: str) -> bool:
        """On a disk that ignores letter case, the page of `Order` is in the way once its id is `order`."""
        old = self._ours_in_any_case.get(name.casefold())
        return old is not None and os.path.exists(self.path(old)) and os.path.samefile(self.path(old), self.path(name))

    def _recorded(self) -> set[str]:
        """The manifest may come from a merge, with conflict marks, or from anyone who can commit."""
        manifest = Path(self.path(MANIFEST))
        lines = manifest.read_text("utf-8-sig", "replace").split("\n") if manifest.is_file() else []
        names = {
            line for line in lines if line and not line.startswith(("#", "<<<<<<<", "=======", ">>>>>>>", "|||||||"))
        }
        return {name for name in names if _is_plain(name) and self.is_safe(name)}


def _is_plain(name: str) -> bool:
    return not ({"\\", ":", "\0"} & {*name}) and all(part and part[0] != "." for part in name.split("/"))
