"""Compatible with a proof, breaking with a witness, or else undecided."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from docgen.meaning.misses import Miss
from docgen.schema import engine
from docgen.schema.nodes import Document, Node
from docgen.schema.standalone import standalone
from docgen.values import Json, Pointer, abridged
from docgen.versions.changes import Change, Comparison
from docgen.versions.sameness import Sameness
from docgen.versions.side import Side
from docgen.versions.witnesses import Witness, evidence

_DIRECTIONS = {"backward": (True,), "forward": (False,), "full": (True, False), "none": ()}
"""For each promise, whether it is the old version whose values the other must accept."""
_PROOFS = {
    "backward": "Accepts every value that {} did.",
    "forward": "Every value that it accepts, {} does too.",
    "full": "Accepts the same values as {}.",
    "none": "No compatibility with {} is promised.",
}


class Outcome(NamedTuple):
    promise: str
    changes: list[Change]
    breaking: list[Change]
    witness: Witness | None = None
    doubt: str = ""
    """Why it is not proven compatible."""
    is_public: bool = True
    """Whether a witness could give away nothing that is withheld."""

    @property
    def verdict(self) -> str:
        return "breaking" if self.witness or self.breaking else "undecided" if self.doubt else "compatible"

    @property
    def shown_witness(self) -> str:
        return abridged(self.witness.value) if self.witness else ""

    def summary(self, old: str, *, with_witness: bool = True) -> str:
        """A sentence, which the witness may follow."""
        if self.witness:
            which, end = ("this value", ":") if with_witness else ("some values", ".")
            return (
                f"Rejects {which} that {old} accepts{end}"
                if self.witness.is_old
                else f"Accepts {which} that {old} rejects{end}"
            )
        if self.breaking:
            return f"A field of {old} is gone."
        if self.doubt:
            return f"No value was found that breaks with {old}, but neither was a proof: {self.doubt}."
        return _PROOFS[self.promise].format(old)


def compare(old: Side, new: Side, promise: str, old_fixtures: Sequence[Json] = ()) -> Outcome:
    promise = promise.lower() or "backward"
    comparison = Comparison(old.scope, new.scope)
    changes, is_public = comparison.changes, old.is_public and new.is_public
    additions = (comparison if is_public else Comparison(old.private_scope, new.private_scope)).open_additions
    breaking = [change for change in changes if change.kind == "field-removed" and promise != "none"]
    witness, doubt = None, ""
    for is_old in _DIRECTIONS[promise] if not Sameness()([old.root], [new.root]) else ():
        sender, receiver = (old, new) if is_old else (new, old)
        why_not = _doubt(sender, receiver, additions if is_old else [])
        found = evidence(sender, receiver, old_fixtures if is_old else (), search=bool(why_not))
        if found.smallest and not (old.checker.gaps() or new.checker.gaps()):
            witness = witness or Witness(found.smallest[0], is_old)
            breaking += (change for change in changes if _is_shown_by(change, found.misses, is_old))
        doubt = doubt or why_not
    return Outcome(promise, changes, list(dict.fromkeys(breaking)), witness, doubt, is_public)


def _doubt(sender: Side, receiver: Side, additions: list[tuple[Node, str]]) -> str:
    """Empty if the receiver is proven to accept all the sender's values, save those that used the `additions`."""
    if gaps := sender.checker.gaps() + receiver.checker.gaps():
        return f"the rules of {gaps[0].uri} are not in the folder"
    edits: dict[Document, dict[Pointer, Json]] = defaultdict(dict)
    for node, name in additions:
        edits[node.document][(*node.pointer, "properties", name)] = {"not": {}}
    answer = engine.covers(receiver.checker.standalone, standalone(sender.checker.documents, edits))
    if isinstance(answer, str):
        return answer
    return "" if answer else "the prover says that there is one, which the search did not reach"


def _is_shown_by(change: Change, misses: list[Miss], is_old: bool) -> bool:
    widening = ("values-added", "bound-loosened", "now-optional", "variant-added", "rule-removed", "opened")
    narrowing = ("values-removed", "bound-tightened", "now-required", "variant-removed", "rule-added", "closed")
    if change.kind in (widening if is_old else narrowing):
        return False
    return any(
        stop.node in change.nodes and stop.keyword in change.keywords
        for miss in misses
        for stop in miss.route
        if (
            change.name in (*miss.names, *miss.at[stop.depth :][:1])
            if change.name
            else stop.depth == len(miss.at) or change.kind.startswith(("rule", "variant"))
        )
    )
