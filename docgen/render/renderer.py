"""The files of the site, as bytes. `build`, `check` and `serve` all take them from here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.catalog.decisions import Decision
from docgen.catalog.settings import Provenance
from docgen.pages.faulty import FaultyPage
from docgen.pages.model import Page, Summary
from docgen.pages.site import Site
from docgen.render import json_text
from docgen.render.example_layout import ExampleLayout, lay_out_examples
from docgen.render.guides import guide_context, guide_files
from docgen.render.inline import localised
from docgen.render.neighbours import picture
from docgen.render.search_index import search_index
from docgen.render.snippets import default_snippets, own_snippets
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.values import Json
from docgen.wording.addresses import decision_page
from docgen.wording.text import Code, Text, WebLink, series

File = tuple[str, bytes]
"""A path from the root of the site, and its content."""

NO_JEKYLL = ".nojekyll"
"""Tells GitHub Pages to publish the files as they are. Otherwise it would turn the Markdown into more HTML."""


class ListedContract(NamedTuple):
    """A contract in the index. Users' templates may unpack it."""

    contract: Contract
    summary: Summary
    status: str


class ListedId(NamedTuple):
    """All the majors of one id, which share a line of the index."""

    newest: ListedContract
    older: list[ListedContract]
    """Newest first."""


class ListedDecision(NamedTuple):
    """A decision in the index. Users' templates may unpack it."""

    decision: Decision
    address: str


class Renderer:
    """Fills the templates. Its methods raise InputError if a template of the user's fails.

    In the format `html`, each contract's page has a Markdown twin. In the format `markdown`, all pages are Markdown.
    """

    CATALOG_FILES = ("index.html", "changelog.html", "llms.txt", "sitemap.xml", "search-index.js")

    def __init__(self, site: Site, theme: Theme, stamp: Stamp) -> None:
        self.site = site
        self.theme = theme
        self._stamp = stamp
        self._has_html = site.settings.format == "html"
        self._page_suffix = ".html" if self._has_html else ".md"
        self._contract_suffixes = (".html", ".md") if self._has_html else (".md",)
        self._sources = series([_source(source) for source in site.settings.sources])

    def contract_files(self, pages: Sequence[Page]) -> Iterator[File]:
        """Each template runs over all the pages before the next, which keeps its code in the processor's cache."""
        layouts = {page.address: lay_out_examples(page) for page in pages}
        contexts = {page.address: self._context(page, layouts[page.address]) for page in pages}
        for suffix in self._contract_suffixes:
            for address, context in contexts.items():
                yield self._file(f"contract{suffix}", address, **context)
        for page in pages:
            if self._has_html:
                yield from self._example_files(page, layouts[page.address])
            yield f"{page.address}.json", self._schema_file(page)
            if page.bundle and page.has_bundle:
                yield page.download, _json(page.bundle.value)
            yield from self._forwarding(page)

    def _example_files(self, page: Page, layout: ExampleLayout) -> Iterator[File]:
        for example in page.examples:
            if address := layout.own_pages.get(example.anchor):
                yield self._file("example.html", address, page=page, example=example, example_layout=layout)

    def faulty_files(self, pages: Sequence[FaultyPage]) -> Iterator[File]:
        for page in pages:
            for suffix in self._contract_suffixes:
                yield self._file(f"faulty{suffix}", page.address, page=page)
            yield from self._forwarding(page)

    def _forwarding(self, page: Page | FaultyPage) -> Iterator[File]:
        """The address with the major in it holds when a newer major takes over the short one."""
        if self._has_html and page.slug != page.contract.ref:
            yield self._file("forward.html", f"contracts/{page.contract.ref}", target=page.address)

    def _schema_file(self, page: Page) -> bytes:
        """Byte for byte, if it is a whole file of JSON."""
        schema = page.validator.schema
        if not schema.is_whole_document:
            return _json(page.bundle.value if page.bundle else schema.root.written)
        source = self.site.catalog.registry.source(schema.root.document)
        return source.data if source.is_json else _json(source.value)

    def _context(self, page: Page, layout: ExampleLayout) -> dict[str, object]:
        settings = self.site.settings
        return {
            "page": page,
            "example_layout": layout,
            "stamp": self._stamp,
            "sources": self._sources or (Code(str(page.contract.address)),),
            "snippets": own_snippets(settings, self.theme, page) or default_snippets(settings, page),
            "neighbours": picture(page.slug, page.used_by, page.uses),
        }

    def fixed_files(self) -> Iterator[File]:
        """Those that need no contract's page."""
        if self._has_html:
            yield NO_JEKYLL, b""
            yield from self.theme.assets()
            yield self._file("search.html", "search")
            yield self._file("404.html", "404")
            yield from guide_files(self.site, self._file)
        else:
            yield from self._markdown_guide_files()
        yield from self._decision_files()

    def _markdown_guide_files(self) -> Iterator[File]:
        """The home page lists them, and the site that takes them in has its own navigation."""
        yield from self.site.images.items()
        for guide in self.site.guides:
            yield self._file("guide.md", guide.address, guide=guide)

    def _decision_files(self) -> Iterator[File]:
        site = self.site
        template = f"decision{self._page_suffix}"
        for number, decision in site.decisions.items():
            links = site.links(site.citers.get(number, []))
            body = site.decision_bodies[decision.id]
            yield self._file(template, decision_page(decision), decision=decision, body=body, cited_by=links)

    def catalog_files(self, summaries: Mapping[str, Summary]) -> Iterator[File]:
        """Those that are about all contracts."""
        context = self._catalog_context(summaries)
        yield self._file(f"index{self._page_suffix}", "index", **context)
        yield self._file(f"changelog{self._page_suffix}", "changelog", **context)
        if not self._has_html:
            return
        yield self._file("llms.txt", "llms", **context)
        if self.site.settings.base_url:
            yield self._file("sitemap.xml", "sitemap", **context)
        yield "search-index.js", search_index(self.site, summaries)

    def _catalog_context(self, summaries: Mapping[str, Summary]) -> dict[str, object]:
        site = self.site
        namespaces = defaultdict(list)
        for contract in site.published:
            summary = summaries.get(contract.ref)
            if summary is None:
                continue
            namespaces[contract.namespace].append(ListedContract(contract, summary, self._status(contract)))
        entries = list(chain.from_iterable(namespaces.values()))
        return {
            "namespaces": dict(sorted(namespaces.items())),
            "ids": {namespace: _by_id(members) for namespace, members in sorted(namespaces.items())},
            "entries": entries,
            "owners": sorted({entry.contract.owner for entry in entries if entry.contract.owner}),
            "statuses": sorted({entry.status for entry in entries if entry.status}),
            "decisions": [ListedDecision(decision, decision_page(decision)) for decision in site.decisions.values()],
        }

    def _status(self, contract: Contract) -> str:
        if self.site.catalog.deprecation(contract) and contract.status.lower() != "retired":
            return "deprecated"
        return contract.status

    def _file(self, template: str, here: str, **context: object) -> File:
        """`here` is the file's path with no extension. It takes that of the template."""
        _, _, extension = template.rpartition(".")
        name = f"{here}.{extension}"
        root = "../" * here.count("/")
        text = self.theme.render(template, here=here, root=root, **guide_context(self.site), **context)
        return name, localised(text, name, self._page_suffix).encode(errors="backslashreplace")


def _by_id(entries: list[ListedContract]) -> list[ListedId]:
    """The entries are in the catalog's order: by id, and then the oldest major first."""
    listed = []
    for _, majors in groupby(entries, lambda entry: entry.contract.id):
        newest, *older = reversed(list(majors))
        listed.append(ListedId(newest, older))
    return listed


def _source(source: Provenance) -> Text:
    version = f"v{source.version}" if source.version[:1].isdigit() else source.version
    label = (Code(f"{source.name} {version}".strip()),)
    return (WebLink(label, source.url),) if source.url else label


def _json(value: Json) -> bytes:
    return json_text.encoded(value) + b"\n"
