"""Seeded repositories in the shapes that real ones have: every release is kept, and none is laid out for docgen."""

import copy
import random
from pathlib import Path

from .catalogs import record, sentence, write

DRAFT7 = "http://json-schema.org/draft-07/schema#"


def write_events(root: Path):
    """25 events with ten small releases each, as in a registry of messages."""
    rng = random.Random(25)
    for number in range(25):
        schema, value = record(rng, rng.randint(12, 22))
        schema |= {"$schema": DRAFT7, "title": f"Event {number}"}
        write(root / f"examples/event{number}/usual.json", value)
        for minor in reversed(range(10)):
            write(root / f"events/event{number}/1.{minor}.0.json", schema)
            schema = earlier_release(rng, schema)


def earlier_release(rng, schema):
    """It lacks the last field. One in five also asks for a field less, so that the next release breaks it."""
    schema = copy.deepcopy(schema)
    last, _ = schema["properties"].popitem()
    required = [name for name in schema["required"] if name != last]
    schema["required"] = required[:-1] if rng.random() < 0.2 else required
    return schema


def write_standard(root: Path):
    """One format of 200 definitions in six releases, with 60 examples of each, as a standards body keeps it."""
    rng = random.Random(200)
    definitions = {f"part{number}": record(rng, rng.randint(8, 16)) for number in range(200)}
    parts = {name: schema | {"description": sentence(rng)} for name, (schema, _) in definitions.items()}
    for minor in reversed(range(6)):
        lists = {name: {"type": "array", "items": {"$ref": f"#/definitions/{name}"}} for name in parts}
        schema = {"$schema": DRAFT7, "title": "Bill", "type": "object", "additionalProperties": False}
        write(root / f"schema/bill-1.{minor}.schema.json", schema | {"properties": lists, "definitions": parts})
        for number in range(60):
            example = {name: [fitted(definitions[name][1], parts[name])] for name in rng.sample(sorted(parts), 5)}
            write(root / f"tests/1.{minor}/valid-{number}.json", example)
        parts = dict(list(parts.items())[:-20])
        parts |= {name: earlier_release(rng, parts[name]) for name in rng.sample(sorted(parts), 20)}


def fitted(value, schema):
    return {name: member for name, member in value.items() if name in schema["properties"]}
