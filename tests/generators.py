"""Seeded schemas, edits and values. They share a few names and numbers, so that values often sit on a rule's edge."""

import copy

NAMES = ("a", "b", "kind", "c.d")
SCALARS = (None, True, False, 0, 1, 2, 3, 4, 5, -1, 2.5, "", "a", "b", "ab", "abc", "abcd", "B7", "2020-01-01")
TYPES = ("string", "integer", "number", "boolean", "null", "array", "object")
PATTERNS = ("^a", "b$", "^[a-z]+$", "[0-9]")


def value(rng, depth=2):
    roll = rng.random()
    if depth and roll < 0.5:
        return {name: value(rng, depth - 1) for name in (*NAMES, "other") if rng.random() < 0.4}
    if depth and roll < 0.65:
        return [value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(SCALARS)


def keyword(rng, depth, refs):
    """One or two keywords that belong together."""

    def sub():
        return subschema(rng, depth - 1, refs)

    def same_value():
        return subschema(rng, depth - 1, ())

    simple = [
        lambda: {"type": rng.choice(TYPES)},
        lambda: {"type": rng.sample(TYPES, 2)},
        lambda: {"enum": rng.sample(SCALARS[3:], 3)},
        lambda: {"const": rng.choice(SCALARS)},
        lambda: {rng.choice(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")): rng.randint(0, 4)},
        lambda: {rng.choice(("min", "max")) + rng.choice(("Length", "Items", "Properties")): rng.randint(1, 3)},
        lambda: {"multipleOf": rng.randint(2, 3)},
        lambda: {"pattern": rng.choice(PATTERNS)},
        lambda: {"format": "date"},
        lambda: {"uniqueItems": True},
        lambda: {"required": rng.sample(NAMES, rng.randint(1, 2))},
        lambda: {"dependentRequired": {rng.choice(NAMES): [rng.choice(NAMES)]}},
        lambda: {"additionalProperties": False},
    ]
    nested = [
        *[lambda: {"properties": {name: sub() for name in rng.sample(NAMES, rng.randint(1, 3))}}] * 8,
        lambda: {"items": sub()},
        lambda: {"prefixItems": [sub(), sub()]},
        lambda: {"contains": sub()},
        lambda: {"additionalProperties": sub()},
        lambda: {"patternProperties": {rng.choice(PATTERNS): sub()}},
        lambda: {"propertyNames": {"maxLength": rng.randint(1, 4)}},
        lambda: {"unevaluatedProperties": rng.choice((False, {"type": "string"}))},
        lambda: {"not": same_value()},
        lambda: {"if": same_value(), rng.choice(("then", "else")): same_value()},
        lambda: {"dependentSchemas": {rng.choice(NAMES): same_value()}},
        *[lambda: {rng.choice(("allOf", "anyOf", "oneOf")): [same_value() for _ in range(rng.randint(1, 3))]}] * 3,
        lambda: {"anyOf": [same_value(), {"type": "null"}]},
    ]
    return rng.choice(simple + nested if depth > 0 else simple)()


def subschema(rng, depth, refs):
    found = {"$ref": rng.choice(refs)} if refs and rng.random() < 0.2 else {}
    for _ in range(rng.randint(0 if found else 1, 3)):
        found |= keyword(rng, depth, refs)
    return found


def schema(rng):
    refs = ("#/$defs/one", "#/$defs/two", "#")
    root = {"properties": {name: subschema(rng, 2, refs) for name in rng.sample(NAMES, 2)}} | subschema(rng, 3, ())
    return root | {"$defs": {"one": subschema(rng, 2, ()), "two": {"properties": {"b": subschema(rng, 1, refs)}}}}


def subschemas(node):
    if isinstance(node, dict):
        yield node
        for word, inner in node.items():
            if word in ("properties", "patternProperties", "dependentSchemas", "$defs"):
                inner = list(inner.values())
            elif word == "dependentRequired":
                continue
            for each in inner if isinstance(inner, list) else [inner]:
                yield from subschemas(each)


def edited(rng, old):
    new = copy.deepcopy(old)
    node = rng.choice(list(subschemas(new)))
    if (words := [word for word in node if word != "$defs"]) and rng.random() < 0.5:
        del node[rng.choice(words)]
    else:
        node |= keyword(rng, 1, ())
    return new


def with_new_field(rng):
    """Two versions, of which the second declares one more field, and a function that puts a value in its object.

    The object stands in a field, in an array or at the root, and some other rule may have a say about it.
    """
    name = rng.choice(NAMES)
    of_field = {"type": rng.choice(("string", "integer"))}
    of_object = rng.choice(
        (
            {"properties": {rng.choice(NAMES): of_field}},
            {"patternProperties": {rng.choice(PATTERNS): of_field}},
            {"additionalProperties": of_field},
            {"unevaluatedProperties": of_field},
            {"propertyNames": {"enum": [name]}},
            {"enum": [{name: "a"}, {name: 1}, {}]},
            {"anyOf": [{"additionalProperties": of_field}, {"maxProperties": 0}]},
        )
    )
    holder, others, place = rng.choice(
        (
            (lambda it: it, [of_object], lambda it: it),
            (
                lambda it: {"properties": {"p": it}},
                [
                    {"properties": {rng.choice("pq"): of_object}},
                    {"patternProperties": {rng.choice("pq"): of_object}},
                    {"additionalProperties": of_object},
                    {"const": {"p": {name: "a"}}},
                ],
                lambda it: {"p": it},
            ),
            (
                lambda it: {"items": it},
                [{"contains": of_object}, {"prefixItems": [of_object]}, {"items": of_object}],
                lambda it: [it],
            ),
        )
    )
    other = rng.choice(others)
    declared = {"properties": {name: {"type": rng.choice(("string", "integer", "null"))}}}
    old, new = ({"allOf": [holder({"type": "object"} | fields), other]} for fields in ({}, declared))
    return old, new, lambda field: place({name: field})
