"""OpenAPI and AsyncAPI files: their dialects, their contracts, and what they say of each."""

import json

import pytest
from support import DRAFT4, DRAFT7, INTEGER, STRING, obj

import docgen
from docgen.catalog.api.descriptions import describe
from docgen.sources.source import Source

INFO = {"info": {"title": "Shop", "version": "1.2.0"}}
AVRO = "application/vnd.apache.avro;version=1.9.0"


def named(name, kind="schemas"):
    return {"$ref": f"#/components/{kind}/{name}"}


def openapi(version="3.0.3", **schemas):
    if version == "2.0":
        return {"swagger": version, "definitions": schemas} | INFO
    return {"openapi": version, "components": {"schemas": schemas}} | INFO


def asyncapi(version, channels=(), **components):
    return {"asyncapi": version, "channels": dict(channels), "components": components} | INFO


def body(schema, **rest):
    return {"content": {"application/json": {"schema": schema} | rest}}


def source(value):
    return Source("api.json", json.dumps(value).encode())


def uses(value):
    return {schema.name: schema.use for schema in describe(source(value)).schemas}


def accepts(name, value):
    return bool(docgen.load().validate(name, value))


@pytest.mark.parametrize(
    ("version", "schema", "valid", "invalid"),
    [
        ("3.0.3", STRING | {"nullable": True}, None, 1),
        ("3.0.3", STRING | {"nullable": True, "enum": ["a"]}, "a", None),
        ("3.0.3", STRING | {"nullable": True, "enum": ["a", None]}, None, "b"),
        ("3.0.3", {"nullable": True, "allOf": [named("Text")]}, "a", None),
        ("3.0.3", named("Text") | {"nullable": True, "maxLength": 1}, "long", None),
        ("3.0.3", {"minimum": 0, "exclusiveMinimum": True, "maximum": 1, "exclusiveMaximum": False}, 1, 0),
        ("3.0.3", obj(nullable=INTEGER, example=INTEGER), {"example": 1}, {"example": ""}),
        ("3.0.3", {"oneOf": [obj(["a"]), obj(["b"])], "discriminator": {"propertyName": "kind"}}, {"a": 1}, {}),
        ("2.0", STRING | {"x-nullable": True}, None, 1),
        ("2.0", {"type": "file"}, "bytes", 1),
        ("3.1.0", STRING | {"nullable": True}, "a", None),
        ("3.1.0", named("Text") | {"maxLength": 1}, "a", "long"),
        ("3.1.0", {"$schema": DRAFT4, "minimum": 0, "exclusiveMinimum": True}, 1, 0),
        ("3.1.0", {"$schema": "https://spec.openapis.org/oas/3.1/dialect/base"} | STRING, "a", 1),
        ("3.1.0", {"$id": "https://x.example/it", "items": named("Text")}, ["a"], [1]),
    ],
)
def test_each_dialect_holds(project, version, schema, valid, invalid):
    project.write({"api.json": openapi(version, It=schema, Text=STRING)}).build()
    assert accepts("It", valid)
    assert not accepts("It", invalid)


def test_a_description_may_name_its_draft(project):
    project.write({"api.json": openapi("3.1.0", It={"items": [STRING]}) | {"jsonSchemaDialect": DRAFT7}})
    assert accepts("It", ["a", 1])
    assert not accepts("It", [1])


def test_the_page_and_the_published_schema(project):
    pet = obj(note=STRING | {"nullable": True, "example": "shy"})
    pet["discriminator"] = {"propertyName": "kind", "mapping": {"dog": "#/components/schemas/Dog"}}
    paths = {"/pets": {"get": {"responses": {"200": body({"items": named("Pet")})}}}}
    page = project.write({"api.json": openapi(Pet=pet) | {"paths": paths}}).build().page("Pet.html")
    assert page.row("note").type == "string | null"
    assert "Used in GET /pets" in page.text
    assert "kind names the schema that a value follows: dog for Dog" in page.text
    published = json.loads(project.snapshot()["contracts/Pet.json"])
    assert published["properties"]["note"] == {"type": ["string", "null"], "examples": ["shy"]}


def test_a_fault_costs_only_those_that_need_it(project):
    schemas = {"Bad": {"type": "strng"}, "Needy": obj(a=named("Bad")), "Lost": named("No"), "Fine": obj(a=STRING)}
    project.write({"api.json": openapi(**schemas)}).refusal("build", "--keep-going")
    assert project.page("Fine.html").row("a").type == "string"
    assert "strng" in project.page("Needy.html").text
    assert "leads nowhere" in project.page("Lost.html").text


def test_files_that_a_description_refers_to_are_in_its_dialect(project):
    nullable = STRING | {"nullable": True}
    files = {
        "api.json": openapi(Order=obj(pet={"$ref": "parts/pet.json"}), Text=nullable),
        "parts/pet.json": obj(
            a=nullable, b={"$ref": "more.json#/B"}, c={"$ref": "../api.json#/components/schemas/Text"}
        ),
        "parts/more.json": {"B": nullable},
    }
    project.write(files).build()
    assert accepts("parts.pet", {"a": None, "b": None, "c": None})
    assert accepts("Order", {"pet": {"a": None, "b": None, "c": None}})
    assert not accepts("parts.pet", {"c": 1})


def test_operations_and_examples_are_found_through_components():
    description = openapi(Order=obj(buyer=named("Buyer")), Buyer=obj(), Id=STRING, Event=obj())
    description["components"] |= {
        "responses": {"One": body(named("Order"), examples={"small": named("Small", "examples")})},
        "examples": {"Small": {"value": {}}},
        "parameters": {"id": {"schema": named("Id")}},
    }
    event = {"post": {"requestBody": body(named("Event"))}}
    get = {"responses": {"200": named("One", "responses")}, "callbacks": {"paid": {"{$request.body#/url}": event}}}
    description["paths"] = {"/orders/{id}": {"parameters": [named("id", "parameters")], "get": get}, "/odd": None}
    description["webhooks"] = {"shipped": event}
    assert uses(description) == {
        "Order": (("GET /orders/{id}",), (("small", ("components", "examples", "Small", "value")),)),
        "Buyer": ((), ()),
        "Id": (("GET /orders/{id}",), ()),
        "Event": (("POST paid (callback)", "POST shipped (webhook)"), ()),
    }


def test_names_are_fit_for_files_and_distinct():
    schemas = dict.fromkeys(["Page<Order>", "pet", "Pet", "../a/b"], STRING)
    assert list(uses(openapi(**schemas))) == ["Page-Order", "pet", "Pet-2", "a-b"]


def test_a_payload_that_only_refers_to_a_named_schema_shares_its_uses_with_it():
    message = {"payload": named("User"), "examples": [{"name": "ada", "payload": {}}]}
    channels = {"signups": {"address": "user/signup", "messages": {"it": named("SignedUp", "messages")}}}
    description = asyncapi("3.0.0", channels, schemas={"User": obj()}, messages={"SignedUp": message})
    example = ("components", "messages", "SignedUp", "examples", 0, "payload")
    assert uses(description) == dict.fromkeys(["User", "SignedUp"], (("user/signup",), (("ada", example),)))


def test_each_alternative_of_a_version_2_operation_is_a_contract():
    messages = {"oneOf": [{"name": "On", "payload": STRING}, {"payload": INTEGER}]}
    found = uses(asyncapi("2.6.0", {"lights/state": {"publish": {"message": messages}}}))
    assert found == {"On": (("lights/state",), ()), "lights-state.publish": (("lights/state",), ())}


@pytest.mark.parametrize(
    "description",
    [
        asyncapi("2.6.0", messages={"M": {"schemaFormat": AVRO, "payload": {"type": "record"}}}),
        asyncapi(
            "2.6.0", messages={"M": {"traits": [{"schemaFormat": AVRO}], "payload": named("R")}}, schemas={"R": {}}
        ),
        asyncapi("3.0.0", messages={"M": {"payload": {"schemaFormat": AVRO, "schema": {"type": "record"}}}}),
        asyncapi("3.0.0", messages={"M": {"payload": named("R")}}, schemas={"R": {"schemaFormat": AVRO, "schema": {}}}),
    ],
)
def test_another_language_is_passed_over_with_one_warning(description):
    described = describe(source(description))
    assert described.schemas == []
    assert [warning.code for warning in described.warnings] == ["unread-payload"]


def test_a_wrapped_schema_is_in_the_dialect_of_its_format(project):
    wrapped = {"schemaFormat": "application/vnd.oai.openapi;version=3.0.0", "schema": STRING | {"nullable": True}}
    messages = {"M": {"payload": obj(a=named("Text"))}}
    project.write({"api.json": asyncapi("3.0.0", schemas={"Text": wrapped}, messages=messages)}).build()
    assert accepts("M", {"a": None})
    assert not accepts("M", {"a": 1})


def test_a_message_may_be_in_another_file():
    description = source(asyncapi("3.0.0", {"c": {"messages": {"Ping": {"$ref": "../m/ping.json"}}}}))
    files = {"m/ping.json": source({"payload": STRING})}
    (schema,) = describe(description, "api/api.json", files.get).schemas
    assert (schema.name, schema.file, schema.pointer) == ("Ping", "m/ping.json", "/payload")
    files.clear()
    assert "leads to no message" in describe(description, "api/api.json", files.get).warnings[0].message


def test_a_description_may_be_spread_over_files(project):
    channel = {"address": "pings", "messages": {"Ping": {"$ref": "ping.json"}}}
    files = {
        "api.json": asyncapi("3.0.0", {"c": {"$ref": "parts/channel.json"}}),
        "parts/channel.json": channel,
        "parts/ping.json": {"title": "Ping", "payload": obj(n=INTEGER | {"example": 7})},
    }
    page = project.write(files).build().page("Ping.html")
    assert "Used in pings" in page.text
    assert "7" in page.row("n").constraints
