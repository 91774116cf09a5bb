"""One run of the preview. Requests and changes come in on their own threads; one thread does all the work."""

import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from queue import Empty, SimpleQueue
from typing import NamedTuple, NoReturn

import click

from docgen.findings import Finding, InputError
from docgen.preview import notices
from docgen.preview.edition import LiveFile
from docgen.preview.live import LiveSite
from docgen.preview.watcher import Watcher
from docgen.reporting import report, tally

_STATE = ".docgen/state"


class Response(NamedTuple):
    status: HTTPStatus
    name: str
    """Of the file, whose extension tells its type."""
    body: bytes


class Session:
    """The live site, its watcher, and the queue of jobs that keeps them on one thread."""

    def __init__(self, schemas: str | None) -> None:
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._site = LiveSite(schemas)
        self._edition = 0
        """A time, so that no two runs share one and a browser reloads after a restart too."""
        self._has_late_errors = False
        """Whether validating has found any since the edition began."""
        self._reported: list[Finding] = []
        self._changes: SimpleQueue[set[str]] = SimpleQueue()
        self._watcher = Watcher(self._on_change)

    def run(self) -> NoReturn:
        """Read the site, then do each job as it comes, until Ctrl-C. Validating a large catalog fills the pauses."""
        try:
            self._refresh(set())
            while True:
                while self._site.unvalidated and self._jobs.empty():
                    self._validate_more()
                # On Windows, only a wait with a timeout lets Ctrl-C in.
                with suppress(Empty):
                    job = self._jobs.get(timeout=0.5)
                    job()
        finally:
            self._watcher.close()

    def get(self, name: str) -> Response:
        """For any other thread. It waits its turn."""
        promise: Future[Response] = Future()
        self._jobs.put(partial(self._answer, name, promise))
        return promise.result()

    def _on_change(self, changed: set[str]) -> None:
        self._changes.put(changed)
        self._jobs.put(self._take_changes)

    def _take_changes(self) -> None:
        """All the saves that came while another job was running take one refresh."""
        changed: set[str] = set()
        while not self._changes.empty():
            changed |= self._changes.get()
        if changed:
            self._refresh(changed)

    def _refresh(self, changed: set[str]) -> None:
        """Each file is watched before it is last read, so that no edit is missed."""
        self._watcher.follow(self._site.watched, changed)
        self._site.refresh(changed)
        if self._watcher.follow(self._site.watched):
            self._site.refresh(changed)
        self._begin_edition()
        self._report()

    def _validate_more(self) -> None:
        """Browsers reload only at the end, or they might do nothing else."""
        self._has_late_errors |= self._site.validate_more()
        if self._has_late_errors and not self._site.unvalidated:
            self._begin_edition()
        self._report()

    def _begin_edition(self) -> None:
        self._edition = time.time_ns()
        self._has_late_errors = False

    def _report(self) -> None:
        findings = self._site.findings
        if not self._site.unvalidated and findings != self._reported:
            report(findings)
            click.echo(f"{tally(findings)}.", err=True)
            self._reported = findings

    def _answer(self, name: str, promise: "Future[Response]") -> None:
        try:
            promise.set_result(self._respond(name))
        except Exception as error:
            promise.set_exception(error)

    def _respond(self, name: str) -> Response:
        if name == _STATE:
            state = {"edition": str(self._edition), "isValidating": bool(self._site.unvalidated)}
            return Response(HTTPStatus.OK, "state.json", json.dumps(state).encode())
        if name == notices.SCRIPT:
            return Response(HTTPStatus.OK, name, files("docgen.preview").joinpath("reload.js").read_bytes())
        try:
            return self._from_site(name)
        except InputError as error:
            page = notices.findings_page(error.findings) + notices.additions(self._edition, is_stand_in=True)
            return Response(HTTPStatus.INTERNAL_SERVER_ERROR, "findings.html", _encoded(page))

    def _from_site(self, name: str) -> Response:
        file = self._site.file(name)
        if file is None:
            return Response(HTTPStatus.NOT_FOUND, "404.html", self._not_found())
        if name.endswith(".html"):
            return Response(HTTPStatus.OK, name, file.data + self._additions(file))
        return Response(HTTPStatus.OK, name, file.data)

    def _not_found(self) -> bytes:
        """Its notice is open, since a file that is too broken to list its contracts may be why the page is gone."""
        page = self._site.file("404.html") or LiveFile(b"", [])
        data = page.data.replace(b"<head>", b'<head><base href="/">', 1)
        notice = notices.notice(self._site.errors_to_show([]), is_open=True)
        return data + _encoded(notice + notices.additions(self._edition, is_stand_in=True))

    def _additions(self, page: LiveFile) -> bytes:
        is_affected = bool(page.errors)
        notice = notices.notice(self._site.errors_to_show(page.errors), is_open=is_affected)
        return _encoded(notice + notices.additions(self._edition, is_stand_in=is_affected))


def _encoded(html: str) -> bytes:
    return html.encode(errors="backslashreplace")
