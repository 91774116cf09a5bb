"""Validated fixtures to examples."""

from docgen.pages.field_names import FieldNames
from docgen.pages.fixtures import ValidatedContract, ValidatedFixture
from docgen.pages.mentions import link_mentions
from docgen.pages.model import Example, Origin
from docgen.pages.rejections import linked_reasons
from docgen.pages.site import Site
from docgen.tables.outline import Outline
from docgen.values import Pointer
from docgen.wording.addresses import Anchors, readable
from docgen.wording.reasons import Reason, reasons


def examples(site: Site, validated: ValidatedContract, fields: FieldNames, outline: Outline) -> list[Example]:
    """Valid ones first. A contract that has none gets generated ones."""
    anchors = Anchors()
    found = []
    if not any(fixture.is_valid for fixture in validated.fixtures):
        # Imported late, since a catalog with fixtures throughout never needs it.
        from docgen.pages.generated import generated_examples

        for generated in generated_examples(validated.contract, validated.validator, outline.policy):
            anchor = anchors.claim(f"generated-{readable(generated.variant)}".removesuffix("-"))
            example = Example(generated.variant, anchor, True, generated.value, (), frozenset())
            found.append(example._replace(origin=Origin.GENERATED))
    for fixture in validated.fixtures:
        example = _example(site, outline, fixture, anchors)
        if fixture.caption:
            caption, _ = link_mentions(fixture.caption, site, fields)
            example = example._replace(caption=caption)
        found.append(example)
    return found


def _example(site: Site, outline: Outline, fixture: ValidatedFixture, anchors: Anchors) -> Example:
    value = fixture.source.value
    verdict = "valid" if fixture.is_valid else "rejected"
    anchor = anchors.claim(f"{verdict}-{readable(fixture.name)}")
    found = reasons(fixture.errors, value, outline.policy) if fixture.errors else []
    sentences = linked_reasons(found, outline, site)
    offending = frozenset(map(_offending_part, found))
    origin = Origin.SCHEMA if fixture.is_in_schema else Origin.FIXTURE
    return Example(fixture.name, anchor, fixture.is_valid, value, sentences, offending, origin=origin)


def _offending_part(reason: Reason) -> Pointer:
    """A missing field cannot be marked, so its object is."""
    location = reason.instance_location
    return location[:-1] if reason.is_missing else location
