"""The schema files of a project, each parsed when first needed, in the draft and the dialect that hold for it."""

from collections.abc import Callable, Iterable
from functools import cached_property

from docgen.catalog.api.descriptions import describe, is_description
from docgen.catalog.api.dialects import Dialect
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.contracts import Contract
from docgen.catalog.documents import Reading, SchemaFile
from docgen.catalog.files import Files
from docgen.catalog.settings import Settings
from docgen.catalog.targets import follow_pointer
from docgen.findings import Finding, InputError
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node


class Reader:
    """Knows each document by its name, which is its path from the settings' `root`. It links no reference."""

    def __init__(
        self,
        settings: Settings,
        files: Files,
        neighbours: Neighbours,
        contracts: list[Contract],
        other_names: Callable[[], Iterable[str]],
    ) -> None:
        """`other_names` gives the files that may be schemas or API descriptions, though they are no contracts."""
        self.settings = settings
        self.files = files
        self.contracts = contracts
        self.other_names = other_names
        self.documents: dict[str, Document] = {}
        self.faults: dict[str, list[Finding]] = {}
        self.warnings: dict[str, list[Finding]] = {}
        self._neighbours = neighbours
        self._schema_files: dict[str, SchemaFile] = {}
        self._parsed_before: dict[str, SchemaFile] = {}

    def reuse(self, before: "Reader") -> None:
        """What the other has parsed serves again, where the file and the way to read it are the same."""
        self._parsed_before = before._schema_files

    def read(self, name: str) -> Document | None:
        """None if the file is faulty."""
        if name not in self.documents and name not in self.faults:
            try:
                schema_file = self._parse(name)
            except InputError as error:
                self.faults[name] = list(error.findings)
                return None
            self._schema_files[name] = schema_file
            self.documents[name] = schema_file.document
            self.warnings[name] = schema_file.warnings
        return self.documents.get(name)

    def read_again(self, name: str) -> Document | None:
        del self.documents[name]
        self.files.forget(name)
        return self.read(name)

    def follow_pointer(self, resource: Node, fragment: str) -> Node:
        """Raises DeadEndError, or InputError if the schema there is faulty."""
        return follow_pointer(self._schema_files[resource.document.name], resource, fragment)

    def _parse(self, name: str) -> SchemaFile:
        source = self.files.source(name)
        declares_draft = isinstance(source.value, dict) and "$schema" in source.value
        dialect = None if declares_draft or is_description(source.value) else self._dialects.get(name)
        draft = self._drafts.get(name, self.settings.draft)
        reading = Reading(draft, dialect, name in self._whole_contracts, name in self._holding_contracts)
        before = self._parsed_before.get(name)
        if before and before.source is source and before.reading == reading:
            return before
        schema_file = SchemaFile(source, name, reading)
        schema_file.document.asserts_formats = self.settings.assert_formats
        if is_description(source.value):
            schema_file.adopt_all(describe(source, name, self._neighbours.read).schemas)
        return schema_file

    @cached_property
    def _dialects(self) -> dict[str, Dialect]:
        """For the files that an API description refers to."""
        return self._neighbours.dialects(self.other_names())

    @cached_property
    def _whole_contracts(self) -> set[str]:
        addresses = (release.address for contract in self.contracts for release in contract.releases)
        return {address.name for address in addresses if not address.pointer}

    @cached_property
    def _holding_contracts(self) -> set[str]:
        inner = (contract for contract in self.contracts if contract.address.pointer)
        return {release.address.name for contract in inner for release in contract.releases}

    @cached_property
    def _drafts(self) -> dict[str, Draft]:
        """For the files whose entry among the `[[contracts]]` gives one."""
        entries = self.settings.contracts
        by_name: dict[str, Draft] = {}
        for contract in self.contracts:
            draft = entries[contract.entry].draft if entries and contract.entry is not None else None
            if draft:
                by_name |= {release.address.name: draft for release in contract.releases}
        return by_name
