"""`docgen serve`, as a real process."""

import re
import shutil
import signal
import socket
import subprocess
import time
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from support import DOCGEN, STRING, obj


class Server:
    def __init__(self):
        self.process = subprocess.Popen(
            [*DOCGEN, "serve", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def shows(self, path, words):
        deadline = time.monotonic() + 20
        while words not in self.get(path)[1] and time.monotonic() < deadline:
            time.sleep(0.02)
        return words in self.get(path)[1]


@pytest.fixture
def server(project):
    project.write({"a.json": obj(x=STRING) | {"description": "First."}, "fixtures/a/valid/x.json": {}})
    server = Server()
    assert server.shows("/contracts/a.html", "First.")
    yield server
    server.process.kill()
    server.process.communicate()


def test_it_serves_what_build_writes_and_nothing_else(project, server):
    project.write({"secret.txt": "kept-back"}, ".")
    for path in ("/secret.txt", "/../secret.txt", "/assets/../../secret.txt", "/schemas/a.json", "/contracts/b.html"):
        status, body = server.get(path)
        assert (status, "Page not found" in body) == (404, True)
    assert server.get("/", Host="attacker.example")[0] == 403
    assert not (project.root / "site").exists()
    for name, data in project.build().snapshot().items():
        if not name.startswith((".docgen", "contracts/a.html", "contracts/a.md")):
            assert server.get(f"/{name}")[1].startswith(data.decode())


def test_it_follows_renames_additions_and_deletions(project, server):
    project.write({".a.tmp": {"description": "Renamed."}})
    (project.root / "schemas/.a.tmp").replace(project.root / "schemas/a.json")
    assert server.shows("/contracts/a.html", "Renamed.")
    project.write({"new/b.json": {}})
    assert server.shows("/", "new.b")
    shutil.rmtree(project.root / "schemas/new")
    assert server.shows("/contracts/new.b.html", "Page not found")


def test_it_follows_settings_templates_and_a_folder_that_is_replaced(project, server):
    project.write({"index.html": "One"}, "theme").settings('templates = "theme"')
    assert server.shows("/", "One")
    project.write({"index.html": "Two"}, "theme")
    assert server.shows("/", "Two")
    shutil.rmtree(project.root / "schemas")
    assert server.shows("/", "found no contract")
    for words in ("Back.", "Again."):
        project.write({"a.json": {"description": words}})
        assert server.shows("/contracts/a.html", words)


def test_a_broken_fixture_shows_on_every_page_until_it_is_mended(project, server):
    project.write({"fixtures/a/valid/x.json": {"x": 1}})
    assert server.shows("/", "x.json:2: error")
    project.write({"a.json": {"description": "Mended."}})
    assert server.shows("/", "Mended.")


def test_an_open_browser_reloads_shows_findings_and_recovers(project, server, tab):
    tab.goto(f"http://127.0.0.1:{server.port}/contracts/a.html")
    for content, shown in (
        ({"description": "Second."}, ".lead"),
        ("{\n,", "dialog"),
        ({"description": "Third."}, ".lead"),
    ):
        project.write({"a.json": content})
        expect(tab.locator(shown)).to_contain_text(
            "a.json:2" if shown == "dialog" else content["description"], timeout=15_000
        )
    expect(tab.locator("dialog")).to_be_hidden()


def test_ctrl_c_ends_it_quietly(server):
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) == 0
    assert "Traceback" not in server.process.stderr.read()


def test_a_port_in_use_is_a_wrong_call(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in project.refusal("serve", "--port", str(taken.getsockname()[1]), status=2)


def test_it_follows_deprecations_that_are_kept_outside_the_schemas(project, server):
    def deprecate(reason):
        project.write({"deprecations.json": {"deprecations": [{"id": "a", "reason": reason}]}}, "compatibility")

    deprecate("Too old.")
    project.settings('deprecations = "compatibility/deprecations.json"')
    assert server.shows("/contracts/a.html", "Too old.")
    for reason in ("Too slow.", "Too large."):
        deprecate(reason)
        assert server.shows("/contracts/a.html", reason)
