"""A build leaves alone what people keep in and beside the site."""

import pytest
from support import STRING


@pytest.mark.parametrize("is_dangling", [False, True])
def test_a_symbolic_link_in_place_of_a_page_is_not_replaced(project, is_dangling):
    project.write({"a.json": {}}).build().write({} if is_dangling else {"mine.html": "mine"}, ".")
    page = project.root / "site/contracts/a.html"
    page.unlink()
    page.symlink_to(project.root / "mine.html")
    assert "a.html:1: error: docgen did not write this" in project.write({"a.json": STRING}).refusal()
    assert page.is_symlink()


def test_an_output_that_holds_the_templates_is_refused(project):
    project.write({"a.json": {}}).write({"theme/index.html": "Mine"}, "site").settings('templates = "site/theme"')
    assert "the output folder site is or holds the input site/theme" in project.refusal(status=2)
    assert project.snapshot() == {"theme/index.html": b"Mine"}


@pytest.mark.parametrize("has_site", [False, True])
def test_a_file_that_equals_ours_stays_the_users(project, has_site):
    project.write({"a.json": {}})
    if has_site:
        project.build()
    project.write({"b.json": STRING}).write({"contracts/b.json": STRING}, "site")
    mine = project.snapshot()["contracts/b.json"]
    assert project.build().build().findings() == []
    assert "b.json:1: error: docgen did not write this" in project.write({"b.json": {}}).refusal()
    (project.root / "schemas/b.json").unlink()
    site = project.build().snapshot()
    assert (site["contracts/b.json"], "contracts/b.html" in site) == (mine, False)


@pytest.mark.parametrize("lost", ["", "/b.", "bundles/"])
def test_our_files_are_ours_again_when_the_manifest_has_lost_them(project, lost):
    whole = project.write({"a.json": {}, "b.json": {"$ref": "a.json"}}).build().snapshot()
    lines = whole[".docgen/files"].decode().splitlines(keepends=True)
    project.write({".docgen/files": "".join(line for line in lines if lost not in line)}, "site")
    project.build()
    for name in ("a", "b"):
        (project.root / f"schemas/{name}.json").unlink()
    site = project.write({"c.json": {}}).build().snapshot()
    assert site.keys() == project.build("-o", "clean").snapshot("clean").keys()
