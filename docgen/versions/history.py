"""`docgen history`: each earlier catalog version in git, saved as an earlier-release file."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress

from docgen.findings import Finding, InputError, Problem, UsageError
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import VERSION, Contract, FileName, version_order
from docgen.reading.folders import join, shown
from docgen.reading.settings import Settings
from docgen.reading.sources import Source
from docgen.versions import git


def save_history(settings: Settings) -> tuple[list[str], list[Finding]]:
    """The files that were written, and those that could not be."""
    catalog = Catalog(settings)
    if catalog.findings:
        raise InputError(*catalog.findings)
    if not catalog.listing:
        raise UsageError("history takes versions from the catalog file, and there is none")
    git.top_level()
    if git.is_shallow():
        raise UsageError(f"this shallow clone lacks the history; {git.DEEPEN}")
    releases = dict(_releases(catalog))
    saved, findings = [], []
    for file, data in zip(releases, git.blobs(releases.values()), strict=True):
        try:
            if data is not None:
                with open(file, "xb") as stream:
                    stream.write(data)
                saved.append(file)
        except OSError as error:
            findings.append(Finding(Problem.UNWRITABLE, file, 1, f"cannot be written: {error.strerror}"))
    return sorted(saved), findings


def _in_git(commit: str, path: str) -> str:
    return f"{commit}:./{shown(os.path.relpath(path))}"


def _releases(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """For each missing file, the schema as it last stood under that version on the main line."""
    root, listing = catalog.settings.schemas, catalog.listing_file
    commits = (git.git("rev-list", "--first-parent", "HEAD", "--", listing) or b"").decode().split()
    last_commits = ["HEAD", *(f"{commit}^" for commit in commits)]
    known = {
        (contract, version_order(release.version)) for contract in catalog.contracts for release in contract.earlier
    }
    for commit in last_commits:
        for contract, version, name in _entries(catalog, next(git.blobs([_in_git(commit, listing)]))):
            if (key := (contract, version_order(version))) not in known and key[1] < version_order(contract.version):
                known.add(key)
                file = f"{FileName.of(contract.name).stem}.v{version}{posixpath.splitext(name)[1]}"
                yield join(root, file), _in_git(commit, join(root, name))


def _entries(catalog: Catalog, data: bytes | None) -> Iterator[tuple[Contract, str, str]]:
    """What a past catalog file said of today's contracts. One that was broken then says nothing."""
    with suppress(InputError, KeyError, TypeError, AttributeError):
        for entry in Source(catalog.listing_file, data or b"").value["contracts"]:
            version = entry.get("version") or ""
            contract = VERSION.fullmatch(version) and catalog.find(f"{entry['id']}@{version_order(version)[0]}")
            if contract and contract.version and ".." not in entry["schema"].split("/"):
                yield contract, version.partition("+")[0], entry["schema"]
