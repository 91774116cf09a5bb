"""An example's JSON as highlighted HTML: names in `b`, strings in `i`, other scalars in `span`."""

from collections.abc import Collection
from functools import lru_cache

from docgen.render import json_text
from docgen.render.inline import escape_html
from docgen.values import Json, Pointer


def highlighted(value: Json, offending: Collection[Pointer]) -> str:
    """Indented as `json_text.indented` does it, with the first and the last line of each offending value marked."""
    lines: list[str] = []
    marked: set[int] = set()

    def write(value: Json, at: Pointer, indent: str, name: str) -> None:
        first_line = len(lines)
        if value and isinstance(value, dict):
            lines.append(f"{indent}{name}{{")
            for key, member in value.items():
                write(member, (*at, key), indent + "  ", _name(key))
                lines[-1] += ","
            close(f"{indent}}}")
        elif value and isinstance(value, list):
            lines.append(f"{indent}{name}[")
            for index, item in enumerate(value):
                write(item, (*at, index), indent + "  ", "")
                lines[-1] += ","
            close(f"{indent}]")
        else:
            lines.append(f"{indent}{name}{_leaf(value)}")
        if at in offending:
            marked.update((first_line, len(lines) - 1))

    def close(line: str) -> None:
        lines[-1] = lines[-1].removesuffix(",")
        lines.append(line)

    write(value, (), "", "")
    for number in marked:
        lines[number] = f"<mark>{lines[number]}</mark>"
    return "\n".join(lines)


@lru_cache(maxsize=4096)
def _name(key: str) -> str:
    return f"<b>{_string(key)}</b>: "


def _leaf(value: Json) -> str:
    """A scalar, or an empty object or array."""
    if isinstance(value, str):
        return f"<i>{_string(value)}</i>"
    if isinstance(value, (dict, list)):
        return json_text.compact(value)
    return f"<span>{json_text.compact(value)}</span>"


def _string(words: str) -> str:
    """In quotes. Any quote or backslash inside them is a character reference."""
    escaped = escape_html(json_text.compact(words))
    return escaped.replace("\\\\", "&#92;&#92;").replace('\\"', "\\&quot;")
