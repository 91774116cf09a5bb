"""The schemas of a project, linked by their references."""

from collections import defaultdict
from collections.abc import Sequence

from docgen.catalog.contracts import Address
from docgen.catalog.locator import Locator
from docgen.catalog.reader import Reader
from docgen.catalog.targets import DeadEndError, anchored, loops, resource_in_own_file
from docgen.findings import Finding, InputError, Problem
from docgen.schema import drafts
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.schema import Schema
from docgen.sources.source import Source
from docgen.validation.engine import SchemaError
from docgen.validation.standalone import respelling
from docgen.validation.validator import Validator
from docgen.values import Pointer, spell


class FarReachingEditError(Exception):
    """An edit may change where references lead, so the registry is of no further use."""


class Registry:
    """Knows each document by its name, which is its path from the settings' `root`."""

    def __init__(self, reader: Reader) -> None:
        self.documents = reader.documents
        self.faults = reader.faults
        """What is wrong in each file that was needed, its references included."""
        self.warnings = reader.warnings
        """The harmless faults of each file that was read."""
        self._reader = reader
        self._locator = Locator(reader)
        self._needs: dict[str, dict[str, None]] = {}
        """For each linked file, the files that it refers to."""
        self._referrers: dict[str, set[str]] = defaultdict(set)
        """For each file, the linked files that refer to it."""
        self._linked: dict[str, int] = defaultdict(int)
        """For each file, how many of its references are linked. Adopting a schema adds more."""
        self._reference_faults: dict[Reference, list[Finding]] = {}

    def schema(self, address: Address) -> Schema:
        """Raises InputError if it is faulty, or if anything that it needs is."""
        root = self.root_at(address)
        if root is None:
            raise InputError(*self.faults[address.name])
        schema = Schema(root, [self.documents[name] for name in self.link(address.name)])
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
            document, pointer = _as_written(schema, error.pointer)
            raise InputError(self.source(document).finding(Problem.BAD_SCHEMA, pointer, str(error))) from None

    def source(self, document: Document) -> Source:
        return self._reader.files.source(document.name)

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

    def link(self, name: str) -> list[str]:
        """Link the file and all that it refers to, directly or not, and record their faults. Returns their names."""
        found = [name]
        seen = {name}
        newly_linked: list[Reference] = []
        for each in found:
            newly_linked += self._link_file(each)
            for needed in self._needs[each]:
                if needed not in seen:
                    seen.add(needed)
                    found.append(needed)
        if not newly_linked:
            return found
        # Linking one file can add nodes, and so needs, to another that was already passed.
        found = self.link(name)
        for loop in loops(newly_linked):
            if self._reference_faults.keys().isdisjoint(loop):
                self._refuse(loop[0], "is part of a loop of references that never reaches a value")
        return found

    def read(self, name: str) -> Document | None:
        """The document, which may not be linked yet; None if it is faulty."""
        return self._reader.read(name)

    def root_at(self, address: Address) -> Node | None:
        """None if the file is faulty. Raises InputError if the pointer leads to no schema."""
        document = self.read(address.name)
        if document is None:
            return None
        try:
            return self._reader.follow_pointer(document.root, address.pointer)
        except DeadEndError as error:
            message = f"the pointer {address.pointer or '#'} {error}"
            raise InputError(self.source(document).finding(Problem.BAD_REFERENCE, (), message)) from None

    def take_edit(self, name: str) -> list[str]:
        """Read a file again. Returns its name, and those of all files that need it. Raises FarReachingEditError."""
        if name in self.faults:
            raise FarReachingEditError
        old = self.documents[name]
        new = self._reader.read_again(name)
        if new is None or old.resources.keys() != new.resources.keys():
            raise FarReachingEditError
        self._locator.swap(old, new)
        for each in (name, *self._referrers[name]):
            self._linked[each] = 0
        affected = self._dependents(name)
        for each in affected:
            self.link(each)
        if not self.faults.keys().isdisjoint(affected) or _outward_references(old) != _outward_references(new):
            raise FarReachingEditError
        return affected

    def _dependents(self, name: str) -> list[str]:
        """The file, and then all linked files that refer to it, directly or not."""
        found = [name]
        seen = {name}
        for each in found:
            found += self._referrers[each] - seen
            seen |= self._referrers[each]
        return found

    def _link_file(self, name: str) -> list[Reference]:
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
            resource = self._locator.resource(reference)
        if resource is None:
            return None
        if reference.fragment.startswith("/") or not reference.fragment:
            return self._reader.follow_pointer(resource, reference.fragment)
        return anchored(resource, reference.fragment)


def _as_written(schema: Schema, pointer: Pointer) -> tuple[Document, Pointer]:
    """The validator names a keyword by its pointer in the respelt schema, and does not name its document."""
    respelt = respelling(schema)
    for node in schema.nodes():
        location = respelt.location(node)
        if location and location.pointer in (pointer[:-1], pointer[:-2]):
            rest = pointer[len(location.pointer) :]
            if rest and rest[0] in node.keywords:
                return node.document, (*node.pointer, *rest)
    return schema.root.document, schema.root.pointer


def _outward_references(document: Document) -> list[object]:
    """Those that lead out of the file, as they are written."""
    outward = [each for each in document.references if each.target is None or each.target.document is not document]
    return [(each.keyword, each.uri, each.written) for each in outward]
