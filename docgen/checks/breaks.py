"""The gate's findings on broken promises: one for each break, however many contracts it reaches."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docgen.catalog.contracts import Contract
from docgen.compatibility.catalogs import Step
from docgen.compatibility.editions import Edition
from docgen.compatibility.records import Change, said_once
from docgen.compatibility.verdict import Outcome, Verdict
from docgen.findings import Finding, Problem
from docgen.pages.site import Site
from docgen.schema.nodes import Node

_MOST_NAMED = 8


@dataclass
class _Break:
    edition: Edition
    old_name: str
    outcome: Outcome
    culprits: list[Change]
    fellows: list[Contract] = field(default_factory=list)
    """The other contracts that the same changes break."""


class Breaks:
    """Is given the steps of shared contracts before those of their users."""

    def __init__(self, site: Site, ref: str) -> None:
        self._site = site
        self._ref = ref
        self._breaks: list[_Break] = []
        self._broken_refs: set[str] = set()
        self._by_origin: dict[object, _Break] = {}

    def is_explained(self, step: Step) -> bool:
        """Whether all that changed for it lies in contracts that are known to be broken, so it needs no comparison."""
        old, new = step.old.texts, step.new.texts
        return not new.has_own_edits(old) and new.edited_others(old) <= self._broken_refs

    def judge(self, step: Step) -> None:
        """Raises InputError."""
        if step.outcome.verdict is not Verdict.COMPATIBLE:
            is_new_release = step.old.release.version and not step.is_edit
            self._add(step, step.old.release.version if is_new_release else self._ref, step.outcome)
        elif found := step.break_of_earlier():
            earlier, outcome = found
            self._add(step, earlier.release.version, outcome)

    def findings(self) -> Iterator[Finding]:
        return map(self._finding, self._breaks)

    def _add(self, step: Step, old_name: str, outcome: Outcome) -> None:
        contract = step.new.contract
        suspects = outcome.breaking or outcome.changes
        culprits = [change for change in suspects if _origin(change) not in self._by_origin]
        for change in suspects:
            if known := self._by_origin.get(_origin(change)):
                known.fellows.append(contract)
        is_shared = bool(suspects) and not culprits
        if not outcome.breaking and self._only_uses_a_broken_contract(step):
            is_shared = True
        if step.new.is_current:
            self._broken_refs.add(contract.ref)
        if is_shared:
            return
        found = _Break(step.new, old_name, outcome, culprits)
        self._breaks.append(found)
        for change in culprits:
            if _carriers(change):
                self._by_origin[_origin(change)] = found

    def _only_uses_a_broken_contract(self, step: Step) -> bool:
        old, new = step.old.texts, step.new.texts
        return not new.has_own_edits(old) and not self._broken_refs.isdisjoint(new.edited_others(old))

    def _finding(self, found: _Break) -> Finding:
        edition = found.edition
        outcome = found.outcome
        is_proven = outcome.verdict is Verdict.BREAKING
        name = edition.contract.ref if edition.is_current else f"{edition.contract.id} {edition.release.version}"
        verb = "breaks" if is_proven else "may break"
        sentences = [
            f"{name} {verb} its promise of {outcome.promise} compatibility.",
            _some([change.message for change, _ in said_once(found.culprits)], " "),
            outcome.summary(found.old_name),
            outcome.shown_witness and f"{outcome.shown_witness}.",
        ]
        if users := self._users(found):
            sentences.append(f"It reaches {_some(users, ', ')}.")
        sentences.append("Undo it, or publish it as a new major." if is_proven else "If it is safe, add a waiver.")
        code = Problem.BREAKING_CHANGE if is_proven else Problem.UNDECIDED_CHANGE
        node, keyword = self._place(found)
        message = " ".join(filter(None, sentences))
        return self._site.catalog.registry.finding(code, node, keyword, message, edition.contract.ref)

    def _place(self, found: _Break) -> tuple[Node, str]:
        """The first keyword to blame in today's files; or else the top of the schema."""
        schema = found.edition.version.schema
        for change in found.culprits:
            for node, keyword in _carriers(change):
                if node.document in schema.documents:
                    return node, keyword
        return schema.root, ""

    def _users(self, found: _Break) -> list[str]:
        reached = list(dict.fromkeys([found.edition.contract, *found.fellows]))
        seen = set(reached)
        if found.edition.is_current:
            for contract in reached:
                users = [user for user in self._site.used_by.get(contract, ()) if user not in seen]
                seen.update(users)
                reached += users
        return [contract.ref for contract in reached[1:]]


def _carriers(change: Change) -> list[tuple[Node, str]]:
    """The subschemas, old and new, in which the change is written, each with its keyword."""
    keywords = change.keywords or ("properties",)
    return [(node, keyword) for node in change.nodes for keyword in keywords if keyword in node.keywords]


def _origin(change: Change) -> object:
    """The same for a change in a shared schema, through whichever contract and field it is seen."""
    return change.kind, change.name, frozenset(_carriers(change))


def _some(items: list[str], separator: str) -> str:
    named = separator.join(items[:_MOST_NAMED])
    if len(items) > _MOST_NAMED:
        return f"{named} and {len(items) - _MOST_NAMED} more"
    return named
