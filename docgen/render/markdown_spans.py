"""A line of rich text to Markdown."""

from docgen.render.inline import PAGE_SUFFIX, href
from docgen.render.markdown_words import NOTHING, at_line_start, code, destination, escape, has_bare_address
from docgen.wording.text import Choices, Code, Image, Link, SiteFile, Span, Styled, Text, WebLink, plain

BREAK = "<br />"

_MARKS = {"em": "*", "strong": "**"}
_KNOWN_SCHEMES = ("https://", "http://", "mailto:")


def text(spans: Text, in_cell: bool = False) -> str:
    if len(spans) == 1:
        return _span(spans[0], in_cell)
    written = ""
    previous: Span = ""
    for span in spans:
        piece = _span(span, in_cell)
        if written and written[-1] != " " and _runs_into(previous, piece):
            written += NOTHING
        written += piece
        previous = span
    return written


def line(spans: Text) -> str:
    """Text that starts a line, where a leading mark would open a block."""
    return at_line_start(text(spans))


def _runs_into(span: Span, following: str) -> bool:
    """Whether the span would take the Markdown after it for more of itself."""
    if isinstance(span, str):
        return not following.startswith(" ") and has_bare_address(span.rpartition(" ")[2])
    return following.startswith("`") and isinstance(span, Code | Choices)


def _span(span: Span, in_cell: bool) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, (Code, Choices)):
        return code(span.text, in_cell)
    if isinstance(span, Link):
        return f"[{text(span.label, in_cell)}]({_address(span)})"
    if isinstance(span, SiteFile):
        return f"[{text(span.label, in_cell)}]({href(span.file)})"
    if isinstance(span, WebLink):
        return _web_link(text(span.label, in_cell), span.address)
    if isinstance(span, Styled):
        return styled(span.tag, text(span.text, in_cell))
    if isinstance(span, Image):
        return f"![{escape(plain(span.label))}]({href(span.file)})"
    return BREAK


def styled(tag: str, written: str) -> str:
    """Asterisks are sure to work only around plain words, and Python-Markdown has no mark for striking out."""
    is_plain = written[:1].isalnum() and written[-1].isalnum() and "*" not in written and not has_bare_address(written)
    if is_plain and tag in _MARKS:
        return _MARKS[tag] + written + _MARKS[tag]
    return f"<{tag}>{written}</{tag}>"


def _address(link: Link) -> str:
    """Beside the HTML, only contracts have Markdown pages, and only the HTML has anchors."""
    if link.anchor:
        return f"{href(link.page)}{PAGE_SUFFIX}#{destination(link.anchor)}"
    if link.page.startswith("contracts/"):
        return href(f"{link.page}.md")
    return href(link.page) + PAGE_SUFFIX


def _web_link(label: str, address: str) -> str:
    """Site generators look for any other address among their own pages, and fail if it is not there."""
    if address.startswith(_KNOWN_SCHEMES):
        return f"[{label}]({destination(address)})"
    return f'<a href="{destination(address)}">{label}</a>'
