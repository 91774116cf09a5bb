"""Seeded catalogs of any size. A contract has about 25 fields, two valid fixtures and a rejected one."""

import json
import random
from pathlib import Path

NOUNS = [
    "berth",
    "cargo",
    "crane",
    "crew",
    "dock",
    "draught",
    "fuel",
    "hold",
    "lane",
    "pilot",
    "quay",
    "tide",
    "tug",
    "wake",
]
VERBS = ["books", "clears", "counts", "follows", "holds", "leaves", "needs", "reaches"]


def sentence(rng):
    words = ["The", *rng.sample(NOUNS, 2), rng.choice(VERBS), "every", *rng.sample(NOUNS, rng.randint(2, 9))]
    words[-1] = f"`{words[-1]}`" if rng.random() < 0.2 else words[-1]
    return " ".join(words) + "."


def scalar(rng):
    limit, options = rng.randint(20, 3000), rng.sample(NOUNS, rng.randint(2, 8))
    return rng.choice(
        [
            *[({"type": "string", "minLength": 1, "maxLength": limit}, " ".join(options[:2]))] * 3,
            ({"type": "string", "pattern": f"^[a-z]{{1,{limit % 50 + 10}}}$"}, options[0]),
            ({"type": ["string", "null"], "format": "date-time"}, "2026-03-04T05:06:07Z"),
            *[({"type": "integer", "minimum": 0, "maximum": limit}, limit // 2)] * 2,
            ({"enum": options}, options[-1]),
            ({"type": "boolean", "default": False}, True),
        ]
    )


def record(rng, size, depth=0):
    """A schema, and a value that it accepts."""
    properties, value = {}, {}
    for name in (f"{rng.choice(NOUNS)}_{rng.choice(VERBS)}{number}" for number in range(size)):
        is_nested = depth < 2 and rng.random() < 0.15
        schema, sample = record(rng, rng.randint(2, 6), depth + 1) if is_nested else scalar(rng)
        if is_nested and rng.random() < 0.3:
            schema, sample = {"type": "array", "items": schema}, [sample]
        properties[name] = schema | ({"description": sentence(rng)} if rng.random() < 0.6 else {})
        value[name] = sample
    required = list(value)[: size // 3 + 1]
    return {"type": "object", "additionalProperties": False, "required": required, "properties": properties}, value


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2))


def write_catalog(root: Path, contracts, fields=None):
    """The first contract is `port0.c0`, and many others refer to it."""
    rng, entries = random.Random(contracts), []
    for number in range(contracts):
        name = f"port{number % 40}/c{number}"
        schema, value = record(rng, fields or rng.randint(4, 22))
        first, last = schema["required"][0], list(value)[-1]
        if number and rng.random() < 0.4:
            schema["properties"]["link"] = {"$ref": f"../{rng.choice(entries[:50])['schema']}"}
        if rng.random() < 0.2:
            schema |= {"if": {"required": [last]}, "then": {"required": [first]}}
        prose = f"{sentence(rng)} {sentence(rng)} {sentence(rng)} Since 1.1.0 there is {last.upper()}."
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"C{number}", "description": prose}
        write(root / f"schemas/{name}.v1.json", head | schema)
        fixtures = root / "schemas/fixtures" / name.replace("/", ".")
        write(fixtures / "valid/all.json", value)
        write(fixtures / "valid/least.json", {key: value[key] for key in schema["required"]})
        write(fixtures / "invalid/wrong.json", value | {first: [[]]})
        entries.append(
            {"id": fixtures.name, "version": "1.1.0", "schema": f"{name}.v1.json", "owner": f"team{number % 9}"}
        )
    write(root / "schemas/catalog.json", {"contracts": entries})
