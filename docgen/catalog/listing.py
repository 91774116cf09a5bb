"""Which contracts there are: as the catalog file lists them, or as the file names say."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from docgen.catalog.contracts import (
    COMPATIBILITIES,
    VERSION,
    Address,
    Contract,
    Deprecation,
    FileName,
    Release,
    is_fit_id,
    version_order,
)
from docgen.catalog.records import Form
from docgen.findings import Finding, Problem
from docgen.sources.folders import join, shown
from docgen.sources.source import Source
from docgen.spelling import did_you_mean
from docgen.values import Json, Pointer, quote

_FACTS = ("owner", "visibility", "status", "compatibility")
_ENTRY = Form(
    Problem.BAD_CATALOG,
    dict.fromkeys(("id", "version", "schema", *_FACTS), (str,)) | {"adr": (str, list)},
    required=("id", "schema"),
    allows_other_keys=True,
)
_DEPRECATION_KEYS = ("replacement", "since", "removeAfter", "reason")
_DEPRECATION = Form(Problem.BAD_CATALOG, dict.fromkeys(("id", *_DEPRECATION_KEYS), (str,)), ("id",), True)
_UNFIT = 'is unfit for a file name: it must not hold < > : " / \\ | ? *, or start or end with a dot'

Family = dict[tuple[str, int | None], list[Release]]


def _families(names: Collection[str]) -> Family:
    """The files of each stem and major: oldest first, and last any without a full version."""
    families: Family = defaultdict(list)
    for name in names:
        stem, major, version = FileName.of(name)
        families[stem.replace("/", "."), major].append(Release(version, Address(name)))
    for releases in families.values():
        if len(releases) > 1:
            releases.sort(key=lambda release: (0, version_order(release.version)) if release.version else (1,))
    return families


def from_file_names(root: str, names: Collection[str], findings: list[Finding]) -> Iterator[Contract]:
    for (contract_id, major), releases in _families(names).items():
        *earlier, current = releases
        if not is_fit_id(contract_id):
            message = f"the id {quote(contract_id)} {_UNFIT}; rename the file"
            findings.append(Finding(Problem.BAD_CATALOG, join(root, current.address.name), 1, message))
            continue
        for one, other in zip(earlier, releases[1:], strict=True):
            if one.version == other.version:
                message = f"this file and {other.address} are the same version of {contract_id}; remove or rename one"
                findings.append(Finding(Problem.BAD_CATALOG, join(root, one.address.name), 1, message))
        yield Contract(contract_id, major, *current, tuple(release for release in earlier if release.version))


def from_catalog(source: Source, names: Collection[str], findings: list[Finding]) -> Iterator[Contract]:
    families = _families(names)
    for index, entry in _records(source, "contracts", _ENTRY, findings):
        name, pointer = entry["schema"], ""
        if name not in names:
            name, _, pointer = name.partition("#")
            name = shown(name.replace("\\", "/"))
        version, file_name = entry.get("version") or "", FileName.of(name)
        if faults := [*_faults_of_entry(entry, name, file_name, names)]:
            findings += (source.finding(Problem.BAD_CATALOG, ("contracts", index, *at), why) for at, why in faults)
            continue
        version = version or file_name.version
        major = version_order(version)[0] if version else file_name.major
        earlier = [
            Release(release.version, Address(release.address.name, pointer))
            for release in families.get((file_name.stem.replace("/", "."), major), ())
            if release.version and (not version or version_order(release.version) < version_order(version))
        ]
        adr = entry.get("adr") or []
        decisions = (adr,) if isinstance(adr, str) else tuple(map(str, adr))
        owner, visibility, status, compatibility = ((entry.get(fact) or "").strip() for fact in _FACTS)
        yield Contract(
            entry["id"],
            major,
            version,
            Address(name, pointer),
            tuple(earlier),
            owner,
            visibility,
            status,
            compatibility,
            decisions,
            index,
        )


def _faults_of_entry(
    entry: Json, name: str, file_name: FileName, names: Collection[str]
) -> Iterator[tuple[Pointer, str]]:
    version = entry.get("version")
    if not is_fit_id(entry["id"]):
        yield ("id",), f"the id {quote(entry['id'])} {_UNFIT}"
    if name not in names:
        yield ("schema",), f"{quote(entry['schema'], 200)} is no schema file in the folder" + did_you_mean(name, names)
    if version and not VERSION.fullmatch(version):
        yield ("version",), f'the version {quote(version)} is not of the form "1.2.0"'
    elif version and (
        file_name.major not in (None, version_order(version)[0])
        or (file_name.version and version_order(file_name.version) != version_order(version))
    ):
        yield ("version",), f"the version {version} is at odds with the file name {name}"
    if (promise := entry.get("compatibility")) and promise.strip().lower() not in COMPATIBILITIES:
        yield ("compatibility",), f"compatibility is {quote(promise)}; use one of {', '.join(COMPATIBILITIES)}"


def deprecations(source: Source, findings: list[Finding]) -> dict[str, Deprecation]:
    """By the id, or the `id@major`, that each one names."""
    found = {}
    for index, entry in _records(source, "deprecations", _DEPRECATION, findings):
        replacement, since, remove_after, reason = (entry.get(key) or "" for key in _DEPRECATION_KEYS)
        found[entry["id"]] = Deprecation(replacement, since, remove_after, reason, index)
    return found


def _records(source: Source, key: str, form: Form, findings: list[Finding]) -> Iterator[tuple[int, Json]]:
    if faults := [*Form(form.code, {key: (list,)}, (key,), True).faults(source, (), source.value)]:
        hint = "; a schema of this name needs .schema before its extension" if b'"$schema"' in source.data else ""
        findings += (fault._replace(message=fault.message + hint) for fault in faults)
        return
    for index, record in enumerate(source.value[key]):
        if faults := [*form.faults(source, (key, index), record)]:
            findings += faults
        else:
            yield index, record
