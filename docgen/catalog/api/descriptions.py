"""The schemas that an API description holds."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from docgen.catalog.api.asyncapi import AsyncApiReader
from docgen.catalog.api.dialects import ASYNCAPI, Dialect, dialect_of
from docgen.catalog.api.inventory import Inventory, Item
from docgen.catalog.api.openapi import OpenApiReader
from docgen.catalog.api.places import Links, Read
from docgen.catalog.contracts import Address, ApiUse
from docgen.findings import Finding
from docgen.sources.source import Source
from docgen.values import Json, json_pointer


class ApiSchema(NamedTuple):
    name: str
    """Fit for a file name, and unlike any other of its description, even in another letter case."""
    pointer: str
    use: ApiUse
    file: str
    """The name of the file that `pointer` leads into, which is another than the description's if a `$ref` led there."""
    dialect: Dialect
    kept_in: Address | None
    """The file that a named schema is only a `$ref` to."""

    @property
    def address(self) -> Address:
        return Address(self.file, self.pointer)


class Description(NamedTuple):
    version: str
    """`info.version`, as it is written."""
    schemas: list[ApiSchema]
    warnings: list[Finding]
    """One for each part that is passed over."""


class _Described(NamedTuple):
    name: str
    others: dict[str, Source | None]
    """The other files from which it was made."""
    description: Description


_DESCRIBED: WeakKeyDictionary[Source, _Described] = WeakKeyDictionary()


def is_description(value: Json) -> bool:
    return dialect_of(value) is not None


def describe(
    source: Source, name: str = ".", read: Read = lambda _: None, withheld: frozenset[Address] = frozenset()
) -> Description:
    """Of a source whose value `is_description`. With its `name` and `read`, a `$ref` may lead into another file.

    A message whose payload is `withheld` passes neither its channel nor its examples on to other schemas.
    """
    known = None if withheld else _DESCRIBED.get(source)
    if known and known.name == name and all(read(file) is other for file, other in known.others.items() if file):
        return known.description
    links = Links(name, source, read)
    inventory = Inventory(links)
    dialect = dialect_of(source.value)
    if dialect is ASYNCAPI:
        AsyncApiReader(inventory, withheld).read()
    elif dialect:
        OpenApiReader(inventory, dialect).read()
    version = links.root.at("info").get("version")
    schemas = [_api_schema(item) for item in inventory.items]
    description = Description("" if version is None else str(version), schemas, list(inventory.warnings))
    others = {file: other for file, other in links.sources.items() if file != name}
    if not withheld:
        _DESCRIBED[source] = _Described(name, others, description)
    return description


def _api_schema(item: Item) -> ApiSchema:
    examples = tuple((name, pointer) for pointer, name in item.examples.items())
    use = ApiUse(tuple(item.operations), examples)
    return ApiSchema(item.name, json_pointer(item.place.pointer), use, item.place.file, item.dialect, item.kept_in)
