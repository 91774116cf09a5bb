"""Changes the site all at once: new files wait in a hidden folder until the whole build has succeeded."""

import os
import posixpath
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from docgen.output.folder import OutputFolder, State
from docgen.output.manifest import record_files
from docgen.sources.folders import SITE_RECORDS


class Staging:
    """The waiting files of the build that holds the folder's lock. Its methods raise OSError."""

    def __init__(self, output: OutputFolder) -> None:
        self._output = output
        self._root = output.path(f"{SITE_RECORDS}/staging-{os.getpid()}")
        self._folders: set[str] = set()

    @contextmanager
    def open(self) -> Iterator[None]:
        """Clears away what a killed build left, and at the end all that was not committed."""
        for abandoned in Path(self._output.path(SITE_RECORDS)).glob("staging-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        os.makedirs(self._root)
        try:
            yield
        finally:
            shutil.rmtree(self._root, ignore_errors=True)

    def add(self, name: str, data: bytes) -> None:
        path = f"{self._root}/{name}"
        folder, _, _ = path.rpartition("/")
        if folder not in self._folders:
            os.makedirs(folder, exist_ok=True)
            self._folders.add(folder)
        with open(path, "wb") as file:
            file.write(data)

    def commit(self, states: Mapping[str, State]) -> int:
        """Move the changes in, and return how many files they touch.

        The manifest names a file before it appears and until it is gone, so a build killed here loses track of none.
        """
        names = set(states) - self._output.not_ours(states)
        changed = [name for name, state in states.items() if name in names and state is not State.SAME]
        left_over = self._output.left_over(names)
        self._record(self._output.ours | names)
        self._remove(left_over)
        self._move_in(changed)
        self._record(names)
        return len(changed) + len(left_over)

    def _remove(self, names: list[str]) -> None:
        """And the folders that this leaves empty."""
        for name in names:
            os.remove(self._output.path(name))
        for folder in set(map(posixpath.dirname, names)) - {""}:
            with suppress(OSError):
                os.removedirs(self._output.path(folder))

    def _move_in(self, names: list[str]) -> None:
        """A top folder that the site lacks moves whole, which spares a first build a move for each file."""
        tops = {_top(name) for name in names}
        new_tops = {top for top in tops if not os.path.exists(self._output.path(top))}
        singles = [name for name in names if _top(name) not in new_tops]
        for folder in set(map(posixpath.dirname, singles)):
            os.makedirs(self._output.path(folder), exist_ok=True)
        for name in (*new_tops, *singles):
            os.replace(f"{self._root}/{name}", self._output.path(name))

    def _record(self, names: set[str]) -> None:
        for name, text in record_files(names).items():
            path = Path(self._output.path(name))
            if not path.is_file() or path.read_text("utf-8", "replace") != text:
                self.add(name, text.encode())
                self._move_in([name])


def _top(name: str) -> str:
    return name.partition("/")[0]
