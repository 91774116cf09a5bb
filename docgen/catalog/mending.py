"""Faults that change no verdict, such as `"description": null`, and how each is put right."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.subschemas import subschemas
from docgen.editing import REMOVED
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.validation.engine import is_schema
from docgen.values import Json, Pointer, distinct, quote

_ANNOTATIONS = drafts.ANNOTATIONS | {"$comment"}
_SETS = ("enum", "required", "type")
_DEPENDENCIES = ("dependencies", "dependentRequired")


class Mend(NamedTuple):
    """A new value at a pointer."""

    pointer: Pointer
    new: Json
    complaint: str = ""
    """What to warn of, in words that follow the path of the value. Empty if nothing was wrong."""


def is_faultless(schema: Json, draft: Draft) -> bool:
    """The older metaschemas do not look into `$defs`, but people use it with them."""
    if not is_schema(schema, draft):
        return False
    if draft <= Draft.V7 and isinstance(schema, dict) and "$defs" in schema:
        return is_schema({"definitions": schema["$defs"]}, draft)
    return True


def harmless_faults(schema: Json, draft: Draft) -> Iterator[Mend]:
    """Each keyword that its metaschema refuses, though it is plain which values the schema accepts."""
    for pointer, subschema, own_draft in subschemas(schema, draft):
        for keyword, argument in subschema.items():
            yield from _of_keyword((*pointer, keyword), argument, own_draft)


def _of_keyword(pointer: Pointer, argument: Json, draft: Draft) -> Iterator[Mend]:
    keyword = pointer[-1]
    if keyword in drafts.DEFINITIONS:
        yield from _of_definitions(pointer, argument)
    elif keyword in _ANNOTATIONS and not is_schema({keyword: argument}, draft):
        yield _ignored(pointer, argument, f"must be {_wanted(keyword)}")
    elif keyword == "$id" and str(argument).startswith("#") and not is_schema({keyword: argument}, draft):
        yield _ignored(pointer, argument, f"cannot be a fragment in draft {draft.label}")
    elif keyword == "required" and argument is False:
        yield _ignored(pointer, argument, "must be a list of names")
    elif keyword in _SETS and not is_schema({keyword: argument}, draft):
        yield from _of_set(pointer, argument, may_be_empty=keyword == "required")
    elif keyword in _DEPENDENCIES and isinstance(argument, dict) and not is_schema({keyword: argument}, draft):
        for name, names in argument.items():
            yield from _of_set((*pointer, name), names, may_be_empty=draft is Draft.V4)


def _of_definitions(pointer: Pointer, definitions: Json) -> Iterator[Mend]:
    if not isinstance(definitions, dict):
        yield _ignored(pointer, definitions, "must be an object")
        return
    for name, definition in definitions.items():
        if not isinstance(definition, dict | bool):
            yield _ignored((*pointer, name), definition, "must be a schema")


def _of_set(pointer: Pointer, members: Json, *, may_be_empty: bool) -> Iterator[Mend]:
    if not isinstance(members, list):
        return
    once_each = distinct(members)
    if len(once_each) < len(members):
        yield Mend(pointer, once_each, f"is {quote(members)}, which repeats an item; each is read once")
    elif may_be_empty and not members:
        yield _ignored(pointer, members, "must not be empty in draft 4")


def _wanted(annotation: str | int) -> str:
    if annotation == "examples":
        return "a list"
    return "a string" if annotation in ("$comment", "description", "title") else "true or false"


def _ignored(pointer: Pointer, argument: Json, rule: str) -> Mend:
    return Mend(pointer, REMOVED, f"is {quote(argument)}, but {rule}; it is ignored")
