"""The proof that one version accepts all that another does."""

from collections import defaultdict

from docgen.schema import engine
from docgen.schema.nodes import Document, Node
from docgen.schema.standalone import standalone
from docgen.values import Json, Pointer
from docgen.versions.side import Side

_LONGEST = {"date": 10, "hostname": 253, "ipv4": 15, "ipv6": 45, "uuid": 36}
"""What the prover does not know of formats: the longest string that each one accepts."""


def doubt_about(sender: Side, receiver: Side, additions: list[tuple[Node, str]]) -> str:
    """Empty if the receiver is proven to accept all the sender's values, save those that use the `additions`."""
    if gaps := sender.checker.gaps() + receiver.checker.gaps():
        return f"the rules of {gaps[0].uri} are not in the folder"
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for node, name in additions:
        edits[node.document][(*node.pointer, "properties", name)] = {"not": {}}
    for node in (node for document in sender.checker.documents for node in document.nodes.values()):
        if (name := node.keywords.get("format")) in _LONGEST and name in engine.known_formats(node.resource.draft):
            edits[node.document][(*node.pointer, "maxLength")] = min(
                _LONGEST[name], node.keywords.get("maxLength", 999)
            )
    answer = engine.covers(receiver.checker.standalone, standalone(sender.checker.documents, edits))
    if isinstance(answer, str):
        return f"the prover stopped with “{answer}”"
    return "" if answer else "the prover holds that there is such a value, but the search did not reach it"
