"""What a contract's page says. The HTML and the Markdown are two views of it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

from docgen.catalog.contracts import Contract
from docgen.tables.outline import Outline
from docgen.tables.rows import Rule
from docgen.validation.bundles import Bundle
from docgen.validation.validator import Validator
from docgen.values import Json, Pointer
from docgen.wording.text import Link, Prose, Text


class Field(NamedTuple):
    """A row of a table. With a `label` it heads the rows of a variant or of a condition.

    Users' templates may unpack it, so its members and their order are part of the interface.
    """

    anchor: str
    path: str
    depth: int
    label: str
    within: str
    """The label of the nearest variant or condition around it."""
    type: Text
    required: tuple[Text, ...]
    description: Prose
    constraints: tuple[Text, ...]
    since: str
    """The version that added it, if that is known."""
    aliases: tuple[str, ...]
    """More anchors that lead to it."""


class Section(NamedTuple):
    """The fields and rules of the contract, or of one definition."""

    name: str
    head: Field
    """The type and the constraints of the value as a whole."""
    fields: list[Field]
    rules: list[Rule]
    unions: Mapping[str, int]
    """By the anchor of each field that heads a variant, which union of its parent it belongs to, from 1."""


class Origin(StrEnum):
    FIXTURE = "fixture"
    SCHEMA = "schema"
    GENERATED = "generated"


_SOURCES = {Origin.FIXTURE: "the contract's own fixtures", Origin.SCHEMA: "the examples in the schema"}


class Example(NamedTuple):
    """A proven value, with the reasons why it is rejected if it is."""

    name: str
    anchor: str
    is_valid: bool
    value: Json
    reasons: tuple[Text, ...]
    offending: frozenset[Pointer]
    """The places in the value that the reasons are about."""
    caption: Prose = ()
    origin: Origin = Origin.FIXTURE

    @property
    def kind(self) -> str:
        """What its heading starts with. The name follows, which for a generated one is that of its variant, if any."""
        if self.origin is Origin.GENERATED:
            return "Generated example"
        return "Valid" if self.is_valid else "Rejected"

    @property
    def heading(self) -> str:
        return f"{self.kind}: {self.name}" if self.name else self.kind


class Entry(NamedTuple):
    """A line of the changelog."""

    text: Text
    is_breaking: bool = False


class Version(NamedTuple):
    """What the changelog says of one release."""

    name: str
    anchor: str
    notes: list[Text]
    """The authors' words."""
    verdict: str = ""
    summary: Text = ()
    changes: tuple[Entry, ...] = ()
    witness: str = ""


class Fact(NamedTuple):
    """An item at the head of the page, such as the owner."""

    label: str
    text: Text


class NoticeKind(StrEnum):
    """The value is the notice's heading, and the name in lower case its CSS class."""

    RETIRED = "Retired"
    DEPRECATED = "Deprecated"
    OLDER = "Older major"
    EARLIER = "Earlier majors"


class Notice(NamedTuple):
    """A banner above the description."""

    kind: NoticeKind
    text: Text


class Page(NamedTuple):
    """All that is shown of one contract."""

    contract: Contract
    slug: str
    """The name of its files: `shop.order` for the newest major, and `shop.order@1` for an older one."""
    address: str
    """From the root of the site, with no extension: `contracts/shop.order`."""
    title: str
    facts: list[Fact]
    notices: list[Notice]
    description: Prose
    main: Section
    definitions: list[Section]
    majors: list[Link]
    """All the published majors of its id, newest first. Empty if it is the only one."""
    uses: list[Link]
    used_by: list[Link]
    guides: list[Link]
    """Those that name it."""
    changelog: list[Version]
    examples: list[Example]
    bundle: Bundle | None
    """The schema as one file. None if it needs one that is withheld or that lies outside the catalog."""
    has_bundle: bool
    """Whether the download is a bundle, because the schema's file needs others or would mislead a validator."""
    validator: Validator
    outline: Outline

    @property
    def examples_origin(self) -> str:
        """Where the examples come from, in a sentence or two."""
        origins = {example.origin for example in self.examples}
        sources = [words for origin, words in _SOURCES.items() if origin in origins]
        sentences = []
        if sources:
            sentences.append(f"From {' and '.join(sources)}.")
            sentences.append("Every build proves that valid ones pass and rejected ones fail.")
        if Origin.GENERATED in origins:
            sentences.append("The contract has no valid example of its own, so what is marked as generated was made up")
            sentences.append("from its schema, and then validated.")
        return " ".join(sentences)

    @property
    def download(self) -> str:
        """The file of the site that holds the schema with all it needs; empty if there is none."""
        if self.has_bundle:
            return f"bundles/{self.slug}.json"
        return f"{self.address}.json" if self.bundle else ""


class Summary(Protocol):
    """What the pages about the whole catalog need of one contract."""

    address: str
    title: str
    blurb: str

    @property
    def changelog(self) -> list[Version]: ...

    @property
    def search(self) -> str: ...
