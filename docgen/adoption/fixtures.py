"""Chooses, among the patterns that files suggest, those that validating a sample bears out."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from statistics import mean
from typing import NamedTuple

from docgen.adoption import words
from docgen.adoption.entries import unreleased
from docgen.adoption.evidence import Evidence
from docgen.adoption.guesses import Guess, Guesser
from docgen.adoption.inventory import Inventory, spread
from docgen.adoption.shapes import VERSION
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address, Contract
from docgen.catalog.owners import Owners
from docgen.catalog.patterns import Pattern

_FILES_IN_A_FOLDER = 400
_SAMPLE = 24
_GUESSES_TRIED = 200
_CONTRACTS_TRIED = 12
_FEW_NAMES = 8
_ENOUGH = 0.7
"""The share of a sample that must get the verdict that its path promises. Real repositories have stale examples."""
_ENOUGH_CONSTRAINED = 0.5


class Choice(NamedTuple):
    guess: Guess
    files: list[str]
    contract: Contract | None = None
    """The one that all the files belong to, where the pattern names none."""


class Chooser:
    """First come the patterns that name a contract, and then folders of examples, for the contract that fits best."""

    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self._inventory = inventory
        self._evidence = Evidence(catalog, inventory)
        self._guesser = Guesser(catalog.listed, catalog.settings.contracts)
        self._owners = Owners(catalog.listed)
        self._majors: dict[str, list[Contract]] = defaultdict(list)
        self._ids_by_field: dict[str, list[str]] = defaultdict(list)
        for contract in catalog.listed:
            self._majors[contract.id].append(contract)
        for contract_id, majors in self._majors.items():
            for field in self._evidence.fields(majors[-1].address):
                self._ids_by_field[field].append(contract_id)
        self._schema_folders = {PurePosixPath(path).parent for path in inventory.schemas}
        self._chosen: list[Choice] = []
        self._taken: set[tuple[str, bool]] = set()

    def choices(self) -> list[Choice]:
        paths = [path for each in self._inventory.possible_examples() for path in spread(each, _FILES_IN_A_FOLDER)]
        of_no_release = unreleased([*self._inventory.schemas, *paths])
        paths = [path for path in paths if path not in of_no_release]
        for guess, files in _ranked((guess, path) for path in paths for guess in self._guesser.by_name(path)):
            self._try_named(guess, files)
        hinting = filter(words.hints_at_example, paths)
        for guess, files in _ranked((guess, path) for path in hinting for guess in self._guesser.by_folder(path)):
            self._try_unnamed(guess, files)
        return self._without_redundant()

    def _try_named(self, guess: Guess, files: list[str]) -> None:
        if self._is_mostly_taken(guess, files):
            return
        for narrow, own in self._narrowed_to_examples(guess, files):
            sample = _addresses(narrow, spread(own, _SAMPLE), self._owners)
            if all(self._lies_with_another_schema(path, address) for path, address in sample.items()):
                continue
            if self._has_promised_verdicts(narrow, sample) and self._is_no_accident(narrow, sample):
                self._choose(Choice(narrow, own), self._owners)

    def _lies_with_another_schema(self, path: str, address: Address) -> bool:
        """As a subchart's values do: they are in the folder of its parent, but a folder further in has a schema."""
        own_folder = PurePosixPath(address.name).parent
        around = PurePosixPath(path).parents
        if own_folder not in around:
            return False
        further_in = around[: around.index(own_folder)]
        return not self._schema_folders.isdisjoint(further_in)

    def _narrowed_to_examples(self, guess: Guess, files: list[str]) -> list[tuple[Guess, list[str]]]:
        """Where no word in the path marks them, only files that use the schema's declared fields are examples.

        So `charts/{name}/*.yaml` becomes `charts/{name}/values.yaml`, which leaves `Chart.yaml` out.
        """
        folder, file_pattern = posixpath.split(guess.pattern)
        by_name: dict[str, list[str]] = defaultdict(list)
        for path in files:
            by_name[posixpath.basename(path)].append(path)
        if words.hints_at_example(guess.pattern) or "{" in file_pattern or len(by_name) > _FEW_NAMES:
            return [(guess, files)]
        shares = {name: self._declared_share(guess, own) for name, own in by_name.items()}
        kept = [name for name, share in shares.items() if share >= max(shares.values()) / 2]
        if len(kept) == len(by_name):
            return [(guess, files)]
        return [(guess._replace(pattern=posixpath.join(folder, name)), by_name[name]) for name in kept]

    def _declared_share(self, guess: Guess, files: list[str]) -> float:
        sample = _addresses(guess, spread(files, _SAMPLE), self._owners)
        return mean([self._evidence.declared_share(address, path) for path, address in sample.items()] or [0])

    def _is_no_accident(self, guess: Guess, sample: dict[str, Address]) -> bool:
        """Valid files must meet some rule. Any schema rejects a stranger's file, so invalid ones need more than
        a word in their own name: a folder that is named for the contract, or valid examples found likewise."""
        if guess.is_valid:
            return any(self._evidence.constrained_share(address, path) for path, address in sample.items())
        is_named_by_folder = bool(Pattern(posixpath.dirname(guess.pattern)).names)
        return is_named_by_folder or any(choice.guess.entry == guess.entry for choice in self._chosen)

    def _try_unnamed(self, guess: Guess, files: list[str]) -> None:
        if self._is_mostly_taken(guess, files):
            return
        scores: dict[Contract, float] = {}
        candidates = self._sharing_fields(files) if guess.is_valid else self._with_valid_ones_nearby(guess)
        for contract_id in candidates:
            sample = _addresses(guess, spread(files, _SAMPLE), Owners(self._majors[contract_id]))
            if not self._has_promised_verdicts(guess, sample):
                continue
            if guess.is_valid and not self._accepts_those_taken(guess, files, contract_id):
                continue
            constrained = mean(self._evidence.constrained_share(address, path) for path, address in sample.items())
            if constrained >= _ENOUGH_CONSTRAINED or not guess.is_valid:
                scores[self._majors[contract_id][-1]] = constrained * len(sample)
        if scores:
            contract = max(scores, key=scores.__getitem__)
            self._choose(Choice(guess, files, contract), Owners(self._majors[contract.id]))

    def _accepts_those_taken(self, guess: Guess, files: list[str], contract_id: str) -> bool:
        """If not, the folder holds the examples of several contracts."""
        taken = [path for path in files if (path, True) in self._taken]
        sample = _addresses(guess, spread(taken, _SAMPLE), Owners(self._majors[contract_id]))
        return all(self._evidence.accepts(address, path) for path, address in sample.items())

    def _is_mostly_taken(self, guess: Guess, files: list[str]) -> bool:
        return sum((path, guess.is_valid) in self._taken for path in files) > len(files) / 2

    def _has_promised_verdicts(self, guess: Guess, sample: dict[str, Address]) -> bool:
        verdicts = [self._evidence.accepts(address, path) for path, address in sample.items()]
        known = [verdict for verdict in verdicts if verdict is not None]
        return bool(known) and known.count(guess.is_valid) >= _ENOUGH * len(known)

    def _choose(self, choice: Choice, owners: Owners) -> None:
        self._taken.update((path, choice.guess.is_valid) for path in choice.files)
        pattern = Pattern(choice.guess.pattern)
        if not any(map(pattern.match, self._inventory.schemas)) and not self._matches_siblings(choice, pattern):
            self._chosen.append(choice)
            return
        # The pattern would make fixtures of other files too, so the examples are named one by one.
        for path in choice.files[:_SAMPLE]:
            owner = owners.find(list(pattern.readings(path)), choice.guess.entry)
            newest = self._majors[owner[0].id][-1] if owner else None
            if newest and self._evidence.accepts(newest.address, path) is choice.guess.is_valid:
                self._chosen.append(Choice(Guess(path, choice.guess.is_valid, None), [path], newest))

    def _matches_siblings(self, choice: Choice, pattern: Pattern) -> bool:
        """Whether, like `chart/{name}.yaml`, it matches more files than the one that suggested it."""
        if len(choice.files) > 1 or words.hints_at_example(pattern.text):
            return False
        beside = self._inventory.folders.get(posixpath.dirname(choice.files[0]), [])
        return any(pattern.match(path) for path in beside if path not in choice.files)

    def _sharing_fields(self, files: list[str]) -> list[str]:
        """The ids of the contracts most worth trying: all of a few, or else those that declare the files' keys."""
        shared = Counter(dict.fromkeys(self._majors, 0) if len(self._majors) <= _CONTRACTS_TRIED else {})
        for value in map(self._inventory.example, spread(files, 3)):
            if isinstance(value, dict):
                shared.update(each for key in value for each in self._ids_by_field.get(key, ()))
        return [contract_id for contract_id, _ in shared.most_common(_CONTRACTS_TRIED)]

    def _with_valid_ones_nearby(self, guess: Guess) -> list[str]:
        """Any schema rejects a stranger's file, so only the valid examples can tell whose the invalid ones are."""
        nearness: dict[str, int] = {}
        for choice in self._chosen:
            if choice.contract and choice.guess.is_valid:
                shared = posixpath.commonprefix([choice.guess.pattern, guess.pattern]).count("/")
                nearness[choice.contract.id] = max(shared, nearness.get(choice.contract.id, 0))
        if len(self._majors) == 1:
            return list(self._majors)
        nearest = [contract_id for contract_id in nearness if nearness[contract_id] == max(nearness.values())]
        return nearest if len(nearest) == 1 else []

    def _without_redundant(self) -> list[Choice]:
        """`valid-*.json` adds nothing beside `*.json`."""
        kept = list(self._chosen)
        for choice in reversed(self._chosen):
            others = [each for each in kept if each is not choice and _may_replace(each, choice)]
            patterns = [Pattern(each.guess.pattern) for each in others]
            own = Pattern(choice.guess.pattern)
            if all(any(_reads_alike(pattern, own, path) for pattern in patterns) for path in choice.files):
                kept.remove(choice)
        return kept


def _ranked(suggestions: Iterable[tuple[Guess, str]]) -> list[tuple[Guess, list[str]]]:
    """The guesses that most files suggest. Valid ones come first, and then those that tell the version."""
    files: dict[Guess, list[str]] = defaultdict(list)
    for guess, path in suggestions:
        files[guess].append(path)
    largest = sorted(files, key=lambda guess: -len(files[guess]))[:_GUESSES_TRIED]
    largest.sort(key=lambda guess: (not guess.is_valid, VERSION not in guess.pattern))
    return [(guess, files[guess]) for guess in largest]


def _addresses(guess: Guess, files: Iterable[str], owners: Owners) -> dict[str, Address]:
    """The release that a build would validate each file against, for those that have one."""
    pattern = Pattern(guess.pattern)
    found = {}
    for path in files:
        if owner := owners.find(list(pattern.readings(path)), guess.entry):
            found[path] = owner[1].address
    return found


def _reads_alike(one: Pattern, other: Pattern, path: str) -> bool:
    """`{name}/*` matches `order-schema/1.json` as `{name}-schema/*` does, but takes it for another contract's."""
    theirs = [reading.names for reading in other.readings(path)]
    return any(not reading.names or reading.names in theirs for reading in one.readings(path))


def _may_replace(one: Choice, other: Choice) -> bool:
    """Whether `other` can go if `one` matches its files. In a contract's folder, another's name is just a word."""
    if one.guess.is_valid != other.guess.is_valid:
        return False
    if one.contract and not other.contract:
        return True
    is_as_exact = VERSION in one.guess.pattern or VERSION not in other.guess.pattern
    return is_as_exact and one.guess.entry == other.guess.entry and one.contract is other.contract
