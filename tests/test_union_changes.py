"""The changes of a union are the same however its branches are ordered, nested or moved into definitions."""

import json
import random

import pytest
from support import INTEGER, NULL, STRING, obj, ref

BRANCHES = {
    "Size": STRING | {"enum": ["s", "m"]},
    "Auto": {"const": "auto"},
    "Code": STRING | {"pattern": "^x"},
    "Width": {"type": "number", "minimum": 0},
    "Null": NULL,
    "List": {"type": "array", "items": STRING},
    "Formula": obj(["formula"], closed=True, formula=STRING),
    "Steps": obj(closed=True, step=INTEGER),
    "Cat": obj(["kind"], closed=True, kind={"const": "cat"}, lives=INTEGER),
    "Dog": obj(["kind"], closed=True, kind={"const": "dog"}, bark=STRING),
}


def union(names, rng):
    branches = [rng.choice([ref(name), BRANCHES[name]]) for name in rng.sample(names, len(names))]
    while len(branches) > 2 and rng.random() < 0.7:
        count = rng.randint(2, len(branches) - 1)
        branches[:count] = [{"anyOf": branches[:count]}]
        rng.shuffle(branches)
    return obj(x={"anyOf": branches}) | {"$defs": BRANCHES}


def changes(project, old, new):
    project.write({"old.json": old, "new.json": new}, ".")
    result = project.run("diff", "old.json", "new.json", "--format", "json")
    assert result.exit_code == 0, result.output
    return [change for contract in json.loads(result.stdout)["contracts"] for change in contract["changes"]]


@pytest.mark.parametrize("seed", range(3))
def test_regrouping_is_no_change_and_a_new_branch_only_adds(project, seed):
    rng = random.Random(seed)
    for _ in range(15):
        *names, added = rng.sample(list(BRANCHES), rng.randint(3, 6))
        old = union(names, rng)
        assert changes(project, old, union(names, rng)) == []

        found = changes(project, old, union([*names, added], rng))
        assert {change["path"] for change in found} == {"x"}
        assert {change["kind"] for change in found} <= {"type", "values-added", "variant-added", "enum-added"}


def test_a_bound_that_comes_with_its_type_tightens_nothing(project):
    (change,) = changes(project, obj(x=STRING), obj(x={"anyOf": [STRING, BRANCHES["Width"]]}))
    assert change["message"].startswith("`x` changes type from `string` to `string | number`.")


def test_a_new_branch_beside_a_nested_union_removes_no_field(project):
    inner = {"anyOf": [{"anyOf": [BRANCHES["Size"], BRANCHES["Cat"]]}, BRANCHES["Steps"]]}
    found = changes(project, obj(x={"anyOf": [inner, NULL]}), obj(x={"anyOf": [inner, NULL, BRANCHES["Formula"]]}))
    assert [change["kind"] for change in found] == ["variant-added"]
