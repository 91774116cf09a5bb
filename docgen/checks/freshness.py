"""Whether the site on disk is the one that `build` would write."""

from collections.abc import Iterator, Mapping

from docgen.findings import Finding, Problem
from docgen.output.folder import OutputFolder, State


def site_findings(output: OutputFolder, states: Mapping[str, State]) -> Iterator[Finding]:
    """`states` has each file that a build would write."""
    if not output.ours and all(state is State.MISSING for state in states.values()):
        yield Finding(Problem.NO_SITE, output.root, 1, "there is no site to compare with; `docgen build` writes one")
        return
    for name, state in states.items():
        if state is State.STALE:
            yield _outdated(output, name, "differs from what the schemas give: it is stale, or was edited")
        elif state is State.MISSING:
            yield _outdated(output, name, "is missing")
        elif state is State.FOREIGN:
            yield output.foreign(name)
    for name in output.left_over(set(states)):
        yield _outdated(output, name, "is left over")


def _outdated(output: OutputFolder, name: str, how: str) -> Finding:
    return Finding(Problem.STALE_SITE, output.path(name), 1, f"this file {how}; run `docgen build`")
