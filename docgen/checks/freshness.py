"""Whether the site on disk is the one that `build` would write."""

from collections.abc import Iterator, Mapping

from docgen.findings import Finding, Problem
from docgen.output.folder import OutputFolder, State

_WHAT = {State.STALE: "differs from what the schemas give: it is stale, or was edited", State.MISSING: "is missing"}


def site_findings(output: OutputFolder, states: Mapping[str, State]) -> Iterator[Finding]:
    if not output.ours and all(state is State.MISSING for state in states.values()):
        yield Finding(Problem.NO_SITE, output.root, 1, "there is no site to compare with; `docgen build` writes one")
        return
    wrong = {name: _WHAT[state] for name, state in states.items() if state in _WHAT}
    wrong |= dict.fromkeys(output.left_over(set(states)), "is left over")
    for name, what in wrong.items():
        yield Finding(Problem.STALE_SITE, output.path(name), 1, f"this file {what}; run `docgen build`")
    yield from (output.foreign(name) for name, state in states.items() if state is State.FOREIGN)
