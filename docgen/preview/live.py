"""The site in memory: each page is rendered when it is asked for, and an edit redoes only what it touches."""

import os
import posixpath
from collections import ChainMap
from collections.abc import Collection
from typing import NamedTuple

from docgen import pipeline
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.catalog.settings_file import narrowed, settings_for
from docgen.findings import Finding, InputError, Problem, UsageError, errors
from docgen.pages.contract import compose
from docgen.pages.fixtures import ValidatedContract, validate_contracts
from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import summary
from docgen.render.renderer import Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme


class _Validation(NamedTuple):
    """What validating a contract found, and what it was found in."""

    inputs: object
    findings: list[Finding]


class LiveSite:
    """Call `refresh` at the start and after each edit, and `file` for each request."""

    def __init__(self, schemas: str | None) -> None:
        self._schemas = schemas
        self.settings = Settings() if schemas is None else narrowed(Settings(), schemas)
        self.findings: list[Finding] = []
        self._renderer: Renderer | None = None
        self._validations: dict[str, _Validation] = {}
        self._fixed_files: dict[str, bytes] = {}
        self._catalog_files: dict[str, bytes] = {}
        self._contract_files: dict[str, bytes] = {}
        """Those of the contract that was viewed last."""

    def refresh(self, changed: Collection[str]) -> None:
        """`changed` are the real paths of files and folders."""
        previous = self._renderer
        self._renderer = None
        self._catalog_files = {}
        self._contract_files = {}
        try:
            self._renderer = self._read(previous, changed)
            site = self._renderer.site
            findings = site.findings + self._validate(site.catalog, changed)
            self._fixed_files = dict(self._renderer.fixed_files())
            self.findings = self.settings.unwaived(findings)
        except InputError as error:
            self.findings = list(error.findings)
        except UsageError as error:
            self.findings = [Finding(Problem.NO_CONTRACTS, self.settings.schemas, 1, str(error))]
        if self._renderer is None:
            self._validations = {}

    def file(self, name: str) -> bytes | None:
        """None if the site has no such file. Raises InputError if a build would fail."""
        faults = errors(self.findings)
        if faults or not self._renderer:
            raise InputError(*faults)
        folder, _, file = name.partition("/")
        if folder in ("contracts", "bundles") and name not in self._contract_files:
            slug, _ = posixpath.splitext(file)
            self._contract_files = self._files_of(self._renderer, slug)
        if name in Renderer.CATALOG_FILES and not self._catalog_files:
            summaries = _summaries(self._renderer.site)
            self._catalog_files = dict(self._renderer.catalog_files(summaries))
        return ChainMap(self._fixed_files, self._catalog_files, self._contract_files).get(name)

    def _read(self, previous: Renderer | None, changed: Collection[str]) -> Renderer:
        """Read the project again, keeping the parsed schemas and the compiled templates that still hold."""
        settings = settings_for(self._schemas)
        if settings != self.settings:
            self.settings = settings
            self._validations = {}
            previous = None
        site = Site(Catalog(settings, previous.site.catalog if previous else None))
        is_restyled = settings.templates and _touches(changed, settings.templates)
        theme = previous.theme if previous and not is_restyled else Theme(settings)
        return Renderer(site, theme, Stamp.now())

    def _files_of(self, renderer: Renderer, slug: str) -> dict[str, bytes]:
        contract = renderer.site.catalog.find(slug)
        if contract is None:
            return {}
        product = pipeline.produce(renderer, [contract])
        if faults := errors(self.settings.unwaived(product.findings)):
            raise InputError(*faults)
        return dict(product.files)

    def _validate(self, catalog: Catalog, changed: Collection[str]) -> list[Finding]:
        """Validate each contract again, unless it was sound and neither its schemas nor its fixtures have changed."""
        previous = self._validations
        self._validations = {}
        may_touch_fixtures = self.settings.contracts or _touches(changed, self.settings.fixtures_folder)
        all_findings = []
        for contract in catalog.contracts:
            folders = catalog.fixture_paths(contract)
            inputs = (_documents(catalog, contract), folders)
            was_sound = previous.get(contract.ref) == _Validation(inputs, findings=[])
            touches_fixtures = may_touch_fixtures and any(_touches(changed, folder) for folder in folders)
            findings: list[Finding] = []
            if touches_fixtures or not was_sound:
                findings = validate_contracts(catalog, [contract]).findings
            self._validations[contract.ref] = _Validation(inputs, findings)
            all_findings += findings
        return all_findings


def _documents(catalog: Catalog, contract: Contract) -> list[object]:
    """Each document that the contract needs, and whether it is faulty. An unchanged one stays the same object."""
    registry = catalog.registry
    documents: list[object] = []
    for release in contract.releases:
        for name in registry.reach(release.address.name):
            documents.append((registry.documents.get(name), name in registry.faults))
    return documents


def _summaries(site: Site) -> dict[str, Summary]:
    """A summary needs no examples, so the fixtures are not read for it."""
    summaries = {}
    for contract in site.published:
        validator = site.catalog.registry.validator(contract.address)
        composition = compose(site, ValidatedContract(contract, validator, fixtures=[]))
        summaries[contract.ref] = summary(composition.page)
    return summaries


def _touches(changed: Collection[str], folder: str) -> bool:
    """Whether any of the changed paths is the folder, or lies inside it or around it."""
    folder = os.path.realpath(folder) + os.sep
    return any(path.startswith(folder) or folder.startswith(path + os.sep) for path in changed)
