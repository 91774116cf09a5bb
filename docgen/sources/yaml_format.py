"""YAML 1.2 as JSON values. libyaml reads the syntax; its loaders would give scalars their YAML 1.1 meaning."""

import re
from collections.abc import Iterator

import yaml

from docgen.sources.limits import MAX_ALIASED_VALUES, MAX_DEPTH, TOO_DEEP, ParseError, exact_number
from docgen.values import Json, Pointer, spell

_CORE = "tag:yaml.org,2002:"
_STRING_TAGS = {"!", f"{_CORE}str", f"{_CORE}timestamp", f"{_CORE}binary"}
_OTHER_TAGS = {None, *(_CORE + name for name in ("map", "seq", "null", "bool", "int", "float", "merge"))}
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]+)|(?P<prefixed>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|(?P<fraction>[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?)|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
)


def parse(text: str) -> Json:
    """A file of comments alone is null. An empty one is more likely an accident."""
    if not text.strip():
        raise ParseError("the file is empty")
    return _Reader(text).document()


def positions(text: str) -> Iterator[tuple[Pointer, int]]:
    """Each value's pointer, with the line on which it or its key starts."""
    reader = _Reader(text)
    reader.document()
    return iter(reader.lines.items())


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _scalar(event: yaml.ScalarEvent) -> Json:
    text = event.value
    if event.tag in _STRING_TAGS or (event.style and not event.tag):
        return text
    if text in _WORDS:
        return _WORDS[text]
    if not (number := _NUMBER.fullmatch(text)):
        return text
    if number["decimal"] or number["prefixed"]:
        return int(text, 0 if number["prefixed"] else 10)
    if number["fraction"]:
        return exact_number(text)
    raise ParseError(f"{text} is not a JSON number; quote it if it is text", _line(event))


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines: dict[Pointer, int] = {}
        # YAML 1.2 lets a byte-order mark follow the opening comments; libyaml does not.
        self._events = yaml.parse(text.replace("\n\ufeff", "\n"), yaml.CBaseLoader)
        self._anchors: dict[str | None, tuple[Json, int, int]] = {}
        self._size = self._aliased_size = self._deepest = 0

    def document(self) -> Json:
        try:
            starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
            if (first := next(starts, None)) is None:
                return None
            value = self._value(first, ())
            for extra in starts:
                if getattr(extra, "value", None) != "":
                    raise ParseError("a second YAML document; keep one to a file", _line(extra))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise ParseError(f"not valid YAML: {error.problem} {error.context or ''}".strip(), line) from None
        except yaml.reader.ReaderError as error:
            raise ParseError(f"not valid YAML: {error.reason}") from None
        return value

    def _value(self, event: yaml.NodeEvent, at: Pointer) -> Json:
        self.lines.setdefault(at, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, at)
        if (tag := getattr(event, "tag", None)) not in _OTHER_TAGS and tag not in _STRING_TAGS:
            raise ParseError(f"the tag {tag} has no meaning in JSON", _line(event))
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._grow(1 + len(getattr(event, "value", "")) // 8, len(at), event)
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*at, index)) for index, item in enumerate(self._members())]
        else:
            value = self._mapping(at)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before, self._deepest - len(at)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _members(self) -> Iterator[yaml.NodeEvent]:
        while isinstance(event := next(self._events), yaml.NodeEvent):
            yield event

    def _mapping(self, at: Pointer) -> dict[str, Json]:
        mapping: dict[str, Json] = {}
        own: set[str] = set()
        for key in self._members():
            name = self._key(key, at)
            if name in own:
                first = self.lines[(*at, name)]
                raise ParseError(f"the key {spell(name)} is repeated; it is first on line {first}", _line(key))
            self.lines[(*at, name)] = _line(key)
            value = self._value(next(self._members()), (*at, name))
            if name == "<<" and not getattr(key, "style", None):
                for merged in value if isinstance(value, list) else [value]:
                    if not isinstance(merged, dict):
                        raise ParseError("<< can merge only mappings", _line(key))
                    mapping |= {name: item for name, item in merged.items() if name not in mapping}
            else:
                own.add(name)
                mapping[name] = value
        return mapping

    def _key(self, event: yaml.NodeEvent, at: Pointer) -> str:
        if isinstance(event, yaml.ScalarEvent) and not event.anchor:
            return event.value
        key = self._value(event, at)
        if isinstance(key, dict | list):
            raise ParseError("a key must be text, not a list or a mapping", _line(event))
        return key if isinstance(key, str) else spell(key)

    def _alias(self, event: yaml.AliasEvent, at: Pointer) -> Json:
        if event.anchor not in self._anchors:
            raise ParseError(f"the alias *{event.anchor} names no anchor that ends before it", _line(event))
        value, size, depth = self._anchors[event.anchor]
        self._grow(size, len(at) + depth, event)
        self._aliased_size += size
        if self._aliased_size > MAX_ALIASED_VALUES:
            raise ParseError(f"aliases expand past the limit of {MAX_ALIASED_VALUES:,} values", _line(event))
        return value

    def _grow(self, size: int, depth: int, event: yaml.Event) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP, _line(event))
