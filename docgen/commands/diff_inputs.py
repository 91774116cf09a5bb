"""What the two arguments of `docgen diff` name: files, folders or git refs, and the contracts in them."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.settings import SETTINGS_FILES, Entry, Settings
from docgen.catalog.settings_file import narrowed, read_settings
from docgen.compatibility.catalogs import Succession, successions, successions_since
from docgen.compatibility.counterparts import BY_ID, BY_REF, Key, paired
from docgen.compatibility.editions import Edition
from docgen.findings import InputError, Problem, UsageError, errors
from docgen.git.past import Past
from docgen.git.repository import Repository
from docgen.git.snapshot import snapshot
from docgen.sources.folders import is_within, shown


@contextmanager
def compared_contracts(settings: Settings, old: str, new: str) -> Iterator[list[Succession]]:
    """The files of a git ref last as long as the context. Raises DocgenError."""
    commits = {name: _commit(name) for name in (old, new) if not os.path.exists(name)}
    files = [name for name in (old, new) if os.path.isfile(name)]
    if len(files) == 1:
        other = new if files == [old] else old
        raise UsageError(f"{files[0]} is a file, but {other} is not; compare two files, or folders and git refs")
    if files:
        yield _of_files(settings, old, new)
    elif not commits:
        yield _of_folders(settings, old, new)
    else:
        with ExitStack() as stack:
            yield _of_commits(settings, old, new, commits, stack)


def _of_files(settings: Settings, old_file: str, new_file: str) -> list[Succession]:
    """Two files of one contract each are a pair, whatever their names. In files of many, each has its own name."""
    old = _around(settings, old_file)
    new = _around(settings, new_file)
    if not _are_read_alike(old, new):
        old = _alone(settings, old_file)
        new = _alone(settings, new_file)
    return _of_parts(old, new, [_pointer, _name_in_file])


def _are_read_alike(old: Catalog, new: Catalog) -> bool:
    """Whether both files have contracts, and each is one as a whole, or each holds them at pointers."""
    old_has_pointers = {bool(contract.address.pointer) for contract in _named_contracts(old)}
    new_has_pointers = {bool(contract.address.pointer) for contract in _named_contracts(new)}
    return bool(old_has_pointers) and old_has_pointers == new_has_pointers


def _of_folders(settings: Settings, old_folder: str, new_folder: str) -> list[Succession]:
    old = Catalog(_settings_of_folder(settings, old_folder))
    new = Catalog(_settings_of_folder(settings, new_folder))
    if old.settings.only and new.settings.only:
        return _of_parts(old, new, [BY_REF, BY_ID])
    _refuse_faulty(old, new)
    return successions(old, new)


def _of_commits(settings: Settings, old: str, new: str, commits: dict[str, str], stack: ExitStack) -> list[Succession]:
    """A commit is read in the layout of the folder that it is compared with, if that is a part of this project."""
    layout = settings
    readings: dict[str, list[Catalog]] = {}
    for folder in {old, new} - commits.keys():
        readings[folder] = [Catalog(_settings_of_folder(settings, folder))]
        if is_within(folder, settings.folder):
            layout = readings[folder][0].settings
    for ref, commit in commits.items():
        copy = stack.enter_context(snapshot(Repository(), commit, ref))
        readings[ref] = Past(copy, layout).catalogs
        if gaps := list(copy.gaps()):
            raise InputError(*gaps)
    _refuse_faulty(_fullest(readings[old]), _fullest(readings[new]))
    return successions_since(readings[old], _fullest(readings[new]))


def _fullest(readings: list[Catalog]) -> Catalog:
    return max(readings, key=lambda catalog: len(catalog.contracts))


def _of_parts(old: Catalog, new: Catalog, keys: list[Key]) -> list[Succession]:
    """For two files or sub-folders, such as those of two versions."""
    _refuse_faulty(old, new)
    pairs = paired(_named_contracts(old), _named_contracts(new), keys)
    return [Succession(old, new, pair, is_named=True) for pair in pairs]


def _named_contracts(catalog: Catalog) -> list[Contract]:
    """Each as its newest release in the file or the folder to which the catalog is narrowed."""
    found = []
    for contract in catalog.listed:
        editions = [each for each in Edition.all_of(catalog, contract) if each.lies_in(catalog.settings.only)]
        if editions:
            found.append(editions[-1].as_contract())
    return found


def _pointer(contract: Contract) -> str:
    return contract.address.pointer


def _name_in_file(contract: Contract) -> str:
    """`Order`, whether it is under `definitions` or under `components/schemas`."""
    return contract.id.removeprefix(f"{contract.namespace}.")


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
        if Catalog(as_copy).listed:
            return as_copy
    if is_within(folder, settings.root):
        as_part = narrowed(settings, shown(folder))
        if not settings.contracts or _named_contracts(Catalog(as_part)):
            return as_part
    as_project = _for_other_files(settings).relocated(".", shown(folder))
    if os.path.isdir(as_project.schemas):
        return as_project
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
    for catalog in catalogs:
        # An entry that withholds nothing is no danger here, and an old commit may well lack its schemas.
        faults = [fault for fault in errors(catalog.findings) if fault.code is not Problem.BAD_SETTING]
        if _named_contracts(catalog):
            # A folder that holds only earlier releases gives no page, but can be compared.
            faults = [fault for fault in faults if fault.code is not Problem.NO_CONTRACTS]
        if faults:
            raise InputError(*faults)
