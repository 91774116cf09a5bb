"""The Python interface. It reads only the schemas that a validation needs."""

import os
from typing import TYPE_CHECKING, NamedTuple

from docgen.findings import InputError, UsageError
from docgen.values import Json, Pointer

if TYPE_CHECKING:
    from docgen.meaning.verdicts import Checker
    from docgen.reading.catalog import Catalog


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
    """The contracts of one folder, withheld ones included."""

    def __init__(self, catalog: "Catalog") -> None:
        self._catalog = catalog
        self._checkers: dict[str, Checker] = {}

    @property
    def refs(self) -> list[str]:
        return [contract.ref for contract in self._catalog.contracts]

    def validate(self, contract: str, value: Json) -> Result:
        """`contract` is `id@major`, or an id for its newest major.

        Raises UsageError if there is no such contract or no verdict, and InputError if its schema is faulty.
        """
        from docgen.schema.engine import NoVerdictError

        try:
            reasons = self._checker(contract).reasons(value)
        except NoVerdictError as error:
            raise UsageError(f"{contract} gives no verdict: {error}") from None
        return Result([Violation(reason.path, reason.message, reason.at) for reason in reasons])

    def _checker(self, ref: str) -> "Checker":
        if ref not in self._checkers:
            from docgen.meaning.verdicts import Checker, gap_finding

            checker = Checker(self._catalog, self._catalog.named(ref).name)
            if gaps := checker.gaps():
                raise InputError(*(gap_finding(gap, "validate values", ref) for gap in gaps))
            self._checkers[ref] = checker
        return self._checkers[ref]


def load(schemas: str | os.PathLike[str] | None = None) -> Contracts:
    """The contracts in a folder or a file, with the settings of the current folder. Raises DocgenError."""
    from docgen.reading.catalog import Catalog
    from docgen.reading.settings import read_settings

    catalog = Catalog(read_settings().reading(None if schemas is None else os.fspath(schemas)))
    if catalog.findings:
        raise InputError(*catalog.findings)
    return Contracts(catalog)
