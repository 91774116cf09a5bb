"""Puts a contract's page together."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.catalog.contracts import Contract
from docgen.pages import header, since
from docgen.pages.examples import examples
from docgen.pages.fixtures import ValidatedContract
from docgen.pages.mentions import UnknownName
from docgen.pages.model import Example, Page
from docgen.pages.sections import Sections
from docgen.pages.site import Site
from docgen.schema.nodes import Node
from docgen.schema.schema import Schema
from docgen.tables.outline import Outline
from docgen.validation.bundles import Bundle, flattened
from docgen.wording.addresses import contract_page, slug
from docgen.wording.text import Link


class Composition(NamedTuple):
    """A page, with what was noticed in its descriptions on the way. Each node is the one that has the description."""

    page: Page
    validated: ValidatedContract
    unknown_names: list[tuple[Node, UnknownName]]
    since_notes: list[tuple[Node, since.SinceNote]]


def compose(site: Site, contracts: Sequence[ValidatedContract], *, with_examples: bool = True) -> list[Composition]:
    """Each step runs over all the contracts before the next, which keeps its code in the processor's cache."""
    outlines = [site.outline(validated.contract) for validated in contracts]
    described = []
    for validated, outline in zip(contracts, outlines, strict=True):
        described.append((validated, Sections(site, validated.contract, outline)))
    shown = []
    for validated, sections in described:
        shown.append(examples(site, validated, sections.field_names, sections.outline) if with_examples else [])
    bundles = [_bundle(validated.validator.schema, sections.outline) for validated, sections in described]
    compositions = []
    for (validated, sections), own_examples, bundle in zip(described, shown, bundles, strict=True):
        compositions.append(_composition(site, validated, sections, own_examples, bundle))
    return compositions


def _composition(
    site: Site, validated: ValidatedContract, sections: Sections, shown: list[Example], bundle: Bundle | None
) -> Composition:
    contract = validated.contract
    outline = sections.outline
    page = Page(
        contract=contract,
        slug=slug(site.catalog, contract),
        address=outline.policy.page,
        title=header.title(outline.policy),
        facts=header.facts(site, contract, outline.policy.root),
        notices=header.notices(site, contract),
        description=sections.description,
        main=sections.main,
        definitions=sections.definitions,
        majors=_majors(site, contract),
        uses=site.links(site.uses[contract]),
        used_by=site.links(site.used_by.get(contract, [])),
        guides=site.writings.naming.get(outline.policy.page, []),
        changelog=sections.history.versions(),
        examples=shown,
        bundle=bundle,
        has_bundle=bundle is not None and not _is_own_file(site, validated.validator.schema, bundle),
        validator=validated.validator,
        outline=outline,
    )
    return Composition(page, validated, sections.unknown_names, sections.since_notes)


def _majors(site: Site, contract: Contract) -> list[Link]:
    catalog = site.catalog
    shown = list(filter(catalog.is_shown, reversed(site.majors.get(contract.id, []))))
    if len(shown) < 2:
        return []
    return [Link((each.ref.removeprefix(each.id) or each.id,), contract_page(catalog, each)) for each in shown]


def _bundle(schema: Schema, outline: Outline) -> Bundle | None:
    is_downloadable = outline.policy.is_all_visible and not schema.unresolved_references()
    return flattened(schema) if is_downloadable else None


def _is_own_file(site: Site, schema: Schema, bundle: Bundle) -> bool:
    """Whether the file beside the page serves every validator as well as the bundle would."""
    source = site.catalog.registry.source(schema.root.document)
    return not schema.is_whole_document or bundle.value == source.value
