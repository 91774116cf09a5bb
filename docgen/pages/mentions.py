"""Turns what prose names into links: contracts, decisions, upper-case fields and web addresses."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from docgen.pages import commonmark
from docgen.pages.site import Site
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.wording.addresses import contract_page, decision_page
from docgen.wording.text import Code, Link, Prose, Span, Styled, Text, WebLink, map_text, plain

_FIELD = r"[A-Z][A-Z0-9_]*[A-Z0-9](?:(?:\[\])?\.[A-Z][A-Z0-9_]*)*"
_MENTION = re.compile(
    r"(?<![\w@/.-])(?:"
    r"(?P<address>https?://(?a:[\w.~:/?#@!$&'()*+,;=%-]*[\w~/#=%]))"
    r"|(?P<decision>ADR-\d{1,9})"
    rf"|(?P<contract>\w[\w.-]{{0,200}}@\d{{1,9}})(?:(?P<of>['’]s )(?P<its>{_FIELD}))?"
    rf"|(?P<field>{_FIELD})"
    r")(?![\w@]|[.-]\w)"
)
_MAY_MENTION = re.compile(r"[A-Z@:\]][A-Z0-9_/(:]")


class Unknown(NamedTuple):
    """A name that looks like a mention, but names nothing."""

    kind: str
    name: str
    fields: "Fields | None" = None


class Fields:
    """The fields of a page, by the upper-case names that prose uses for them."""

    def __init__(self, outline: Outline) -> None:
        self.page, self._outline = outline.policy.page, outline

    @cached_property
    def by_name(self) -> dict[str, list[Row]]:
        found: dict[str, list[Row]] = {}
        others = (row for table in self._outline.definitions for row in table.head.descendants())
        for row in (*self._outline.rows, *others):
            if row.name and not row.label:
                found.setdefault(row.name.upper(), []).append(row)
        return found

    def spellings(self) -> dict[str, str]:
        """The path of each field, by its name and by its path in upper case."""
        rows = [row for rows in self.by_name.values() for row in rows]
        return {word.upper().replace("[]", ""): row.path for row in rows[::-1] for word in (row.name or "", row.path)}

    def find(self, word: str, near: Row | None) -> Row | None:
        """The row inside `near`, or else beside it or beside a row around it, or else the least deep."""
        path = word.replace("[]", "")
        rows = self.by_name.get(path.rpartition(".")[2], ())
        rows = [row for row in rows if f".{row.path.upper().replace('[]', '')}".endswith(f".{path}")]
        here = f"{near.anchor}." if near else "field-"

        def distance(row: Row) -> tuple[int, int]:
            holder = row.anchor.rpartition(".")[0] + "." if "." in row.anchor else "field-"
            return -len(holder) if here.startswith(holder) else 0, row.depth

        return min(rows, key=distance, default=None)


class Mentions:
    def __init__(self, site: Site, own: Outline | None = None) -> None:
        self._site, self._catalog, self._own = site, site.catalog, Fields(own) if own else None
        self.unknown: list[Unknown] = []

    def prose(self, source: str, near: Row | None = None) -> Prose:
        prose = commonmark.parse(source)
        return map_text(prose, lambda text: self._text(text, near)) if _MAY_MENTION.search(source) else prose

    def _text(self, text: Text, near: Row | None) -> Text:
        spans: list[Span] = []
        for span in text:
            if isinstance(span, str):
                spans += self._words(span, near) if _MAY_MENTION.search(span) else (span,)
            elif isinstance(span, Code):
                spans.append(self._site.mention(span.text, span) if "@" in span.text else span)
            elif isinstance(span, Styled):
                spans.append(Styled(span.tag, self._text(span.text, near)))
            else:
                spans += self._authored(span) if isinstance(span, WebLink) else (span,)
        return tuple(spans)

    def _words(self, words: str, near: Row | None) -> Iterator[Span]:
        done = 0
        for match in _MENTION.finditer(words):
            spans = self._mention(match, near)
            if not all(isinstance(span, str) for span in spans):
                yield from (words[done : match.start()], *spans)
                done = match.end()
        yield words[done:]

    def _mention(self, match: re.Match[str], near: Row | None) -> Text:
        if match["field"]:
            return (self._field(self._own, match[0], near),)
        if match["address"]:
            address = match[0]
            return (WebLink((address,), address),)
        if match["decision"]:
            return (self._decision(match[0]),)
        ref, contract = match["contract"], self._catalog.find(match["contract"])
        if contract is None:
            self.unknown.append(Unknown("contract", ref))
        if not match["its"] or contract is None or not self._catalog.is_published(contract):
            return (self._site.mention(ref), match[0][len(ref) :])
        fields = Fields(self._site.outline(contract)) if self._site.schema(contract) else None
        return (self._site.mention(ref), match["of"], self._field(fields, match["its"], None))

    def _field(self, fields: Fields | None, word: str, near: Row | None) -> Span:
        if fields and (row := fields.find(word, near)):
            return Link((word,), fields.page, row.anchor)
        self.unknown.append(Unknown("field", word, fields))
        return word

    def _decision(self, name: str) -> Span:
        if decision := self._site.decision(name):
            return Link((name,), decision_page(decision))
        self.unknown.append(Unknown("decision", name))
        return name

    def _authored(self, link: WebLink) -> Text:
        """A relative link is to a file that is not on the site. It leads to that file's page, or becomes words."""
        path, _, anchor = unquote(link.address).partition("#")
        if ":" in path or path.startswith("/") or path.endswith((".html", "/")) or not path:
            return (link,)
        if path.endswith(".md") and (decision := self._site.decision(posixpath.basename(path))):
            return (Link(link.label, decision_page(decision), anchor),)
        tail = "/" + posixpath.normpath(f"/{path}").lstrip("/")
        if contract := next((each for each in self._site.published if tail.endswith(f"/{each.address.name}")), None):
            return (Link(link.label, contract_page(self._catalog, contract)),)
        return link.label if plain(link.label) == path else (*link.label, " (", Code(path), ")")
