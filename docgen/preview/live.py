"""The site in memory: each page is rendered when it is asked for, and an edit redoes only what it touches."""

import os
import posixpath
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from docgen import pipeline
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.catalog.settings_file import narrowed, settings_for
from docgen.findings import DocgenError, Finding, InputError, Problem, UsageError, errors, fatal
from docgen.pages.comparisons import comparisons_of
from docgen.pages.site import Site
from docgen.preview.summaries import Summaries
from docgen.preview.validations import Validations, touches
from docgen.preview.watched import Watched
from docgen.render.renderer import Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.sources.folders import shown

_WITHHELD_MESSAGE = "the message is in the terminal, since it may quote a withheld contract"


class LiveFile(NamedTuple):
    data: bytes
    errors: list[Finding]
    """Those in the schemas and fixtures of its own contract."""


class LiveSite:
    """Call `refresh` at the start and after each edit, and `file` for each request.

    It gives what `build --keep-going` would write: an error costs only its own contracts, unless it is fatal.
    """

    def __init__(self, schemas: str | None) -> None:
        self._schemas = schemas
        self._settings = Settings() if schemas is None else narrowed(Settings(), schemas)
        # Only so that the right files are watched from the start; `refresh` reports a fault in the settings.
        with suppress(DocgenError):
            self._settings = settings_for(schemas)
        self.findings: list[Finding] = []
        self._edition: _Edition | None = None
        self._validations = Validations()
        self._summaries = Summaries()
        self._reached: list[str] = []
        """The images, and the schema files that were read but that watching the usual folders may not cover."""

    @property
    def watched(self) -> Watched:
        lacks_a_file = any(finding.code is Problem.BAD_REFERENCE for finding in self.findings)
        return Watched.of(self._settings, self._reached, lacks_a_file=lacks_a_file)

    def refresh(self, changed: Collection[str]) -> None:
        """`changed` are the real paths of files and folders."""
        previous = self._edition.renderer if self._edition else None
        self._edition = None
        try:
            if previous and self._redo_edited(previous.site, changed):
                renderer = Renderer(previous.site, previous.theme, Stamp.now())
            else:
                renderer = self._read(previous, changed)
            self.findings = self._settings.unwaived(renderer.site.findings + self._validations.findings)
            self._edition = _Edition(renderer, self._summaries)
        except InputError as error:
            self.findings = list(error.findings)
        except UsageError as error:
            self.findings = [Finding(Problem.NO_CONTRACTS, self._settings.schemas, 1, str(error))]

    def file(self, name: str) -> LiveFile | None:
        """None if the site has no such file. Raises InputError while an error costs the whole site.

        No contract is served then, since a faulty catalog may fail to withhold one.
        """
        if self._edition is None:
            raise InputError(*errors(self.findings))
        if faults := fatal(self.findings):
            raise InputError(*faults)
        return self._edition.file(name)

    def errors_to_show(self, first: Iterable[Finding]) -> list[Finding]:
        """All errors, starting with these, as a browser may see them."""
        found = self._settings.unwaived([*first, *errors(self.findings)])
        if found and self._edition:
            catalog = self._edition.renderer.site.catalog
            if catalog.withholds_anything:
                return [finding._replace(message=_WITHHELD_MESSAGE) for finding in found]
        return found

    def _redo_edited(self, site: Site, changed: Collection[str]) -> bool:
        """If nothing changed but the text of known schemas and fixtures, redo just those and return True."""
        catalog = site.catalog
        touched: set[Contract] = set()
        for path in changed:
            name = shown(os.path.relpath(path, self._settings.root))
            owners = [catalog.named(ref) for ref in self._validations.owners(path)]
            is_schema = name in catalog.registry.documents or name in catalog.registry.faults
            contracts = site.take_edit(name) if is_schema else owners
            if not contracts or not os.path.isfile(path):
                return False
            touched.update(contracts, owners)
        self._validations.redo(catalog, touched)
        self._summaries.forget(site, touched)
        return bool(touched)

    def _read(self, previous: Renderer | None, changed: Collection[str]) -> Renderer:
        """Read the project again, keeping the parsed schemas, comparisons and compiled templates that still hold."""
        # Markdown is for another site to show, so the same content is previewed as HTML.
        settings = settings_for(self._schemas)._replace(format="html")
        is_restyled = settings != self._settings or (settings.templates and touches(changed, settings.templates))
        if previous is None or _without_display(settings) != _without_display(self._settings):
            self._validations = Validations()
            previous = None
        self._settings = settings
        self._summaries = Summaries()
        catalog = Catalog(settings, previous.site.catalog if previous else None)
        site = Site(catalog)
        if previous:
            comparisons_of(site).take_over(comparisons_of(previous.site))
        self._validations.update(catalog, changed)
        names = {*catalog.registry.documents, *catalog.registry.faults}
        self._reached = [catalog.files.path(name) for name in names.difference(catalog.names)]
        self._reached += site.writings.images.files
        theme = previous.theme if previous and not is_restyled else Theme(settings)
        return Renderer(site, theme, Stamp.now())


class _Edition:
    """The files of the site between two edits. Its methods raise InputError if a template of the user's fails."""

    def __init__(self, renderer: Renderer, summaries: Summaries) -> None:
        self.renderer = renderer
        self._summaries = summaries
        self._fixed_files = dict(renderer.fixed_files())
        self._contract_files = lru_cache(maxsize=8)(self._produce)

    def file(self, name: str) -> LiveFile | None:
        if name in self._fixed_files:
            return LiveFile(self._fixed_files[name], [])
        if name in Renderer.CATALOG_FILES:
            return self._catalog_files.get(name)
        if contract := self.renderer.site.catalog.find(_slug_in(name)):
            return self._contract_files(contract).get(name)
        return None

    @cached_property
    def _catalog_files(self) -> dict[str, LiveFile]:
        summaries = self._summaries.of(self.renderer.site)
        return {name: LiveFile(data, []) for name, data in self.renderer.catalog_files(summaries)}

    def _produce(self, contract: Contract) -> dict[str, LiveFile]:
        product = pipeline.produce(self.renderer, [contract])
        if faults := fatal(product.findings):
            raise InputError(*faults)
        own_errors = errors(self.renderer.site.settings.unwaived(product.findings))
        return {name: LiveFile(data, own_errors) for name, data in product.files}


def _without_display(settings: Settings) -> Settings:
    """Less those that no reading, validation or comparison of a schema depends on."""
    return settings._replace(title="", base_url="", sources=(), snippets=())


def _slug_in(name: str) -> str:
    """That of the contract whose file this would be; empty if it would be no contract's."""
    match name.split("/"):
        case ["contracts" | "bundles", file]:
            return posixpath.splitext(file)[0]
        case ["examples", slug, _]:
            return slug
    return ""
