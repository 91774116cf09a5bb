"""The verdicts of one schema, and of each of its subschemas."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from docgen.schema.nodes import Node
from docgen.schema.schema import Schema
from docgen.validation import descent
from docgen.validation.enforced import Enforced
from docgen.validation.engine import Compiled, Compiler, NoVerdictError, RawError, SchemaError
from docgen.values import Json


class Validator:
    """Any method that is given a value may raise NoVerdictError, and one that is given a subschema SchemaError."""

    def __init__(self, schema: Schema) -> None:
        """Raises SchemaError."""
        self.schema = schema
        self.respelling = Enforced(schema)
        self.standalone = self.respelling.standalone({})
        self._compiler = Compiler(self.standalone)
        self._whole = self._compiler.whole()
        self._subschemas: dict[Node, Compiled] = {}

    def accepts(self, value: Json) -> bool:
        return self._whole.accepts(value)

    def errors(self, value: Json) -> list[RawError]:
        """Empty if the value is valid."""
        if self._whole.accepts(value):
            return []
        root = self.schema.root
        with _within_depth():
            if self._has_shared_subschemas and descent.may_explode(root, value):
                return descent.few_errors(root, value, self._compiled)
        return self._whole.errors(value)

    def has_subschema(self, node: Node) -> bool:
        return self.respelling.location(node) is not None

    def subschema_accepts(self, node: Node, value: Json) -> bool:
        return self._compiled(node).accepts(value)

    def subschema_errors(self, node: Node, value: Json) -> list[RawError]:
        with _within_depth():
            return descent.few_errors(node, value, self._compiled)

    def _compiled(self, node: Node) -> Compiled:
        if node not in self._subschemas:
            location = self.respelling.location(node)
            if location is None:
                raise SchemaError("the subschema is no part of this schema", node.pointer)
            self._subschemas[node] = self._compiler.subschema(location.uri, location.pointer)
        return self._subschemas[node]

    @cached_property
    def _has_shared_subschemas(self) -> bool:
        """Only a subschema that can be reached in two ways can be reached in very many."""
        reached = {self.schema.root}
        for reference in self.schema.references:
            target = reference.target
            if target is None:
                continue
            is_also_in_place = target.pointer and not target.is_definition
            if target in reached or is_also_in_place:
                return True
            reached.add(target)
        return False


@contextmanager
def _within_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise NoVerdictError("its references are nested too deeply to follow") from None
