"""All that a schema asks of one value, however it is spelt."""

from collections.abc import Callable
from typing import NamedTuple

from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node, Reference
from docgen.schema.unions import Sort, constants, sort_of
from docgen.values import Json, type_of
from docgen.wording.inlining import InliningPolicy

Follow = Callable[[Reference], Node | None]


class View(NamedTuple):
    """A shape with the unions that a page folds into one row folded in."""

    nodes: list[Node]
    policy: InliningPolicy
    shape: MergedSchema
    types: Types | None
    values: list[Json] | None
    unlisted: Types
    """The types that it allows beside its listed values."""
    variants: list[Union]
    presences: list[Union]

    def takes(self, kind: str) -> bool:
        return self.types is None or kind in self.types


def view(
    nodes: list[Node], policy: InliningPolicy, follow: Follow, trail: tuple[Node, ...] = (), *, folds: bool = True
) -> View:
    shape = MergedSchema(nodes, follow)
    types, values, parts = () if shape.is_never else shape.declared_types, shape.values, list(shape.subschemas)
    unlisted, variants, presences = list[str](), list[Union](), list[Union]()
    for union in shape.unions():
        branches = [MergedSchema([branch], follow) for branch in union.branches]
        sort = Sort.VARIANTS if union.node in trail or not folds else sort_of(union, shape, branches, policy.analyser)
        if sort is Sort.CONSTANTS:
            values = [value for branch in branches for value in constants(branch) or ()]
        elif sort is Sort.TYPES:
            inner = [view([branch], policy, follow, (*trail, union.node)) for branch in union.branches]
            if all(each.types is not None for each in inner):
                types = common_types(types, tuple(dict.fromkeys(name for each in inner for name in each.types or ())))
            if listed := [value for each in inner for value in each.values or ()]:
                is_nullable = any(each.types == ("null",) and not each.values for each in inner)
                values = [*listed, None] if is_nullable else listed
                unlisted += (name for each in inner for name in (each.unlisted if each.values else each.types or ()))
            for each in inner:
                parts += each.shape.subschemas
                variants += each.variants
                presences += each.presences
        else:
            (presences if sort is Sort.PRESENCE else variants).append(union)
            types = common_types(types, policy.analyser.json_types_of_any(union.branches))
    if values is not None:
        values = [value for value in values if is_of_type(value, types)]
    if types is None and values is not None:
        types = tuple(dict.fromkeys(map(type_of, values)))
    whole = MergedSchema(parts, follow) if len(parts) > len(shape.subschemas) else shape
    others = common_types(tuple(name for name in unlisted if name != "null"), types) or ()
    return View(nodes, policy, whole, types, values, others, variants, presences)
