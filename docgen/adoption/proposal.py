"""Puts the settings for a repository together. Each step is tried on the real catalog before the next builds on it."""

import itertools
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from docgen.adoption.dialect import draft_for
from docgen.adoption.entries import entries_for
from docgen.adoption.fixtures import Choice, Chooser
from docgen.adoption.inventory import Inventory
from docgen.adoption.mirrors import mirrors_for
from docgen.adoption.shapes import VERSION
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.decisions import decision_number
from docgen.catalog.owners import Owners
from docgen.catalog.patterns import Pattern, filled, placeholders
from docgen.catalog.resolution import Paths
from docgen.catalog.settings import Entry, Settings
from docgen.sources.folders import is_built_site, join
from docgen.sources.source import DATA_SUFFIXES

_DECISION_FOLDERS = ("docs/adr", "docs/decisions", "adr", "decisions")


def propose(inventory: Inventory, schemas: list[str]) -> Settings:
    """Settings under which the schemas are contracts. They have no patterns where none are needed."""
    of_descriptions = Neighbours(inventory.files, Paths(Settings(schemas="."))).dialects(schemas)
    standalone = [inventory.value(path) for path in schemas if path not in of_descriptions]
    plain = Settings(output=_free_output(), draft=draft_for(standalone))
    if catalogs := inventory.catalogs():
        file = plain.catalog_file if plain.catalog_file in catalogs else catalogs[0]
        return _with_mirrors(_around_catalog(plain, file, inventory)).settings
    if _has_default_fixtures(plain):
        return _with_mirrors(plain).settings
    catalog = _with_mirrors(plain._replace(contracts=tuple(entries_for(schemas, inventory))))
    duplicates = {contract.kept_in.name for contract in catalog.listed if contract.kept_in}
    duplicates.intersection_update(catalog.passed_over)
    if duplicates:
        own = [path for path in schemas if path not in duplicates]
        catalog = _with_mirrors(plain._replace(contracts=tuple(entries_for(own, inventory))))
    choices = Chooser(catalog, inventory).choices()
    if not choices and all(_is_plainly_placed(path, plain) for path in schemas):
        default = _with_mirrors(plain)
        if _families(default) == _families(catalog):
            return default.settings
    return catalog.settings._replace(contracts=tuple(_with_fixtures(catalog, choices)))


def _is_plainly_placed(path: str, settings: Settings) -> bool:
    return path.startswith(f"{settings.schemas}/") and path.lower().endswith(DATA_SUFFIXES)


def _free_output() -> str:
    """`site`, unless that is somebody else's."""
    numbered = (f"docgen-site-{number}" for number in itertools.count(2))
    return next(filter(_is_free, itertools.chain([Settings().output, "docgen-site"], numbered)))


def _is_free(folder: str) -> bool:
    if not os.path.isdir(folder):
        return not os.path.lexists(folder)
    return not os.listdir(folder) or is_built_site(folder)


def _has_default_fixtures(settings: Settings) -> bool:
    if not os.path.isdir(settings.fixtures_folder):
        return False
    catalog = Catalog(settings)
    return any(catalog.fixtures(contract, []) for contract in catalog.listed)


def _around_catalog(settings: Settings, file: str, inventory: Inventory) -> Settings:
    """A catalog file says what is withheld, so it stays in force, and only the paths around it are set."""
    settings = settings._replace(schemas=posixpath.dirname(file) or ".")
    if settings.catalog_file != file:
        settings = settings._replace(catalog=file)
    if not os.path.isdir(settings.fixtures_folder):
        verdict_folders = (each.split("/") for each in inventory.folders if each.endswith(("/valid", "/invalid")))
        homes = dict.fromkeys("/".join(folders[:-2]) for folders in verdict_folders if len(folders) > 2)
        candidates = (settings._replace(fixtures=home) for home in itertools.islice(homes, 5))
        settings = next(filter(_has_default_fixtures, candidates), settings)
    if not settings.deprecations_file:
        settings = settings._replace(deprecations=next(iter(inventory.named(["deprecations"])), ""))
    if not os.path.isdir(join(settings.schemas, "decisions")):
        settings = settings._replace(decisions=next(filter(_holds_decisions, _DECISION_FOLDERS), ""))
    return settings


def _holds_decisions(folder: str) -> bool:
    return os.path.isdir(folder) and any(decision_number(name) is not None for name in os.listdir(folder))


def _with_mirrors(settings: Settings) -> Catalog:
    catalog = Catalog(settings)
    found = mirrors_for(catalog)
    if not found:
        return catalog
    mirrors = tuple(each._replace(folder=posixpath.normpath(join(settings.root, each.folder))) for each in found)
    return Catalog(settings._replace(references=mirrors), catalog)


def _families(catalog: Catalog) -> set[frozenset[Address]]:
    """The releases that share an id, whatever the id is."""
    by_id = defaultdict(set)
    for contract in catalog.listed:
        for release in contract.releases:
            by_id[contract.id].add(Address(catalog.files.path(release.address.name), release.address.pointer))
    return set(map(frozenset, by_id.values()))


def _with_fixtures(catalog: Catalog, choices: list[Choice]) -> Iterator[Entry]:
    """A pattern that names no contract needs an entry with only one, so such a contract gets an entry of its own."""
    owners = Owners(catalog.listed)
    ids = defaultdict(set)
    for contract in catalog.listed:
        ids[contract.entry].add(contract.id)
    # Where an entry can give only one contract, a placeholder for its name could only match other people's files.
    lone = {contract.entry: contract for contract in catalog.listed if not contract.names}
    for index, entry in enumerate(catalog.settings.contracts):
        named = [choice for choice in choices if choice.guess.entry == index]
        unnamed: dict[Contract, list[Choice]] = defaultdict(list)
        for choice in choices:
            if choice.contract and choice.contract.entry == index:
                unnamed[choice.contract].append(choice)
        for contract, own in unnamed.items():
            names = {name: f"{{{name}}}" for text in entry.schema for name in placeholders(text)}
            names |= contract.names
            alone = Entry(schema=tuple(filled(text, names) for text in entry.schema), id=contract.id)
            yield _given(alone, [*_narrowed(named, contract, owners), *own])
        if index in lone:
            named = list(_narrowed(named, lone[index], owners))
        if not unnamed or len(ids[index]) > len(unnamed):
            yield _given(entry, named)


def _narrowed(named: list[Choice], contract: Contract, owners: Owners) -> Iterator[Choice]:
    """Those that have files of the contract, with its names in the place of the placeholders."""
    for choice in named:
        pattern = Pattern(choice.guess.pattern)
        texts: dict[str, None] = {}
        for path in choice.files:
            for reading in reversed(list(pattern.readings(path))):
                owner = owners.find([reading], contract.entry)
                if owner and owner[0].id == contract.id:
                    texts[filled(pattern.text, reading.names | {"version": VERSION})] = None
                    break
        yield from (choice._replace(guess=choice.guess._replace(pattern=text)) for text in texts)


def _given(entry: Entry, choices: list[Choice]) -> Entry:
    guesses = [choice.guess for choice in choices]
    return entry._replace(
        valid=tuple(guess.pattern for guess in guesses if guess.is_valid),
        invalid=tuple(guess.pattern for guess in guesses if not guess.is_valid),
    )
