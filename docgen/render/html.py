"""Rich text to HTML. The same spans come up again and again in a catalog, so the small renderers are cached."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup

from docgen.pages.example_rows import ValueRows
from docgen.pages.model import Example, Field
from docgen.render import html_json
from docgen.render.inline import escape_html, href, printable
from docgen.wording.text import (
    Block,
    Checked,
    Choices,
    Code,
    Grid,
    Heading,
    Image,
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
    plain,
)

_safe: Callable[[str], Markup] = partial(str.__new__, Markup)
"""Marks text as HTML, as `Markup(text)` does but without its checks, which would run for every cell."""
_UNCONDITIONAL: set[tuple[Text, ...]] = {(), (("yes",),)}
_LONGEST_UNBROKEN = 36
_BEFORE_A_NAME = re.compile(r"(?<=[./])(?=[A-Za-z])")


def escape(words: str) -> str:
    """Most words need no change, which is quicker to see than to try."""
    if words.isprintable() and "&" not in words and "<" not in words and ">" not in words:
        return words
    return escape_html(printable(words))


@lru_cache(maxsize=8192)
def text(spans: Text) -> Markup:
    return _safe(_text(spans))


def prose(blocks: Prose, level: int = 0) -> Markup:
    """With a `level`, headings are real ones of that level and below, with anchors; otherwise they are bold lines."""
    if len(blocks) == 1:
        return _safe(_block(blocks[0], level))
    return _safe("".join([_block(block, level) for block in blocks]))


@lru_cache(maxsize=8192)
def bullets(items: Sequence[Text]) -> Markup:
    if not items:
        return _safe("")
    inner = "</li><li>".join(map(_text, items))
    return _safe(f"<ul><li>{inner}</li></ul>")


def path(spelt: str) -> Markup:
    """The last name stands out, and the path may wrap before it. A quoted name may hold a dot, so it is left whole."""
    if spelt.isidentifier():
        return _safe(spelt)
    escaped = escape(spelt)
    if "." not in escaped or '"' in escaped:
        return _safe(escaped)
    before, _, name = escaped.rpartition(".")
    return _safe(f"<span>{before}.</span><wbr>{name}")


def example(shown: Example, rows: ValueRows | None = None, page: str = "") -> Markup:
    """Indented and highlighted, with the offending lines marked.

    With `rows`, each key leads to its row. `page` is the one that has the rows, if it is not this one.
    """
    address = href(f"{page}.html") if page else ""
    return _safe(html_json.highlighted(shown.value, shown.offending, rows, address))


def column_classes(fields: Sequence[Field]) -> str:
    """The CSS classes of a table, by which a column gets no more room than it needs."""
    required = {field.required for field in fields}
    classes = ""
    if not any(required):
        classes += " no-required"
    elif not _UNCONDITIONAL.issuperset(required):
        classes += " with-conditions"
    if not any(field.description for field in fields):
        classes += " no-description"
    if not any(field.constraints for field in fields):
        classes += " no-constraints"
    return classes


@lru_cache(maxsize=8192)
def _text(spans: Text) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code):
        return f"<code>{_breakable(span.text)}</code>"
    if isinstance(span, Choices):
        values = "</b><i>, </i><b>".join(map(escape, span.values))
        return f'<code class="choices">{escape(span.lead)}<b>{values}</b></code>'
    if isinstance(span, Link):
        address = href(f"{span.page}.html")
        if span.anchor:
            address += f"#{escape(span.anchor)}"
        return _link(span.label, address)
    if isinstance(span, SiteFile):
        return _link(span.label, href(span.file))
    if isinstance(span, WebLink):
        is_bare = span.label == (span.address,)
        return _link(span.label, escape(span.address), ' class="address"' if is_bare else "")
    if isinstance(span, Styled):
        return _element(span.tag, _text(span.text))
    if isinstance(span, Image):
        words = escape(plain(span.label)).replace('"', "&quot;")
        return f'<img src="{href(span.file)}" alt="{words}">'
    return "<br>"


def _breakable(code: str) -> str:
    """A long path may wrap between its names, so that it need not wrap inside one."""
    if len(code) <= _LONGEST_UNBROKEN:
        return escape(code)
    return _BEFORE_A_NAME.sub("<wbr>", escape(code))


def _link(label: Text, address: str, attributes: str = "") -> str:
    address = address.replace('"', "%22")
    return f'<a{attributes} href="{address}">{_text(label)}</a>'


def _block(block: Block, level: int) -> str:
    if isinstance(block, Paragraph):
        # Descriptions seldom repeat, so they are kept out of the cache.
        content = "".join(map(_span, block.text))
        return f"<p>{content}</p>"
    match block:
        case Heading() if level:
            tag = f"h{max(level, block.level)}"
            return f'<{tag} id="{block.anchor}">{_text(block.text)}</{tag}>\n'
        case Heading():
            return f"<p><strong>{_text(block.text)}</strong></p>"
        case Listing():
            code = "\n".join(map(escape, block.code.split("\n")))
            if block.language == "json":
                code = html_json.highlighted_as_written(code)
            return f'<pre tabindex="0"><code>{code}</code></pre>'
        case Checked():
            verdict = "valid" if block.is_valid else "rejected"
            caption = _element("figcaption", f"{_text(block.verdict)}{bullets(block.reasons)}")
            return f'<figure class="checked {verdict}">{caption}{_block(block.listing, level)}</figure>'
        case Items():
            items = "".join(_element("li", prose(item)) for item in block.items)
            if block.start is None:
                return f"<ul>{items}</ul>"
            return f'<ol start="{block.start}">{items}</ol>'
        case Quote():
            return _element("blockquote", prose(block.prose))
        case Grid():
            head, *body = block.rows
            rows = [_grid_row(head, "th")]
            rows += [_grid_row(row, "td") for row in body]
            return _element("table", "".join(rows))
    return "<hr>"


def _grid_row(cells: Sequence[Text], tag: str) -> str:
    return _element("tr", "".join(_element(tag, _text(cell)) for cell in cells))


def _element(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>"
