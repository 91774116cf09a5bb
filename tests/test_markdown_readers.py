"""GitHub's parser, MkDocs, Sphinx and the MDX compiler all show our Markdown as our own HTML pages do."""

import random
import re
from urllib.parse import unquote, urlsplit

import markdown_readers
import pytest
from markdown_readers import Shown
from support import STRING, Project, obj

PIECES = [
    *"ab1 é.,`*_[]()<>{}&;#-+|~\\:!=$%\"'/?^@",
    *("  ", "``", "```", "**", "__", "~~", "--", "...", "1. ", "2)", "&amp;", "&#", "&#35;", "\\|", "<!--", "-->"),
    *("{{ x }}", "{% x %}", "{# x #}", "{x}", "{sub}", "{: .x }", "import x from 'y'", "export const x = 1", ":::"),
    *("<br>", "<script>", "<x-probe ", "</p>", "(x)=", "+++", "!!! note", "https://a.example/", "www.a.example"),
]
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
COUNT = 150
IMAGE = '<svg xmlns="http://www.w3.org/2000/svg"/>'
GUIDE = """# First steps

![The {flow}](flow.svg) leads to rules@1, [below](#a-step), and [home](../index.md).
![Hidden](<.art/our logo.svg>) leads [nowhere](#gone) and [on](<über 100%.md#Überblick>).

#### A step

1. Send this:

   ```json contract=rules@1 rejected
   {"code": "<c>_*"}
   ```
2. Wait.

```json contract=rules@1
{"code": "a"}
```
"""
RULES = obj(code={"type": "string", "pattern": "^(a|b)$"}, kind=STRING, x=STRING, y=STRING) | {
    "if": obj(["kind"], kind={"const": "k"}),
    "then": {"not": {"required": ["x", "y"]}, "anyOf": [{"required": ["x"]}, {"required": ["code"]}]},
}


def words(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 6))).strip() or "a"


def as_text(words):
    return PUNCTUATION.sub(r"\\\g<0>", words)


def line(rng):
    """CommonMark of awkward text, code, emphasis and links, with or without spaces between them."""
    pieces = []
    for _ in range(rng.randint(1, 4)):
        text = as_text(words(rng))
        code = f"`{words(rng).replace('`', 'q')}`"
        choices = [text, text, code, f"*{text}*", f"**{code}**", f"~~{text}~~", f"[{text}](https://a.example/?a&b=(c))"]
        pieces += (rng.choice(choices), rng.choice(["", " "]))
    return "".join(pieces).strip()


def block(rng, depth=0):
    kind = rng.choice(["line", "line", "listing", "table", "list", "quote"][: 6 if depth < 3 else 2])
    if kind == "line":
        return line(rng)
    if kind == "listing":
        return f"~~~~~~~~~~~~~~~~\n{words(rng)}\n\n  {words(rng)}\n~~~~~~~~~~~~~~~~"
    if kind == "table":
        return f"| a | b |\n| - | - |\n| {as_text(words(rng))} | `a\\|b` |"
    if kind == "quote":
        return "\n".join(f"> {each}" for each in blocks(rng, depth + 1).split("\n"))
    mark = rng.choice(["-  ", "1. "])
    return "\n\n".join(mark + blocks(rng, depth + 1).replace("\n", "\n   ") for _ in range(2))


def blocks(rng, depth):
    return "\n\nthen\n\n".join(block(rng, depth) for _ in range(rng.randint(1, 2)))


def awkward_files():
    """Each awkward piece stands between two marks with its number, by which it is found on every page."""
    rng = random.Random(13)
    fields = {}
    paragraphs = []
    for number in range(COUNT):
        description = f"Open{number}q {line(rng)} Close{number}q"
        fields[f"Name{number}q{words(rng)}"] = {"description": description, "default": words(rng)}
        paragraphs += (f"Open{number}q", block(rng), f"Close{number}q")
    return {"awkward.v1.json": obj(**fields), "guides/awkward.md": "\n\n".join(paragraphs)}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The example catalog with some awkward additions, built in both formats."""
    project = Project(tmp_path_factory.mktemp("readers"))
    project.copy_example()
    project.write(awkward_files())
    project.write({"rules.v1.json": RULES, "fixtures/rules/invalid/c.json": {"code": "c"}})
    project.write({"guides/start/first.md": GUIDE, "guides/start/flow.svg": IMAGE, "guides/index.md": "Hello."})
    project.write({"guides/start/.art/our logo.svg": IMAGE, "guides/start/über 100%.md": "# Odd\n\n## Überblick"})
    entries = [{"id": name, "version": "1.0.0", "schema": f"{name}.v1.json"} for name in ("awkward", "rules")]
    project.edit("catalog.json", lambda catalog: catalog["contracts"].extend(entries))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.root)
        project.build().build("--format", "markdown", "-o", "docs/reference")
    return project.root


@pytest.fixture(scope="module", params=["github", "mkdocs", "sphinx", "mdx"])
def theirs(request, root):
    """What a reader makes of the Markdown. Any warning of its own fails the test."""
    return getattr(markdown_readers, request.param)(root) / "reference"


@pytest.mark.parametrize("name", ["guides/awkward.html", "contracts/awkward.html"])
def test_awkward_prose_reads_as_on_our_page(root, theirs, name):
    ours, shown = Shown(root / "site" / name), Shown(theirs / name)
    for marks in ((f"Open{number}q", f"Close{number}q") for number in range(COUNT)):
        assert shown.between(*marks) == ours.between(*marks), marks
    assert "x-probe" not in shown.tags


def test_awkward_names_and_values_read_as_on_our_page(root, theirs):
    def names_and_values(page):
        rows = Shown(page).outline.replace("⟦li:", "")
        return re.findall(r"⟦code:((?:\[\")?Name\d+q.*?|default .*?)⟧", rows)

    ours = names_and_values(root / "site/contracts/awkward.html")
    assert len(ours) == 2 * COUNT
    found = names_and_values(theirs / "contracts/awkward.html")
    assert [each.split() for each in found] == [each.split() for each in ours]


def test_a_pattern_keeps_its_pipe_and_rules_their_list(root, theirs):
    shown = Shown(theirs / "contracts/rules.html")
    assert "⟦td:⟦code:pattern^(a|b)$⟧⟧" in "".join(shown.outline.split())
    rules = Shown(root / "site/contracts/rules.html").between("Rules", "Guides")
    assert rules.count("⟦li:") == 2
    assert rules in "".join(shown.outline.split())


def test_a_guide_keeps_its_image_and_its_checked_blocks(root, theirs):
    shown = Shown(theirs / "guides/start/first.html")
    assert any(image.endswith("flow.svg") for image in shown.images)
    assert len(shown.images) == 2
    marks = ("Send this:", "Wait.")
    assert shown.between(*marks) == Shown(root / "site/guides/start/first.html").between(*marks)


def test_every_link_to_a_row_or_a_heading_finds_it(theirs):
    pages = {file: Shown(file) for file in theirs.rglob("*.html")}
    followed = 0
    for file, page in pages.items():
        for link in map(urlsplit, page.links):
            if link.fragment and not link.scheme:
                target = (file.parent / unquote(link.path)).resolve().with_suffix(".html") if link.path else file
                if target in pages:
                    assert unquote(link.fragment) in pages[target].ids, (file, link)
                    followed += 1
    assert followed > 40


def test_only_listings_hold_what_jinja_and_liquid_would_run(root):
    for file in (root / "docs").rglob("*.md"):
        source = re.sub(r"^(```+).*?^\1$", "", file.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
        assert not re.search(r"\{[{%#]", source), file


def test_the_manual_gives_the_settings_that_are_tested():
    manual = (markdown_readers.REPOSITORY / "docs/markdown.md").read_text(encoding="utf-8")
    assert markdown_readers.SPHINX_SETTINGS in manual
