"""Changes, verdicts and witnesses: in `docgen diff` and on the page."""

import json

import pytest
from support import DRAFT4, INTEGER, NULL, STRING, catalog, obj, ref

CAT, DOG = (obj(["kind"], closed=True, kind={"const": name}) for name in ("cat", "dog"))
CASES = [{"if": {"properties": {"k": {"const": n}}}, "then": obj([f"p{n}"], **{f"p{n}": STRING})} for n in range(40)]
NONE = object()


def diff(project, old, new, *options):
    project.write({"old.json": old, "new.json": new}, ".")
    return project.run("diff", "old.json", "new.json", *options)


def names(pattern, closed=False):
    return obj(closed=closed) | {"patternProperties": {pattern: STRING}}


def tree(most):
    return ref("t") | {"$defs": {"t": obj(name={"maxLength": most}, kids={"items": ref("t")})}}


@pytest.mark.parametrize(
    ("old", "new", "message", "witness"),
    [
        (obj(closed=True), obj(closed=True, a=STRING), "`a` is added, of type `string`.", NONE),
        (obj(), obj(a=STRING), "`a` is added, of type `string`, to an open object, so", NONE),
        (obj(), obj(["a"], a=STRING), "`a` is added, of type `string`, and required.", {}),
        (obj(a=STRING), obj(["a"], a=STRING), "`a` is now required.", {}),
        (obj(a=STRING), obj(a={"anyOf": [STRING, NULL]}), "`a` changes type from `string` to `string | null`.", NONE),
        (obj(a={"enum": [1, 2]}), obj(a={"enum": [1]}), "`a` no longer allows `2`.", {"a": 2}),
        (
            obj(a=INTEGER | {"maximum": 9}),
            obj(a=INTEGER | {"maximum": 5}),
            "`a` is tightened from `maximum 9` to `maximum 5`.",
            {"a": 6},
        ),
        (
            STRING | {"pattern": "^[ab]{2}$"},
            STRING | {"pattern": "^a+$"},
            "The value changes from `pattern ^[ab]{2}$` to",
            "bb",
        ),
        (STRING, STRING | {"format": "date"}, "The value gains `format date`.", ""),
        (STRING | {"format": "ipv4"}, STRING | {"maxLength": 45}, "The value gains `maxLength 45`.", NONE),
        (obj(), obj(closed=True), "The value now allows no other fields.", {"x": None}),
        ({"additionalProperties": INTEGER}, obj(a=STRING) | {"additionalProperties": INTEGER}, "changes type", None),
        (
            {"oneOf": [CAT, DOG]},
            {"oneOf": [DOG, NULL, CAT]},
            "The value changes type from `object` to `object | null`.",
            NONE,
        ),
        (
            obj(p={"oneOf": [CAT, DOG]}),
            obj(p={"anyOf": [{"oneOf": [CAT, DOG]}, NULL]}),
            "`p` changes type from `object` to `object | null`.",
            NONE,
        ),
        (names("^[a-z]+$"), names("^[a-z_]+$"), "a rule for fields named like", {"_": None}),
        (names("^[a-z]+$", closed=True), names("^[a-z_]+$", closed=True), "a rule for fields named like", NONE),
        (
            {"oneOf": [CAT, DOG, obj(["x"])]},
            {"oneOf": [obj(["x"]), DOG]},
            'The value loses the variant kind = "cat".',
            {"kind": "cat"},
        ),
        (
            obj(a=NULL),
            obj(a=NULL) | {"dependentRequired": {"a": ["b"]}},
            "`b` is required when `a` is present",
            {"a": None},
        ),
        (
            {"oneOf": [obj(["k"], k={"const": 1}, a=STRING), obj(["k"], k={"const": 2})]},
            {"oneOf": [obj(["k"], k={"const": 1}, a=STRING), obj(["k"], k={"const": 2}, a=STRING)]},
            "`a` is added, of type `string`, to an open object",
            NONE,
        ),
        ({"not": {"maxProperties": 1}}, {"not": {"maxProperties": 2}}, "has a changed rule", {"x": None, "x0": None}),
        (obj(), obj(a=False), "`a` is no longer allowed.", {"a": None}),
        (
            {"oneOf": [{"const": 1}, {"const": 2}]},
            {"oneOf": [{"enum": [1, 2]}, {"const": 2}]},
            "now also allows `2`",
            2,
        ),
        (tree(2), tree(1), "`name` is tightened", {"name": "aa"}),
        (
            obj(a={"maxLength": 1}) | {"allOf": CASES},
            obj(a={"maxLength": 2}) | {"allOf": CASES},
            "`a` is loosened",
            NONE,
        ),
        (obj(a={"default": 1}), obj(a={"default": 2, "deprecated": True}), "`a` now has `default 2`.", NONE),
    ],
)
def test_each_change_is_named_and_judged(project, old, new, message, witness):
    result = diff(project, old, new, "--format", "json")
    (contract,) = json.loads(result.stdout)["contracts"]
    assert any(message in change["message"] for change in contract["changes"])
    assert (contract["verdict"], result.exit_code) == (("compatible", 0) if witness is NONE else ("breaking", 1))
    assert contract.get("witness", NONE) == witness
    assert any(change["breaking"] for change in contract["changes"]) == (witness is not NONE)


def judged(project, old, new):
    (contract,) = json.loads(diff(project, old, new, "--format", "json").stdout)["contracts"]
    return contract, {change["message"]: change["breaking"] for change in contract["changes"]}


def task(name, **inputs):
    return obj(["task"], task=STRING, inputs=obj(closed=True, **{name: STRING}, **inputs))


def test_namesakes_are_paired_by_resemblance_not_by_place(project):
    old, new = [task("copy"), task("zip")], [task("test"), task("copy", to=STRING), task("zip", level=INTEGER)]
    contract, changes = judged(project, {"anyOf": old}, {"anyOf": new})
    assert [message.partition(" (")[0] for message in sorted(changes)] == [
        "The value gains the variant inputs.test: string. Readers must prepare for this.",
        "`inputs.level` is added, of type `integer`",
        "`inputs.to` is added, of type `string`",
    ]
    assert contract["verdict"] == "compatible"


def test_a_break_in_the_last_of_many_variants_has_a_witness(project):
    def variants(most):
        return {"oneOf": [obj(["k"], k={"const": k}, n={"maximum": most if k == 99 else 9}) for k in range(100)]}

    assert judged(project, variants(9), variants(8))[0]["witness"] == {"k": 99, "n": 9}


def test_a_change_to_each_of_many_variants_is_proven(project):
    def variants(most):
        tagged = [obj(["k"], k={"const": k}, n={"maximum": most}) for k in range(300)]
        return obj(p={"oneOf": tagged}, q={"allOf": CASES * 8})

    assert judged(project, variants(8), variants(9))[0]["verdict"] == "compatible"


def test_a_recursive_schema_has_a_shallow_witness_and_all_its_breaks_marked(project):
    def settings(most):
        return obj(**{f"part{n}": {"type": "object", "$ref": "#"} for n in range(12)}, last={"maximum": most})

    contract, changes = judged(project, settings(9), settings(8) | {"additionalProperties": False})
    assert contract["witness"] == {"x": None}
    assert changes["`last` is tightened from `maximum 9` to `maximum 8`."]
    assert changes["The value now allows no other fields."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"oneOf": [obj([n], closed=True, **{n: STRING}) for n in "ab"]}, None),
        ({"oneOf": [obj([n], **{n: STRING}) for n in "ab"]}, None),
        (obj(closed=True, a=STRING), {"not": {"required": ["a", "new"]}}),
        (obj(closed=True, a=STRING), {"dependentRequired": {"new": ["a"]}}),
        (obj(closed=True, a=STRING), {"if": {"required": ["new"]}, "then": {"required": ["a"]}}),
    ],
)
def test_a_new_field_is_proven_compatible_where_the_prover_gives_up(project, old, new):
    def with_field(schema):
        return schema | {"properties": schema["properties"] | {"new": STRING}}

    new = with_field(old) | new if new else {"oneOf": [with_field(old["oneOf"][0]), old["oneOf"][1]]}
    too_hard = {"allOf": CASES * 8}
    assert judged(project, obj(p=old, q=too_hard), obj(p=new, q=too_hard))[0]["verdict"] == "compatible"


def test_a_type_that_joins_a_value_brings_no_false_limit(project):
    array = {"type": "array"}
    assert list(judged(project, array, {"anyOf": [array, {"const": True}]})[1]) == [
        "The value now also allows `true`. Readers must prepare for this."
    ]
    assert judged(project, {"anyOf": [array, {"const": True}]}, {"const": True})[1] == {
        "The value changes type from `array | boolean` to `boolean`.": True
    }
    assert list(judged(project, array, {"anyOf": [array, obj(closed=True)]})[1]) == [
        "The value changes type from `array` to `array | object`. Readers must prepare for this."
    ]


def test_a_removed_field_breaks_even_an_open_object(project):
    contract, _ = judged(project, obj(a=STRING), obj())
    assert (contract["verdict"], contract["changes"][0]["kind"], "witness" in contract) == (
        "breaking",
        "field-removed",
        False,
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (obj(a=obj(b=STRING)), obj(a=ref("x")) | {"$defs": {"x": obj(b=STRING)}, "description": "New words."}),
        (obj(["a"], a=STRING, b=STRING), {"allOf": [obj(b=STRING), obj(["a"], a=STRING)]}),
        ({"type": ["string", "null"], "maxLength": 3}, {"anyOf": [NULL, STRING | {"maxLength": 3}]}),
        ({"enum": ["a", "b"]}, {"oneOf": [{"const": "b"}, {"const": "a"}]}),
        ({"oneOf": [CAT, DOG]}, {"oneOf": [DOG, CAT]}),
        (
            {"$schema": DRAFT4, "minimum": 3, "exclusiveMinimum": True, "items": [STRING]},
            {"exclusiveMinimum": 3, "prefixItems": [STRING]},
        ),
    ],
)
def test_refactoring_is_no_change(project, old, new):
    assert diff(project, old, new).stdout == "No changes.\n"


def test_a_schema_that_becomes_a_variant_only_gains_the_others(project):
    assert diff(project, CAT, {"oneOf": [DOG, CAT]}).stdout.splitlines()[1:3] == [
        '  - The value gains the variant kind = "dog". Readers must prepare for this.',
        "  Accepts every value that the old version did. Safe for writers of the data.",
    ]


def test_a_variant_whose_tag_gains_a_value_is_the_same_variant(project):
    old, new = obj(["kind"], kind={"enum": ["a", "b"]}, iban=STRING), obj(["kind"], kind={"enum": ["a", "b", "c"]})
    assert "! `iban` is removed" in diff(project, {"oneOf": [old, CAT]}, {"oneOf": [CAT, new]}).stdout


def test_a_major_that_replaces_another_removes_it(project):
    project.write({"a.v1.json": STRING}, "old").write({"a.v2.json": STRING}, "new")
    assert "! The contract replaces a@1, which is removed." in project.refusal("diff", "old", "new")


def test_a_page_says_which_of_todays_files_its_proof_rests_on(project):
    project.write({f"a.v1.{minor}.0.json": {"$ref": "b.json"} for minor in (0, 1)} | {"b.json": STRING}).build()
    assert "1.0.0 did. Safe for writers of the data. Both are read with today's b." in project.page("a.html").text


def test_a_witness_that_only_one_validator_confirms_is_undecided(project):
    letters, fixture = {"pattern": "^\\p{L}+$"}, {"fixtures/a/valid/x.json": {"x": "a", "n": 1}}
    project.write({"a.json": obj(x=letters)} | fixture, "old").write({"a.json": obj(x=letters, n=STRING)}, "new")
    assert "a: undecided" in project.refusal("diff", "old", "new")


def test_what_cannot_be_decided_says_why(project):
    result = diff(project, {"$ref": "https://a.example/one"}, {"$ref": "https://a.example/two"})
    assert result.exit_code == 1
    assert "undecided" in result.stdout
    assert "not in the folder" in result.stdout


def test_a_long_witness_is_short_in_text_and_whole_in_json(project):
    old, new = STRING, STRING | {"maxLength": 5000}
    assert '…" (5001 characters)' in diff(project, old, new).stdout
    assert "- **Breaking:** The value gains `maxLength 5000`." in diff(project, old, new, "--format", "markdown").stdout
    assert json.loads(diff(project, old, new, "--format", "json").stdout)["contracts"][0]["witness"] == "a" * 5001


@pytest.mark.parametrize(
    ("promise", "looser", "tighter"), [("backward", 0, 1), ("forward", 1, 0), ("full", 1, 1), ("none", 0, 0)]
)
def test_folders_are_held_to_each_contracts_promise(project, promise, looser, tighter):
    for folder, most in (("base", 5), ("looser", 6), ("tighter", 4)):
        files = {"a.v1.json": {"$ref": "part.json"}, "part.json": {"maximum": most}}
        project.write(files | {"catalog.json": catalog(("a", {"compatibility": promise}))}, folder)
    assert [project.run("diff", "base", folder).exit_code for folder in ("looser", "tighter")] == [looser, tighter]


def test_git_refs_and_old_fixtures(project):
    project.write({"a.json": obj(), "fixtures/a/valid/x.json": {"b": 1, "c": 2}}).commit()
    project.write({"a.json": obj(b=STRING), "fixtures/a/valid/x.json": {}}).commit()
    assert '{"b": 1}' in project.refusal("diff", "HEAD~1", "HEAD")
    assert project.run("diff", "HEAD", "schemas").stdout == "No changes.\n"
    assert "no file, folder or git ref" in project.refusal("diff", "HEAD", "nope", status=2)


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_the_page_shows_computed_changes(project, suffix):
    releases = {"a.v1.0.0.json": obj(closed=True), "a.v2.0.0.json": obj(closed=True, n={"maximum": 9})}
    releases |= {"a.v2.1.0.json": obj(closed=True, n={"maximum": 5}, b=STRING)}
    page = project.write(releases).build().page("a" + suffix)
    text = (
        page.text.lower()
        .replace("breaking:", "breaking")
        .replace("breaking.", "breaking")
        .replace("compatible.", "compatible")
    )
    assert "2.1.0 breaking not safe for writers of the data. rejects this value that 2.0.0 accepts:" in text
    assert 'accepts: {"n": 6} breaking n is tightened' in text
    assert "b is added, of type string. from a@1 compatible accepts every value that 1.0.0 did." in text
    assert "safe for writers of the data. n is added, of type any." in text
    assert [row.name for row in page.rows] == ["n", "b since 2.1.0"]


def promised(project, promise, old, new):
    for folder, schema in (("old", old), ("new", new)):
        project.write({"a.v1.json": schema, "catalog.json": catalog(("a", {"compatibility": promise}))}, folder)
    return project.run("diff", "old", "new")


def test_a_contract_that_promises_nothing_may_lose_a_field(project):
    result = promised(project, "none", obj(["x"], x=STRING), obj())
    assert result.exit_code == 0
    assert "- `x` is removed." in result.stdout


@pytest.mark.parametrize(
    ("promise", "new", "summary"),
    [
        ("backward", [1], "Rejects this value that the old version accepts: 2"),
        ("forward", [1, 2, 3], "Accepts this value that the old version rejects: 3"),
        ("full", [1], "Rejects this value that the old version accepts: 2"),
        ("full", [1, 2, 3], "Accepts this value that the old version rejects: 3"),
    ],
)
def test_a_witness_says_which_version_accepts_it(project, promise, new, summary):
    assert summary in " ".join(promised(project, promise, {"enum": [1, 2]}, {"enum": new}).stdout.split())
