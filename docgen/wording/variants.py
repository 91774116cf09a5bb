"""What to call the variants of an `anyOf` or a `oneOf`."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from textwrap import shorten
from typing import NamedTuple

from docgen import paths
from docgen.schema.applicators import keys, under
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import allows
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import discriminators
from docgen.spelling import first_few
from docgen.values import Json, spell
from docgen.wording.grammar import say
from docgen.wording.inlining import InliningPolicy, name_of
from docgen.wording.keywords import constraint
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import plain

_SHORT = 40
_DEEPEST_MARK = 3


class Variant(NamedTuple):
    """A branch of a union, as a page names it."""

    label: str
    discriminator: str | None = None
    values: list[Json] | None = None
    """The values of the field `discriminator` that select this variant and no other."""
    has_namesake: bool = False
    """Whether its label depends on the other variants, because it had to be told from a namesake."""
    required: tuple[str, ...] = ()
    """The fields that it is named after, if it is."""


def variants(union: Union, policy: InliningPolicy) -> list[Variant]:
    """One for each branch, labelled by its discriminator where it has one: `type = "user"`."""
    profiles = [policy.analyser.profile(branch) for branch in union.branches]
    discriminator = next(iter(discriminators(profiles)), None)
    required_by_all = set(policy.analyser.profile(union.node).required)
    if profiles:
        required_by_all |= set.intersection(*(profile.required for profile in profiles))
    found = []
    for profile in profiles:
        if discriminator is None:
            label = _label(profile.merged, policy, required_by_all)
            required = [name for name in profile.merged.required() if name not in required_by_all]
            found.append(Variant(label, required=tuple(required) if label == _with(required) else ()))
            continue
        if discriminator.name not in profile.field_values:
            label = _label_of_other_values(profile.merged, discriminator.name, policy)
            found.append(Variant(label or _label(profile.merged, policy, required_by_all)))
            continue
        values = profile.field_values[discriminator.name]
        label = f"{discriminator.name} = {_few(values)}"
        if discriminator.is_decisive:
            found.append(Variant(label, discriminator.name, values))
        elif label.endswith("…"):
            found.append(Variant(_label(profile.merged, policy, required_by_all)))
        else:
            found.append(Variant(label))
    _tell_apart(found, lambda index: _marks(profiles[index].merged, "", policy))
    _tell_apart(found, lambda index: _clauses(union.branches[index], policy))
    return list(_with_repeats_marked(found))


def _tell_apart(found: list[Variant], marks_of: Callable[[int], Iterator[str]]) -> None:
    """Namesakes add a mark that no other of them has, or else all the marks that some of them lack.

    A mark is a short true phrase about a variant, such as "with url" or "format uri".
    """
    namesakes: dict[str, list[int]] = {}
    for index, variant in enumerate(found):
        namesakes.setdefault(variant.label, []).append(index)
    for label, indexes in namesakes.items():
        if len(indexes) == 1:
            continue
        marks = {index: [mark for mark in dict.fromkeys(marks_of(index)) if mark != label] for index in indexes}
        uses = Counter(chain.from_iterable(marks.values()))
        for index, own in marks.items():
            unique = [mark for mark in own if uses[mark] == 1]
            telling = unique[:1] or [mark for mark in own if uses[mark] < len(indexes)]
            found[index] = found[index]._replace(label=_marked(label, telling), has_namesake=True)


def _with_repeats_marked(found: list[Variant]) -> Iterator[Variant]:
    """Those that nothing tells apart have the same rules, so the label says that one repeats another."""
    uses: Counter[str] = Counter()
    for variant in found:
        uses[variant.label] += 1
        count = uses[variant.label]
        if count == 1:
            yield variant
        else:
            repeat = "again" if count == 2 else f"{count} times"
            yield variant._replace(label=f"{variant.label} (listed {repeat})")


def _clauses(branch: Node, policy: InliningPolicy) -> Iterator[str]:
    """Each of its rules in words. They are longer than marks, but every variant that asks anything has some."""
    for rule in Constraints(policy).of([branch], ""):
        yield "where " + plain(say([rule]))


def _marked(label: str, marks: list[str]) -> str:
    """A label that says little gives way to a mark, which says more."""
    if marks and (label == "object" or label.startswith("with optional ")):
        return ", ".join(marks)
    field = label.removeprefix("with ")
    if field != label and marks and marks[0].startswith((f"{field} ", f"{field}: ")):
        return "with " + ", ".join(marks)
    return ", ".join([label, *marks])


def _marks(merged: MergedSchema, path: str, policy: InliningPolicy, depth: int = 0) -> Iterator[str]:
    """Short true things about the value at `path`, the most telling first."""
    lead = f"{path} " if path else ""
    if values := merged.values:
        yield f"{lead}= {_few(values)}"
    for name in merged.required():
        yield f"with {paths.field(path, name)}"
    for denied in under(merged.subschemas, "not"):
        if without := _without(denied):
            yield lead + without
        elif others := policy.analyser.profile(denied).merged.values:
            yield f"{lead}not {_few(others)}"
    for keyword, argument in merged.assertions():
        yield f"{lead}like {argument}" if keyword == "pattern" else lead + constraint(keyword, argument)
    of_type = f"{path}: " if path else ""
    for name in _referenced_names(merged.subschemas[0], policy):
        yield of_type + name
    if types := merged.declared_types:
        yield of_type + " or ".join(types)
    if merged.is_never:
        yield f"without {path}"
    if depth < _DEEPEST_MARK:
        yield from _inner_marks(merged, path, policy, depth + 1)
    if merged.is_closed:
        yield f"{of_type}no other fields"
    if not path and (description := _opening(merged)):
        yield description


def _inner_marks(merged: MergedSchema, path: str, policy: InliningPolicy, depth: int) -> Iterator[str]:
    members = {paths.field(path, name): nodes for name, nodes in merged.fields().items()}
    members |= {paths.item(path, index): nodes for index, nodes in enumerate(merged.positions())}
    members[paths.item(path)] = merged.telling_subschemas("items")
    members[paths.entry(path)] = under(merged.subschemas, "patternProperties")
    if not merged.is_closed:
        members[paths.entry(path)] += merged.telling_subschemas("additionalProperties")
    for node, test in merged.each("if"):
        if "else" in node.keywords and node.keywords["else"].written is False:
            yield from _marks(MergedSchema([test], policy.brief), path, policy, depth)
    for inner, nodes in members.items():
        if nodes:
            yield from _marks(MergedSchema(nodes, policy.brief), inner, policy, depth)
    required = set(merged.required())
    for name in merged.fields():
        if name not in required:
            yield f"with optional {paths.field(path, name)}"
    for pattern in keys(merged.subschemas, "patternProperties"):
        yield f"{paths.entry(path)} named like {pattern}"
    for union in merged.unions():
        branches = [MergedSchema([branch], policy.brief) for branch in union.branches]
        firsts = [next(_marks(branch, path, policy, depth), "…") for branch in branches]
        yield " or ".join(first_few(list(dict.fromkeys(firsts))))


def _with(required: list[str]) -> str:
    return "with " + ", ".join(first_few(required))


def _without(denied: Node) -> str:
    """For the subschema of a `not` that only requires fields. Otherwise empty."""
    keywords = denied.keywords
    asks_values = not all(node.accepts_anything for node in under([denied], "properties"))
    if keywords.keys() - {"properties"} != {"required"} or asks_values:
        return ""
    return f"without {' together with '.join(keywords['required'])}"


def _opening(branch: MergedSchema) -> str:
    return shorten(str(branch.keywords.get("description", "")), _SHORT, placeholder=" …").removeprefix("…")


def _few(values: list[Json]) -> str:
    return " or ".join(first_few([spell(value) for value in values]))


def _label_of_other_values(branch: MergedSchema, discriminator: str, policy: InliningPolicy) -> str:
    """For a nameless variant that takes the values which the others leave: `type not "user"`. Otherwise empty."""
    if _name(branch, policy):
        return ""
    field = policy.analyser.merged(branch.fields().get(discriminator, []))
    for denied in under(field.subschemas, "not"):
        if values := policy.analyser.profile(denied).merged.values:
            return f"{discriminator} not {_few(values)}"
    return ""


def _name(branch: MergedSchema, policy: InliningPolicy) -> str:
    """Its title, or else the name of what it refers to. Empty if it has neither."""
    if title := branch.keywords.get("title"):
        return " ".join(title.split())
    return next(iter(_referenced_names(branch.subschemas[0], policy)), "")


def _label(branch: MergedSchema, policy: InliningPolicy, required_by_all: set[str]) -> str:
    """The first that it has of: a name, listed values, fields, inner variants, a type, any other mark."""
    if name := _name(branch, policy):
        return name
    if values := branch.values:
        return _few(values)
    own_required = [name for name in branch.required() if name not in required_by_all]
    if own_required:
        return _with(own_required)
    for union in branch.unions():
        demands = [policy.analyser.profile(node).merged.required() for node in union.branches]
        if "properties" in branch.keywords and all(len(names) == 1 for names in demands):
            return "with " + " or ".join(first_few(list(dict.fromkeys(chain.from_iterable(demands)))))
    optional = [name for name in branch.fields() if name not in required_by_all]
    listed = policy.analyser.profile(branch.subschemas[0]).field_values
    if len(branch.fields()) == len(listed) == 1:
        [(name, values)] = listed.items()
        return f"{name} = {_few(values)}"
    if len(optional) == 1 and (label := _label_of_other_values(branch, optional[0], policy)):
        return label
    if optional:
        return "with optional " + ", ".join(first_few(optional))
    if without := next(filter(None, map(_without, under(branch.subschemas, "not"))), ""):
        return without
    if branch.only_has():
        description = _opening(branch)
        return description if description and not description.endswith("…") else "any value"
    if label := _label_of_inner_variants(branch, policy):
        return label
    marks = chain(_marks(branch, "", policy), _clauses(branch.subschemas[0], policy))
    return _type_label(branch, policy) or next(marks, "any value")


def _label_of_inner_variants(branch: MergedSchema, policy: InliningPolicy) -> str:
    """For a union that takes objects, which "object" would not tell from its neighbours. Otherwise empty."""
    node = branch.subschemas[0]
    unions = branch.unions()
    # A union that is written in place cannot lead back to the one around it.
    is_bare_union = [union.node for union in unions] == [node] and branch.only_has("type", *UNIONS)
    if not is_bare_union or not allows(policy.analyser.json_types(node), "object"):
        return ""
    labels = [variant.label for variant in variants(unions[0], policy)]
    return " or ".join(first_few(labels))


def _referenced_names(node: Node, policy: InliningPolicy) -> list[str]:
    targets = filter(None, map(policy.visible, node.references))
    return [_name_of_target(target, policy) for target in targets]


def _name_of_target(target: Node, policy: InliningPolicy) -> str:
    owner = policy.catalog.page_owner(target)
    if owner and target is policy.catalog.root(owner):
        return owner.id
    return name_of(target)


def _item_names(items: Node, policy: InliningPolicy) -> list[str]:
    """The types of the items. Definitions that hold objects go by their names, which say more."""
    types = policy.analyser.json_types(items)
    if not allows(types, "object"):
        return list(types or ())
    names = []
    options = under([items], "anyOf") or under([items], "oneOf") or [items]
    for option in options:
        referenced = _referenced_names(option, policy)
        if not referenced:
            return list(types or ())
        names.append(referenced[0])
    return first_few(names)


def _type_label(branch: MergedSchema, policy: InliningPolicy) -> str:
    """Such as `array of string` or `string, format uri`."""
    types = policy.analyser.json_types(branch.subschemas[0])
    items = branch.telling_subschemas("items")
    if types == ("array",) and items:
        item_names = _item_names(items[0], policy)
        if item_names:
            return f"array of {' or '.join(item_names)}"
    words = [" or ".join(types)] if types else []
    if assertions := branch.assertions():
        detail = constraint(*assertions[0])
        if len(detail) < _SHORT:
            words.append(detail)
    return ", ".join(words)
