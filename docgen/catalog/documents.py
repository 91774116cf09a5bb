"""A source to a document of nodes, or to the reasons why it is not a schema."""

from docgen.catalog.metaschema import schema_faults
from docgen.findings import InputError, Problem
from docgen.schema import parsing
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node
from docgen.schema.parsing import NotASchemaError
from docgen.sources.source import Source
from docgen.validation.engine import is_schema
from docgen.values import Json, Pointer, dig, quote


def parse_document(source: Source, name: str, default: Draft | None) -> Document:
    """Raises InputError."""
    draft = _draft_of(source, default)
    if not is_schema(source.value, draft):
        raise InputError(*schema_faults(source, (), source.value, draft))
    try:
        return parsing.parse(name, source.value, draft, is_schema)
    except NotASchemaError as error:
        raise _explained(source, source.value, error) from None


def adopt(source: Source, around: Node, pointer: Pointer, value: Json) -> Node:
    """Make a node of a schema that stands under no keyword. Raises InputError."""
    try:
        return parsing.adopt(around, pointer, value, is_schema)
    except NotASchemaError as error:
        raise _explained(source, around.document.value, error) from None


def _explained(source: Source, whole: Json, error: NotASchemaError) -> InputError:
    pointer = error.pointer
    if pointer[-1] == "$ref":
        return InputError(source.finding(Problem.BAD_SCHEMA, pointer, "$ref must be a string"))
    return InputError(*schema_faults(source, pointer, dig(whole, pointer), error.draft))


def _draft_of(source: Source, default: Draft | None) -> Draft:
    if not isinstance(source.value, dict) or "$schema" not in source.value:
        return default or Draft.V2020
    declared = source.value["$schema"]
    draft = Draft.named(str(declared)) or default
    if draft:
        return draft
    labels = ", ".join(draft.label for draft in Draft)
    message = f"$schema {quote(declared, 200)} is no known draft; set `draft` in the settings to one of {labels}"
    raise InputError(source.finding(Problem.BAD_SCHEMA, ("$schema",), message))
