"""`docgen build`."""

from functools import partial
from typing import NamedTuple

from docgen import pipeline
from docgen.catalog.settings import Settings
from docgen.findings import Finding, errors
from docgen.output.folder import OutputFolder, State
from docgen.output.staging import Staging


class Built(NamedTuple):
    """What a build did."""

    findings: list[Finding]
    """With any error among them, the site is as it was."""
    published: int
    withheld: int
    files_changed: int


def build(settings: Settings) -> Built:
    """Files are staged as they come, and replace the site only if nothing is wrong."""
    output = OutputFolder(settings)
    staging = Staging(output)
    with staging.open():
        run = pipeline.run(settings, partial(_stage, output, staging))
        foreign = [output.foreign(name) for name, state in run.states.items() if state is State.FOREIGN]
        findings = run.findings + foreign
        files_changed = 0 if errors(findings) else staging.commit(run.states)
    published = len(run.site.published)
    withheld = len(run.site.catalog.contracts) - published
    return Built(findings, published, withheld, files_changed)


def _stage(output: OutputFolder, staging: Staging, name: str, data: bytes) -> State:
    state = output.state(name, data)
    if state in (State.MISSING, State.STALE):
        staging.add(name, data)
    return state
