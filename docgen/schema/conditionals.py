"""The rules of a schema that hold only in some case."""

from collections.abc import Sequence
from typing import NamedTuple

from docgen.schema.applicators import under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node


class Conditional(NamedTuple):
    """One `then`, one `else`, or one entry of `dependentRequired` or `dependentSchemas`."""

    node: Node
    """The subschema that has the keyword."""
    keyword: str
    test: Node | None = None
    """The `if` that a value passes for `then` to apply, or fails for `else`. A dependency has none."""
    trigger: str = ""
    """For a dependency, the field whose presence makes it apply."""
    consequence: Node | None = None
    """The subschema that then applies. `dependentRequired` has `required` in its place."""
    required: Sequence[str] = ()


def unconditional(merged: MergedSchema) -> list[Node]:
    """With `else: false` a value has to pass the `if`, so both that and the `then` always apply."""
    found = []
    for node, otherwise in merged.each("else"):
        if otherwise.written is False and "if" in node.keywords:
            found += under([node], "if") + under([node], "then")
    return found


def conditionals(merged: MergedSchema) -> list[Conditional]:
    found = []
    for node, dependents in merged.each("dependentRequired"):
        for name, required in dependents.items():
            found.append(Conditional(node, "dependentRequired", trigger=name, required=required))
    for node, dependents in merged.each("dependentSchemas"):
        for name, consequence in dependents.items():
            found.append(Conditional(node, "dependentSchemas", trigger=name, consequence=consequence))
    for node, test in merged.each("if"):
        for keyword in ("then", "else"):
            if keyword in node.keywords:
                found.append(Conditional(node, keyword, test=test, consequence=node.keywords[keyword]))
    return found
