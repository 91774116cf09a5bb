"""What a shape puts in the cells of its own row."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap

from docgen.schema.json_types import Types
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.rows import Note
from docgen.values import Json, distinct, spell, type_of
from docgen.wording.keywords import FLAGS, allowed_values, constraint
from docgen.wording.text import Code, Styled, Text, joined

_RARE = frozenset({*FLAGS, "default", "examples", "additionalProperties"})
_VALUE_NOTES = ("enumDescriptions", "markdownEnumDescriptions")
_FOR_EDITORS = frozenset({*_VALUE_NOTES, "deprecationMessage"})
_PROSE = _FOR_EDITORS | {"title", "description", "markdownDescription"}
Kinds = list[Text] | None
"""The alternatives of a Type cell; None if anything goes."""


def constraints(shape: MergedSchema, values: list[Json] | None, prefix: str) -> list[Text]:
    found = [allowed_values(values)] if values else []
    found += starmap(constraint, shape.assertions())
    if not _RARE.isdisjoint(shape.keywords):
        found += _rare_constraints(shape)
    return [_as_code(prefix + words) for words in found]


@lru_cache(maxsize=8192)
def _as_code(words: str) -> Text:
    return (Code(words),)


def _rare_constraints(shape: MergedSchema) -> Iterator[str]:
    if shape.is_closed:
        yield "no other fields"
    if "default" in shape.keywords:
        yield f"default {spell(shape.keywords['default'])}"
    yield from (flag for flag in FLAGS if shape.keywords.get(flag) is True)
    if examples := [value for _, some in shape.each("examples") if isinstance(some, list) for value in some]:
        yield f"examples {', '.join(map(spell, distinct(examples)))}"


def type_names(values: list[Json] | None, types: Types | None) -> Types | None:
    if values is None:
        return types
    return ("enum",) if len(values) > 1 else tuple(map(type_of, values))


def array_of(items: Kinds) -> Text:
    if not items:
        return ("array",)
    is_compound = len(items) > 1 or " & " in items[0]
    return ("array of (", *type_cell(items), ")") if is_compound else ("array of ", *items[0])


def either(options: list[Kinds]) -> Kinds:
    return None if None in options else list(dict.fromkeys(kind for kinds in options for kind in kinds or ()))


def type_cell(kinds: Kinds) -> Text:
    if kinds is None:
        return ("any",)
    return kinds[0] if len(kinds) == 1 else joined(" | ", kinds) or ("never",)


def notes(shape: MergedSchema, name: str | None, lead: Text = ()) -> list[Note]:
    found: list[Note] = []
    for part in shape.subschemas:
        if _PROSE.isdisjoint(written := part.keywords):
            continue
        words = "" if "if" in written and describes_condition(part, shape) else description(part)
        title = written.get("title")
        if title and isinstance(title, str) and not _is_echo(title, name, part, words):
            found.append(Note(words, part, (*lead, Styled("strong", (" ".join(title.split()),)), " ")))
        elif words and all(words != note.source for note in found):
            found.append(Note(words, part, lead))
        if not _FOR_EDITORS.isdisjoint(written):
            found += _editor_notes(part)
    return found


def description(node: Node) -> str:
    words = node.keywords.get("description") or node.keywords.get("markdownDescription")
    return words.strip() if isinstance(words, str) else ""


def describes_condition(part: Node, shape: MergedSchema) -> bool:
    """Whether the part is there only for its `if`, so that its description is about that and not about the value."""
    is_bare = (
        "properties" not in part.keywords and "then" in part.keywords and not part.keywords["then"].accepts_anything
    )
    return part is not shape.subschemas[0] and is_bare and bool(description(part))


def value_lead(values: list[Json]) -> Text:
    return (Code(", ".join(map(spell, values))), ": ")


def _editor_notes(node: Node) -> list[Note]:
    """The keywords with which schemas written for code editors describe each value, and a deprecation."""
    written = node.keywords
    each: list[Json] = next((written[word] for word in _VALUE_NOTES if isinstance(written.get(word), list)), [])
    pairs = [(value_lead([value]), words) for value, words in zip(written.get("enum", ()), each, strict=False)]
    pairs.append(((Styled("strong", ("Deprecated:",)), " "), written.get("deprecationMessage")))
    return [Note(words, node, lead) for lead, words in pairs if words and isinstance(words, str)]


def _is_echo(title: str, name: str | None, node: Node, words: str) -> bool:
    """Whether a title only repeats the name, as generated ones do, or the start of the description."""
    letters = _letters(title)
    names = (name or "", str(node.pointer[-1]) if node.is_definition else "")
    return not node.pointer or letters in map(_letters, names) or _letters(words[: 2 * len(title)]).startswith(letters)


def _letters(words: str) -> str:
    return re.sub(r"[\W_]+", "", words).lower()
