"""What must hold for any schema."""

import json
import random
import re
from collections import Counter
from itertools import count

import generators
import jsonschema_rs
import pytest

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address
from docgen.catalog.settings import Settings
from docgen.compatibility.verdict import compare
from docgen.compatibility.version import Version


def plant(schema):
    """Gives each subschema a rule that can be recognised, and returns the marks."""
    numbers, marks = count(), []
    for node in generators.subschemas(schema):
        # Only a string can fail a pattern, so beside `not` there is no array for `contains` to ask anything of.
        if "not" in node:
            node.pop("contains", None)
        # A closed object makes the rules of its siblings' fields idle, and idle rules are rightly left out.
        if node.get("additionalProperties") is False:
            del node["additionalProperties"]
        # So is a subschema that accepts nothing, because its types and values contradict each other.
        for keyword in ("type", "const", "enum"):
            node.pop(keyword, None)
        node["pattern"] = f"^mark{next(numbers)}x"
        marks.append(node["pattern"][1:])
    return marks


@pytest.mark.parametrize("seed", range(4))
def test_every_rule_reaches_the_page(project, seed):
    rng = random.Random(seed)
    schemas = {f"s{number}": generators.schema(rng) for number in range(25)}
    marks = {name: plant(schema) for name, schema in schemas.items()}
    project.write({f"{name}.json": schema for name, schema in schemas.items()}).build()
    for name in schemas:
        for suffix in (".html", ".md"):
            assert set(re.findall(r"mark\d+x", project.page(name + suffix).text)) == set(marks[name]), name


@pytest.mark.parametrize("seed", range(4))
def test_every_rejection_and_every_link_leads_to_something_that_exists(project, seed):
    rng, rejected = random.Random(seed), {}
    for name in (f"s{number}" for number in range(25)):
        schema = generators.schema(rng)
        values = [generators.value(rng, 3) for _ in range(12)]
        rejected[name] = {
            f"v{n}": value
            for n, value in enumerate(values)
            if not jsonschema_rs.is_valid(schema, value, validate_formats=True)
        }
        project.write({f"{name}.json": schema})
        project.write(
            {f"fixtures/{name}/invalid/{file}.json": json.dumps(value) for file, value in rejected[name].items()}
        )
    project.build()
    for name, examples in rejected.items():
        page, markdown = project.page(f"{name}.html"), project.page(f"{name}.md")
        assert len(page.ids) == len(set(page.ids))
        assert {address.partition("#")[2] for _, address in page.links + markdown.links if "#" in address} <= set(
            page.ids
        )
        assert set(re.findall(r"### Rejected: (\w+)\n\n- \[.*?\]\(s\d+\.html#", markdown.source)) == set(examples)


def compared(project, old, new):
    """The outcome, and a validator for each version."""
    project.write({"old.json": old, "new.json": new})
    catalog = Catalog(Settings())
    outcome = compare(Version(catalog, Address("old.json")), Version(catalog, Address("new.json")), "backward")
    return outcome, *(jsonschema_rs.validator_for(schema, validate_formats=True) for schema in (old, new))


def without(value, names):
    if isinstance(value, dict):
        return {name: without(member, names) for name, member in value.items() if name not in names}
    return [without(item, names) for item in value] if isinstance(value, list) else value


def declared(schema):
    return Counter(name for node in generators.subschemas(schema) for name in node.get("properties", ()))


@pytest.mark.parametrize("seed", range(4))
def test_no_value_refutes_a_compatible_and_every_witness_holds(project, seed):
    rng, verdicts = random.Random(seed), []
    for _ in range(60):
        old = generators.schema(rng) if rng.random() < 0.3 else generators.subschema(rng, 2, ())
        new = generators.edited(rng, old)
        outcome, before, after = compared(project, old, new)
        verdicts.append(outcome.verdict)
        if outcome.witness:
            assert before.is_valid(outcome.witness.value)
            assert not after.is_valid(outcome.witness.value)
            assert outcome.breaking or any(change.remark for change in outcome.changes)
        elif outcome.verdict == "compatible":
            added = declared(new) - declared(old)
            values = (without(generators.value(rng, 3), added) for _ in range(200))
            assert not [value for value in values if before.is_valid(value) and not after.is_valid(value)], (old, new)
    assert verdicts.count("breaking") > 5
    assert verdicts.count("undecided") < 4


@pytest.mark.parametrize("seed", range(4))
def test_a_new_field_is_excused_only_if_the_old_version_was_blind_to_it(project, seed):
    """The validator is the oracle: a rule reached the name if the field's value could sway the old verdict."""
    rng, excused, broken = random.Random(seed), 0, 0
    for _ in range(60):
        old, new, with_field = generators.with_new_field(rng)
        outcome, before, after = compared(project, old, new)
        values = [with_field(field) for field in ("a", 1, None, [])]
        accepted = [value for value in values if before.is_valid(value)]
        if all(map(after.is_valid, accepted)):
            continue
        if len(accepted) < len(values):
            assert outcome.verdict == "breaking", (old, new)
            broken += 1
        else:
            excused += outcome.verdict == "compatible"
    assert min(excused, broken) > 5
