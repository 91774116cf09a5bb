"""A source to a document, or to the reasons why it is not a schema."""

from docgen.findings import InputError, Problem
from docgen.reading.sources import Source
from docgen.schema import engine
from docgen.schema.drafts import Draft
from docgen.schema.metaschema import schema_faults
from docgen.schema.nodes import Document
from docgen.values import quote


def parse_document(source: Source, name: str, default: Draft | None) -> Document:
    """Raises InputError."""
    draft = _draft_of(source, default)
    if faults := schema_faults(source, (), source.value, draft):
        raise InputError(*faults)
    document = Document(source, name, draft)
    for at, resource, written in document.unchecked:
        if not engine.metaschema_failures(written, resource.draft):
            document.definitions[document.add(at, resource, written)] = None
    return document


def _draft_of(source: Source, default: Draft | None) -> Draft:
    if not isinstance(source.value, dict) or "$schema" not in source.value:
        return default or Draft.V2020
    declared = source.value["$schema"]
    if draft := (isinstance(declared, str) and Draft.named(declared)) or default:
        return draft
    labels = ", ".join(draft.label for draft in Draft)
    message = f"$schema {quote(declared, 200)} is no known draft; set `draft` in the settings to one of {labels}"
    raise InputError(source.finding(Problem.BAD_SCHEMA, ("$schema",), message))
