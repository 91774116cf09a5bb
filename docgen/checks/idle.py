"""Keywords that do nothing where they stand, and fields and values that can never be used."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.schema import drafts
from docgen.schema.applicators import declares, keys
from docgen.schema.drafts import Draft
from docgen.schema.json_types import common_types
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.validation.engine import SchemaError
from docgen.validation.validator import Validator
from docgen.values import quote

_OF_OTHER_DIALECTS = {
    "nullable": 'is a keyword of OpenAPI 3.0 only; to allow null, add "null" to "type"',
    "divisibleBy": 'is a keyword of draft 3; use "multipleOf"',
    "disallow": 'is a keyword of draft 3; use "not"',
    "extends": 'is a keyword of draft 3; use "allOf"',
    "optional": 'is no keyword; a field is optional unless "required" lists it',
}
_NEEDS = {"then": "if", "else": "if", "minContains": "contains", "maxContains": "contains"}


class Complaint(NamedTuple):
    keyword: str
    text: str
    """Goes on from a subject, which the caller gives."""


def idle_keywords(node: Node) -> Iterator[Complaint]:
    """Each goes on from `"maxLength" in the root`."""
    for keyword in node.written:
        if why := _why_idle(node, keyword):
            yield Complaint(keyword, why)


def _why_idle(node: Node, keyword: str) -> str:
    written = node.written
    draft = node.resource.draft
    if keyword in _OF_OTHER_DIALECTS:
        return _OF_OTHER_DIALECTS[keyword] if written[keyword] and not _is_redundant(node, keyword) else ""
    if keyword not in drafts.RULES:
        return ""
    if keyword in drafts.IGNORED[draft]:
        return f"does nothing in draft {draft.label}; name a draft that has it in $schema"
    if keyword != "$ref" and "$ref" in written and draft <= Draft.V7:
        if _is_redundant(node, keyword):
            return ""
        return f'does nothing beside $ref in draft {draft.label}; put the $ref inside "allOf"'
    if keyword in _NEEDS and _NEEDS[keyword] not in written:
        return f'does nothing without "{_NEEDS[keyword]}"'
    if keyword == "additionalItems" and not isinstance(written.get("items"), list):
        return 'does nothing unless "items" is a list'
    if keyword == "dependencies" and draft > Draft.V7:
        modern = '"dependentRequired" or "dependentSchemas"'
        return f"is enforced here, but is no keyword of draft {draft.label}, so other validators skip it; use {modern}"
    return _why_idle_for_type(node, keyword)


def _is_redundant(node: Node, keyword: str) -> bool:
    """Whether what it says holds anyway, so that nobody is misled."""
    merged = MergedSchema([node])
    if keyword == "nullable":
        return "null" in (merged.declared_types or ())
    argument = node.written[keyword]
    for subschema in merged.subschemas:
        if keyword in subschema.keywords and subschema.written.get(keyword) == argument:
            return True
    return False


def _why_idle_for_type(node: Node, keyword: str) -> str:
    needed = drafts.TYPE_OF_KEYWORD.get(keyword)
    types = MergedSchema([node]).declared_types if needed else None
    if not needed or not types or common_types(types, (needed,)):
        return ""
    return f"does nothing, because it is for {needed}s and the type is {' or '.join(types)}"


def dead_values(node: Node, validator: Validator) -> Iterator[Complaint]:
    """Each goes on from the field's name."""
    values = node.keywords.get("enum", ())
    if not values or drafts.RULES.intersection(node.keywords) == {"enum"}:
        return
    try:
        dead = [value for value in values if not validator.subschema_accepts(node, value)]
    except SchemaError:
        return
    # Where all are dead, the subschema is reported as accepting nothing.
    if 0 < len(dead) < len(values):
        yield Complaint("enum", f"can never be {quote(dead[0])}, which its enum lists but its other keywords reject")


def dead_fields(node: Node) -> Iterator[Complaint]:
    """Each goes on from the object's name. `additionalProperties` sees only the `properties` beside it."""
    is_alias = drafts.RULES.intersection(node.keywords) == {"$ref"}
    if node.is_leaf or is_alias:
        return
    merged = MergedSchema([node])
    closed = [each for each, rest in merged.each("additionalProperties") if rest.written is False]
    if not closed:
        return
    declared = keys(merged.subschemas, "properties")
    for union in merged.unions():
        declared += keys(_always_applied(union.branches), "properties")
    dead = [name for name in dict.fromkeys(declared) if not all(declares(each, name) for each in closed)]
    if dead:
        remedy = 'declare it beside that, or close the whole with "unevaluatedProperties"'
        text = f'can never have its field {quote(dead[0])}: "additionalProperties" elsewhere forbids it; {remedy}'
        yield Complaint("allOf", text)


def _always_applied(branches: list[Node]) -> list[Node]:
    return [node for branch in branches for node in MergedSchema([branch]).subschemas]
