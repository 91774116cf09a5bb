"""The site around the pages, templates, and `docgen init`."""

from urllib.parse import unquote, urlsplit

from support import catalog


def test_every_link_is_relative_and_leads_somewhere(example):
    site = example.build().root / "site"
    for file in [*site.rglob("*.html"), *site.rglob("*.md")]:
        page = example.page(f"./{file.relative_to(site).as_posix()}")
        for _, attrs in page.tags:
            if address := attrs.get("href") or attrs.get("src"):
                parts = urlsplit(address)
                target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
                assert not parts.netloc
                assert target.is_file(), (file, address)
                assert not parts.fragment or f'id="{parts.fragment}"' in target.read_text(encoding="utf-8"), (
                    file,
                    address,
                )


def test_html_and_markdown_say_the_same(example):
    example.build()
    for name in ("agents.run", "agents.step", "agents.event"):
        assert example.page(f"{name}.html").rows == example.page(f"{name}.md").rows


def test_files_for_machines(example):
    site = example.settings('title = "Ours"\nbase_url = "https://docs.example/api"').build().snapshot()
    assert site["contracts/agents.run.json"] == example.snapshot("schemas")["agents/run.v1.json"]
    assert site["contracts/agents.run.md"].startswith(b'---\ntitle: "agents.run@1')
    assert b'canonical: "https://docs.example/api/contracts/agents.run.html"' in site["contracts/agents.run.md"]
    assert b"<loc>https://docs.example/api/contracts/agents.run.html</loc>" in site["sitemap.xml"]
    assert b"- [agents.run@1](https://docs.example/api/contracts/agents.run.md): A run" in site["llms.txt"]
    assert "sitemap.xml" not in example.settings("").build().snapshot()


def test_the_sites_changelog_links_to_each_version(example):
    assert example.build().page("./changelog.html").link("1.3.0") == "contracts/agents.run.html#version-1.3.0"


def test_a_retired_contract_says_so(project):
    project.write({"a.v1.json": {}, "catalog.json": catalog(("a", {"status": "retired"}))}).build()
    assert "Retired. This contract is no longer in use." in project.page("a.md").text


def test_templates_and_assets_override_ours_by_name(project):
    base = '{% extends "default/base.html" %}{% block footer %}Our own footer{% endblock %}'
    project.write({"base.html": base, "assets/icon.svg": "<svg/>"}, "theme").settings('templates = "theme"')
    assert project.page_of({}).text.endswith("Our own footer")
    assert project.snapshot()["assets/icon.svg"] == b"<svg/>"


def test_a_faulty_template_is_placed_at_its_line(project):
    project.write({"a.json": {}}).settings('templates = "theme"')
    assert (
        "theme/index.html:2: error: 'nope' is undefined"
        in project.write({"index.html": "\n{{ nope }}"}, "theme").refusal()
    )
    assert "theme/index.html:3: error" in project.write({"index.html": "\n\n{% if %}"}, "theme").refusal()


def test_init_gives_a_catalog_that_passes_and_overwrites_nothing(project):
    assert [project.run(*command.split()).exit_code for command in ("init", "build", "check --strict")] == [0, 0, 0]
    before = project.write({"shop/order.v1.json": "mine"}).snapshot(".")
    assert "nothing was written" in project.refusal("init")
    assert project.snapshot(".") == before
