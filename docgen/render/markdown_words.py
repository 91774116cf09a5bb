r"""Plain strings to Markdown that reads the same on GitHub, in Python-Markdown, in MyST and as MDX.

They agree on less than one would think. Python-Markdown takes a backslash only before a few characters, so the others
are written as character references: `a_ <b>` is `a\_ &lt;b>`. MDX runs what follows `{` or `<`. And sites that pass
their pages through Jinja or Liquid run what follows `{{`, `{%` or `{#`.
"""

import re
from urllib.parse import quote

from docgen.render.inline import printable

NOTHING = "<span></span>"
"""Shows nothing, and keeps apart what would otherwise be read as one."""

_BACKSLASHED = frozenset("\\*_[]{#!+->.()")
_NAMED = {"&": "&amp;", "<": "&lt;"}

_MAY_BE_MARKUP = re.compile(r"[\\`*\[\]<~${&_#!]")
_MARKUP = re.compile(
    r"""
    [\\`*\[\]<~${&_\#!]  # One class comes first, so that the search skips quickly over other characters.
    (?: (?<![&_\#!$])                           # Most of them are markup anywhere;
      | (?<=\$) (?: (?!\w) | (?=[^$]*\$) )      # a dollar sign only where it could end a formula, or has a partner;
      | (?<=&) (?=\#|\w+;)                      # an ampersand only where it starts a reference;
      | (?<=[\#!]) $                            # these only last, where they close a heading or open an image;
      | (?<=_) (?: (?<![^\W_]_) | (?![^\W_]) )  # and an underscore only at the edge of a word.
    )""",
    re.VERBOSE,
)
_BARE_ADDRESS = re.compile(r"://|(?<=[wW]{3})\.")
_WORD = re.compile(r"\S+")
_BLOCK_START = re.compile(
    r"""
    [-+\#>=]                    # A list, a heading or a quotation;
    | \d+ [.)] (?=\s|$)         # a numbered list;
    | [%:] | \( (?=.*\)=\s*$)   # a comment, a directive or a target of MyST;
    | !(?=!!) | \?(?=\?\?)      # an admonition of MkDocs;
    | i(?=mport\b) | e(?=xport\b)  # JavaScript, in MDX.
    """,
    re.VERBOSE,
)
_UNFIT_FOR_CODE_SPAN = re.compile(
    r"""
    `                   # It would end the span.
    | \{[{%\#]          # Jinja and Liquid know nothing of spans,
    | <[A-Za-z/!?] | &\#  # and nor does the search of MkDocs for HTML.
    """,
    re.VERBOSE,
)
_MARKUP_IN_HTML = re.compile(r"[\\`*\[\]<~${&_|\n\t]|:(?=//)|(?<=[wW]{3})\.")
_UNFIT_FOR_ADDRESS = re.compile(r"""[\s()<>\\`{}|"'\x00-\x1f]""")
_STARTS_REFERENCE = re.compile(r"&(?=#|\w+;)")
_LANGUAGE = re.compile(r"[\w#.+-]*")
_RUN_BY_DOCUSAURUS = "mdx-code-block"
_TICKS = re.compile("`+")


def escape(words: str) -> str:
    """Text within a line."""
    words = printable(words)
    if not _MAY_BE_MARKUP.search(words):
        return words
    if has_bare_address(words):
        return _WORD.sub(_escape_word, words)
    return _MARKUP.sub(_escape_markup, words)


def has_bare_address(words: str) -> bool:
    """GitHub and MDX make a link of such a one, and read no escapes or markup from there to the next space."""
    return "://" in words or "www." in words.lower()


def _escape_word(word: re.Match[str]) -> str:
    escaped = _MARKUP.sub(_escape_markup, word[0])
    if escaped == word[0]:
        return escaped
    return _BARE_ADDRESS.sub(lambda start: _literal(start[0][0]) + start[0][1:], escaped)


def _escape_markup(mark: re.Match[str]) -> str:
    if mark.string.startswith(("{%", "{#"), mark.start()):
        return _reference(mark[0])
    return _literal(mark[0])


def _literal(character: str) -> str:
    return f"\\{character}" if character in _BACKSLASHED else _reference(character)


def _reference(character: str) -> str:
    return _NAMED.get(character) or f"&#{ord(character)};"


def at_line_start(written: str) -> str:
    """Markdown that is fit for within a line, made fit to start one, where more marks have a meaning."""
    written = written.lstrip(" \t")
    start = _BLOCK_START.match(written)
    if start is None:
        return written
    mark = start.end() - 1
    return written[:mark] + _literal(written[mark]) + written[mark + 1 :]


def code(words: str, in_cell: bool = False) -> str:
    r"""A code span, or an element where no span is safe.

    In a table, GitHub needs `\|` even within a span, and Python-Markdown would show that backslash.
    """
    words = printable(words)
    is_trimmed = words != "" and words[0] != " "
    if is_trimmed and not (in_cell and "|" in words) and not _UNFIT_FOR_CODE_SPAN.search(words):
        return f"`{words}`"
    return f"<code>{escape(words)}</code>"


def fenced(lines: str, language: str = "") -> str:
    ticks = "```"
    if ticks in lines:
        ticks = "`" + max(_TICKS.findall(lines), key=len)
    if language == _RUN_BY_DOCUSAURUS or not _LANGUAGE.fullmatch(language):
        language = ""
    return f"{ticks}{language}\n{lines}\n{ticks}"


def preformatted(lines: str) -> str:
    """Code within a list or a quotation, where Python-Markdown knows no fences and MDX no indented code."""
    shown = "\n".join(map(printable, lines.split("\n")))
    return f"<pre><code>{_in_html(shown)}</code></pre>"


def anchor(name: str) -> str:
    """A place that links can lead to. Anchors hold nothing that needs an escape."""
    return f'<a id="{name}"></a>'


def destination(address: str) -> str:
    """For the brackets of a link, or for an attribute."""
    encoded = _UNFIT_FOR_ADDRESS.sub(lambda unfit: quote(unfit[0]), address)
    return _STARTS_REFERENCE.sub("&amp;", encoded)


def _in_html(words: str) -> str:
    """With references alone, which mean the same whether or not the content of an element is read as Markdown."""
    return _MARKUP_IN_HTML.sub(lambda mark: _reference(mark[0][0]), words)
