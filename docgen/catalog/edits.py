"""Takes the edit of one schema into a catalog that has been read, so that the preview need not read it all again."""

from docgen.catalog.api.descriptions import is_description
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.recognition import is_catalog, is_data
from docgen.catalog.registry import FarReachingEditError
from docgen.findings import errors
from docgen.sources.folders import file_identity


def take_edit(catalog: Catalog, name: str) -> list[Contract]:
    """Read the file of a contract again, and return the contracts that need the file.

    Returns none if the edit may change the list of contracts or their links. The catalog must be read anew then.
    """
    if not _is_one_published_contract(catalog, name) or not _holds_plain_schema(catalog, name):
        return []
    # Whether a file is passed over as a copy depends on what the other one holds.
    if errors(catalog.findings) or name in catalog.copied or _has_second_name(catalog, name):
        return []
    try:
        affected = catalog.registry.take_edit(name)
    except FarReachingEditError:
        return []
    if not _holds_plain_schema(catalog, name):
        return []
    return [contract for each in affected for contract in catalog.by_file.get(each, ())]


def _is_one_published_contract(catalog: Catalog, name: str) -> bool:
    """An edit may make a withheld contract an alias, and so withhold another file."""
    contracts = catalog.by_file.get(name, set())
    addresses = {release.address for contract in contracts for release in contract.releases}
    in_file = [address for address in addresses if address.name == name]
    return in_file == [Address(name)] and all(map(catalog.is_published, contracts))


def _holds_plain_schema(catalog: Catalog, name: str) -> bool:
    document = catalog.registry.documents.get(name)
    if document is None:
        return False
    return not (is_data(document.value) or is_description(document.value) or is_catalog(document.value))


def _has_second_name(catalog: Catalog, name: str) -> bool:
    """Under the name that a symbolic link gives it, the file is another document."""
    identities = [file_identity(catalog.files.path(each)) for each in catalog.registry.documents]
    return identities.count(file_identity(catalog.files.path(name))) > 1
