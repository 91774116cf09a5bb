"""A whole Markdown file to prose. Unlike a description, it has checked blocks, images, and links to other files."""

import os
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from docgen.findings import Finding, InputError
from docgen.pages import commonmark
from docgen.pages.checked_blocks import FencedBlock
from docgen.pages.images import Images, file_meant
from docgen.pages.mentions import Linker, UnknownName
from docgen.pages.publication import Publication
from docgen.wording.text import Checked, Image, Link, Prose, Span, Styled, Text, WebLink, map_text, paragraphs

if TYPE_CHECKING:
    from markdown_it.token import Token

_NOT_IN_ANCHOR = re.compile(r"[^\w -]")
_ENDINGS = ("", ".md", "/index.md", "/README.md")
"""A link may leave out the extension, or name a folder for the guide that introduces it."""


class Document(NamedTuple):
    """The Markdown of a guide or a decision, and where it is written."""

    file: str
    text: str
    first_line: int
    guides_folder: str = ""
    """For a guide, the folder that is `guides/` on the site."""


class Reading(NamedTuple):
    prose: Prose
    pages: set[str]
    """Those to which it links."""
    unknown_names: list[UnknownName]


class DocumentReader:
    """`pages` has the page of each file that has one, by its absolute path."""

    def __init__(self, site: Publication, pages: dict[str, str], images: Images, findings: list[Finding]) -> None:
        self._site = site
        self._pages = pages
        self._images = images
        self._findings = findings

    def read(self, document: Document, taken_anchors: Iterable[str] = ()) -> Reading:
        # A definition of a link has done its work once the text is parsed.
        tokens = [token for token in commonmark.tokens_of(document.text) if token.type != "definition"]
        _name_headings(tokens, set(taken_anchors))
        checked = self._check_blocks(tokens, document)
        self._place_images(tokens, document)
        linker = _FileLinker(self._site, document, self._pages)
        prose = map_text(commonmark.prose_of(tokens), linker.link)
        pages = {block.contract.page for block in checked}
        for text in paragraphs(prose):
            pages.update(_linked_pages(text))
        return Reading(prose, pages, linker.unknown_names)

    def check(self, document: Document) -> None:
        """For one that is not published: its blocks are validated all the same."""
        self._check_blocks(commonmark.tokens_of(document.text), document)

    def _check_blocks(self, tokens: list["Token"], document: Document) -> list[Checked]:
        checked = []
        for token in tokens:
            if token.type == "fence":
                block = FencedBlock(self._site, commonmark.listing_of(token), document.file, _line(token, document))
                token.meta["stand_in"] = shown = block.shown(token.info, self._findings)
                if isinstance(shown, Checked):
                    checked.append(shown)
        return checked

    def _place_images(self, tokens: list["Token"], document: Document) -> None:
        for token in tokens:
            for child in token.children or ():
                if child.type == "image":
                    child.meta["stand_in"] = self._image(child, document, _line(token, document))

    def _image(self, token: "Token", document: Document, line: int) -> Span:
        """One on the web is a link, and one that cannot be published is its words."""
        address = str(token.attrs["src"])
        words = token.content or "image"
        if address.startswith("data:"):
            return words
        file = file_meant(self._site.settings, address, document.file)
        if not file:
            return WebLink((words,), address)
        try:
            return Image(self._images.publish(file, document.guides_folder, document.file, line), (token.content,))
        except InputError as error:
            self._findings += error.findings
            return words


class _FileLinker(Linker):
    """Follows a relative link from the file in which it is written."""

    def __init__(self, site: Publication, document: Document, pages: dict[str, str]) -> None:
        super().__init__(site)
        self._document = document
        self._pages = pages

    def _authored_link(self, link: WebLink) -> Text:
        if file := file_meant(self._site.settings, link.address, self._document.file):
            path = os.path.abspath(file)
            anchor = unquote(link.address.partition("#")[2])
            # In a schema file, a fragment is a pointer, at which a contract may start.
            if page := self._pages.get(f"{path}#{anchor}") or self._pages.get(f"{path}#"):
                return (Link(link.label, page),)
            for ending in _ENDINGS:
                if page := self._pages.get(os.path.normpath(path + ending)):
                    return (Link(link.label, page, anchor),)
        return super()._authored_link(link)

    def _link_to_file(self, label: Text, path: str, anchor: str) -> Link | None:
        """A guide's link is exact: `01-intro.md` there does not mean the first decision."""
        return None if self._document.guides_folder else super()._link_to_file(label, path, anchor)


def _line(token: "Token", document: Document) -> int:
    return document.first_line + (token.map[0] if token.map else 0)


def _name_headings(tokens: list["Token"], taken: set[str]) -> None:
    """With the anchors that GitHub gives them: `whats-new` for "What's new?", and `whats-new-1` for the next."""
    repeats: dict[str, int] = {}
    for token, content in pairwise(tokens):
        if token.type != "heading_open":
            continue
        words = "".join(child.content for child in content.children or () if child.type != "image")
        wanted = _NOT_IN_ANCHOR.sub("", words.lower()).replace(" ", "-") or "section"
        anchor = wanted
        while anchor in taken:
            repeats[wanted] = repeats.get(wanted, 0) + 1
            anchor = f"{wanted}-{repeats[wanted]}"
        taken.add(anchor)
        token.meta["anchor"] = anchor


def _linked_pages(text: Text) -> Iterable[str]:
    for span in text:
        if isinstance(span, Link):
            yield span.page
        elif isinstance(span, Styled):
            yield from _linked_pages(span.text)
