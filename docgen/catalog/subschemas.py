"""The subschemas of a value that has not been parsed yet, and that may be faulty."""

from collections.abc import Iterator

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.values import Json, Pointer

_IN_PLACE = drafts.ONE_SCHEMA | drafts.SCHEMA_LIST | {"contentSchema"}
_BY_NAME = drafts.SCHEMA_MAP.union(drafts.DEFINITIONS)


def subschemas(schema: Json, draft: Draft, at: Pointer = ()) -> Iterator[tuple[Pointer, dict[str, Json], Draft]]:
    """The schema and each one inside it that is an object, with its pointer and its draft."""
    if not isinstance(schema, dict):
        return
    if "$schema" in schema:
        draft = Draft.named(str(schema["$schema"])) or draft
    yield at, schema, draft
    for keyword, argument in schema.items():
        if keyword in _BY_NAME and isinstance(argument, dict):
            for name, member in argument.items():
                yield from subschemas(member, draft, (*at, keyword, name))
        elif keyword in _IN_PLACE and isinstance(argument, list):
            for index, member in enumerate(argument):
                yield from subschemas(member, draft, (*at, keyword, index))
        elif keyword in _IN_PLACE:
            yield from subschemas(argument, draft, (*at, keyword))
