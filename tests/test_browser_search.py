"""Search in a real browser, from file://."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("query", "target"),
    [
        ("asked_by", "agents.run.html#field-mandate.asked_by"),
        ("takeover", "agents.run.html#field-waiting.for"),
        ("subject-ref", "identity.subject-ref.html"),
        ("color wheel", "agents.run.html#field-agent.hue"),
        ("event seq", "agents.event.html#field-seq"),
    ],
)
def test_search_from_any_page_by_keyboard(tab, site, query, target):
    tab.goto(f"{site}/contracts/agents.step.html")
    assert tab.evaluate("window.docgenIndex") is None
    tab.keyboard.press("/")
    tab.keyboard.type(query)
    expect(tab.locator("main .results a").first).to_have_attribute("href", f"{site}/contracts/{target}")
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(f"{site}/contracts/{target}")


def test_escape_brings_the_page_back(tab, site):
    tab.goto(f"{site}/index.html")
    tab.get_by_role("searchbox", name="Search").fill("zzz")
    expect(tab.locator("main")).to_have_text("No results", use_inner_text=True)
    tab.keyboard.press("Escape")
    expect(tab.locator("h1")).to_be_visible()
