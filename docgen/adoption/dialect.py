"""The draft of the schemas that name none, or one of their own."""

from collections import Counter
from collections.abc import Iterator

from docgen.adoption.inventory import spread
from docgen.catalog.api.descriptions import is_description
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.validation.engine import is_schema
from docgen.values import Json

_SAMPLE = 1000
_SINCE = {"$id": Draft.V6, "$defs": Draft.V2019}


def draft_for(schemas: list[Json]) -> Draft | None:
    """The one that most of those schemas fit; None if they need no setting.

    Among equals it is the one that the other schemas declare. Failing that it is the oldest for a `$schema` of
    somebody's own, since nothing in them asks for more, and otherwise the default.
    """
    declared: Counter[Draft] = Counter()
    undecided = []
    for schema in schemas:
        if draft := Draft.named(str(schema.get("$schema"))):
            declared[draft] += 1
        elif not is_description(schema):
            undecided.append(schema)
    has_unknown = any("$schema" in schema for schema in undecided)
    fitting: Counter[Draft] = Counter()
    for schema in spread(undecided, _SAMPLE):
        fitting.update(_fitting_drafts(schema))
    if not has_unknown and fitting[Draft.V2020] == max(fitting.values(), default=0):
        return None
    candidates = sorted(Draft, reverse=not has_unknown)
    return max(candidates, key=lambda draft: (fitting[draft], declared[draft]))


def _fitting_drafts(schema: Json) -> Iterator[Draft]:
    """Those whose metaschema accepts it, and that ignore none of its keywords."""
    used = set(_keywords(schema))
    oldest = max((since for keyword, since in _SINCE.items() if keyword in used), default=Draft.V4)
    for draft in Draft:
        if draft >= oldest and used.isdisjoint(drafts.IGNORED[draft]) and is_schema(schema, draft):
            yield draft


def _keywords(schema: Json) -> Iterator[str]:
    """Of a schema that cannot be parsed yet, for want of a draft."""
    if isinstance(schema, list):
        for member in schema:
            yield from _keywords(member)
    if not isinstance(schema, dict):
        return
    for keyword, argument in schema.items():
        yield keyword
        if keyword in drafts.ONE_SCHEMA or keyword in drafts.SCHEMA_LIST:
            yield from _keywords(argument)
        elif (keyword in drafts.SCHEMA_MAP or keyword in drafts.DEFINITIONS) and isinstance(argument, dict):
            yield from _keywords(list(argument.values()))
