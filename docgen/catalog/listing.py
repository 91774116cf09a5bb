"""The catalog file, which lists the contracts, and the file of deprecations."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from docgen.catalog.contracts import COMPATIBILITIES, Address, Contract, Deprecation, Release, unfitness
from docgen.catalog.file_names import FileName, names_its_version
from docgen.catalog.forms import NAME, OPTIONAL_TEXT, TEXT, Form, list_of, record
from docgen.catalog.versions import Major, VersionName, parse_version, version_order
from docgen.findings import Finding, Problem
from docgen.sources.folders import shown
from docgen.sources.source import Source
from docgen.spelling import did_you_mean, typo_of
from docgen.values import Json, Pointer, quote

_ENTRY_KEYS = {
    "id": TEXT,
    "schema": TEXT,
    **dict.fromkeys(("version", "owner", "status", "compatibility"), OPTIONAL_TEXT),
    "visibility": NAME | {"title": 'a word such as "public" or "internal"'},
    "adr": {"type": ["string", "array", "null"], "title": "text in quotes or a list"},
}
_DEPRECATION_KEYS = {"id": TEXT, **dict.fromkeys(("replacement", "since", "removeAfter", "reason"), OPTIONAL_TEXT)}

_Faults = Iterator[tuple[Pointer, str]]


class _Records:
    """A file that holds a list of records under one key. A record may have keys of the team's own."""

    def __init__(self, key: str, fields: dict[str, Json], *required: str) -> None:
        self._key = key
        self._fields = fields
        self._file_form = Form(Problem.BAD_CATALOG, record({key: list_of({})}, key, is_open=True))
        self._record_form = Form(Problem.BAD_CATALOG, record(fields, *required, is_open=True))

    def read(self, source: Source, findings: list[Finding]) -> Iterator[tuple[int, Json]]:
        """The sound ones, each with its index."""
        if faults := self._file_form.faults(source, (), source.value):
            is_schema = isinstance(source.value, dict) and "$schema" in source.value
            hint = "; a schema of this name needs .schema before its extension" if is_schema else ""
            findings += (fault._replace(message=fault.message + hint) for fault in faults)
            return
        for index, value in enumerate(source.value[self._key]):
            pointer = (self._key, index)
            faults = self._record_form.faults(source, pointer, value)
            for key, meant in self._typos(value):
                message = f'unknown key "{key}"; did you mean "{meant}"?'
                faults.append(source.finding(Problem.BAD_CATALOG, (*pointer, key), message))
            findings += faults
            if not faults:
                yield index, value

    def _typos(self, value: Json) -> Iterator[tuple[str, str]]:
        if not isinstance(value, dict):
            return
        for key in value:
            if key in self._fields:
                continue
            meant = key.strip() if key.strip() in self._fields else typo_of(key.strip(), self._fields)
            # Beside "id", a "uid" is a key of the team's own.
            if meant and (meant not in value or len(meant) > 3):
                yield key, meant


_CONTRACTS = _Records("contracts", _ENTRY_KEYS, "id", "schema")
_DEPRECATIONS = _Records("deprecations", _DEPRECATION_KEYS, "id")


def listed_contracts(source: Source, names: Collection[str], findings: list[Finding]) -> list[Contract]:
    """`names` are the files of the schemas folder, among which each contract finds its earlier releases."""
    contracts = []
    for index, entry in _CONTRACTS.read(source, findings):
        address = _address(entry["schema"], names)
        faults = list(_faults_of_entry(entry, address, names))
        for location, complaint in faults:
            findings.append(source.finding(Problem.BAD_CATALOG, ("contracts", index, *location), complaint))
        if not faults:
            contracts.append(_contract(entry, index, address))
    _add_earlier_releases(contracts, names)
    return contracts


def _address(written: str, names: Collection[str]) -> Address:
    if written in names:
        return Address(written)
    name, _, pointer = written.partition("#")
    return Address(shown(name.replace("\\", "/")), pointer)


def _contract(entry: Json, index: int, address: Address) -> Contract:
    def fact(key: str) -> str:
        return (entry.get(key) or "").strip()

    file_name = FileName.of(address.name)
    version = parse_version(entry.get("version") or "")
    if version.major is None:
        version = VersionName(file_name.major, file_name.version)
    decisions = entry.get("adr") or []
    if isinstance(decisions, str):
        decisions = [decisions]
    return Contract(
        id=entry["id"],
        major=version.major,
        version=version.full,
        address=address,
        namespace=_namespace(entry["id"], address.name),
        owner=fact("owner"),
        visibility=fact("visibility"),
        status=fact("status"),
        compatibility=fact("compatibility"),
        decisions=tuple(map(str, decisions)),
        entry=index,
    )


def _namespace(contract_id: str, name: str) -> str:
    """The folder of its schema, if the id starts with that; or else the id's first part."""
    folder = name.rpartition("/")[0].replace("/", ".")
    if contract_id.startswith(f"{folder}."):
        return folder
    first, dot, _ = contract_id.partition(".")
    return first if dot else ""


def _add_earlier_releases(contracts: list[Contract], names: Collection[str]) -> None:
    """The files of the same stem and major with a lower version, unless they are listed themselves."""
    listed = {contract.address for contract in contracts}
    releases: dict[tuple[str, Major | None], list[tuple[str, str]]] = defaultdict(list)
    for name in names:
        file_name = FileName.of(name)
        if file_name.version:
            releases[file_name.id, file_name.major].append((file_name.version, name))
    for contract in contracts:
        earlier = []
        for version, name in releases.get((FileName.of(contract.address.name).id, contract.major), ()):
            address = Address(name, contract.address.pointer)
            is_lower = not contract.version or version_order(version) < version_order(contract.version)
            if is_lower and address not in listed:
                earlier.append(Release(version, address))
        contract.earlier = tuple(sorted(earlier, key=lambda release: version_order(release.version)))
    _keep_histories_apart(contracts)


def _keep_histories_apart(contracts: list[Contract]) -> None:
    """An earlier release has the visibility of the next listed one, as 1.0 is public beside an internal draft 1.2."""
    with_history = [contract for contract in contracts if contract.earlier and contract.version]
    successors: dict[Address, Contract] = {}
    for contract in sorted(with_history, key=lambda contract: version_order(contract.version)):
        own = []
        for release in contract.earlier:
            successor = successors.setdefault(release.address, contract)
            if successor.version == contract.version or _visibility(successor) == _visibility(contract):
                own.append(release)
        contract.earlier = tuple(own)


def _visibility(contract: Contract) -> str:
    return contract.visibility.lower() or "public"


def _faults_of_entry(entry: Json, address: Address, names: Collection[str]) -> _Faults:
    name, pointer = address
    if pointer and not pointer.startswith("/"):
        yield ("schema",), f'{quote(pointer)} is no JSON Pointer; write one such as "#/$defs/Order"'
    if why := unfitness(entry["id"]):
        yield ("id",), why
    if name not in names:
        yield ("schema",), f"{quote(entry['schema'], 200)} is no schema file in the folder" + did_you_mean(name, names)
    if version := entry.get("version"):
        if not parse_version(version).full:
            yield ("version",), f'the version {quote(version)} is not of the form "1.2.0"'
        elif _is_at_odds(version, name):
            yield ("version",), f"the version {version} is at odds with the file name {name}"
    promise = entry.get("compatibility")
    if promise and promise.strip().lower() not in COMPATIBILITIES:
        yield ("compatibility",), f"compatibility is {quote(promise)}; use one of {', '.join(COMPATIBILITIES)}"


def _is_at_odds(version: str, name: str) -> bool:
    """A folder such as `v2/` may be the version of something else, so only `.v2` in the name is held against it."""
    file_name = FileName.of(name)
    has_other_major = file_name.major != parse_version(version).major
    has_other_version = bool(file_name.version) and version_order(file_name.version) != version_order(version)
    return (has_other_major or has_other_version) and names_its_version(name)


def deprecations(source: Source, findings: list[Finding]) -> dict[str, Deprecation]:
    """By the id, or the `id@major`, that each one names."""
    found = {}
    for index, entry in _DEPRECATIONS.read(source, findings):
        found[entry["id"]] = Deprecation(
            replacement=entry.get("replacement") or "",
            since=entry.get("since") or "",
            remove_after=entry.get("removeAfter") or "",
            reason=entry.get("reason") or "",
            entry=index,
        )
    return found
