"""jsonschema gives a second opinion, or says that it has none."""

import pytest

from docgen.schema.drafts import Draft
from docgen.validation.engine import NoVerdictError, Standalone
from docgen.validation.second import SecondValidator


def called_from(depth, function):
    return called_from(depth - 1, function) if depth else function()


BACK = {"$ref": "#"}
LOOPS = [{"not": BACK}, {"if": BACK}, {"oneOf": [BACK, True]}, {"anyOf": [{"type": "null"}, {"not": BACK}]}]


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("draft", [None, Draft.V7, Draft.V2020])
def test_a_loop_of_references_gives_no_verdict_and_prints_nothing_wherever_the_stack_ends(loop, draft, capfd):
    """With a draft, the loop is in another file."""
    schema, others = {"type": "string"} | loop, {}
    if draft:
        schema, others = {"$ref": "other"}, {"https://a.example/other": schema | {"$schema": draft.uri}}
    validator = SecondValidator(Standalone(schema, "https://a.example/it", others), Draft.V2020)
    for depth in range(8):
        with pytest.raises(NoVerdictError, match="references"):
            called_from(depth, lambda: validator.complaint("a"))
    assert capfd.readouterr().err == ""
