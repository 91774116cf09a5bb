"""`docgen validate`, the Python interface, and the snippets of the settings."""

import pytest
from support import INTEGER, obj

import docgen


def test_the_command_places_each_reason(example):
    example.write({"step.yaml": "run_id: r\nkind: tool\nseq: 0\nstarted_at: 2026-01-01T00:00:00Z"}, ".")
    assert "step.yaml:3: error: `seq` must be at least 1, but is `0`." in example.refusal(
        "validate", "agents.step@1", "step.yaml"
    )
    assert example.run("validate", "identity.subject-ref", "-", input='{"type": "system", "id": "cron"}').exit_code == 0
    assert 'did you mean "agents.step"?' in example.refusal("validate", "agents.stpe", "step.yaml", status=2)


def test_the_python_interface(project):
    contracts = docgen.load(project.write({"a.v1.json": obj(list={"items": INTEGER}), "b.json": "{"}).root / "schemas")
    assert contracts.validate("a", {"list": [1.0]}).valid
    (error,) = (result := contracts.validate("a@1", {"list": [1, "x"]})).errors
    assert (bool(result), error.path, error.pointer) == (False, "list[1]", ("list", 1))
    with pytest.raises(docgen.InputError, match=r"b\.json:1"):
        contracts.validate("b", 1)
    with pytest.raises(docgen.UsageError, match="no verdict"):
        contracts.validate("a", {"list": [object()]})


def test_the_settings_snippets_replace_ours(project):
    project.settings(
        '[[snippets]]\nlabel = "Go"\ncode = "check({{ contract.ref }}, {{ contract.id }}, {{ contract.version }})"'
    )
    text = project.write({"a.v1.2.0.json": {}}).build().page("a.html").text
    assert "Validate Go check(a@1, a, 1.2.0)" in text
    assert "Ajv" not in text


def test_a_contract_with_rules_outside_the_folder_gives_no_verdict(project):
    project.write({"a.json": {"$ref": "https://a.example/one"}}).write({"value.json": 1}, ".")
    with pytest.raises(docgen.InputError, match=r"https://a\.example/one"):
        docgen.load().validate("a", 1)
    assert "https://a.example/one" in project.refusal("validate", "a", "value.json")
