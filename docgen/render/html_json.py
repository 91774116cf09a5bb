"""An example's JSON as highlighted HTML: keys in `a` or `b`, strings in `i`, other scalars in `span`."""

import re
from collections.abc import Collection
from functools import lru_cache

from docgen.pages.example_rows import ValueRows
from docgen.render import json_text
from docgen.render.inline import escape_html
from docgen.values import Json, Pointer, spell

_PLAIN = re.compile(r'[^"\\&<>\x00-\x1f]*')
"""Text that neither JSON nor HTML escapes."""
_TOKEN = re.compile(r'(?P<string>"(?:[^"\\\n]|\\.)*"?)(?P<colon> *:)?|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b')


def highlighted(value: Json, offending: Collection[Pointer], rows: ValueRows | None, address: str) -> str:
    """Indented as `json_text.indented` does it, with the first and the last line of each offending value marked.

    A key that has one of the `rows` is a link to it, on the page at `address`.
    """
    writer = _Writer(offending, address)
    writer.write(value, (), rows, "", "")
    return writer.text()


def highlighted_as_written(escaped: str) -> str:
    """For JSON in prose, which keeps its author's layout and need not be well formed. It is escaped already."""
    return _TOKEN.sub(_highlighted_token, escaped)


def _highlighted_token(token: re.Match[str]) -> str:
    if token["colon"]:
        return f"<b>{token['string']}</b>{token['colon']}"
    return f"<i>{token[0]}</i>" if token["string"] else f"<span>{token[0]}</span>"


class _Writer:
    """Gathers the lines. Each value is followed by a comma, which the end of its container takes off again."""

    def __init__(self, offending: Collection[Pointer], address: str) -> None:
        self._offending = offending
        self._address = address
        self._lines: list[str] = []
        self._marked: set[int] = set()

    def text(self) -> str:
        lines = self._lines
        lines[-1] = lines[-1].removesuffix(",")
        for number in self._marked:
            lines[number] = f"<mark>{lines[number]}</mark>"
        return "\n".join(lines)

    def write(self, value: Json, at: Pointer, rows: ValueRows | None, indent: str, name: str) -> None:
        first_line = len(self._lines)
        if value and isinstance(value, dict):
            self._lines.append(f"{indent}{name}{{")
            self._write_members(value, at, rows, indent + "  ")
            self._close(f"{indent}}},")
        elif value and isinstance(value, list):
            self._lines.append(f"{indent}{name}[")
            for index, item in enumerate(value):
                self.write(item, (*at, index), rows and rows.of_item(index), indent + "  ", "")
            self._close(f"{indent}],")
        else:
            self._lines.append(f"{indent}{name}{_leaf(value)},")
        if at in self._offending:
            self._marked.update((first_line, len(self._lines) - 1))

    def _write_members(self, value: dict[str, Json], at: Pointer, rows: ValueRows | None, indent: str) -> None:
        by_key = rows.of_object(value) if rows else {}
        for key, member in value.items():
            row = by_key.get(key)
            name = f'<a href="{self._address}#{row.anchor}">{_string(key)}</a>: ' if row else f"<b>{_string(key)}</b>: "
            if isinstance(member, (dict, list)):
                inner_rows = rows.under(row) if rows and row else None
                self.write(member, (*at, key), inner_rows, indent, name)
            elif self._offending and (*at, key) in self._offending:
                self.write(member, (*at, key), None, indent, name)
            else:
                # Most members take this short cut.
                self._lines.append(f"{indent}{name}{_leaf(member)},")

    def _close(self, line: str) -> None:
        self._lines[-1] = self._lines[-1].removesuffix(",")
        self._lines.append(line)


def _leaf(value: Json) -> str:
    """A scalar, or an empty object or array."""
    if isinstance(value, str):
        return f"<i>{_string(value)}</i>"
    if isinstance(value, (dict, list)):
        return spell(value)
    return f"<span>{spell(value)}</span>"


@lru_cache(maxsize=8192)
def _string(words: str) -> str:
    """In quotes. Any quote or backslash inside them is a character reference."""
    if _PLAIN.fullmatch(words):
        return f'"{words}"'
    escaped = escape_html(json_text.compact(words))
    return escaped.replace("\\\\", "&#92;&#92;").replace('\\"', "\\&quot;")
