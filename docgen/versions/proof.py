"""The proof that one version accepts all that another does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from docgen.schema import engine
from docgen.schema.nodes import Document, Node
from docgen.schema.standalone import standalone
from docgen.values import Json, Pointer
from docgen.versions.side import Side
from docgen.versions.simulation import Simulation

Assumption = tuple[Node, Pointer, Json]
"""A rule to write into one of the sender's subschemas."""
_LONGEST = {"date": 10, "hostname": 253, "ipv4": 15, "ipv6": 45, "uuid": 36}
"""What the prover does not know of formats: the longest string that each one accepts."""


def doubt_about(sender: Side, receiver: Side, additions: list[tuple[Node, str]]) -> str:
    """Empty if the receiver is proven to accept all the sender's values, save those that use the `additions`."""
    if gaps := sender.checker.gaps() + receiver.checker.gaps():
        return f"the rules of {gaps[0].uri} are not in the folder"
    dialects = {
        node.resource.draft
        for side in (sender, receiver)
        for each in side.checker.documents
        for node in each.resources.values()
    }
    if len(dialects) == 1 and Simulation(additions).implies([sender.root], receiver.root):
        return ""
    if not (sender.checker.is_tractable and receiver.checker.is_tractable):
        return "the schemas have too many conditions to prove anything about"
    exempt: list[Assumption] = [(node, ("properties", name), {"not": {}}) for node, name in additions]
    answer = _covers(receiver, sender, exempt)
    if isinstance(answer, str) and (lengths := [*_lengths_of_formats(sender)]):
        answer = _covers(receiver, sender, [*exempt, *lengths])
    if isinstance(answer, str):
        return f"the prover stopped with “{answer}”"
    return "" if answer else "the prover holds that there is such a value, but the search did not reach it"


def _covers(receiver: Side, sender: Side, assumptions: Iterable[Assumption]) -> bool | str:
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for node, at, value in assumptions:
        edits[node.document][(*node.pointer, *at)] = value
    return engine.covers(receiver.checker.standalone, standalone(sender.checker.documents, edits))


def _lengths_of_formats(side: Side) -> Iterator[Assumption]:
    for node in (node for document in side.checker.documents for node in document.nodes.values()):
        name = node.keywords.get("format", "")
        if name in _LONGEST and name in engine.known_formats(node.resource.draft):
            yield node, ("maxLength",), min(_LONGEST[name], node.keywords.get("maxLength", _LONGEST[name]))
