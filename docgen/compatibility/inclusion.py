"""The proof that the reader, one version, accepts every value that the writer, the other, does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.compatibility.promises import Doubt, Obstacle
from docgen.compatibility.subschema_check import SubschemaCheck
from docgen.compatibility.version import Version
from docgen.schema.enforcement import is_enforced
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.sameness import Sameness
from docgen.validation import prover
from docgen.values import Json, Pointer

_LONGEST = {"date": 10, "email": 318, "hostname": 253, "ipv4": 15, "ipv6": 45, "uuid": 36}
"""What the prover does not know of formats: the longest string that each one accepts."""


class _Assumption(NamedTuple):
    """A rule to write into one of the writer's subschemas."""

    node: Node
    pointer: Pointer
    argument: Json


def have_same_rules(old: Version, new: Version) -> bool:
    """The quickest proof, which holds both ways."""
    return not _share_a_dynamic_reference(old, new) and Sameness()([old.root], [new.root])


def holds_rule_by_rule(writer: Version, reader: Version, additions: list[tuple[Node, str]]) -> bool:
    """The quick proof that the reader accepts all the writer's values, save those that use the `additions`."""
    if _unresolved_references(writer, reader) or not _are_of_one_draft(writer, reader):
        return False
    if _share_a_dynamic_reference(writer, reader):
        return False
    return SubschemaCheck(additions).implies([writer.root], reader.root)


def doubt_of_prover(writer: Version, reader: Version, additions: list[tuple[Node, str]]) -> Doubt | None:
    """The slow proof of the same, which sees through any respelling. None if it succeeds."""
    if unresolved := _unresolved_references(writer, reader):
        return Doubt(Obstacle.UNRESOLVED_REFERENCE, unresolved[0].uri)
    if not (prover.is_tractable(writer.schema) and prover.is_tractable(reader.schema)):
        return Doubt(Obstacle.TOO_MANY_CONDITIONS)
    absences = [_Assumption(node, ("properties", name), {"not": {}}) for node, name in additions]
    answer = _covers(reader, writer, absences)
    if isinstance(answer, str) and (lengths := list(_lengths_of_formats(writer))):
        answer = _covers(reader, writer, absences + lengths)
    if isinstance(answer, str):
        return Doubt(Obstacle.PROVER_STOPPED, answer)
    return None if answer else Doubt(Obstacle.WITNESS_NOT_FOUND)


def _unresolved_references(writer: Version, reader: Version) -> list[Reference]:
    return writer.schema.unresolved_references() + reader.schema.unresolved_references()


def _share_a_dynamic_reference(one: Version, other: Version) -> bool:
    """It may lead somewhere else in each, so a subschema that both use need not mean the same in both."""
    return not one.schema.dynamic_references.isdisjoint(other.schema.dynamic_references)


def _are_of_one_draft(writer: Version, reader: Version) -> bool:
    documents = [*writer.schema.documents, *reader.schema.documents]
    drafts = {node.resource.draft for document in documents for node in document.resources.values()}
    return len(drafts) == 1


def _covers(reader: Version, writer: Version, assumptions: Iterable[_Assumption]) -> bool | str:
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for assumption in assumptions:
        node = assumption.node
        edits[node.document][node.pointer + assumption.pointer] = assumption.argument
    return prover.covers(reader.validator.standalone, writer.validator.respelling.standalone(edits))


def _lengths_of_formats(version: Version) -> Iterator[_Assumption]:
    for node in version.schema.nodes():
        name = node.keywords.get("format", "")
        if name in _LONGEST and is_enforced(node, "format"):
            longest = _LONGEST[name]
            yield _Assumption(node, ("maxLength",), min(longest, node.keywords.get("maxLength", longest)))
