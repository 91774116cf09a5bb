"""What to call the variants of an `anyOf` or a `oneOf`."""

from collections import Counter
from textwrap import shorten
from typing import NamedTuple

from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import discriminators
from docgen.spelling import first_few
from docgen.values import Json, spell
from docgen.wording.inlining import InliningPolicy, name_of
from docgen.wording.keywords import constraint

_SHORT = 40


class Variant(NamedTuple):
    """A branch of a union, as a page names it."""

    label: str
    discriminator: str | None = None
    values: list[Json] | None = None
    """The values of the field `discriminator` that select this variant and no other."""
    is_numbered: bool = False


def variants(union: Union, policy: InliningPolicy) -> list[Variant]:
    """One for each branch, labelled by its discriminator where it has one: `type = "user"`."""
    profiles = [policy.analyser.profile(branch) for branch in union.branches]
    discriminator = next(iter(discriminators(profiles)), None)
    required_by_all = set.intersection(*(profile.required for profile in profiles)) if profiles else set()
    found = []
    for profile in profiles:
        if discriminator is None or discriminator.name not in profile.field_values:
            found.append(Variant(_label(profile.merged, policy, required_by_all)))
            continue
        values = profile.field_values[discriminator.name]
        label = f"{discriminator.name} = {_few(values)}"
        if discriminator.is_decisive:
            found.append(Variant(label, discriminator.name, values))
        else:
            found.append(Variant(label))
    return _told_apart(found, [profile.merged for profile in profiles])


def _told_apart(found: list[Variant], branches: list[MergedSchema]) -> list[Variant]:
    """Namesakes go by a field's pattern that no other has, or else by number."""
    label_uses = Counter(variant.label for variant in found)
    if len(label_uses) == len(found):
        return found
    pattern_uses = Counter(label for branch in branches for label in _pattern_labels(branch))
    numbers: Counter[str] = Counter()
    renamed = []
    for variant, branch in zip(found, branches, strict=True):
        own_patterns = [label for label in _pattern_labels(branch) if pattern_uses[label] == 1]
        if label_uses[variant.label] == 1:
            renamed.append(variant)
        elif own_patterns:
            renamed.append(variant._replace(label=own_patterns[0]))
        else:
            numbers[variant.label] += 1
            renamed.append(variant._replace(label=f"{variant.label} ({numbers[variant.label]})", is_numbered=True))
    return renamed


def _pattern_labels(branch: MergedSchema) -> list[str]:
    labels = []
    for name, nodes in branch.fields().items():
        for node in nodes:
            pattern = node.keywords.get("pattern")
            if pattern and len(pattern) < _SHORT:
                labels.append(f"{name} like {pattern}")
    return labels


def _few(values: list[Json]) -> str:
    return " or ".join(first_few([spell(value) for value in values]))


def _label(branch: MergedSchema, policy: InliningPolicy, required_by_all: set[str]) -> str:
    """The first that it has of: a title, a reference, listed values, fields, a type, a description."""
    if title := branch.keywords.get("title"):
        return " ".join(title.split())
    for reference in branch.subschemas[0].references:
        if target := policy.visible(reference):
            return _name_of_target(target, policy)
    if values := branch.values:
        return _few(values)
    own_required = [name for name in branch.required() if name not in required_by_all]
    if names := own_required or list(branch.fields()):
        return "with " + ", ".join(first_few(names))
    if label := _type_label(branch, policy):
        return label
    description = str(branch.keywords.get("description", ""))
    return shorten(description, _SHORT, placeholder=" …") or "other"


def _name_of_target(target: Node, policy: InliningPolicy) -> str:
    owner = policy.catalog.page_owner(target)
    if owner and target is policy.catalog.root(owner):
        return owner.id
    return name_of(target)


def _type_label(branch: MergedSchema, policy: InliningPolicy) -> str:
    """Such as `array of string` or `string, format uri`."""
    types = policy.analyser.json_types(branch.subschemas[0])
    items = branch.telling_subschemas("items")
    if types == ("array",) and items:
        item_types = policy.analyser.json_types(items[0])
        if item_types:
            return f"array of {' or '.join(item_types)}"
    words = [" or ".join(types)] if types else []
    if assertions := branch.assertions():
        detail = constraint(*assertions[0])
        if len(detail) < _SHORT:
            words.append(detail)
    return ", ".join(words)
