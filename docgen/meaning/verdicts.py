"""One contract's verdict on a value, with its reasons."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from docgen.findings import Finding, InputError, Problem
from docgen.meaning.reasons import Reason, reasons
from docgen.meaning.scope import Scope
from docgen.reading.catalog import Catalog
from docgen.schema import descent
from docgen.schema.engine import Failure, NoVerdictError, SchemaError, Validator
from docgen.schema.nodes import Node, Reference, references_from
from docgen.schema.standalone import Judge, standalone
from docgen.values import Json

_MOST_CONDITIONS = 300


class Checker:
    def __init__(self, catalog: Catalog, name: str) -> None:
        """For the schema file of that name. Raises InputError."""
        self._catalog, self.documents = catalog, catalog.documents(name)
        self.standalone = standalone(self.documents)
        try:
            self.validator = Validator(self.standalone)
        except SchemaError as error:
            holders = (each for each in self.documents if error.at[:-1] in each.nodes or error.at[:-2] in each.nodes)
            source = next(holders, self.documents[0]).source
            raise InputError(source.finding(Problem.BAD_SCHEMA, error.at, str(error))) from None

    def gaps(self) -> list[Reference]:
        """The references to addresses outside the folder. With any, no verdict is whole."""
        if not any(reference.is_unresolved for document in self.documents for reference in document.references):
            return []
        return [each for each in references_from([self.documents[0].root], lambda _: True) if each.is_unresolved]

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.documents)

    @property
    def is_tractable(self) -> bool:
        """Whether the prover can take it on. Its time grows steeply with the conditions that stand side by side."""
        crowds = (
            node.keywords["allOf"]
            for each in self.documents
            for node in each.nodes.values()
            if "allOf" in node.keywords
        )
        return all(sum("if" in member.keywords for member in crowd) <= _MOST_CONDITIONS for crowd in crowds)

    def failures(self, value: Json) -> list[Failure]:
        """Empty if the value is valid. Raises NoVerdictError."""
        if self.validator.accepts(value):
            return []
        root = self.documents[0].root
        with _within_depth():
            if self._may_explode and descent.may_explode(root, value):
                return descent.few_failures(root, value, self.judge)
        return self.validator.failures(value)

    @cached_property
    def _may_explode(self) -> bool:
        """Only a subschema that can be reached in two ways can be reached in very many."""
        targets = [each.target for document in self.documents for each in document.references if each.target]
        return len(set(targets)) < len(targets) or any(
            node is self.documents[0].root or (node.pointer and not node.is_definition) for node in targets
        )

    def reasons(self, value: Json) -> list[Reason]:
        """Empty if the value is valid. Raises NoVerdictError."""
        failures = self.failures(value)
        return reasons(failures, value, Scope(self._catalog, self.documents[0])) if failures else []

    def reasons_of_part(self, node: Node, value: Json) -> list[Reason]:
        """Why a subschema rejects the value. Raises NoVerdictError and SchemaError."""
        with _within_depth():
            failures = descent.few_failures(node, value, self.judge)
        return reasons(failures, value, Scope(self._catalog, self.documents[0]), node)


@contextmanager
def _within_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise NoVerdictError("its references are nested too deeply to follow") from None


def gap_finding(reference: Reference, purpose: str, contract: str) -> Finding:
    why = f"is outside the folder, and nothing is fetched; to {purpose}, put a copy with that $id in the folder"
    return reference.finding(Problem.UNPROVEN_EXAMPLE, why, contract)
