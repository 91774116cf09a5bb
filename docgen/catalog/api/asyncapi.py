"""Finds the named schemas and the payloads of an AsyncAPI description, and the channels that carry them."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.api.dialects import Dialect, dialect_of_format, is_wrapper
from docgen.catalog.api.inventory import Inventory, Item
from docgen.catalog.api.places import Place
from docgen.catalog.contracts import Address
from docgen.values import Json, Pointer, json_pointer, quote


class _Message(NamedTuple):
    name: str
    place: Place
    channel: str = ""


class AsyncApiReader:
    def __init__(self, inventory: Inventory, withheld: frozenset[Address]) -> None:
        self._withheld = withheld
        self._payloads: dict[tuple[str, Pointer], Item] = {}
        self._inventory = inventory
        self._links = inventory.links
        self._root = inventory.links.root

    def read(self) -> None:
        messages = list(self._messages())
        # In version 2 it is the message that says which language a named schema is in.
        formats: dict[tuple[str, Pointer], Json] = {}
        for message in messages:
            if schema_format := self._field(message, "schemaFormat").value:
                formats |= {place.key: schema_format for place in self._links.chain(message.place.at("payload"))}
        for schema in self._entries(self._root.at("components", "schemas")):
            if dialect := self._dialect(schema, formats.get(schema.key)):
                item = self._inventory.add(schema.name, self._unwrapped(schema), dialect)
                self._inventory.add_alias(schema, item)
        for message in messages:
            self._read_message(message)

    def _entries(self, place: Place) -> list[Place]:
        return self._links.end(place).members()

    def _messages(self) -> Iterator[_Message]:
        for message in self._entries(self._root.at("components", "messages")):
            yield from self._alternatives(message, message.name, "")
        channels = self._entries(self._root.at("channels"))
        is_version_2 = str(self._root.get("asyncapi")).startswith("2")
        if not is_version_2:
            channels += self._entries(self._root.at("components", "channels"))
        for entry in channels:
            channel = self._links.end(entry)
            address = channel.text("address") or entry.name
            for message in self._entries(channel.at("messages")):
                yield from self._alternatives(message, message.name, address)
            for action in ("publish", "subscribe"):
                operation = channel.at(action)
                name = operation.text("operationId") or f"{address}.{action}"
                for inline in self._alternatives(operation.at("message"), name, address):
                    own_name = inline.place.text("messageId") or inline.place.text("name")
                    yield inline._replace(name=own_name or name)

    def _alternatives(self, message: Place, name: str, channel: str) -> Iterator[_Message]:
        """Version 2 lets `oneOf` list several messages in the place of one."""
        for alternative in self._links.end(message).at("oneOf").members() or [message]:
            place = self._links.end(alternative)
            if place.text("$ref"):
                reference = quote(place.text("$ref"), 200)
                self._inventory.warn(place, f"$ref {reference} leads to no message in the folder, so it has no page")
            elif place.value is not None:
                yield _Message(name, place, channel)

    def _field(self, message: _Message, key: str) -> Place:
        """Of the message itself, or else of the last of its traits that has it."""
        traits = map(self._links.end, reversed(message.place.at("traits").members()))
        holders = (holder for holder in (message.place, *traits) if holder.get(key) is not None)
        return next(holders, message.place).at(key)

    def _read_message(self, message: _Message) -> None:
        """Its channel and its examples are its payload's, and also tell of the named schemas that it uses."""
        payload = self._unwrapped(message.place.at("payload"))
        if own := self._item_of_payload(message, payload):
            own.add_examples(self._examples(message))
            if message.channel:
                own.operations[message.channel] = None
        if Address(payload.file, json_pointer(payload.pointer)) in self._withheld:
            return
        if named := self._inventory.item_at(payload):
            named.add_examples(self._examples(message))
        if message.channel:
            self._inventory.add_use(payload, message.channel)
            self._inventory.add_use(self._unwrapped(self._field(message, "headers")), message.channel)

    def _item_of_payload(self, message: _Message, payload: Place) -> Item | None:
        """One that is only a `$ref` has its own too, or pointing it at another schema would change no contract."""
        if payload.key not in self._payloads:
            dialect = self._dialect(message.place.at("payload"), self._field(message, "schemaFormat").value)
            if dialect:
                self._payloads[payload.key] = self._inventory.add_payload(message.name, payload, dialect)
        return self._payloads.get(payload.key)

    def _unwrapped(self, schema: Place) -> Place:
        return schema.at("schema") if is_wrapper(schema.value) else schema

    def _dialect(self, place: Place, schema_format: Json) -> Dialect | None:
        """None if no JSON Schema is there. One in another language earns a warning."""
        written = self._links.end(place)
        if is_wrapper(written.value):
            schema_format = written.get("schemaFormat")
        dialect = dialect_of_format(schema_format)
        if dialect is None:
            message = f"a schema in the format {quote(schema_format, 200)} is not JSON Schema, so it has no page"
            self._inventory.warn(written, message)
        return dialect if isinstance(self._unwrapped(place).value, dict | bool) else None

    def _examples(self, message: _Message) -> Iterator[tuple[str, Place]]:
        for entry in self._field(message, "examples").members():
            example = self._links.end(entry)
            if isinstance(example.value, dict) and "payload" in example.value:
                yield example.text("name") or message.name, example.at("payload")
