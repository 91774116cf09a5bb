"""Tells of changes to the input, wherever the settings put it."""

import os
import threading
from collections.abc import Callable

import watchfiles

from docgen.catalog.settings import SETTINGS_FILES, Settings
from docgen.sources.source import DATA_SUFFIXES

_QUIET_MS = 15
"""How long after the last event a save counts as done: an editor's save by rename is several events."""


class Watcher:
    def __init__(self, on_change: Callable[[set[str]], None]) -> None:
        self._on_change, self._stop = on_change, threading.Event()
        self._threads: list[threading.Thread] = []
        self._watched: object = None

    def follow(self, settings: Settings) -> bool:
        """Watch the input of these settings from now on. Returns whether that took a new start."""
        folders = (settings.schemas, settings.fixtures, settings.decisions, settings.templates)
        inputs = {
            os.path.realpath(p) for p in (*folders, *SETTINGS_FILES, settings.catalog, settings.deprecations) if p
        }
        trees = {path: os.stat(path).st_ino for path in inputs if os.path.isdir(path)}
        # The folders above see an input appear, or be replaced whole, as when git switches branches.
        above = {_nearest_folder(os.path.dirname(path)) for path in inputs}
        if (inputs, trees, above) == self._watched:
            return False
        self.close()
        self._watched, self._stop = (inputs, trees, above), threading.Event()
        output = os.path.realpath(settings.output) + os.sep

        def is_input(_: watchfiles.Change, path: str) -> bool:
            is_litter = (name := os.path.basename(path)).startswith(".") and not name.endswith(DATA_SUFFIXES)
            is_near = any(f"{path}{os.sep}".startswith(p + os.sep) or p.startswith(path + os.sep) for p in inputs)
            return is_near and not is_litter and not f"{path}{os.sep}".startswith(output)

        for paths, is_recursive in ((list(trees), True), (list(above), False)):
            if paths:
                ready = threading.Event()
                self._threads.append(threading.Thread(target=self._watch, args=(paths, is_recursive, is_input, ready)))
                self._threads[-1].start()
                ready.wait()
        return True

    def close(self) -> None:
        self._stop.set()
        while self._threads:
            self._threads.pop().join()

    def _watch(
        self,
        paths: list[str],
        is_recursive: bool,
        is_input: Callable[[watchfiles.Change, str], bool],
        ready: threading.Event,
    ) -> None:
        try:
            for changes in watchfiles.watch(
                *paths,
                watch_filter=is_input,
                step=_QUIET_MS,
                stop_event=self._stop,
                rust_timeout=50,
                yield_on_timeout=True,
                recursive=is_recursive,
                ignore_permission_denied=True,
            ):
                ready.set()
                if changes:
                    self._on_change({path for _, path in changes})
        finally:
            ready.set()


def _nearest_folder(path: str) -> str:
    return path if os.path.isdir(path) else _nearest_folder(os.path.dirname(path))
