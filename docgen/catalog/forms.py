"""Checks the settings, the catalog and the deprecations against JSON Schemas of our own."""

from collections.abc import Iterator
from functools import cached_property

from docgen.findings import Finding, Problem
from docgen.schema.uris import PROJECT_URI
from docgen.sources.source import Source
from docgen.spelling import did_you_mean
from docgen.validation.engine import Compiled, Compiler, RawError, Standalone
from docgen.values import Json, Pointer, dig, quote

# A `title` says what a value must be, in the message for one that is not.
TEXT = {"type": "string", "title": "text in quotes"}
OPTIONAL_TEXT = TEXT | {"type": ["string", "null"]}
TEXTS = {"type": ["string", "array"], "items": TEXT, "title": "text in quotes, or a list of such"}
NAME = TEXT | {"pattern": r"\S", "title": "text in quotes, and not empty"}


def record(fields: dict[str, Json], *required: str, is_open: bool = False) -> Json:
    return {
        "type": "object",
        "properties": fields,
        "required": list(required),
        "additionalProperties": is_open,
        "title": "keys and values",
    }


def list_of(item: Json) -> Json:
    return {"type": "array", "items": item, "title": "a list"}


class Form:
    def __init__(self, code: Problem, schema: Json) -> None:
        self._code = code
        self._schema = schema

    @cached_property
    def _compiled(self) -> Compiled:
        return Compiler(Standalone(self._schema, PROJECT_URI, {})).whole()

    def faults(self, source: Source, pointer: Pointer, value: Json) -> list[Finding]:
        """Of the value, which stands at `pointer` in the source."""
        if self._compiled.accepts(value):
            return []
        found = []
        for error in self._compiled.errors(value):
            for location, complaint in self._complaints(error):
                found.append(source.finding(self._code, (*pointer, *location), complaint))
        return found

    def _complaints(self, error: RawError) -> Iterator[tuple[Pointer, str]]:
        location = error.instance_location
        subschema = dig(self._schema, error.evaluation_path[:-1])
        if error.keyword == "required":
            yield location, f'"{error.detail}" is missing'
        elif error.keyword == "additionalProperties":
            for key in error.detail:
                yield (*location, key), f'unknown key "{key}"' + did_you_mean(key, subschema["properties"])
        else:
            keys = [step for step in location if isinstance(step, str)]
            subject = f'"{keys[-1]}"' if keys else "this"
            yield location, f"{subject} must be {subschema['title']}, not {quote(error.value)}"
