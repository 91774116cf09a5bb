"""Finds the named schemas of an OpenAPI description, and the operations that use them."""

from collections.abc import Iterator

from docgen.catalog.api.dialects import OPENAPI_2, Dialect
from docgen.catalog.api.inventory import Inventory
from docgen.catalog.api.places import Place
from docgen.values import Pointer

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")


class OpenApiReader:
    def __init__(self, inventory: Inventory, dialect: Dialect) -> None:
        self._inventory = inventory
        self._links = inventory.links
        self._dialect = dialect
        self._callbacks_seen: set[tuple[str, Pointer]] = set()

    def read(self) -> None:
        root = self._links.root
        named = root.at("definitions") if self._dialect is OPENAPI_2 else root.at("components", "schemas")
        for schema in self._entries(named):
            if isinstance(schema.value, dict | bool):
                self._inventory.add(schema.name, schema, self._dialect)
        for path_item in self._entries(root.at("paths")):
            self._read_path_item(path_item, path_item.name)
        for webhook in self._entries(root.at("webhooks")):
            self._read_path_item(webhook, f"{webhook.name} (webhook)")

    def _entries(self, place: Place) -> list[Place]:
        return self._links.end(place).members()

    def _read_path_item(self, path_item: Place, path: str) -> None:
        path_item = self._links.end(path_item)
        shared_parameters = path_item.at("parameters").members()
        for operation in path_item.members():
            if operation.name in _METHODS:
                self._read_operation(self._links.end(operation), f"{operation.name.upper()} {path}", shared_parameters)

    def _read_operation(self, operation: Place, label: str, shared_parameters: list[Place]) -> None:
        parameters = operation.at("parameters").members()
        responses = self._entries(operation.at("responses"))
        for carrier in (*shared_parameters, *parameters, operation.at("requestBody"), *responses):
            self._read_carrier(self._links.end(carrier), label)
        for response in responses:
            for header in self._entries(self._links.end(response).at("headers")):
                self._read_carrier(self._links.end(header), label)
        for callback in self._entries(operation.at("callbacks")):
            self._read_callback(callback)

    def _read_callback(self, callback: Place) -> None:
        path_items = self._links.end(callback)
        if path_items.key not in self._callbacks_seen:
            self._callbacks_seen.add(path_items.key)
            for path_item in path_items.members():
                self._read_path_item(path_item, f"{callback.name} (callback)")

    def _read_carrier(self, carrier: Place, label: str) -> None:
        """A parameter, a body, a response or a header: it has a schema, or one for each media type."""
        for holder in (carrier, *carrier.at("content").members()):
            schema = holder.at("schema")
            self._inventory.add_use(schema, label)
            item = self._inventory.item_at(schema)
            # An example of XML or of a form is text in that format, not a value for the schema.
            is_json = holder is carrier or "json" in holder.name
            if item and is_json:
                item.add_examples(self._examples(holder, label))

    def _examples(self, holder: Place, label: str) -> Iterator[tuple[str, Place]]:
        if holder.get("example") is not None:
            yield label, holder.at("example")
        for example in holder.at("examples").members():
            if self._dialect is not OPENAPI_2:
                value = self._links.end(example).at("value")
                if value.value is not None:
                    yield example.name, value
            elif "json" in example.name:
                yield label, example
