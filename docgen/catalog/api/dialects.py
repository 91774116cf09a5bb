"""The dialects of JSON Schema in API descriptions, and how each is respelt as a plain draft."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.mending import Mend
from docgen.catalog.subschemas import subschemas
from docgen.editing import REMOVED
from docgen.schema.drafts import Draft
from docgen.values import Json

_EXCLUSIVE_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_COMBINERS = frozenset({"allOf", "anyOf", "oneOf"})


class Dialect(NamedTuple):
    draft: Draft
    """The one in which it is respelt."""
    nullable: str = ""
    """The keyword that lets a `type` take null. The dialects that have one also have draft 4's exclusive bounds."""
    has_formats: bool = False
    """Whether a schema may stand in a wrapper, `{"schemaFormat": ..., "schema": ...}`."""


# Draft 7 ignores the rules beside a `$ref`, as these three do.
OPENAPI_2 = Dialect(Draft.V7, nullable="x-nullable")
OPENAPI_3_0 = Dialect(Draft.V7, nullable="nullable")
ASYNCAPI = Dialect(Draft.V7, has_formats=True)
OPENAPI_3_1 = Dialect(Draft.V2020)


def dialect_of(value: Json) -> Dialect | None:
    """Of the schemas in an API description; None for any other value."""
    if not isinstance(value, dict) or not isinstance(value.get("info"), dict):
        return None
    if _version(value, "swagger").startswith("2"):
        return OPENAPI_2
    if _version(value, "asyncapi"):
        return ASYNCAPI
    openapi = _version(value, "openapi")
    if openapi == "3" or openapi.startswith("3.0"):
        return OPENAPI_3_0
    if openapi:
        return Dialect(Draft.named(str(value.get("jsonSchemaDialect"))) or Draft.V2020)
    return None


def _version(description: dict[str, Json], key: str) -> str:
    """YAML makes a number of `swagger: 2.0`."""
    version = description.get(key)
    if isinstance(version, dict | list):
        return ""
    return str(version) if str(version)[:1].isdecimal() else ""


def dialect_of_format(schema_format: Json) -> Dialect | None:
    """By AsyncAPI's `schemaFormat`; None for another language, such as Avro."""
    if schema_format is None:
        return ASYNCAPI
    media_type, _, parameters = str(schema_format).lower().partition(";")
    version = parameters.partition("version=")[2].strip('" ')
    if media_type.startswith("application/vnd.aai.asyncapi"):
        return ASYNCAPI
    if media_type.startswith("application/vnd.oai.openapi"):
        return OPENAPI_3_1 if version >= "3.1" else OPENAPI_3_0
    if media_type.startswith("application/schema+"):
        return Dialect(Draft.named(version) or Draft.V7)
    return None


def is_wrapper(value: Json) -> bool:
    """Whether it is what AsyncAPI 3 calls a Multi Format Schema Object."""
    return isinstance(value, dict) and "schema" in value and ("schemaFormat" in value or len(value) == 1)


def respellings(schema: Json, dialect: Dialect) -> Iterator[Mend]:
    """What makes plain JSON Schema of it. No subschema moves, so every pointer still holds."""
    for pointer, subschema, draft in subschemas(schema, dialect.draft):
        for mend in _of_subschema(subschema, dialect, draft):
            yield mend._replace(pointer=(*pointer, *mend.pointer))


def _of_subschema(schema: dict[str, Json], dialect: Dialect, draft: Draft) -> Iterator[Mend]:
    if "example" in schema:
        yield from _example(schema)
    if str(schema.get("$schema")).startswith("https://spec.openapis.org/"):
        yield Mend(("$schema",), REMOVED)
    if not dialect.nullable:
        return
    if draft is not Draft.V4:
        yield from _exclusive_bounds(schema)
    if schema.get("type") == "file":
        schema = schema | {"type": "string"}
        yield Mend(("type",), "string")
        yield Mend(("format",), "binary")
    if dialect.nullable in schema:
        yield from _nullable(schema, dialect.nullable)


def _example(schema: dict[str, Json]) -> Iterator[Mend]:
    others = schema.get("examples")
    if not isinstance(others, list):
        others = []
    yield Mend(("example",), REMOVED)
    yield Mend(("examples",), [*others, schema["example"]])


def _exclusive_bounds(schema: dict[str, Json]) -> Iterator[Mend]:
    for exclusive, inclusive in _EXCLUSIVE_BOUNDS.items():
        if schema.get(exclusive) is True and inclusive in schema:
            yield Mend((exclusive,), schema[inclusive])
            yield Mend((inclusive,), REMOVED)
        elif isinstance(schema.get(exclusive), bool):
            yield Mend((exclusive,), REMOVED)


def _nullable(schema: dict[str, Json], keyword: str) -> Iterator[Mend]:
    """OpenAPI 3.0.3: it adds null to the `type` beside it, and every other rule may still reject null."""
    if schema[keyword] is not True:
        complaint = "" if schema[keyword] is False else "must be true or false; it is ignored"
        yield Mend((keyword,), REMOVED, complaint)
        return
    obstacle = _obstacle_to_null(schema)
    yield Mend((keyword,), REMOVED, obstacle and f"has no effect {obstacle}")
    types = schema.get("type")
    if isinstance(types, str):
        types = [types]
    if isinstance(types, list) and "null" not in types and not obstacle:
        yield Mend(("type",), [*types, "null"])


def _obstacle_to_null(schema: dict[str, Json]) -> str:
    if "$ref" in schema:
        return "beside $ref; make the schema that it refers to nullable"
    if isinstance(schema.get("enum"), list) and None not in schema["enum"]:
        return "while the enum beside it lacks null; add null to the enum"
    if "type" not in schema and not _COMBINERS.isdisjoint(schema):
        return "without a type beside it; null is accepted only if the subschemas accept it"
    return ""
