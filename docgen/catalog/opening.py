"""Each OpenAPI or AsyncAPI file that a pattern found gives way to the schemas in it."""

import os

from docgen.catalog.api.descriptions import Description, describe, is_description
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.contracts import Address, ApiUse, PassedOver
from docgen.catalog.files import Files
from docgen.catalog.found import Found, Withheld
from docgen.catalog.settings import Settings
from docgen.catalog.versions import VersionName, parse_version
from docgen.findings import Finding, InputError
from docgen.sources.folders import join
from docgen.sources.source import Source


class Opener:
    def __init__(self, settings: Settings, files: Files, neighbours: Neighbours, withheld: Withheld) -> None:
        self._settings = settings
        self._files = files
        self._neighbours = neighbours
        self._withheld = withheld
        self._descriptions: dict[str, Description] = {}
        self.findings: list[Finding] = []
        self.passed_over: dict[str, PassedOver] = {}

    def opened(self, found: list[Found]) -> list[Found]:
        """A schema that a pattern names by its pointer stays as that pattern has it."""
        sources = {each.address: source for each in found if (source := self._source(each.address.name))}
        if not sources:
            return found
        file_ids = {each.id for each in found if each.address in sources and not each.address.pointer}
        matched = {each.address: each for each in found}
        opened = []
        # An entry that takes a schema away to withhold it must not leave the file of that schema to be published.
        withheld: list[Found] = []
        for each in found:
            if each.address not in sources:
                opened.append(each)
            elif each.address.pointer:
                opened.append(self._with_use(each, sources[each.address]))
            else:
                inside = self._inside(each, sources[each.address], is_alone=len(file_ids) == 1)
                opened += (schema for schema in inside if schema.address not in matched)
                withheld += (schema for schema in inside if self._withheld.visibility(schema.address))
        duplicates = self._duplicates(opened + withheld, matched)
        return [each for each in opened if each.address not in duplicates]

    def _source(self, name: str) -> Source | None:
        """None unless it is a description."""
        try:
            source = self._files.source(name)
        except InputError:
            return None
        return source if is_description(source.value) else None

    def _describe(self, name: str, source: Source) -> Description:
        if name not in self._descriptions:
            description = describe(source, name, self._neighbours.read)
            addresses = (schema.address for schema in description.schemas)
            if withheld := frozenset(filter(self._withheld.visibility, addresses)):
                description = describe(source, name, self._neighbours.read, withheld)
            self._descriptions[name] = description
        return self._descriptions[name]

    def _with_use(self, found: Found, source: Source) -> Found:
        description = self._describe(found.address.name, source)
        uses = (schema.use for schema in description.schemas if schema.address == found.address)
        return found._replace(version=_version(found, description), api_use=next(uses, ApiUse()))

    def _inside(self, found: Found, source: Source, *, is_alone: bool) -> list[Found]:
        description = self._describe(found.address.name, source)
        self.findings += description.warnings
        if not description.schemas:
            self.passed_over[found.address.name] = PassedOver(source.file, "this API description names no schema")
        namespace = "" if is_alone else found.id
        common = found._replace(version=_version(found, description), namespace=namespace)
        inside = []
        for schema in description.schemas:
            each = common._replace(
                id=f"{namespace}.{schema.name}" if namespace else schema.name,
                address=schema.address,
                names={"name": schema.name} | found.names,
                api_use=schema.use,
                kept_in=schema.kept_in,
            )
            inside.append(each)
        return inside

    def _duplicates(self, found: list[Found], matched: dict[Address, Found]) -> set[Address]:
        """`Pet: {$ref: Pet.yaml}` and the file `Pet.yaml` make one contract, which is the description's."""
        duplicates = set()
        for each in found:
            if each.kept_in in matched and self._adds_nothing(matched[each.kept_in], each):
                name = each.kept_in.name
                duplicates.add(each.kept_in)
                self.passed_over[name] = PassedOver(self._files.path(name), f"it is the schema of {each.id}")
        return duplicates

    def _adds_nothing(self, file: Found, schema: Found) -> bool:
        """Whether the file has no version, visibility or fixtures of its own."""
        if file.version.major is not None or file.visibility != schema.visibility:
            return False
        if self._withheld.visibility(file.address) not in ("", self._withheld.visibility(schema.address)):
            return False
        entries = self._settings.contracts
        if entries and (entries[file.entry].valid or entries[file.entry].invalid):
            return False
        folder = self._settings.fixtures_folder
        return not (folder and os.path.isdir(join(folder, file.id)))


def _version(found: Found, description: Description) -> VersionName:
    """`info.version`, unless the path says otherwise: people copy `v1/` to `v2/` and leave it as it was."""
    stated = parse_version(description.version)
    if found.version.full or found.version.major not in (None, stated.major):
        return found.version
    return stated
