"""`docgen build`."""

from functools import partial
from typing import NamedTuple

from docgen import pipeline
from docgen.catalog.settings import Settings
from docgen.findings import Finding, errors
from docgen.output.folder import OutputFolder, State
from docgen.output.staging import Staging


class Built(NamedTuple):
    findings: list[Finding]
    """With any error among them, the site is as it was."""
    published: int
    withheld: int
    files_changed: int


def build(settings: Settings) -> Built:
    output = OutputFolder(settings)
    staging = Staging(output)
    with staging.open():
        site, findings, states = pipeline.run(settings, partial(_stage, output, staging))
        findings += (output.foreign(name) for name, state in states.items() if state is State.FOREIGN)
        changed = 0 if errors(findings) else staging.commit(states)
    return Built(findings, len(site.published), len(site.catalog.contracts) - len(site.published), changed)


def _stage(output: OutputFolder, staging: Staging, name: str, data: bytes) -> State:
    state = output.state(name, data)
    if state in (State.MISSING, State.STALE):
        staging.add(name, data)
    return state
