"""Validation errors, located in the schema: each knows the subschemas that validation passed through."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.schema.patterns import portable
from docgen.validation.engine import RawError
from docgen.values import Json, Pointer

_INTO_VALUE = frozenset(
    {"additionalItems", "additionalProperties", "items", "patternProperties", "prefixItems", "properties"}
)


class Step(NamedTuple):
    """A subschema that validation passed through, and the keyword by which it went on or failed."""

    node: Node
    keyword: str
    depth: int
    """How far into the value validation had come."""


class LocatedError(NamedTuple):
    keyword: str
    """The keyword that failed, or one of three words of ours.

    `withheld` and `outside`: the error lies behind a reference (the `detail`) that may not or cannot be followed.
    `ambiguous`: several variants of a `oneOf` match, and `detail` has their indexes.
    """
    instance_location: Pointer
    value: Json
    detail: Any
    evaluation_path: tuple[Step, ...]
    other_types: tuple[str, ...] = ()
    """For listed values and patterns: the types that other variants would have taken instead."""
    other_values: tuple[Json, ...] = ()
    """For any other keyword: the values that other variants list."""
    variant: Node | None = None
    """For a field that is not allowed: the variant that refuses it, if another that fits nearly as well does not."""

    @property
    def node(self) -> Node:
        """The subschema that has the keyword."""
        return self.evaluation_path[-1].node

    @property
    def names(self) -> tuple[str, ...]:
        """The fields that are missing or not allowed."""
        if self.keyword in ("additionalProperties", "unevaluatedProperties"):
            return tuple(self.detail)
        return (self.detail,) if self.keyword == "required" else ()

    @property
    def faulty_locations(self) -> list[Pointer]:
        """Of the fields that it names, or else of the value itself."""
        return [(*self.instance_location, name) for name in self.names] or [self.instance_location]


def faulty_locations(errors: Iterable[LocatedError]) -> list[Pointer]:
    found = []
    for error in errors:
        found += error.faulty_locations
    return found


class Start(NamedTuple):
    """A subschema through which the evaluation paths of some errors go, and the way to it."""

    node: Node
    depth: int = 0
    steps: tuple[Step, ...] = ()
    path_length: int = 0
    """How many keywords and keys of an evaluation path lead to it."""

    @classmethod
    def of_variants(cls, union: LocatedError, raw: RawError) -> "Start":
        *steps, last = union.evaluation_path
        return cls(last.node, last.depth, tuple(steps), len(raw.evaluation_path) - 1)


def locate(error: RawError, start: Start, is_withheld: Callable[[Node], bool]) -> LocatedError:
    """Follow the rest of the error's evaluation path through the nodes."""
    node = start.node
    depth = start.depth
    steps = list(start.steps)
    remaining = list(reversed(error.evaluation_path[start.path_length :]))
    while remaining:
        keyword = str(remaining.pop())
        steps.append(Step(node, keyword, depth))
        if keyword in drafts.REFERENCES:
            # In an extract, `$ref` stands in for `$recursiveRef`.
            reference = next((each for each in node.references if each.keyword == keyword), node.references[0])
            target = reference.target_from(step.node for step in steps)
            if target is None or is_withheld(target):
                obstacle = "withheld" if target else "outside"
                return LocatedError(obstacle, error.instance_location[:depth], None, reference, tuple(steps))
            node = target
            continue
        # The path of a `false` subschema ends at the subschema; any other ends at the keyword that failed.
        is_last = not remaining and error.keyword != "falseSchema"
        if is_last or keyword == "propertyNames":
            break
        inner = _take_subschema(node, keyword, remaining)
        if inner is None:
            break
        node = inner
        if keyword in _INTO_VALUE:
            depth += 1
    else:
        steps.append(Step(node, "", depth))
    return LocatedError(error.keyword, error.instance_location, error.value, error.detail, tuple(steps))


def _take_subschema(node: Node, keyword: str, remaining: list[str | int]) -> Node | None:
    """The subschema under the keyword. Where there are several, its key is taken off the end of `remaining`."""
    nodes = node.document.nodes
    pointer = (*node.pointer, keyword)
    if pointer in nodes or not remaining:
        return nodes.get(pointer)
    # The validator gives a name such as "200" as a number, and a pattern as it was respelt for it.
    key = remaining[-1]
    inner = nodes.get((*pointer, key)) or nodes.get((*pointer, str(key)))
    if inner is None and keyword == "patternProperties":
        inner = next((each for pattern, each in node.keywords[keyword].items() if portable(pattern) == key), None)
    if inner:
        remaining.pop()
    return inner
