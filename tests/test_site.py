"""The site around the pages, templates, and `docgen init`."""

from urllib.parse import unquote, urlsplit

import pytest
from support import STRING, catalog, obj, ref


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


def test_a_page_says_where_it_is_and_links_to_its_other_majors(project):
    project.write({"shop/order.v1.json": {}, "shop/order.v2.json": {}}).build()
    older = project.page("shop.order@1.html")
    assert older.link("shop") == "../index.html#in-shop"
    assert older.link("@2") == "shop.order.html"
    assert project.page("shop.order.html").link("@1") == "shop.order@1.html"


def test_the_index_shows_each_id_once_with_its_older_majors(project):
    project.write({f"order.v{major}.json": {} for major in (1, 2, 10)}).build()
    index = project.page("./index.html")
    assert "1 contract in 3 major versions" in index.text
    assert "order@10 Older: @2 @1" in index.text
    assert index.link("@2") == "contracts/order@2.html"


@pytest.mark.parametrize("suffix", ["html", "md"])
def test_uses_and_used_by_are_two_lists(project, suffix):
    project.write({"a.json": {"$ref": "b.json"}, "b.json": obj(c={"$ref": "c.json"}), "c.json": obj()}).build()
    assert "Used by a Uses c" in project.page(f"b.{suffix}").text


@pytest.mark.parametrize(
    ("front_matter", "shown"),
    [
        ('status: "accepted"\ndate: 2024-05-01', "Status accepted Date 2024-05-01 Why."),
        ("Status: <b>draft</b>", "Status <b>draft</b> Why."),
        ("title: not: YAML", "Why."),
        ("- a list", "Why."),
    ],
)
def test_a_decision_shows_its_status_and_date(project, front_matter, shown):
    project.write({"a.json": {}, "decisions/ADR-001-x.md": f"---\n{front_matter}\n---\n# Title\n\nWhy."}).build()
    assert f"Title ADR-001 {shown}" in project.page("adr/ADR-001.html").text


def test_large_and_numerous_examples_have_pages_of_their_own(project):
    valid = {f"fixtures/a/valid/{number}.json": {"name": f"number {number}"} for number in range(9)}
    large = {"fixtures/a/invalid/large.json": {"name": 1, "filler": "x" * 5000}}
    project.write({"a.json": obj(name=STRING)} | valid | large).build()
    page = project.page("a.html")
    assert "number 7" in page.text
    assert "number 8" not in page.text
    assert page.link("8") == "../examples/a/valid-8.html"
    assert "Rejected: large name" in page.text
    assert "xxx" not in page.text
    apart = project.page("examples/a/rejected-large.html")
    assert "x" * 5000 in apart.text
    assert apart.link("name") == apart.link('"name"') == "../../contracts/a.html#field-name"
    assert "x" * 5000 in project.page("a.md").text


def test_examples_that_differ_only_in_case_get_different_files(project):
    names = ("a b", "A-b")
    project.write({"a.json": {}} | {f"fixtures/a/valid/{name}.json": [name * 20_000] for name in names}).build()
    assert len({name.lower() for name in project.snapshot() if name.startswith("examples/")}) == 2


CAT = obj(["kind"], kind={"const": "cat"}, key={"description": "here"})
DOG = obj(["kind"], kind={"const": "dog"}, key={"description": "elsewhere"})
HERE = obj(key={"description": "here"})
ELSEWHERE = obj(key={"description": "elsewhere"})


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (obj(a={"items": HERE}, b=ELSEWHERE), {"a": [{"key": 1}]}),
        ({"prefixItems": [ELSEWHERE], "items": HERE}, [{}, {"key": 1}]),
        ({"patternProperties": {"^x": ELSEWHERE, "^y": HERE}}, {"yes": {"key": 1}}),
        ({"patternProperties": {"^x": ELSEWHERE}, "additionalProperties": HERE}, {"other": {"key": 1}}),
        ({"oneOf": [DOG, CAT]}, {"kind": "cat", "key": 1}),
        (obj(a=ref("N")) | {"$defs": {"N": obj(key={"description": "here"}, n=ref("N"))}}, {"a": {"n": {"key": 1}}}),
    ],
)
def test_a_key_of_an_example_links_to_its_own_row(project, schema, value):
    page = project.write({"fixtures/it/valid/one.json": value}).page_of(schema)
    assert " here" in page.by_id[page.link('"key"').removeprefix("#")]


def test_listed_values_are_set_apart_and_read_as_one_list(project):
    page = project.page_of(obj(a={"enum": ["x", "<y>"]}))
    assert page.row("a").constraints == 'one of "x", "<y>"'
    assert '<b>"&lt;y&gt;"</b>' in page.source


def test_a_script_of_the_theme_takes_the_place_of_ours(project):
    project.write({"assets/docgen.js": "// Ours"}, "theme").settings('templates = "theme"').page_of({})
    assert project.snapshot()["assets/docgen.js"] == b"// Ours"


def test_the_page_of_an_example_goes_with_its_fixture(project):
    project.write({"a.json": {}, "fixtures/a/valid/huge.json": ["x" * 40_000]}).build()
    assert "examples/a/valid-huge.html" in project.snapshot()
    (project.root / "schemas/fixtures/a/valid/huge.json").unlink()
    assert "examples/a/valid-huge.html" not in project.build().snapshot()
