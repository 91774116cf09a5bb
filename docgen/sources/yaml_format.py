"""YAML 1.2 as JSON values. libyaml reads the syntax, and the values are built from its events."""

import codecs
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from docgen.sources.errors import (
    EMPTY,
    HINTS,
    DialectError,
    NumberError,
    ParseError,
    repeated_key_error,
    syntax_error,
)
from docgen.sources.limits import MAX_ALIASED_VALUES, MAX_DEPTH, TOO_DEEP
from docgen.sources.text import with_line_feeds
from docgen.sources.yaml_scalars import JSON_TAGS, scalar_value
from docgen.values import Json, Pointer, identity, spell

_HINTS = HINTS | {
    r"(?m)^\s*(//|/\*)": "YAML comments start with #",
    r"(?m)^ *\t": "YAML is indented with spaces, not tabs",
}
_CHARACTERS_A_VALUE = 8
"""Towards the limit on aliases, a string counts as one more value for each so many characters."""


def parse(data: bytes) -> list[Json]:
    """A file of comments alone is null. An empty one is more likely an accident."""
    documents = _Reader(data).documents()
    if not documents and b"#" not in data and b"---" not in data:
        raise ParseError(EMPTY)
    return documents or [None]


def parse_leniently(data: bytes) -> list[Json]:
    """With any tag, any number and any repeated key."""
    return _Reader(data, is_strict=False).documents()


def positions(data: bytes) -> Iterator[tuple[Pointer, int]]:
    reader = _Reader(data)
    reader.documents()
    return iter(reader.lines.items())


class _Built(NamedTuple):
    """A value, with the measures that it has once its aliases are expanded."""

    value: Json
    size: int = 1
    depth: int = 0


class _Reader:
    """Builds the documents of one file, and notes the line of each value. A pointer starts at a document's index."""

    def __init__(self, data: bytes, *, is_strict: bool = True) -> None:
        self.lines: dict[Pointer, int] = {}
        # YAML 1.2 lets a byte-order mark follow the opening comments; libyaml does not.
        self._data = data.replace(b"\n" + codecs.BOM_UTF8, b"\n")
        self._is_strict = is_strict
        self._events = yaml.parse(self._data, yaml.CBaseLoader)
        self._anchors: dict[str | None, _Built] = {}
        self._aliased_size = 0

    def documents(self) -> list[Json]:
        """Without those in which nothing is written, as after a last `---`."""
        documents: list[Json] = []
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent) and not _is_blank(event):
                    documents.append(self._node(event, (len(documents),)).value)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            message = f"not valid YAML: {error.problem} {error.context or ''}".strip()
            raise syntax_error(message, with_line_feeds(self._data.decode(errors="replace")), line, _HINTS) from None
        except yaml.reader.ReaderError as error:
            line = self._data.count(b"\n", 0, error.position) + 1
            raise ParseError(f"not valid YAML: {error.reason}; save the file as UTF-8 text", line) from None
        return documents

    def _node(self, event: yaml.NodeEvent, at: Pointer) -> _Built:
        self.lines.setdefault(at, _line(event))
        depth = len(at) - 1
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        tag = getattr(event, "tag", None)
        if tag and tag not in JSON_TAGS and self._is_strict:
            raise DialectError(f"the tag {tag} has no meaning in JSON", "remove it", _line(event))
        if isinstance(event, yaml.ScalarEvent):
            built = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            built = self._sequence(at)
        else:
            built = self._mapping(at)
        if event.anchor:
            self._anchors[event.anchor] = built
        return built

    def _alias(self, event: yaml.AliasEvent, depth: int) -> _Built:
        built = self._anchors.get(event.anchor)
        if built is None:
            raise ParseError(f"the alias *{event.anchor} names no anchor that ends before it", _line(event))
        if depth + built.depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP, _line(event))
        self._aliased_size += built.size
        if self._aliased_size > MAX_ALIASED_VALUES:
            raise ParseError(f"aliases expand past the limit of {MAX_ALIASED_VALUES:,} values", _line(event))
        return built

    def _scalar(self, event: yaml.ScalarEvent) -> _Built:
        try:
            value = scalar_value(event)
        except NumberError as error:
            if self._is_strict:
                raise ParseError(error.message, _line(event)) from None
            value = event.value
        return _Built(value, 1 + len(event.value) // _CHARACTERS_A_VALUE)

    def _sequence(self, at: Pointer) -> _Built:
        items = [self._node(event, (*at, index)) for index, event in enumerate(self._members())]
        return _holding([item.value for item in items], items)

    def _mapping(self, at: Pointer) -> _Built:
        mapping: dict[str, Json] = {}
        members = []
        own_lines: dict[str, int] = {}
        for key in self._members():
            name = self._key(key, at)
            self.lines[(*at, name)] = _line(key)
            member = self._node(next(self._members()), (*at, name))
            members.append(member)
            if name == "<<" and not getattr(key, "style", None):
                _merge(member.value, mapping, _line(key))
            elif name not in own_lines:
                own_lines[name] = _line(key)
                mapping[name] = member.value
            elif self._is_strict and identity(member.value) != identity(mapping[name]):
                raise repeated_key_error(name, own_lines[name], _line(key))
        return _holding(mapping, members)

    def _key(self, event: yaml.NodeEvent, at: Pointer) -> str:
        """As it is written, so that `200` and `1.10` are names."""
        if isinstance(event, yaml.ScalarEvent) and not event.anchor:
            return event.value
        key = self._node(event, (*at, "?")).value
        if isinstance(key, dict | list) and self._is_strict:
            raise ParseError("a key must be text, not a list or a mapping", _line(event))
        return key if isinstance(key, str) else spell(key)

    def _members(self) -> Iterator[yaml.NodeEvent]:
        """The first event of each node, up to the end of the sequence or mapping that is open."""
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                return
            yield event


def _holding(value: Json, members: list[_Built]) -> _Built:
    size = 1 + sum(member.size for member in members)
    depth = max((member.depth + 1 for member in members), default=0)
    return _Built(value, size, depth)


def _merge(argument: Json, mapping: dict[str, Json], line: int) -> None:
    """`<<` takes a mapping or a list of them, and adds the keys that are not there yet."""
    others = argument if isinstance(argument, list) else [argument]
    for other in others:
        if not isinstance(other, dict):
            raise ParseError("<< can merge only mappings", line)
        for name, value in other.items():
            mapping.setdefault(name, value)


def _is_blank(event: yaml.NodeEvent) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not (event.value or event.style or event.tag)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
