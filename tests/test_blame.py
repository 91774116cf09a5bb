"""One fault gives one reason, which names its own field and no false way out."""

import copy
import random

import pytest
from support import DRAFT7, INTEGER, STRING, obj

import docgen


def said(project, schema, value):
    project.write({"a.json": schema})
    return [error.message for error in docgen.load().validate("a", value).errors]


def when(test, then, otherwise=None):
    return {"if": test, "then": then} | ({} if otherwise is None else {"else": otherwise})


def kind(name, **fields):
    return obj(["kind"], kind={"const": name}, **fields)


CASES = {
    "sound fields are not unevaluated": (
        {"allOf": [obj(topic=STRING, tries=INTEGER)], "unevaluatedProperties": False},
        {"topic": "a", "tries": "x", "zz": 1},
        ['`tries` must be an integer, but is `"x"`.', "`zz` is not an allowed field."],
    ),
    "sound items are not unevaluated": (
        {"allOf": [{"prefixItems": [STRING, INTEGER]}], "unevaluatedItems": False},
        ["a", "x"],
        ['`[1]` must be an integer, but is `"x"`.'],
    ),
    "a condition that is no way out": (
        when(kind("a"), obj(closed=True, kind={}), obj(closed=True, kind={}, n=INTEGER)),
        {"kind": "b", "zz": 1},
        ["`zz` is not an allowed field."],
    ),
    "a wrong type among listed values": (
        obj(mode=STRING | {"enum": ["on", "off"]}),
        {"mode": 1},
        ['`mode` must be `"on"` or `"off"`, but is `1`.'],
    ),
    "a rule that hangs on the faulty field": (
        obj(mode=STRING) | when(obj(mode={"const": "menu"}), {}, {"properties": {"header": False}}),
        {"mode": 1, "header": True},
        ["`mode` must be a string, but is `1`."],
    ),
    "every way out of a dependency": (
        {"$schema": DRAFT7}
        | {
            "dependencies": {"roll": {"anyOf": [{"required": ["version"]}, {"properties": {"roll": {"const": "max"}}}]}}
        },
        {"roll": "patch"},
        [
            "The value fits none of its alternatives when `roll` is present: `version` is required; "
            'or `roll` must be `"max"`, but is `"patch"`.'
        ],
    ),
    "variants that each lack one field": (
        {"oneOf": [obj(["env"], env=STRING), obj(["text"], text=STRING)]},
        {},
        ["The value must have `env` or `text`."],
    ),
    "a listed value beside a pattern": (
        {"anyOf": [{"const": "bun"}, STRING | {"pattern": "@"}]},
        "npm",
        ['The value must match `@`, or be `"bun"`, but is `"npm"`.'],
    ),
    "a name against a pattern": (
        {"patternProperties": {"^x+$": STRING}, "additionalProperties": False},
        {"A": "a"},
        ["`A` is not an allowed field: a name must match `^x+$`."],
    ),
    "an unknown field in an array of objects": (
        {"oneOf": [{"type": "array", "items": STRING}, {"type": "array", "items": obj(closed=True)}]},
        [{"zz": 1}],
        ["`[0].zz` is not an allowed field."],
    ),
    "a variant that does not know the discriminator": (
        {"oneOf": [obj(closed=True, old=STRING), kind("new", size=INTEGER)]},
        {"kind": 1, "size": 2},
        ['`kind` must be `"new"`, but is `1`.'],
    ),
    "the values of a union within a union": (
        {"oneOf": [{"oneOf": [kind("a"), kind("b")]}, kind("c")]},
        {"kind": "d"},
        ['`kind` must be `"a"`, `"b"` or `"c"`, but is `"d"`.'],
    ),
    "fields that a `not` forbids": (
        when(kind("a"), {"not": {"anyOf": [{"required": ["x"]}, {"required": ["y"]}]}}),
        {"kind": "a", "y": 1},
        ['`y` is not allowed when `kind` is `"a"`.'],
    ),
    "a value that a `not` forbids": ({"not": kind("a")}, {"kind": "a"}, ['`kind` must not be `"a"`.']),
    "a field that nothing satisfies": (obj(x={"not": {}}), {"x": True}, ["`x` is not allowed."]),
    "fields of two variants, beside a third that is no object": (
        {"oneOf": [STRING, obj(closed=True, file=STRING), obj(closed=True, server=STRING)]},
        {"file": "a", "server": "b"},
        ["The value must not have `file` and `server` together."],
    ),
    "an empty string": (
        STRING | {"minLength": 1, "pattern": "[a-z]"},
        "",
        ["The value must have at least 1 character, but has 0."],
    ),
    "a field that only another variant takes": (
        {"oneOf": [obj(["host"], True, host=STRING, port=INTEGER), obj(["serial"], True, serial=STRING)]},
        {"host": "a", "port": 1, "serial": "b"},
        ["`serial` is not an allowed field in the variant with host."],
    ),
    "a field that no variant takes": (
        {"oneOf": [obj(["host"], True, host=STRING), obj(["serial"], True, serial=STRING)]},
        {"host": "a", "zz": "b"},
        ["`zz` is not an allowed field."],
    ),
    "a fault deep inside the kind of object that a condition picks": (
        when(kind("a"), obj(closed=True, kind={}, p=obj(q=obj(r=STRING)))),
        {"kind": "a", "p": {"q": {"r": 1}}},
        ["`p.q.r` must be a string, but is `1`."],
    ),
    "a fault deep inside what a condition narrows": (
        when(kind("a"), obj(p=obj(q=obj(r=STRING)))),
        {"kind": "a", "p": {"q": {"r": 1}}},
        ['`p.q.r` must be a string when `kind` is `"a"`, but is `1`.'],
    ),
    "variants that are conditions": (
        {"oneOf": [when(kind("a"), obj(size=INTEGER), False), obj(kind={"not": {"const": "a"}})]},
        {"kind": "a", "size": "x"},
        ['`size` must be an integer when `kind` is `"a"`, but is `"x"`.'],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_reasons(project, name):
    schema, value, reasons = CASES[name]
    assert sorted(said(project, schema, value)) == reasons


def tree(rng, depth):
    """A schema of nested objects, arrays, unions and conditions, a valid value, and the places of its strings."""
    if depth == 0:
        return rng.choice([STRING, STRING | {"enum": ["a", "b"]}, STRING | {"minLength": 1}]), "a", [()]
    inner = {name: tree(rng, rng.randrange(depth)) for name in rng.sample("pqrs", 2)}
    fields = {name: schema for name, (schema, _, _) in inner.items()}
    value = {"kind": "k"} | {name: value for name, (_, value, _) in inner.items()}
    places = [(name, *place) for name, (_, _, places) in inner.items() for place in places]
    own = kind("k", **fields)
    schema = rng.choice(
        [
            own,
            {"oneOf": [kind("j", p=INTEGER), own, STRING]},
            {"anyOf": [{"type": "null"}, own | {"additionalProperties": False}]},
            {"allOf": [own], "unevaluatedProperties": False},
            when(kind("k"), own, obj(closed=True)),
        ]
    )
    if rng.random() < 0.3:
        return {"type": "array", "items": schema}, [value], [(0, *place) for place in places]
    return schema, value, places


@pytest.mark.parametrize("seed", range(3))
def test_one_planted_fault_is_blamed_on_its_own_field(project, seed):
    rng = random.Random(seed)
    trees = {f"s{number}": tree(rng, 4) for number in range(20)}
    project.write({f"{name}.json": schema for name, (schema, _, _) in trees.items()})
    contracts = docgen.load()
    for name, (_, value, places) in trees.items():
        assert contracts.validate(name, value).valid
        for place in places:
            spoilt = holder = copy.deepcopy(value)
            for step in place[:-1]:
                holder = holder[step]
            holder[place[-1]] = 17
            assert [error.pointer for error in contracts.validate(name, spoilt).errors] == [place]


def described(words, **fields):
    return obj(**fields) | {"description": words}


def test_ordinary_capitals_are_no_links(project):
    author = obj(url=STRING | {"description": "The URL of the author."}, error=STRING)
    fields = {
        "repository": STRING | {"description": "URL of the repository. REQUIRED. An ERROR if empty."},
        "csi": obj(name=STRING | {"description": "Of the CSI driver."}),
        "mode": {"enum": ["AUTHOR"], "description": "AUTHOR by default."},
        "api_key": STRING | {"description": "Read from API_KEY."},
    }
    page = project.page_of(obj(author=author, url=STRING, required=(), **fields))
    assert [page.link(word) for word in ("URL", "REQUIRED", "ERROR", "AUTHOR", "API_KEY", "CSI")] == [None] * 6


def test_a_contracts_description_names_its_top_level_fields(project):
    assert project.page_of(described("Read TYPE first.", type=STRING)).link("TYPE") == "#field-type"


def test_an_author_who_writes_fields_in_capitals_gets_links_for_doubtful_words_too(project):
    page = project.page_of(
        described("The OWNER and ID, by NAME, but not the site URL.", id=STRING, url=STRING, owner=obj(name=STRING))
    )
    links = [page.link(word) for word in ("OWNER", "ID", "NAME", "URL")]
    assert links == ["#field-owner", "#field-id", "#field-owner.name", None]
