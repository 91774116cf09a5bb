"""Differences as text, as Markdown for a pull request, and as JSON."""

from collections import Counter
from collections.abc import Callable, Iterator

from docgen.compatibility import sentences
from docgen.compatibility.catalogs import Difference
from docgen.compatibility.change_kinds import Kind, Remark
from docgen.compatibility.records import Change
from docgen.compatibility.verdict import Verdict
from docgen.render import json_text, markdown
from docgen.reporting import one_line
from docgen.values import Json


def _text(differences: list[Difference]) -> Iterator[str]:
    for difference in differences:
        outcome = difference.outcome
        yield one_line(f"{_heading(difference)}: {outcome.verdict}")
        for change, is_breaking in outcome.marked_changes():
            yield one_line(f"  {_mark(change, is_breaking)} {change.message}")
        if summary := _summary(difference):
            yield one_line(f"  {summary}")
        if outcome.witness:
            yield one_line(f"  {outcome.shown_witness}")
        yield ""
    yield _total(differences)


def _mark(change: Change, is_breaking: bool) -> str:
    if change.remark is Remark.UNDECIDED:
        return "?"
    return "!" if is_breaking else "-"


def _markdown(differences: list[Difference]) -> Iterator[str]:
    yield f"## Contract changes\n\n{_total(differences)}"
    for difference in differences:
        outcome = difference.outcome
        yield f"\n### {markdown.code(_heading(difference))}: {outcome.verdict}\n"
        for change, is_breaking in outcome.marked_changes():
            words = markdown.text((change.subject, *change.predicate))
            yield f"- **Breaking:** {words}" if is_breaking else f"- {words}"
        if summary := _summary(difference):
            yield f"\n{markdown.escape(summary)}"
        if outcome.witness:
            yield f"\n{markdown.fenced(outcome.shown_witness)}"


def _json(differences: list[Difference]) -> Iterator[str]:
    yield json_text.indented({"contracts": [_contract_as_json(difference) for difference in differences]})


def _contract_as_json(difference: Difference) -> Json:
    outcome = difference.outcome
    contract: dict[str, Json] = {
        "id": difference.contract.id,
        "ref": difference.contract.ref,
        "verdict": str(outcome.verdict),
        "changes": [_change_as_json(change, is_breaking) for change, is_breaking in outcome.marked_changes()],
    }
    if outcome.witness:
        contract["witness"] = outcome.witness.value
        if outcome.witness.definition:
            contract["definition"] = outcome.witness.definition
    if outcome.doubt and outcome.verdict is Verdict.UNDECIDED:
        contract["reason"] = sentences.reason(outcome.doubt)
    return contract


def _change_as_json(change: Change, is_breaking: bool) -> Json:
    """A change to an assertion goes by its keyword, such as `pattern`."""
    kind = change.keywords[0] if change.kind is Kind.ASSERTION else str(change.kind)
    return {
        "path": change.path,
        "kind": kind,
        "message": change.message,
        "breaking": is_breaking,
        "undecided": change.remark is Remark.UNDECIDED,
    }


def _heading(difference: Difference) -> str:
    old_version = difference.old and difference.old.version
    new_version = difference.new and difference.new.version
    if old_version and new_version and old_version != new_version:
        return f"{difference.contract.ref} ({old_version} to {new_version})"
    return difference.contract.ref


def _summary(difference: Difference) -> str:
    return difference.outcome.summary("the old version") if difference.old and difference.new else ""


def _total(differences: list[Difference]) -> str:
    if not differences:
        return "No changes."
    counts = Counter(difference.verdict for difference in differences)
    return ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) + "."


STYLES: dict[str, Callable[[list[Difference]], Iterator[str]]] = {"text": _text, "markdown": _markdown, "json": _json}
