"""What a merged schema puts in the Constraints and Description cells of its own row."""

import re
from collections.abc import Sequence

from docgen.schema import drafts
from docgen.schema.enforcement import OPTIONAL_KEYWORDS
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.tables import authors_words
from docgen.tables.row_constraints import (
    About,
    Annotation,
    Assertion,
    Flag,
    ListedValues,
    OfValue,
    Remark,
    RowConstraint,
    description_lead,
)
from docgen.tables.rows import Note
from docgen.values import Json, distinct
from docgen.wording.keywords import FLAGS, constraint, discriminator
from docgen.wording.text import Styled, Text

_RARE = frozenset({*FLAGS, "default", "additionalProperties", *OPTIONAL_KEYWORDS})
_NOT_THE_AUTHORS = drafts.KEYWORDS - {"examples"}
_EXTRA_PROSE = frozenset({*authors_words.VALUE_NAMES, *authors_words.VALUE_DESCRIPTIONS, "deprecationMessage"})
_PROSE = _EXTRA_PROSE | {"title", "description", "markdownDescription"}


def constraints(
    merged: MergedSchema, values: list[Json] | None, about: About, roots: Sequence[Node] = ()
) -> list[RowConstraint]:
    """The page itself shows the examples and the discriminator of its `roots`."""
    found: list[RowConstraint] = []
    if values:
        found.append(ListedValues(values, about))
    for keyword, argument in merged.assertions():
        found.append(Assertion(keyword, argument, about))
    if not _RARE.isdisjoint(merged.keywords):
        found += _rare_constraints(merged, about)
    if not _NOT_THE_AUTHORS.issuperset(merged.keywords):
        found += _authors_constraints(merged, about, roots)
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
    return found


def _authors_constraints(merged: MergedSchema, about: About, roots: Sequence[Node]) -> list[RowConstraint]:
    found: list[RowConstraint] = []
    examples = []
    for node, written in merged.each("examples"):
        if isinstance(written, list) and node not in roots[:1]:
            examples += written
    if examples:
        found.append(Annotation("examples", distinct(examples), about))
    if "example" in merged.keywords:
        found.append(Annotation("example", [merged.keywords["example"]], about))
    for key, values in authors_words.extensions(merged.keywords):
        found.append(Annotation(key, values, about))
    for node, written in merged.each("discriminator"):
        words = discriminator(written)
        if words and node not in roots[:1]:
            found.append(Remark(words, about))
    return found


def notes(merged: MergedSchema, name: str | None, lead: Text = (), roots: Sequence[Node] = ()) -> list[Note]:
    """The titles and descriptions for the row of the field `name`, each after the words `lead`.

    The title of `roots` is the page's, and is left out.
    """
    found: list[Note] = []
    last_title = ""
    for node in merged.subschemas:
        if _PROSE.isdisjoint(node.keywords):
            continue
        words = description(node)
        if "if" in node.keywords and describes_condition(node, merged):
            words = ""
        title = node.keywords.get("title", "")
        is_new = title and isinstance(title, str) and title != last_title
        if is_new and node not in roots and not _is_echo(title, name, node, words):
            last_title = title
            heading = Styled("strong", (" ".join(title.split()),))
            found.append(Note(words, node, (*lead, heading, " ")))
        elif words and not (found and any(words == note.source for note in found)):
            found.append(Note(words, node, lead))
        if not _EXTRA_PROSE.isdisjoint(node.keywords):
            found += _extra_notes(node)
    return found


def description(node: Node) -> str:
    words = node.keywords.get("description") or node.keywords.get("markdownDescription")
    return words.strip() if isinstance(words, str) else ""


def describes_condition(node: Node, merged: MergedSchema) -> bool:
    """Whether the subschema is there only for its `if`, so that its description is about that and not the value."""
    if node is merged.subschemas[0] or "properties" in node.keywords or "then" not in node.keywords:
        return False
    consequence = node.keywords["then"]
    return bool(description(node)) and not consequence.accepts_anything and consequence not in merged.subschemas


def _extra_notes(node: Node) -> list[Note]:
    """The meaning of each listed value, and of a deprecation."""
    found = []
    for value, name, words in authors_words.meanings(node):
        lead = description_lead((OfValue([value]),))
        if name:
            lead += (Styled("strong", (" ".join(name.split()),)), " ")
        found.append(Note(words, node, lead, is_meaning=True))
    deprecation = node.keywords.get("deprecationMessage")
    if deprecation and isinstance(deprecation, str):
        found.append(Note(deprecation, node, (Styled("strong", ("Deprecated:",)), " ")))
    return found


def _is_echo(title: str, name: str | None, node: Node, words: str) -> bool:
    """Whether a title only repeats the name, as generated ones do, or the start of the description."""
    letters = _letters(title)
    definition_name = str(node.pointer[-1]) if node.is_definition else ""
    if letters in (_letters(name or ""), _letters(definition_name)):
        return True
    opening = words[: 2 * len(title)]
    return _letters(opening).startswith(letters)


def _letters(words: str) -> str:
    return re.sub(r"[\W_]+", "", words).lower()
