"""Compatible with a proof, breaking with a witness, or else undecided."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.compatibility import edits
from docgen.compatibility.changes import Change, Comparison
from docgen.compatibility.proof import doubt_about
from docgen.compatibility.version import Version
from docgen.compatibility.witnesses import evidence
from docgen.schema.sameness import Sameness
from docgen.validation.errors import LocatedError
from docgen.values import Json, abridged

_DIRECTIONS = {"backward": (True,), "forward": (False,), "full": (True, False), "none": ()}
"""For each promise, whether it is the old version whose values the other must accept."""
_PROVEN = {
    "backward": "Accepts every value that {} did",
    "forward": "Accepts only values that {} does too",
    "full": "Accepts the same values as {}",
    "none": "No compatibility with {} is promised",
}
_UNNAMED = Change("", "rule-changed", (" has changed rules.",))
"""For a difference that a value proves, but that the walk over the fields did not see."""


class Witness(NamedTuple):
    value: Json
    is_old: bool
    """Whether it is the old version that accepts it."""


class Outcome(NamedTuple):
    promise: str
    changes: list[Change]
    breaking: list[Change]
    witness: Witness | None = None
    doubt: str = ""
    """Why it is not proven compatible."""
    has_open_additions: bool = False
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
            new_does, old_does = ("Rejects", "accepts") if self.witness.is_old else ("Accepts", "rejects")
            return f"{new_does} {which} that {old} {old_does}{end}"
        if self.breaking:
            return f"What {old} declared is gone."
        if self.doubt:
            return f"Neither a value that breaks with {old} nor a proof was found: {self.doubt}."
        is_qualified = self.has_open_additions and True in _DIRECTIONS[self.promise]
        return _PROVEN[self.promise].format(old) + (", save any that used a new field's name." if is_qualified else ".")


def compare(old: Version, new: Version, promise: str, old_fixtures: Sequence[Json] = ()) -> Outcome:
    is_public = old.is_public and new.is_public
    comparison = Comparison(old.policy, new.policy)
    changes = comparison.changes
    additions = (comparison if is_public else Comparison(old.private_policy, new.private_policy)).open_additions
    breaking = [change for change in changes if change.kind == "field-removed" and promise != "none"]
    witness, doubt, are_same = None, "", Sameness()([old.root], [new.root])
    for is_old in () if are_same else _DIRECTIONS[promise]:
        sender, receiver = (old, new) if is_old else (new, old)
        why_not = doubt_about(sender, receiver, additions if is_old else [])
        found = evidence(sender, receiver, old_fixtures if is_old else (), search=bool(why_not))
        if found and found.is_confirmed:
            witness = witness or Witness(found.smallest, is_old)
            breaking += _culprits(changes, found.misses, is_old)
        elif found:
            why_not = "a value seems to break, but Python's jsonschema does not confirm it"
        doubt = doubt or why_not
    is_unnamed = not are_same and not any(change.is_of_rules for change in changes)
    if is_unnamed and (witness or evidence(new, old, (), search=bool(doubt_about(new, old, [])))):
        changes = [*changes, _UNNAMED]
        breaking += [_UNNAMED] if witness else []
    return Outcome(promise, changes, list(dict.fromkeys(breaking)), witness, doubt, bool(additions), is_public)


def _culprits(changes: list[Change], misses: list[LocatedError], is_old: bool) -> list[Change]:
    """The changes whose rules the witnesses break; or, if all changes are to one field, those."""
    harmless = edits.WIDENING if is_old else edits.NARROWING
    shown = [each for each in changes if each.kind not in harmless and any(_breaks(miss, each) for miss in misses)]
    of_rules = [each for each in changes if each.is_of_rules]
    return shown or (of_rules if len({each.path for each in of_rules}) == 1 else [])


def _breaks(miss: LocatedError, change: Change) -> bool:
    stops = (stop for stop in miss.evaluation_path if stop.keyword in change.keywords and stop.node in change.nodes)
    if change.name is not None:
        return any(change.name in (miss.instance_location[stop.depth :][:1] or miss.names) for stop in stops)
    return any(
        stop.depth == len(miss.instance_location) or change.kind.startswith(("rule", "variant", "pattern"))
        for stop in stops
    )
