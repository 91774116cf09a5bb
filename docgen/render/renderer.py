"""The files of the site, as bytes. `build`, `check` and `serve` all take them from here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from docgen.catalog.settings import Provenance
from docgen.pages.mentions import Mentions
from docgen.pages.model import Page, Summary
from docgen.pages.site import Site
from docgen.render import json_text
from docgen.render.inline import localised
from docgen.render.neighbours import picture
from docgen.render.snippets import default_snippets, own_snippets
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.validation.bundles import bundle
from docgen.values import Json
from docgen.wording.addresses import decision_page
from docgen.wording.text import Code, Text, WebLink, series

File = tuple[str, bytes]


class Renderer:
    """Its methods raise InputError if a template of the user's fails."""

    CATALOG_FILES = ("index.html", "changelog.html", "llms.txt", "sitemap.xml", "search-index.js")

    def __init__(self, site: Site, theme: Theme, stamp: Stamp) -> None:
        self.site, self.theme, self._stamp = site, theme, stamp
        self._sources = series([_source(source) for source in site.settings.sources])

    def contract_files(self, pages: Sequence[Page]) -> Iterator[File]:
        contexts = [self._context(page) for page in pages]
        for template in ("contract.html", "contract.md"):
            yield from (self._file(template, page.address, **each) for page, each in zip(pages, contexts, strict=True))
        for page in pages:
            yield f"{page.address}.json", self._schema_file(page)
            if page.download.startswith("bundles/"):
                yield page.download, _json(bundle(page.validator.schema))
            if (alias := f"contracts/{page.contract.ref}") != page.address:
                yield self._file("forward.html", alias, target=page.address)

    def _schema_file(self, page: Page) -> bytes:
        """Byte for byte, if it is a whole file of JSON."""
        schema = page.validator.schema
        if not schema.is_whole_document:
            return _json(bundle(schema) if page.download else schema.root.written)
        source = self.site.catalog.registry.source(schema.root.document)
        return source.data if source.is_json else _json(source.value)

    def _context(self, page: Page) -> dict[str, object]:
        settings = self.site.settings
        return {
            "page": page,
            "stamp": self._stamp,
            "sources": self._sources or (Code(str(page.contract.address)),),
            "snippets": own_snippets(settings, self.theme, page) or default_snippets(settings, page),
            "neighbours": picture(page.address.partition("/")[2], page.used_by, page.uses),
        }

    def fixed_files(self) -> Iterator[File]:
        """Those that need no contract's page."""
        yield from self.theme.assets()
        yield self._file("search.html", "search")
        yield self._file("404.html", "404")
        site = self.site
        for number, decision in site.decisions.items():
            links = site.links(site.citers.get(number, []))
            body = Mentions(site).prose(decision.body)
            yield self._file("decision.html", decision_page(decision), decision=decision, body=body, cited_by=links)

    def catalog_files(self, summaries: Mapping[str, Summary]) -> Iterator[File]:
        """Those that are about all contracts."""
        site, namespaces = self.site, defaultdict(list)
        for ref, summary in summaries.items():
            contract = site.catalog.named(ref)
            is_deprecated = site.catalog.deprecation(contract) and contract.status.lower() != "retired"
            namespaces[site.namespace(contract)].append(
                (contract, summary, "deprecated" if is_deprecated else contract.status)
            )
        entries = [entry for entries in namespaces.values() for entry in entries]
        context = {
            "namespaces": dict(sorted(namespaces.items())),
            "entries": entries,
            "owners": sorted({contract.owner for contract, _, _ in entries} - {""}),
            "statuses": sorted({status for _, _, status in entries} - {""}),
            "decisions": [(decision, decision_page(decision)) for decision in site.decisions.values()],
        }
        for template in ("index.html", "changelog.html", "llms.txt"):
            yield self._file(template, template.partition(".")[0], **context)
        if site.settings.base_url:
            yield self._file("sitemap.xml", "sitemap", **context)
        lines = "".join([f"{summary.search},\n" for summary in summaries.values()]).replace("<", "\\u003c")
        yield "search-index.js", f"window.docgenIndex = [\n{lines}];\n".encode()

    def _file(self, template: str, here: str, **context: object) -> File:
        name = f"{here}.{template.rpartition('.')[2]}"
        text = self.theme.render(template, here=here, root="../" * here.count("/"), **context)
        return name, localised(text, name).encode(errors="backslashreplace")


def _source(source: Provenance) -> Text:
    version = f"v{source.version}" if source.version[:1].isdigit() else source.version
    label = (Code(f"{source.name} {version}".strip()),)
    return (WebLink(label, source.url),) if source.url else label


def _json(value: Json) -> bytes:
    return json_text.encoded(value) + b"\n"
