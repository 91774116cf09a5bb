"""What people wrote beside the schemas, ready for pages: guides, the opening of the home page, and decisions."""

import os
import posixpath
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.decisions import text_facts
from docgen.catalog.guides import GuideFile, read_guides
from docgen.findings import Finding
from docgen.pages.file_links import FileLinker, FilePages
from docgen.pages.images import Images
from docgen.pages.markdown_document import Document, DocumentReader, Reading
from docgen.pages.mentions import UnknownName
from docgen.pages.publication import Publication
from docgen.wording.addresses import decision_page
from docgen.wording.text import Heading, Link, Prose, linked_pages, map_text, paragraphs

_HOME = "index"


class Guide(NamedTuple):
    address: str
    """From the root of the site, with no extension: `guides/start/first`."""
    title: str
    anchor: str
    """That of the heading which gave the title; empty if none did."""
    body: Prose
    """Without that heading."""

    @property
    def folder(self) -> str:
        """`start` for `guides/start/first`."""
        return posixpath.dirname(self.address).partition("/")[2]

    @property
    def sections(self) -> list[Heading]:
        return [block for block in self.body if isinstance(block, Heading) and block.level <= 2]


class Writings:
    """Reads the guides and the decisions, and then links them."""

    def __init__(self, site: Publication) -> None:
        self._site = site
        self.findings: list[Finding] = []
        self.guides: list[Guide] = []
        self.opening: Prose = ()
        self.decision_bodies: dict[str, Prose] = {}
        self.images = Images(site.settings)
        self.naming: dict[str, list[Link]] = {}
        """For the address of a page, the guides that link to it."""
        self.unknown_names: list[tuple[Document, UnknownName]] = []
        """Those in the guides."""

        files = read_guides(site.settings, _other_markdown(site.catalog), self.findings)
        readings = self._read(files)
        if readings:
            self._link(files, readings)
        # Wording a reason leaves marks on an outline, which must not reach the contract's own page.
        site.outline.cache_clear()

    def _read(self, files: list[GuideFile]) -> dict[str, Reading]:
        """Those that are published, by the addresses of their pages."""
        site = self._site
        reader = DocumentReader(site, self.images, self.findings)
        readings = {}
        for file in files:
            markdown = file.markdown
            document = Document(markdown.file, markdown.body, markdown.body_line, file.folder)
            if file.is_opening:
                readings[_HOME] = self._read_opening(reader, document)
            else:
                readings[_address(file)] = reader.read(document)
        for number, decision in site.catalog.decisions.items():
            document = Document(decision.file, decision.body, decision.body_line)
            if number in site.decisions:
                readings[decision_page(decision)] = reader.read(document)
            else:
                reader.check(document)
        return readings

    def _read_opening(self, reader: DocumentReader, document: Document) -> Reading:
        """Without a heading that only repeats the title of the site."""
        anchors_of_home = {f"in-{contract.namespace}" for contract in self._site.published}
        reading = reader.read(document, {"decisions", *anchors_of_home})
        heading = _title_heading(reading.prose)
        if heading and heading.words == self._site.settings.title:
            return reading._replace(prose=_without(heading, reading.prose))
        return reading

    def _link(self, files: list[GuideFile], readings: dict[str, Reading]) -> None:
        pages = FilePages(self._site, readings)
        for file in files:
            reading = readings[_address(file)]
            prose, unknown_names = self._linked(reading, pages)
            self.unknown_names += [(reading.document, unknown) for unknown in unknown_names]
            if file.is_opening:
                self.opening = prose
                continue
            guide = _guide(file, prose)
            self.guides.append(guide)
            for page in _pages_named(reading, prose):
                self.naming.setdefault(page, []).append(Link((guide.title,), guide.address))
        for decision in self._site.decisions.values():
            prose, _ = self._linked(readings[decision_page(decision)], pages)
            self.decision_bodies[decision.id] = prose

    def _linked(self, reading: Reading, pages: FilePages) -> tuple[Prose, list[UnknownName]]:
        """With the names that lead nowhere, each once."""
        linker = FileLinker(self._site, reading, pages)
        prose = map_text(reading.prose, linker.link)
        self.findings += linker.findings
        return prose, list(dict.fromkeys(linker.unknown_names))


def _other_markdown(catalog: Catalog) -> set[str]:
    """The real paths of decisions and captions. A wide pattern matches them too, even those that are withheld."""
    files = [decision.file for decision in catalog.decisions.values()]
    # A decision that repeats the number of another is only among the findings.
    files += [finding.file for finding in catalog.companions.findings]
    if catalog.settings.guides:
        for contract in catalog.contracts:
            files += [fixture.caption_file for fixture in catalog.fixtures(contract, [])]
    return {os.path.realpath(file) for file in files if file}


def _address(file: GuideFile) -> str:
    return _HOME if file.is_opening else f"guides/{file.name}"


def _guide(file: GuideFile, prose: Prose) -> Guide:
    stated_title = text_facts(file.markdown).get("title", "").strip()
    # A README often has a logo or badges above its title.
    heading = _title_heading(prose[:1] if stated_title else prose)
    if heading:
        return Guide(_address(file), heading.words.strip(), heading.anchor, _without(heading, prose))
    return Guide(_address(file), stated_title or file.label, "", prose)


def _title_heading(prose: Prose) -> Heading | None:
    """The first heading, if it is of the top level."""
    first = next((block for block in prose if isinstance(block, Heading)), None)
    if first and first.level == 1 and first.words.strip():
        return first
    return None


def _without(heading: Heading, prose: Prose) -> Prose:
    return tuple(block for block in prose if block is not heading)


def _pages_named(reading: Reading, prose: Prose) -> set[str]:
    pages = {block.contract.page for block in reading.checked}
    for text in paragraphs(prose):
        pages.update(linked_pages(text))
    return pages
