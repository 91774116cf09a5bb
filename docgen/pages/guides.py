"""What people wrote beside the schemas, ready for pages: guides, the opening of the home page, and decisions."""

import os
import posixpath
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.decisions import text_facts
from docgen.catalog.guides import OPENING, GuideFile, read_guides
from docgen.findings import Finding
from docgen.pages.images import Images
from docgen.pages.markdown_document import Document, DocumentReader, Reading
from docgen.pages.mentions import UnknownName
from docgen.pages.publication import Publication
from docgen.wording.addresses import contract_page, decision_page
from docgen.wording.text import Heading, Link, Prose, plain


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
    """Reads the guides and the decisions. A site of only a part of the catalog has no guides."""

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

        files = [] if site.settings.only else read_guides(site.settings, _other_markdown(site.catalog), self.findings)
        if not files and not site.catalog.decisions:
            return
        self._reader = DocumentReader(site, _pages_by_file(site, files), self.images, self.findings)
        for file in files:
            if _is_opening(file):
                self._add_opening(file)
            else:
                self._add_guide(file)
        self._add_decisions()
        # Wording a reason leaves marks on an outline, which must not reach the contract's own page.
        site.outline.cache_clear()

    def _add_opening(self, file: GuideFile) -> None:
        anchors_of_home = {"decisions", *(f"in-{contract.namespace}" for contract in self._site.published)}
        prose = self._read(file, anchors_of_home).prose
        heading = _title_heading(prose)
        repeats_the_title = heading and plain(heading.text) == self._site.settings.title
        self.opening = prose[1:] if repeats_the_title else prose

    def _add_guide(self, file: GuideFile) -> None:
        reading = self._read(file, set())
        if heading := _title_heading(reading.prose):
            guide = Guide(_address(file), plain(heading.text).strip(), heading.anchor, reading.prose[1:])
        else:
            title = text_facts(file.markdown).get("title") or posixpath.basename(file.name)
            guide = Guide(_address(file), title, "", reading.prose)
        self.guides.append(guide)
        for page in reading.pages:
            self.naming.setdefault(page, []).append(Link((guide.title,), guide.address))

    def _read(self, file: GuideFile, taken_anchors: set[str]) -> Reading:
        markdown = file.markdown
        document = Document(markdown.file, markdown.body, markdown.body_line, file.folder)
        reading = self._reader.read(document, taken_anchors)
        self.unknown_names += ((document, unknown) for unknown in reading.unknown_names)
        return reading

    def _add_decisions(self) -> None:
        for number, decision in self._site.catalog.decisions.items():
            document = Document(decision.file, decision.body, decision.body_line)
            if number in self._site.decisions:
                self.decision_bodies[decision.id] = self._reader.read(document).prose
            else:
                self._reader.check(document)


def _other_markdown(catalog: Catalog) -> set[str]:
    """The real paths of decisions and captions. A wide pattern matches them too, even those that are withheld."""
    files = [decision.file for decision in catalog.decisions.values()]
    if catalog.settings.guides:
        for contract in catalog.contracts:
            files += (f"{os.path.splitext(fixture.file)[0]}.md" for fixture in catalog.fixtures(contract, []))
    return set(map(os.path.realpath, files))


def _is_opening(file: GuideFile) -> bool:
    return file.name.casefold() == OPENING


def _address(file: GuideFile) -> str:
    return "index" if _is_opening(file) else f"guides/{file.name}"


def _title_heading(prose: Prose) -> Heading | None:
    first = prose[0] if prose else None
    if isinstance(first, Heading) and first.level == 1 and plain(first.text).strip():
        return first
    return None


def _pages_by_file(site: Publication, guides: list[GuideFile]) -> dict[str, str]:
    """By absolute paths. That of a schema file is followed by `#` and the pointer to the contract in it."""
    catalog = site.catalog
    pages = {os.path.abspath(guide.markdown.file): _address(guide) for guide in guides}
    for decision in site.decisions.values():
        pages[os.path.abspath(decision.file)] = decision_page(decision)
    for contract in site.published:
        for release in contract.releases:
            file = os.path.abspath(catalog.files.path(release.address.name))
            pages[f"{file}#{release.address.pointer}"] = contract_page(catalog, contract)
    return pages
