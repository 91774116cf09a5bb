"""Which edits have an effect. A rule that only moves into the variants or the cases, or out of them, has none."""

from collections.abc import Callable, Hashable, Iterable

from docgen.compatibility.change_kinds import Edit
from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.places import Place

Differences = Callable[[FoldedSchema, FoldedSchema], Iterable[Edit]]


def effective(written: list[Edit], place: Place, differences: Differences) -> list[Edit]:
    """The edits that are written at the place, as they turn out beside the other rules that the value must pass."""
    edits = written
    if not edits:
        return edits
    if place.outside:
        topics = _topics(written)
        edits = [edit for edit in differences(*place.in_force()) if _topic(edit) in topics]
    for variants in place.choices:
        idle = _topics(edits)
        for variant in variants:
            if not idle:
                break
            # Where the variant has an edit of its own, that one tells the outcome.
            own = _topics(differences(*place.as_in(variant)))
            idle -= _topics(differences(*place.in_force(variant))) - own
        edits = [edit for edit in edits if _topic(edit) not in idle]
    return edits


def _topics(edits: Iterable[Edit]) -> set[Hashable]:
    return set(map(_topic, edits))


def _topic(edit: Edit) -> Hashable:
    """Types and listed values are one topic, since a change to either may show in the other."""
    if "type" in edit.keywords:
        return "type"
    return edit.keywords or edit.kind
