"""Turns what prose names into links: contracts, decisions, upper-case fields and web addresses."""

import posixpath
import re
from typing import Literal, NamedTuple
from urllib.parse import unquote, urljoin

from docgen.catalog.versions import IN_PATH, parse_version
from docgen.pages import commonmark
from docgen.pages.capitals import FIELD_NAME, row_meant
from docgen.pages.field_names import FieldNames
from docgen.pages.publication import Publication
from docgen.sources.markdown_file import MARKDOWN_SUFFIXES
from docgen.tables.rows import Row
from docgen.wording.addresses import contract_page, decision_page
from docgen.wording.text import Code, Link, Prose, Span, Styled, Text, WebLink, map_text, plain

_MENTION = re.compile(
    r"(?<![\w@/.-])(?:"
    r"(?P<address>https?://(?a:[\w.~:/?#@!$&'()*+,;=%-]*[\w~/#=%]))"
    r"|(?P<decision>ADR-\d{1,9})"
    rf"|(?P<contract>\w[\w.-]{{0,200}}@{IN_PATH})(?:(?P<possessive>['’]s )(?P<its_field>{FIELD_NAME}))?"
    rf"|(?P<field>{FIELD_NAME})"
    r")(?![\w@]|[.-]\w)"
)
_MAY_MENTION = re.compile(r"[A-Z@:\]][A-Z0-9_/(:]")
"""A quick test that most descriptions fail, and that every mention and every link passes."""


class UnknownName(NamedTuple):
    """A name that looks like a mention, but names nothing."""

    kind: Literal["contract", "decision", "field"]
    name: str
    among: FieldNames | None = None
    """For a field: those among which it was looked for."""


def link_mentions(
    source: str, site: Publication, fields: FieldNames | None = None, near: Row | None = None
) -> tuple[Prose, list[UnknownName]]:
    """Parse CommonMark, and link what it mentions. Also returns the names that lead nowhere.

    "See shop.order@1's TOTAL and ADR-007" gets three links. A field with no contract before it is looked for among
    `fields`, starting at the row `near`.
    """
    prose = commonmark.parse(source)
    if not _MAY_MENTION.search(source):
        return prose, []
    linker = Linker(site, fields, near)
    return map_text(prose, linker.link), linker.unknown_names


def _names_a_major(ref: str) -> bool:
    """As `a@1`, `a@1beta1` and `a@2025-06-18` do. `react@18.2.0` is no mention of a contract."""
    version = ref.rpartition("@")[2]
    return str(parse_version(version).major) == version


class Linker:
    """Links the mentions of one description."""

    def __init__(self, site: Publication, fields: FieldNames | None = None, near: Row | None = None) -> None:
        self._site = site
        self._fields = fields
        self._near = near
        self.unknown_names: list[UnknownName] = []

    def link(self, text: Text) -> Text:
        spans: list[Span] = []
        for span in text:
            if isinstance(span, str) and _MAY_MENTION.search(span):
                spans += self._words(span)
            elif isinstance(span, Code) and "@" in span.text:
                spans.append(self._site.mention(span.text, span))
            elif isinstance(span, Styled):
                spans.append(Styled(span.tag, self.link(span.text)))
            elif isinstance(span, WebLink):
                spans += self._authored_link(span)
            else:
                spans.append(span)
        return tuple(spans)

    def _words(self, words: str) -> list[Span]:
        """The words, cut only where a mention became a link."""
        spans: list[Span] = []
        done = 0
        for match in _MENTION.finditer(words):
            mention = self._mention(match)
            has_link = any(not isinstance(span, str) for span in mention)
            if has_link:
                spans.append(words[done : match.start()])
                spans += mention
                done = match.end()
        spans.append(words[done:])
        return spans

    def _mention(self, match: re.Match[str]) -> Text:
        if match["field"]:
            return (self._own_field(match),)
        if match["address"]:
            return (WebLink((match["address"],), match["address"]),)
        if match["decision"]:
            return (self._decision(match["decision"]),)
        return self._contract(match["contract"], match["possessive"] or "", match["its_field"] or "")

    def _contract(self, ref: str, possessive: str, field: str) -> Text:
        """`shop.order@1`, or `shop.order@1's TOTAL`."""
        site = self._site
        contract = site.catalog.find(ref)
        if contract is None and _names_a_major(ref):
            self.unknown_names.append(UnknownName("contract", ref))
        if not field or contract is None or not site.catalog.is_published(contract):
            return (site.mention(ref), possessive + field)
        its_fields = FieldNames(site.outline(contract)) if site.schema(contract) else None
        return (site.mention(ref), possessive, self._field_of_other(field, its_fields))

    def _own_field(self, match: re.Match[str]) -> Span:
        name = match["field"]
        fields = self._fields
        if fields is None or fields.find(name, self._near) is None:
            self.unknown_names.append(UnknownName("field", name, fields))
            return name
        row = row_meant(fields, name, self._near, match.string[: match.start()], match.string[match.end() :])
        return Link((name,), fields.page, row.anchor) if row else name

    def _field_of_other(self, name: str, fields: FieldNames | None) -> Span:
        if fields and (row := fields.find(name, None)):
            return Link((name,), fields.page, row.anchor)
        self.unknown_names.append(UnknownName("field", name, fields))
        return name

    def _decision(self, name: str) -> Span:
        if decision := self._site.decision(name):
            return Link((name,), decision_page(decision))
        self.unknown_names.append(UnknownName("decision", name))
        return name

    def _authored_link(self, link: WebLink) -> Text:
        """A relative link is to a file that is not on the site. It leads to that file's page, or becomes words.

        One from the root of a host is to the host of `base_url`. Without that, where it leads is not known.
        """
        path, _, anchor = unquote(link.address).partition("#")
        if path.startswith("//") or (path.startswith("/") and self._site.settings.base_url):
            return (WebLink(link.label, urljoin(self._site.settings.base_url, link.address)),)
        is_absolute = ":" in path
        is_to_a_page = not path or path.endswith((".html", "/"))
        if is_absolute or is_to_a_page:
            return (link,)
        if to_page := self._link_to_file(link.label, path, anchor):
            return (to_page,)
        if plain(link.label) == path:
            return link.label
        return (*link.label, " (", Code(path), ")")

    def _link_to_file(self, label: Text, path: str, anchor: str) -> Link | None:
        """A description may be shown far from its own file, so the end of the path is enough."""
        if path.endswith(MARKDOWN_SUFFIXES) and (decision := self._site.decision(posixpath.basename(path))):
            return Link(label, decision_page(decision), anchor)
        rooted_path = posixpath.normpath(f"/{path}")
        for contract in self._site.published:
            if rooted_path.endswith(f"/{contract.address.name}"):
                return Link(label, contract_page(self._site.catalog, contract))
        return None
