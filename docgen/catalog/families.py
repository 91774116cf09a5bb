"""Gathers the releases that were found into contracts: one for each id and major."""

from collections import defaultdict
from collections.abc import Iterator

from docgen.catalog.contracts import Address, Contract, PassedOver, Release, unfitness
from docgen.catalog.discovery import Discovery
from docgen.catalog.files import Files
from docgen.catalog.found import Found
from docgen.catalog.versions import Major, Order, version_order
from docgen.findings import Finding, InputError, Problem


def contracts_of(found: list[Found], discovery: Discovery, files: Files, findings: list[Finding]) -> Iterator[Contract]:
    families: dict[tuple[str, Major | None], list[Found]] = defaultdict(list)
    for each in found:
        why = unfitness(each.id)
        # A withheld contract has no page to name, and left out it would withhold no fixture and no decision.
        if why and discovery.settings.publishes(each.visibility):
            message = f"{why}; give it another `id` in [[contracts]], or add the file to `exclude`"
            findings.append(Finding(Problem.BAD_NAME, files.path(each.address.name), 1, message, each.id))
        else:
            families[each.id, each.version.major].append(each)
    for family in families.values():
        releases: dict[object, Found] = {}
        for each in sorted(family, key=_release_order):
            first = releases.setdefault(_release_order(each), each)
            if first is each:
                continue
            file = files.path(each.address.name)
            if _are_copies(files, first.address, each.address):
                discovery.passed_over[each.address.name] = PassedOver(file, f"it is a copy of {first.address}")
                discovery.copied.add(first.address.name)
                visibility = min(first.visibility, each.visibility, key=discovery.settings.openness)
                releases[_release_order(each)] = first._replace(visibility=visibility)
            else:
                message = f"{each.address} and {first.address} are the same version of {each.id}; exclude or rename one"
                findings.append(Finding(Problem.BAD_NAME, file, 1, message, each.id))
        yield _contract(list(releases.values()), discovery)


def _release_order(found: Found) -> tuple[bool, Order | tuple[()]]:
    """A file with no full version, such as `step.v1.json`, is the current release."""
    if found.version.full:
        return False, version_order(found.version.full)
    return True, ()


def _are_copies(files: Files, one: Address, other: Address) -> bool:
    """People keep one schema both as JSON and as YAML."""
    try:
        return one.pointer == other.pointer and files.source(one.name).value == files.source(other.name).value
    except InputError:
        return False


def _contract(releases: list[Found], discovery: Discovery) -> Contract:
    *earlier, current = releases
    entry = discovery.entries[current.entry]
    # The page tells of the earlier releases, so one that is not public withholds it.
    visibilities = [each.visibility for each in reversed(releases)]
    return Contract(
        id=current.id,
        major=current.version.major,
        version=current.version.full,
        address=current.address,
        earlier=tuple(Release(each.version.full, each.address) for each in earlier),
        namespace=current.namespace,
        owner=entry.owner,
        visibility=min(visibilities, key=discovery.settings.openness) if earlier else current.visibility,
        status=entry.status,
        compatibility=entry.compatibility,
        api_use=current.api_use,
        entry=current.entry,
        names=current.names,
        kept_in=current.kept_in,
    )
