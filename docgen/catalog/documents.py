"""A source to a document of nodes, or to the reasons why it is not a schema."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from docgen import paths
from docgen.catalog.api.descriptions import ApiSchema
from docgen.catalog.api.dialects import Dialect, dialect_of, dialect_of_format, is_wrapper, respellings
from docgen.catalog.api.places import Place
from docgen.catalog.mending import Mend, harmless_faults, is_faultless
from docgen.catalog.metaschema import schema_faults
from docgen.catalog.recognition import is_data
from docgen.editing import edited
from docgen.findings import Finding, InputError, Problem
from docgen.schema import drafts, parsing
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node
from docgen.schema.parsing import NotASchemaError
from docgen.sources.source import Source
from docgen.validation.engine import is_schema
from docgen.values import Json, Pointer, dig, pointer_steps, quote

LATEST_DRAFT = re.compile(r"https?://json-schema\.org/schema#?")
"""It meant whichever draft was the latest when the schema was written."""
_OF_DIALECTS = frozenset({"discriminator", "example", "externalDocs", "nullable", "xml"})
_STRUCTURE = drafts.SCHEMA_MAP.union(drafts.DEFINITIONS, {"$schema"})


class Reading(NamedTuple):
    """What the rest of the project says of a file."""

    draft: Draft | None
    """For a file that declares none."""
    dialect: Dialect | None
    """That of the API description that refers to it."""
    is_contract: bool
    """Whether the whole file is one."""
    holds_contracts: bool = False
    """Whether parts of it are."""


class SchemaFile:
    """A file's document, in which dialects are respelt as plain JSON Schema and harmless faults are mended."""

    def __init__(self, source: Source, name: str, reading: Reading) -> None:
        """Raises InputError."""
        self.source = source
        self.reading = reading
        self.warnings: list[Finding] = []
        """The faults that do not cost the whole file. The list grows as schemas are adopted."""
        self.faults: Sequence[Finding] = ()
        """Why the file as a whole is no schema, where its sound parts serve all the same."""
        own_dialect = dialect_of(source.value)
        self.dialect = own_dialect or reading.dialect
        if own_dialect:
            self.document = parsing.collection(name, source.value, own_dialect.draft)
            return
        draft = _draft_of(source, self.dialect.draft if self.dialect else reading.draft)
        if not reading.is_contract and _is_collection(source.value, self.dialect):
            self.document = parsing.collection(name, source.value, draft)
            return
        try:
            self.document = self._whole(name, draft)
        except InputError as error:
            if not (reading.holds_contracts and isinstance(source.value, dict)):
                raise
            self.faults = error.findings
            self._keep_sound_parts(name, draft)

    def _whole(self, name: str, draft: Draft) -> Document:
        value = self._plain((), self.source.value, draft, self.dialect)
        try:
            return parsing.parse(name, value, draft, is_schema)
        except NotASchemaError as error:
            raise self._explained(error, dig(value, error.pointer)) from None

    def _keep_sound_parts(self, name: str, draft: Draft) -> None:
        """Read it as a collection, so that a fault costs only those who ask for the part that has it."""
        value = self.source.value
        # They are reported even if no contract uses the faulty part.
        self.warnings = list(self.faults)
        self.document = parsing.collection(name, value, draft, value.get(draft.id_keyword))
        for keyword in drafts.DEFINITIONS:
            if not isinstance(value.get(keyword), dict):
                continue
            for key, written in value[keyword].items():
                with suppress(InputError):
                    definition = self._adopt(self.document.root, (keyword, key), written, self.dialect)
                    self.document.definitions[definition] = None

    def adopt_all(self, schemas: Iterable[ApiSchema]) -> None:
        """So that their `$id`s and anchors are known. A faulty one is reported to those who ask for it."""
        root = Place(self.document.name, (), self.source.value)
        for schema in schemas:
            if schema.file == root.file:
                place = root.at(*pointer_steps(schema.pointer))
                with suppress(InputError):
                    self._adopt(self.document.root, place.pointer, place.value, schema.dialect)

    def adopt(self, around: Node, pointer: Pointer, value: Json) -> Node:
        """Make a node of a schema that stands under no keyword. Raises InputError."""
        if not (self.dialect and self.dialect.has_formats and is_wrapper(value)):
            return self._adopt(around, pointer, value, self.dialect)
        dialect = dialect_of_format(value.get("schemaFormat"))
        if dialect is None:
            message = f"a JSON Schema refers to this schema, whose format is {quote(value['schemaFormat'], 200)}"
            raise InputError(self.source.finding(Problem.BAD_REFERENCE, pointer, message))
        return self._adopt(around, (*pointer, "schema"), value["schema"], dialect)

    def _adopt(self, around: Node, pointer: Pointer, written: Json, dialect: Dialect | None) -> Node:
        document = self.document
        if pointer in document.nodes:
            return document.nodes[pointer]
        resource = around.resource
        if document.is_collection and around is document.root:
            declared = written.get("$schema") if isinstance(written, dict) else None
            default = dialect.draft if dialect else resource.draft
            resource = resource._replace(draft=Draft.named(str(declared)) or default)
        value = self._plain(pointer, written, resource.draft, dialect)
        if value is not written and not document.is_collection:
            document.value = edited(document.value, {pointer: value})
        try:
            return parsing.adopt(document, pointer, resource, value, is_schema)
        except NotASchemaError as error:
            raise self._explained(error, dig(value, error.pointer[len(pointer) :])) from None

    def _plain(self, at: Pointer, schema: Json, draft: Draft, dialect: Dialect | None) -> Json:
        """The schema as its draft's metaschema wants it. Raises InputError."""
        if dialect:
            schema = self._mended(at, schema, respellings(schema, dialect._replace(draft=draft)))
        if is_faultless(schema, draft):
            return schema
        mended = self._mended(at, schema, harmless_faults(schema, draft))
        if not is_schema(mended, draft):
            raise InputError(*schema_faults(self.source, at, mended, draft))
        return mended

    def _mended(self, at: Pointer, schema: Json, mends: Iterable[Mend]) -> Json:
        edits = {}
        for mend in mends:
            edits[mend.pointer] = mend.new
            if mend.complaint:
                pointer = (*at, *mend.pointer)
                message = f"{paths.of_value(pointer)} {mend.complaint}"
                self.warnings.append(self.source.finding(Problem.BAD_ANNOTATION, pointer, message))
        return edited(schema, edits)

    def _explained(self, error: NotASchemaError, value: Json) -> InputError:
        if error.pointer[-1] == "$ref":
            return InputError(self.source.finding(Problem.BAD_SCHEMA, error.pointer, "$ref must be a string"))
        return InputError(*schema_faults(self.source, error.pointer, value, error.draft))


def _is_collection(value: Json, dialect: Dialect | None) -> bool:
    """Whether it only holds schemas under names of its own, as `{"Order": {...}, "Buyer": {...}}` does."""
    if not isinstance(value, dict):
        return False
    own = {key: member for key, member in value.items() if key not in _OF_DIALECTS}
    if dialect and is_data(own):
        return True
    has_names = any(key not in drafts.KEYWORDS and not key.startswith(("x-", "$")) for key in own)
    return has_names and _STRUCTURE.isdisjoint(own) and all(isinstance(member, dict) for member in own.values())


def _draft_of(source: Source, default: Draft | None) -> Draft:
    if not isinstance(source.value, dict) or "$schema" not in source.value:
        return default or Draft.V2020
    declared = source.value["$schema"]
    draft = Draft.named(str(declared)) or default
    if draft:
        return draft
    if LATEST_DRAFT.fullmatch(str(declared)):
        fitting = (draft for draft in reversed(Draft) if is_schema(source.value, draft))
        return next(fitting, Draft.V2020)
    labels = ", ".join(draft.label for draft in Draft)
    message = f"$schema {quote(declared, 200)} is no known draft; set `draft` in the settings to one of {labels}"
    raise InputError(source.finding(Problem.BAD_SCHEMA, ("$schema",), message))
