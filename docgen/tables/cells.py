"""What a merged schema puts in the Constraints and Description cells of its own row."""

import re

from docgen.schema.enforcement import OPTIONAL_KEYWORDS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables.row_constraints import (
    About,
    Annotation,
    Assertion,
    Flag,
    ListedValues,
    OfValue,
    RowConstraint,
    description_lead,
)
from docgen.tables.rows import Note
from docgen.values import Json, distinct
from docgen.wording.keywords import FLAGS, constraint
from docgen.wording.text import Styled, Text

_RARE = frozenset({*FLAGS, "default", "examples", "additionalProperties", *OPTIONAL_KEYWORDS})
_VALUE_NOTES = ("enumDescriptions", "markdownEnumDescriptions")
_FOR_EDITORS = frozenset({*_VALUE_NOTES, "deprecationMessage"})
_PROSE = _FOR_EDITORS | {"title", "description", "markdownDescription"}


def constraints(merged: MergedSchema, values: list[Json] | None, about: About) -> list[RowConstraint]:
    found: list[RowConstraint] = []
    if values:
        found.append(ListedValues(values, about))
    for keyword, argument in merged.assertions():
        found.append(Assertion(keyword, argument, about))
    if not _RARE.isdisjoint(merged.keywords):
        found += _rare_constraints(merged, about)
    return found


def _rare_constraints(merged: MergedSchema, about: About) -> list[RowConstraint]:
    found: list[RowConstraint] = []
    for keyword, argument in merged.unenforced():
        found.append(Flag(constraint(keyword, argument), about, (" (not checked)",)))
    if merged.is_closed:
        found.append(Flag("no other fields", about))
    if "default" in merged.keywords:
        found.append(Annotation("default", [merged.keywords["default"]], about))
    for flag in FLAGS:
        if merged.keywords.get(flag) is True:
            found.append(Flag(flag, about))
    examples = []
    for _, written in merged.each("examples"):
        if isinstance(written, list):
            examples += written
    if examples:
        found.append(Annotation("examples", distinct(examples), about))
    return found


def notes(merged: MergedSchema, name: str | None, lead: Text = ()) -> list[Note]:
    """The titles and descriptions for the row of the field `name`, each after the words `lead`."""
    found: list[Note] = []
    for node in merged.subschemas:
        if _PROSE.isdisjoint(node.keywords):
            continue
        words = description(node)
        if "if" in node.keywords and describes_condition(node, merged):
            words = ""
        title = node.keywords.get("title")
        if title and isinstance(title, str) and not _is_echo(title, name, node, words):
            heading = Styled("strong", (" ".join(title.split()),))
            found.append(Note(words, node, (*lead, heading, " ")))
        elif words and all(words != note.source for note in found):
            found.append(Note(words, node, lead))
        if not _FOR_EDITORS.isdisjoint(node.keywords):
            found += _editor_notes(node)
    return found


def description(node: Node) -> str:
    words = node.keywords.get("description") or node.keywords.get("markdownDescription")
    return words.strip() if isinstance(words, str) else ""


def describes_condition(node: Node, merged: MergedSchema) -> bool:
    """Whether the subschema is there only for its `if`, so that its description is about that and not the value."""
    if node is merged.subschemas[0] or "properties" in node.keywords or "then" not in node.keywords:
        return False
    return not node.keywords["then"].accepts_anything and bool(description(node))


def _editor_notes(node: Node) -> list[Note]:
    """The keywords with which schemas written for code editors describe each value, and a deprecation."""
    found = []
    for value, words in zip(node.keywords.get("enum", ()), _value_descriptions(node), strict=False):
        if words and isinstance(words, str):
            found.append(Note(words, node, description_lead((OfValue([value]),))))
    deprecation = node.keywords.get("deprecationMessage")
    if deprecation and isinstance(deprecation, str):
        found.append(Note(deprecation, node, (Styled("strong", ("Deprecated:",)), " ")))
    return found


def _value_descriptions(node: Node) -> list[Json]:
    for keyword in _VALUE_NOTES:
        written = node.keywords.get(keyword)
        if isinstance(written, list):
            return written
    return []


def _is_echo(title: str, name: str | None, node: Node, words: str) -> bool:
    """Whether a title only repeats the page's, the name (as generated ones do), or the start of the description."""
    if not node.pointer:
        return True
    letters = _letters(title)
    definition_name = str(node.pointer[-1]) if node.is_definition else ""
    if letters in (_letters(name or ""), _letters(definition_name)):
        return True
    opening = words[: 2 * len(title)]
    return _letters(opening).startswith(letters)


def _letters(words: str) -> str:
    return re.sub(r"[\W_]+", "", words).lower()
