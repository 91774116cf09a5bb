"""The draft of the schemas that name none, or one of their own."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docgen.adoption.inventory import spread
from docgen.catalog.documents import LATEST_DRAFT
from docgen.catalog.subschemas import subschemas
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.validation.engine import is_schema
from docgen.values import Json

_SAMPLE = 1000
_SINCE = {"$id": Draft.V6, "$defs": Draft.V2019}
_UNTIL = {"id": Draft.V4, "definitions": Draft.V7, "dependencies": Draft.V7, "additionalItems": Draft.V2019}


def draft_for(schemas: list[Json]) -> Draft | None:
    """The one that most of those schemas fit; None if they need no setting.

    Among equals it is the one that the other schemas declare, then the one whose habits most of them have, and then
    the newest.
    """
    declared: Counter[Draft] = Counter()
    undecided = []
    for schema in schemas:
        if draft := Draft.named(str(schema.get("$schema"))):
            declared[draft] += 1
        else:
            undecided.append(schema)
    sample = spread(undecided, _SAMPLE)
    if not any(map(_names_an_unknown_draft, undecided)) and _default_fits(sample):
        return None
    fitting = Counter(draft for schema in sample for draft in _fitting_drafts(schema))
    habitual = Counter(draft for schema in sample for draft in Draft if draft <= _newest_by_habit(schema))
    return max(Draft, key=lambda draft: (fitting[draft], declared[draft], habitual[draft], draft))


def _names_an_unknown_draft(schema: Json) -> bool:
    return "$schema" in schema and not LATEST_DRAFT.fullmatch(str(schema["$schema"]))


def _default_fits(schemas: Sequence[Json]) -> bool:
    """Whether no draft fits more of those with no `$schema`. For "the latest draft", each file finds its own."""
    silent = [schema for schema in schemas if "$schema" not in schema]
    fitting = Counter(draft for schema in silent for draft in _fitting_drafts(schema))
    return fitting[Draft.V2020] == max(fitting.values(), default=0)


def _newest_by_habit(schema: Json) -> Draft:
    """Newer metaschemas let `definitions` pass, but whoever wrote it had an older draft in mind."""
    used = _keywords(schema)
    return min((until for keyword, until in _UNTIL.items() if keyword in used), default=Draft.V2020)


def _fitting_drafts(schema: Json) -> Iterator[Draft]:
    """Those whose metaschema accepts it, and that ignore none of its keywords."""
    used = _keywords(schema)
    oldest = max((since for keyword, since in _SINCE.items() if keyword in used), default=Draft.V4)
    for draft in Draft:
        if draft >= oldest and used.isdisjoint(drafts.IGNORED[draft]) and is_schema(schema, draft):
            yield draft


def _keywords(schema: Json) -> set[str]:
    """Of a schema that cannot be parsed yet, for want of a draft."""
    return {keyword for _, subschema, _ in subschemas(schema, Draft.V2020) for keyword in subschema}
