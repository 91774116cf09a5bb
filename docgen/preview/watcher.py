"""Tells of changes to the input, wherever the settings put it."""

import os
from collections.abc import Callable, Collection
from threading import Event, Thread

import click
import watchfiles

from docgen.preview.watched import Watched
from docgen.reporting import one_line

_QUIET_MS = 15
"""How long after the last event a save counts as done: an editor's save by rename is several events."""

OnChange = Callable[[set[str]], None]
"""Given the real paths of the files and folders that changed. It is called on a thread of the watcher's."""


class Watcher:
    """Keeps the operating system's watches in step with what is to be watched."""

    def __init__(self, on_change: OnChange) -> None:
        self._on_change = on_change
        self._watched: Watched | None = None
        self._watches: list[_Watch] = []

    def follow(self, watched: Watched, changed: Collection[str] = ()) -> bool:
        """Watch this from now on. Returns whether that took a new start."""
        if watched == self._watched and not any(watch.is_outdated_by(changed) for watch in self._watches):
            return False
        trees, levels = watched.folders_to_watch()
        # The new watches start before the old ones end, so that no change falls between them.
        watches = [
            _Watch(trees, watched, self._on_change, is_recursive=True),
            _Watch(levels, watched, self._on_change, is_recursive=False),
        ]
        self.close()
        self._watched = watched
        self._watches = watches
        return True

    def close(self) -> None:
        while self._watches:
            self._watches.pop().close()


class _Watch:
    """A thread that watches some folders. Once it is made, it misses no change."""

    def __init__(self, folders: set[str], watched: Watched, on_change: OnChange, *, is_recursive: bool) -> None:
        self._folders = folders
        self._watched = watched
        self._on_change = on_change
        self._is_recursive = is_recursive
        self._ready = Event()
        self._stop = Event()
        self._thread = Thread(target=self._run)
        self._thread.start()
        self._ready.wait()

    def is_outdated_by(self, changed: Collection[str]) -> bool:
        """Whether a watched folder was replaced, as when git switches branches, or an unwatched one appeared."""
        if not self._folders.isdisjoint(changed):
            return True
        if self._is_recursive:
            return False
        return any(os.path.dirname(path) in self._folders and os.path.isdir(path) for path in changed)

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            if self._folders:
                self._tell_of_changes()
        except FileNotFoundError:
            # A folder went while the watch was starting. Telling of it brings a new start.
            self._on_change(self._folders)
        except OSError as error:
            click.echo(one_line(f"Edits will not show, because the files cannot be watched: {error}"), err=True)
        finally:
            self._ready.set()

    def _tell_of_changes(self) -> None:
        batches = watchfiles.watch(
            *self._folders,
            watch_filter=lambda _, path: self._watched.includes(path),
            step=_QUIET_MS,
            stop_event=self._stop,
            rust_timeout=50,
            yield_on_timeout=True,
            recursive=self._is_recursive,
            ignore_permission_denied=True,
        )
        # The first batch, which is empty when nothing happens, is the only sign that the watch has started.
        for changes in batches:
            self._ready.set()
            if changes:
                self._on_change({path for _, path in changes})
