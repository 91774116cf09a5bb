"""Rich text to Markdown that reads the same on GitHub."""

import re
from functools import lru_cache
from textwrap import indent
from urllib.parse import quote

from docgen.render.inline import href, printable
from docgen.wording.text import (
    Block,
    Choices,
    Code,
    Grid,
    Heading,
    Items,
    Link,
    Listing,
    Paragraph,
    Prose,
    Quote,
    SiteFile,
    Span,
    Styled,
    Text,
    WebLink,
    joined,
)

_SPECIAL = re.compile(
    r"""
    [\\`*\[\]<~$&_\#!]  # One class comes first, so that the search skips quickly over other characters.
    (?: (?<![&_\#!])                            # Most of them are markup anywhere;
      | (?<=&) (?=\#?\w+;)                      # an ampersand only where it starts an entity;
      | (?<=[\#!]) $                            # these only last, where they close a heading or open an image;
      | (?<=_) (?: (?<![^\W_]_) | (?![^\W_]) )  # and an underscore only at the edge of a word.
    )""",
    re.VERBOSE,
)
_BLOCK_START = re.compile(r" *(\d*)[-+#>=.)]")
_ENDS_ADDRESS = re.compile(r"[\s()<>\\\x00-\x1f]")
_TICKS = re.compile("`+")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}


def escape(words: str) -> str:
    return words if words.isalnum() else _SPECIAL.sub(_backslashed, printable(words))


def _backslashed(mark: re.Match[str]) -> str:
    return "\\" + mark[0]


def code(words: str) -> str:
    words = printable(words)
    if "`" not in words and words[:1] != " ":
        return f"`{words}`"
    ticks = _more_ticks_than_in(words)
    return f"{ticks} {words} {ticks}"


def fenced(lines: str, language: str = "") -> str:
    ticks = _more_ticks_than_in(lines) if "```" in lines else "```"
    return f"{ticks}{language}\n{lines}\n{ticks}"


def _more_ticks_than_in(words: str) -> str:
    longest = max(map(len, _TICKS.findall(words)), default=0)
    return "`" * (longest + 1)


def text(spans: Text) -> str:
    return "".join(map(_span, spans))


def line(spans: Text) -> str:
    """Text that starts a line, where a leading mark would open a block."""
    written = text(spans)
    block_start = _BLOCK_START.match(written)
    if block_start is None:
        return written
    number = block_start[1]
    from_the_mark = written[block_start.end(1) :]
    return f"{number}\\{from_the_mark}"


def prose(blocks: Prose) -> str:
    return "\n\n".join([_block(block) for block in blocks])


@lru_cache(maxsize=8192)
def cell(lines: tuple[Text, ...]) -> str:
    """A cell of a table. A pipe would end it, even in a code span."""
    return "<br>".join(map(text, lines)).replace("|", "\\|")


def prose_cell(blocks: Prose) -> str:
    # Most descriptions are one paragraph, and seldom repeat, so they are kept out of the cache.
    if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
        return text(blocks[0].text).replace("|", "\\|")
    return cell(tuple(_flat(blocks)))


def name_cell(path: str, label: str, within: str, since: str) -> str:
    """A table has no indentation here, so each row names the variant or the condition that it belongs to."""
    name = code(path) if path else ""
    if label:
        name += f" **{escape(label)}**"
    if within:
        name += f" ({escape(within)})"
    if since:
        name += f" since {since}"
    return name.lstrip().replace("|", "\\|")


def _flat(blocks: Prose) -> list[Text]:
    """Prose as the lines of a table cell, which can hold no blocks."""
    lines: list[Text] = []
    for block in blocks:
        match block:
            case Paragraph():
                lines.append(block.text)
            case Heading():
                lines.append((Styled("strong", block.text),))
            case Listing():
                lines += ((Code(each),) for each in block.code.split("\n") if each.strip())
            case Items():
                for number, item in enumerate(block.items, block.start or 0):
                    first, *rest = _flat(item) or [()]
                    mark = "• " if block.start is None else f"{number}. "
                    lines.append((mark, *first))
                    lines += rest
            case Quote():
                lines += _flat(block.prose)
            case Grid():
                lines += (joined(" · ", row) for row in block.rows)
    return lines


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code | Choices):
        return code(span.text)
    if isinstance(span, Link):
        return f"[{text(span.label)}]({_address(span)})"
    if isinstance(span, SiteFile):
        return f"[{text(span.label)}]({href(span.file)})"
    if isinstance(span, WebLink):
        return f"[{text(span.label)}]({_destination(span.address)})"
    if isinstance(span, Styled):
        mark = _MARKS[span.tag]
        return mark + text(span.text) + mark
    return "<br>"


def _address(link: Link) -> str:
    """Only contracts have Markdown pages, and only HTML pages have anchors."""
    if link.anchor:
        return href(f"{link.page}.html") + "#" + _destination(link.anchor)
    if link.page.startswith("contracts/"):
        return href(f"{link.page}.md")
    return href(f"{link.page}.html")


def _destination(address: str) -> str:
    return _ENDS_ADDRESS.sub(lambda unsafe: quote(unsafe[0]), address).replace("&", "\\&")


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return line(block.text)
        case Heading():
            return f"**{text(block.text)}**"
        case Listing():
            return fenced(block.code, block.language)
        case Items():
            return _items(block)
        case Quote():
            return indent(prose(block.prose), "> ", lambda _: True)
        case Grid():
            return _grid(block)
    return "---"


def _items(block: Items) -> str:
    written = []
    for number, item in enumerate(block.items, block.start or 0):
        mark = "- " if block.start is None else f"{number}. "
        indented = indent(prose(item), " " * len(mark))
        written.append(mark + indented.lstrip())
    return "\n".join(written)


def _grid(block: Grid) -> str:
    head, *body = block.rows
    divider = "| --- " * len(head) + "|"
    return "\n".join([_grid_row(head), divider, *map(_grid_row, body)])


def _grid_row(texts: tuple[Text, ...]) -> str:
    cells = " | ".join(cell((each,)) for each in texts)
    return f"| {cells} |"
