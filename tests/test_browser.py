"""Every kind of page in a real browser, from file://: access, the index and the changelog."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsers import row
from playwright.sync_api import expect
from support import STRING, obj

PAGES = [
    "index",
    "changelog",
    "search",
    "404",
    "adr/ADR-001",
    "examples/large/valid-long",
    "guides/asking-for-approval",
]
PAGES += [f"contracts/{name}" for name in ("agents.run", "agents.event", "identity.subject-ref", "awkward", "large")]


@pytest.mark.parametrize("name", PAGES)
def test_no_console_error_no_violation_and_no_sideways_scroll(tab, site, name):
    messages = []
    tab.on("console", lambda message: messages.append(message.text))
    tab.goto(f"{site}/{name}.html?q=cost")
    assert messages == []
    for scheme, width in (("light", 1280), ("dark", 1280), ("light", 375)):
        tab.emulate_media(color_scheme=scheme)
        tab.set_viewport_size({"width": width, "height": 800})
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        results = Axe().run(tab, options={"resultTypes": ["violations"], "preload": False})
        assert results.violations_count == 0, results.generate_report()


def test_the_address_with_a_major_forwards_with_its_fragment(tab, site):
    tab.goto(f"{site}/contracts/agents.run@1.html#field-lineage")
    expect(tab).to_have_url(f"{site}/contracts/agents.run.html#field-lineage")
    expect(row(tab, "lineage")).to_be_in_viewport()


def test_the_catalog_filters_by_owner_and_status(tab, site):
    tab.goto(f"{site}/index.html")
    shown = tab.locator(".namespace li:visible > a")
    tab.get_by_label("Owner").select_option("identity-team")
    expect(shown).to_have_text(["identity.subject-ref@1"])
    tab.get_by_label("Owner").select_option("")
    tab.get_by_label("Status").select_option("deprecated")
    expect(shown).to_have_text(["awkward", "twice@2"])


def test_the_changelog_filters_by_words_and_its_anchors_clear_the_filter(tab, site):
    tab.goto(f"{site}/changelog.html")
    tab.get_by_label("Filter the changes").fill("agents.run blueprint")
    expect(tab.locator(".version:visible h3")).to_have_text(["1.3.0"])
    tab.goto(f"{site}/changelog.html#agents.step@1:version-1.1.0")
    expect(tab.locator(":target")).to_be_in_viewport()
    expect(tab.get_by_label("Filter the changes")).to_have_value("")


@pytest.fixture
def many_changes(project):
    """A site whose one contract gains 60 fields and loses one."""
    fields = {f"field{number}": STRING for number in range(60)}
    closed = {"additionalProperties": False}
    files = {
        "a.v1.0.0.json": obj(kept=STRING, lost=STRING) | closed,
        "a.v1.1.0.json": obj(**fields, kept=STRING) | closed,
    }
    project.write(files).build()
    return (project.root / "site").as_uri()


@pytest.mark.parametrize("page", ["contracts/a", "changelog"])
def test_a_long_list_of_changes_opens_with_the_breaking_ones_and_a_few_more(tab, many_changes, page):
    tab.goto(f"{many_changes}/{page}.html")
    lines = tab.locator(".changes li:visible")
    expect(lines).to_have_count(12)
    expect(lines.first).to_contain_text("breaking lost")
    tab.emulate_media(media="print")
    expect(lines).to_have_count(61)
    tab.emulate_media(media="screen")
    tab.get_by_role("button", name="Show all 61 changes").click()
    tab.reload()
    expect(lines).to_have_count(61)
    tab.get_by_role("button", name="Show fewer").click()
    expect(lines).to_have_count(12)


def test_the_changelog_filters_the_lines_of_a_release(tab, many_changes):
    tab.goto(f"{many_changes}/changelog.html")
    tab.get_by_label("Filter the changes").fill("1.1.0 field59")
    expect(tab.locator(".changes li:visible")).to_have_text(["field59 is added, of type string."])
    tab.get_by_label("Filter the changes").fill("")
    expect(tab.locator(".changes li:visible")).to_have_count(12)


def test_the_changelog_has_the_newest_major_first(tab, project):
    project.write({f"a.v{major}.json": obj() for major in (1, 2, 3)}).build()
    tab.goto((project.root / "site/changelog.html").as_uri())
    expect(tab.locator("h2")).to_have_text(["a@3", "a@2"])


def test_a_long_list_of_operations_is_clamped_until_asked_for(tab, project):
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Id"}}}
    operation = {"get": {"responses": {"200": {"description": "Found.", "content": content}}}}
    paths = {f"/things/of/the/kind/{number}": operation for number in range(100)}
    api = {"openapi": "3.1.0", "info": {"title": "Things", "version": "1"}, "paths": paths}
    project.write({"openapi.json": api | {"components": {"schemas": {"Id": STRING}}}}).build()
    tab.goto((project.root / "site/contracts/Id.html").as_uri())
    expect(tab.locator("#fields")).to_be_in_viewport()
    tab.get_by_role("button", name="Show all").click()
    expect(tab.locator("#fields")).not_to_be_in_viewport()


def test_json_in_prose_is_highlighted_and_stays_as_written(tab, project):
    written = '{ "a<b>": ["x \\" 1", -1.5e3, null], ... "open'
    project.write({"a.json": {"description": f"```json\n{written}\n```"}}).build()
    tab.goto((project.root / "site/contracts/a.html").as_uri())
    listing = tab.locator(".prose pre")
    assert listing.text_content() == written
    expect(listing.locator("b")).to_have_text(['"a<b>"'])
    expect(listing.locator("i")).to_have_text(['"x \\" 1"', '"open'])
    expect(listing.locator("span")).to_have_text(["-1.5e3", "null"])


def test_the_page_reads_fully_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(f"{site}/contracts/agents.run@1.html")
        expect(row(tab, "cost.by.credits.usd")).to_be_visible()
        assert tab.locator("button").count() == 0
        tab.goto(f"{site}/contracts/large.html")
        assert tab.locator("tbody tr:visible").count() == tab.locator("tbody tr").count() > 150
