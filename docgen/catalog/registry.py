"""The schema files of a project, each read when first needed, and linked by their references."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from docgen.catalog.api.descriptions import describe, is_description
from docgen.catalog.api.dialects import Dialect
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.documents import Reading, SchemaFile
from docgen.catalog.file_names import FileName
from docgen.catalog.files import Files
from docgen.catalog.resolution import Paths
from docgen.catalog.settings import Settings
from docgen.catalog.targets import DeadEndError, anchored, follow_pointer, loops, resource_in_own_file
from docgen.findings import Finding, InputError, Problem
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.schema import Schema
from docgen.sources.source import Source
from docgen.spelling import did_you_mean
from docgen.validation.engine import SchemaError
from docgen.validation.validator import Validator
from docgen.values import spell


class Registry:
    """Knows each document by its name, which is its path from the settings' `root`."""

    def __init__(
        self,
        settings: Settings,
        files: Files,
        contracts: list[Contract],
        other_names: Callable[[], Iterable[str]],
        before: "Registry | None" = None,
    ) -> None:
        """An `$id` is looked for among the contracts, then among `other_names`. What `before` parsed serves again."""
        self.documents: dict[str, Document] = {}
        self.faults: dict[str, list[Finding]] = {}
        """What is wrong in each file that was needed."""
        self.warnings: dict[str, list[Finding]] = {}
        """The harmless faults of each file that was read."""
        self._settings = settings
        self._files = files
        self._paths = Paths(settings)
        self._contracts = contracts
        self._other_names = other_names
        self._needs: dict[str, dict[str, None]] = {}
        """For each linked file, the files that it refers to."""
        self._referrers: dict[str, set[str]] = defaultdict(set)
        """For each file, the linked files that refer to it."""
        self._linked: dict[str, int] = defaultdict(int)
        """For each file, how many of its references are linked. Adopting a schema adds more."""
        self._reference_faults: dict[Reference, list[Finding]] = {}
        self._neighbours = Neighbours(files, self._paths)
        self._schema_files: dict[str, SchemaFile] = {}
        self._parsed_before: dict[str, SchemaFile] = before._schema_files if before else {}

    def schema(self, address: Address) -> Schema:
        """Raises InputError if it is faulty, or if anything that it needs is."""
        root = self.root_at(address)
        if root is None:
            raise InputError(*self.faults[address.name])
        schema = Schema(root, [self.documents[name] for name in self.reach(address.name)])
        if self._reference_faults:
            faults = [fault for each in schema.references for fault in self._reference_faults.get(each, ())]
            if faults:
                raise InputError(*dict.fromkeys(faults))
        return schema

    def validator(self, address: Address) -> Validator:
        """Raises InputError."""
        schema = self.schema(address)
        try:
            return Validator(schema)
        except SchemaError as error:
            # The validator names the keyword's pointer, but not its document.
            owners = (error.pointer[:-1], error.pointer[:-2])
            holders = (each for each in schema.documents if not each.nodes.keys().isdisjoint(owners))
            source = self.source(next(holders, schema.root.document))
            raise InputError(source.finding(Problem.BAD_SCHEMA, error.pointer, str(error))) from None

    def source(self, document: Document) -> Source:
        return self._files.source(document.name)

    def finding(self, code: Problem, node: Node, keyword: str, message: str, contract: str = "") -> Finding:
        """A finding on the line of a subschema's keyword."""
        return self.source(node.document).finding(code, (*node.pointer, keyword), message, contract)

    def reference_finding(self, code: Problem, reference: Reference, why: str, contract: str = "") -> Finding:
        message = f"{reference.keyword} {spell(reference.written)} {why}"
        return self.finding(code, reference.node, reference.keyword, message, contract)

    def unresolved_finding(self, reference: Reference, purpose: str, contract: str) -> Finding:
        remedy = "put a copy with that $id in the folder, or name its folder in [references]"
        why = f"is outside the folder, and nothing is fetched; to {purpose}, {remedy}"
        return self.reference_finding(Problem.UNPROVEN_EXAMPLE, reference, why, contract)

    def reach(self, name: str) -> list[str]:
        """The file, and then all that it refers to, directly or not."""
        found = [name]
        seen = {name}
        newly_linked: list[Reference] = []
        for each in found:
            newly_linked += self._link(each)
            for needed in self._needs[each]:
                if needed not in seen:
                    seen.add(needed)
                    found.append(needed)
        if not newly_linked:
            return found
        # Linking one file can add nodes, and so needs, to another that was already passed.
        found = self.reach(name)
        for loop in loops(newly_linked):
            if self._reference_faults.keys().isdisjoint(loop):
                self._refuse(loop[0], "is part of a loop of references that never reaches a value")
        return found

    def read(self, name: str) -> Document | None:
        """The document, which may not be linked yet; None if it is faulty."""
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

    def root_at(self, address: Address) -> Node | None:
        """None if the file is faulty. Raises InputError if the pointer leads to no schema."""
        document = self.read(address.name)
        if document is None:
            return None
        try:
            return self._follow_pointer(document.root, address.pointer)
        except DeadEndError as error:
            message = f"the pointer {address.pointer or '#'} {error}"
            raise InputError(self.source(document).finding(Problem.BAD_REFERENCE, (), message)) from None

    def replace(self, name: str) -> list[str]:
        """Take in an edit to a sound file. Returns its name, and those of all files that need it, directly or not.

        Returns none if the edit may change where any reference leads. The registry is of no further use then.
        """
        if name in self.faults:
            return []
        old = self.documents.pop(name)
        self._files.forget(name)
        new = self.read(name)
        if new is None or old.resources.keys() != new.resources.keys():
            return []
        for uri, resource in old.resources.items():
            # Unless no `$id` was looked for yet, the table holds the old nodes.
            known = vars(self).get("_resources", {}).get(uri, [])
            if resource in known:
                known[known.index(resource)] = new.resources[uri]
        affected = [name]
        seen = {name}
        for each in affected:
            affected += self._referrers[each] - seen
            seen |= self._referrers[each]
        for each in (name, *self._referrers[name]):
            self._linked[each] = 0
        for each in affected:
            self.reach(each)
        is_sound = self.faults.keys().isdisjoint(affected)
        return affected if is_sound and _written_references(old) == _written_references(new) else []

    def _parse(self, name: str) -> SchemaFile:
        source = self._files.source(name)
        declares_draft = isinstance(source.value, dict) and "$schema" in source.value
        dialect = None if declares_draft or is_description(source.value) else self._dialects.get(name)
        reading = Reading(self._drafts.get(name, self._settings.draft), dialect, name in self._whole_contracts)
        before = self._parsed_before.get(name)
        if before and before.source is source and before.reading == reading:
            return before
        schema_file = SchemaFile(source, name, reading)
        schema_file.document.asserts_formats = self._settings.assert_formats
        if is_description(source.value):
            schema_file.adopt_all(describe(source, name, self._neighbours.read).schemas)
        return schema_file

    @cached_property
    def _dialects(self) -> dict[str, Dialect]:
        """For the files that an API description refers to."""
        return self._neighbours.dialects(self._other_names())

    @cached_property
    def _whole_contracts(self) -> set[str]:
        addresses = (release.address for contract in self._contracts for release in contract.releases)
        return {address.name for address in addresses if not address.pointer}

    @cached_property
    def _drafts(self) -> dict[str, Draft]:
        """For the files whose entry among the `[[contracts]]` gives one."""
        entries = self._settings.contracts
        by_name: dict[str, Draft] = {}
        for contract in self._contracts:
            draft = entries[contract.entry].draft if entries and contract.entry is not None else None
            if draft:
                by_name |= {release.address.name: draft for release in contract.releases}
        return by_name

    def _link(self, name: str) -> list[Reference]:
        """Give each reference of the file its target. Returns those that were not linked before."""
        needs = self._needs.setdefault(name, {})
        document = self.read(name)
        if document is None:
            return []
        start = self._linked[name]
        while self._linked[name] < len(document.references):
            reference = document.references[self._linked[name]]
            self._linked[name] += 1
            reference.target = None
            try:
                reference.target = self._resolve(reference)
            except DeadEndError as error:
                self._refuse(reference, str(error))
            except ValueError:
                self._refuse(reference, "is not a valid address")
            except InputError as error:
                self._add_faults(reference, error.findings)
            if reference.target and reference.target.document is not document:
                needs[reference.target.document.name] = None
                self._referrers[reference.target.document.name].add(name)
        return document.references[start:]

    def _refuse(self, reference: Reference, why: str) -> None:
        self._add_faults(reference, [self.reference_finding(Problem.BAD_REFERENCE, reference, why)])

    def _add_faults(self, reference: Reference, faults: Sequence[Finding]) -> None:
        self._reference_faults.setdefault(reference, []).extend(faults)
        self.faults.setdefault(reference.node.document.name, []).extend(faults)

    def _resolve(self, reference: Reference) -> Node | None:
        resource = resource_in_own_file(reference)
        if resource is None and not drafts.METASCHEMA.fullmatch(reference.uri):
            resource = self._other_file(reference)
        if resource is None:
            return None
        if reference.fragment.startswith("/") or not reference.fragment:
            return self._follow_pointer(resource, reference.fragment)
        return anchored(resource, reference.fragment)

    def _other_file(self, reference: Reference) -> Node | None:
        """By `$id`, or else by path. The file at the path is tried first, which spares reading all the others."""
        own = reference.node.document
        by_path = self._paths.by_path(reference)
        if by_path and _is_former_name(by_path, own.name):
            return own.root
        name = by_path if by_path and self._paths.is_file(by_path) else self._paths.by_address(reference)
        at_path = self.read(name) if name else None
        if at_path and reference.uri in (at_path.uri, at_path.retrieval_uri):
            return at_path.root
        if resources := self._resources.get(reference.uri):
            # Releases often share an `$id`. The one in the nearest folder belongs with this file.
            return max(resources, key=lambda resource: _shared_folders(resource.document.name, own.name))
        if at_path:
            return at_path.root
        if name:
            raise InputError(*self.faults[name])
        if by_path:
            raise DeadEndError(self._why_no_file(by_path, own.name))
        return None

    def _why_no_file(self, name: str, referrer: str) -> str:
        if not self._paths.is_inside(name):
            return f"leads out of {self._settings.root}; put a copy in the folder"
        here = posixpath.dirname(referrer) or "."
        others = [posixpath.relpath(other, here) for other in self._other_names()]
        return "names no file and no $id" + did_you_mean(posixpath.relpath(name, here), others)

    @cached_property
    def _resources(self) -> dict[str, list[Node]]:
        """By `$id`: those of the newest contracts first."""
        names = [contract.address.name for contract in reversed(self._contracts)]
        names += [release.address.name for contract in self._contracts for release in contract.earlier]
        resources = defaultdict(list)
        for name in dict.fromkeys([*names, *self._other_names()]):
            if document := self.read(name):
                for uri, resource in document.resources.items():
                    resources[uri].append(resource)
        return resources

    def _follow_pointer(self, resource: Node, fragment: str) -> Node:
        return follow_pointer(self._schema_files[resource.document.name], resource, fragment)


def _written_references(document: Document) -> list[object]:
    return [(each.node.pointer, each.keyword, each.uri, each.written) for each in document.references]


def _is_former_name(name: str, own: str) -> bool:
    """An earlier release such as `step.v1.1.0.json` may refer to itself as `step.v1.json`, as it was called then."""
    own_name = FileName.of(own)
    return bool(own_name.version) and FileName.of(name) == own_name._replace(version="")


def _shared_folders(one: str, other: str) -> int:
    return posixpath.commonprefix([one, other]).count("/")
