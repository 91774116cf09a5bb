"""Each pair of releases is compared once, with no more work than its outcome needs."""

import json
import os

import pytest
from support import STRING, catalog, obj, ref

from docgen import parallel, pipeline
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Address
from docgen.catalog.settings_file import settings_for
from docgen.compatibility import inquiry, verdict
from docgen.compatibility.change_kinds import Kind
from docgen.compatibility.ledger import Ledger
from docgen.compatibility.repeats import Repeats
from docgen.compatibility.version import Version
from docgen.preview.live import LiveSite
from docgen.schema.merged import MergedSchema

SETTINGS = '[[contracts]]\nschema = "schemas/{name}/{version}.json"\nvalid = "examples/{name}/{version}/*.json"'


def release(longest, **fields):
    return obj(code=STRING | {"maxLength": longest}, **fields)


@pytest.fixture
def history(project):
    releases = {"a/1.0.0.json": release(5), "a/1.1.0.json": release(3), "a/1.2.0.json": release(4, note=STRING)}
    project.write(releases).write({"a/1.1.0/short.json": {"code": "abc"}}, "examples")
    return project.settings(SETTINGS)


@pytest.fixture
def compared(monkeypatch):
    """The file of the new version in each comparison that this process makes."""
    names = []
    compare = verdict.compare

    def recording(old, new, *rest):
        names.append(os.path.basename(new.root.document.name))
        return compare(old, new, *rest)

    monkeypatch.setattr(verdict, "compare", recording)
    return names


@pytest.mark.parametrize("method", ["fork", "spawn"] if hasattr(os, "fork") else ["spawn"])
def test_a_history_shared_among_workers_gives_the_same_bytes(history, compared, monkeypatch, method):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    history.write({"b/1.0.0.json": STRING}).build("-o", "alone")
    assert compared == ["1.1.0.json", "1.2.0.json"]
    monkeypatch.setattr(pipeline, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(parallel, "START_METHOD", method)
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    assert history.build().snapshot() == history.snapshot("alone")


def test_pages_use_what_was_compared_ahead(history, compared, monkeypatch):
    monkeypatch.setattr(pipeline, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(parallel, "_cores", lambda: 1)
    history.build()
    assert sorted(compared) == ["1.1.0.json", "1.2.0.json"]


def shown_after(live, project, files, folder="schemas"):
    project.write(files, folder)
    live.refresh([os.path.realpath(project.root / folder / name) for name in files])
    return live.file("contracts/a.md").data.decode()


def test_the_preview_compares_again_only_what_an_edit_touches(history, compared):
    live = LiveSite(None)
    shown_after(live, history, {})
    live.file("changelog.html")
    assert compared == ["1.1.0.json", "1.2.0.json"]

    compared.clear()
    assert "#field-memo) is added" in shown_after(live, history, {"a/1.2.0.json": release(4, memo=STRING)})
    assert compared == ["1.2.0.json"]

    compared.clear()
    shown_after(live, history, {"unrelated.txt": "Read anew."})
    assert compared == []

    page = shown_after(live, history, {"a/1.1.0/short.json": {"memo": 7}}, "examples")
    assert compared == ["1.2.0.json"]
    assert '{"memo": 7}' in page


def test_the_preview_forgets_a_change_to_what_becomes_withheld(project):
    def listing(visibility):
        return {"catalog.json": catalog(("a", {"version": "1.1.0"}), ("b", {"visibility": visibility}))}

    project.write({"a.v1.0.0.json": obj(x=obj()), "a.v1.json": obj(x={"$ref": "b.v1.json"})})
    project.write({"b.v1.json": obj(secret=STRING)})
    live = LiveSite(None)
    assert "secret" in shown_after(live, project, listing("public"))
    assert "secret" not in shown_after(live, project, listing("internal"))


def judged_without_prover(project, monkeypatch, old, new):
    monkeypatch.setattr(inquiry, "doubt_of_prover", lambda *_: pytest.fail("the prover was asked"))
    project.write({"old.json": old, "new.json": new}, ".")
    return json.loads(project.run("diff", "old.json", "new.json", "--format", "json").stdout)["contracts"][0]


@pytest.mark.parametrize(("longest", "expected"), [(3, "compatible"), (2, "breaking")])
def test_a_union_of_constants_is_held_to_a_bound_at_once(project, monkeypatch, longest, expected):
    old = {"anyOf": [{"const": str(number)} for number in range(200)]}
    new = STRING | {"maxLength": longest}
    assert judged_without_prover(project, monkeypatch, old, new)["verdict"] == expected


def test_a_break_in_one_of_many_variants_that_only_a_pattern_tells_apart_is_found(project, monkeypatch):
    def tasks(longest_of_last):
        variants = []
        for number in range(40):
            text = STRING | {"maxLength": longest_of_last if number == 39 else 3}
            variants.append(obj(["task"], task=STRING | {"pattern": f"^t{number}$"}, text=text))
        return {"anyOf": variants}

    contract = judged_without_prover(project, monkeypatch, tasks(3), tasks(2))
    assert contract["witness"] == {"task": "t39", "text": "aaa"}


def test_every_break_among_many_harmless_changes_is_marked(project, monkeypatch):
    def record(wide, narrow):
        fields = {f"wide{number}": obj(text=STRING | {"maxLength": wide}) for number in range(300)}
        return obj(first=obj(n={"maximum": narrow}), **fields, last=obj(text=STRING | {"maxLength": narrow}))

    contract = judged_without_prover(project, monkeypatch, record(5, 9), record(6, 8))
    assert [change["path"] for change in contract["changes"] if change["breaking"]] == ["first.n", "last.text"]


def test_a_search_does_not_wait_for_the_second_validator_again_and_again(project, monkeypatch):
    timeouts = []

    def give_up(*_):
        timeouts.append(True)
        raise TimeoutError

    monkeypatch.setattr("docgen.validation.second._PATIENCE", 0.05)
    monkeypatch.setattr("docgen.validation.second._give_up", give_up)
    old = {"enum": ["a" * length + "!" for length in range(60, 90)]}
    project.write({"old.json": old, "new.json": old | {"pattern": "^(a+)+$"}}, ".")
    assert "does not confirm it" in project.refusal("diff", "old.json", "new.json")
    assert len(timeouts) == 2


def test_a_witness_repeats_another_only_if_it_has_no_further_fault(project):
    project.write({"a.json": obj(a={"minimum": 0}, b={"minimum": 0})})
    reader = Version(Catalog(settings_for(None)), Address("a.json"))
    witness = {"kind": "x", "a": -1}
    repeats = Repeats(lambda value: not reader.validator.accepts(value))
    repeats.remember(witness, reader.policy.blame().errors(reader.validator.errors(witness)))
    assert repeats.is_repeat(witness | {"b": 2})
    assert not repeats.is_repeat(witness | {"b": -2})
    assert not repeats.is_repeat(witness | {"kind": "y"})


def test_what_leant_on_a_failed_goal_is_forgotten():
    ledger = Ledger()

    def prove_outer():
        assert ledger.holds("inner", lambda: ledger.holds("outer", pytest.fail))
        return False

    assert ledger.holds("earlier", lambda: True)
    assert not ledger.holds("outer", prove_outer)
    assert not ledger.holds("inner", lambda: ledger.holds("outer", pytest.fail))
    assert ledger.holds("earlier", pytest.fail)


def test_what_a_failed_goal_had_no_part_in_stays_proven():
    ledger = Ledger()
    assert not ledger.holds("outer", lambda: not ledger.holds("inner", lambda: True))
    assert ledger.holds("inner", pytest.fail)


def test_a_long_list_of_changes_names_a_shared_one_once(project):
    def release(**added):
        own = {f"own{n}": obj(**added) for n in range(500)}
        shared = {f"shared{n}": {"$ref": "#/$defs/part"} for n in range(8)}
        return obj(**own, **shared) | {"$defs": {"part": obj(name=STRING, **added)}}

    project.write({"old.json": release(), "new.json": release(note=STRING)}, ".")
    result = project.run("diff", "old.json", "new.json")
    assert result.exit_code == 0, result.output
    assert "`shared0.note` is added" in result.output
    assert "shared1.note" not in result.output
    assert "`shared1` changes in the same way as `shared0`" in result.output


def test_a_definition_is_one_and_the_same_in_fields_that_also_allow_null(project):
    def release(most):
        variants = [obj(["kind"], kind={"const": n}, text=STRING | {"maxLength": most}) for n in range(2)]
        fields = {f"f{n}": {"anyOf": [{"$ref": "#/$defs/shared"}, {"type": "null"}]} for n in range(10)}
        return obj(**fields) | {"$defs": {"shared": {"anyOf": variants}}}

    project.write({"old.json": release(5), "new.json": release(6)}, ".")
    lines = project.run("diff", "old.json", "new.json").output.splitlines()
    assert [line for line in lines if "`f9" in line] == ["  - `f9` changes in the same way as `f0`."]


def test_a_value_added_to_a_long_union_of_constants_is_compatible(project):
    def release(count):
        return {"oneOf": [{"const": f"zone-{n}", "title": f"Zone {n}"} for n in range(count)]}

    project.write({"old.json": release(3000), "new.json": release(3001)}, ".")
    assert project.run("diff", "old.json", "new.json").exit_code == 0


def nullable_fields(count, shared, keyword="anyOf"):
    fields = {f"f{n}": {keyword: [ref("shared"), {"type": "null"}], "title": f"F{n}"} for n in range(count)}
    return obj(**fields) | {"$defs": {"shared": shared}}


def test_an_object_that_many_nullable_fields_share_may_gain_a_field(project):
    project.write({"old.json": nullable_fields(12, obj()), "new.json": nullable_fields(12, obj(note=STRING))}, ".")
    assert "1 compatible." in project.run("diff", "old.json", "new.json").output


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf"])
@pytest.mark.parametrize(("longest", "expected"), [(6, "compatible"), (4, "breaking")])
def test_the_work_grows_with_the_fields_plus_the_variants_that_they_share(
    project, monkeypatch, keyword, longest, expected
):
    merged = []
    merge = MergedSchema.__init__
    monkeypatch.setattr(MergedSchema, "__init__", lambda *arguments: merged.append(merge(*arguments)))

    def work(count):
        def release(most):
            variants = [obj(["kind"], kind={"const": n}, text=STRING | {"maxLength": most}) for n in range(count)]
            return nullable_fields(count, {"oneOf": variants}, keyword)

        merged.clear()
        project.write({"old.json": release(5), "new.json": release(longest)}, ".")
        assert f"1 {expected}." in project.run("diff", "old.json", "new.json").output
        return len(merged)

    assert work(120) < 5 * work(30)


def test_a_break_among_more_widened_variants_than_are_tried_is_found(project, monkeypatch):
    def tasks(longest, longest_of_last):
        lengths = [longest] * 99 + [longest_of_last]
        texts = (STRING | {"maxLength": length} for length in lengths)
        return {"anyOf": [obj(["task"], task={"const": n}, text=text) for n, text in enumerate(texts)]}

    contract = judged_without_prover(project, monkeypatch, tasks(3, 3), tasks(4, 2))
    assert contract["witness"] == {"task": 99, "text": "aaa"}


def test_a_default_that_changes_behind_a_reference_is_named(project):
    def release(default):
        return obj(size=ref("size")) | {"$defs": {"size": STRING | {"default": default}}}

    project.write({"old.json": release("s"), "new.json": release("m")}, ".")
    (contract,) = json.loads(project.run("diff", "old.json", "new.json", "--format", "json").stdout)["contracts"]
    assert [(change["path"], change["kind"]) for change in contract["changes"]] == [("size", Kind.DEFAULT)]


def test_each_of_many_variants_points_to_a_change_that_they_share(project):
    def release(most):
        variants = [obj(["kind"], kind={"const": n}, part=ref("part")) for n in range(10)]
        definitions = {"union": {"oneOf": variants}, "part": obj(text=STRING | {"maxLength": most})}
        return obj(first=ref("union"), second=ref("union")) | {"$defs": definitions}

    project.write({"old.json": release(5), "new.json": release(6)}, ".")
    output = project.run("diff", "old.json", "new.json").output
    variants = "; ".join(f"kind = {n}" for n in range(10))
    assert f"`second.part` changes in the same way as `first.part` (variant {variants})." in output


def test_one_of_many_nullable_fields_that_no_longer_allows_null_breaks(project, monkeypatch):
    monkeypatch.setattr("docgen.examples.sampler._WORK_AT_LEISURE", 0)

    def release(most):
        variants = [obj(["kind"], kind={"const": n}, text=STRING | {"maxLength": most}) for n in range(3)]
        return nullable_fields(10, {"oneOf": variants})

    new = release(6)
    new["properties"]["f9"] = ref("shared")
    project.write({"old.json": release(5), "new.json": new}, ".")
    assert '{"f9": null}' in project.refusal("diff", "old.json", "new.json")
