"""`docgen serve`. Requests and changes come in on their own threads; the main thread does all the work on the site."""

import errno
import ipaddress
import json
import mimetypes
import socket
import time
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import click

from docgen.findings import InputError, UsageError, errors
from docgen.preview.live import LiveSite
from docgen.preview.watcher import Watcher
from docgen.render.html import escape
from docgen.reporting import report, tally

_USUAL_PORT = 8000
_STATE = ".docgen/state"
_SCRIPT = ".docgen/reload.js"
_TYPES = {"md": "text/plain", "js": "text/javascript", "css": "text/css"}


class Response(NamedTuple):
    status: HTTPStatus
    name: str
    body: bytes


class Preview:
    def __init__(self, schemas: str | None) -> None:
        self.jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._site, self._edition = LiveSite(schemas), 0
        self.watcher = Watcher(lambda changed: self.jobs.put(partial(self.refresh, changed)))

    def refresh(self, changed: set[str]) -> None:
        before = self._site.findings
        self.watcher.follow(self._site.settings)
        self._site.refresh(changed)
        if self.watcher.follow(self._site.settings):
            self._site.refresh(changed)
        self._edition = time.time_ns()
        if self._site.findings != before:
            report(self._site.findings)
            click.echo(f"{tally(self._site.findings)}.", err=True)

    def answer(self, name: str, promise: "Future[Response]") -> None:
        try:
            promise.set_result(self._respond(name))
        except Exception as error:
            promise.set_exception(error)

    def _respond(self, name: str) -> Response:
        if name == _STATE:
            state = {"edition": str(self._edition), "findings": [*map(str, errors(self._site.findings))]}
            return Response(HTTPStatus.OK, "state.json", json.dumps(state).encode())
        if name == _SCRIPT:
            return Response(HTTPStatus.OK, name, files("docgen.preview").joinpath("reload.js").read_bytes())
        try:
            status, body = HTTPStatus.OK, self._site.file(name)
            if body is None:
                status, name, body = HTTPStatus.NOT_FOUND, "404.html", self._site.file("404.html") or b""
                body = body.replace(b"<head>", b'<head><base href="/">', 1)
        except InputError as error:
            lines = "".join(f"<p><code>{escape(str(finding))}</code></p>" for finding in error.findings)
            status, name = HTTPStatus.INTERNAL_SERVER_ERROR, "findings.html"
            body = (
                f'<!doctype html><html lang="en"><title>Findings</title><h1>The build would fail</h1>{lines}'.encode()
            )
        script = f'<script src="/{_SCRIPT}" data-edition="{self._edition}"></script>'.encode()
        return Response(status, name, body + script if name.endswith(".html") else body)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host: str, port: int, preview: Preview) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.host, self.preview = host, preview
        super().__init__((host, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if not self._is_addressed_to_us():
            self.send_error(HTTPStatus.FORBIDDEN, "Use the address that docgen printed")
            return
        promise: Future[Response] = Future()
        name = unquote(self.path.partition("?")[0]).lstrip("/") or "index.html"
        self.server.preview.jobs.put(partial(self.server.preview.answer, name, promise))
        status, name, body = promise.result()
        kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

    def do_HEAD(self) -> None:
        self.do_GET()

    def _is_addressed_to_us(self) -> bool:
        """A web page whose own name is made to resolve to 127.0.0.1 must not read unpublished docs."""
        if not ipaddress.ip_address(str(self.server.server_address[0])).is_loopback:
            return True
        with suppress(ValueError):
            name = urlsplit("//" + self.headers.get("Host", "localhost")).hostname or ""
            return name == self.server.host or f".{name}".endswith(".localhost") or bool(ipaddress.ip_address(name))
        return False

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings."""


def _listen(host: str, port: int | None, preview: Preview) -> _Server:
    try:
        return _Server(host, _USUAL_PORT if port is None else port, preview)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise UsageError(f"cannot listen on {host}: {error.strerror}") from None
        if port is not None:
            raise UsageError(f"port {port} is in use; choose another with --port") from None
        return _Server(host, 0, preview)


def serve(schemas: str | None, host: str, port: int | None, opens: bool) -> None:
    preview = Preview(schemas)
    with _listen(host, port, preview) as server, suppress(KeyboardInterrupt):
        address = f"http://{f'[{host}]' if ':' in host else host}:{server.server_address[1]}/"
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            click.echo(f"Serving at {address} (Ctrl-C stops it)")
            preview.refresh(set())
            if opens:
                Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while True:
                # On Windows, only a wait with a timeout lets Ctrl-C in.
                with suppress(Empty):
                    preview.jobs.get(timeout=0.5)()
        finally:
            preview.watcher.close()
            server.shutdown()
