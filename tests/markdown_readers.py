"""The real tools that read our Markdown. Each turns the folder `docs` of a project into a folder of HTML."""

import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import REPOSITORY

MKDOCS_SETTINGS = "site_name: Ours\nuse_directory_urls: false\nvalidation: {links: {anchors: warn}}\n"
SPHINX_SETTINGS = """
extensions = ["myst_parser"]
suppress_warnings = ["myst.xref_missing"]
smartquotes = False
"""
TOCTREE = "# Ours\n\n```{toctree}\n:glob:\n\nreference/**\n```\n"


def github(root):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    for file in (root / "docs").rglob("*.md"):
        source = file.read_text(encoding="utf-8")
        if source.startswith("---\n"):
            source = source.split("\n---\n", 1)[1]
        page = root / "github" / file.relative_to(root / "docs").with_suffix(".html")
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(parser.render(source), encoding="utf-8")
    return root / "github"


def mkdocs(root):
    pytest.importorskip("mkdocs", reason="needs MkDocs, of the dev extra")
    (root / "mkdocs.yml").write_text(MKDOCS_SETTINGS)
    _run(root, sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", "mkdocs_site")
    return root / "mkdocs_site"


def sphinx(root):
    pytest.importorskip("myst_parser", reason="needs Sphinx and MyST, of the dev extra")
    source = shutil.copytree(root / "docs", root / "sphinx_source")
    (source / "conf.py").write_text(SPHINX_SETTINGS)
    (source / "index.md").write_text(TOCTREE)
    _run(root, sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", source, "sphinx_site")
    return root / "sphinx_site"


def mdx(root):
    if not (shutil.which("node") and (REPOSITORY / ".venv/node_modules/@mdx-js/mdx").exists()):
        pytest.skip("needs node, and the MDX compiler in .venv/node_modules, which .ci/run installs")
    script = (Path(__file__).parent / "markdown_mdx.mjs").read_text(encoding="utf-8")
    # Given as an argument, the script finds its imports from the current folder.
    _run(REPOSITORY / ".venv", "node", "--input-type=module", "--eval", script, root / "docs", root / "mdx")
    return root / "mdx"


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


class Shown(HTMLParser):
    """What a page shows: its anchors, its links, and its text with the elements that give it a meaning."""

    _KEPT = frozenset({"code", "em", "strong", "s", "li", "blockquote", "td"})

    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.images, self.tags = set(), [], [], set()
        self._pieces = []
        self._in_listing = False
        self.feed(path.read_text(encoding="utf-8"))
        self.outline = "".join(self._pieces)

    def between(self, first, last):
        """Without white space, on which the readers need not agree."""
        start = self.outline.rindex(first) + len(first)
        return "".join(self.outline[start : self.outline.index(last, start)].split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.add(tag)
        self.ids.add(attrs.get("id"))
        if tag == "a" and "href" in attrs:
            self.links.append(attrs["href"])
        if tag == "img":
            self.images.append(attrs["src"])
        self._mark(tag, f"⟦{tag}:", in_listing=True)

    def handle_endtag(self, tag):
        self._mark(tag, "⟧", in_listing=False)

    def handle_data(self, data):
        self._pieces.append(data)

    def _mark(self, tag, mark, in_listing):
        if tag == "pre":
            self._in_listing = in_listing
            self._pieces.append(mark)
        elif tag in self._KEPT and not self._in_listing:
            self._pieces.append(mark)
