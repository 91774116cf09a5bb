"""Differences as text, as Markdown for a pull request, and as JSON."""

from collections import Counter
from collections.abc import Callable, Iterator

from docgen.compatibility.catalogs import Difference
from docgen.render import json_text, markdown
from docgen.reporting import one_line


def _heading(difference: Difference) -> str:
    old, new, _ = difference
    has_versions = old and new and old.version and new.version and old.version != new.version
    return difference.contract.ref + (f" ({old.version} to {new.version})" if old and new and has_versions else "")


def _summary(difference: Difference) -> str:
    return difference.outcome.summary("the old version") if difference.old and difference.new else ""


def _total(found: list[Difference]) -> str:
    counts = Counter(each.verdict for each in found)
    return (
        ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) + "." if found else "No changes."
    )


def _text(found: list[Difference]) -> Iterator[str]:
    for difference in found:
        outcome = difference.outcome
        yield one_line(f"{_heading(difference)}: {outcome.verdict}")
        yield from (
            one_line(f"  {'!' if each in outcome.breaking else '-'} {each.message}") for each in outcome.changes
        )
        yield from (one_line(f"  {line}") for line in (_summary(difference), outcome.shown_witness) if line)
        yield ""
    yield _total(found)


def _markdown(found: list[Difference]) -> Iterator[str]:
    yield f"## Contract changes\n\n{_total(found)}"
    for difference in found:
        outcome = difference.outcome
        yield f"\n### {markdown.code(_heading(difference))}: {outcome.verdict}\n"
        for change in outcome.changes:
            words = markdown.text((change.subject, *change.rest))
            yield f"- **Breaking:** {words}" if change in outcome.breaking else f"- {words}"
        yield from (f"\n{markdown.escape(line)}" for line in [_summary(difference)] if line)
        yield from (f"\n{markdown.fenced(line)}" for line in [outcome.shown_witness] if line)


def _json(found: list[Difference]) -> Iterator[str]:
    contracts = [
        {
            "id": difference.contract.id,
            "ref": difference.contract.ref,
            "verdict": outcome.verdict,
            "changes": [
                {"path": each.path, "kind": each.kind, "message": each.message, "breaking": each in outcome.breaking}
                for each in outcome.changes
            ],
            **({"witness": outcome.witness.value} if outcome.witness else {}),
            **({"reason": outcome.doubt} if outcome.verdict == "undecided" else {}),
        }
        for difference in found
        for outcome in [difference.outcome]
    ]
    yield json_text.indented({"contracts": contracts})


STYLES: dict[str, Callable[[list[Difference]], Iterator[str]]] = {"text": _text, "markdown": _markdown, "json": _json}
