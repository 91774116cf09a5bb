"""Walking an API description, whose parts may be missing, malformed, or behind a `$ref` into another file."""

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from docgen.sources.source import Source
from docgen.values import Json, Pointer, pointer_steps

Read = Callable[[str], Source | None]
"""Gives a file by its name; None if it cannot be read, or may not be."""


class Place(NamedTuple):
    """A value in a file. Where nothing is written the value is None, so `place.at("a", "b")` never fails."""

    file: str
    pointer: Pointer
    value: Json

    @property
    def key(self) -> tuple[str, Pointer]:
        return self.file, self.pointer

    @property
    def name(self) -> str:
        """Its key in the object around it, or else the name of its file."""
        if self.pointer:
            return str(self.pointer[-1])
        return posixpath.basename(self.file).partition(".")[0]

    def at(self, *steps: str) -> "Place":
        place = self
        for step in steps:
            if isinstance(place.value, list) and step.isdecimal() and int(step) < len(place.value):
                place = Place(self.file, (*place.pointer, int(step)), place.value[int(step)])
            else:
                place = Place(self.file, (*place.pointer, step), place.get(step))
        return place

    def get(self, key: str) -> Json:
        return self.value.get(key) if isinstance(self.value, dict) else None

    def text(self, key: str) -> str:
        value = self.get(key)
        return value if isinstance(value, str) else ""

    def members(self) -> list["Place"]:
        if isinstance(self.value, dict):
            return [self.at(key) for key in self.value]
        if isinstance(self.value, list):
            return [self.at(str(index)) for index in range(len(self.value))]
        return []


class Links:
    """Follows the `$ref`s of a description."""

    def __init__(self, name: str, source: Source, read: Read) -> None:
        self.root = Place(name, (), source.value)
        self.sources: dict[str, Source | None] = {name: source}
        """Each file that was asked for."""
        self._read = read

    def chain(self, place: Place) -> list[Place]:
        """The place, what its `$ref` leads to, and so on, for as long as that can be followed."""
        chain = {place.key: place}
        target = self.target(place)
        while target and target.key not in chain:
            chain[target.key] = target
            target = self.target(target)
        return list(chain.values())

    def end(self, place: Place) -> Place:
        return self.chain(place)[-1]

    def target(self, place: Place) -> Place | None:
        reference = place.text("$ref")
        if not reference:
            return None
        file = file_of(reference, place.file)
        if file not in self.sources:
            self.sources[file] = self._read(file) if file else None
        source = self.sources[file]
        fragment = unquote(reference.partition("#")[2])
        if source is None or fragment[:1] not in ("", "/"):
            return None
        target = Place(file, (), source.value).at(*pointer_steps(fragment))
        return None if target.value is None else target


def file_of(reference: str, referrer: str) -> str:
    """The name of the file that a `$ref` leads into; empty if it gives an address, not a path."""
    path = unquote(reference.partition("#")[0])
    if not path:
        return referrer
    if ":" in path or path.startswith("/"):
        return ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(referrer), path))


def written_references(value: Json) -> Iterator[str]:
    """Each `$ref` anywhere in the value."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
            if isinstance(value.get("$ref"), str):
                yield value["$ref"]
