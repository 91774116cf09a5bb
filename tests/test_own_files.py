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
