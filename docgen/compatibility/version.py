"""One of the two versions in a comparison."""

from functools import cached_property
from typing import TYPE_CHECKING

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address
from docgen.schema.nodes import Node
from docgen.values import json_pointer
from docgen.wording.inlining import InliningPolicy

if TYPE_CHECKING:
    from docgen.validation.second import SecondValidator


class Version:
    """A schema, with its validators and the policies by which its changes are worded."""

    def __init__(self, catalog: Catalog, address: Address, page: str = "") -> None:
        """The schema at that address, as a `page` may show it. Raises InputError."""
        self._catalog = catalog
        self._address = address
        self.validator = catalog.registry.validator(address)
        self.schema = self.validator.schema
        self.root = self.schema.root
        self.policy = InliningPolicy(catalog, self.schema, page)
        self.private_policy = InliningPolicy(catalog, self.schema)

    @property
    def is_public(self) -> bool:
        return self.policy.is_all_visible

    @cached_property
    def size(self) -> int:
        """In subschemas."""
        return sum(1 for _ in self.schema.nodes())

    def at(self, definition: Node) -> "Version":
        """One of its definitions, as a schema of its own. Raises InputError."""
        address = self._address._replace(pointer=json_pointer(definition.pointer))
        return Version(self._catalog, address, self.policy.page)

    @cached_property
    def second(self) -> "SecondValidator":
        # Importing jsonschema takes as long as a small build, and most comparisons need no witness.
        from docgen.validation.second import SecondValidator

        return SecondValidator(self.validator.standalone, self.root.resource.draft)
