"""The files of the site, as bytes. `build`, `check` and `serve` all take them from here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from docgen import values
from docgen.meaning.addresses import contract_page, decision_page, slug
from docgen.meaning.text import Code, Link, Text, WebLink, series
from docgen.meaning.verdicts import Checker
from docgen.pages import commonmark
from docgen.pages.mentions import Mentions
from docgen.pages.model import Page, Summary
from docgen.pages.site import Site
from docgen.reading.contracts import Contract
from docgen.reading.settings import Provenance
from docgen.render.neighbours import picture
from docgen.render.snippets import default_snippets, own_snippets
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.schema import engine

File = tuple[str, bytes]


class Renderer:
    """Its methods raise InputError if a template of the user's fails."""

    CATALOG_FILES = ("index.html", "changelog.html", "llms.txt", "sitemap.xml", "search-index.js")

    def __init__(self, site: Site, theme: Theme, stamp: Stamp) -> None:
        self.site, self.theme, self._stamp = site, theme, stamp
        self._sources = series([_source(source) for source in site.settings.sources])

    def contract_files(self, page: Page, checker: Checker) -> Iterator[File]:
        settings, contract, here, document = self.site.settings, page.contract, page.address, checker.documents[0]
        context = {
            "page": page,
            "stamp": self._stamp,
            "sources": self._sources or (Code(contract.name),),
            "snippets": own_snippets(settings, self.theme, page) or default_snippets(settings, page, document.draft),
            "neighbours": picture(here.partition("/")[2], page.used_by, page.uses),
        }
        yield self._file("contract.html", here, **context)
        yield self._file("contract.md", here, **context)
        source = document.source
        yield f"{here}.json", source.data if source.is_json else _json(source.value)
        if page.download.startswith("bundles/"):
            yield page.download, _json(engine.bundle(checker.standalone))
        if (alias := f"contracts/{contract.ref}") != here:
            yield self._file("forward.html", alias, target=here)

    def fixed_files(self) -> Iterator[File]:
        """Those that need no contract's page."""
        yield from self.theme.assets()
        yield self._file("search.html", "search")
        yield self._file("404.html", "404")
        site = self.site
        for number, decision in site.decisions.items():
            citers = site.shown(site.citers.get(number, []))
            links = [Link((slug(site.catalog, each),), contract_page(site.catalog, each)) for each in citers]
            body = Mentions(site).link(commonmark.parse(decision.body))
            yield self._file("decision.html", decision_page(decision), decision=decision, body=body, cited_by=links)

    def catalog_files(self, summaries: Mapping[Contract, Summary]) -> Iterator[File]:
        """Those that are about all contracts."""
        site, namespaces = self.site, defaultdict(list)
        for contract, summary in summaries.items():
            is_deprecated = site.catalog.deprecation(contract) and contract.status.lower() != "retired"
            namespace = contract.id.rpartition(".")[0] if "/" in contract.name else ""
            namespaces[namespace].append((contract, summary, "deprecated" if is_deprecated else contract.status))
        entries = [entry for entries in namespaces.values() for entry in entries]
        context = {
            "namespaces": dict(sorted(namespaces.items())),
            "entries": entries,
            "owners": sorted({contract.owner for contract, _, _ in entries} - {""}),
            "statuses": sorted({status for _, _, status in entries} - {""}),
            "decisions": [(decision, decision_page(decision)) for decision in site.decisions.values()],
        }
        for template in ("index.html", "changelog.html", "llms.txt", *["sitemap.xml"] * bool(site.settings.base_url)):
            yield self._file(template, template.partition(".")[0], **context)
        lines = "".join([f"{summary.search},\n" for summary in summaries.values()]).replace("<", "\\u003c")
        yield "search-index.js", f"window.docgenIndex = [\n{lines}];\n".encode()

    def _file(self, template: str, here: str, **context: object) -> File:
        text = self.theme.render(template, here=here, root="../" * here.count("/"), **context)
        return f"{here}.{template.rpartition('.')[2]}", text.encode(errors="backslashreplace")


def _source(source: Provenance) -> Text:
    version = f"v{source.version}" if source.version[:1].isdigit() else source.version
    label = (Code(f"{source.name} {version}".strip()),)
    return (WebLink(label, source.url),) if source.url else label


def _json(value: values.Json) -> bytes:
    return f"{values.indented(value)}\n".encode()
