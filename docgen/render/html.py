"""Rich text to HTML. The same spans come up again and again in a catalog, so the small renderers are cached."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from markupsafe import Markup

from docgen.pages.model import Example
from docgen.render import json_text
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
)

_safe: Callable[[str], Markup] = partial(str.__new__, Markup)
_LITERAL = re.compile(r"[^][{},:\s]+")


def escape(words: str) -> str:
    return words if words.isidentifier() else _escape_marks(printable(words))


def _escape_marks(words: str) -> str:
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


@lru_cache(maxsize=8192)
def text(spans: Text) -> Markup:
    return _safe(_text(spans))


def prose(blocks: Prose, level: int = 0) -> Markup:
    """With a `level`, headings are real ones of that level and below, with anchors; otherwise they are bold lines."""
    return _safe("".join([_block(block, level) for block in blocks]))


@lru_cache(maxsize=8192)
def bullets(items: Sequence[Text]) -> Markup:
    return _safe(f"<ul><li>{'</li><li>'.join(map(_text, items))}</li></ul>" if items else "")


def path(spelt: str) -> Markup:
    """The last name stands out, and the path may wrap before it."""
    safe = escape(spelt)
    before, dot, name = safe.rpartition(".")
    return _safe(f"<span>{before}.</span><wbr>{name}" if dot and '"' not in safe else safe)


def example(shown: Example) -> Markup:
    """Indented and highlighted, with the offending lines marked."""
    source = _escape_marks(json_text.indented(shown.value)).replace("\\\\", "&#92;&#92;").replace('\\"', "\\&quot;")
    # The only quotes left open and close strings, so strings and what lies between them alternate.
    start, *rest = source.split('"')
    strings = [
        f'<b>"{string}"</b>{_between(after)}' if after[:1] == ":" else f'<i>"{string}"</i>{_between(after)}'
        for string, after in zip(rest[::2], rest[1::2], strict=True)
    ]
    lines = (_between(start) + "".join(strings)).split("\n")
    for number in {number for at in shown.offending for number in json_text.first_and_last_line(shown.value, at)}:
        lines[number] = f"<mark>{lines[number]}</mark>"
    return _safe("\n".join(lines))


@lru_cache(maxsize=4096)
def _between(punctuation: str) -> str:
    return _LITERAL.sub(lambda literal: f"<span>{literal[0]}</span>", punctuation)


@lru_cache(maxsize=8192)
def _text(spans: Text) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code):
        return f"<code>{escape(span.text)}</code>"
    if isinstance(span, Link):
        return _link(span.label, f"{href(f'{span.page}.html')}{span.anchor and '#'}{escape(span.anchor)}")
    if isinstance(span, SiteFile):
        return _link(span.label, href(span.file))
    if isinstance(span, WebLink):
        link = _link(span.label, escape(span.address))
        return f'<a class="address"{link[2:]}' if span.label == (span.address,) else link
    return f"<{span.tag}>{_text(span.text)}</{span.tag}>" if isinstance(span, Styled) else "<br>"


def _link(label: Text, address: str) -> str:
    return f"""<a href="{address.replace('"', "%22")}">{_text(label)}</a>"""


def _block(block: Block, level: int) -> str:
    if isinstance(block, Paragraph):
        return f"<p>{''.join(map(_span, block.text))}</p>"
    match block:
        case Heading() if level:
            tag = f"h{max(level, block.level)}"
            return f'<{tag} id="{block.anchor}">{_text(block.text)}</{tag}>\n'
        case Heading():
            return f"<p><strong>{_text(block.text)}</strong></p>"
        case Listing():
            return '<pre tabindex="0"><code>' + "\n".join(map(escape, block.code.split("\n"))) + "</code></pre>"
        case Items():
            tag, start = ("ul", "") if block.start is None else ("ol", f' start="{block.start}"')
            return f"<{tag}{start}>{''.join(f'<li>{prose(item)}</li>' for item in block.items)}</{tag}>"
        case Quote():
            return f"<blockquote>{prose(block.prose)}</blockquote>"
        case Grid():
            head, *body = block.rows
            return f"<table>{_grid_row(head, 'th')}{''.join(_grid_row(row, 'td') for row in body)}</table>"
    return "<hr>"


def _grid_row(cells: Sequence[Text], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"
