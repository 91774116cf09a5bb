"""The site in memory: each page is rendered when it is asked for, and an edit redoes only what it touches."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.catalog.settings_file import narrowed, settings_for
from docgen.findings import DocgenError, Finding, InputError, Problem, UsageError, errors, fatal
from docgen.pages.comparisons import comparisons_of
from docgen.pages.site import Site
from docgen.preview.edition import Edition, LiveFile
from docgen.preview.summaries import Summaries
from docgen.preview.validations import Validations, touches
from docgen.preview.watched import Watched
from docgen.render.renderer import Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme
from docgen.sources.folders import shown

_WITHHELD_MESSAGE = "the message is in the terminal, since it may quote a withheld contract"


class LiveSite:
    """Call `refresh` at the start and after each edit, `file` for each request, and `validate_more` in between.

    It gives what `build --keep-going` would write: an error costs only its own contracts, unless it is fatal.
    """

    def __init__(self, schemas: str | None) -> None:
        self._schemas = schemas
        self._settings = Settings() if schemas is None else narrowed(Settings(), schemas)
        # Only so that the right files are watched from the start; `refresh` reports a fault in the settings.
        with suppress(DocgenError):
            self._settings = settings_for(schemas)
        self.findings: list[Finding] = []
        """Without those of the contracts that are still `unvalidated`."""
        self._edition: Edition | None = None
        self._validations = Validations()
        self._summaries = Summaries()
        self._reached: list[str] = []
        """The images, and the schema files that were read but that watching the usual folders may not cover."""
        self.watched = Watched.of(self._settings, [], lacks_a_file=False)

    @property
    def unvalidated(self) -> int:
        """The number of contracts that `validate_more` has yet to come to."""
        return self._validations.due if self._edition else 0

    def refresh(self, changed: Collection[str]) -> None:
        """`changed` are the real paths of files and folders."""
        previous = self._edition.renderer if self._edition else None
        self._edition = None
        try:
            if previous and self._redo_edited(previous.site, changed):
                renderer = Renderer(previous.site, previous.theme, Stamp.now())
            else:
                renderer = self._read(previous, changed)
            self._validate_batch(renderer.site)
            self.findings = self._findings_of(renderer.site)
            self._edition = Edition(renderer, self._validations, self._summaries)
        except InputError as error:
            self.findings = list(error.findings)
        except UsageError as error:
            self.findings = [Finding(Problem.NO_CONTRACTS, self._settings.schemas, 1, str(error))]
        self.watched = Watched.of(self._settings, self._reached, lacks_a_file=self._lacks_a_file())

    def validate_more(self) -> bool:
        """Validate a few of the `unvalidated` contracts. Returns whether that changes what a browser is shown."""
        if self._edition is None:
            return False
        site = self._edition.renderer.site
        with_findings = self._validate_batch(site)
        if not with_findings:
            return False
        errors_before = errors(self.findings)
        self.findings = self._findings_of(site)
        has_faulty = any(map(self._validations.is_faulty, with_findings))
        if has_faulty:
            self._edition.forget_catalog_files()
        return has_faulty or errors(self.findings) != errors_before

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

    def _validate_batch(self, site: Site) -> list[Contract]:
        """Returns those with findings. A faulty one may have been summed up as a sound one while it waited."""
        with_findings = self._validations.validate_batch(site.catalog)
        if faulty := list(filter(self._validations.is_faulty, with_findings)):
            self._summaries.forget(faulty)
        return with_findings

    def _findings_of(self, site: Site) -> list[Finding]:
        return self._settings.unwaived(site.findings + self._validations.findings(site.catalog))

    def _lacks_a_file(self) -> bool:
        faults = self._edition.renderer.site.catalog.registry.faults if self._edition else {}
        return any(finding.code is Problem.BAD_REFERENCE for finding in chain(self.findings, *faults.values()))

    def _redo_edited(self, site: Site, changed: Collection[str]) -> bool:
        """If nothing changed but the text of known schemas and fixtures, redo just those and return True."""
        catalog = site.catalog
        touched: list[Contract] = []
        for path in changed:
            name = shown(os.path.relpath(path, self._settings.root))
            owners = [catalog.named(ref) for ref in self._validations.owners(path)]
            is_schema = name in catalog.registry.documents or name in catalog.registry.faults
            # Whose fixture a file is, is known only once every contract has been validated.
            if not is_schema and self._validations.due:
                return False
            contracts = site.take_edit(name) if is_schema else owners
            if not contracts or not os.path.isfile(path):
                return False
            touched += [*contracts, *owners]
        if not touched:
            return False
        self._summaries.take_edit(site, self._validations.take_edit(catalog, touched, changed))
        return True

    def _read(self, previous: Renderer | None, changed: Collection[str]) -> Renderer:
        """Read the project again, keeping the parsed schemas, comparisons and compiled templates that still hold."""
        # Markdown is for another site to show, so the same content is previewed as HTML.
        settings = settings_for(self._schemas)._replace(format="html")
        is_restyled = settings != self._settings or (settings.templates and touches(changed, settings.templates))
        if previous is None or _without_display(settings) != _without_display(self._settings):
            self._validations = Validations()
            previous = None
        self._settings = settings
        catalog = Catalog(settings, previous.site.catalog if previous else None)
        site = Site(catalog)
        if previous:
            comparisons_of(site).take_over(comparisons_of(previous.site))
        self._summaries.take_edit(site, self._validations.take_catalog(catalog, changed))
        names = {*catalog.registry.documents, *catalog.registry.faults}
        self._reached = [catalog.files.path(name) for name in names.difference(catalog.names)]
        self._reached += site.writings.images.files
        theme = previous.theme if previous and not is_restyled else Theme(settings)
        return Renderer(site, theme, Stamp.now())


def _without_display(settings: Settings) -> Settings:
    """Less those that no reading, validation or comparison of a schema depends on."""
    return settings._replace(title="", base_url="", sources=(), snippets=())
