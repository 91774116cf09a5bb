"""The files of the site between two edits, each rendered when it is first asked for."""

import posixpath
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.findings import Finding, InputError, errors, fatal
from docgen.pages.contract import compose
from docgen.pages.faulty import faulty_page
from docgen.preview.summaries import Summaries
from docgen.preview.validations import Validations
from docgen.render.renderer import File, Renderer


class LiveFile(NamedTuple):
    data: bytes
    errors: list[Finding]
    """Those in the schemas and fixtures of its own contract."""


class _Files:
    """Takes files from the renderer only as far as the one that is asked for, which is mostly the first."""

    def __init__(self, files: Iterator[File], own_errors: list[Finding]) -> None:
        self._rest = files
        self._own_errors = own_errors
        self._rendered: dict[str, bytes] = {}
        self._faults: tuple[Finding, ...] = ()

    def get(self, wanted: str) -> LiveFile | None:
        while wanted not in self._rendered:
            if self._faults:
                raise InputError(*self._faults)
            try:
                name, data = next(self._rest)
            except StopIteration:
                return None
            except InputError as error:
                self._faults = tuple(error.findings)
            else:
                self._rendered[name] = data
        return LiveFile(self._rendered[wanted], self._own_errors)


class Edition:
    """Its methods raise InputError if a template of the user's fails."""

    def __init__(self, renderer: Renderer, validations: Validations, summaries: Summaries) -> None:
        self.renderer = renderer
        self._validations = validations
        self._summaries = summaries
        self._fixed_files = dict(renderer.fixed_files())
        self._contract_files = lru_cache(maxsize=8)(self._files_of)

    def file(self, name: str) -> LiveFile | None:
        if name in self._fixed_files:
            return LiveFile(self._fixed_files[name], [])
        if name in Renderer.CATALOG_FILES:
            return self._catalog_files.get(name)
        catalog = self.renderer.site.catalog
        contract = catalog.find(_slug_in(name))
        if contract and catalog.is_published(contract):
            return self._contract_files(contract).get(name)
        return None

    def forget_catalog_files(self) -> None:
        vars(self).pop("_catalog_files", None)

    @cached_property
    def _catalog_files(self) -> _Files:
        summaries = self._summaries.of_published(self._validations.is_faulty)
        return _Files(self.renderer.catalog_files(summaries), [])

    def _files_of(self, contract: Contract) -> _Files:
        site = self.renderer.site
        validation = self._validations.of(site.catalog, contract)
        if faults := fatal(validation.findings):
            raise InputError(*faults)
        if validation.sound:
            files = self.renderer.contract_files([each.page for each in compose(site, validation.sound)])
        else:
            files = self.renderer.faulty_files([faulty_page(site.catalog, each) for each in validation.faulty])
        return _Files(files, errors(site.settings.unwaived(validation.findings)))


def _slug_in(name: str) -> str:
    """That of the contract whose file this would be; empty if it would be no contract's."""
    match name.split("/"):
        case ["contracts" | "bundles", file]:
            return posixpath.splitext(file)[0]
        case ["examples", slug, _]:
            return slug
    return ""
