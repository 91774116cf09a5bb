"""`docgen history`: each earlier catalog version in git, saved as an earlier-release file."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.file_names import FileName
from docgen.catalog.settings import Settings
from docgen.catalog.versions import parse_version, version_order
from docgen.findings import Finding, InputError, Problem, UsageError
from docgen.git import repository as git
from docgen.sources.folders import join, shown
from docgen.sources.source import Source


class _Release(NamedTuple):
    name: str
    commit: str
    name_then: str


def save_history(settings: Settings) -> tuple[list[str], list[Finding]]:
    """The files that were written, and why others were not."""
    catalog = Catalog(settings)
    if catalog.findings:
        raise InputError(*catalog.findings)
    if not catalog.listing:
        raise UsageError("history takes versions from the catalog file, and there is none")
    git.top_level()
    if git.is_shallow():
        raise UsageError(f"this shallow clone lacks the history; {git.DEEPEN}")
    saved, findings = [], []
    for release in _releases(catalog):
        file = join(settings.schemas, release.name)
        if (data := _blob(release.commit, join(settings.schemas, release.name_then))) is None:
            continue
        if why := _obstacle(catalog, release, data):
            findings.append(Finding(Problem.BAD_REFERENCE, file, 1, f"this release was not saved: {why}"))
            continue
        try:
            with open(file, "xb") as stream:
                stream.write(data)
            saved.append(file)
        except OSError as error:
            findings.append(Finding(Problem.UNWRITABLE, file, 1, f"cannot be written: {error.strerror}"))
    return sorted(saved), findings


def _blob(commit: str, path: str) -> bytes | None:
    return next(git.blobs([f"{commit}:./{shown(os.path.relpath(path))}"]))


def _releases(catalog: Catalog) -> Iterator[_Release]:
    """Each one that has no file yet, as it last stood under its version on the main line."""
    commits = (git.git("rev-list", "--first-parent", "HEAD", "--", catalog.listing_file) or b"").decode().split()
    known = {(contract, version_order(each.version)) for contract in catalog.contracts for each in contract.earlier}
    for commit in ("HEAD", *(f"{commit}^" for commit in commits)):
        for contract, version, name in _entries(catalog, _blob(commit, catalog.listing_file)):
            if (key := (contract, version_order(version))) not in known and key[1] < version_order(contract.version):
                known.add(key)
                yield _Release(
                    f"{FileName.of(contract.address.name).stem}.v{version}{posixpath.splitext(name)[1]}", commit, name
                )


def _entries(catalog: Catalog, data: bytes | None) -> Iterator[tuple[Contract, str, str]]:
    """What a past catalog file said of today's contracts. One that was broken then says nothing."""
    with suppress(InputError, KeyError, TypeError, AttributeError):
        for entry in Source(catalog.listing_file, data or b"").value["contracts"]:
            version = entry.get("version") or ""
            contract = parse_version(version).full and catalog.find(f"{entry['id']}@{version_order(version)[0]}")
            if contract and contract.version and ".." not in entry["schema"].split("/"):
                yield contract, version.partition("+")[0], entry["schema"]


def _obstacle(catalog: Catalog, release: _Release, data: bytes) -> str:
    """Why the release, among today's files, would break the build or not mean what it meant."""
    catalog.files.assume(release.name, data)
    try:
        documents = catalog.registry.schema(Address(release.name)).documents
    except InputError as error:
        return error.findings[0].message
    for source in (catalog.registry.source(each) for each in documents[1:] if catalog.holder(each.root) is None):
        if (_blob(release.commit, source.file) or b"").split() != source.data.split():
            return f"it needs {source.file}, which has changed since; save both by hand, under new names"
    return ""
