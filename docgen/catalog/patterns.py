"""Path patterns such as `schemas/{vendor}/{name}/{version}.json`."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docgen.catalog import versions

_TOKEN = re.compile(r"\{[^{}/]*\}|(?<![^/])\*\*/|\*\*|\*|[^{*]+|\{")
_PLACEHOLDER = re.compile(r"\{([^{}/]*)\}")
_WILDCARDS = {"**/": "(?:.+/)?", "**": ".*", "*": "[^/]*"}


class Match(NamedTuple):
    names: dict[str, str]
    """The text of each placeholder but `{version}`, in the pattern's order."""
    version: str


class Pattern:
    """`*` and `**` are as in globs. `{version}` matches a version, `{id}` any path, and any other `{name}` a part of
    one folder's or file's name. A placeholder that is used twice matches the same text twice.

    >>> Pattern("schemas/{name}/{version}.json").match("schemas/order/1.1.0.json")
    Match(names={'name': 'order'}, version='1.1.0')
    """

    def __init__(self, text: str, meanings: Mapping[str, str] | None = None) -> None:
        """`meanings` gives placeholders regular expressions of their own. Those that start with a dot name nothing."""
        self.text = text
        self.segments = text.split("/")
        self._meanings = {"version": versions.IN_PATH, "id": ".+?", **(meanings or {})}
        placeholders = dict.fromkeys(_PLACEHOLDER.findall(text))
        self._groups = {name: f"g{index}" for index, name in enumerate(placeholders) if not name.startswith(".")}
        self.names = [name for name in self._groups if name != "version"]
        self._regexes: dict[int, re.Pattern[str]] = {}

    @property
    def is_literal(self) -> bool:
        return is_literal(self.text)

    @property
    def start(self) -> str:
        """The folder that holds every match: `schemas` for `schemas/{name}.json`."""
        folders = []
        for segment in self.segments[:-1]:
            if not is_literal(segment):
                break
            folders.append(segment)
        return "/".join(folders)

    def spans_folders(self, segment: str) -> bool:
        return "**" in segment or "{id}" in segment

    def part(self, text: str) -> "Pattern":
        """A pattern for a piece of this one."""
        return Pattern(text, self._meanings)

    def match(self, path: str, shortest_name: int = 1) -> Match | None:
        """Each name takes as little as it can, but the last one at least `shortest_name` characters."""
        found = self._regex(shortest_name).fullmatch(path)
        if found is None:
            return None
        names = {name: found[self._groups[name]] for name in self.names}
        return Match(names, found[self._groups["version"]] if "version" in self._groups else "")

    def readings(self, path: str) -> Iterator[Match]:
        """Each way to match, the shortest last name first.

        By `{name}-*.json`, `order-line-new.json` is a file of `order` or of `order-line`.
        """
        match = self.match(path)
        while match:
            yield match
            if not self.names or f"{{{self.names[-1]}}}" in self.segments:
                return
            match = self.match(path, len(match.names[self.names[-1]]) + 1)

    def _regex(self, shortest_name: int) -> re.Pattern[str]:
        if shortest_name not in self._regexes:
            self._regexes[shortest_name] = re.compile("".join(self._pieces(shortest_name)), re.ASCII | re.DOTALL)
        return self._regexes[shortest_name]

    def _pieces(self, shortest_name: int) -> Iterator[str]:
        seen = set()
        for token in _TOKEN.findall(self.text):
            name = token[1:-1]
            if not _PLACEHOLDER.fullmatch(token):
                yield _WILDCARDS.get(token) or re.escape(token)
            elif name not in self._groups:
                yield f"(?:{self._meanings[name]})"
            elif name in seen:
                yield f"(?P={self._groups[name]})"
            else:
                seen.add(name)
                yield f"(?P<{self._groups[name]}>{self._meaning(name, shortest_name)})"

    def _meaning(self, name: str, shortest_name: int) -> str:
        meaning = self._meanings.get(name, "[^/]+?")
        if shortest_name > 1 and name == self.names[-1]:
            return meaning.replace("+?", f"{{{shortest_name},}}?")
        return meaning


def is_literal(text: str) -> bool:
    return "*" not in text and "{" not in text


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def filled(text: str, names: Mapping[str, str]) -> str:
    """`shop.order` for `shop.{name}`."""
    return _PLACEHOLDER.sub(lambda placeholder: names[placeholder[1]], text)
