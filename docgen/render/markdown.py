"""Rich text to Markdown that reads the same on GitHub."""

import re
from functools import lru_cache
from textwrap import indent

from docgen.meaning.text import (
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
from docgen.render.inline import printable, relative

_SPECIAL = re.compile(r"[\\`*\[\]<~$&_#!](?:(?<![&_#!])|(?<=&)(?=#?\w+;)|(?<=[#!])$|(?<=_)(?:(?<![^\W_]_)|(?![^\W_])))")
_BLOCK_START = re.compile(r"^ *(\d*)([-+#>=.)])")
_TICKS = re.compile("`+")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}


def escape(words: str) -> str:
    words = printable(words)
    return _SPECIAL.sub(r"\\\g<0>", words) if _SPECIAL.search(words) else words


@lru_cache(maxsize=4096)
def code(words: str) -> str:
    words = printable(words)
    if "`" not in words and words[:1] != " ":
        return f"`{words}`"
    ticks = "`" * (max(map(len, _TICKS.findall(words)), default=0) + 1)
    return f"{ticks} {words} {ticks}"


def fenced(lines: str, language: str = "") -> str:
    ticks = "`" * max([2, *map(len, _TICKS.findall(lines))]) + "`"
    return f"{ticks}{language}\n{lines}\n{ticks}"


def text(spans: Text, here: str) -> str:
    return "".join([_span(span, here) for span in spans])


def line(spans: Text, here: str) -> str:
    """Text that starts a line, where a leading mark would open a block."""
    return _BLOCK_START.sub(r"\1\\\2", text(spans, here))


def prose(blocks: Prose, here: str) -> str:
    return "\n\n".join([_block(block, here) for block in blocks])


def cell(lines: list[Text], here: str) -> str:
    return "<br>".join([text(each, here) for each in lines]).replace("|", "\\|")


def name_cell(path: str, label: str, within: str, since: str) -> str:
    """A table has no indentation here, so each row names the variant or the condition that it belongs to."""
    parts = [code(path)] if path else []
    if label:
        parts.append(f"**{escape(label)}**")
    if within:
        parts.append(f"({escape(within)})")
    if since:
        parts.append(f"since {since}")
    return " ".join(parts).replace("|", "\\|")


def flat(blocks: Prose) -> list[Text]:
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
                    first, *rest = flat(item) or [()]
                    lines += [("• " if block.start is None else f"{number}. ", *first), *rest]
            case Quote():
                lines += flat(block.prose)
            case Grid():
                lines += (joined(" · ", row) for row in block.rows)
    return lines


def _span(span: Span, here: str) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code):
        return code(span.text)
    if isinstance(span, Link):
        is_page = span.anchor or not span.page.startswith("contracts/")
        file = relative(span.page + (".html" if is_page else ".md"), here)
        return f"[{text(span.label, here)}]({file}{span.anchor and '#'}{span.anchor})"
    if isinstance(span, SiteFile):
        return f"[{text(span.label, here)}]({relative(span.file, here)})"
    if isinstance(span, WebLink):
        address = re.sub(r"[\s()<>\\]", lambda unsafe: f"%{ord(unsafe[0]):02X}", span.address)
        return f"[{text(span.label, here)}]({address})"
    return _MARKS[span.tag] + text(span.text, here) + _MARKS[span.tag] if isinstance(span, Styled) else "<br>"


def _block(block: Block, here: str) -> str:
    match block:
        case Paragraph():
            return line(block.text, here)
        case Heading():
            return f"**{text(block.text, here)}**"
        case Listing():
            return fenced(block.code, block.language)
        case Items():
            numbers = range(block.start or 0, (block.start or 0) + len(block.items))
            marks = ["- " if block.start is None else f"{number}. " for number in numbers]
            items = zip(marks, block.items, strict=True)
            return "\n".join(mark + indent(prose(item, here), " " * len(mark)).lstrip() for mark, item in items)
        case Quote():
            return indent(prose(block.prose, here), "> ", lambda _: True)
        case Grid():
            head, *rows = ("| " + " | ".join(cell([each], here) for each in row) + " |" for row in block.rows)
            return "\n".join([head, "| --- " * len(block.rows[0]) + "|", *rows])
    return "---"
