"""What the search index holds of a page."""

import json

import pytest
from support import INTEGER, STRING, catalog, obj


def records(project):
    _, *lines, _ = project.build().snapshot()["search-index.js"].decode().splitlines()
    return [json.loads(line.removesuffix(",")) for line in lines]


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ({"enum": ["red", "green"]}, '"red", "green"'),
        ({"const": "red"}, '"red"'),
        ({"type": "array", "items": {"enum": ["red", "green"]}}, '"red", "green"'),
        ({"oneOf": [{"const": "red"}, {"const": "green"}]}, '"red", "green"'),
        ({"anyOf": [{"enum": ["auto", False]}, INTEGER]}, '"auto", false'),
        ({"type": "string", "default": "red", "pattern": "one of x"}, ""),
    ],
)
def test_listed_values_can_be_searched_for(project, field, values):
    ((*_, parts),) = records(project.write({"it.json": obj(a=field)}))
    assert parts == [["a", "", values, "", ""]]


def test_the_majors_of_an_id_come_together_newest_first(project):
    project.write({f"{name}.json": obj() for name in ("a.v1", "a.v2", "a.v10", "a.b.v1")})
    assert [record[1:4] for record in records(project)] == [
        ["contracts/a", "a", ""],
        ["contracts/a@2", "a", "@2"],
        ["contracts/a@1", "a", "@1"],
        ["contracts/a.b", "a.b", ""],
    ]


def test_a_decision_is_cut_at_its_headings(project):
    project.write({"a.json": obj(), "decisions/ADR-007.md": "# Money\n\nUse *cents*.\n\n## Why not\n\n- Floats round."})
    section = ["Why not", "why-not", "", "Floats round.", ""]
    assert records(project)[-1] == ["decision", "adr/ADR-007", "ADR-007", "", "Money", "", "Use cents.", [section]]


def test_nothing_of_a_withheld_contract_or_of_its_decision_is_indexed(project):
    files = {
        "catalog.json": catalog("open", ("hidden", {"visibility": "internal"})),
        "open.v1.json": obj(link={"$ref": "hidden.v1.json"}),
        "hidden.v1.json": obj(secret_field=STRING) | {"title": "Secret title", "description": "Secret, by ADR-001."},
        "decisions/ADR-001.md": "# Secret plan\n\nSecret words.",
    }
    indexed = records(project.write(files))
    assert [address for _, address, *_ in indexed] == ["contracts/open"]
    assert "secret" not in json.dumps(indexed).lower()
