"""The site in a real browser, from file://."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import STRING, Project, obj

PAGES = ["index", "changelog", "search", "404", "adr/ADR-001", "contracts/awkward"]
PAGES += [f"contracts/{name}" for name in ("agents.run", "agents.event", "identity.subject-ref")]
AWKWARD = obj(
    many={"enum": [f"value-{number}" for number in range(300)]},
    wide={"pattern": "^" + "[a-z]" * 80, "description": "```\n" + "x" * 300 + "\n```"},
    **{"n" * 120: obj(inner=STRING)},
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("site"))
    project.copy_example()
    entry = {"id": "awkward", "schema": "awkward.json", "status": "deprecated"}
    project.write({"awkward.json": AWKWARD}).edit("catalog.json", lambda catalog: catalog["contracts"].append(entry))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.root)
        project.build()
    return (project.root / "site").as_uri()


def row(tab, anchor):
    return tab.locator(f'[id="field-{anchor}"]')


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


def test_a_link_to_a_row_unfolds_and_highlights_it(tab, site):
    tab.goto(f"{site}/contracts/agents.run.html")
    tab.get_by_role("button", name="Fold all").click()
    expect(row(tab, "cost.by")).to_be_hidden()
    tab.get_by_role("link", name="COST.BY", exact=True).first.click()
    expect(row(tab, "cost.by")).to_be_in_viewport()
    expect(row(tab, "cost.by")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_address_with_a_major_forwards_with_its_fragment(tab, site):
    tab.goto(f"{site}/contracts/agents.run@1.html#field-lineage")
    expect(tab).to_have_url(f"{site}/contracts/agents.run.html#field-lineage")
    expect(row(tab, "lineage")).to_be_in_viewport()


def test_the_filter_keeps_matches_with_the_rows_above_them(tab, site):
    tab.goto(f"{site}/contracts/agents.run.html")
    tab.get_by_label("Filter the fields").fill("agent.hue")
    expect(tab.locator("tbody tr:visible td:first-child code")).to_have_text(["agent", "agent.hue"])
    tab.emulate_media(media="print")
    expect(row(tab, "lineage")).to_be_visible()


def test_the_catalog_filters_by_owner_and_status(tab, site):
    tab.goto(f"{site}/index.html")
    shown = tab.locator(".namespace li:visible a")
    tab.get_by_label("Owner").select_option("identity-team")
    expect(shown).to_have_text(["identity.subject-ref@1"])
    tab.get_by_label("Owner").select_option("")
    tab.get_by_label("Status").select_option("deprecated")
    expect(shown).to_have_text(["awkward"])


def test_copy_buttons(tab, site):
    def copied(button):
        button.click()
        expect(tab.get_by_text("Copied").first).to_be_attached()
        return tab.evaluate("navigator.clipboard.readText()").replace(os.linesep, "\n")

    tab.goto(f"{site}/contracts/agents.run.html")
    row(tab, "agent.hue").hover()
    assert copied(tab.get_by_role("button", name="Copy path")) == "agent.hue"
    tab.reload()
    assert copied(tab.locator(".card.valid").first.get_by_role("button", name="Copy")).startswith('{\n  "id"')


def test_a_long_enum_is_clamped_until_asked_for(tab, site):
    tab.goto(f"{site}/contracts/awkward.html")
    assert row(tab, "many").bounding_box()["height"] < 250
    row(tab, "many").get_by_role("button", name="Show all").click()
    assert row(tab, "many").bounding_box()["height"] > 600


def test_the_page_reads_fully_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(f"{site}/contracts/agents.run@1.html")
        expect(row(tab, "cost.by.credits.usd")).to_be_visible()
        assert tab.locator("button").count() == 0
