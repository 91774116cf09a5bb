"""Long pages, of which a browser lays out only the part near the window."""

import subprocess

import pytest
from browsers import Chromium
from playwright.sync_api import expect
from support import STRING, obj, ref

ROW = '[id="field-field200"]'
IS_LAID_OUT = f"document.querySelector('{ROW} p').checkVisibility({{contentVisibilityAuto: true}})"


@pytest.fixture
def long(site):
    return f"{site}/contracts/long.html"


def test_a_row_is_laid_out_once_a_link_leads_to_it(reader, long):
    reader.open(long)
    reader.expect(IS_LAID_OUT, False)
    reader.click('.outline [href="#validate"]')
    reader.expect_target_in_view()
    reader.open("about:blank")
    reader.open(f"{long}#field-field200")
    reader.expect(IS_LAID_OUT)
    reader.expect_target_in_view()


@pytest.mark.parametrize("selector", [ROW, "#validate"])
def test_the_place_outlasts_a_reload_and_a_visit_to_another_page(reader, long, selector):
    reader.open(long)
    for number in range(0, 250, 10):
        reader.scroll_to(f'[id="field-field{number}"]')
    reader.scroll_to(selector)
    top = reader.steady_top_of(selector)
    reader.reload()
    assert reader.steady_top_of(selector) == pytest.approx(top, abs=2)
    reader.open("about:blank")
    reader.back()
    assert reader.steady_top_of(selector) == pytest.approx(top, abs=2)


def test_the_place_outlasts_a_search(reader, long):
    reader.open(long)
    reader.scroll_to(ROW)
    top = reader.steady_top_of(ROW)
    reader.value("document.querySelector('[role=search] input').focus({preventScroll: true})")
    reader.press("z")
    reader.expect(IS_LAID_OUT, False)
    reader.press("Escape")
    assert reader.steady_top_of(ROW) == pytest.approx(top, abs=2)


def test_rows_that_are_not_laid_out_are_found_and_printed(reader, long):
    reader.open(long)
    printed = subprocess.run(["pdftotext", "-", "-"], input=reader.pdf(), capture_output=True, check=True).stdout
    assert printed.count(b"taller than") == 1250
    assert reader.value("window.find('field200')")


def test_a_long_changelog_is_filtered_in_all_its_runs(project, tab):
    noted = {f"c{number:03}.json": obj() | {"description": f"Since 1.1.0 it is no{number}."} for number in range(250)}
    project.write(noted).build()
    tab.goto((project.root / "site/changelog.html").as_uri())
    box = tab.get_by_role("searchbox", name="Filter the changes")
    box.fill("no249")
    expect(tab.locator(".releases:visible")).to_have_count(1)
    expect(tab.get_by_text("it is no249")).to_be_in_viewport()
    expect(tab.locator(".run:visible")).to_have_count(1)
    box.fill("")
    expect(tab.locator(".run:not(.off) .releases:not(.off)")).to_have_count(150)


def test_a_link_brings_its_target_to_the_top_though_heights_were_guessed(project, tab):
    short = obj(**{f"f{number}": STRING for number in range(250)})
    definitions = {f"D{number}": short for number in range(3)}
    twice = {f"{name}{copy}": ref(name) for name in definitions for copy in "ab"}
    fixtures = {f"fixtures/it/valid/e{number}.json": {"lines": [*range(12)]} for number in range(6)}
    project.write({"it.json": obj(**twice) | {"$defs": definitions}} | fixtures).build()
    page = (project.root / "site/contracts/it.html").as_uri()
    tab.goto(page)
    cards = tab.locator(".card h3[id]").evaluate_all("headings => headings.map(each => each.id)")
    for target in ("def-D1.f200", cards[-3]):
        tab.goto("about:blank")
        tab.goto(page)
        tab.evaluate("id => location.hash = id", target)
        for _ in range(2):
            assert Chromium(tab).steady_top_of(f'[id="{target}"]') == pytest.approx(112, abs=2)
            tab.goto("about:blank")
            tab.goto(f"{page}#{target}")
