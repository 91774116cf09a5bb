"""jsonschema gives a second opinion, or says that it has none."""

import pytest

from docgen.schema.drafts import Draft
from docgen.validation.engine import NoVerdictError, Standalone
from docgen.validation.second import SecondValidator


def called_from(depth, function):
    return called_from(depth - 1, function) if depth else function()


@pytest.mark.parametrize("depth", range(8))
def test_a_loop_of_references_gives_no_verdict_wherever_the_stack_ends(depth):
    standalone = Standalone({"type": "string", "not": {"$ref": "#"}}, "https://a.example/it", {})
    validator = SecondValidator(standalone, Draft.V2020)
    with pytest.raises(NoVerdictError):
        called_from(depth, lambda: validator.complaint("a"))
