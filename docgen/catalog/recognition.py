"""Tells a schema from plain data, such as `package.json`, by what the file holds."""

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.spelling import typo_of
from docgen.validation.engine import is_schema
from docgen.values import Json

CATALOG_STEMS = ("catalog", "catalogue")
_JSON_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
_MAPS_OF_SCHEMAS = ("properties", "patternProperties", *drafts.DEFINITIONS)


def is_data(value: Json) -> bool:
    """Whether it is plainly no schema. In doubt it is one, so that a schema with a fault is reported, not dropped.

    Any JSON object is a schema by the letter. One is data if it has keys that are no keywords, and no keyword that is
    used as schemas use it: `{"name": "shop", "type": "module"}` is data, but `{"type": "strng"}` is a faulty schema.
    """
    if not isinstance(value, dict):
        return not isinstance(value, bool)
    declared = value.get("$schema")
    if isinstance(declared, str) and (Draft.named(declared) or "json-schema.org" in declared):
        return False
    foreign = [key for key in value if _is_foreign(key, value[key])]
    if not foreign:
        return False
    if isinstance(value.get("type"), str) and not _is_meant_as_type(value["type"]):
        return True
    if _has_schema_structure(value):
        return False
    rules = [key for key in drafts.RULES.intersection(value) if _is_used_as_keyword(key, value[key])]
    return len(rules) < len(foreign)


def is_catalog(value: Json) -> bool:
    """Whether it has the form of our catalog file."""
    entries = value.get("contracts") if isinstance(value, dict) else None
    return isinstance(entries, list) and any(isinstance(entry, dict) and "schema" in entry for entry in entries)


def _is_foreign(key: str, argument: Json) -> bool:
    if key == "id":
        return not isinstance(argument, str)
    if key == "dependencies":
        return not isinstance(argument, dict) or any(isinstance(each, str) for each in argument.values())
    return key not in drafts.KEYWORDS and not key.startswith(("x-", "$"))


def _is_used_as_keyword(key: str, argument: Json) -> bool:
    """`"items": [1, 2]` is a list of things."""
    if key == "items" and isinstance(argument, list):
        return not any(map(is_data, argument))
    return key != "dependencies" and any(is_schema({key: argument}, draft) for draft in (Draft.V2020, Draft.V4))


def _is_meant_as_type(name: str) -> bool:
    return name in _JSON_TYPES or typo_of(name, _JSON_TYPES) is not None


def _has_schema_structure(value: dict[str, Json]) -> bool:
    if isinstance(value.get("type"), str) or isinstance(value.get("$ref"), str) or isinstance(value.get("enum"), list):
        return True
    if isinstance(value.get("type"), list) and all(name in _JSON_TYPES for name in value["type"]):
        return True
    for keyword in _MAPS_OF_SCHEMAS:
        members = value.get(keyword)
        if members and isinstance(members, dict) and not any(map(is_data, members.values())):
            return True
    return any(isinstance(value.get(keyword), list) for keyword in drafts.SCHEMA_LIST)
