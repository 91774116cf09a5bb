"""Guides: their pages, links and images, and the blocks that every build validates."""

import os
import sys
from unittest.mock import Mock

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import INTEGER, STRING, catalog, obj

from docgen.catalog.catalog import Catalog
from docgen.catalog.settings_file import settings_for
from docgen.pages.site import Site
from docgen.preview.live import LiveSite

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="20"/>'


def block(info, code):
    return f"```{info}\n{code}\n```\n"


@pytest.fixture
def shop(project):
    return project.write({"shop.order.v1.json": obj(total=INTEGER | {"minimum": 0})})


def faults(project, code="false-example"):
    return [(each["file"], each["line"], each["message"]) for each in project.findings(code=code)]


def test_a_guide_and_a_contract_link_to_each_other(shop):
    shop.write({"guides/a b/c/first.md": "# First order\n\nSend shop.order@1's TOTAL.", "guides/other.md": "Nothing."})
    guide = shop.build().page("guides/a b/c/first.html")
    assert guide.link("TOTAL") == "../../../contracts/shop.order.html#field-total"
    assert guide.link("Guides") == "../../../guides/index.html"
    contract = shop.page("shop.order.html")
    assert contract.link("First order") == "../guides/a%20b/c/first.html"
    assert contract.link("other") is None


def test_guides_are_listed_searched_and_in_the_sitemap(shop):
    shop.settings('base_url = "https://docs.example/"')
    shop.write({"guides/first.md": "---\ntitle: Start here\n---\nPlace it. Then wait.\n\n## Refunds\n"}).build()
    assert "Start here Place it." in shop.page("guides/index.html").text
    site = shop.snapshot()
    assert b'["guide","guides/first","Start here"' in site["search-index.js"]
    assert b"https://docs.example/guides/first.html" in site["sitemap.xml"]


def test_a_page_does_not_grow_with_the_number_of_guides(shop):
    shop.write({f"guides/{name}.md": "Words." for name in "abc"})
    before = shop.build().snapshot()
    after = shop.write({f"guides/z{number}.md": "Words." for number in range(20)}).build().snapshot()
    for name in ("guides/b.html", "contracts/shop.order.html"):
        assert after[name] == before[name]


def test_index_opens_the_home_page(shop):
    shop.write({"guides/index.md": "Welcome. See shop.order@1.\n\n## Decisions", "decisions/ADR-1.md": "# One"})
    home = shop.build().page("./index.html")
    assert "Welcome. See shop.order@1." in home.text
    assert len(home.ids) == len(set(home.ids))
    assert home.link("Guides") is None


def test_relative_links_lead_to_pages(shop):
    links = "[a](../b.md#whats-new) [b](../index.md) [c](../../decisions/ADR-1-x.md) [d](../../shop.order.v1.json) "
    links += "[e][named] [f](1-missing.md)\n\n[named]: ../b.md"
    files = {"guides/x/a.md": links, "guides/b.md": "## What's new?\n## What's new?", "guides/index.md": "Hello."}
    shop.write(files | {"decisions/ADR-1-x.md": "# X\n\n[back](../guides/b.md)"}).build()
    page = shop.page("guides/x/a.html")
    assert [page.link(label) for label in "abcdef"] == [
        "../../guides/b.html#whats-new",
        "../../index.html",
        "../../adr/ADR-1.html",
        "../../contracts/shop.order.html",
        "../../guides/b.html",
        None,
    ]
    assert "[named]" not in page.text
    assert {"whats-new", "whats-new-1"} <= set(shop.page("guides/b.html").ids)
    assert shop.page("adr/ADR-1.html").link("back") == "../guides/b.html"


def test_a_link_that_leads_nowhere_is_a_warning_at_its_line(shop):
    text = "# A\n\n[a](#Usage) [b](src/) [c](../../../issues) [d](#top)\n[e](b.md#gone)\n[f](gone.md)\n\n## Usage"
    shop.write({"guides/a.md": text, "guides/b.md": "> ## Gone", "guides/src/main.c": ""}).build()
    page = shop.page("guides/a.html")
    assert [page.link(label) for label in "abcdef"] == ["#usage", None, None, "a.html", "b.html", None]
    assert [fault[1:] for fault in faults(shop, "dead-link")] == [
        (4, 'the link to "b.md#gone" leads nowhere: that guide has no such heading'),
        (5, 'the link to "gone.md" leads nowhere: there is no file schemas/guides/gone.md'),
    ]


def test_titles_blurbs_and_order(shop):
    files = {
        "guides/README.md": "<!-- toc -->\n\n[![CI](https://a.example/b.svg)](https://a.example)\n# Shop\n\nWe sell.",
        "guides/start/index.md": "Begin.",
        "guides/start/10-retry.md": "---\ntitle: Retry\n---\nWait.\n# Details",
        "guides/start/2-send.md": "# Send",
    }
    listed = shop.write(files).build().page("guides/index.html").text
    assert "Guides Shop We sell. start start Begin. Send Retry Wait." in listed


def test_a_file_from_windows_has_its_false_blocks_at_their_lines(shop):
    fence = block("yaml contract=shop.order@1", "a: 1\ntotal: -1").splitlines()
    lines = ["\ufeff---", "title: A", "---", "1. Step", "", *(f"   > {line}" for line in fence)]
    shop.write({"guides/a.md": "\r\n".join(lines)})
    [(_, line, message)] = faults(shop)
    assert line == 6
    assert "rejects this block on line 8" in message


def test_a_checked_block_names_its_contract_and_its_reasons(shop):
    text = block('json title="a contract: b" contract=shop.order@1', '{"total": 1}')
    text += "- In a list:\n\n  ```yaml contract=shop.order rejected\n  total: -1\n  ```"
    shop.write({"guides/a.md": text, "decisions/ADR-1.md": f"# One\n\n{text}"}).build()
    for name in ("guides/a.html", "adr/ADR-1.html"):
        page = shop.page(name)
        assert "Valid: checked against shop.order@1" in page.text
        assert "Rejected: checked against shop.order@1" in page.text
        assert page.link("total") == "../contracts/shop.order.html#field-total"


@pytest.mark.parametrize(
    ("info", "code", "words"),
    [
        ("json contract=shop.order@1", '{\n"total": -1}', "rejects this block on line 8: `total`"),
        ("json contract=shop.order@1 rejected", "{}", "accepts this block"),
        ("yaml contract=shop.order@1", "total: 1\n---\ntotal: x", "rejects this block on line 9"),
        ("json contract=shop.ordr@1", "{}", 'did you mean "shop.order@1"?'),
        ("json contract=shop.order@1 rejected", "{total}", "is not JSON"),
        ("yaml contract=shop.order@1 rejected", "", "is empty"),
        ("json contract=shop.order@1 rejcted", "{}", 'did you mean "rejected"?'),
        ("json contract:shop.order@1", "{}", "does not mark"),
        ("json contract = shop.order@1", "{}", "does not mark"),
        ("json contarct=shop.order@1", "{}", "does not mark"),
        ("json {contract=shop.order@1}", "{}", "does not mark"),
        ("contract=shop.order@1", "{}", "does not mark"),
        ("js contract=shop.order@1", "{}", "does not mark"),
        ("json rejected", "{}", "does not mark"),
    ],
)
@pytest.mark.parametrize("file", ["guides/a.md", "decisions/ADR-1.md"])
def test_a_false_block_is_found_at_its_line(shop, file, info, code, words):
    shop.write({file: "---\nstatus: new\n---\n# Title\n\n" + block(info, code)})
    [(found_in, line, message)] = faults(shop)
    assert (found_in, line) == (f"schemas/{file}", 6)
    assert words in message


def test_other_blocks_are_let_be(shop):
    shown_only = "````markdown\n" + block("json contract=nothing@1", "{") + "````\n"
    shop.write({"guides/a.md": block("json", "{") + block('json title="contract.json"', "{") + shown_only})
    assert shop.findings() == []


def test_a_false_block_is_never_published_as_checked(shop):
    shop.write({"guides/a.md": block("json contract=shop.order@1", '{"total": -1}')})
    assert "a.md:1" in shop.refusal()
    shop.run("build", "--keep-going")
    kept_going = shop.page("guides/a.html").text
    shop.settings('[[waivers]]\ncode = "false-example"\nreason = "Later."').build()
    assert shop.page("guides/a.html").text == kept_going
    assert "did not pass its check" in kept_going
    assert "checked against" not in kept_going


def test_a_block_of_a_faulty_contract_is_unproven(shop):
    shop.write({"bad.v1.json": {"type": 3}, "guides/a.md": block("json contract=bad@1 rejected", "1")})
    assert faults(shop, "unproven-example")[0][:2] == ("schemas/guides/a.md", 1)


def test_nothing_of_a_withheld_contract_leaks(project):
    listing = catalog("open", ("secret", {"visibility": "internal", "adr": "ADR-1"}))
    text = "secret@1 [file](../secret.v1.json) [why](../decisions/ADR-1.md)\n"
    text += block("json contract=secret@1 rejected", '{"kind": "x"}')
    text += block("json contract=open@1 rejected", '{"inner": {"kind": "x"}}')
    files = {
        "catalog.json": listing,
        "secret.v1.json": obj(kind={"const": "hush"}),
        "open.v1.json": obj(inner={"$ref": "secret.v1.json"}),
        "decisions/ADR-1.md": "# Why hush\n\n![hush](hush.svg)",
        "decisions/hush.svg": SVG,
        "fixtures/secret/valid/one.json": {},
        "fixtures/secret/valid/one.md": "hush",
        "guides/a.md": text,
    }
    site = project.write(files).settings('guides = ["**/*.md"]').build().snapshot()
    assert [name for name, data in site.items() if b"hush" in data or "hush" in name] == []
    page = project.page("guides/schemas/guides/a.html")
    assert not any("secret" in address or "ADR" in address for _, address in page.links)
    project.write({"guides/a.md": block("json contract=secret@1", '{"kind": "x"}')})
    assert len(faults(project)) == 1


def test_patterns_name_guides_from_where_they_start(shop):
    files = {"README.md": "# Top", "docs/README.md": "# Docs", "docs/start/a.md": "# A", "docs/index.md": "Hello."}
    shop.write(files, ".").settings('guides = ["docs", "README.md", "none/*.md"]').build().build()
    pages = {name for name in shop.snapshot() if name.startswith("guides/") and name.endswith(".html")}
    assert pages == {"guides/README.html", "guides/docs/README.html", "guides/start/a.html", "guides/index.html"}
    assert "none/*.md" in faults(shop, "unmatched-pattern")[0][2]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_an_error(shop):
    assert "is not UTF-8; rename it" in shop.write({"guides/caf\udce9.md": "A"}).refusal()


def test_many_blocks_of_a_contract_share_one_validator(shop, monkeypatch):
    shop.write({"guides/a.md": block("json contract=shop.order@1", "{}") * 5})
    catalog = Catalog(settings_for(None))
    compile_validator = Mock(wraps=catalog.registry.validator)
    monkeypatch.setattr(catalog.registry, "validator", compile_validator)
    assert Site(catalog).findings == []
    assert compile_validator.call_count == 1


def test_a_pattern_stays_in_the_project(shop):
    assert "leads out of" in shop.settings('guides = ["../*.md"]').refusal()


def test_images_of_the_project_are_copied_and_no_other_file(shop, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "private.png"
    outside.write_bytes(b"private")
    text = (
        '![a "b"](flow.svg) ![logo](../../../.github/logo.png) [![badge](https://a.example/b.svg)](https://c.example)'
    )
    text += f" ![x]({os.path.relpath(outside, 'schemas/guides/deep')}) ![y](/link.png) ![z](/notes.txt)"
    shop.write({"guides/deep/a.md": text, "guides/deep/flow.svg": SVG})
    shop.write({".github/logo.png": b"\x89PNG\r\n", "notes.txt": "private"}, ".")
    (shop.root / "link.png").symlink_to(outside)
    site = shop.build().snapshot()
    assert site["guides/deep/flow.svg"] == SVG.encode()
    [logo] = [name for name in site if name.startswith("images/-github/logo-")]
    assert site[logo] == b"\x89PNG\r\n"
    assert b"private" not in site.values()
    page = site["guides/deep/a.html"].decode()
    assert f'<img src="flow.svg" alt="a &quot;b&quot;"> <img src="../../{logo}" alt="logo">' in page
    assert page.count("<img") == 2
    assert '<a href="https://c.example">badge</a>' in page
    assert [each["code"] for each in shop.findings()] == ["outside-reference"] * 3


def test_images_with_odd_or_like_names_each_have_a_place(shop):
    shop.write({"guides/a.md": "![*one*](<./12:30 (a).svg>) ![two](.b.svg) ![three](-b.svg)"})
    shop.write({"guides/12:30 (a).svg": "1", "guides/.b.svg": "2", "guides/-b.svg": "3"})
    site = shop.build().snapshot()
    images = [attributes for tag, attributes in shop.page("guides/a.html").tags if tag == "img"]
    shown = {image["alt"]: site[f"guides/{image['src']}"] for image in images}
    assert shown == {"one": b"1", "two": b"2", "three": b"3"}


def test_a_missing_image_is_an_error_at_its_line(shop):
    shop.write({"guides/a.md": "# A\nSee\n![flow](flow.png)"})
    assert faults(shop, "bad-reference") == [("schemas/guides/a.md", 3, "there is no image schemas/guides/flow.png")]


def test_check_finds_names_that_lead_nowhere(shop):
    shop.write({"guides/a.md": "# A\n\nshop.ordr@1 and react@18\nADR-9\n\nshop.order@1's TOTLA"})
    found = sorted((each["line"], each["code"]) for each in shop.findings())
    assert found == [(3, "unknown-contract"), (4, "missing-decision"), (6, "unknown-field")]


def test_the_preview_follows_guides_and_validates_them_again(shop):
    shop.write({"guides/a.md": "![a](a.svg)\n" + block("json contract=shop.order@1", '{"total": 1}')})
    shop.write({"guides/a.svg": SVG})
    live = LiveSite(None)
    live.refresh(set())
    assert b"checked against" in live.file("guides/a.html").data
    assert live.file("guides/a.svg").data == SVG.encode()
    for name in ("a.md", "a.svg"):
        assert live.watched.includes(os.path.realpath(f"schemas/guides/{name}"))
    shop.write({"shop.order.v1.json": obj(total=STRING)})
    live.refresh({os.path.realpath("schemas/shop.order.v1.json")})
    assert b"checked against" not in live.file("guides/a.html").data
    assert [finding.code for finding in live.findings] == ["false-example"]


def test_the_preview_watches_what_patterns_match_and_images_anywhere(shop):
    shop.write({"docs/a.md": "![a](../art/a.png)", "art/a.png": "A"}, ".").settings('guides = ["docs/*.md"]')
    live = LiveSite(None)
    live.refresh(set())
    assert live.watched.includes(os.path.realpath("docs/new.md"))
    assert live.watched.includes(os.path.realpath("art/a.png"))


@pytest.mark.parametrize("site_format", ["html", "markdown"])
def test_the_preview_has_every_file_of_the_html_site(shop, monkeypatch, site_format):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    shop.write({f"fixtures/shop.order/valid/{number}.json": {"total": number} for number in range(9)})
    shop.write({"guides/a.md": "![a](a.svg) shop.order@1", "guides/a.svg": SVG})
    site = shop.settings(f'format = "{site_format}"').build("--format", "html").snapshot()
    assert "examples/shop.order/valid-8.html" in site
    live = LiveSite(None)
    live.refresh(set())
    for name, data in site.items():
        if not name.startswith(".docgen"):
            assert live.file(name).data == data, name


def test_a_guide_in_a_browser(shop, tab):
    markup = "<img src=x onerror=alert(1)>"
    text = f"# {markup}\n\n![wide](wide.svg)\n\n## One\n\n{markup}\n\n## Two\n\n"
    text += f"| Left | Long |\n| - | - |\n| a | {'word ' * 60} |\n\n"
    text += block("json contract=shop.order@1 rejected", f'{{"total": "{markup}"}}')
    shop.write({"guides/deep/a.md": text, "guides/deep/wide.svg": SVG, "guides/b.md": "# B"}).build()
    tab.set_viewport_size({"width": 375, "height": 800})
    tab.goto((shop.root / "site/index.html").as_uri())
    tab.get_by_role("link", name="Guides").click()
    tab.get_by_role("link", name=markup).click()
    expect(tab.locator("h1")).to_have_text(markup)
    expect(tab.locator("img")).to_have_js_property("naturalWidth", 900)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert tab.locator("th").first.bounding_box()["height"] < 50
    results = Axe().run(tab, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()
    tab.locator(".checked li a").click()
    expect(tab.locator("#field-total")).to_be_in_viewport()
