"""Prose and table cells to Markdown. `markdown_words` says who reads it, and what that takes."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import indent

from docgen.render.markdown_spans import BREAK, line, styled, text
from docgen.render.markdown_words import NOTHING, anchor, code, escape, fenced, preformatted
from docgen.wording.text import (
    Block,
    Checked,
    Code,
    Grid,
    Heading,
    Items,
    Listing,
    Paragraph,
    Prose,
    Quote,
    Styled,
    Text,
    joined,
)

__all__ = ["anchor", "cell", "code", "escape", "fenced", "line", "name_cell", "prose", "prose_cell", "text"]

_NESTING = 4
"""The spaces by which Python-Markdown wants the content of a list item indented."""


def prose(blocks: Prose, level: int = 0) -> str:
    """With a `level`, headings are real ones of that level and below, with anchors; otherwise they are bold lines."""
    written: list[str] = []
    deepest = level
    for block in _unpacked(blocks):
        if level and isinstance(block, Heading):
            # Sphinx objects to a heading that skips a level.
            depth = min(max(level, block.level), deepest)
            deepest = depth + 1
            written += (anchor(block.anchor), f"{'#' * depth} {text(block.text)}")
        else:
            written.append(_block(block))
    return "\n\n".join(written)


@lru_cache(maxsize=8192)
def cell(lines: tuple[Text, ...]) -> str:
    return _within_cell(BREAK.join([text(each, in_cell=True) for each in lines]))


def prose_cell(blocks: Prose) -> str:
    # Most descriptions are one paragraph, and seldom repeat, so they are kept out of the cache.
    if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
        return _within_cell(text(blocks[0].text, in_cell=True))
    return cell(tuple(_flat(blocks)))


def name_cell(path: str, label: str, within: str, since: str) -> str:
    """A table has no indentation here, so each row names the variant or the condition that it belongs to."""
    name = code(path, in_cell=True) if path else ""
    if label:
        name += f" {_bold(escape(label))}"
    if within:
        name += f" ({escape(within)})"
    if since:
        name += f" since {escape(since)}"
    return _within_cell(name.lstrip())


def _within_cell(written: str) -> str:
    """A pipe would end the cell."""
    return written.replace("|", "\\|")


def _bold(written: str) -> str:
    """With spaces on both sides, asterisks work around more than they do within a line."""
    if written and written == written.strip() and "*" not in written:
        return f"**{written}**"
    return styled("strong", written)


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


def _unpacked(blocks: Prose) -> Iterator[Block]:
    """With each checked block as its verdict, its reasons and its listing."""
    for block in blocks:
        if not isinstance(block, Checked):
            yield block
            continue
        yield Paragraph(block.verdict)
        if block.reasons:
            yield Items(tuple((Paragraph(reason),) for reason in block.reasons))
        yield block.listing


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return line(block.text)
        case Heading():
            return _bold(text(block.text))
        case Listing():
            return fenced(block.code, block.language)
        case Items():
            return _items(block)
        case Quote():
            return indent(_nested(block.prose), "> ", lambda _: True)
        case Grid():
            return _grid(block)
    return "<hr />"


def _nested(blocks: Prose) -> str:
    """The content of a list item or of a quotation."""
    written = []
    for block in _unpacked(blocks):
        written.append(preformatted(block.code) if isinstance(block, Listing) else _block(block))
    return "\n\n".join(written) or NOTHING


def _items(block: Items) -> str:
    written = []
    for number, item in enumerate(block.items, block.start or 0):
        mark = "- " if block.start is None else f"{number}. "
        content = _nested(item)
        if item and not isinstance(item[0], Paragraph | Checked):
            # The readers disagree on other blocks that share a line with the mark.
            content = f"{NOTHING}\n\n{content}"
        indented = indent(content, " " * max(_NESTING, len(mark)))
        written.append(mark + indented.lstrip())
    # Without a blank line, Python-Markdown takes an item for part of the block above it.
    is_tight = all("\n" not in item for item in written)
    return ("\n" if is_tight else "\n\n").join(written)


def _grid(block: Grid) -> str:
    head, *body = block.rows
    divider = "| --- " * len(head) + "|"
    return "\n".join([_grid_row(head), divider, *map(_grid_row, body)])


def _grid_row(texts: tuple[Text, ...]) -> str:
    cells = " | ".join(cell((each,)) for each in texts)
    return f"| {cells} |"
