"""`docgen init`: settings for the schemas that are here, or else a starter catalog."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docgen.adoption import words
from docgen.adoption.entries import unreleased
from docgen.adoption.inventory import Inventory
from docgen.adoption.proposal import propose
from docgen.adoption.settings_text import as_toml
from docgen.catalog.catalog import Catalog
from docgen.catalog.settings import Settings, Waiver
from docgen.catalog.survey import Survey
from docgen.commands.listing import contracts_and_releases
from docgen.findings import WAIVABLE, Finding, InputError, Problem, UsageError, errors, fatal
from docgen.git.repository import Repository
from docgen.pages.fixtures import validate_contracts
from docgen.render.theme import OURS
from docgen.reporting import one_line
from docgen.sources.folders import join
from docgen.spelling import counted, first_few

_MOST_EXCLUDED = 200
"""Beyond it, waivers are shorter."""
_VENDORED = "other people's schemas, by the name of their folder"


class Outcome(NamedTuple):
    lines: list[str]
    """What was found, left and written."""
    findings: list[Finding]
    """The errors that no setting gets past."""


class _Trial(NamedTuple):
    """What a build would make of some settings."""

    catalog: Catalog
    errors: list[Finding]
    strays: list[Finding]
    """Of what fits a pattern for fixtures, but belongs to no contract."""
    releases: set[str]
    fixtures: dict[str, bool]
    """Whether each is meant to be valid."""


def init(settings: Settings) -> Outcome:
    """`settings` are those in force. Raises InputError rather than overwrite anything."""
    inventory = Inventory(_ignored())
    if not inventory.schemas:
        written = [f"Wrote {file}" for file in _write_starter(settings)]
        return Outcome([*map(one_line, _left_out(_VENDORED, inventory.vendored_schemas())), *written], [])
    if os.path.lexists(settings.file):
        message = "there are settings here already, so nothing was written; `docgen list` shows what they find"
        raise InputError(Finding(Problem.UNWRITABLE, settings.file, 1, message))
    drafts = unreleased(inventory.schemas)
    schemas = [path for path in inventory.schemas if path not in drafts]
    trial = _try(propose(inventory, schemas))
    reasons = dict(_to_exclude(trial, inventory, drafts))
    proposed = trial.catalog.settings._replace(exclude=tuple(reasons))
    if reasons:
        trial = _try(proposed, trial.catalog)
    proposed = proposed._replace(waivers=_waivers(trial.errors))
    lines = [_found(trial), *_left(trial, inventory, drafts)]
    if reasons:
        lines.append(f"Excluded {counted(len(reasons), 'file')}; {proposed.file} says why.")
    if proposed.waivers:
        lines.append(
            f"Waived {counted(len(proposed.waivers), 'fault')} that would stop the build; see {proposed.file}."
        )
    if proposed == Settings():
        lines.append("The default layout finds these, so no settings are needed and nothing was written.")
    else:
        _write_new(proposed.file, as_toml(proposed, reasons).encode(errors="backslashreplace"))
        lines.append(f"Wrote {proposed.file}")
    return Outcome(list(map(one_line, lines)), fatal(trial.errors))


def _ignored() -> set[str]:
    """Paths from the current folder. There are none outside a repository, or without git."""
    try:
        return Repository().ignored_in(".")
    except UsageError:
        return set()


def _try(settings: Settings, before: Catalog | None = None) -> _Trial:
    catalog = Catalog(settings, before)
    findings = Survey(catalog).findings
    releases = set()
    fixtures: dict[str, bool] = {}
    for contract in catalog.contracts:
        findings += validate_contracts(catalog, [contract]).findings
        releases |= {catalog.files.path(release.address.name) for release in contract.releases}
        fixtures |= {fixture.file: fixture.is_valid for fixture in catalog.fixtures(contract, [])}
    strays = [finding for finding in findings if finding.code is Problem.UNMATCHED_FIXTURE]
    return _Trial(catalog, errors(findings), strays, releases, fixtures)


def _to_exclude(trial: _Trial, inventory: Inventory, drafts: set[str]) -> Iterator[tuple[str, str]]:
    """Each with the reason: what a pattern matches by accident, and the examples that are not what they claim."""
    if not trial.catalog.settings.contracts:
        return
    for file in sorted(trial.releases & drafts):
        yield glob.escape(file), "It is not yet released."
    for file in sorted(trial.releases.difference(inventory.schemas)):
        if inventory.is_matched_by_accident(file):
            yield glob.escape(file), "It fits a pattern, but does not look like a contract."
    faulty: dict[str, str] = {}
    for finding in trial.errors:
        if finding.file in trial.fixtures or finding.code is Problem.BAD_NAME:
            faulty.setdefault(glob.escape(finding.file), _reason(finding.message))
    if len(faulty) <= _MOST_EXCLUDED:
        yield from faulty.items()
    in_use = {folder.as_posix() for file in (*trial.releases, *trial.fixtures) for folder in Path(file).parents}
    strays = [stray for stray in trial.strays if stray.file not in in_use and stray.file not in inventory.schemas]
    if len(strays) <= _MOST_EXCLUDED:
        for stray in strays:
            yield glob.escape(stray.file), _reason(stray.message)


def _waivers(findings: list[Finding]) -> tuple[Waiver, ...]:
    """A faulty schema stays in the catalog, where its page says what is wrong."""
    found: dict[tuple[str, str], Waiver] = {}
    for finding in findings:
        if finding.code in WAIVABLE:
            reason = _reason(f"{finding.file}:{finding.line}: {finding.message}")
            found.setdefault((finding.code, finding.contract), Waiver(finding.code, reason, finding.contract))
    return tuple(found.values())


def _reason(message: str) -> str:
    line = "".join(filter(str.isprintable, one_line(message)))
    return line if len(line) <= 200 else f"{line[:200]}…"


def _found(trial: _Trial) -> str:
    valid = sum(trial.fixtures.values())
    invalid = counted(len(trial.fixtures) - valid, "invalid example")
    return f"Found {contracts_and_releases(trial.catalog.contracts)}, with {valid} valid and {invalid}."


def _left(trial: _Trial, inventory: Inventory, drafts: set[str]) -> Iterator[str]:
    catalog = trial.catalog
    examples = [path for paths in inventory.possible_examples() for path in paths if words.hints_at_example(path)]
    # A file may give a contract that is written elsewhere, as an API description that is split over files does.
    used = catalog.matched.difference(catalog.passed_over)
    used.update(contract.kept_in.name for contract in catalog.listed if contract.kept_in)
    kinds = {
        "not yet released": drafts,
        "schemas among examples or build output": set(inventory.set_aside),
        _VENDORED: inventory.vendored_schemas(),
        "no contract inside": set(inventory.schemas) - drafts - set(map(catalog.files.path, used)),
        "examples that fit no released contract": set(examples) - set(inventory.set_aside),
    }
    for why, paths in kinds.items():
        yield from _left_out(why, paths - trial.releases - trial.fixtures.keys())


def _left_out(why: str, paths: set[str]) -> Iterator[str]:
    if paths:
        yield f"Left out {counted(len(paths), 'file')} ({why}): {', '.join(first_few(sorted(paths)))}"


def _write_starter(settings: Settings) -> list[str]:
    """Returns the files written. Raises InputError rather than add to a folder that already holds anything."""
    if _is_occupied(settings.schemas):
        message = "found no schema, but this folder is not empty, so nothing was written; `docgen list` says more"
        raise InputError(Finding(Problem.FOREIGN_FILE, settings.schemas, 1, message))
    starter = Path(OURS, "starter")
    originals = {}
    for original in starter.glob("schemas/**/*.json"):
        name = original.relative_to(starter / "schemas").as_posix()
        originals[join(settings.schemas, name)] = original
    if not os.path.lexists(settings.file):
        originals[settings.file] = starter / "docgen.toml"
    for file, original in originals.items():
        _write_new(file, original.read_bytes())
    return sorted(originals)


def _is_occupied(folder: str) -> bool:
    if not os.path.isdir(folder):
        return os.path.lexists(folder)
    return any(not name.startswith(".") for name in os.listdir(folder))


def _write_new(file: str, data: bytes) -> None:
    try:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        with open(file, "xb") as stream:
            stream.write(data)
    except OSError as error:
        raise InputError(Finding(Problem.UNWRITABLE, file, 1, f"cannot be written: {error.strerror}")) from None
