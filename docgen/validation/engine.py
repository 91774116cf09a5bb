"""Verdicts from jsonschema-rs. Nothing here can fetch: each call is offline or has a retriever of ours."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import jsonschema_rs

from docgen.schema.drafts import Draft
from docgen.schema.patterns import portable
from docgen.validation import formats
from docgen.values import Json, Pointer, json_pointer, quote

FORMAT_OPTIONS: dict[str, Any] = {"validate_formats": True, "formats": formats.OVERRIDES}
_GAVE_UP = ("BacktrackLimitExceeded", "RegexEngineFailure")


class Standalone(NamedTuple):
    """A schema as plain JSON at its `uri`, with the other documents that it needs by theirs."""

    schema: Json
    uri: str
    others: Mapping[str, Json]

    def retrieve(self, uri: str) -> Json:
        return self.schema if uri == self.uri else self.others[uri]


class RawError(NamedTuple):
    """A keyword that a value does not satisfy, as the validator reports it."""

    keyword: str
    evaluation_path: Pointer
    """The keywords and keys that validation went through, references included."""
    instance_location: Pointer
    value: Json
    detail: Any
    """The keyword's argument, or the part of it that is at fault, such as the name of a missing field."""
    branches: list[list["RawError"]]
    """For a union, the errors of each variant."""


class SchemaError(Exception):
    """The validator refuses a schema that its metaschema passed, as for a pattern that does not compile."""

    def __init__(self, message: str, pointer: Pointer = ()) -> None:
        super().__init__(message)
        self.pointer = pointer


class NoVerdictError(Exception):
    """The validator gave up, so the value is neither valid nor invalid."""


class Compiled:
    """A schema that is ready to give verdicts."""

    def __init__(self, validator: jsonschema_rs.Validator) -> None:
        self._validator = validator

    def accepts(self, value: Json) -> bool:
        """Quick, but where the validator gives up it says no. Raises NoVerdictError if the value is not JSON."""
        try:
            return self._validator.is_valid(value)
        except ValueError as error:
            raise NoVerdictError(str(error)) from None

    def errors(self, value: Json) -> list[RawError]:
        """Raises NoVerdictError."""
        try:
            return [_raw(error) for error in self._validator.iter_errors(value)]
        except ValueError as error:
            raise NoVerdictError(str(error)) from None


class Compiler:
    """Compiles a schema, or any subschema of it. Its methods raise SchemaError."""

    def __init__(self, standalone: Standalone) -> None:
        self._standalone = standalone

    def whole(self) -> Compiled:
        standalone = self._standalone
        try:
            validator = jsonschema_rs.validator_for(
                standalone.schema, base_uri=standalone.uri, retriever=standalone.retrieve, **FORMAT_OPTIONS
            )
        except jsonschema_rs.ValidationError as error:
            message = error.message.replace('is not a "regex"', "is not an ECMA-262 regular expression")
            raise SchemaError(message, tuple(error.instance_path)) from None
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise SchemaError(str(error)) from None
        return Compiled(validator)

    def subschema(self, uri: str, pointer: Pointer) -> Compiled:
        try:
            validator = jsonschema_rs.validator_at(
                uri, json_pointer(pointer), registry=self._registry, offline=True, **FORMAT_OPTIONS
            )
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise SchemaError(str(error), pointer) from None
        return Compiled(validator)

    @cached_property
    def _registry(self) -> jsonschema_rs.Registry:
        standalone = self._standalone
        resources = [(standalone.uri, standalone.schema), *standalone.others.items()]
        return jsonschema_rs.Registry(resources, retriever=standalone.retrieve)


def _raw(error: jsonschema_rs.ValidationError) -> RawError:
    kind = error.kind
    if type(kind).__name__ in _GAVE_UP:
        raise NoVerdictError(f"a pattern backtracks too much on {quote(error.instance)}; simplify the pattern")
    location = tuple(error.instance_path)
    if isinstance(kind, jsonschema_rs.ValidationErrorKind.PropertyNames):
        of_name = _raw(kind.error)
        return RawError("propertyNames", of_name.evaluation_path, location, error.instance, of_name, [])
    branches = [list(map(_raw, branch)) for branch in getattr(kind, "context", ())]
    # For these two the argument is a subschema, which is costly to copy and which the nodes already have.
    detail = None if branches or kind.name == "not" else kind.value
    return RawError(kind.name, tuple(error.evaluation_path), location, error.instance, detail, branches)


@cache
def metaschema(draft: Draft) -> Compiled:
    return Compiled(jsonschema_rs.validator_for({"$ref": draft.uri}, offline=True, validate_formats=False))


def is_schema(value: Json, draft: Draft) -> bool:
    return metaschema(draft).accepts(value)


def breaks_assertion(value: Json, keyword: str, argument: Json) -> bool:
    """For a bound, a pattern or the like. False if the validator cannot tell."""
    try:
        return bool(_assertion(keyword, argument).errors(value))
    except (NoVerdictError, SchemaError):
        return False


@lru_cache(maxsize=1024)
def _assertion(keyword: str, argument: Json) -> Compiled:
    if keyword == "pattern":
        argument = portable(argument)
    return Compiler(Standalone({keyword: argument}, "urn:assertion", {})).whole()


def bundle(standalone: Standalone) -> Json:
    if not standalone.others:
        return standalone.schema
    return jsonschema_rs.bundle(standalone.schema, base_uri=standalone.uri, retriever=standalone.retrieve)
