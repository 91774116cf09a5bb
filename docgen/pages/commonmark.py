"""Authors' CommonMark to prose. Raw HTML is text, and in a description an image is a link."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from textwrap import indent
from typing import TYPE_CHECKING

from docgen.wording.addresses import Anchors, readable
from docgen.wording.text import (
    Block,
    Break,
    Code,
    Divider,
    Grid,
    Heading,
    Items,
    Listing,
    Paragraph,
    Prose,
    Quote,
    Span,
    Styled,
    Text,
    WebLink,
)

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEEPEST = 60
"""Past this nesting the parser would drop text, so the source is shown as it is."""
_SIMPLE_CODE = re.compile(r"`([^`\s](?:[^`\n\r\0]*[^`\s])?)`(?!`)")
_MARKUP = re.compile(r"[\\`*<\n\r\0]|\]\(|\]:|&#?\w+;|~~|_(?<![^\W_]_)|_(?![^\W_])")
"""What may be markup outside a code span. An underscore within a word is not."""
_MAY_BE_MARKUP = re.compile(r"[\\`*<\n\r\0\]&~_]")
_BLOCK_START = re.compile(r"[-+#>]|\d+[.)]")
_PLAIN_LINE_END = re.compile(r"\n(?<=[^\s\\]\n)(?=[A-Za-z])")
"""No space or backslash before it makes a hard break, and no mark after it opens a block."""
_PLAIN_BLANK_LINE = re.compile(r"\n\n(?<=\S\n\n)(?=[A-Za-z])")


def parse(source: str) -> Prose:
    """Most descriptions are paragraphs with no markup but code spans, and never need the parser."""
    source = source.strip()
    if not source:
        return ()
    if not _MAY_BE_MARKUP.search(source) and source[0].isalpha():
        return (Paragraph((source,)),)
    paragraphs = []
    for lines in _PLAIN_BLANK_LINE.split(source):
        text = _plain_text(_PLAIN_LINE_END.sub(" ", lines))
        if not text:
            return parse_in_full(source)
        paragraphs.append(Paragraph(text))
    return tuple(paragraphs)


def _plain_text(line: str) -> Text:
    """Empty if it may hold other markup than code spans."""
    # Words and code alternate, starting with words.
    pieces = _SIMPLE_CODE.split(line)
    if _BLOCK_START.match(line) or any(map(_MARKUP.search, pieces[::2])):
        return ()
    spans: list[Span] = []
    for index, piece in enumerate(pieces):
        if index % 2:
            spans.append(Code(piece))
        elif piece:
            spans.append(piece)
    return tuple(spans)


@lru_cache(maxsize=1024)
def parse_in_full(source: str) -> Prose:
    """Always with the parser. Where `parse` does without it, the two agree."""
    tokens = tokens_of(source)
    anchors = Anchors()
    for token, content in pairwise(tokens):
        if token.type == "heading_open":
            token.meta["anchor"] = anchors.claim(readable(content.content).lower() or "section")
    return prose_of(tokens)


def tokens_of(source: str) -> list["Token"]:
    tokens = _parser().parse(source)
    inline_tokens = (child for token in tokens for child in token.children or ())
    if any(token.level >= _DEEPEST - 1 for token in chain(tokens, inline_tokens)):
        return _parser().parse(indent(source, "    "))
    return tokens


def prose_of(tokens: list["Token"]) -> Prose:
    """In its `meta`, each heading has an `anchor`. A fence or an image may have a `stand_in` to take its place."""
    return _blocks(iter(tokens))


@cache
def _parser() -> "MarkdownIt":
    # Imported late, because many catalogs never need it.
    from markdown_it import MarkdownIt

    # A line such as "[optional]: text" is prose far more often than it is a link definition, which would vanish.
    parser = MarkdownIt("commonmark", {"html": False, "inline_definitions": True, "maxNesting": _DEEPEST})
    return parser.enable(["table", "strikethrough"])


def _until_closed(tokens: Iterator["Token"]) -> Iterator["Token"]:
    """The tokens up to the one that closes the current element.

    The parser gives a flat stream. Whoever is given an opening token reads on from the same iterator to its closing
    one, so this yields only the element's direct children.
    """
    for token in tokens:
        if token.nesting < 0:
            return
        yield token


def _blocks(tokens: Iterator["Token"]) -> Prose:
    return tuple(_block(token, tokens) for token in _until_closed(tokens))


def _block(token: "Token", rest: Iterator["Token"]) -> Block:
    match token.type:
        case "paragraph_open":
            return Paragraph(_content(rest))
        case "heading_open":
            level = int(token.tag.removeprefix("h"))
            return Heading(level, _content(rest), token.meta["anchor"])
        case "fence" | "code_block":
            return token.meta.get("stand_in") or listing_of(token)
        case "bullet_list_open" | "ordered_list_open":
            start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
            return Items(tuple(_blocks(rest) for _ in _until_closed(rest)), start)
        case "blockquote_open":
            return Quote(_blocks(rest))
        case "table_open":
            return _grid(rest)
        case "definition":
            written = "[{label}]: {url} {title}".format_map(token.meta)
            return Paragraph((written.strip(),))
    return Divider()


def listing_of(token: "Token") -> Listing:
    language = re.sub(r"[^\w+-].*", "", token.info.strip())
    return Listing(token.content.rstrip("\n"), language)


def _grid(tokens: Iterator["Token"]) -> Grid:
    rows = []
    for _head_or_body in _until_closed(tokens):
        for _row in _until_closed(tokens):
            cells = [_content(tokens) for _cell in _until_closed(tokens)]
            rows.append(tuple(cells))
    return Grid(tuple(rows))


def _content(tokens: Iterator["Token"]) -> Text:
    """The text of a paragraph, a heading or a cell."""
    text: Text = ()
    for inline in _until_closed(tokens):
        text += _spans(iter(inline.children or ()))
    return text


def _spans(tokens: Iterator["Token"]) -> Text:
    """Neighbours of the same style become one span."""
    spans: list[Span] = []
    for token in _until_closed(tokens):
        span = _span(token, tokens)
        last = spans[-1] if spans else None
        if isinstance(span, str) and isinstance(last, str):
            spans[-1] = last + span
        elif isinstance(span, Styled) and isinstance(last, Styled) and last.tag == span.tag:
            spans[-1] = Styled(span.tag, last.text + span.text)
        elif span != "":
            spans.append(span)
    return tuple(spans)


def _span(token: "Token", rest: Iterator["Token"]) -> Span:
    match token.type:
        case "code_inline":
            return Code(token.content)
        case "softbreak":
            return " "
        case "hardbreak":
            return Break()
        case "link_open":
            address = str(token.attrs["href"])
            return WebLink(_without_links(_spans(rest)) or (address,), address)
        case "image":
            return token.meta.get("stand_in") or WebLink((token.content or "image",), str(token.attrs["src"]))
    if token.nesting:
        return Styled(token.tag, _spans(rest))
    return token.content


def _without_links(label: Text) -> Text:
    """An image that became a link may stand in another link, as a badge does. Only its words can stay there."""
    spans: list[Span] = []
    for span in label:
        if isinstance(span, WebLink):
            spans += span.label
        elif isinstance(span, Styled):
            spans.append(Styled(span.tag, _without_links(span.text)))
        else:
            spans.append(span)
    return tuple(spans)
