"""Rich text to Markdown that reads the same on GitHub."""

import re
from functools import lru_cache
from textwrap import indent
from urllib.parse import quote

from docgen.render.inline import href, printable
from docgen.wording.text import (
    Block,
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

_SPECIAL = re.compile(r"[\\`*\[\]<~$&_#!](?:(?<![&_#!])|(?<=&)(?=#?\w+;)|(?<=[#!])$|(?<=_)(?:(?<![^\W_]_)|(?![^\W_])))")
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
    ticks = "`" * (max(map(len, _TICKS.findall(words)), default=0) + 1)
    return f"{ticks} {words} {ticks}"


def fenced(lines: str, language: str = "") -> str:
    ticks = "`" * max(map(len, _TICKS.findall(lines))) + "`" if "```" in lines else "```"
    return f"{ticks}{language}\n{lines}\n{ticks}"


def text(spans: Text) -> str:
    return "".join(map(_span, spans))


def line(spans: Text) -> str:
    """Text that starts a line, where a leading mark would open a block."""
    written = text(spans)
    return f"{mark[1]}\\{written[mark.end(1) :]}" if (mark := _BLOCK_START.match(written)) else written


def prose(blocks: Prose) -> str:
    return "\n\n".join([_block(block) for block in blocks])


@lru_cache(maxsize=8192)
def cell(lines: tuple[Text, ...]) -> str:
    return "<br>".join(map(text, lines)).replace("|", "\\|")


def prose_cell(blocks: Prose) -> str:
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
                    lines += [("• " if block.start is None else f"{number}. ", *first), *rest]
            case Quote():
                lines += _flat(block.prose)
            case Grid():
                lines += (joined(" · ", row) for row in block.rows)
    return lines


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code):
        return code(span.text)
    if isinstance(span, Link):
        is_page = span.anchor or not span.page.startswith("contracts/")
        file = href(span.page + (".html" if is_page else ".md"))
        return f"[{text(span.label)}]({file}{span.anchor and '#'}{_destination(span.anchor)})"
    if isinstance(span, SiteFile):
        return f"[{text(span.label)}]({href(span.file)})"
    if isinstance(span, WebLink):
        return f"[{text(span.label)}]({_destination(span.address)})"
    return _MARKS[span.tag] + text(span.text) + _MARKS[span.tag] if isinstance(span, Styled) else "<br>"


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
            numbers = range(block.start or 0, (block.start or 0) + len(block.items))
            marks = ["- " if block.start is None else f"{number}. " for number in numbers]
            items = zip(marks, block.items, strict=True)
            return "\n".join(mark + indent(prose(item), " " * len(mark)).lstrip() for mark, item in items)
        case Quote():
            return indent(prose(block.prose), "> ", lambda _: True)
        case Grid():
            head, *rows = ("| " + " | ".join(cell((each,)) for each in row) + " |" for row in block.rows)
            return "\n".join([head, "| --- " * len(block.rows[0]) + "|", *rows])
    return "---"
