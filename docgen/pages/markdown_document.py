"""A whole Markdown file to prose. Unlike a description, it has checked blocks, images, and GitHub's anchors."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from docgen.findings import Finding, InputError
from docgen.pages import commonmark
from docgen.pages.checked_blocks import BlockChecker, Fence
from docgen.pages.images import Images, file_meant
from docgen.pages.publication import Publication
from docgen.wording.text import Checked, Image, Prose, Span, WebLink

if TYPE_CHECKING:
    from markdown_it.token import Token

_NOT_IN_ANCHOR = re.compile(r"[^\w -]")


class Document(NamedTuple):
    """The Markdown of a guide or a decision, and where it is written."""

    file: str
    text: str
    first_line: int
    guides_folder: str = ""
    """For a guide, the folder that is `guides/` on the site."""


class Reading(NamedTuple):
    """A document whose links are still as they were written, since they may lead to one that is not yet read."""

    document: Document
    prose: Prose
    checked: list[Checked]
    link_lines: dict[str, int]
    """For each address, the first line that links to it."""


class DocumentReader:
    """Validates blocks and publishes images as it reads, and adds their faults to `findings`."""

    def __init__(self, site: Publication, images: Images, findings: list[Finding]) -> None:
        self._site = site
        self._images = images
        self._checker = BlockChecker(site, findings)
        self._findings = findings

    def read(self, document: Document, taken_anchors: Iterable[str] = ()) -> Reading:
        # A definition of a link has done its work once the text is parsed.
        tokens = [token for token in commonmark.tokens_of(document.text) if token.type != "definition"]
        _name_headings(tokens, set(taken_anchors))
        checked = self._check_blocks(tokens, document)
        link_lines: dict[str, int] = {}
        for token, line in _inline_tokens(tokens, document):
            if token.type == "image":
                token.meta["stand_in"] = self._image(token, document, line)
            elif token.type == "link_open":
                link_lines.setdefault(str(token.attrs["href"]), line)
        return Reading(document, commonmark.prose_of(tokens), checked, link_lines)

    def check(self, document: Document) -> None:
        """For one that is not published: its blocks are validated all the same."""
        self._check_blocks(commonmark.tokens_of(document.text), document)

    def _check_blocks(self, tokens: list["Token"], document: Document) -> list[Checked]:
        checked = []
        for token in tokens:
            if token.type != "fence":
                continue
            fence = Fence(commonmark.listing_of(token), token.info, document.file, _line(token, document))
            shown = self._checker.shown(fence)
            token.meta["stand_in"] = shown
            if isinstance(shown, Checked):
                checked.append(shown)
        return checked

    def _image(self, token: "Token", document: Document, line: int) -> Span:
        """One on the web is a link, and one that cannot be published is its words."""
        address = str(token.attrs["src"])
        alt_text = _words(token)
        words = alt_text or "image"
        if address.startswith("data:"):
            return words
        file = file_meant(self._site.settings, address, document.file)
        if not file:
            return WebLink((words,), address)
        try:
            place = self._images.publish(file, document.guides_folder, document.file, line)
        except InputError as error:
            self._findings += error.findings
            return words
        return Image(place, (alt_text,))


def anchor_of(words: str) -> str:
    """As GitHub spells it: `whats-new` for "What's new?"."""
    return _NOT_IN_ANCHOR.sub("", words.lower()).replace(" ", "-")


def _name_headings(tokens: list["Token"], taken: set[str]) -> None:
    """As on GitHub, the second `whats-new` is `whats-new-1`."""
    repeats: dict[str, int] = {}
    for token, content in pairwise(tokens):
        if token.type != "heading_open":
            continue
        wanted = anchor_of(_words(content)) or "section"
        anchor = wanted
        while anchor in taken:
            repeats[wanted] = repeats.get(wanted, 0) + 1
            anchor = f"{wanted}-{repeats[wanted]}"
        taken.add(anchor)
        token.meta["anchor"] = anchor


def _words(token: "Token") -> str:
    """Those of a heading or an image, without their markup."""
    return "".join(child.content for child in token.children or () if child.type != "image")


def _inline_tokens(tokens: list["Token"], document: Document) -> Iterator[tuple["Token", int]]:
    """Each with its line."""
    for token in tokens:
        line = _line(token, document)
        for child in token.children or ():
            yield child, line
            if child.type in ("softbreak", "hardbreak"):
                line += 1


def _line(token: "Token", document: Document) -> int:
    lines_above = token.map[0] if token.map else 0
    return document.first_line + lines_above
