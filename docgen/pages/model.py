"""What a contract's page says. The HTML and the Markdown are two views of it."""

from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.tables.outline import Outline
from docgen.tables.rows import Rule
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer
from docgen.wording.text import Link, Prose, Text


class Field(NamedTuple):
    """A row. With a `label` it heads the rows of a variant or of a condition."""

    anchor: str
    path: str
    depth: int
    label: str
    within: str
    type: Text
    required: tuple[Text, ...]
    description: Prose
    constraints: tuple[Text, ...]
    since: str
    aliases: tuple[str, ...]


class Section(NamedTuple):
    """The fields and rules of the contract, or of one definition."""

    name: str
    head: Field
    """The type and the constraints of the value as a whole."""
    fields: list[Field]
    rules: list[Rule]


class Example(NamedTuple):
    name: str
    anchor: str
    is_valid: bool
    value: Json
    reasons: tuple[Text, ...]
    offending: frozenset[Pointer]


class Entry(NamedTuple):
    """A line of the changelog."""

    text: Text
    is_breaking: bool = False


class Version(NamedTuple):
    name: str
    anchor: str
    notes: list[Text]
    """The authors' words."""
    verdict: str = ""
    summary: Text = ()
    changes: tuple[Entry, ...] = ()
    witness: str = ""


class Notice(NamedTuple):
    kind: str
    text: Text


class Page(NamedTuple):
    contract: Contract
    address: str
    title: str
    facts: list[tuple[str, Text]]
    notices: list[Notice]
    description: Prose
    main: Section
    definitions: list[Section]
    uses: list[Link]
    used_by: list[Link]
    changelog: list[Version]
    examples: list[Example]
    download: str
    """The file of the site that holds the schema with all it needs; empty if there is none."""
    validator: Validator
    outline: Outline


class Summary(NamedTuple):
    """What the pages about the whole catalog need of one contract."""

    address: str
    title: str
    blurb: str
    changelog: list[Version]
    search: str
