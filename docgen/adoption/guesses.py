"""The fixture patterns that the path of one file suggests. Whether they hold is found out later, by validating."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.adoption import words
from docgen.adoption.shapes import VERSION, version_in
from docgen.catalog.contracts import Contract
from docgen.catalog.owners import loosely
from docgen.catalog.patterns import Pattern
from docgen.catalog.settings import Entry

_PLACEHOLDER = re.compile(r"(\{\w+\})")
_WILDCARDS = re.compile(r"\*(?:[-_. ]*\*)+")
_LONGEST_NAME = 12
"""In words."""


class Guess(NamedTuple):
    pattern: str
    is_valid: bool
    entry: int | None
    """That of the contracts which it names; None if it names none."""


class Guesser:
    """With a contract `order` in the versions 1 and 2, `tests/order/v2/empty.fail.json` suggests the pattern
    `tests/{name}/{version}/*.fail.json` for invalid fixtures."""

    def __init__(self, contracts: list[Contract], entries: Sequence[Entry]) -> None:
        self._last_names: dict[str, dict[int | None, str]] = defaultdict(dict)
        """For the text of a contract's last name, its placeholder in each entry that has such a contract."""
        self._other_names: dict[tuple[int | None, str], str] = {}
        self._versioned = {contract.entry for contract in contracts if contract.major is not None}
        self._found_in: dict[str, dict[int | None, str]] = {}
        self._file_stems = _file_stems(contracts, entries)
        for contract in contracts:
            *others, (placeholder, text) = (contract.names or {"name": contract.id}).items()
            self._last_names[loosely(text)][contract.entry] = placeholder
            for placeholder, text in others:
                self._other_names[contract.entry, loosely(text)] = placeholder

    def by_name(self, path: str) -> Iterator[Guess]:
        """One for each place where the path names a contract. Where a folder does, the file's name is free."""
        segments, extension = _split(path)
        named_by_folder = set()
        for index, segment in enumerate(segments):
            is_file = index == len(segments) - 1
            for entry, marked in self._with_name_marked(segment).items():
                if is_file and entry in named_by_folder:
                    continue
                if _PLACEHOLDER.fullmatch(marked) and words.hints_at_example("/".join(segments[:index])):
                    named_by_folder.add(entry)
                before = self._with_other_names_marked(segments[:index], entry)
                after = segments[index + 1 :]
                for each in _with_and_without_version([*before, marked, *after], entry in self._versioned):
                    yield _generalised(each, extension, entry)

    def by_folder(self, path: str) -> Iterator[Guess]:
        """For examples that all belong to one contract, whichever that is."""
        segments, extension = _split(path)
        for each in _with_and_without_version(segments, bool(self._versioned)):
            yield _generalised(each, extension, None)
        if any(map(version_in, segments[:-1])):
            yield _generalised(segments, extension, None)
        # Beside a converter's input `range.json`, its output may be `range.osv.json`.
        stem, kind = posixpath.splitext(segments[-1])
        if kind[1:].isalpha() and not words.telling_word(segments[-1]):
            yield _generalised([*segments[:-1], stem], kind + extension, None)

    def _with_name_marked(self, segment: str) -> dict[int | None, str]:
        """For each entry, the segment with a placeholder for the longest run of its words that is a name."""
        if segment not in self._found_in:
            spans = words.word_spans(segment)
            found = dict(self._file_stems.get(segment, {}))
            for length in range(min(len(spans), _LONGEST_NAME), 0, -1):
                for (start, _), (_, end) in zip(spans, spans[length - 1 :], strict=False):
                    for entry, placeholder in self._last_names.get(loosely(segment[start:end]), {}).items():
                        found.setdefault(entry, f"{segment[:start]}{{{placeholder}}}{segment[end:]}")
            self._found_in[segment] = found
        return self._found_in[segment]

    def _with_other_names_marked(self, folders: list[str], entry: int | None) -> list[str]:
        marked: list[str] = []
        for folder in folders:
            placeholder = self._other_names.get((entry, loosely(folder)))
            is_new = placeholder and f"{{{placeholder}}}" not in marked
            marked.append(f"{{{placeholder}}}" if is_new else folder)
        return marked


def _file_stems(contracts: list[Contract], entries: Sequence[Entry]) -> dict[str, dict[int | None, str]]:
    """Examples are often named just as the schema's file is: for `order-1.2-beta`, `{group}-{version}-{name}`."""
    stems: dict[int | None, list[Pattern]] = defaultdict(list)
    for index, entry in enumerate(entries):
        for text in entry.schema:
            stem = Pattern(posixpath.splitext(posixpath.basename(text))[0])
            if stem.names and "#" not in text:
                stems[index].append(stem)
    found: dict[str, dict[int | None, str]] = defaultdict(dict)
    for contract in contracts:
        for release in contract.releases:
            name = posixpath.splitext(posixpath.basename(release.address.name))[0]
            for stem in stems[contract.entry]:
                if stem.match(name):
                    found[name].setdefault(contract.entry, stem.text)
    return found


def _split(path: str) -> tuple[list[str], str]:
    stem, extension = posixpath.splitext(path)
    return stem.split("/"), extension


def _with_and_without_version(segments: list[str], is_versioned: bool) -> Iterator[list[str]]:
    """A version in a folder's name is taken for one. A number in a file's name may only count the examples."""
    for index, segment in enumerate(segments):
        found = version_in(segment) if is_versioned else None
        if not found:
            continue
        marked = segment[: found.start()] + VERSION + segment[found.end() :]
        yield [*segments[:index], marked, *segments[index + 1 :]]
        if index < len(segments) - 1:
            return
    yield segments


def _generalised(segments: list[str], extension: str, entry: int | None) -> Guess:
    """With a wildcard for whatever tells neither the contract nor the verdict."""
    *folders, stem = segments
    is_valid = words.verdict_of_folders(folders)
    word = words.telling_word(_PLACEHOLDER.sub("*", stem))
    is_among_examples = any(map(words.is_folder_of_examples, folders))
    if is_valid is not None or (is_among_examples and word in words.EXAMPLE):
        word = ""
    if is_valid is None:
        is_valid = word not in words.INVALID
    named = [index for index, folder in enumerate(folders) if "{" in folder.replace(VERSION, "")]
    if named and "{" not in stem.replace(VERSION, ""):
        for index in range(named[-1] + 1, len(folders)):
            if "{" not in folders[index] and not words.hints_at_example(folders[index]):
                folders[index] = "*"
    return Guess("/".join([*folders, _with_wildcards(stem, word) + extension]), is_valid, entry)


def _with_wildcards(stem: str, kept: str) -> str:
    """`{name}.*.fail` for `{name}.no-lines.fail`, if the word to keep is `fail`."""
    for start, end in reversed(words.word_spans(stem)):
        word = stem[start:end]
        if word.lower() != kept and "{" not in word:
            stem = f"{stem[:start]}*{stem[end:]}"
    return _WILDCARDS.sub("*", stem)
