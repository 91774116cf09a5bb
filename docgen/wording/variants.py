"""What sort of union an `anyOf` or a `oneOf` is, and what to call its variants."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from docgen.schema.merged import MergedSchema, Union
from docgen.schema.unions import discriminators
from docgen.spelling import first_few
from docgen.values import Json, spell
from docgen.wording.inlining import InliningPolicy, name_of
from docgen.wording.keywords import constraint

_SHORT = 40


class Variant(NamedTuple):
    label: str
    tag: str | None = None
    values: list[Json] | None = None
    """The values of the field `tag` that select this variant and no other."""
    is_numbered: bool = False


def variants(union: Union, policy: InliningPolicy) -> list[Variant]:
    profiles = [policy.analyser.profile(branch) for branch in union.branches]
    shapes = [profile.merged for profile in profiles]
    tagged = [profile.field_values for profile in profiles]
    tag, decides = next(iter(discriminators(profiles)), (None, False))
    demands = Counter(name for shape in shapes for name in shape.required())
    found = []
    for shape, own in zip(shapes, tagged, strict=True):
        if tag is not None and tag in own:
            label = f"{tag} = {_few(own[tag])}"
            found.append(Variant(label, tag, own[tag]) if decides else Variant(label))
        else:
            found.append(Variant(_label(shape, policy, [n for n in shape.required() if demands[n] < len(shapes)])))
    return [*_told_apart(found, shapes)]


def _told_apart(found: list[Variant], shapes: list[MergedSchema]) -> Iterator[Variant]:
    """Namesakes go by a field's pattern that no other has, or else by number."""
    totals, seen = Counter(variant.label for variant in found), Counter[str]()
    patterns = Counter(each for shape in shapes for each in _patterns(shape)) if len(totals) < len(found) else {}
    for variant, shape in zip(found, shapes, strict=True):
        if totals[variant.label] == 1:
            yield variant
        elif own := [each for each in _patterns(shape) if patterns[each] == 1]:
            yield variant._replace(label=own[0])
        else:
            seen[variant.label] += 1
            yield variant._replace(label=f"{variant.label} ({seen[variant.label]})", is_numbered=True)


def _patterns(shape: MergedSchema) -> list[str]:
    fields = ((name, node.keywords.get("pattern")) for name, nodes in shape.fields().items() for node in nodes)
    return [f"{name} like {pattern}" for name, pattern in fields if pattern and len(pattern) < _SHORT]


def _few(values: list[Json]) -> str:
    return " or ".join(first_few([spell(value) for value in values]))


def _label(shape: MergedSchema, policy: InliningPolicy, own_required: list[str]) -> str:
    site = shape.subschemas[0]
    if title := shape.keywords.get("title"):
        return " ".join(title.split())
    for target in filter(None, map(policy.visible, site.references)):
        owner = policy.catalog.page_owner(target)
        return owner.id if owner and target is policy.catalog.root(owner) else name_of(target)
    if values := shape.values:
        return _few(values)
    if fields := own_required or [*shape.fields()]:
        return "with " + ", ".join(first_few(fields))
    kinds = " or ".join(policy.analyser.json_types(site) or ())
    if (
        kinds == "array"
        and (items := shape.telling_subschemas("items"))
        and (item_kinds := policy.analyser.json_types(items[0]))
    ):
        return f"array of {' or '.join(item_kinds)}"
    details = [text for assertion in shape.assertions()[:1] if len(text := constraint(*assertion)) < _SHORT]
    described = shorten(str(shape.keywords.get("description", "")), _SHORT, placeholder=" …")
    return ", ".join(filter(None, [kinds, *details])) or described or "other"
