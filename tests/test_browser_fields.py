"""The field tables in a real browser: folds, variants, the filter and the example beside them."""

import json
import os

import pytest
from browsers import row
from playwright.sync_api import expect
from support import STRING, obj, ref


def paths(tab):
    return tab.locator("tbody tr:visible td:first-child code")


def marked(tab):
    return tab.evaluate(
        "[...CSS.highlights.get('match')].map((at) => at.startContainer.data.slice(at.startOffset, at.endOffset))"
    )


@pytest.fixture
def large(tab, site):
    tab.goto(f"{site}/contracts/large.html")
    return tab


def test_a_link_to_a_row_unfolds_and_highlights_it(tab, site):
    tab.goto(f"{site}/contracts/agents.run.html")
    tab.get_by_role("button", name="Fold all", exact=True).click()
    expect(row(tab, "cost.by")).to_be_hidden()
    tab.get_by_role("link", name="COST.BY", exact=True).first.click()
    expect(row(tab, "cost.by")).to_be_in_viewport()
    expect(row(tab, "cost.by")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_filter_keeps_matches_with_the_rows_above_them(tab, site):
    tab.goto(f"{site}/contracts/agents.run.html")
    tab.get_by_label("Filter the fields").fill("agent.hue")
    expect(tab.locator("tbody tr:visible td:first-child code")).to_have_text(["agent", "agent.hue"])
    tab.emulate_media(media="print")
    expect(row(tab, "lineage")).to_be_visible()


def test_copy_buttons(tab, site):
    def copied(button):
        button.click()
        expect(tab.get_by_label("Copied").first).to_be_attached()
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


def test_a_large_page_opens_folded_to_its_top_level(large):
    expect(paths(large)).to_have_text([*(f"part{number}" for number in range(20)), "payment", "tree"])
    row(large, "part3").get_by_role("button", name="8 fields").click()
    expect(row(large, "part3.item7")).to_be_visible()


def test_the_outline_lists_the_top_level_fields_and_the_definitions(large):
    expect(large.locator(".outline .minor")).to_contain_text(["part0", "payment", "tree", "Branch"])
    large.locator(".outline").get_by_role("link", name="Branch").click()
    expect(large.locator(".definition tbody tr").first).to_be_in_viewport()


def test_a_reader_picks_one_variant_or_all(large):
    row(large, "payment").get_by_role("button", name="2 variants").click()
    expect(paths(large).filter(has_text="payment.")).to_have_text(["payment.kind", "payment.number"])
    large.get_by_role("button", name='kind = "bank"', exact=True).click()
    expect(paths(large).filter(has_text="payment.")).to_have_text(["payment.kind", "payment.iban"])
    large.get_by_role("button", name="All 2").click()
    expect(paths(large).filter(has_text="payment.")).to_have_count(4)


def test_the_example_beside_the_fields_follows_the_picked_variant(tab, site):
    tab.goto(f"{site}/contracts/identity.subject-ref.html")
    expect(tab.locator(".beside pre")).to_contain_text('"type": "user"')
    tab.get_by_role("button", name='type = "agent"', exact=True).click()
    expect(tab.locator(".beside pre")).to_contain_text('"type": "agent"')


def test_the_example_beside_the_fields_is_the_nearest_if_none_is_of_all_the_picked_variants(tab, project):
    def union(*kinds, **fields):
        return {"oneOf": [obj(["kind"], kind={"const": kind}, **fields) for kind in kinds]}

    files = {"a.json": union("card", "bank", note=STRING, holder=union("person", "firm"))}
    files["fixtures/a/valid/card.json"] = {"kind": "card", "holder": {"kind": "firm"}}
    files["fixtures/a/valid/bank.json"] = {"kind": "bank", "holder": {"kind": "firm"}, "note": "Larger."}
    project.write(files).build()
    tab.goto((project.root / "site/contracts/a.html").as_uri())
    expect(tab.locator(".beside pre")).to_contain_text('"card"')
    expect(tab.locator(".outline .minor")).to_have_text(['"card"', '"bank"'])
    tab.get_by_role("button", name='kind = "bank"', exact=True).click()
    expect(tab.locator(".beside pre")).to_contain_text('"bank"')


def test_a_long_line_of_an_example_wraps_under_its_key(tab, project):
    value = {"outer": {"text": "many <b>words</b> " * 20}}
    project.write({"a.json": obj(outer=obj(text=STRING)), "fixtures/a/valid/x.json": value}).build()
    tab.goto((project.root / "site/contracts/a.html").as_uri())
    for example in (tab.locator(".beside pre"), tab.locator(".valid pre")):
        assert example.text_content() == json.dumps(value, indent=2)
        assert example.evaluate("(pre) => pre.scrollWidth - pre.clientWidth") == 0
        assert example.locator("i").bounding_box()["x"] > example.get_by_text('"text"').bounding_box()["x"]


def test_the_sections_of_the_outline_stay_in_view_among_many_fields_and_definitions(reader, project):
    fields = {f"field{number}": ref(f"Part{number}") for number in range(40)}
    definitions = {f"Part{number}": obj(again=ref(f"Part{number}")) for number in range(40)}
    project.write({"a.json": obj(**fields) | {"$defs": definitions}}).build()
    reader.open((project.root / "site/contracts/a.html").as_uri())
    for anchor in ("field-field1", "def-Part1", "validate"):
        assert 0 < reader.top_of(f'.outline [href="#{anchor}"]') < reader.value("innerHeight")


def test_a_long_path_wraps_between_its_names_and_the_filter_marks_them(tab, project):
    inner = obj(the_first_of_two_fields=STRING, the_second=STRING) | {
        "not": {"required": ["the_first_of_two_fields", "the_second"]}
    }
    project.write({"a.json": obj(a_rather_long_name=inner, **dict.fromkeys("bcdefghijklm", STRING))}).build()
    tab.goto((project.root / "site/contracts/a.html").as_uri())
    assert "a_rather_long_name.<wbr>the_first_of_two_fields" in tab.locator(".rules").inner_html()
    tab.get_by_label("Filter the fields").fill("name.the_first")
    assert set(marked(tab)) == {"name", "the_first"}


def test_conditions_are_not_offered_as_variants(tab, site):
    tab.goto(f"{site}/contracts/awkward.html")
    expect(tab.locator("tr.group:visible")).to_have_count(2)
    expect(tab.locator(".picker")).to_have_count(0)


def test_the_example_stays_beside_the_fields_and_its_keys_lead_to_their_rows(large):
    row(large, "part19").scroll_into_view_if_needed()
    large.get_by_label("The example beside the fields").select_option(label="Valid: by-bank")
    example = large.locator(".beside pre")
    expect(example).to_be_in_viewport(ratio=1)
    example.get_by_role("link", name='"kind"').click()
    expect(large.locator(":target")).to_contain_text('= "bank"')
    expect(large.locator(":target")).to_be_in_viewport()
    large.get_by_label("The example beside the fields").select_option(label="Rejected: bare-leaf")
    expect(large.locator(".beside mark")).to_contain_text('"leaf": 1')


def test_the_filter_knows_definitions_and_variants_and_marks_its_matches(large):
    box = large.get_by_label("Filter the fields")
    box.fill("branch leaf")
    expect(paths(large)).to_have_text(["leaf"])
    box.fill("bank")
    expect(paths(large).filter(has_text="payment.")).to_have_text(["payment.kind", "payment.iban"])
    box.fill("IBAN")
    assert marked(large) == ["iban"]


def test_the_filter_does_not_match_buttons(large):
    row(large, "part0").hover()
    expect(large.get_by_role("button", name="Copy link")).to_be_visible()
    large.get_by_label("Filter the fields").fill("copy link")
    expect(paths(large)).to_have_count(0)


def test_many_matches_wait_until_they_are_asked_for(large):
    large.get_by_label("Filter the fields").fill("item")
    expect(paths(large).filter(has_text="item")).to_have_count(40)
    large.get_by_role("button", name="Show all matches").click()
    expect(paths(large).filter(has_text="item")).to_have_count(160)


def test_the_last_of_very_many_fields_wait_until_they_are_asked_for(tab, project):
    project.page_of(obj(**{f"f{number}": STRING for number in range(400)}))
    address = (project.root / "site/contracts/it.html").as_uri()
    tab.goto(f"{address}#field-f399")
    expect(row(tab, "f399")).to_be_in_viewport()
    tab.goto(address)
    expect(paths(tab)).to_have_count(150)
    tab.get_by_role("button", name="Show the other 250 fields").click()
    expect(paths(tab)).to_have_count(400)


def test_an_empty_column_takes_no_room(tab, site):
    # Too narrow for an example beside the table, and wide enough for its columns.
    tab.set_viewport_size({"width": 1150, "height": 800})
    tab.goto(f"{site}/contracts/twice.html")
    widths = tab.locator("th").evaluate_all("(cells) => cells.map((cell) => cell.offsetWidth)")
    assert widths[2] == widths[4] == 0
    assert widths[3] > sum(widths) / 2
