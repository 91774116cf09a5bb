"""Every kind of page in a real browser, from file://: access, the index and the changelog."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsers import row
from playwright.sync_api import expect

PAGES = ["index", "changelog", "search", "404", "adr/ADR-001", "examples/large/valid-long"]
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


def test_the_page_reads_fully_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(f"{site}/contracts/agents.run@1.html")
        expect(row(tab, "cost.by.credits.usd")).to_be_visible()
        assert tab.locator("button").count() == 0
        tab.goto(f"{site}/contracts/large.html")
        assert tab.locator("tbody tr:visible").count() == tab.locator("tbody tr").count() > 150
