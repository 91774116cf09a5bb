"""The schema files of a project, each read when first needed, and linked by their references."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from urllib.parse import unquote, urlsplit

from docgen.catalog import documents
from docgen.catalog.contracts import Address, FileName
from docgen.findings import Finding, InputError, Problem
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.schema import Schema
from docgen.sources.folders import is_within, join, shown
from docgen.sources.source import Source, read_bytes
from docgen.spelling import did_you_mean
from docgen.validation.engine import SchemaError
from docgen.validation.validator import Validator
from docgen.values import pointer_steps, quote, spell


class _DeadEndError(Exception):
    """A reference that leads nowhere; the message says why."""


class Registry:
    """Knows each document by its name, which is its path from `root`."""

    def __init__(self, root: str, names: Iterable[str], draft: Draft | None, before: "Registry | None" = None) -> None:
        """Of two `names` with one `$id`, the first is meant. What `before` parsed serves if its file is unchanged."""
        self.root = root
        self.documents: dict[str, Document] = {}
        self.faults: dict[str, list[Finding]] = {}
        """What is wrong in each file that was needed."""
        self._names = dict.fromkeys(names)
        self._draft = draft
        self._data: dict[str, bytes] = {}
        self._sources: dict[str, Source] = {}
        self._needs: dict[str, dict[str, None]] = {}
        """For each linked file, the files that it refers to."""
        self._parsed_before: dict[str, tuple[Source, Document]] = {}
        if before:
            self._parsed_before = {name: (before._sources[name], each) for name, each in before.documents.items()}

    def schema(self, address: Address) -> Schema:
        """Raises InputError if its file, or one that it needs, is faulty."""
        root = self.root_at(address)
        names = self.reach(address.name)
        faults = [fault for name in names for fault in self.faults.get(name, ())]
        if faults or root is None:
            raise InputError(*faults)
        return Schema(root, [self.documents[name] for name in names])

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
        return self._sources[document.name]

    def finding(self, code: Problem, node: Node, keyword: str, message: str, contract: str = "") -> Finding:
        """A finding on the line of a subschema's keyword."""
        return self.source(node.document).finding(code, (*node.pointer, keyword), message, contract)

    def reference_finding(self, code: Problem, reference: Reference, why: str, contract: str = "") -> Finding:
        message = f"{reference.keyword} {spell(reference.written)} {why}"
        return self.finding(code, reference.node, reference.keyword, message, contract)

    def unresolved_finding(self, reference: Reference, purpose: str, contract: str) -> Finding:
        why = f"is outside the folder, and nothing is fetched; to {purpose}, put a copy with that $id in the folder"
        return self.reference_finding(Problem.UNPROVEN_EXAMPLE, reference, why, contract)

    def reach(self, name: str) -> list[str]:
        """The file, and then all that it refers to, directly or not."""
        found = [name]
        seen = {name}
        newly_linked = []
        for each in found:
            if each not in self._needs:
                newly_linked.append(each)
                self._link(each)
            for needed in self._needs[each]:
                if needed not in seen:
                    seen.add(needed)
                    found.append(needed)
        self._refuse_loops(self.documents[each] for each in newly_linked if each in self.documents)
        # Linking one file can add nodes, and so needs, to another that was already passed.
        return self.reach(name) if len(newly_linked) > 1 else found

    def data(self, name: str) -> bytes:
        """The file's bytes; none if it has `faults` that keep it from being read."""
        if name not in self._data:
            try:
                self._data[name] = read_bytes(join(self.root, name))
            except InputError as error:
                self._data[name] = b""
                self.faults[name] = list(error.findings)
        return self._data[name]

    def assume(self, name: str, data: bytes) -> None:
        """Take a file that is not there yet to hold these bytes."""
        self._data[name] = data

    def read(self, name: str) -> Document | None:
        """The document, which may not be linked yet; None if it is faulty."""
        data = self.data(name)
        if name not in self.documents and name not in self.faults:
            try:
                self._sources[name], self.documents[name] = self._parse(name, data)
            except InputError as error:
                self.faults[name] = list(error.findings)
        return self.documents.get(name)

    def _parse(self, name: str, data: bytes) -> tuple[Source, Document]:
        if name in self._parsed_before:
            source, document = self._parsed_before.pop(name)
            if source.data == data:
                return source, document
        source = Source(join(self.root, name), data)
        return source, documents.parse_document(source, name, self._draft)

    def root_at(self, address: Address) -> Node | None:
        document = self.read(address.name)
        if document is None:
            return None
        try:
            return self._follow_pointer(document.root, address.pointer)
        except _DeadEndError as error:
            message = f"the pointer {address.pointer} {error}"
            raise InputError(self.source(document).finding(Problem.BAD_CATALOG, (), message)) from None

    def _link(self, name: str, start: int = 0) -> None:
        """Give each reference of the file its target, from the one at `start` on."""
        needs = self._needs.setdefault(name, {})
        document = self.read(name)
        if document is None:
            return
        for reference in document.references[start:]:
            reference.target = None
            try:
                reference.target = self._resolve(reference)
            except _DeadEndError as error:
                self._add_fault(reference, str(error))
            except ValueError:
                self._add_fault(reference, "is not a valid address")
            except InputError as error:
                self.faults.setdefault(name, []).extend(error.findings)
            if reference.target and reference.target.document is not document:
                needs[reference.target.document.name] = None

    def _add_fault(self, reference: Reference, why: str) -> None:
        fault = self.reference_finding(Problem.BAD_REFERENCE, reference, why)
        self.faults.setdefault(reference.node.document.name, []).append(fault)

    def _resolve(self, reference: Reference) -> Node | None:
        resource = reference.node.document.resources.get(reference.uri)
        if resource is None and not drafts.METASCHEMA.fullmatch(reference.uri):
            resource = self._other_file(reference)
        if resource is None:
            return None
        if reference.fragment.startswith("/") or not reference.fragment:
            return self._follow_pointer(resource, reference.fragment)
        return _anchored(resource, reference.fragment)

    def _other_file(self, reference: Reference) -> Node | None:
        """By `$id`, or else by path. The file at the path is tried first, which spares reading all the others."""
        name = self._name_by_path(reference)
        if name is None:
            return self._resources.get(reference.uri)
        own = reference.node.document
        own_name = FileName.of(own.name)
        if own_name.version and FileName.of(name) == own_name._replace(version=""):
            # An earlier release that names itself as it was called then.
            return own.root
        exists = name in self._names or self._is_unscanned_file(name)
        at_path = self.read(name) if exists else None
        if at_path and reference.uri in (at_path.uri, at_path.retrieval_uri):
            return at_path.root
        if reference.uri in self._resources:
            return self._resources[reference.uri]
        if at_path:
            return at_path.root
        if exists:
            raise InputError(*self.faults[name])
        if not is_within(join(self.root, name), self.root):
            raise _DeadEndError(f"leads out of {self.root}; put a copy in the folder")
        here = posixpath.dirname(own.name) or "."
        others = [posixpath.relpath(other, here) for other in self._names]
        raise _DeadEndError("names no file and no $id" + did_you_mean(posixpath.relpath(name, here), others))

    def _name_by_path(self, reference: Reference) -> str | None:
        """Where a relative or `file:` reference leads, from the root of the folder."""
        address = urlsplit(reference.written)
        if address.scheme not in ("", "file") or (address.netloc and not address.scheme):
            return None
        path = unquote(address.netloc + address.path)
        if path.startswith("/") and address.scheme:
            return shown(os.path.relpath(path, self.root))
        if path.startswith("/"):
            return posixpath.normpath(path.lstrip("/"))
        here = posixpath.dirname(reference.node.document.name)
        name = posixpath.normpath(posixpath.join(here, path))
        if name.startswith("../"):
            # It may leave the folder only to come back in.
            return shown(os.path.relpath(join(self.root, name), self.root))
        return name

    def _is_unscanned_file(self, name: str) -> bool:
        file = join(self.root, name)
        return os.path.isfile(file) and is_within(file, self.root)

    @cached_property
    def _resources(self) -> dict[str, Node]:
        resources: dict[str, Node] = {}
        for name in reversed(self._names):
            if document := self.read(name):
                resources |= document.resources
        return resources

    def _follow_pointer(self, resource: Node, json_pointer: str) -> Node:
        document = resource.document
        pointer = resource.pointer
        value = resource.written
        nearest = resource
        for token in pointer_steps(json_pointer):
            step = _step_into(value, token)
            pointer = (*pointer, step)
            value = value[step]
            nearest = document.nodes.get(pointer, nearest)
        if nearest.pointer == pointer:
            return nearest
        if not isinstance(value, dict | bool):
            raise _DeadEndError(f"leads to {quote(value)}, which is not a schema")
        linked = len(document.references)
        node = documents.adopt(self.source(document), nearest, pointer, value)
        if document.name in self._needs:
            self._link(document.name, linked)
        return node

    def _refuse_loops(self, linked: Iterable[Document]) -> None:
        onward: dict[Reference, list[Reference]] = {}
        for document in linked:
            for reference in document.references:
                if reference.target and reference.keyword == "$ref":
                    onward[reference] = list(_always_followed(reference.target))
        if not any(onward.values()):
            return
        try:
            TopologicalSorter(onward).prepare()
        except CycleError as error:
            loop = error.args[1]
            self._add_fault(loop[0], "is part of a loop of references that never reaches a value")


def _step_into(value: object, token: str) -> str | int:
    if isinstance(value, list) and token.isdecimal() and int(token) < len(value):
        return int(token)
    known = value if isinstance(value, dict) else ()
    if token not in known:
        raise _DeadEndError(f"leads nowhere: there is no {quote(token)}" + did_you_mean(token, known))
    return token


def _anchored(resource: Node, anchor: str) -> Node:
    anchors = resource.document.anchors
    if (resource.pointer, anchor) not in anchors:
        known = [name for pointer, name in anchors if pointer == resource.pointer]
        raise _DeadEndError("names no anchor" + did_you_mean(anchor, known))
    return anchors[resource.pointer, anchor]


def _always_followed(node: Node) -> Iterator[Reference]:
    yield from node.references
    for member in node.keywords.get("allOf", ()):
        yield from _always_followed(member)
