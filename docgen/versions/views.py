"""All that a schema asks of one value, however it is spelt."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.meaning import unions
from docgen.meaning.scope import Scope
from docgen.meaning.shapes import UNIONS, Shape, Types, Union, common_types
from docgen.meaning.unions import Sort
from docgen.schema.nodes import Node, Reference
from docgen.values import Json, type_of

Follow = Callable[[Reference], Node | None]


class View(NamedTuple):
    """A shape with the unions that a page folds into one row folded in."""

    shape: Shape
    types: Types | None
    values: list[Json] | None
    variants: list[Union]
    presences: list[Union]


def view(nodes: list[Node], scope: Scope, follow: Follow, trail: tuple[Node, ...] = ()) -> View:
    shape = Shape(nodes, follow)
    types, values, parts = () if shape.is_never else shape.types, shape.values, list(shape.parts)
    variants, presences = list[Union](), list[Union]()
    for union in shape.unions():
        branches = [Shape([branch], follow) for branch in union.branches]
        sort = Sort.VARIANTS if union.node in trail else unions.sort_of(union, shape, branches, scope)
        if sort is Sort.CONSTANTS:
            values = [value for branch in branches for value in unions.constants(branch) or ()]
        elif sort is Sort.TYPES:
            inner = [view([branch], scope, follow, (*trail, union.node)) for branch in union.branches]
            if all(each.types is not None for each in inner):
                types = common_types(types, tuple(dict.fromkeys(name for each in inner for name in each.types or ())))
            if listed := [value for each in inner for value in each.values or ()]:
                values = listed + [None] * any(each.types == ("null",) and not each.values for each in inner)
            for each in inner:
                parts += each.shape.parts
                variants += each.variants
                presences += each.presences
        else:
            (presences if sort is Sort.PRESENCE else variants).append(union)
    if types is None and values is not None:
        types = tuple(dict.fromkeys(map(type_of, values)))
    return View(Shape(parts, follow) if len(parts) > len(shape.parts) else shape, types, values, variants, presences)


def candidates(nodes: list[Node]) -> list[Node]:
    """Every subschema that may have a say about the same value, in whatever variant or case."""
    found = dict.fromkeys(nodes)
    pending = list(found)
    for node in pending:
        for other in _in_place(node):
            if other not in found:
                found[other] = None
                pending.append(other)
    return pending


def _in_place(node: Node) -> Iterator[Node]:
    keywords = node.keywords
    yield from (reference.target for reference in node.references if reference.target)
    yield from (member for word in ("allOf", *UNIONS) for member in keywords.get(word, ()))
    yield from (keywords[word] for word in ("if", "then", "else", "not") if word in keywords)
    yield from keywords.get("dependentSchemas", {}).values()


def names_in(nodes: list[Node]) -> dict[str, None]:
    """The names of the fields that these subschemas speak of."""
    return {
        name: None
        for node in nodes
        for names in (
            *(
                node.keywords.get(word, ())
                for word in ("properties", "required", "dependentRequired", "dependentSchemas")
            ),
            *node.keywords.get("dependentRequired", {}).values(),
        )
        for name in names
    }


def under(nodes: list[Node], keyword: str, key: str | int | None = None) -> list[Node]:
    """The subschemas that these have under a keyword: all of them, or those at one key."""
    found = []
    for inner in (node.keywords[keyword] for node in nodes if keyword in node.keywords):
        members = (
            {None: inner} if isinstance(inner, Node) else dict(enumerate(inner)) if isinstance(inner, list) else inner
        )
        found += members.values() if key is None else [members[key]] if key in members else []
    return found
