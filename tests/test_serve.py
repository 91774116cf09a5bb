"""`docgen serve`, as a real process."""

import os
import re
import shutil
import signal
import socket
import subprocess
import time
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from support import DOCGEN, STRING, catalog, obj

from docgen.catalog.settings_file import settings_for
from docgen.findings import InputError
from docgen.pages import fixtures
from docgen.pages.summary import summary
from docgen.preview.live import LiveSite
from docgen.preview.watched import Watched


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        command = [*DOCGEN, "serve", "--port", str(self.port)]
        # Tests that run in the background would pass on that they ignore Ctrl-C.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        signal.signal(signal.SIGINT, handler)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}"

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


def live_site():
    site = LiveSite(None)
    site.refresh(set())
    return site


@pytest.fixture
def server(project):
    project.write({"a.json": obj(x=STRING) | {"description": "First."}, "fixtures/a/valid/x.json": {}})
    server = Server()
    assert server.shows("/contracts/a.html", "First.")
    yield server
    server.stop()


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


def test_it_follows_guides_their_images_and_captions(project, server):
    project.write({"guides/deep/a.md": "# Added\n\n![a](../../../art/a.svg)"})
    assert server.shows("/guides/index.html", "Added")
    assert server.shows("/", "there is no image art/a.svg")
    for drawing in ("<svg>1</svg>", "<svg>2</svg>"):
        project.write({"a.svg": drawing}, "art")
        assert server.shows("/images/art/a.svg", drawing)
    shutil.rmtree(project.root / "art")
    assert server.shows("/images/art/a.svg", "Page not found")
    project.write({"guides/deep/a.md": "# Edited\n\n```json contract=a\n1\n```"})
    assert server.shows("/", "a.md:3: error")
    shutil.rmtree(project.root / "schemas/guides")
    assert server.shows("/guides/deep/a.html", "Page not found")
    for words in ("A caption.", "Another."):
        project.write({"fixtures/a/valid/x.md": words})
        assert server.shows("/contracts/a.html", words)
    project.write({"README.md": "# Named"}, ".").settings('guides = ["README.md"]\nformat = "markdown"')
    assert server.shows("/guides/README.html", "Named")
    project.write({"README.md": "# Renamed"}, ".")
    assert server.shows("/guides/README.html", "Renamed")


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


def test_a_broken_fixture_costs_only_its_example(project, server):
    project.write({"fixtures/a/valid/x.json": {"x": 1}})
    assert server.shows("/", "x.json:2: error")
    assert server.shows("/contracts/a.html", "First.")
    project.write({"a.json": {"description": "Mended."}})
    assert server.shows("/", "Mended.")
    assert "would fail" not in server.get("/")[1]


def test_a_broken_schema_costs_only_the_pages_that_need_it(project, server):
    project.write({"b.json": "{\n,", "c.json": obj(b={"$ref": "b.json"})})
    assert server.shows("/contracts/c.html", "Not documented")
    for name in ("b", "c"):
        assert "b.json:2: error" in server.get(f"/contracts/{name}.html")[1]
    for path in ("/", "/contracts/a.html", "/search-index.js"):
        status, body = server.get(path)
        assert (status, "First." in body) == (200, True)
    assert "would fail: 1 error" in server.get("/contracts/a.html")[1]
    project.write({"b.json": obj(mended=STRING)})
    assert server.shows("/contracts/b.html", "mended")


def test_no_fault_shows_a_withheld_contract(project, server):
    entries = catalog(("a", {"schema": "a.json"}), ("hidden", {"visibility": "internal"}))
    project.write({"catalog.json": entries})
    project.write({"hidden.v1.json": obj(["secret"]), "fixtures/hidden/valid/x.json": {}})
    assert server.shows("/", "hidden/valid/x.json:1: error")
    paths = ("/", "/contracts/a.html", "/contracts/hidden.html", "/contracts/hidden.json", "/search-index.js")
    assert not any("secret" in server.get(path)[1] for path in paths)
    project.write({"catalog.json": "{"})
    assert server.shows("/", "catalog.json:1: error")
    for path in paths:
        status, body = server.get(path)
        assert (status, "secret" in body, "First." in body) == (500, False, False)


def test_it_follows_patterns_and_what_references_reach(project, server):
    schema = obj(x={"$ref": "../../common/x"}, y={"$ref": "https://shared.example/y.json"})
    project.write({"api/b/1-0-0": schema, "vendor/y.json": {}, "tests/b/one.json": {}}, ".")
    project.settings(
        '[[contracts]]\nschema = "api/{name}/{version}"\nvalid = "tests/{name}/*.json"\n'
        '[references]\n"https://shared.example/" = "vendor"'
    )
    assert server.shows("/contracts/b.html", "names no file")
    for file, words in (
        ("common/x", "Appeared."),
        ("common/x", "Edited."),
        ("vendor/y.json", "Mirrored."),
        ("tests/b/one.json", "Example."),
        ("tests/b/two.json", "Another."),
        ("api/b/1-0-0", "Rewritten."),
    ):
        project.write({file: {"description": words}}, ".")
        assert server.shows("/contracts/b.html", words)


def test_it_follows_new_folders_when_a_pattern_starts_at_the_root(project, server):
    project.write({".git/HEAD": ""}, ".").settings('[[contracts]]\nschema = "{name}/schema.json"')
    assert server.shows("/", "no pattern that matches")
    for words in ("New.", "Edited."):
        project.write({"schema.json": {"description": words}}, "b")
        assert server.shows("/contracts/b.html", words)


def test_dependencies_and_git_are_not_watched(project):
    files = ["a/deep/schema.json", ".git/objects/x", "node_modules/x/y", "b/node_modules/x/y", "b/c/x", "log.txt"]
    project.write(dict.fromkeys(files, ""), ".").settings('[[contracts]]\nschema = "**/schema.json"')
    watched = Watched.of(settings_for(None), [], lacks_a_file=False)
    trees, levels = watched.folders_to_watch()
    assert set(map(os.path.relpath, trees)) == {"a", os.path.join("b", "c")}
    assert set(map(os.path.relpath, levels)) == {"..", ".", "b"}
    assert not watched.includes(os.path.realpath("log.txt"))


def test_no_folder_is_watched_twice(project):
    project.write({"api/a/1-0-0": obj()}, ".").settings('[[contracts]]\nschema = "api/{name}/{version}"')
    trees, levels = live_site().watched.folders_to_watch()
    assert set(map(os.path.relpath, trees)) == {"api"}
    assert set(map(os.path.relpath, levels)) == {"."}


def test_a_caption_is_checked_again_where_patterns_find_the_fixtures(project):
    project.write({"api/a.json": obj(x=STRING), "tests/a/bad.json": {"x": 1}}, ".")
    project.settings('[[contracts]]\nschema = "api/{name}.json"\ninvalid = "tests/{name}/*.json"')
    site = live_site()
    project.write({"tests/a/bad.md": "---\nbecause: y\n---\n"}, ".")
    site.refresh({os.path.realpath("tests/a/bad.md")})
    assert [finding.code for finding in site.findings] == ["false-example"]


def test_an_edit_to_a_fixture_does_not_read_the_catalog_again(project, monkeypatch):
    project.write({"a.json": obj(x=STRING), "fixtures/a/valid/x.json": {}})
    site = live_site()
    monkeypatch.delattr("docgen.preview.live.Catalog")
    for value, codes in (({"x": 1}, ["false-example"]), ({"x": "mended"}, [])):
        project.write({"fixtures/a/valid/x.json": value})
        site.refresh({os.path.realpath("schemas/fixtures/a/valid/x.json")})
        assert [finding.code for finding in site.findings] == codes
    assert b"mended" in site.file("contracts/a.html").data


@pytest.mark.parametrize(("link", "target"), [("valid/x.json", "../../a/valid/x.json"), ("valid", "../a/valid")])
def test_an_edit_to_a_fixture_reaches_a_contract_that_links_to_it(project, link, target):
    project.write({"a.json": obj(), "b.json": obj(x=STRING), "fixtures/a/valid/x.json": {}})
    path = project.root / "schemas/fixtures/b" / link
    path.parent.mkdir(parents=True)
    path.symlink_to(target)
    site = live_site()
    project.write({"fixtures/a/valid/x.json": {"x": 1}})
    site.refresh({os.path.realpath("schemas/fixtures/a/valid/x.json")})
    assert [(finding.code, finding.contract) for finding in site.findings] == [("false-example", "b")]


@pytest.mark.parametrize(
    ("edit", "is_quick"),
    [
        ({"$id": "urn:b", "$defs": {"x": {"type": "integer", "description": "ADR-001"}}}, True),
        ({"$id": "urn:b", "$defs": {"x": {"$ref": "#/$defs/y"}, "y": {"type": "integer"}}}, True),
        ({"$id": "urn:b", "$defs": {"x": {"$ref": "#/$defs/x"}}}, False),
        ({"$id": "urn:b", "$defs": {"x": {"$ref": "#/$defs/z"}}}, False),
        ({"$id": "urn:b", "$defs": {"x": {"pattern": "("}}}, False),
        ({"$id": "urn:b", "$defs": {"y": STRING}}, False),
        ({"$id": "urn:other", "$defs": {"x": STRING}}, False),
        ({"$id": "urn:b", "$defs": {"x": {"$ref": "urn:d"}}}, False),
        ({"$id": "urn:b", "$defs": {"x": STRING}, "description": None}, False),
        ("{", False),
    ],
)
def test_after_an_edit_to_a_schema_the_site_is_as_if_read_anew(project, monkeypatch, edit, is_quick):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    files = {"a.json": obj(x={"$ref": "urn:b#/$defs/x"}), "b.json": {"$id": "urn:b", "$defs": {"x": STRING}}}
    files |= {"c.json": {"$ref": "a.json"}, "d.json": {"$id": "urn:d"}, "fixtures/c/valid/x.json": {"x": "text"}}
    project.write(files | {"decisions/ADR-001-x.md": "# Why"})
    edited = live_site()
    assert edited.file("search-index.js")
    project.write({"b.json": edit})
    fresh = live_site()
    if is_quick:
        monkeypatch.delattr("docgen.preview.live.Catalog")
    edited.refresh({os.path.realpath("schemas/b.json")})
    assert edited.findings == fresh.findings
    for name in ("index.html", "search-index.js", "adr/ADR-001.html", *(f"contracts/{name}.html" for name in "abcd")):
        assert edited.file(name) == fresh.file(name)


def test_an_edit_sums_up_again_only_the_contracts_that_it_may_change(project, monkeypatch):
    noted = {"description": "Since 1.1.0 it follows a@1's NAME."}
    project.write({"a.v1.json": obj(name=STRING), "a.v2.json": obj(), "a.v3.json": obj(), "noted.v1.json": noted})
    project.write({"other.v1.json": {"description": "Since 1.1.0 it is another."}})
    edited = live_site()
    assert b"a@1.html#field-name" in edited.file("changelog.html").data
    project.write({"a.v1.json": obj(title=STRING)})
    fresh = live_site()
    wanted = {name: fresh.file(name) for name in ("index.html", "changelog.html", "search-index.js")}

    summed_up = []
    monkeypatch.setattr("docgen.preview.summaries.summary", lambda page: summed_up.append(page.slug) or summary(page))
    edited.refresh({os.path.realpath("schemas/a.v1.json")})
    assert {name: edited.file(name) for name in wanted} == wanted
    assert sorted(summed_up) == ["a@1", "a@2", "noted"]


def test_the_index_is_that_of_a_build_though_no_page_is_composed(project, monkeypatch):
    project.write(
        {
            "named.json": obj(name=STRING) | {"description": "Its *NAME*, as in titled@1's ID. More."},
            "titled.v1.json": obj(id=STRING) | {"title": "Only\n a title"},
            "alias.json": {"$ref": "#/$defs/x", "$defs": {"x": {"description": "See [it](named.json), [no](x.md)."}}},
        }
    )
    built = project.build().snapshot()["index.html"]
    monkeypatch.delattr("docgen.preview.summaries.compose")
    assert live_site().file("index.html").data == built


def test_an_edit_to_a_file_of_many_contracts_keeps_the_summaries_of_other_files(project, monkeypatch):
    project.write({f"{name}.json": {"$defs": {f"{name}1": obj(), f"{name}2": obj()}} for name in "ab"}, "api")
    project.settings('[[contracts]]\nschema = "api/*.json#/$defs/{name}"')
    site = live_site()
    assert site.file("search-index.js")
    summed_up = []
    monkeypatch.setattr("docgen.preview.summaries.summary", lambda page: summed_up.append(page.slug) or summary(page))
    project.write({"a.json": {"$defs": {"a1": obj(fresh=STRING), "a2": obj()}}}, "api")
    site.refresh({os.path.realpath("api/a.json")})
    assert b"fresh" in site.file("search-index.js").data
    assert sorted(summed_up) == ["a1", "a2"]


def test_an_edit_validates_only_its_release_and_only_once(project, monkeypatch):
    project.write({"a.v1.0.0.json": obj(), "a.v1.1.0.json": obj()})
    site = live_site()
    validated = []
    validate = fixtures._validate_release
    monkeypatch.setattr(fixtures, "_validate_release", lambda *all_: validated.append(all_[2]) or validate(*all_))
    project.write({"a.v1.1.0.json": obj(name=STRING)})
    site.refresh({os.path.realpath("schemas/a.v1.1.0.json")})
    assert b"is added" in site.file("contracts/a.html").data
    assert [release.version for release in validated] == ["1.1.0"]
    project.write({"a.v1.0.0.json": {"pattern": "("}})
    site.refresh({os.path.realpath("schemas/a.v1.0.0.json")})
    assert [finding.file for finding in site.file("contracts/a.html").errors] == ["schemas/a.v1.0.0.json"]


MANY = {f"c{number:02}.json": obj() for number in range(60)}


def test_a_large_catalog_is_served_before_all_of_it_is_validated(project):
    project.write(MANY | {"y.json": obj(["x"]), "fixtures/y/valid/x.json": {}, "z.json": {"pattern": "("}})
    site = live_site()
    assert (site.unvalidated, site.findings) == (37, [])
    assert [finding.code for finding in site.file("contracts/y.html").errors] == ["false-example"]
    assert site.file("index.html")
    assert [site.validate_more(), site.validate_more(), site.unvalidated] == [False, True, 0]
    assert [finding.code for finding in site.findings] == ["false-example", "bad-schema"]
    assert b"Not documented" in site.file("index.html").data


def test_a_fault_that_is_found_along_with_an_edit_reaches_the_index(project):
    project.write(dict(list(MANY.items())[:30]) | {"z.json": {"pattern": "("}})
    site = live_site()
    assert b"Not documented" not in site.file("index.html").data
    project.write({"c00.json": STRING})
    site.refresh({os.path.realpath("schemas/c00.json")})
    assert b"Not documented" in site.file("index.html").data


def test_a_template_that_fails_does_so_at_every_request(project):
    project.write({"a.json": obj()}).write({"changelog.html": "{{ 1 / 0 }}"}, "theme").settings('templates = "theme"')
    site = live_site()
    for _ in range(2):
        with pytest.raises(InputError, match=r"changelog\.html"):
            site.file("changelog.html")


def test_a_new_title_compares_no_releases_again(project, monkeypatch):
    project.write({"a.v1.0.0.json": obj(), "a.v1.1.0.json": obj(name=STRING)})
    site = live_site()
    assert site.file("contracts/a.html")
    monkeypatch.delattr("docgen.compatibility.verdict.compare")
    (project.root / "docgen.toml").write_text('title = "Renamed"')
    site.refresh({os.path.realpath("docgen.toml")})
    page = site.file("contracts/a.html").data
    assert b"Renamed" in page
    assert b"is added" in page


def sees(tab, selector, words):
    expect(tab.locator(selector)).to_contain_text(words, use_inner_text=True, timeout=15_000)


def test_an_open_browser_shows_findings_and_recovers_in_its_place(project, server, tab):
    long = obj(**{f"field{number}": STRING for number in range(100)})
    tab.goto(server.url("/contracts/a.html"))
    project.write({"a.json": long | {"description": "Second."}})
    sees(tab, "main", "Second.")
    tab.wait_for_load_state()
    tab.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    project.write({"a.json": "{\n,"})
    sees(tab, "main", "a.json:2")
    project.write({"a.json": long | {"description": "Third."}})
    sees(tab, "main", "Third.")
    expect(tab.locator("details.docgen-notice")).to_have_count(0)
    tab.wait_for_function("Math.abs(scrollY - 1500) < 100")


def test_an_open_browser_is_told_of_errors_that_are_found_late(project, server, tab):
    project.write({name: {"$ref": "shared.json"} for name in MANY} | {"shared.json": {}})
    project.write({f"fixtures/{name.removesuffix('.json')}/valid/x.json": {} for name in MANY})
    assert server.shows("/", "c59")
    tab.goto(server.url("/contracts/a.html"))
    project.write({"shared.json": STRING})
    sees(tab, "details.docgen-notice", "60 errors")
    expect(tab.get_by_text("Still validating")).to_be_hidden()
    tab.route("**/state", lambda route: route.fulfill(json=route.fetch().json() | {"isValidating": True}))
    expect(tab.get_by_text("Still validating")).to_be_visible()
    tab.unroute_all(behavior="wait")


def test_the_notice_folds_but_stays(project, server, tab):
    project.write({"fixtures/a/valid/x.json": {"x": 1}})
    tab.goto(server.url("/contracts/a.html"))
    sees(tab, "details.docgen-notice", "x.json:2")
    tab.keyboard.press("Escape")
    tab.locator(".docgen-notice summary").click()
    expect(tab.locator(".docgen-notice li")).to_be_hidden()
    expect(tab.get_by_text("The build would fail: 1 error")).to_be_in_viewport()


def test_a_page_loaded_while_broken_drops_each_error_as_it_is_mended(project, server, tab):
    project.write({"a.json": "{", "b.json": "{"})
    assert server.shows("/", "2 errors")
    tab.goto(server.url("/contracts/a.html"))
    project.write({"a.json": {"description": "Mended."}})
    sees(tab, "main", "Mended.")
    sees(tab, "details.docgen-notice", "1 error")
    expect(tab.locator("body")).not_to_contain_text("a.json:1")


def test_a_stopped_server_shows_a_sign_and_the_page_comes_back(project, server, tab):
    tab.goto(server.url("/contracts/a.html"))
    sign = tab.get_by_text("The preview has stopped")
    expect(sign).to_be_hidden()
    server.stop()
    expect(sign).to_be_visible(timeout=15_000)
    project.write({"a.json": {"description": "Restarted."}})
    server.start()
    sees(tab, "main", "Restarted.")
    expect(sign).to_be_hidden()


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
