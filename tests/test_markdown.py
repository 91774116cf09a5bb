"""The format `markdown`, and what tells it from a site."""

import pytest
from support import STRING, catalog, obj

MARKDOWN = ("--format", "markdown")


@pytest.fixture
def shop(project):
    order = obj(["id"], id=STRING, buyer={"$ref": "buyer.v1.json"}) | {"description": "See ADR-1. Since 1.1.0 ID is."}
    return project.write(
        {
            "order.v1.json": order,
            "buyer.v1.json": obj(name=STRING),
            "catalog.json": catalog(("order", {"version": "1.1.0"}), "buyer"),
            "fixtures/order/invalid/empty.json": {},
            "decisions/ADR-1.md": "# Why\n\nBecause.",
            "guides/index.md": "Welcome.",
            "guides/start/first.md": "# First\n\nSend an order@1. ![Flow](flow.svg)",
            "guides/start/flow.svg": "<svg/>",
        }
    )


def published(project):
    return {name for name in project.snapshot() if not name.startswith(".docgen/")}


def text(project, name):
    return (project.root / "site" / name).read_text(encoding="utf-8")


def test_only_markdown_and_the_files_that_it_links_to_are_written(shop):
    assert published(shop.settings('format = "markdown"').build()) == {
        *("index.md", "changelog.md", "adr/ADR-1.md", "guides/start/first.md", "guides/start/flow.svg"),
        *("contracts/order.md", "contracts/order.json", "bundles/order.json"),
        *("contracts/buyer.md", "contracts/buyer.json"),
    }


def test_links_lead_to_markdown_from_any_depth(shop):
    shop.build(*MARKDOWN)
    order = text(shop, "contracts/order.md")
    assert '| <a id="field-id"></a>`id` |' in order
    for link in ("(order.md#field-id)", "(buyer.md)", "(../adr/ADR-1.md)", "[First](../guides/start/first.md)"):
        assert link in order
    assert ".html" not in order
    assert "[order@1](../../contracts/order.md). ![Flow](flow.svg)" in text(shop, "guides/start/first.md")
    assert "\nWelcome.\n" in text(shop, "index.md")
    assert "- [First](guides/start/first.md)" in text(shop, "index.md")
    assert "### [1.1.0](contracts/order.md#" in text(shop, "changelog.md")


def test_a_twin_links_to_rows_and_guides_in_the_html(shop):
    order = text(shop.build(), "contracts/order.md")
    for link in ("(order.html#field-id)", "(buyer.md)", "(../adr/ADR-1.html)", "(../guides/start/first.html)"):
        assert link in order
    assert "- [First](guides/start/first.html)" in text(shop, "llms.txt")


def test_a_faulty_contract_gets_only_a_markdown_page(project):
    project.write({"a.json": {"type": 5}, "b.json": STRING}).refusal("build", "--keep-going", *MARKDOWN)
    assert published(project) == {"index.md", "changelog.md", "contracts/a.md", "contracts/b.md", "contracts/b.json"}


def test_a_change_of_format_removes_our_files_and_no_others(shop):
    as_markdown = published(shop.build(*MARKDOWN))
    shop.write({"contracts/mine.html": "mine", "notes.md": "mine"}, "site")
    assert {"index.html", ".nojekyll"} <= published(shop.build())
    assert "index.md" not in published(shop)
    assert published(shop.build(*MARKDOWN)) == as_markdown | {"contracts/mine.html", "notes.md"}


def test_a_page_of_the_other_site_is_not_overwritten(shop):
    shop.write({"index.md": "mine"}, "site")
    assert "foreign-file" in shop.refusal("build", *MARKDOWN)
    assert text(shop, "index.md") == "mine"


@pytest.mark.parametrize("content", ["", "mine\n"])
def test_the_users_own_nojekyll_stays_theirs(shop, content):
    shop.write({".nojekyll": content}, "site")
    assert shop.findings(code="no-site")
    assert not shop.build().build().findings(code="stale-site")
    assert text(shop.build(*MARKDOWN), ".nojekyll") == content


def test_check_keeps_the_markdown_fresh(shop, monkeypatch):
    options = ("-o", "docs/reference", "--site-format", "markdown")
    shop.build("-o", "docs/reference", *MARKDOWN)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    assert shop.findings(*options, code="stale-site") == []
    shop.edit("buyer.v1.json", lambda schema: schema.update(required=["name"]))
    stale = {finding["file"] for finding in shop.findings(*options, code="stale-site")}
    assert "docs/reference/contracts/buyer.md" in stale


def test_the_output_may_lie_among_the_guides_but_not_hold_them(project):
    project.write({"a.json": STRING}).write({"intro.md": "# Intro"}, "docs")
    project.settings('format = "markdown"\nguides = ["docs"]')
    assert "holds the input docs" in project.refusal("build", "-o", "docs", status=2)
    project.build("-o", "docs/reference").build("-o", "docs/reference")
    assert [name for name in project.snapshot("docs/reference") if "guides/" in name] == ["guides/intro.md"]


@pytest.mark.parametrize(
    ("words", "written"),
    [("a $ref", "a $ref"), ("from $5 to $9", "from &#36;5 to $9"), ("is $x$ so", "is &#36;x&#36; so")],
)
def test_dollar_signs_make_no_formula(project, words, written):
    assert f"\n{written}\n" in project.page_of({"description": words}, ".md").source
