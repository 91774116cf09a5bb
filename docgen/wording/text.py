"""Rich text in no particular format. A plain `str` is always text, never markup."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias


class Code(NamedTuple):
    text: str


class Link(NamedTuple):
    label: "Text"
    page: str
    """From the root of the site, with no extension: `contracts/agents.run`."""
    anchor: str = ""


class SiteFile(NamedTuple):
    label: "Text"
    file: str
    """From the root of the site."""


class WebLink(NamedTuple):
    label: "Text"
    address: str


class Styled(NamedTuple):
    tag: str
    """`em`, `strong` or `s`."""
    text: "Text"


class Break(NamedTuple):
    pass


Span: TypeAlias = str | Code | Link | SiteFile | WebLink | Styled | Break
Text: TypeAlias = tuple[Span, ...]


class Paragraph(NamedTuple):
    text: Text


class Heading(NamedTuple):
    level: int
    text: Text
    anchor: str


class Listing(NamedTuple):
    code: str
    language: str


class Items(NamedTuple):
    items: tuple["Prose", ...]
    start: int | None = None
    """The first number; None for bullets."""


class Quote(NamedTuple):
    prose: "Prose"


class Grid(NamedTuple):
    rows: tuple[tuple[Text, ...], ...]
    """The first is the header."""


class Divider(NamedTuple):
    pass


Block: TypeAlias = Paragraph | Heading | Listing | Items | Quote | Grid | Divider
Prose: TypeAlias = tuple[Block, ...]


def joined(separator: str, texts: Iterable[Text]) -> Text:
    return tuple(span for text in texts for span in (separator, *text))[1:]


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
        elif isinstance(span, Code):
            words += tick + span.text + tick
        elif isinstance(span, Break):
            words += " "
        else:
            words += plain(span.text if isinstance(span, Styled) else span.label, tick)
    return words


def unlinked(text: Text) -> Text:
    return tuple(inner for span in text for inner in (span.label if isinstance(span, Link) else (span,)))


def sentence(text: Text) -> Text:
    first = text[0]
    return (first[:1].upper() + first[1:] if isinstance(first, str) else first, *text[1:], ".")


def paragraphs(prose: Prose) -> Iterable[Text]:
    """Every run of text, at any depth."""
    for block in prose:
        if isinstance(block, (Paragraph, Heading)):
            yield block.text
        elif isinstance(block, Quote):
            yield from paragraphs(block.prose)
        elif isinstance(block, Items):
            yield from (text for item in block.items for text in paragraphs(item))
        elif isinstance(block, Grid):
            yield from (cell for row in block.rows for cell in row)


def map_text(prose: Prose, change: Callable[[Text], Text]) -> Prose:
    """The prose with each run of text changed."""
    return tuple([_map_block(block, change) for block in prose])


def _map_block(block: Block, change: Callable[[Text], Text]) -> Block:
    match block:
        case Paragraph():
            return Paragraph(change(block.text))
        case Heading():
            return block._replace(text=change(block.text))
        case Quote():
            return Quote(map_text(block.prose, change))
        case Items():
            return Items(tuple(map_text(item, change) for item in block.items), block.start)
        case Grid():
            return Grid(tuple(tuple(map(change, row)) for row in block.rows))
    return block
