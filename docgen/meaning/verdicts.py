"""One contract's verdict on a value, with its reasons."""

from docgen.findings import Finding, InputError, Problem
from docgen.meaning.reasons import Reason, reasons
from docgen.meaning.scope import Scope
from docgen.reading.catalog import Catalog
from docgen.schema.engine import SchemaError, Validator
from docgen.schema.nodes import Reference, references_from
from docgen.schema.standalone import standalone
from docgen.values import Json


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

    def reasons(self, value: Json) -> list[Reason]:
        """Empty if the value is valid. Raises NoVerdictError."""
        failures = self.validator.failures(value)
        return reasons(failures, value, Scope(self._catalog, self.documents[0])) if failures else []


def gap_finding(reference: Reference, purpose: str, contract: str) -> Finding:
    why = f"is outside the folder, and nothing is fetched; to {purpose}, put a copy with that $id in the folder"
    return reference.finding(Problem.UNPROVEN_EXAMPLE, why, contract)
