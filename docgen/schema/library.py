"""The schema files of a folder, read when first needed and linked by their references."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from urllib.parse import unquote, urlsplit

from docgen.findings import Finding, InputError, Problem
from docgen.reading.contracts import FileName
from docgen.reading.folders import is_within, join, shown
from docgen.reading.sources import Source, read_bytes
from docgen.schema import drafts
from docgen.schema.documents import parse_document
from docgen.schema.drafts import Draft
from docgen.schema.metaschema import schema_faults
from docgen.schema.nodes import Document, Node, Reference
from docgen.spelling import did_you_mean
from docgen.values import Pointer, quote


class _DeadEndError(Exception):
    """A reference that leads nowhere; the message says why."""


class Library:
    def __init__(self, root: str, names: Iterable[str], draft: Draft | None, parsed: Iterable[Document] = ()) -> None:
        """Of two `names` with one `$id`, the first is meant. One of `parsed` serves if its file is unchanged."""
        self.root, self._names, self._draft = root, dict.fromkeys(names), draft
        self._parsed = {document.name: document for document in parsed}
        self.documents: dict[str, Document] = {}
        self.faults: dict[str, list[Finding]] = {}
        """What is wrong in each file that was needed."""
        self._data: dict[str, bytes] = {}
        self._needs: dict[str, dict[str, None]] = {}

    def reach(self, name: str) -> list[str]:
        """The file, and then all that it refers to, directly or not."""
        found, seen, fresh = [name], {name}, []
        for each in found:
            if each not in self._needs:
                fresh.append(each)
                self._link(each)
            found += (new := [other for other in self._needs[each] if other not in seen])
            seen.update(new)
        if fresh:
            self._refuse_loops(self.documents[each] for each in fresh if each in self.documents)
        # Linking one file can add nodes, and so needs, to another that was already passed.
        return self.reach(name) if len(fresh) > 1 else found

    def data(self, name: str) -> bytes:
        """The file's bytes; none if it has `faults` that keep it from being read."""
        if name not in self._data:
            try:
                self._data[name] = read_bytes(join(self.root, name))
            except InputError as error:
                self._data[name], self.faults[name] = b"", list(error.findings)
        return self._data[name]

    def assume(self, name: str, data: bytes) -> None:
        """Take a file that is not there yet to hold these bytes."""
        self._data[name] = data

    def may_refer(self, name: str) -> bool:
        """If not, the file can be left unparsed until its own page is made, which workers do side by side."""
        data = self.data(name)
        return any(sign in data for sign in (b"$ref", b"Ref", b"\\u00", b"\\x", b"\0"))

    def read(self, name: str) -> Document | None:
        """The document, which may not be linked yet."""
        data = self.data(name)
        if name not in self.documents and name not in self.faults:
            try:
                if not (document := self._parsed.pop(name, None)) or document.source.data != data:
                    document = parse_document(Source(join(self.root, name), data), name, self._draft)
                self.documents[name] = document
            except InputError as error:
                self.faults[name] = list(error.findings)
        return self.documents.get(name)

    def _link(self, name: str, start: int = 0) -> None:
        needs = self._needs.setdefault(name, {})
        if (document := self.read(name)) is None:
            return
        for reference in document.references[start:]:
            try:
                reference.target = self._resolve(reference)
            except (_DeadEndError, ValueError) as error:
                reference.target = None
                self._fault(reference, str(error) if isinstance(error, _DeadEndError) else "is not a valid address")
            except InputError as error:
                reference.target = None
                self.faults.setdefault(name, []).extend(error.findings)
            if reference.target and reference.target.document is not document:
                needs[reference.target.document.name] = None

    def _fault(self, reference: Reference, why: str) -> None:
        self.faults.setdefault(reference.node.document.name, []).append(reference.finding(Problem.BAD_REFERENCE, why))

    def _resolve(self, reference: Reference) -> Node | None:
        resource = reference.node.document.resources.get(reference.uri)
        if resource is None and not drafts.METASCHEMA.fullmatch(reference.uri):
            resource = self._other_file(reference)
        if resource is None:
            return None
        if reference.fragment.startswith("/"):
            return self._follow_pointer(resource, reference.fragment)
        if not reference.fragment:
            return resource
        anchors = {name: node for (at, name), node in resource.document.anchors.items() if at == resource.pointer}
        if reference.fragment not in anchors:
            raise _DeadEndError("names no anchor" + did_you_mean(reference.fragment, anchors))
        return anchors[reference.fragment]

    def _other_file(self, reference: Reference) -> Node | None:
        """By `$id`, or else by path. The file at the path is tried first, which spares reading all the others."""
        name = self._name_by_path(reference)
        exists = name is not None and (name in self._names or self._is_unscanned_file(name))
        own = reference.node.document
        if name and (own_name := FileName.of(own.name)).version and FileName.of(name) == own_name._replace(version=""):
            # An earlier release that names itself as it was called then.
            return own.root
        neighbour = self.read(name) if name and exists else None
        if neighbour and (neighbour.uri == reference.uri or reference.uri == neighbour.path_uri):
            return neighbour.root
        if resource := self._resources.get(reference.uri):
            return resource
        if name is None:
            return None
        if neighbour:
            return neighbour.root
        if exists:
            raise InputError(*self.faults[name])
        if not is_within(join(self.root, name), self.root):
            raise _DeadEndError(f"leads out of {self.root}; put a copy in the folder")
        here = posixpath.dirname(reference.node.document.name) or "."
        nearby = [posixpath.relpath(other, here) for other in self._names]
        raise _DeadEndError("names no file and no $id" + did_you_mean(posixpath.relpath(name, here), nearby))

    def _name_by_path(self, reference: Reference) -> str | None:
        """Where a relative or `file:` reference leads, from the root of the folder."""
        address = urlsplit(reference.written)
        if address.scheme not in ("", "file") or (address.netloc and not address.scheme):
            return None
        path = unquote(address.netloc + address.path)
        if path.startswith("/"):
            return shown(os.path.relpath(path, self.root)) if address.scheme else posixpath.normpath(path.lstrip("/"))
        name = posixpath.normpath(posixpath.join(posixpath.dirname(reference.node.document.name), path))
        return shown(os.path.relpath(join(self.root, name), self.root)) if name.startswith("../") else name

    def _is_unscanned_file(self, name: str) -> bool:
        return os.path.isfile(file := join(self.root, name)) and is_within(file, self.root)

    @cached_property
    def _resources(self) -> dict[str, Node]:
        documents = filter(None, map(self.read, reversed(self._names)))
        return {uri: node for document in documents for uri, node in document.resources.items()}

    def _follow_pointer(self, resource: Node, fragment: str) -> Node:
        document, at, value, nearest = resource.document, resource.pointer, resource.written, resource
        for token in fragment.split("/")[1:]:
            step = token.replace("~1", "/").replace("~0", "~")
            if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
                at, value = (*at, int(step)), value[int(step)]
            elif isinstance(value, dict) and step in value:
                at, value = (*at, step), value[step]
            else:
                known = value if isinstance(value, dict) else ()
                raise _DeadEndError(f"leads nowhere: there is no {quote(step)}" + did_you_mean(step, known))
            nearest = document.nodes.get(at, nearest)
        return nearest if nearest.pointer == at else self._adopt(nearest, at, value)

    def _adopt(self, around: Node, at: Pointer, value: object) -> Node:
        """Make a node of a schema that stands under no known keyword, such as `#/components/schemas/Pet`."""
        document = around.document
        if not isinstance(value, dict | bool):
            raise _DeadEndError(f"leads to {quote(value)}, which is not a schema")
        if faults := schema_faults(document.source, at, value, around.resource.draft):
            raise InputError(*faults)
        known = len(document.references)
        node = document.add(at, around.resource, value)
        if document.name in self._needs:
            self._link(document.name, known)
        return node

    def _refuse_loops(self, documents: Iterable[Document]) -> None:
        aliases = {
            reference: onward
            for document in documents
            for reference in document.references
            if reference.target and reference.keyword == "$ref" and (onward := [*_always_followed(reference.target)])
        }
        try:
            TopologicalSorter(aliases).prepare()
        except CycleError as error:
            self._fault(error.args[1][0], "is part of a loop of references that never reaches a value")


def _always_followed(node: Node) -> Iterator[Reference]:
    yield from node.references
    for member in node.keywords.get("allOf", ()):
        yield from _always_followed(member)
