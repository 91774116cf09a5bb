"""`docgen diff`: the changes between two files, or between folders and git refs."""

from collections.abc import Iterator

from docgen.catalog.settings import Settings
from docgen.commands.diff_inputs import compared_contracts
from docgen.compatibility.catalogs import Difference, Step, Succession
from docgen.compatibility.change_kinds import Kind
from docgen.compatibility.counterparts import may_be_removed
from docgen.compatibility.editions import Edition
from docgen.compatibility.promises import Promise
from docgen.compatibility.records import Change
from docgen.compatibility.verdict import Outcome, Verdict
from docgen.findings import Finding, InputError


def differences(settings: Settings, old: str, new: str) -> list[Difference]:
    """Raises DocgenError. An InputError has the faults of all the schemas that cannot be read."""
    found: list[Difference] = []
    faults: list[Finding] = []
    with compared_contracts(settings, old, new) as successions:
        for succession in successions:
            try:
                found += _of_succession(succession)
            except InputError as error:
                faults += error.findings
        if faults:
            raise InputError(*dict.fromkeys(faults))
    return found


def _of_succession(succession: Succession) -> Iterator[Difference]:
    if not succession.old:
        outcome = Outcome(Promise.BACKWARD, [Change("", Kind.CONTRACT_ADDED)], [])
        yield Difference(None, succession.new[-1].contract, outcome)
        return
    old = succession.old[-1]
    unchanged = Outcome(Promise(old.contract.promise), [], [])
    if not succession.new:
        yield Difference(old.contract, None, _with_removal(unchanged, old, " is removed."))
    elif succession.is_replaced:
        outcome = next((step.outcome for step in succession.steps()), unchanged)
        if not succession.is_in_place or outcome.verdict is not Verdict.COMPATIBLE:
            outcome = _with_removal(outcome, old, f" replaces {old.contract.ref}, which is removed.")
        if outcome.changes:
            yield Difference(old.contract, succession.new[-1].contract, outcome)
    else:
        for step in succession.steps():
            yield from _of_step(step)
        for lost in succession.lost_releases():
            outcome = _with_removal(unchanged, lost, f" loses its release {lost.release.version}.")
            yield Difference(lost.as_contract(), None, outcome)


def _of_step(step: Step) -> Iterator[Difference]:
    new = step.new.as_contract()
    if step.outcome.changes or step.outcome.verdict is not Verdict.COMPATIBLE:
        yield Difference(step.old.as_contract(), new, step.outcome)
    if found := step.break_of_earlier():
        earlier, outcome = found
        yield Difference(earlier.as_contract(), new, outcome)


def _with_removal(outcome: Outcome, old: Edition, predicate: str) -> Outcome:
    removal = Change("", Kind.CONTRACT_REMOVED, (predicate,))
    outcome = outcome._replace(changes=[removal, *outcome.changes])
    if may_be_removed(old.catalog, old.contract):
        return outcome
    return outcome._replace(breaking=[*outcome.breaking, removal])
