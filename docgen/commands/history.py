"""`docgen history`: the earlier versions that only git has, each saved as the file of an earlier release."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.api.descriptions import describe, is_description
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.file_names import FileName
from docgen.catalog.patterns import Pattern
from docgen.catalog.settings import Settings
from docgen.catalog.versions import parse_version, version_order
from docgen.findings import Finding, InputError, Problem, UsageError, errors
from docgen.git.renames import Revision, revisions
from docgen.git.repository import Repository
from docgen.sources.source import Source

_NOTHING_TO_SAVE = (
    "there is nothing to save: git can hold earlier versions only of a catalog file or of an API description's "
    "`info.version`, and here each file's path gives its version, or it has none"
)


class _Release(NamedTuple):
    contract: Contract
    version: str
    commit: str
    root_then: str
    """Where the catalog's root was, from the top of the repository."""
    name_then: str
    data: bytes
    pointers: list[str]
    """Those of the schemas in the file."""

    @property
    def name(self) -> str:
        """Of the file to write."""
        stem = FileName.of(self.contract.address.name).stem
        version = self.version.partition("+")[0]
        return f"{stem}.v{version}{posixpath.splitext(self.name_then)[1]}"


def save_history(settings: Settings) -> tuple[list[str], list[Finding]]:
    """The files that were written, and why others were not."""
    catalog = Catalog(settings)
    if faults := errors(catalog.findings):
        raise InputError(*faults)
    descriptions = _descriptions(catalog)
    if not catalog.listing and not descriptions:
        raise UsageError(_NOTHING_TO_SAVE)
    repository = Repository()
    if repository.is_shallow():
        raise UsageError(f"this shallow clone lacks the history; {repository.how_to_fetch_all()}")
    history = _History(catalog, repository)
    releases = history.of_listing() if catalog.listing else history.of_descriptions(descriptions)

    saved = []
    findings = []
    for release in releases:
        file = catalog.files.path(release.name)
        if file in saved:
            # A file of many contracts is found once for each of them.
            continue
        if obstacle := history.obstacle(release):
            findings.append(Finding(Problem.BAD_REFERENCE, file, 1, f"this release was not saved: {obstacle}"))
            continue
        try:
            with open(file, "xb") as stream:
                stream.write(release.data)
            saved.append(file)
        except OSError as error:
            findings.append(Finding(Problem.UNWRITABLE, file, 1, f"cannot be written: {error.strerror}"))
    return sorted(saved), findings


def _descriptions(catalog: Catalog) -> list[Contract]:
    """One contract of each API description whose version is stated inside it, and not in its path."""
    by_file = {each.address.name: each for each in catalog.contracts if each.address.pointer and each.version}
    found = []
    for name, contract in by_file.items():
        if contract.version not in name and is_description(catalog.files.source(name).value):
            found.append(contract)
    return found


class _History:
    """Finds each release that has no file yet, as it last stood under its version on the main line."""

    def __init__(self, catalog: Catalog, repository: Repository) -> None:
        self._catalog = catalog
        self._repository = repository
        self._root = repository.name_of(catalog.settings.root)
        self._known = {(each, version_order(old.version)) for each in catalog.contracts for old in each.earlier}

    def of_listing(self) -> Iterator[_Release]:
        listing_name = self._repository.name_of(self._catalog.listing_file)
        for revision in revisions(self._repository, listing_name):
            for contract_id, version, schema in _entries(revision):
                contract = self._catalog.find(f"{contract_id}@{parse_version(version).major}")
                if contract is None or not self._is_wanted(contract, version):
                    continue
                name, _, pointer = schema.partition("#")
                for root in self._roots_then(listing_name, revision, name):
                    if data := self._content(revision.commit, root, name):
                        yield _Release(contract, version, revision.commit, root, name, data, [pointer])
                        break

    def of_descriptions(self, contracts: list[Contract]) -> Iterator[_Release]:
        for contract in contracts:
            name = self._repository.name_of(self._catalog.files.path(contract.address.name))
            saved = self._saved_versions(contract)
            for revision in revisions(self._repository, name):
                try:
                    source = Source(revision.name, revision.data)
                except InputError:
                    continue
                if not is_description(source.value):
                    continue
                description = describe(source)
                major, version = parse_version(description.version)
                if major == contract.major and version not in saved and self._is_wanted(contract, version):
                    root = _moved(self._root, name, revision.name)
                    pointers = [schema.pointer for schema in description.schemas]
                    yield _Release(contract, version, revision.commit, root, revision.name, revision.data, pointers)

    def obstacle(self, release: _Release) -> str | None:
        """Why the release, among today's files, would be passed over, break the build, or not mean what it meant."""
        catalog = self._catalog
        if catalog.settings.contracts and not self._is_matched(release):
            pattern = release.name.replace(release.version, "*")
            return f'no pattern would take it for one; add "{pattern}" to the `schema` of its [[contracts]] entry'
        catalog.files.assume(release.name, release.data)
        try:
            schemas = [catalog.registry.schema(Address(release.name, pointer)) for pointer in release.pointers]
        except InputError as error:
            return error.findings[0].message
        for document in dict.fromkeys(each for schema in schemas for each in schema.documents[1:]):
            source = catalog.registry.source(document)
            if catalog.holder(document.root) is None:
                data_then = self._content(release.commit, release.root_then, document.name) or b""
                if data_then.split() != source.data.split():
                    return f"it needs {source.file}, which has changed since; save both by hand, under new names"
        return None

    def _is_wanted(self, contract: Contract, version: str) -> bool:
        """Says yes only once for each release."""
        if not contract.version or not parse_version(version).full:
            return False
        order = version_order(version)
        if (contract, order) in self._known or order >= version_order(contract.version):
            return False
        self._known.add((contract, order))
        return True

    def _saved_versions(self, description: Contract) -> set[str]:
        """Of any of the description's schemas, since each may be missing from some releases."""
        fellows = (each for each in self._catalog.contracts if each.address.name == description.address.name)
        return {release.version for contract in fellows for release in contract.earlier}

    def _is_matched(self, release: _Release) -> bool:
        """A name in the pattern would take the version in, and so give the release another id."""
        entry = self._catalog.settings.contracts[release.contract.entry or 0]
        patterns = (Pattern(text.partition("#")[0]) for text in entry.schema)
        return any(pattern.match(release.name) and not pattern.names for pattern in patterns)

    def _roots_then(self, listing_name: str, revision: Revision, schema: str) -> Iterator[str]:
        """The folder has moved with the catalog file; or it has not moved; or it is wherever the schema was."""
        yield _moved(self._root, listing_name, revision.name)
        yield self._root
        names = (entry.name for entry in self._repository.entries(revision.commit))
        roots = [name.removesuffix(schema) for name in names if name.endswith(f"/{schema}")]
        if len(roots) == 1:
            yield roots[0]

    def _content(self, commit: str, root: str, name: str) -> bytes | None:
        path = posixpath.normpath(posixpath.join(root, name))
        return None if path.startswith(("../", "/")) else self._repository.content_at(commit, path)


def _moved(folder: str, name: str, name_then: str) -> str:
    """Where the folder was, if it has moved along with a file."""
    way = posixpath.relpath(f"/{folder}", posixpath.dirname(f"/{name}"))
    return posixpath.normpath(posixpath.join(posixpath.dirname(name_then), way))


def _entries(revision: Revision) -> Iterator[tuple[str, str, str]]:
    """The id, version and schema of each contract in a past catalog file. One that was broken says nothing."""
    try:
        value = Source(revision.name, revision.data).value
    except InputError:
        return
    entries = value.get("contracts") if isinstance(value, dict) else None
    if not isinstance(entries, list):
        return
    for entry in entries:
        if isinstance(entry, dict) and all(isinstance(entry.get(key), str) for key in ("id", "version", "schema")):
            yield entry["id"], entry["version"], entry["schema"]
