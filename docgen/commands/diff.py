"""`docgen diff`: two files, or folders and git refs."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import SETTINGS_FILES, Entry, Settings
from docgen.catalog.settings_file import narrowed, read_settings
from docgen.compatibility.catalogs import Difference, Step, Succession, successions_since
from docgen.compatibility.changes import Change
from docgen.compatibility.counterparts import Counterparts, may_be_removed
from docgen.compatibility.editions import Edition
from docgen.compatibility.verdict import Outcome, Verdict
from docgen.findings import Finding, InputError, UsageError, errors
from docgen.git.past import Past
from docgen.git.repository import Repository
from docgen.git.snapshot import snapshot
from docgen.sources.folders import is_within, shown
from docgen.values import pointer_steps


def differences(settings: Settings, old: str, new: str) -> list[Difference]:
    """Raises DocgenError."""
    commits = {name: _commit(name) for name in (old, new) if not os.path.exists(name)}
    if os.path.isfile(old) and os.path.isfile(new):
        return _differences(_of_files(settings, old, new))
    for file, other in ((old, new), (new, old)):
        if os.path.isfile(file):
            raise UsageError(f"{file} is a file, but {other} is not; compare two files, or folders and git refs")
    with ExitStack() as stack:

        def catalogs(name: str, layout: Settings) -> list[Catalog]:
            if name not in commits:
                return [Catalog(_settings_of_folder(settings, name))]
            copy = stack.enter_context(snapshot(Repository(), commits[name], name))
            found = Past(copy, layout).catalogs
            if gaps := list(copy.gaps()):
                raise InputError(*gaps)
            return found

        # A commit is read as the folder is that it is compared with, if that is a part of this project.
        folders = [name for name in (old, new) if name not in commits and is_within(name, settings.root)]
        layout = _settings_of_folder(settings, folders[0]) if folders else settings
        old_catalogs = catalogs(old, layout)
        new_catalog = max(catalogs(new, layout), key=lambda catalog: len(catalog.contracts))
        _refuse_faulty(max(old_catalogs, key=lambda catalog: len(catalog.contracts)), new_catalog)
        return _differences(successions_since(old_catalogs, new_catalog))


def _commit(name: str) -> str:
    complaint = f'"{name}" is no file, folder or git ref'
    try:
        commit = Repository().find_commit(name)
    except UsageError as error:
        raise UsageError(f"{complaint}; {error}") from None
    if commit is None:
        raise UsageError(complaint)
    return commit


def _settings_of_folder(settings: Settings, folder: str) -> Settings:
    """Its own, or this project's for a part of it. Another folder is read as a copy of the project, or of `schemas`."""
    if os.path.samefile(folder, settings.folder) and settings != Settings():
        return settings
    if os.path.isfile(os.path.join(folder, SETTINGS_FILES[0])):
        return read_settings(folder)
    if settings.contracts:
        as_copy = settings.relocated(settings.folder, folder)._replace(references=settings.references)
        if Catalog(as_copy).contracts:
            return as_copy
    if is_within(folder, settings.root):
        as_part = narrowed(settings, shown(folder))
        if not settings.contracts or Catalog(as_part).contracts:
            return as_part
    return narrowed(_for_other_files(settings), shown(folder))


def _for_other_files(settings: Settings) -> Settings:
    """Those that say how to read a schema, and not where it is."""
    return Settings(
        draft=settings.draft,
        exclude=settings.exclude,
        references=settings.references,
        compatibility=settings.compatibility,
        assert_formats=settings.assert_formats,
    )


def _refuse_faulty(*catalogs: Catalog) -> None:
    if faults := errors(finding for catalog in catalogs for finding in catalog.findings):
        raise InputError(*faults)


def _of_files(settings: Settings, old_file: str, new_file: str) -> list[Succession]:
    """Two files of one contract each are a pair, whatever their names. Those of many pair up by their names inside."""
    old_catalog = _around(settings, old_file)
    new_catalog = _around(settings, new_file)
    olds = _contracts_in_file(old_catalog)
    news = _contracts_in_file(new_catalog)
    if not olds or not news or ("" in olds) != ("" in news):
        old_catalog = _alone(settings, old_file)
        new_catalog = _alone(settings, new_file)
        olds = _contracts_in_file(old_catalog)
        news = _contracts_in_file(new_catalog)
    _refuse_faulty(old_catalog, new_catalog)
    pairs = (Counterparts(olds.get(name), news.get(name)) for name in news | olds)
    return [Succession(old_catalog, new_catalog, pair, is_named=True) for pair in pairs]


def _around(settings: Settings, file: str) -> Catalog:
    """The catalog that has the file, which says what it promises."""
    around = narrowed(settings, shown(file))
    if around.catalog_file or is_within(file, settings.root):
        return Catalog(around)
    return _alone(settings, file)


def _alone(settings: Settings, file: str) -> Catalog:
    around = narrowed(settings, shown(file))
    pattern = re.sub("[{}#]", "*", around.only)
    entry = Entry(schema=(pattern,))
    return Catalog(_for_other_files(settings)._replace(folder=around.root, only=around.only, contracts=(entry,)))


def _contracts_in_file(catalog: Catalog) -> dict[str, Contract]:
    """Each as the one release that the file holds, by its name there. A whole file has the empty name."""
    found: dict[str, Contract] = {}
    for contract in catalog.listed:
        for version, address in contract.releases:
            if address.name == catalog.settings.only:
                found[_name_in_file(contract, address.pointer, found)] = replace(
                    contract, version=version, address=address, earlier=()
                )
    return found


def _name_in_file(contract: Contract, pointer: str, taken: dict[str, Contract]) -> str:
    if not pointer:
        return ""
    name = contract.id.removeprefix(f"{contract.namespace}.") if contract.names else pointer_steps(pointer)[-1]
    return pointer if name in taken else name


def _differences(successions: list[Succession]) -> list[Difference]:
    """Raises InputError, with the faults of all the schemas that cannot be read."""
    found: list[Difference] = []
    faults: list[Finding] = []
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
        outcome = Outcome("backward", [Change("", "contract-added", (" is new.",))], [])
        yield Difference(None, succession.new[-1].contract, outcome)
        return
    old = succession.old[-1]
    unchanged = Outcome(old.contract.promise, [], [])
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
    removal = Change("", "contract-removed", (predicate,))
    outcome = outcome._replace(changes=[removal, *outcome.changes])
    if may_be_removed(old.catalog, old.contract):
        return outcome
    return outcome._replace(breaking=[*outcome.breaking, removal])
