"""Rich text in no particular format. A plain `str` is always text, never markup."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct


class Code(Struct, frozen=True):
    text: str


class Choices(Struct, frozen=True):
    """Listed values. As plain code it reads `one of "a", "b"`, and a page may set each value apart."""

    lead: str
    values: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.lead + ", ".join(self.values)


class Link(Struct, frozen=True):
    label: "Text"
    page: str
    """From the root of the site, with no extension: `contracts/agents.run`."""
    anchor: str = ""


class SiteFile(Struct, frozen=True):
    label: "Text"
    file: str
    """From the root of the site."""


class Image(Struct, frozen=True):
    file: str
    """From the root of the site."""
    label: "Text"
    """What stands for it where it cannot be seen."""


class WebLink(Struct, frozen=True):
    label: "Text"
    address: str


class Styled(Struct, frozen=True):
    tag: str
    """`em`, `strong` or `s`."""
    text: "Text"


class Break(Struct, frozen=True):
    pass


Span: TypeAlias = str | Code | Choices | Link | SiteFile | Image | WebLink | Styled | Break
Text: TypeAlias = tuple[Span, ...]


class Paragraph(Struct, frozen=True):
    text: Text


class Heading(Struct, frozen=True):
    level: int
    text: Text
    anchor: str

    @property
    def words(self) -> str:
        return plain(self.text)


class Listing(Struct, frozen=True):
    code: str
    language: str


class Checked(Struct, frozen=True):
    """A listing that a published contract accepts, or rejects, as its author says."""

    listing: Listing
    contract: Link
    is_valid: bool
    reasons: tuple[Text, ...]
    """Why it is rejected."""

    @property
    def verdict(self) -> Text:
        lead = "Valid" if self.is_valid else "Rejected"
        return (Styled("strong", (f"{lead}:",)), " checked against ", self.contract)


class Items(Struct, frozen=True):
    items: tuple["Prose", ...]
    start: int | None = None
    """The first number; None for bullets."""


class Quote(Struct, frozen=True):
    prose: "Prose"


class Grid(Struct, frozen=True):
    rows: tuple[tuple[Text, ...], ...]
    """The first is the header."""


class Divider(Struct, frozen=True):
    pass


Block: TypeAlias = Paragraph | Heading | Listing | Checked | Items | Quote | Grid | Divider
Prose: TypeAlias = tuple[Block, ...]


def joined(separator: str, texts: Iterable[Text]) -> Text:
    spans: list[Span] = []
    for text in texts:
        spans += (separator, *text)
    return tuple(spans[1:])


def series(texts: Sequence[Text], conjunction: str = "and") -> Text:
    """a, b and c"""
    if len(texts) < 2:
        return texts[0] if texts else ()
    return (*joined(", ", texts[:-1]), f" {conjunction} ", *texts[-1])


def codes(words: Iterable[str], conjunction: str = "and") -> Text:
    return series([(Code(word),) for word in words], conjunction)


def plain(text: Text, tick: str = "") -> str:
    """The words alone, with `tick` around code."""
    words = ""
    for span in text:
        if isinstance(span, str):
            words += span
        elif isinstance(span, Code | Choices):
            words += tick + span.text + tick
        elif isinstance(span, Break):
            words += " "
        elif isinstance(span, Styled):
            words += plain(span.text, tick)
        else:
            words += plain(span.label, tick)
    return words


def unlinked(text: Text) -> Text:
    """With each link to a page replaced by its label."""
    spans: list[Span] = []
    for span in text:
        if isinstance(span, Link):
            spans += span.label
        else:
            spans.append(span)
    return tuple(spans)


def linked_pages(text: Text) -> Iterable[str]:
    for span in text:
        if isinstance(span, Link):
            yield span.page
        elif isinstance(span, Styled):
            yield from linked_pages(span.text)


def sentence(text: Text, ending: str = ".") -> Text:
    first = text[0]
    if isinstance(first, str):
        first = first[:1].upper() + first[1:]
    return (first, *text[1:], ending)


def paragraphs(prose: Prose) -> Iterable[Text]:
    """Every run of text, at any depth."""
    for block in prose:
        if isinstance(block, (Paragraph, Heading)):
            yield block.text
        elif isinstance(block, Quote):
            yield from paragraphs(block.prose)
        elif isinstance(block, Items):
            for item in block.items:
                yield from paragraphs(item)
        elif isinstance(block, Grid):
            for row in block.rows:
                yield from row


def map_text(prose: Prose, change: Callable[[Text], Text]) -> Prose:
    """The prose with each run of text changed."""
    return tuple([_map_block(block, change) for block in prose])


def _map_block(block: Block, change: Callable[[Text], Text]) -> Block:
    match block:
        case Paragraph():
            return Paragraph(change(block.text))
        case Heading():
            return Heading(block.level, change(block.text), block.anchor)
        case Quote():
            return Quote(map_text(block.prose, change))
        case Items():
            return Items(tuple(map_text(item, change) for item in block.items), block.start)
        case Grid():
            return Grid(tuple(tuple(map(change, row)) for row in block.rows))
    return block
