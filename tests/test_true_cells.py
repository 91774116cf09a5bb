"""For random schemas and values, what the cells and the rules say agrees with the validator."""

import random

import generators
import jsonschema_rs
import pytest

from docgen import paths
from docgen.catalog.catalog import Catalog
from docgen.catalog.settings import Settings
from docgen.tables.outline import Outline
from docgen.values import identity, type_of
from docgen.wording.inlining import InliningPolicy
from docgen.wording.schema_constraints import Constraints
from docgen.wording.text import plain

NAMES = ("a", "b", "kind")
VALUES = ("x", "y", 1)


def policies(project, schemas):
    project.write({f"s{number}.json": schema for number, schema in enumerate(schemas)})
    catalog = Catalog(Settings())
    for number in range(len(schemas)):
        yield InliningPolicy(catalog, catalog.registry.schema(catalog.named(f"s{number}").address))


def logic(rng, depth=3):
    """A schema about which fields an object has, and which of a few values."""
    if depth == 0 or rng.random() < 0.15:
        required = {"required": rng.sample(NAMES, rng.randint(1, 2))}
        listed = {
            "properties": {rng.choice(NAMES): rng.choice([{"enum": rng.sample(VALUES, 2)}, {"const": "x"}, False])}
        }
        return rng.choice([required, required, listed, listed | required])
    inner = [logic(rng, depth - 1) for _ in range(3)]
    return rng.choice(
        [
            {rng.choice(("allOf", "anyOf", "oneOf")): inner[: rng.randint(2, 3)]},
            {"not": inner[0]},
            {"if": inner[0], rng.choice(("then", "else")): inner[1]},
            {"if": inner[0], "then": inner[1], "else": inner[2]},
            {"dependentSchemas": {rng.choice(NAMES): inner[0]}},
        ]
    )


def record(rng):
    return {name: rng.choice(VALUES) for name in NAMES if rng.random() < 0.6}


def holds(constraint, value):
    if constraint.optional and constraint.optional not in value:
        return True
    if constraint.options:
        matches = sum(all(holds(each, value) for each in option) for option in constraint.options)
        verdict = matches == 1 if constraint.is_exclusive else matches > 0
    elif constraint.values:
        verdict = constraint.path in value and value[constraint.path] in constraint.values
    elif constraint.verb == "have":
        named = [span.text in value for span in constraint.rest if not isinstance(span, str)]
        verdict = sum(named) in ((0, 1) if constraint.rest[0] == "at most one of " else (0, len(named)))
    else:
        verdict = not constraint.path or constraint.path in value
    return verdict != constraint.is_negated


@pytest.mark.parametrize("seed", range(3))
def test_simplified_logic_means_what_the_schema_does(project, seed):
    rng = random.Random(seed)
    schemas = [logic(rng) for _ in range(150)]
    for schema, policy in zip(schemas, policies(project, schemas), strict=True):
        constraints = Constraints(policy).of([policy.root], "")
        validator = jsonschema_rs.validator_for(schema)
        for value in (record(rng) for _ in range(30)):
            assert all(holds(each, value) for each in constraints) == validator.is_valid(value), (schema, value)


@pytest.mark.parametrize("seed", range(3))
def test_a_valid_value_has_each_field_whose_required_cell_applies(project, seed):
    rng = random.Random(seed)
    fields = {"properties": {name: {"enum": list(VALUES)} for name in NAMES}}
    schemas = [fields | {"allOf": [logic(rng, 2), logic(rng, 2)]} for _ in range(150)]
    checked = 0
    for schema, policy in zip(schemas, policies(project, schemas), strict=True):
        rows = [row for row in Outline(policy).main.head.rows if not row.label]
        for value in filter(jsonschema_rs.validator_for(schema).is_valid, (record(rng) for _ in range(30))):
            for row in rows:
                cases = [condition.facts for condition in row.conditions if condition.facts]
                if row.is_required or any(all(holds(fact, value) for fact in facts) for facts in cases):
                    assert row.name in value, (schema, value)
                    checked += 1
    assert checked > 500


def admits(row, value):
    """Whether the Type cell allows the value. A link or a warning promises nothing here."""
    cell = plain(row.type)
    if cell == "any" or "(type not enforced)" in cell or not all(isinstance(span, str) for span in row.type):
        return True
    words = (
        cell.replace("map", "object").replace("number", "number integer").replace("(", " ").replace(")", " ").split()
    )
    variants = [inner for inner in row.descendants() if inner.label]
    listed = [identity(each) for shown in (row, *variants) for values in shown.listed_values for each in values]
    return type_of(value) in words or ("enum" in words and identity(value) in listed)


@pytest.mark.parametrize("seed", range(3))
def test_a_valid_value_agrees_with_the_type_and_required_cells(project, seed):
    rng = random.Random(seed)
    schemas = [generators.schema(rng) for _ in range(100)]
    checked = 0
    for schema, policy in zip(schemas, policies(project, schemas), strict=True):
        head = Outline(policy).main.head
        validator = jsonschema_rs.validator_for(schema, validate_formats=True)
        for value in filter(validator.is_valid, (generators.value(rng, 3) for _ in range(60))):
            checked += check(head, "", value, schema)
    assert checked > 500


def check(row, path, value, schema):
    """Goes down the rows that lie under no heading, and counts them."""
    assert admits(row, value), (schema, path, value)
    checked = 1
    for inner in row.rows if isinstance(value, dict) else ():
        if inner.label or inner.name is None or inner.path != paths.field(path, inner.name):
            continue
        if inner.name in value:
            checked += check(inner, inner.path, value[inner.name], schema)
        else:
            assert not inner.is_required, (schema, inner.path, value)
    return checked


def test_only_a_string_can_fail_to_match_a_pattern(project):
    assert project.page_of({"properties": {"x": {"not": {"pattern": "^a"}}}}).row("x").type == "string"
