"""Why a value is not a schema of its draft."""

from docgen import paths
from docgen.findings import Finding, Problem
from docgen.schema.drafts import Draft
from docgen.sources.source import Source
from docgen.spelling import did_you_mean
from docgen.validation import engine
from docgen.validation.engine import RawError
from docgen.values import Json, Pointer, quote


def schema_faults(source: Source, at: Pointer, schema: Json, draft: Draft) -> list[Finding]:
    deepest = (_deepest(failure) for failure in engine.metaschema(draft).errors(schema))
    return [
        source.finding(Problem.BAD_SCHEMA, (*at, *where), _complaint((*at, *where), failure, draft))
        for where, failure in {failure.instance_location: failure for failure in deepest}.items()
    ]


def _deepest(failure: RawError) -> RawError:
    inner = [_deepest(each) for branch in failure.branches for each in branch]
    return max(inner, key=lambda each: (len(each.instance_location), each.keyword != "type"), default=failure)


def _complaint(at: Pointer, failure: RawError, draft: Draft) -> str:
    start = f"not a schema of draft {draft.label}: {paths.of_value(at) or 'the file'} is {quote(failure.value)}"
    match failure.keyword:
        case "type" if "object" in failure.detail:
            is_misplaced = at[-2:] == ("properties", "required")
            hint = '; move "required" out of "properties"' if is_misplaced else ""
            return f"{start}, where an object must be{hint}"
        case "type" if at[-1:] == ("required",):
            return f'{start}; list the field\'s name in the "required" of the object around it'
        case "type":
            return f"{start}, but must be of type {' or '.join(failure.detail)}"
        case "enum":
            hint = did_you_mean(str(failure.value), failure.detail)
            return f"{start}, but must be one of {', '.join(failure.detail)}{hint}"
        case "required":
            return f"{start}, but needs {quote(failure.detail)}"
        case "uniqueItems":
            return f"{start}, which repeats an item"
    return f"{start}, which breaks the metaschema's {failure.keyword} {quote(failure.detail)}"
