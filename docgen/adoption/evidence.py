"""Whether validating a file bears out that it is an example of a contract."""

from docgen.adoption.inventory import Inventory
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address
from docgen.findings import InputError
from docgen.schema import drafts
from docgen.validation.engine import NoVerdictError
from docgen.validation.validator import Validator
from docgen.values import Json

_MEMBERS_TRIED = 8


class Evidence:
    def __init__(self, catalog: Catalog, inventory: Inventory) -> None:
        self._catalog = catalog
        self._inventory = inventory
        self._validators: dict[Address, Validator | None] = {}

    def accepts(self, address: Address, path: str) -> bool | None:
        """None if there is no verdict."""
        value = self._inventory.example(path)
        return None if value is None else self._verdict(address, value)

    def constrained_share(self, address: Address, path: str) -> float:
        """The share of a valid file's members that the schema has a rule for: spoiling one gets the file rejected.

        It is 0 for `package.json` under a schema of orders that requires nothing, which accepts it by accident.
        """
        value = self._inventory.example(path)
        spoilt: list[Json]
        if isinstance(value, dict) and value:
            keys = list(value)[:_MEMBERS_TRIED]
            spoilt = [value | {key: _of_another_type(value[key])} for key in keys]
        elif isinstance(value, list) and value:
            spoilt = [[_of_another_type(value[0])]]
        elif isinstance(value, dict | list):
            return 0
        else:
            spoilt = [_of_another_type(value)]
        return sum(self._verdict(address, each) is False for each in spoilt) / len(spoilt)

    def declared_share(self, address: Address, path: str) -> float:
        """The share of the file's keys that the schema declares as fields."""
        value = self._inventory.example(path)
        if not isinstance(value, dict) or not value:
            return 0
        return len(self.fields(address).intersection(value)) / len(value)

    def fields(self, address: Address) -> set[str]:
        """Those that the root declares, itself or through references and branches."""
        try:
            nodes = [self._catalog.registry.schema(address).root]
        except InputError:
            return set()
        seen = set(nodes)
        fields = set()
        for node in nodes:
            fields.update(node.keywords.get("properties", ()))
            onward = [reference.target for reference in node.references if reference.target]
            for keyword in ("allOf", *drafts.UNIONS):
                onward += node.keywords.get(keyword, ())
            nodes += [each for each in onward if each not in seen]
            seen.update(onward)
        return fields

    def _verdict(self, address: Address, value: Json) -> bool | None:
        if address not in self._validators:
            self._validators[address] = self._validator(address)
        validator = self._validators[address]
        try:
            return validator.accepts(value) if validator else None
        except NoVerdictError:
            return None

    def _validator(self, address: Address) -> Validator | None:
        try:
            validator = self._catalog.registry.validator(address)
        except InputError:
            return None
        return None if validator.schema.unresolved_references() else validator


def _of_another_type(value: Json) -> Json:
    return -0.5 if isinstance(value, list | dict) else [[None]]
