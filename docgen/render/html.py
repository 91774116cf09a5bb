"""Rich text to HTML."""

import re
from functools import lru_cache

from markupsafe import Markup

from docgen import values
from docgen.meaning.addresses import readable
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
    plain,
)
from docgen.pages.model import Example
from docgen.render.inline import printable, relative

_SPECIAL = re.compile("[&<>]")


def escape(words: str) -> str:
    words = printable(words)
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") if _SPECIAL.search(words) else words


def text(spans: Text, here: str) -> Markup:
    return Markup(_text(spans, here))


def prose(blocks: Prose, here: str, level: int = 0) -> Markup:
    """With a `level`, headings are real ones of that level and below, with anchors; otherwise they are bold lines."""
    return Markup("".join([_block(block, here, level) for block in blocks]))


def bullets(items: list[Text], here: str) -> Markup:
    return Markup(f"<ul>{''.join([f'<li>{_text(item, here)}</li>' for item in items])}</ul>" if items else "")


def path(spelt: str) -> Markup:
    """The last name stands out, and the path may wrap before it."""
    before, dot, name = spelt.rpartition(".") if '"' not in spelt else ("", "", spelt)
    return Markup(f"<span>{escape(before)}.</span><wbr>{escape(name)}" if dot else escape(name))


def example(shown: Example) -> Markup:
    """Indented and highlighted, with the offending lines marked."""
    lines = []
    for at, key, token, comma in values.lines(shown.value):
        kind = "s" if token[0] == '"' else "" if token[0] in "{[]}" else "n"
        line = f'<span class="{kind}">{escape(token)}</span>{comma}' if kind else token + comma
        line = f"{'  ' * len(at)}<b>{escape(key)}</b>: {line}" if key else "  " * len(at) + line
        lines.append(f"<mark>{line}</mark>" if at in shown.offending else line)
    return Markup("\n".join(lines))


def _text(spans: Text, here: str) -> str:
    return "".join([_span(span, here) for span in spans])


def _span(span: Span, here: str) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Code):
        return _code(span.text)
    if isinstance(span, Link):
        file = "" if span.page == here and span.anchor else relative(f"{span.page}.html", here)
        return _link(span.label, f"{file}#{span.anchor}" if span.anchor else file, here)
    if isinstance(span, SiteFile):
        return _link(span.label, relative(span.file, here), here)
    if isinstance(span, WebLink):
        return _link(span.label, span.address, here)
    return f"<{span.tag}>{_text(span.text, here)}</{span.tag}>" if isinstance(span, Styled) else "<br>"


@lru_cache(maxsize=4096)
def _code(words: str) -> str:
    return f"<code>{escape(words)}</code>"


def _link(label: Text, address: str, here: str) -> str:
    return f"""<a href="{escape(address).replace('"', "%22")}">{_text(label, here)}</a>"""


def _block(block: Block, here: str, level: int) -> str:
    if isinstance(block, Paragraph):
        return f"<p>{_text(block.text, here)}</p>"
    match block:
        case Heading() if level:
            tag = f"h{max(level, block.level)}"
            return f'<{tag} id="{readable(plain(block.text)).lower()}">{_text(block.text, here)}</{tag}>\n'
        case Heading():
            return f"<p><strong>{_text(block.text, here)}</strong></p>"
        case Listing():
            return '<pre tabindex="0"><code>' + "\n".join(map(escape, block.code.split("\n"))) + "</code></pre>"
        case Items():
            tag, start = ("ul", "") if block.start is None else ("ol", f' start="{block.start}"')
            return f"<{tag}{start}>{''.join(f'<li>{prose(item, here)}</li>' for item in block.items)}</{tag}>"
        case Quote():
            return f"<blockquote>{prose(block.prose, here)}</blockquote>"
        case Grid():
            rows = (
                "".join(f"<{tag}>{_text(cell, here)}</{tag}>" for cell in row)
                for row, tag in zip(block.rows, ["th"] + ["td"] * len(block.rows), strict=False)
            )
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    return "<hr>"
