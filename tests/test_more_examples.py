"""A schema's own examples, generated ones, and captions."""

import json
import random
import re

import generators
import jsonschema_rs
import pytest
from support import INTEGER, NULL, STRING, catalog, obj, ref


def generated(project, schema=None, name="it"):
    """The generated examples of a page, by what follows their heading."""
    if schema is not None:
        project.write({f"{name}.json": schema}).build()
    found = re.findall(r"### Generated example:? ?(.*)\n\n```json\n((?s:.*?))```", project.page(f"{name}.md").source)
    return {label: json.loads(value) for label, value in found}


def test_a_schemas_own_examples_are_shown_if_they_are_valid(project):
    project.write({"it.json": obj(name=STRING) | {"examples": [{"name": "Weekly"}, {"name": 1717}]}})
    assert 'it.json:13: warning: it rejects the example "example 2"' in project.run("build").output
    text = project.page("it.html").text
    assert "From the examples in the schema." in text
    assert 'Valid: example 1 { "name": "Weekly" }' in text
    assert "1717" not in text
    assert "Generated example" not in text
    assert len(project.findings(code="failing-sample")) == 1


def test_a_generated_example_draws_on_examples_defaults_formats_and_names(project):
    fields = {
        "city": STRING | {"examples": ["Oslo"]},
        "size": INTEGER | {"default": 12},
        "at": STRING | {"format": "date"},
        "contactEmail": {"anyOf": [NULL, STRING]},
        "port": INTEGER,
        "cups": INTEGER | {"minimum": 20},
        "code": STRING | {"pattern": "^ord_[0-9a-f]{6}$"},
        "unit": STRING | {"description": "The unit, such as `kg`."},
        "fax": STRING | {"deprecated": True},
    }
    assert generated(project, obj(**fields)) == {
        "": {
            "city": "Oslo",
            "size": 12,
            "at": "2025-03-14",
            "contactEmail": "jane.doe@example.com",
            "port": 8080,
            "cups": 20,
            "code": "ord_1a2b3c",
            "unit": "kg",
        }
    }


def described(words):
    return STRING | {"description": words}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("new_email", STRING, "jane.roe@example.com"),
        ("endTime", STRING | {"format": "date-time"}, "2025-03-14T10:15:00Z"),
        ("avatar_url", STRING | {"format": "uri"}, "https://example.com/logo.png"),
        ("dockerImage", STRING, "acme/storefront:1.2.0"),
        ("payment_method", STRING, "card"),
        ("directories", {"items": STRING}, ["src"]),
        ("aliases", {"items": STRING}, ["my-alias"]),
        ("author", obj(name=STRING), {"name": "Jane Doe"}),
        ("force", {"type": "boolean"}, False),
        ("isEnabled", {"type": "boolean"}, True),
        ("locale", {"enum": ["ar", "en-GB"]}, "en-GB"),
        ("viewport", described("Its size, e.g. 1200x900."), "1200x900"),
        ("engine", described("One of `fast` or `safe`."), "fast"),
        ("engine", described("Which to use, e.g. when offline."), "my-engine"),
        ("feed", described("The URL of the feed."), "https://example.com/docs"),
        ("guild_id", STRING | {"pattern": "^(0|[1-9][0-9]*)$"}, "1596010991"),
        ("of", STRING | {"pattern": "^pkg:[a-zA-Z0-9.]+/[a-z_]+@[0-9]+-[0-9]+(-rc)?$"}, "pkg:acme/widget@1-2"),
        ("etag", STRING | {"minLength": 32}, "9f86d081884c7d659a2feaa0c55ad015"),
        ("headers", map_of(STRING), {"Accept": "application/json"}),
        ("envs", map_of(obj(port=INTEGER)), {"main": {"port": 8080}}),
        ("nothing", obj(), {}),
    ],
)
def test_a_generated_value_suits_its_field(project, name, field, value):
    assert generated(project, obj([name], **{name: field})) == {"": {name: value}}


def test_optional_fields_get_placeholders_only_while_the_example_is_bare(project):
    vague = {
        "widener": STRING,
        "hooks": map_of({}),
        "steps": {"items": obj()},
        "type": STRING,
        "fax": described("Deprecated: use email."),
    }
    known = {"city": STRING, "port": INTEGER, "cups": INTEGER | {"exclusiveMinimum": 20}}
    assert generated(project, obj(**vague, **known))[""] == {
        "widener": "my-widener",
        "city": "Lyon",
        "port": 8080,
        "cups": 21,
    }
    assert list(generated(project, obj(**vague, **known, email=STRING))[""]) == ["city", "port", "cups", "email"]


def test_a_union_at_the_root_gets_one_for_each_variant(project):
    variants = [obj(["kind"], kind={"const": name}, **{field: INTEGER}) for name, field in ("ax", "by")]
    assert list(generated(project, {"oneOf": variants}).values()) == [{"kind": "a", "x": 10}, {"kind": "b", "y": 10}]


def test_fields_that_exclude_each_other_are_not_both_shown(project):
    schema = obj(a=INTEGER, b=INTEGER, c=INTEGER) | {"not": {"required": ["a", "b"]}}
    assert generated(project, schema) == {"": {"a": 10, "c": 10}}


def test_a_large_or_recursive_schema_gets_a_short_example(project):
    node = obj(**{f"f{number}": INTEGER for number in range(200)})
    tree = obj(kids={"type": "array", "items": ref("tree")}, data=node)
    (value,) = generated(project, ref("tree") | {"$defs": {"tree": tree}}).values()
    assert 10 < len(json.dumps(value, indent=1).splitlines()) < 50


def test_none_is_shown_where_none_can_be_made(project):
    assert generated(project, INTEGER | {"minimum": 2, "maximum": 1}) == {}
    assert "Examples" not in project.page("it.html").text


def test_a_generated_example_holds_nothing_of_a_withheld_contract(project):
    secret = {"$ref": "secret.v1.json"}
    files = {"a.v1.json": obj(n=INTEGER, s=secret), "b.v1.json": obj(["s"], s=secret)}
    files["secret.v1.json"] = obj(["hush"], hush={"const": "hush_hush"})
    project.write(files | {"catalog.json": catalog("a", "b", ("secret", {"visibility": "internal"}))}).build()
    assert (generated(project, name="a"), generated(project, name="b")) == ({"": {"n": 10}}, {})


@pytest.mark.parametrize(
    "field",
    [
        {"anyOf": [{"$ref": "secret.v1.json"}, {"const": "b"}]},
        {"type": "object", "propertyNames": {"$ref": "secret.v1.json"}},
    ],
)
def test_a_generated_example_holds_no_listed_value_of_a_withheld_contract(project, field):
    files = {"a.v1.json": obj(n=INTEGER, s=field), "secret.v1.json": {"enum": ["hush"]}}
    project.write(files | {"catalog.json": catalog("a", ("secret", {"visibility": "internal"}))}).build()
    assert generated(project, name="a") == {"": {"n": 10}}


@pytest.mark.parametrize("seed", range(2))
def test_every_generated_example_is_valid(project, seed):
    rng = random.Random(seed)
    schemas = {f"s{number}": generators.schema(rng) for number in range(40)}
    project.write({f"{name}.json": schema for name, schema in schemas.items()}).build()
    shown = [(schema, value) for name, schema in schemas.items() for value in generated(project, name=name).values()]
    assert len(shown) > 25
    assert all(jsonschema_rs.is_valid(schema, value, validate_formats=True) for schema, value in shown)


ORDER = obj(closed=True, lines={"items": obj(closed=True, quantity=INTEGER | {"minimum": 1})}, note=STRING)


def captioned(project, value, because):
    caption = f"---\nbecause: {because}\n---\nNobody orders *nothing*.\n"
    return project.write({"it.json": ORDER, "fixtures/it/invalid/x.json": value, "fixtures/it/invalid/x.md": caption})


@pytest.mark.parametrize("because", ["quantity", "lines[].quantity", "lines[0].quantity", "[lines.quantity]"])
def test_a_caption_is_shown_and_may_name_the_field_at_fault(project, because):
    captioned(project, {"lines": [{"quantity": 0}]}, because).build()
    for suffix in (".html", ".md"):
        assert "Rejected: x Nobody orders nothing. lines[0].quantity must be" in project.page(f"it{suffix}").text


@pytest.mark.parametrize(
    ("value", "because", "complaint"),
    [
        ({"lines": [{"quantty": 0}]}, "quantity", "but it is rejected for another field: `lines[0].quantty`"),
        ({"lines": [{"quantity": 0}], "note": 1}, "quantity", "but it is rejected for another field: `note`"),
        ({"lines": [{"quantity": 0}]}, "[quantity, note]", "but nothing is wrong with `note`."),
        ({"note": 1}, "{a: b}", '"because" must be a field, or a list of fields'),
        ({"note": 1}, "note\nbecuase: note", 'did you mean "because"?'),
    ],
)
def test_a_fixture_that_is_rejected_by_accident_is_an_error(project, value, because, complaint):
    assert complaint in captioned(project, value, because).refusal()


@pytest.mark.parametrize("suffix", [".MD", ".markdown", ".Markdown"])
def test_a_caption_may_have_any_suffix_of_markdown(project, suffix):
    caption = f"fixtures/it/invalid/x{suffix}"
    project.write({"it.json": obj(a=STRING), "fixtures/it/invalid/x.json": {"a": 1}, caption: "No number."})
    assert "Rejected: x No number." in project.build().page("it.html").text
    assert "because of `b`" in project.write({caption: "---\nbecause: b\n---\n"}).refusal()
