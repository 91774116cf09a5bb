"""Which decisions a contract cites, in the catalog or in its prose."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.decisions import decision_number
from docgen.findings import InputError
from docgen.schema.nodes import Node
from docgen.sources.source import read_bytes
from docgen.values import spell

_CITATION = re.compile(rb"ADR-(\d{1,9})")
_LOOSE_CITATION = re.compile(rb"(?i)ADR(?:[-_ #\x80-\xff]|\\u\w{4}){0,4}(\d{1,9})")
"""It makes no link, but is enough to withhold a decision. Editors put dashes and spaces of their own there."""
_LINK_TO_DECISION = re.compile(rb"[(/](\d{1,9})[\w.-]{0,200}\.(?:md|markdown)[)#]")
_LOOSE_LINK = re.compile(rb"(?<![\w.-])(\d{1,9})[\w.-]{0,200}\.(?:md|markdown)\b")
"""The name of a decision's file, in a link or not."""


def cited_decisions(catalog: Catalog, contract: Contract) -> set[int | None]:
    """Their numbers."""
    numbers = set(map(decision_number, contract.decisions))
    if catalog.is_published(contract):
        return numbers | _numbers_in(_own_texts(catalog, contract), _CITATION, _LINK_TO_DECISION)
    return numbers | _numbers_in(_all_texts(catalog, contract), _LOOSE_CITATION, _LOOSE_LINK)


def cited_by_withheld_files(catalog: Catalog) -> set[int]:
    """By those that hold no release, such as the unlisted draft of a withheld contract's next major."""
    if not catalog.withholds_anything:
        return set()
    texts = []
    for name in {address.name for address, _ in catalog.withheld_places}.difference(catalog.by_file):
        with suppress(InputError):
            texts.append(catalog.files.data(name))
    return _numbers_in(texts, _LOOSE_CITATION, _LOOSE_LINK)


def _numbers_in(texts: Iterable[bytes], citation: re.Pattern[bytes], link: re.Pattern[bytes]) -> set[int]:
    numbers: set[int] = set()
    for text in texts:
        numbers.update(map(int, citation.findall(text)))
        if b".md" in text or b".markdown" in text:
            numbers.update(map(int, link.findall(text)))
    return numbers


def _own_texts(catalog: Catalog, contract: Contract) -> Iterator[bytes]:
    with suppress(InputError):
        if root := catalog.root(contract):
            yield _text(catalog, root)


def _all_texts(catalog: Catalog, contract: Contract) -> Iterator[bytes]:
    """All that is written of a withheld contract, even in a faulty file, to be on the safe side."""
    for name in contract.decisions:
        yield name.encode(errors="replace")
    if deprecation := catalog.deprecation(contract):
        yield deprecation.reason.encode(errors="replace")
    for fixture in catalog.fixtures(contract, []):
        if fixture.caption_file:
            with suppress(InputError):
                yield read_bytes(fixture.caption_file)
    for release in contract.releases:
        for name in catalog.registry.link(release.address.name):
            document = catalog.registry.read(name)
            if document is None or catalog.holder(document.root) in (None, contract):
                with suppress(InputError):
                    yield catalog.files.data(name)


def _text(catalog: Catalog, root: Node) -> bytes:
    if root.pointer:
        return spell(root.written).encode()
    return catalog.files.data(root.document.name)
