"""What the search index holds of a page."""

import json

import pytest
from support import INTEGER, obj


def indexed_values(project, schema):
    index = project.write({"it.json": schema}).build().snapshot()["search-index.js"].decode()
    (line,) = [line for line in index.splitlines() if line.startswith('["it"')]
    *_, fields = json.loads(line.removesuffix(","))
    return {name: values for name, _, values, _ in fields}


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
    assert indexed_values(project, obj(a=field)) == {"a": values}
