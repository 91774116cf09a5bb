"""Changes the site all at once: new files wait in a hidden folder until the whole build has succeeded."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from docgen.findings import Finding, InputError, Problem
from docgen.output.folder import MANIFEST, OutputFolder, State
from docgen.sources.folders import SITE_RECORDS

_HEADER = "# The files that docgen wrote here, and may replace or remove. Format 1.\n"
_ATTRIBUTES = f"{SITE_RECORDS}/.gitattributes"


class Staging:
    def __init__(self, output: OutputFolder) -> None:
        self._output = output
        self._root = output.path(f"{SITE_RECORDS}/staging-{os.getpid()}")
        self._folders: set[str] = set()

    @contextmanager
    def open(self) -> Iterator[None]:
        """Raises InputError if the disk refuses."""
        records = Path(self._output.path(SITE_RECORDS))
        if not self._output.is_safe(MANIFEST):
            raise InputError(self._output.foreign(SITE_RECORDS))
        new_folders = [folder for folder in (records, *records.parents) if not folder.exists()]
        try:
            for abandoned in records.glob("staging-*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            os.makedirs(self._root)
            yield
        except OSError as error:
            message = f"cannot write the site: {error.strerror}; once that is mended, build again"
            raise InputError(Finding(Problem.UNWRITABLE, self._output.root, 1, message)) from None
        finally:
            shutil.rmtree(self._root, ignore_errors=True)
            for folder in new_folders:
                with suppress(OSError):
                    folder.rmdir()

    def add(self, name: str, data: bytes) -> None:
        path = f"{self._root}/{name}"
        if (folder := path.rpartition("/")[0]) not in self._folders:
            os.makedirs(folder, exist_ok=True)
            self._folders.add(folder)
        with open(path, "wb") as file:
            file.write(data)

    def commit(self, states: Mapping[str, State]) -> int:
        """Move the changes in, and return how many files they touch.

        The manifest names a file before it appears and until it is gone, so a build killed here loses track of none.
        """
        output, names = self._output, set(states)
        changed, left_over = (
            [name for name, state in states.items() if state is not State.SAME],
            output.left_over(names),
        )
        self._record(output.ours | names)
        for name in left_over:
            os.remove(output.path(name))
        for folder in {name.rpartition("/")[0] for name in left_over} - {""}:
            with suppress(OSError):
                os.removedirs(output.path(folder))
        self._move_in(changed)
        self._record(names)
        return len(changed) + len(left_over)

    def _move_in(self, names: list[str]) -> None:
        folders = {name.partition("/")[0] for name in names if "/" in name}
        new_folders = {folder for folder in folders if not os.path.exists(self._output.path(folder))}
        singles = [name for name in names if name.partition("/")[0] not in new_folders]
        for folder in {name.rpartition("/")[0] for name in singles}:
            os.makedirs(self._output.path(folder), exist_ok=True)
        for name in (*new_folders, *singles):
            os.replace(f"{self._root}/{name}", self._output.path(name))

    def _record(self, names: set[str]) -> None:
        for name, text in ((_ATTRIBUTES, "files merge=union\n"), (MANIFEST, _HEADER + "\n".join(sorted(names)) + "\n")):
            path = Path(self._output.path(name))
            if not path.is_file() or path.read_text("utf-8", "replace") != text:
                self.add(name, text.encode())
                self._move_in([name])
