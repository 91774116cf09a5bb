"""The Python interface. It compiles only the schemas that a validation needs."""

import os
from typing import TYPE_CHECKING, NamedTuple

from docgen.findings import InputError, UsageError, errors, fatal
from docgen.values import Json, Pointer

# The command imports this module too, so the rest is imported only by the functions that need it.
if TYPE_CHECKING:
    from docgen.catalog.catalog import Catalog
    from docgen.validation.validator import Validator


class Violation(NamedTuple):
    path: str
    """As the pages spell it, such as `attachments[0].kind`; empty for the value itself."""
    message: str
    """The sentence that a page gives for a rejected example."""
    pointer: Pointer
    """The keys and indexes that lead there."""


class Result(NamedTuple):
    errors: list[Violation]

    @property
    def valid(self) -> bool:
        return not self.errors

    def __bool__(self) -> bool:
        return self.valid


class Contracts:
    """The contracts of one project, withheld ones included."""

    def __init__(self, catalog: "Catalog") -> None:
        self._catalog = catalog
        self._validators: dict[str, Validator] = {}

    @property
    def refs(self) -> list[str]:
        return [contract.ref for contract in self._catalog.contracts]

    def validate(self, contract: str, value: Json) -> Result:
        """`contract` is `id@major`, or an id for its newest major.

        Raises UsageError if there is no such contract or no verdict, and InputError if its schema is faulty.
        """
        from docgen.validation.engine import NoVerdictError
        from docgen.wording.reasons import explain

        try:
            reasons = explain(self._validator(contract), self._catalog, value)
        except NoVerdictError as error:
            raise UsageError(f"{contract} gives no verdict: {error}") from None
        return Result([Violation(reason.path, reason.message, reason.instance_location) for reason in reasons])

    def _validator(self, ref: str) -> "Validator":
        if ref not in self._validators:
            registry = self._catalog.registry
            contract = self._catalog.named(ref)
            if faults := [each for each in errors(self._catalog.findings) if each.contract == contract.id]:
                raise InputError(*faults)
            validator = registry.validator(contract.address)
            if unresolved := validator.schema.unresolved_references():
                raise InputError(*(registry.unresolved_finding(each, "validate values", ref) for each in unresolved))
            self._validators[ref] = validator
        return self._validators[ref]


def load(schemas: str | os.PathLike[str] | None = None) -> Contracts:
    """The contracts in a folder or a file, with the settings of the current folder. Raises DocgenError."""
    from docgen.catalog.catalog import Catalog
    from docgen.catalog.settings_file import settings_for

    path = None if schemas is None else os.fspath(schemas)
    catalog = Catalog(settings_for(path))
    if fatal(catalog.findings) or not catalog.contracts:
        raise InputError(*errors(catalog.findings))
    return Contracts(catalog)
