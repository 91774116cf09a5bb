"""Links, Back, print and plain hosts, in Chromium and in Firefox."""

import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browsers import PLAIN_HOST

FILTER = ".filters input"
REASON = ".card.rejected li a"
FILTER_TEXT = f"document.querySelector('{FILTER}').value"


def shown(selector):
    return f"[...document.querySelectorAll('{selector}')].filter((each) => each.offsetParent).length"


@pytest.mark.parametrize("words", ["", "part1", "leaf"])
def test_a_reason_leads_to_its_row_in_a_definition_and_back_to_the_example(reader, site, words):
    reader.open(f"{site}/contracts/large.html")
    reader.type(FILTER, words)
    reader.click('.outline [href="#examples"]')
    reader.scroll_to(REASON)
    top = reader.top_of(REASON)
    reader.click(REASON)
    reader.expect("document.querySelector('.definition :target code')?.textContent", "leaf")
    reader.expect_target_in_view()
    reader.back()
    reader.expect_top(REASON, top)
    reader.expect(f"document.activeElement.matches('{REASON}')")
    reader.expect(FILTER_TEXT, words)


def test_back_undoes_the_folding_that_was_done_since(reader, site):
    reader.open(f"{site}/contracts/agents.run.html#examples")
    reader.scroll_to(REASON)
    top = reader.top_of(REASON)
    reader.click(REASON)
    reader.scroll_to(".fold-all")
    reader.click(".fold-all")
    reader.back()
    reader.expect_top(REASON, top)


def test_a_link_to_where_the_address_already_is_uncovers_its_row(reader, site):
    reader.open(f"{site}/contracts/large.html")
    for _ in range(2):
        reader.scroll_to(REASON)
        reader.click(REASON)
        reader.expect_target_in_view()
        reader.scroll_to(".fold-all")
        reader.click(".fold-all")


def test_an_address_opens_a_folded_page_at_its_row(reader, site):
    reader.open(f"{site}/contracts/large.html#field-part15.item3")
    reader.expect_target_in_view()


@pytest.mark.parametrize(
    ("page", "words", "items", "link"),
    [
        ("index", "agents", ".catalog li", '.catalog [href$="agents.step.html"]'),
        ("contracts/agents.run", "owner", "tbody tr", 'td [href="identity.subject-ref.html"]'),
    ],
)
def test_a_filter_and_the_place_outlast_a_visit_to_another_page_and_a_reload(reader, site, page, words, items, link):
    reader.open(f"{site}/{page}.html")
    total = reader.value(shown(items))
    reader.type(FILTER, words)
    matches = reader.value(shown(items))
    assert 0 < matches < total
    reader.scroll_to(link)
    top = reader.top_of(link)
    reader.follow(link)
    for come_back in (reader.back, reader.reload):
        come_back()
        reader.expect(FILTER_TEXT, words)
        reader.expect(shown(items), matches)
        reader.expect_top(link, top)


def test_the_fold_buttons_agree_with_the_rows_under_a_filter(reader, site):
    can_fold = "!document.querySelector('.fold-all').disabled"
    reader.open(f"{site}/contracts/agents.run.html")
    reader.click(".fold-all")
    reader.expect(can_fold, False)
    reader.type(FILTER, "agent.hue")
    reader.expect(shown("tbody tr"), 2)
    reader.expect(can_fold)
    reader.click(".fold-all")
    reader.expect(shown("tbody tr"), 1)
    reader.expect(can_fold, False)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="this test needs pdftotext on PATH")
def test_a_folded_and_filtered_page_prints_whole(reader, site):
    reader.open(f"{site}/contracts/large.html")
    reader.type(FILTER, "part1.item1")
    text = subprocess.run(["pdftotext", "-", "-"], input=reader.pdf(), capture_output=True, check=True).stdout.decode()
    long_path = "a_rather_long_name_for_a_field.and_another_inside_it"
    for words in ("part19.item7", "payment.number", "payment.iban", long_path, "the-last-line", "docgen validate"):
        assert words in text


class Host(SimpleHTTPRequestHandler):
    """Serves the site under `/site/`, and its 404 page for all that is missing, as static hosts do."""

    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(Path(self.directory, "site/404.html").read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture
def hosted(site_folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site_folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://{PLAIN_HOST}:{server.server_port}/site"
        server.shutdown()


def test_the_404_page_finds_the_root_with_no_base_url(reader, hosted):
    reader.open(f"{hosted}/contracts/gone/for/good.html")
    reader.expect("getComputedStyle(document.querySelector('.top')).position", "sticky")
    reader.expect("document.querySelector('main a').href", f"{hosted}/index.html")


def test_copying_works_over_plain_http(reader, hosted):
    reader.open(f"{hosted}/contracts/large.html#examples")
    assert reader.value("isSecureContext") is False
    reader.value("addEventListener('copy', (event) => (window.copied = event.clipboardData.getData('text/plain')))")
    reader.click('.card.valid [aria-label="Link"]')
    reader.expect("window.copied", f"{hosted}/contracts/large.html#valid-by-bank")
    reader.expect(shown("[aria-label=Copied]"), 1)
