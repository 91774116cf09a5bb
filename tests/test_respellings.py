"""Another spelling of the same rules is no change, and an edit that comes with it is named alone."""

from itertools import permutations

import pytest
from support import INTEGER, NULL, STRING, obj, ref
from test_diff import judged
from test_gate_layouts import gate
from test_union_changes import changes

OBJECT = {"type": "object"}
BOOLEAN = {"type": "boolean"}
DOG = obj(["kind"], kind={"const": "dog"}, bark=BOOLEAN)


def any_of(*branches):
    return {"anyOf": list(branches)}


def one_of(*branches):
    return {"oneOf": list(branches)}


def untyped(schema):
    return {keyword: argument for keyword, argument in schema.items() if keyword != "type"}


def when(kinds, **then):
    return {"if": {"properties": {"kind": {"enum": kinds}}}, "then": then}


def case(kind, then):
    return when([kind]) | {"then": then}


def has(*names):
    return {"required": list(names)}


def spellings(longest):
    name = STRING | {"maxLength": longest}
    named = obj(name=name)
    cat = obj(["kind"], kind={"const": "cat"}, name=name)
    a, b, c = ({"const": letter} for letter in "abc")
    tagged = obj(["kind"], kind=STRING, name=STRING, age=INTEGER)
    names = {"properties": {"name": name}}
    pets = obj(["kind"], kind={"enum": ["cat", "dog"]})
    is_cat = {"properties": {"kind": {"const": "cat"}}}
    return {
        "variants as cases": [
            one_of(cat, DOG),
            pets | {"allOf": [case("cat", cat), case("dog", DOG)]},
            pets | {"allOf": [when(["cat"], **names), when(["dog"], properties={"bark": BOOLEAN})]},
            pets | case("cat", cat) | {"else": case("dog", DOG)},
        ],
        "last variant as else": [one_of(cat, DOG), obj(["kind"]) | case("cat", cat) | {"else": DOG}],
        "variant with no case": [one_of(cat, obj(["kind"], kind={"const": "dog"})), pets | when(["cat"], **names)],
        "cases in a variant": [
            any_of(STRING, one_of(cat, DOG), obj(["id"], closed=True, id=STRING)),
            any_of(STRING, pets | case("cat", cat) | {"else": DOG}, obj(["id"], closed=True, id=STRING)),
        ],
        "type of an inner union": [
            any_of(STRING, one_of(cat, DOG), obj(["id"], closed=True, id=STRING)),
            any_of(STRING, OBJECT | one_of(untyped(cat), untyped(DOG)), obj(["id"], closed=True, id=STRING)),
        ],
        "type of the only objects": [
            any_of(STRING, one_of(cat, DOG)),
            any_of(STRING, OBJECT | one_of(untyped(cat), untyped(DOG))),
        ],
        "list beside a pattern": [
            obj(name=name, os=any_of({"enum": ["a", "b"]}, STRING | {"pattern": "^x"})),
            obj(name=name, os=any_of(a, b, STRING | {"pattern": "^x"})),
        ],
        "types as cases": [any_of(name, INTEGER), {"if": STRING, "then": name, "else": INTEGER}],
        "negated test": [
            tagged | {"if": is_cat, "then": names},
            tagged | {"if": {"not": is_cat}, "else": names},
            tagged | any_of({"not": is_cat}, names),
        ],
        "negated tag": [pets | case("cat", names), pets | {"if": {"not": is_cat}, "else": names}],
        "presence": [
            named | any_of(has("a"), has("b")),
            named | {"if": {"not": has("a")}, "then": has("b")},
            untyped(named) | any_of(OBJECT | has("a"), OBJECT | has("b")),
        ],
        "hoisted name": [
            named | has("name") | any_of(has("a"), has("b")),
            named | any_of(has("name", "a"), has("name", "b")),
        ],
        "dependency": [
            named | {"dependentRequired": {"name": ["a"]}},
            named | {"if": has("name"), "then": has("a")},
            named | {"dependentSchemas": {"name": OBJECT | has("a")}},
        ],
        "ban": [named | {"not": any_of(has("a"), has("b"))}, named | {"allOf": [{"not": has("a")}, {"not": has("b")}]}],
        "nullable": [name | {"type": ["string", "null"]}, any_of(name, NULL), any_of(name, {"const": None})],
        "types beside variants": [
            any_of(cat, DOG, STRING, NULL),
            any_of(cat, DOG, {"type": ["string", "null"]}),
            any_of(one_of(cat, DOG), STRING, NULL),
        ],
        "tagged": [one_of(cat, DOG), any_of(DOG, cat), OBJECT | one_of(untyped(cat), untyped(DOG))],
        "nested": [any_of(cat, DOG, obj(["kind"], kind=a)), any_of(one_of(cat, DOG), obj(["kind"], kind=a))],
        "shared field": [
            one_of(obj(["kind", "name"], kind=a, name=name), obj(["kind", "name"], kind=b, name=name)),
            obj(["name"], name=name) | one_of(obj(["kind"], kind=a), obj(["kind"], kind=b)),
        ],
        "split list": [
            any_of({"enum": ["a", "b", "c"]}, named),
            one_of(a, named, b, c),
            any_of(any_of(a, b), c, named),
        ],
        "boolean": [obj(name=name, on=BOOLEAN), obj(name=name, on={"enum": [True, False]})],
        "closed": [named | {"additionalProperties": False}, {"allOf": [named], "unevaluatedProperties": False}],
        "closed variants": [
            one_of(cat | {"additionalProperties": False}, DOG | {"additionalProperties": False}),
            one_of(cat, DOG) | {"unevaluatedProperties": False},
        ],
        "idle bound": [named, named | {"minProperties": 0}],
        "split case": [
            tagged | when(["a"], required=["age"], **names),
            tagged | {"allOf": [when(["a"], required=["age"]), when(["a"], **names)]},
        ],
    }


@pytest.mark.parametrize("family", spellings(9))
def test_only_the_edit_is_named(project, family):
    before = spellings(9)[family]
    after = spellings(5)[family]
    for old, new in permutations(range(len(before)), 2):
        assert changes(project, before[old], before[new]) == []
        found = judged(project, before[old], after[new])[1]
        assert found
        for message, is_breaking in found.items():
            assert "is tightened from `maxLength 9` to `maxLength 5`" in message
            assert is_breaking


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            any_of({"enum": ["a"]}, OBJECT),
            {"enum": ["a"]},
            {"The value changes type from `string | object` to `string`.": True},
        ),
        (
            obj(a=STRING, b=STRING),
            obj(a=STRING | {"maxLength": 1}, b={"type": ["string", "null"]}),
            {"`a` gains `maxLength 1`.": True, "`b` changes type from `string` to `string | null`.": False},
        ),
        (
            obj(["kind"], id={"type": ["string", "integer"]}),
            obj(["kind"], id={"type": ["string", "integer"]}) | when(["a"], properties={"id": STRING}),
            {'`id` changes type from `string | integer` to `string` (when `kind` is `"a"`).': True},
        ),
        (
            obj(["kind"]) | when(["a"], required=["id"]),
            obj(["kind"]) | when(["a", "b"], required=["id"]),
            {'The value has a changed rule: when `kind` is `"a"` or `"b"`.': True},
        ),
        (
            OBJECT | {"patternProperties": {".*": STRING}, "additionalProperties": False},
            OBJECT | {"additionalProperties": STRING},
            {"The value no longer has a rule for fields named like `.*`.": False},
        ),
        (
            OBJECT | {"patternProperties": {"^.*": STRING}, "additionalProperties": False},
            OBJECT | {"additionalProperties": STRING},
            {"The value no longer has a rule for fields named like `^.*`.": False},
        ),
        (
            any_of(any_of(has("a"), has("b")), NULL),
            any_of(OBJECT | any_of(has("a"), has("b")), NULL),
            {"The value changes type from `any` to `object | null`.": True},
        ),
        (
            any_of({"properties": {"a": STRING}}, {"properties": {"b": STRING}}),
            OBJECT | any_of({"properties": {"a": STRING}}, {"properties": {"b": STRING}}),
            {"The value changes type from `any` to `object`.": True},
        ),
        (
            one_of(DOG, obj(["kind"], kind={"const": "cat"})),
            obj(["kind"], kind={"enum": ["cat", "dog"]})
            | when(["dog"], required=["bark"], properties={"bark": BOOLEAN}),
            {'`bark` is now required (variant kind = "dog").': True},
        ),
        (
            one_of(DOG, obj(["kind"], kind={"const": "cat"})),
            obj(["kind"], kind={"enum": ["cat", "dog", "eel"]}) | when(["dog"], properties={"bark": BOOLEAN}),
            {'`kind` now also allows `"eel"` (variant kind = "cat" or "eel"). Readers must prepare for this.': False},
        ),
        (
            any_of(STRING, obj(a=STRING), OBJECT),
            any_of(STRING, obj(a=STRING | {"minLength": 1}), OBJECT),
            {"`a` gains `minLength 1` (variant with optional a).": False},
        ),
        (
            one_of(*(obj(["kind"], kind={"const": kind}, id=STRING) for kind in "ab")),
            one_of(*(obj(["kind", "id"], kind={"const": kind}, id=STRING) for kind in "ab")),
            {'`id` is now required (variant kind = "a"; kind = "b").': True},
        ),
        (
            obj(["kind"]),
            obj(["kind"]) | {"allOf": [when(["a"], required=["id"]), when(["b"], required=["id"])]},
            {'`id` is now required (when `kind` is `"a"`; when `kind` is `"b"`).': True},
        ),
    ],
)
def test_a_change_is_told_as_a_value_meets_it(project, old, new, expected):
    assert judged(project, old, new)[1] == expected


def test_a_respelt_definition_is_no_change_at_any_of_its_fields(project):
    def release(definition):
        return obj(**{f"field{n}": ref("it") for n in range(12)}) | {"$defs": {"it": definition}}

    assert changes(project, release(STRING), release({"not": {"not": STRING}})) == []
    has_neither = {"allOf": [{"not": has("a")}, {"not": has("b")}]}
    assert changes(project, release(any_of(has("a"), has("b"))), release({"not": has_neither})) == []


def test_a_field_that_goes_to_a_variant_split_off_is_not_removed(project):
    old = obj(["id"], id=STRING, run=STRING, image=STRING)
    new = any_of(obj(["id"], id=STRING, run=STRING), obj(["id"], id=STRING, image=STRING))
    assert not any(judged(project, old, new)[1].values())

    unrelated = any_of(obj(["id"], id=STRING, run=STRING), obj(["url"], url=STRING, image=STRING, size=INTEGER))
    assert any("`image` is removed" in message for message in judged(project, old, unrelated)[1])


def test_a_variant_that_takes_in_another_is_named(project):
    old = one_of(obj(["kind"], kind={"const": "a"}), obj(["kind"], kind={"const": "b"}))
    found = judged(project, old, obj(["kind"], kind={"enum": ["a", "b", "c"]}))[1]
    assert any(message.startswith('`kind` now also allows `"b"` and `"c"` (variant kind = "a").') for message in found)


def test_the_gate_says_once_what_variants_share(project):
    def cells(longest):
        variants = [obj(["kind"], kind={"const": kind}, id={"$ref": "#/$defs/id"}) for kind in "ab"]
        return one_of(*variants) | {"$defs": {"id": STRING | {"maxLength": longest}}}

    project.write({"a.json": cells(9)}).commit()
    ((_, message),) = gate(project.write({"a.json": cells(5)}))
    assert message.count("is tightened") == 1
    assert '(variant kind = "a"; kind = "b")' in message


def test_the_gate_names_a_value_that_is_lost_when_variants_become_cases(project):
    others = obj(["kind"], kind={"enum": ["cat", "eel"]})
    project.write({"a.json": one_of(DOG, others)}).commit()
    cases = obj(["kind"], kind={"enum": ["cat", "dog"]}) | case("dog", DOG)
    ((_, message),) = gate(project.write({"a.json": cases}))
    assert '`kind` no longer allows `"eel"`' in message
