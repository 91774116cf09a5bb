"""The output folder: which files in it are ours, and how it differs from the site."""

import os
import posixpath
from collections.abc import Mapping
from enum import Enum, auto

from docgen.catalog.settings import Settings
from docgen.findings import Finding, Problem
from docgen.output.inputs import refuse_harmful_output
from docgen.output.manifest import read_manifest
from docgen.render.renderer import NO_JEKYLL
from docgen.render.stamps import content
from docgen.sources.folders import SITE_RECORDS, is_within, join


class State(Enum):
    """How the file on disk compares with the one that a build gives."""

    SAME = auto()
    MISSING = auto()
    STALE = auto()
    FOREIGN = auto()
    """Somebody else's file stands where ours would go."""


class OutputFolder:
    """Only reads. A file's name is its path from `root`."""

    def __init__(self, settings: Settings) -> None:
        """Raises UsageError if writing there could harm the input."""
        refuse_harmful_output(settings)
        self.root = settings.output
        self._safe_folders: dict[str, bool] = {}
        self.ours = set(filter(self._is_safe, read_manifest(self.root)))
        """The names of the files that earlier builds wrote."""
        self._ours_in_any_case = {name.casefold(): name for name in self.ours}
        self._provided = {name for name in {NO_JEKYLL} - self.ours if os.path.lexists(self.path(name))}
        """The names of the user's files that serve as well as ours would, whatever they hold."""
        self._is_empty = not os.path.isdir(self.root) or set(os.listdir(self.root)) <= {SITE_RECORDS, *self._provided}

    def path(self, name: str) -> str:
        return join(self.root, name)

    def state(self, name: str, data: bytes) -> State:
        """Line ends and stamps make no difference."""
        if self._is_empty:
            return State.MISSING
        if name in self._provided:
            return State.SAME
        path = self.path(name)
        if not self._is_safe(name) or os.path.islink(path):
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

    def not_ours(self, states: Mapping[str, State]) -> set[str]:
        """The names of the user's files that stand where ours would, and serve as well.

        Nobody writes one of our pages or bundles by hand. If the manifest lacks one, then it was lost or badly merged,
        and the files that equal ours are ours.
        """
        unrecorded = {name for name, state in states.items() if state is State.SAME and name not in self.ours}
        if any(name.endswith((".html", ".md")) or name.startswith("bundles/") for name in unrecorded):
            return self._provided
        return unrecorded | self._provided

    def left_over(self, names: set[str]) -> list[str]:
        """Our files that a site of these names has no use for."""
        return [name for name in sorted(self.ours - names) if os.path.isfile(self.path(name))]

    def foreign(self, name: str) -> Finding:
        return foreign_file(self.path(name))

    def _is_safe(self, name: str) -> bool:
        """Whether the file's folder is in the site, rather than behind a symbolic link that leaves it."""
        folder = posixpath.dirname(name)
        if folder not in self._safe_folders:
            self._safe_folders[folder] = is_within(self.path(folder), self.root)
        return self._safe_folders[folder]

    def _is_ours_respelt(self, name: str) -> bool:
        """On a disk that ignores letter case, the page of `Order` is in the way once its id is `order`."""
        old = self._ours_in_any_case.get(name.casefold())
        if old is None or not os.path.exists(self.path(old)):
            return False
        return os.path.samefile(self.path(old), self.path(name))


def foreign_file(path: str) -> Finding:
    message = "docgen did not write this, and will not overwrite it; move it away, or choose another output folder"
    return Finding(Problem.FOREIGN_FILE, path, 1, message)
