"""The schemas of an API description that become contracts, and what is said of each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from docgen.catalog.api.dialects import Dialect
from docgen.catalog.api.places import Links, Place
from docgen.catalog.contracts import Address
from docgen.catalog.subschemas import subschemas
from docgen.findings import Finding, Problem
from docgen.schema.drafts import RULES, Draft
from docgen.values import Pointer

_UNFIT_IN_NAME = re.compile(r"[^\w.-]+")
_LONGEST_NAME = 120
"""In bytes, which leaves a file name room for a namespace and a version."""


@dataclass
class Item:
    name: str
    place: Place
    dialect: Dialect
    kept_in: Address | None = None
    operations: dict[str, None] = field(default_factory=dict)
    examples: dict[Pointer, str] = field(default_factory=dict)
    """The name of each, by where its value is."""

    def add_examples(self, examples: Iterable[tuple[str, Place]]) -> None:
        for name, example in examples:
            if example.file == self.place.file and example.pointer not in self.examples:
                self.examples[example.pointer] = _free_name(name, {each.casefold() for each in self.examples.values()})


class Inventory:
    def __init__(self, links: Links) -> None:
        self.links = links
        self.items: list[Item] = []
        self.warnings: dict[Finding, None] = {}
        self._by_place: dict[tuple[str, Pointer], Item] = {}
        """The named schemas."""
        self._names: set[str] = set()
        self._schema_names: set[str] = set()

    def add(self, name: str, place: Place, dialect: Dialect) -> Item:
        """A named schema."""
        item = self._new_item(name, place, dialect)
        self._schema_names.add(item.name.casefold())
        self._by_place[place.key] = item
        # A schema that is kept in a file of its own is also used by those who refer to that file.
        for target in self.links.chain(place):
            if target.file != place.file:
                self._by_place.setdefault(target.key, item)
        home = self.links.target(place)
        if home and not home.pointer and RULES.intersection(place.value) == {"$ref"}:
            item.kept_in = Address(home.file)
        return item

    def add_payload(self, name: str, place: Place, dialect: Dialect) -> Item:
        """People often give a message the name of its schema. Its payload is then `Order-message`."""
        if _fit_name(name).casefold() in self._schema_names:
            name = f"{name}-message"
        return self._new_item(name, place, dialect)

    def _new_item(self, name: str, place: Place, dialect: Dialect) -> Item:
        """It gets the nearest name that is fit for a file and is no other's, even in another letter case."""
        item = Item(_free_name(_fit_name(name), self._names), place, dialect)
        self._names.add(item.name.casefold())
        self.items.append(item)
        return item

    def add_alias(self, place: Place, item: Item) -> None:
        self._by_place[place.key] = item

    def item_at(self, schema: Place) -> Item | None:
        """The named schema that this one is, or that it refers to."""
        for place in self.links.chain(schema):
            if place.key in self._by_place:
                return self._by_place[place.key]
        return None

    def add_use(self, schema: Place, operation: str) -> None:
        """Of each named schema that this one is or names, as a list of orders names the order."""
        if schema.key in self._by_place:
            self._by_place[schema.key].operations[operation] = None
        pending = [schema]
        seen = {schema.key}
        for place in pending:
            for pointer, subschema, _ in subschemas(place.value, Draft.V2020, place.pointer):
                target = self.links.target(Place(place.file, pointer, subschema))
                if target is None or target.key in seen:
                    continue
                seen.add(target.key)
                if target.key in self._by_place:
                    self._by_place[target.key].operations[operation] = None
                else:
                    pending.append(target)

    def warn(self, place: Place, message: str) -> None:
        if source := self.links.sources[place.file]:
            self.warnings[source.finding(Problem.UNREAD_PAYLOAD, place.pointer, message)] = None


def _fit_name(name: str) -> str:
    """`Page-Order` for `Page<Order>`."""
    words = _UNFIT_IN_NAME.sub("-", name)
    short = words.encode()[:_LONGEST_NAME].decode(errors="ignore")
    return short.strip(".-") or "schema"


def _free_name(wanted: str, taken: set[str]) -> str:
    name = wanted
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name
