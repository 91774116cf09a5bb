"""One of the two versions in a comparison."""

from functools import cached_property
from typing import TYPE_CHECKING

from docgen.meaning.scope import Scope
from docgen.meaning.verdicts import Checker
from docgen.reading.catalog import Catalog

if TYPE_CHECKING:
    from docgen.schema.second import SecondValidator


class Side:
    def __init__(self, catalog: Catalog, name: str, page: str = "") -> None:
        """The schema file of that name, as a `page` may show it. Raises InputError."""
        self.checker = Checker(catalog, name)
        document = self.checker.documents[0]
        self.root, self.scope, self.private_scope = (
            document.root,
            Scope(catalog, document, page),
            Scope(catalog, document),
        )

    @property
    def is_public(self) -> bool:
        return not any(map(self.scope.withholder, self.checker.documents))

    @cached_property
    def second(self) -> "SecondValidator":
        from docgen.schema.second import SecondValidator

        return SecondValidator(self.checker.standalone, self.root.document.draft)
