"""The site in memory: each page is rendered when it is asked for, and an edit redoes only what it touches."""

import os
from collections import ChainMap
from collections.abc import Collection

from docgen import pipeline
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings, read_settings
from docgen.findings import Finding, InputError, Problem, UsageError, errors
from docgen.pages.contract import Composer
from docgen.pages.fixtures import Proof, prove
from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import summary
from docgen.render.renderer import Renderer
from docgen.render.stamps import Stamp
from docgen.render.theme import Theme


class LiveSite:
    def __init__(self, schemas: str | None) -> None:
        self._schemas = schemas
        self.settings = Settings().reading(schemas)
        self.findings: list[Finding] = []
        self._renderer: Renderer | None = None
        self._proofs: dict[str, tuple[object, list[Finding]]] = {}
        self._fixed: dict[str, bytes] = {}
        self._whole: dict[str, bytes] = {}
        self._last_viewed: dict[str, bytes] = {}

    def refresh(self, changed: Collection[str]) -> None:
        """`changed` are the real paths of files and folders."""
        before, self._renderer, self._whole, self._last_viewed = self._renderer, None, {}, {}
        try:
            settings = read_settings().reading(self._schemas)
            if settings != self.settings:
                self.settings, before, self._proofs = settings, None, {}
            site = Site(Catalog(settings, before.site.catalog.registry if before else None))
            is_restyled = settings.templates and _touches(changed, settings.templates)
            self._renderer = Renderer(
                site, before.theme if before and not is_restyled else Theme(settings), Stamp.now()
            )
            findings = site.findings() + self._prove(site, changed)
            self._fixed = dict(self._renderer.fixed_files())
            self.findings = settings.unwaived(dict.fromkeys(findings))
        except InputError as error:
            self.findings = list(error.findings)
        except UsageError as error:
            self.findings = [Finding(Problem.NO_CONTRACTS, self.settings.schemas, 1, str(error))]
        if self._renderer is None:
            self._proofs = {}

    def file(self, name: str) -> bytes | None:
        """None if the site has no such file. Raises InputError if a build would fail."""
        if (faults := errors(self.findings)) or not self._renderer:
            raise InputError(*faults)
        catalog, (folder, _, rest) = self._renderer.site.catalog, name.partition("/")
        if folder in ("contracts", "bundles") and name not in self._last_viewed:
            contract = catalog.find(rest.rpartition(".")[0])
            self._last_viewed = dict(self._produce(self._renderer, [contract] if contract else []).files)
        if name in Renderer.CATALOG_FILES and not self._whole:
            self._whole = dict(self._renderer.catalog_files(_summaries(self._renderer.site)))
        return ChainMap(self._fixed, self._whole, self._last_viewed).get(name)

    def _produce(self, renderer: Renderer, contracts: list[Contract]) -> pipeline.Product:
        product = pipeline.produce(renderer, contracts)
        if faults := errors(self.settings.unwaived(product.findings)):
            raise InputError(*faults)
        return product

    def _prove(self, site: Site, changed: Collection[str]) -> list[Finding]:
        catalog, before, self._proofs = site.catalog, self._proofs, {}
        are_fixtures_touched = _touches(changed, self.settings.fixtures_root)
        for contract in catalog.contracts:
            names = (name for release in contract.releases for name in catalog.registry.reach(release.address.name))
            folders = catalog.fixture_folders.get(contract, [])
            inputs = (
                [(catalog.registry.documents.get(name), name in catalog.registry.faults) for name in names],
                folders,
            )
            known_inputs, findings = before.get(contract.ref, (None, []))
            if (
                findings
                or inputs != known_inputs
                or (are_fixtures_touched and any(_touches(changed, f) for f in folders))
            ):
                prove(catalog, [contract], findings := [])
            self._proofs[contract.ref] = inputs, findings
        return [finding for _, findings in self._proofs.values() for finding in findings]


def _summaries(site: Site) -> dict[str, Summary]:
    """A summary needs no examples, so the fixtures are not read for it."""
    proofs = (Proof(contract, site.catalog.registry.validator(contract.address), []) for contract in site.published)
    return {proof.contract.ref: summary(Composer(site, proof).page()) for proof in proofs}


def _touches(changed: Collection[str], folder: str) -> bool:
    folder = os.path.realpath(folder) + os.sep
    return any(path.startswith(folder) or folder.startswith(path + os.sep) for path in changed)
