"""Which decisions a contract cites, in the catalog or in its prose."""

import re
from collections.abc import Iterator
from contextlib import suppress

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.decisions import decision_number
from docgen.findings import InputError
from docgen.schema.nodes import Node
from docgen.sources.source import read_bytes
from docgen.values import spell

_CITATION = re.compile(rb"ADR-(\d{1,9})")
_LOOSE_CITATION = re.compile(rb"(?i)ADR[-_ ]?(\d{1,9})")
"""It makes no link, but is enough to withhold a decision."""
_LINK_TO_DECISION = re.compile(rb"[(/](\d{1,9})[\w.-]{0,200}\.(?:md|markdown)[)#]")
_LOOSE_LINK = re.compile(rb"(?<![\w.-])(\d{1,9})[\w.-]{0,200}\.(?:md|markdown)\b")
"""The name of a decision's file, in a link or not."""


def cited_decisions(catalog: Catalog, contract: Contract) -> set[int | None]:
    """Their numbers."""
    numbers = set(map(decision_number, contract.decisions))
    is_published = catalog.is_published(contract)
    texts = _own_texts(catalog, contract) if is_published else _all_texts(catalog, contract)
    citation = _CITATION if is_published else _LOOSE_CITATION
    link = _LINK_TO_DECISION if is_published else _LOOSE_LINK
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
