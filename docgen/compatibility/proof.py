"""The proof that one version accepts all that another does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from docgen.compatibility.subschema_check import SubschemaCheck
from docgen.compatibility.version import Version
from docgen.schema.nodes import Document, Node
from docgen.validation import engine, prover
from docgen.values import Json, Pointer

Assumption = tuple[Node, Pointer, Json]
"""A rule to write into one of the sender's subschemas."""
_LONGEST = {"date": 10, "hostname": 253, "ipv4": 15, "ipv6": 45, "uuid": 36}
"""What the prover does not know of formats: the longest string that each one accepts."""


def doubt_about(sender: Version, receiver: Version, additions: list[tuple[Node, str]]) -> str:
    """Empty if the receiver is proven to accept all the sender's values, save those that use the `additions`."""
    if gaps := sender.validator.schema.unresolved_references() + receiver.validator.schema.unresolved_references():
        return f"the rules of {gaps[0].uri} are not in the folder"
    dialects = {
        node.resource.draft
        for side in (sender, receiver)
        for each in side.schema.documents
        for node in each.resources.values()
    }
    if len(dialects) == 1 and SubschemaCheck(additions).implies([sender.root], receiver.root):
        return ""
    if not (prover.is_tractable(sender.schema) and prover.is_tractable(receiver.schema)):
        return "the schemas have too many conditions to prove anything about"
    exempt: list[Assumption] = [(node, ("properties", name), {"not": {}}) for node, name in additions]
    answer = _covers(receiver, sender, exempt)
    if isinstance(answer, str) and (lengths := [*_lengths_of_formats(sender)]):
        answer = _covers(receiver, sender, [*exempt, *lengths])
    if isinstance(answer, str):
        return f"the prover stopped with “{answer}”"
    return "" if answer else "the prover holds that there is such a value, but the search did not reach it"


def _covers(receiver: Version, sender: Version, assumptions: Iterable[Assumption]) -> bool | str:
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for node, at, value in assumptions:
        edits[node.document][(*node.pointer, *at)] = value
    return prover.covers(receiver.validator.standalone, sender.validator.respelling.standalone(edits))


def _lengths_of_formats(side: Version) -> Iterator[Assumption]:
    for node in side.schema.nodes():
        name = node.keywords.get("format", "")
        if name in _LONGEST and name in engine.known_formats(node.resource.draft):
            yield node, ("maxLength",), min(_LONGEST[name], node.keywords.get("maxLength", _LONGEST[name]))
