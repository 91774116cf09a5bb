"""The schemas that an API description holds."""

from typing import NamedTuple

from docgen.catalog.contracts import ApiUse
from docgen.findings import Finding
from docgen.sources.source import Source
from docgen.values import Json, json_pointer


class ApiSchema(NamedTuple):
    name: str
    pointer: str
    use: ApiUse


class Description(NamedTuple):
    version: str
    """`info.version`, as it is written."""
    schemas: list[ApiSchema]
    warnings: list[Finding]
    """One for each part that is passed over."""


def is_description(value: Json) -> bool:
    return isinstance(value, dict) and isinstance(value.get("openapi"), str) and "info" in value


def describe(source: Source) -> Description:
    """Of a source whose value `is_description`."""
    names = source.value.get("components", {}).get("schemas", {})
    schemas = [ApiSchema(name, json_pointer(("components", "schemas", name)), ApiUse()) for name in names]
    return Description(str(source.value["info"].get("version", "")), schemas, [])
