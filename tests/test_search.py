"""Search in a real browser, from file://."""

import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from support import STRING, Project, catalog, obj

MARKUP = "<img src=x onerror=alert(1)>"


def described(words):
    return STRING | {"description": words}


RUN = obj(
    kind=STRING,
    run_id=STRING,
    avatarUrl=STRING,
    result_summary=STRING,
    outputs={"type": "array", "items": obj(kind=STRING)},
    tools={"enum": ["web_search", "shell"]},
    wheel_of_color=STRING,
    hue=described("A place on the color wheel."),
    größe=described("注文の合計金額です。"),
    **{MARKUP: described(f"Hostile {MARKUP}")},
)
FILES = {
    "run.json": RUN | {"title": "Agent execution", "description": "Each has a hue."},
    "order.v1.json": obj(total=described("In cents."), coupon=STRING, fax=STRING),
    "order.v2.json": obj(total=described("The sum, in cents."), fax=STRING),
    "order.v3.json": obj(total=described("The whole sum, in cents."), note=described("Names a coupon.")),
    "odd #%.json": obj(oddity=STRING),
    "many.json": obj(**{f"item{number}": STRING for number in range(80)}),
    "decisions/ADR-044.md": "# One ledger\n\nKeep it simple.\n\n## Consequences\n\nAuditors rejoice.",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("search")).write(FILES)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.root)
        project.build()
    return project.root / "site"


@pytest.fixture
def site(folder):
    return folder.as_uri()


def hits(tab):
    return tab.locator("main .results a")


def targets(tab, site, query):
    tab.goto(f"{site}/search.html?q={quote(query)}")
    expect(tab.locator("main [role=status]")).to_contain_text("result")
    return [link.get_attribute("href").removeprefix(f"{site}/") for link in hits(tab).all()]


@pytest.mark.parametrize(
    ("queries", "target"),
    [
        (["run", "agent execution"], "contracts/run.html"),
        (["runId", "RUN-ID", "runid", "run id"], "contracts/run.html#field-run_id"),
        (["avatar_url", "avatar"], "contracts/run.html#field-avatarUrl"),
        (
            ["result_sumary", "resultSummmary", "rezult summary", "ersult_summary"],
            "contracts/run.html#field-result_summary",
        ),
        (["outputs.kind", "outputs[].kind", "outputs.knd", "/outputs/kind"], "contracts/run.html#field-outputs..kind"),
        (["kind", "run.kind"], "contracts/run.html#field-kind"),
        (["WEB_SEARCH", "webSearch", "web_serch"], "contracts/run.html#field-tools"),
        (["color wheel", "colour wheel", "plcae", "run hue"], "contracts/run.html#field-hue"),
        (["GRÖßE", "合計"], "contracts/run.html#field-gr%C3%B6%C3%9Fe"),
        (["order total", "order.total"], "contracts/order.html#field-total"),
        (["oddity"], "contracts/odd%20%23%25.html#field-oddity"),
        (["ADR-044", "adr 44", "ledger", "simple"], "adr/ADR-044.html"),
        (["auditors", "consequences"], "adr/ADR-044.html#consequences"),
    ],
)
def test_the_first_hit(tab, site, queries, target):
    assert {query: targets(tab, site, query)[:1] for query in queries} == {query: [target] for query in queries}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("cents", ["order.html#field-total"]),
        ("order", ["order.html"]),
        ("fax", ["order@2.html#field-fax"]),
        ("coupon", ["order.html#field-note", "order@1.html#field-coupon"]),
        ("order@1", ["order@1.html"]),
    ],
)
def test_a_place_is_found_once_in_its_newest_major_and_current_majors_come_first(tab, site, query, found):
    assert targets(tab, site, query) == [f"contracts/{target}" for target in found]


def test_a_major_under_a_withheld_one_is_not_taken_for_its_neighbour(tab, project):
    withheld = ("b", {"version": "2.0.0", "schema": "b.v2.json", "visibility": "internal"})
    schemas = {name: obj(total=STRING) for name in ("a.v1.json", "b.v1.json", "b.v2.json")}
    project.write(schemas | {"catalog.json": catalog("a", "b", withheld)}).build()
    assert len(targets(tab, (project.root / "site").as_uri(), "total")) == 2


@pytest.mark.parametrize("query", ["zzz", "rezult_sumary", "(*[\\", "cents ledger"])
def test_no_results(tab, site, query):
    assert targets(tab, site, query) == []


def test_many_results_are_counted_and_cut(tab, site):
    assert len(targets(tab, site, "item")) == 50
    expect(tab.locator("main [role=status]")).to_have_text("The first 50 of 80 results")


def test_a_hit_marks_what_matched_and_markup_stays_text(tab, site):
    targets(tab, site, "hostile")
    expect(hits(tab)).to_have_text([f'["{MARKUP}"] runHostile {MARKUP}'])
    expect(tab.locator("main mark")).to_have_text(["Hostile"])
    expect(tab.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("query", ["item04", "runId", "resultSumary", "order total", "color wheel", "GRÖßE"])
def test_a_query_that_is_typed_finds_what_it_does_when_pasted(tab, site, query):
    wanted = targets(tab, site, query)
    tab.goto(f"{site}/search.html")
    for key in query:
        tab.keyboard.insert_text(key)
        expect(tab.locator("main [role=status]")).to_contain_text("result")
    expect(tab.locator(".results")).to_have_attribute("aria-busy", "false")
    assert [link.get_attribute("href").removeprefix(f"{site}/") for link in hits(tab).all()] == wanted


def test_a_search_that_has_paused_gives_way_to_the_next(tab, site):
    targets(tab, site, "oddity")
    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now()") / 1000 + 60)
    tab.evaluate("let now = 0; performance.now = () => (now += 100)")
    box = tab.get_by_role("searchbox", name="Search")
    box.fill("item")
    expect(tab.locator(".results")).to_have_attribute("aria-busy", "true")
    box.fill("")
    tab.clock.run_for(1000)
    expect(hits(tab)).to_have_count(0)
    box.fill("ledger")
    tab.clock.run_for(1000)
    expect(hits(tab)).to_have_count(1)


def test_search_from_any_page_by_keyboard(tab, site):
    tab.goto(f"{site}/index.html")
    assert tab.evaluate("window.docgenIndex") is None
    tab.keyboard.press("/")
    tab.keyboard.type("runId")
    expect(hits(tab)).to_have_count(1)
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(f"{site}/contracts/run.html#field-run_id")


def test_escape_on_a_hit_leaves_the_keyboard_in_the_box(tab, site):
    tab.goto(f"{site}/index.html")
    box = tab.get_by_role("searchbox", name="Search")
    box.fill("a")
    tab.locator(".results a").first.press("Escape")
    expect(box).to_be_focused()


def test_escape_brings_the_page_back_at_its_place(tab, site):
    tab.goto(f"{site}/contracts/many.html")
    tab.evaluate("scrollTo(0, 900)")
    tab.keyboard.press("/")
    tab.keyboard.type("zzz")
    expect(tab.locator("main")).to_have_text("No results", use_inner_text=True)
    tab.keyboard.press("Escape")
    expect(tab).to_have_url(f"{site}/contracts/many.html")
    assert tab.evaluate("scrollY") == 900


@pytest.mark.parametrize(
    "start", ["search.html", "index.html", "contracts/many.html", "contracts/many.html#field-item40"]
)
def test_back_returns_to_the_results_and_to_the_hit(tab, site, start):
    box = tab.get_by_role("searchbox", name="Search", exact=True)
    tab.goto(f"{site}/{start}")
    box.fill("item")
    hits(tab).nth(40).click()
    expect(tab.locator('[id="field-item40"]')).to_be_in_viewport()
    tab.go_back()
    expect(box).to_have_value("item")
    expect(hits(tab).nth(40)).to_be_focused()
    expect(hits(tab).nth(40)).to_be_in_viewport()


@pytest.mark.parametrize("reader", ["firefox"], indirect=True)
def test_search_and_back_in_firefox(reader, site):
    hit = ".results li:nth-child(41) a"
    reader.open(f"{site}/contracts/many.html")
    reader.type("[role=search] input", "itme")
    reader.expect("document.querySelectorAll('.results a').length", 50)
    reader.scroll_to(hit)
    reader.follow(hit)
    reader.expect("location.hash", "#field-item40")
    reader.expect_target_in_view()
    reader.back()
    reader.expect("document.querySelector('[role=search] input').value", "itme")
    reader.expect(f"document.activeElement.matches({hit!r})")
    assert 0 < reader.top_of(hit) < reader.value("innerHeight")


@pytest.mark.parametrize("fault", [None, "window.docgenIndex = [\n"], ids=["missing", "cut short"])
def test_a_failed_load_says_so_and_can_be_retried(browser, folder, tmp_path, fault):
    copy = shutil.copytree(folder, tmp_path / "site")
    index = copy / "search-index.js"
    index.unlink()
    if fault:
        index.write_text(fault)
    with browser.new_page() as tab:
        tab.goto(f"{copy.as_uri()}/search.html?q=runId")
        expect(tab.locator("main [role=status]")).to_have_text("The search index could not be loaded. Try again")
        shutil.copy(folder / "search-index.js", index)
        tab.get_by_role("link", name="Try again").click()
        expect(hits(tab)).to_have_count(1)
