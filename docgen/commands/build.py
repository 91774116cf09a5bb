"""`docgen build`."""

from functools import partial
from typing import NamedTuple

from docgen import pipeline
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import Settings
from docgen.findings import Finding, errors, fatal
from docgen.output.folder import OutputFolder, State
from docgen.output.lock import locked_output
from docgen.output.staging import Staging


class Built(NamedTuple):
    """What a build did."""

    findings: list[Finding]
    is_written: bool
    """If not, the site is as it was."""
    published: list[Contract]
    withheld: int
    """The number of major versions."""
    passed_over: int
    files_changed: int


def build(settings: Settings, *, keep_going: bool = False) -> Built:
    """Files are staged as they come, and replace the site only if nothing is wrong.

    With `keep_going`, an error that costs only some contracts or examples does not hold the others back.
    """
    with locked_output(settings) as output:
        staging = Staging(output)
        with staging.open():
            run = pipeline.run(settings, partial(_stage, output, staging))
            foreign = [output.foreign(name) for name, state in run.states.items() if state is State.FOREIGN]
            findings = run.findings + foreign
            obstacles = fatal(findings) if keep_going else errors(findings)
            files_changed = 0 if obstacles else staging.commit(run.states)
    published = run.site.published
    withheld = len(run.site.catalog.contracts) - len(published)
    return Built(findings, not obstacles, published, withheld, len(run.site.survey.passed_over), files_changed)


def _stage(output: OutputFolder, staging: Staging, name: str, data: bytes) -> State:
    state = output.state(name, data)
    if state in (State.MISSING, State.STALE):
        staging.add(name, data)
    return state
