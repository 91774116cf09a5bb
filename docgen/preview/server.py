"""`docgen serve`: the HTTP side of the preview."""

import errno
import gc
import ipaddress
import mimetypes
import posixpath
import socket
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

import click

from docgen.findings import UsageError
from docgen.preview.session import Session

_USUAL_PORT = 8000
_ANY_FREE_PORT = 0
_TYPES = {".md": "text/plain", ".js": "text/javascript", ".css": "text/css"}
"""Where the system's own table varies, or would make a browser download the file."""


def serve(schemas: str | None, host: str, port: int | None, opens: bool) -> None:
    """Until Ctrl-C. With no port given, it takes the usual one, or else any that is free."""
    # Each edit leaves garbage, but to look for it as often as Python does would take a fifth of the time.
    gc.set_threshold(100_000, 1, 1)
    session = Session(schemas)
    with _listen(host, port, session) as server, suppress(KeyboardInterrupt):
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.1}, daemon=True).start()
        try:
            click.echo(f"Serving at {server.url} (Ctrl-C stops it)")
            if opens:
                Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
            session.run()
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host: str, port: int, session: Session) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.host = host
        self.session = session
        super().__init__((host, port), _Handler)

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if self.address_family == socket.AF_INET6 else self.host
        return f"http://{host}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if not self._is_addressed_to_us():
            self.send_error(HTTPStatus.FORBIDDEN, "Use the address that docgen printed")
            return
        path = unquote(self.path.partition("?")[0])
        response = self.server.session.get(path.lstrip("/") or "index.html")
        with suppress(ConnectionError):
            self.send_response(response.status)
            self.send_header("Content-Type", _content_type(response.name))
            self.send_header("Content-Length", str(len(response.body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(response.body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings."""

    def _is_addressed_to_us(self) -> bool:
        """A web page whose own name is made to resolve to 127.0.0.1 must not read unpublished docs."""
        if not ipaddress.ip_address(str(self.server.server_address[0])).is_loopback:
            return True
        try:
            name = urlsplit("//" + self.headers.get("Host", "localhost")).hostname or ""
        except ValueError:
            return False
        return name in (self.server.host, "localhost") or name.endswith(".localhost") or _is_ip_address(name)


def _listen(host: str, port: int | None, session: Session) -> _Server:
    try:
        return _Server(host, _USUAL_PORT if port is None else port, session)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise UsageError(f"cannot listen on {host}: {error.strerror}") from None
        if port is not None:
            raise UsageError(f"port {port} is in use; choose another with --port") from None
        return _Server(host, _ANY_FREE_PORT, session)


def _is_ip_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _content_type(name: str) -> str:
    _, extension = posixpath.splitext(name)
    kind = _TYPES.get(extension) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
