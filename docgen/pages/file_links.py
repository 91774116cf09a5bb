"""The links of a guide or a decision, which lead from its file to other files, as they do on GitHub."""

import os
from typing import NamedTuple
from urllib.parse import unquote

from docgen.findings import Finding, Problem
from docgen.pages.images import file_meant, project_folder
from docgen.pages.markdown_document import Reading, anchor_of
from docgen.pages.mentions import Linker
from docgen.pages.publication import Publication
from docgen.sources.folders import is_within
from docgen.wording.addresses import contract_page
from docgen.wording.text import Heading, Link, Text, WebLink

_ENDINGS = ("", ".md", "/index.md", "/README.md")
"""A link may leave out the extension, or name a folder for the guide that introduces it."""


class WrittenPage(NamedTuple):
    """That of a guide or a decision."""

    address: str
    anchors: set[str]
    is_guide: bool


class FilePages:
    """The page of each file that has one."""

    def __init__(self, site: Publication, readings: dict[str, Reading]) -> None:
        """`readings` are by the addresses of their pages."""
        self._written: dict[str, WrittenPage] = {}
        for address, reading in readings.items():
            document = reading.document
            anchors = {block.anchor for block in reading.prose if isinstance(block, Heading)}
            self._written[os.path.abspath(document.file)] = WrittenPage(address, anchors, bool(document.guides_folder))
        self._contracts: dict[tuple[str, str], str] = {}
        for contract in site.published:
            for release in contract.releases:
                file = os.path.abspath(site.catalog.files.path(release.address.name))
                self._contracts[file, release.address.pointer] = contract_page(site.catalog, contract)

    def of_schema(self, file: str, pointer: str) -> str | None:
        """That of the contract which starts at the pointer, or else that of the whole file."""
        path = os.path.abspath(file)
        return self._contracts.get((path, pointer)) or self._contracts.get((path, ""))

    def of_markdown(self, file: str) -> WrittenPage | None:
        for ending in _ENDINGS:
            if page := self._written.get(os.path.abspath(file + ending)):
                return page
        return None


class FileLinker(Linker):
    """Links the mentions of one document, and follows its relative links."""

    def __init__(self, site: Publication, reading: Reading, pages: FilePages) -> None:
        super().__init__(site)
        self._document = reading.document
        self._link_lines = reading.link_lines
        self._pages = pages
        self.findings: list[Finding] = []
        """Of the links that lead nowhere."""

    def _authored_link(self, link: WebLink) -> Text:
        path, _, fragment = link.address.partition("#")
        file = file_meant(self._site.settings, path, self._document.file) if path else self._document.file
        if not file:
            return super()._authored_link(link)
        if address := self._pages.of_schema(file, unquote(fragment)):
            return (Link(link.label, address),)
        if page := self._pages.of_markdown(file):
            return (self._link_to_heading(link, page, unquote(fragment)),)
        if path.startswith("/") or path.endswith(".html"):
            # It may be meant for the site's host, of which the project knows nothing.
            return super()._authored_link(link)
        if self._document.guides_folder and self._is_missing(file):
            self._warn(link, f"there is no file {file}")
        # A folder of the project is no more on the site than a file is.
        return super()._authored_link(WebLink(link.label, path.rstrip("/")))

    def _link_to_heading(self, link: WebLink, page: WrittenPage, fragment: str) -> Link:
        """Without such a heading it leads to the top, where a decision has its title."""
        anchor = anchor_of(fragment)
        if anchor in page.anchors:
            return Link(link.label, page.address, anchor)
        if anchor not in ("", "top") and page.is_guide:
            self._warn(link, "that guide has no such heading")
        return Link(link.label, page.address)

    def _link_to_file(self, label: Text, path: str, anchor: str) -> Link | None:
        """A guide's link is exact: `01-intro.md` there does not mean the first decision."""
        if self._document.guides_folder:
            return None
        return super()._link_to_file(label, path, anchor)

    def _is_missing(self, file: str) -> bool:
        settings = self._site.settings
        is_input = is_within(file, project_folder(settings)) and not is_within(file, settings.output)
        return is_input and not os.path.exists(file)

    def _warn(self, link: WebLink, why: str) -> None:
        # An image that became a link has no line among the links.
        line = self._link_lines.get(link.address, self._document.first_line)
        message = f'the link to "{unquote(link.address)}" leads nowhere: {why}'
        self.findings.append(Finding(Problem.DEAD_LINK, self._document.file, line, message))
