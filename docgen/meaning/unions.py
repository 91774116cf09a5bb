"""What sort of union an `anyOf` or a `oneOf` is, and what to call its variants."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from textwrap import shorten
from typing import NamedTuple

from docgen.meaning.keywords import constraint
from docgen.meaning.scope import Scope, name_of
from docgen.meaning.shapes import Shape, Union
from docgen.spelling import first_few
from docgen.values import Json, identity, spell

_SHORT = 40


class Sort(Enum):
    CONSTANTS = auto()
    """Each branch lists values: an enum."""
    PRESENCE = auto()
    """Each branch only asks for fields: a sentence."""
    TYPES = auto()
    """The value's type picks the branch, so all fit one row."""
    VARIANTS = auto()


class Variant(NamedTuple):
    label: str
    tag: str | None = None
    values: list[Json] | None = None
    """The values of the field `tag` that select this variant and no other."""
    is_numbered: bool = False


def sort_of(union: Union, around: Shape, branches: list[Shape], scope: Scope) -> Sort:
    kinds = [scope.kinds(branch) for branch in union.branches]
    substantial = [shape for shape, kind in zip(branches, kinds, strict=True) if kind != ("null",)]
    if len(substantial) > 1 and all(shape.only_has("type", "const", "enum") for shape in branches):
        values = [identity(value) for shape in branches for value in constants(shape) or ()]
        if all(map(constants, branches)) and (union.keyword == "anyOf" or len(set(values)) == len(values)):
            return Sort.CONSTANTS
    if are_presences(branches):
        return Sort.PRESENCE
    if union.keyword == "anyOf" and all(shape.only_has("type") and shape.types for shape in branches):
        return Sort.TYPES
    if "properties" in around.keywords and any("properties" in shape.keywords for shape in branches):
        return Sort.VARIANTS
    if len(substantial) == 1 and union.keyword == "anyOf":
        return Sort.TYPES
    if len(substantial) > 1 and any("not" in shape.keywords or "if" in shape.keywords for shape in branches):
        return Sort.VARIANTS
    claimed = [name for kind in kinds for name in {"number" if name == "integer" else name for name in kind or ()}]
    return Sort.TYPES if all(kinds) and len(set(claimed)) == len(claimed) else Sort.VARIANTS


def are_presences(branches: list[Shape]) -> bool:
    return all(shape.required() and shape.only_has("required") for shape in branches)


def constants(shape: Shape) -> list[Json] | None:
    return [None] if shape.types == ("null",) else shape.values


def variants(union: Union, scope: Scope) -> list[Variant]:
    shapes = [Shape([branch], scope.visible) for branch in union.branches]
    tagged = [tags(shape, scope) for shape in shapes]
    spread = Counter(name for name, _ in dict.fromkeys((n, identity(v)) for each in tagged for n, v in each.items()))
    tag = next((name for name, count in spread.most_common(1) if count > 1), None)
    taken = [identity(value) for each in tagged for value in each.get(tag or "", ())]
    may_be_object = ["object" in (scope.kinds(branch) or ("object",)) for branch in union.branches]
    decides = len(set(taken)) == len(taken) and all(
        tag in t for t, may in zip(tagged, may_be_object, strict=True) if may
    )
    demands = Counter(name for shape in shapes for name in shape.required())
    found = []
    for shape, own in zip(shapes, tagged, strict=True):
        if tag is not None and tag in own:
            label = f"{tag} = {_few(own[tag])}"
            found.append(Variant(label, tag, own[tag]) if decides else Variant(label))
        else:
            found.append(Variant(_label(shape, scope, [n for n in shape.required() if demands[n] < len(shapes)])))
    return [*_told_apart(found, shapes)]


def _told_apart(found: list[Variant], shapes: list[Shape]) -> Iterator[Variant]:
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


def _patterns(shape: Shape) -> list[str]:
    fields = ((name, node.keywords.get("pattern")) for name, nodes in shape.fields().items() for node in nodes)
    return [f"{name} like {pattern}" for name, pattern in fields if pattern and len(pattern) < _SHORT]


def tags(shape: Shape, scope: Scope) -> dict[str, list[Json]]:
    """The values of each field that allows only listed ones."""
    values = {name: Shape(nodes, scope.visible).values for name, nodes in shape.fields().items()}
    return {name: some for name, some in values.items() if some}


def _few(values: list[Json]) -> str:
    return " or ".join(first_few([spell(value) for value in values]))


def _label(shape: Shape, scope: Scope, own_required: list[str]) -> str:
    site = shape.parts[0]
    if title := shape.keywords.get("title"):
        return " ".join(title.split())
    for target in filter(None, map(scope.visible, site.references)):
        owner = scope.catalog.page_owner(target.document)
        return owner.id if owner and not target.pointer else name_of(target)
    if values := shape.values:
        return _few(values)
    if fields := own_required or [*shape.fields()]:
        return "with " + ", ".join(first_few(fields))
    kinds = " or ".join(scope.kinds(site) or ())
    if kinds == "array" and (items := shape.subschemas("items")) and (item_kinds := scope.kinds(items[0])):
        return f"array of {' or '.join(item_kinds)}"
    details = [text for assertion in shape.assertions()[:1] if len(text := constraint(*assertion)) < _SHORT]
    described = shorten(str(shape.keywords.get("description", "")), _SHORT, placeholder=" …")
    return ", ".join(filter(None, [kinds, *details])) or described or "other"
