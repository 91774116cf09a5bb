"""Authors' words: shown whole, linked, and never markup of their own."""

import random

import pytest
from support import STRING, catalog, obj

from docgen.pages import commonmark

HOSTILE = (
    '</script></code><x-probe onclick="go()"> {{ 7 * 191 }} | `` [a](javascript:go()) ![i](https://a.example/i.png)'
)


def test_a_mention_may_name_a_dated_or_staged_major(project):
    schema = obj() | {"description": "See b@2025-06-18's TURN, c@1beta1, b@2024-01-01 and d@1.2.0."}
    others = {name: obj(turn=STRING) for name in ("b.2025-06-18.json", "c.v1beta1.json", "d.v1.json")}
    project.settings('[[contracts]]\nschema = ["schemas/{name}.{version}.json", "schemas/{name}.json"]')
    page = project.write({"a.json": schema} | others).build().page("a.html")
    labels = ("b@2025-06-18", "TURN", "c@1beta1", "b@2024-01-01", "d@1")
    assert [page.link(label) for label in labels] == ["b.html", "b.html#field-turn", "c.html", None, None]


def test_mentions_become_links_and_other_words_stay_words(project):
    words = "GET b@1, b@1's TURN, ADR-001, COST.BY, gone.x@1 and https://a.example/p."
    schema = obj(cost=obj(by=STRING)) | {"description": words}
    project.write({"a.json": schema, "b.v1.json": obj(turn=STRING), "decisions/ADR-001-x.md": "# X"}).build()
    page = project.page("a.html")
    labels = ("GET", "b@1", "TURN", "ADR-001", "COST.BY", "gone.x@1", "https://a.example/p")
    addresses = [
        None,
        "b.html",
        "b.html#field-turn",
        "../adr/ADR-001.html",
        "#field-cost.by",
        None,
        "https://a.example/p",
    ]
    assert [page.link(label) for label in labels] == addresses
    assert words in page.text


def test_a_relative_link_leads_to_a_page_or_is_words(project):
    project.write(
        {"shop/a.v1.json": {}, "decisions/ADR-1.md": "# X\n\n[It](../shop/a.v1.json) and [more](../notes.md)."}
    )
    page = project.build().page("adr/ADR-1.html")
    assert (page.link("It"), page.link("more")) == ("../contracts/shop.a.html", None)
    assert "It and more (../notes.md)." in page.text


def test_a_note_runs_on_past_an_abbreviation(project):
    text = project.page_of({"description": "Since 1.2.0 it suits the U.S. office. More."}).text
    assert "Changelog 1.2.0 Since 1.2.0 it suits the U.S. office. Examples" in text


def test_a_placeholder_address_is_no_link(project):
    page = project.page_of({"description": "Call http://[host]:80 or https://{name}/x."})
    assert not [address for _, address in page.links if address.startswith("http")]


def test_the_nearest_field_wins(project):
    page = project.page_of(obj(id=STRING, agent=obj(id=STRING) | {"description": "Has an ID."}))
    assert page.link("ID") == "#field-agent.id"


def test_the_description_of_an_array_means_a_field_of_its_items(project):
    agents = {"type": "array", "items": obj(id=STRING), "description": "Each has an ID."}
    assert project.page_of(obj(id=STRING, agents=agents)).link("ID") == "#field-agents..id"


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_since_notes_start_paragraphs_and_fill_the_changelog(project, suffix):
    schema = obj(x=STRING | {"description": "Since 1.10.0: an extra. More."})
    page = project.page_of(
        schema | {"description": "A thing. Since 1.9.0 (see a.md) it is, e.g. Here, good. Next."}, suffix
    )
    assert "A thing.</p><p>Since" in page.source or "A thing.\n\nSince" in page.source
    assert (
        "Changelog 1.10.0 x: Since 1.10.0: an extra. 1.9.0 Since 1.9.0 (see a.md) it is, e.g. Here, good. Examples"
        in page.text
    )
    assert page.rows[0].name == "x since 1.10.0"


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_blocks_are_shown_whole_in_a_cell(project, suffix):
    words = "One *two*\n\n- three\n- a | b\n\n```\n<four>\n```\n\n[five]: six\n\n> seven &amp; eight_nine"
    cell = project.page_of(obj(x={"description": words}), suffix).row("x").description
    assert cell.replace("• ", "") == "One two three a | b <four> [five]: six seven & eight_nine"


def test_users_text_stays_text_everywhere(project):
    rules = {
        "description": HOSTILE,
        "enum": [HOSTILE, 1],
        "default": HOSTILE,
        "pattern": "<x-probe>\n",
        "title": HOSTILE,
    }
    schema = obj([HOSTILE], **{HOSTILE: rules}) | {"title": HOSTILE, "description": HOSTILE, "$defs": {HOSTILE: {}}}
    schema |= {
        "oneOf": [obj(x=STRING) | {"title": HOSTILE}, obj(["y"])],
        "if": {"const": HOSTILE},
        "then": obj(z=STRING),
    }
    entry = dict.fromkeys(("owner", "status", "adr"), HOSTILE) | {"id": "a&'b #%", "version": "1.1.0"}
    files = {
        "a.v1.json": schema,
        "a.v1.0.0.json": obj(),
        "catalog.json": catalog(("a", entry)),
        "decisions/ADR-1.md": f"# {HOSTILE}\n\n{HOSTILE}",
    }
    files["fixtures/a&'b #%/invalid/[x](y) &amp;.json"] = {HOSTILE: f"{HOSTILE}\n```\n~~~~"}
    files["deprecations.json"] = {"deprecations": [{"id": entry["id"], "reason": HOSTILE, "replacement": HOSTILE}]}
    project.write(files).settings(f"title = '''{HOSTILE}'''\n[[sources]]\nname = '''{HOSTILE}'''").build()
    pages = [name for name in project.snapshot() if name.endswith((".html", ".md"))]
    for page in (project.page(f"./{name}") for name in pages):
        assert not {"x-probe", "img"} & {tag for tag, _ in page.tags}
        assert not any("onclick" in attrs or attrs.get("href", "").startswith("javascript") for _, attrs in page.tags)
        assert "1337" not in page.text
    assert b"<" not in project.snapshot()["search-index.js"]
    assert "Rejected: [x](y) &amp;" in project.page("a&'b #%.md").text
    assert project.page("./index.html").link("a&'b #%@1") == "contracts/a%26%27b%20%23%25.html"


@pytest.mark.parametrize("depth", [12, 40])
def test_a_deep_list_loses_no_text(project, depth):
    words = "".join(f"{'  ' * level}- item{level}\n" for level in range(depth)) + "\nThe end."
    assert f"item{depth - 1} The end." in project.page_of({"description": words}).text


def test_markdown_keeps_addresses_and_emphasis_as_they_were(project):
    page = project.page_of({"description": "*a*_b_ [x](https://a.example/?a&amp;#106;)"}, ".md")
    assert "ab x" in page.text
    assert page.link("x") == "https://a.example/?a&#106;"


def test_the_quick_parser_agrees_with_the_full_one():
    pieces = [*"ab1 .`*_[]()<>&;#-+|~\\:!=", "  ", "``", "amp", "1. ", "\t", "é", "://", *["\n", "\na", "\n\nb"] * 3]
    rng = random.Random(1)
    for source in ("".join(rng.choices(pieces, k=rng.randint(1, 9))).strip() for _ in range(6000)):
        assert commonmark.parse(source) == commonmark.parse_in_full(source), source


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_a_pipe_stays_in_its_cell(project, suffix):
    field = STRING | {"description": "Either a | b, or `c|d`.", "minLength": 1}
    page = project.page_of(obj(["x|y"], **{"x|y": field}), suffix)
    assert page.rows == [("x|y", "string", "yes", "Either a | b, or c|d.", "minLength 1")]


def test_emphasis_that_is_nested_too_deeply_is_shown_as_it_is_written(project):
    words = "*" * 20_000 + "x" + "*" * 20_000
    assert words in project.page_of({"description": words}).text
