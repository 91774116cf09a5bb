"""The gate over time: earlier releases, removals, waivers and shared breaks."""

from pathlib import Path

import pytest
from support import INTEGER, STRING, catalog, obj
from test_gate_layouts import codes, gate

from docgen import parallel, pipeline
from docgen.compatibility import editions, verdict

WAIVER = '[[waivers]]\ncode = "breaking-change"\ncontract = "a"\nreason = "{}"\n'


def test_a_new_file_is_held_to_the_release_before_it(project):
    project.write({"a/1.0.0.json": obj(id=STRING)}).commit()
    project.write({"a/1.1.0.json": obj(id=INTEGER), "a/1.2.0.json": obj(id=INTEGER)})
    (finding,) = project.findings("--against", "HEAD")
    assert (finding["code"], finding["file"]) == ("breaking-change", "schemas/a/1.1.0.json")
    assert "that 1.0.0 accepts" in finding["message"]


def test_an_earlier_release_stays_as_it_was(project):
    project.write({"a/1.0.0.json": obj(id=STRING), "a/1.1.0.json": obj(id=STRING)}).commit()
    assert gate(project.write({"a/1.0.0.json": obj(id=STRING) | {"title": "A"}})) == []
    assert codes(project.write({"a/1.0.0.json": obj(id=INTEGER)})) == ["breaking-change", "unchanged-version"]
    Path("schemas/a/1.0.0.json").unlink()
    ((code, message),) = gate(project)
    assert (code, message.partition(",")[0]) == ("removed-contract", "the release 1.0.0 of a@1 is removed")
    assert "loses its release 1.0.0" in project.refusal("diff", "HEAD", "schemas")


def test_saving_old_releases_breaks_nothing(project):
    project.write({"a.v1.json": INTEGER, "catalog.json": catalog(("a", {"version": "1.2.0"}))}).commit()
    assert gate(project.write({"a.v1.0.0.json": STRING, "a.v1.1.0.json": INTEGER})) == []


def test_a_name_may_not_come_back_with_another_type(project):
    project.write({"a.v1.0.0.json": obj(code=STRING, fax=STRING), "a.v1.1.0.json": obj()}).commit()
    assert gate(project.write({"a.v1.2.0.json": obj(code=STRING, more=INTEGER)})) == []
    ((code, message),) = gate(project.write({"a.v1.2.0.json": obj(code=INTEGER)}))
    assert code == "breaking-change"
    assert "that 1.0.0 accepts" in message
    assert "fax" not in message


@pytest.mark.parametrize("added", [{}, {"email": STRING}])
def test_a_field_may_go_in_the_release_after_its_deprecation(project, added):
    project.write({"a.v1.0.0.json": obj(fax=STRING), "a.v1.1.0.json": obj(fax=STRING | {"deprecated": True})}).commit()
    assert gate(project.write({"a.v1.2.0.json": obj(**added)})) == []


def test_a_field_may_not_come_back_without_one_of_its_own(project):
    project.write({"a.v1.0.0.json": obj(home=obj(city=STRING)), "a.v1.1.0.json": obj()}).commit()
    ((_, message),) = gate(project.write({"a.v1.2.0.json": obj(home=obj())}))
    assert "`home.city` is removed" in message


@pytest.mark.parametrize("added", [{}, {"note": STRING}])
def test_a_break_that_was_let_through_may_be_undone_in_part(project, added):
    project.write({"a.v1.0.0.json": obj(id={"maxLength": 9}), "a.v1.1.0.json": obj(id={"maxLength": 5})}).commit()
    assert gate(project.write({"a.v1.2.0.json": obj(id={"maxLength": 7}, **added)})) == []


@pytest.fixture(params=["one process", "workers"])
def compared(request, monkeypatch, tmp_path_factory):
    """Gives the files of each pair that any process has compared."""
    log = tmp_path_factory.mktemp("log") / "pairs"
    compare = verdict.compare

    def recorded(old, new, *rest):
        with log.open("a") as file:
            print(old.root.document.name, new.root.document.name, file=file)
        return compare(old, new, *rest)

    monkeypatch.setattr(editions, "compare", recorded)
    monkeypatch.setattr(verdict, "compare", recorded)
    if request.param == "workers":
        if parallel.START_METHOD != "fork":
            pytest.skip("a spawned worker would not record")
        monkeypatch.setattr(pipeline, "_WORTH_WORKERS", 0)
        monkeypatch.setattr(parallel, "_cores", lambda: 2)
    return lambda: sorted(log.read_text().splitlines())


def test_no_pair_is_compared_twice_by_the_gate_and_the_changelog(project, compared):
    project.write({"a.v1.0.0.json": obj(), "a.v1.1.0.json": obj(w=STRING)}).commit()
    project.write({"a.v1.2.0.json": obj(w=STRING, x=STRING), "a.v1.3.0.json": obj(w=STRING, x=STRING, y=STRING)})
    assert gate(project) == []
    assert "a.v1.1.0.json a.v1.2.0.json" in compared()
    assert len(compared()) == len(set(compared()))


def test_nor_is_a_pair_that_breaks_or_is_undecided(project, compared):
    outside = obj(id={"$ref": "https://example.org/id.json"})
    project.write({f"{name}.v1.0.0.json": obj(id=STRING) for name in "abc"}).commit()
    project.write({"a.v1.1.0.json": obj(id=STRING, more=STRING)})
    project.write({"b.v1.1.0.json": obj(id=INTEGER), "c.v1.1.0.json": outside})
    assert codes(project) == ["breaking-change", "undecided-change"]
    assert compared() == [f"{name}.v1.0.0.json {name}.v1.1.0.json" for name in "abc"]


def test_a_break_that_the_changelog_found_is_put_on_its_line_though_the_old_file_has_moved(project, compared):
    project.write({"a.v1.json": obj(id=STRING), "catalog.json": catalog(("a", {"version": "1.0.0"}))}).commit()
    Path("schemas/a.v1.json").rename("schemas/a.v1.0.0.json")
    Path("schemas/a.v1.json").write_text('{"type": "object",\n"properties": {\n"id": {\n"type": "integer"}}}')
    project.write({"catalog.json": catalog(("a", {"version": "1.1.0"}))})
    (finding,) = project.findings("--against", "HEAD")
    assert (finding["code"], finding["file"], finding["line"]) == ("breaking-change", "schemas/a.v1.json", 4)
    assert compared() == ["a.v1.0.0.json a.v1.json"]


def test_the_changelog_does_not_answer_for_a_fixture_that_the_change_adds(project):
    project.write({"a.v1.0.0.json": obj()}).commit()
    assert gate(project.write({"a.v1.1.0.json": obj(b=STRING), "fixtures/a@1.0.0/valid/x.json": {"b": 1}})) == []


def test_the_changelog_does_not_answer_for_a_fixture_that_the_change_deletes(project):
    project.write({"a.v1.0.0.json": obj(), "fixtures/a@1.0.0/valid/x.json": {"b": 1}}).commit()
    Path("schemas/fixtures/a@1.0.0/valid/x.json").unlink()
    assert codes(project.write({"a.v1.1.0.json": obj(b=STRING)})) == ["breaking-change"]


def test_the_changelog_does_not_answer_for_a_release_that_the_change_rewrites(project):
    project.write({"a.v1.0.0.json": obj(b=STRING), "a.v1.1.0.json": obj(b=STRING)}).commit()
    project.write({"a.v1.0.0.json": obj(b=INTEGER), "a.v1.1.0.json": obj(b=INTEGER), "a.v1.2.0.json": obj(b=INTEGER)})
    assert any("that 1.1.0 accepts" in message for _, message in gate(project))


def test_the_changelog_does_not_answer_for_another_promise(project):
    def listing(version, promise):
        return {"catalog.json": catalog(("a", {"version": version, "compatibility": promise}))}

    project.write({"a.v1.json": STRING} | listing("1.0.0", "backward")).commit()
    project.write({"a.v1.0.0.json": STRING, "a.v1.json": INTEGER} | listing("1.1.0", "none"))
    assert codes(project) == ["breaking-change"]


@pytest.mark.parametrize(("date", "expected"), [("2001-01-31", []), ("2999-01", ["removed-contract"]), ("3.0.0", [])])
def test_a_removal_waits_for_its_date(project, date, expected):
    deprecations = {"deprecations": [{"id": "a", "removeAfter": date}]}
    project.write({"a.json": STRING, "b.json": STRING, "deprecations.json": deprecations}).commit()
    Path("schemas/a.json").unlink()
    Path("schemas/deprecations.json").unlink()
    assert codes(project) == expected


def test_a_schema_may_deprecate_itself(project):
    project.write({"a.json": STRING | {"deprecated": True}, "b.json": STRING}).commit()
    Path("schemas/a.json").unlink()
    assert gate(project) == []


def test_a_waiver_is_spent_once_the_base_has_it(project):
    project.write({"a.json": STRING}).commit()
    assert gate(project.write({"a.json": INTEGER}).settings(WAIVER.format("One."))) == []
    assert gate(project.commit()) == []
    ((_, message),) = gate(project.write({"a.json": obj()}))
    assert "The waiver for this is spent, as HEAD already has it" in message
    assert gate(project.settings(WAIVER.format("Two."))) == []


@pytest.mark.parametrize("listed", ["abc", ["a", "b", "c", "link", "other"]])
def test_a_shared_break_is_one_finding(project, listed):
    user = obj(link={"$ref": "link.v1.json"}, other={"$ref": "other.v1.json"})
    project.write({f"{name}.v1.json": user for name in "abc"} | {"link.v1.json": obj(), "other.v1.json": STRING})
    project.write({"catalog.json": catalog(*listed)}).commit()
    project.write({"link.v1.json": obj(["x"]), "other.v1.json": {"type": ["string", "null"]}})
    project.write({"b.v1.json": user | {"title": "B"}})
    (finding,) = project.findings("--against", "HEAD", code="breaking-change")
    assert finding["file"] == "schemas/link.v1.json"
    assert all(f"{name}@1" in finding["message"] for name in "abc")
