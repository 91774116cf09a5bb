"""Where a reference leads once its file is known, and whether it ever arrives."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from docgen.catalog.api.dialects import is_wrapper
from docgen.catalog.documents import SchemaFile
from docgen.findings import InputError
from docgen.schema.nodes import Node, Reference
from docgen.spelling import did_you_mean
from docgen.values import Json, json_pointer, pointer_steps, quote


class DeadEndError(Exception):
    """A reference that leads nowhere; the message says why."""


def resource_in_own_file(reference: Reference) -> Node | None:
    """Of several with one `$id`, the one around the reference comes first."""
    document = reference.node.document
    if reference.uri != reference.node.resource.uri:
        return document.resources.get(reference.uri)
    around = document.nodes[reference.node.resource.pointer]
    if not around.pointer or not reference.fragment.startswith("/"):
        return around
    if pointer_steps(reference.fragment)[0] in around.written:
        return around
    # People give a schema of an API description an `$id`, and still mean the file by `#/components`.
    return document.root if document.is_collection else document.resources[reference.uri]


def follow_pointer(file: SchemaFile, resource: Node, fragment: str) -> Node:
    """A schema that has no node yet is adopted. Raises DeadEndError, or InputError if that schema is faulty."""
    document = file.document
    pointer = resource.pointer
    value = _written(resource)
    nearest = resource
    for token in pointer_steps(fragment):
        step = _step_into(value, token)
        pointer = (*pointer, step)
        value = value[step]
        if pointer in document.nodes:
            nearest = document.nodes[pointer]
            value = nearest.written
    if document.is_collection and not pointer:
        if file.faults:
            raise InputError(*file.faults)
        if not is_wrapper(value):
            raise DeadEndError("leads to a file that holds schemas but is none; point at one of them")
    elif nearest.pointer == pointer:
        return nearest
    if not isinstance(value, dict | bool):
        raise DeadEndError(f"leads to {quote(value)}, which is not a schema")
    return file.adopt(nearest, pointer, value)


def _written(node: Node) -> Json:
    """The root of a collection stands for a value that is no schema."""
    return node.written if node.pointer else node.document.value


def _step_into(value: object, token: str) -> str | int:
    if isinstance(value, list) and token.isdecimal() and int(token) < len(value):
        return int(token)
    known = value if isinstance(value, dict) else {}
    if token in known:
        return token
    with_slash = [name for name in known if name.startswith(f"{token}/")]
    if with_slash:
        spelt = json_pointer((with_slash[0],))[1:]
        raise DeadEndError(f'leads nowhere: in a pointer a slash in a name is written ~1, as in "{spelt}"')
    raise DeadEndError(f"leads nowhere: there is no {quote(token)}" + did_you_mean(token, known))


def anchored(resource: Node, anchor: str) -> Node:
    anchors = resource.document.anchors
    if (resource.pointer, anchor) not in anchors:
        known = [name for pointer, name in anchors if pointer == resource.pointer]
        raise DeadEndError("names no anchor" + did_you_mean(anchor, known))
    return anchors[resource.pointer, anchor]


def loops(start: list[Reference]) -> Iterator[list[Reference]]:
    """The circles of references that validation would follow from these without ever stepping into the value."""
    onward: dict[Reference, list[Reference]] = {}
    pending = list(start)
    for reference in pending:
        if reference.target and reference.keyword == "$ref" and reference not in onward:
            onward[reference] = list(_always_followed(reference.target))
            pending += onward[reference]
    while any(onward.values()):
        try:
            TopologicalSorter(onward).prepare()
        except CycleError as error:
            loop = error.args[1]
            yield loop
            del onward[loop[0]]
        else:
            return


def _always_followed(node: Node) -> Iterator[Reference]:
    yield from node.references
    for member in node.keywords.get("allOf", ()):
        yield from _always_followed(member)
