"""Whether the reader accepts all that the writer does: the proofs and the search, each only if it is needed."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from docgen.compatibility import marks
from docgen.compatibility.fields import Addition
from docgen.compatibility.inclusion import doubt_of_prover, holds_rule_by_rule
from docgen.compatibility.promises import Doubt, Obstacle, Promise
from docgen.compatibility.records import Change
from docgen.compatibility.suspects import Suspects
from docgen.compatibility.version import Version
from docgen.compatibility.witnesses import Evidence, find_evidence
from docgen.values import Json


class Answer(NamedTuple):
    """With neither, the reader is proven to accept all."""

    evidence: Evidence | None = None
    """Confirmed by both validators."""
    doubt: Doubt | None = None

    @property
    def has_witness(self) -> bool:
        """Confirmed or not."""
        return self.evidence is not None or self.doubt == Doubt(Obstacle.WITNESS_NOT_CONFIRMED)


def inquire(
    writer: Version,
    reader: Version,
    changes: list[Change],
    additions: list[Addition],
    fixtures: Iterable[Json],
    direction: Promise,
) -> Answer:
    """`direction` is backward if the writer is the old version, and otherwise forward.

    A proof takes the free ones of the `additions` to be absent, so a fixture can still speak against it.
    """
    absent = [(each.free_in, each.name) for each in additions if each.free_in]
    aims = [each.route for each in additions if not each.free_in]
    known = list(fixtures)
    risky = [change for change in changes if marks.may_break(change, direction)]

    @cache
    def evidence(*, search: bool) -> Evidence | None:
        suspects = Suspects(risky, marks.removals(risky, direction), [writer.root, reader.root])
        return find_evidence(writer, reader, known, suspects, search=search, aims=aims)

    if holds_rule_by_rule(writer, reader, absent):
        return _answer(evidence(search=False), None)
    # The prover is slow on a large schema, and where a change looks like a break, a witness mostly spares it.
    if risky and _rules_out_a_proof(evidence(search=True), {name for _, name in absent}):
        return Answer(evidence(search=True))
    doubt = doubt_of_prover(writer, reader, absent)
    return _answer(evidence(search=doubt is not None), doubt)


def _answer(evidence: Evidence | None, doubt: Doubt | None) -> Answer:
    if evidence and not evidence.is_confirmed:
        return Answer(doubt=Doubt(Obstacle.WITNESS_NOT_CONFIRMED))
    return Answer(evidence, doubt)


def _rules_out_a_proof(evidence: Evidence | None, absent_names: set[str]) -> bool:
    return evidence is not None and evidence.is_confirmed and absent_names.isdisjoint(_field_names(evidence.value))


def _field_names(value: Json) -> Iterator[str]:
    """At any depth."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield name
            yield from _field_names(member)
    elif isinstance(value, list):
        for item in value:
            yield from _field_names(item)
