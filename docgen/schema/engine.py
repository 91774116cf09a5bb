"""Every use of jsonschema-rs. Nothing here can fetch: each call is offline or has a retriever of ours."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import jsonschema_rs
from jsonschema_rs import canonical

from docgen.schema.drafts import Draft
from docgen.values import Json, Pointer, quote


class Standalone(NamedTuple):
    """A schema with every file that it needs, by address."""

    schema: Json
    uri: str
    others: Mapping[str, Json]

    def retrieve(self, uri: str) -> Json:
        return self.schema if uri == self.uri else self.others[uri]


class Failure(NamedTuple):
    """A keyword that a value does not satisfy."""

    keyword: str
    route: Pointer
    """The keywords that validation went through, references included."""
    at: Pointer
    value: Json
    detail: Any
    branches: list[list["Failure"]]
    """For a union, the failures of each variant."""


class SchemaError(Exception):
    def __init__(self, message: str, at: Pointer = ()) -> None:
        super().__init__(message)
        self.at = at


class NoVerdictError(Exception):
    """The validator gave up, so the value is neither valid nor invalid."""


class Validator:
    def __init__(self, standalone: Standalone) -> None:
        """Raises SchemaError."""
        schema, uri, _ = standalone
        try:
            self._compiled = jsonschema_rs.validator_for(
                schema, base_uri=uri, retriever=standalone.retrieve, validate_formats=True
            )
        except jsonschema_rs.ValidationError as error:
            message = error.message.replace('is not a "regex"', "is not an ECMA-262 regular expression")
            raise SchemaError(message, tuple(error.instance_path)) from None
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise SchemaError(str(error)) from None

    def accepts(self, value: Json) -> bool:
        """Quick, but where the validator gives up it says no. Raises NoVerdictError if the value is not JSON."""
        try:
            return self._compiled.is_valid(value)
        except ValueError as error:
            raise NoVerdictError(str(error)) from None

    def failures(self, value: Json) -> list[Failure]:
        """Raises NoVerdictError."""
        return _failures(self._compiled, value)


class Parts:
    """Validators for the subschemas of a schema, each compiled when first needed. Its methods raise SchemaError."""

    def __init__(self, standalone: Standalone) -> None:
        self._standalone = standalone
        self._compiled: dict[tuple[str, Pointer], jsonschema_rs.Validator] = {}

    def accepts(self, uri: str, at: Pointer, value: Json) -> bool:
        return self._validator(uri, at).is_valid(value)

    def failures(self, uri: str, at: Pointer, value: Json) -> list[Failure]:
        return _failures(self._validator(uri, at), value)

    @cached_property
    def _registry(self) -> jsonschema_rs.Registry:
        schema, uri, others = self._standalone
        return jsonschema_rs.Registry([(uri, schema), *others.items()], retriever=self._standalone.retrieve)

    def _validator(self, uri: str, at: Pointer) -> jsonschema_rs.Validator:
        if (uri, at) not in self._compiled:
            try:
                self._compiled[uri, at] = jsonschema_rs.validator_at(
                    uri, json_pointer(at), registry=self._registry, offline=True, validate_formats=True
                )
            except (ValueError, jsonschema_rs.ReferencingError) as error:
                raise SchemaError(str(error), at) from None
        return self._compiled[uri, at]


def _failures(validator: jsonschema_rs.Validator, value: Json) -> list[Failure]:
    try:
        return [_failure(error) for error in validator.iter_errors(value)]
    except ValueError as error:
        raise NoVerdictError(str(error)) from None


def _failure(error: jsonschema_rs.ValidationError) -> Failure:
    kind = error.kind
    if type(kind).__name__ in ("BacktrackLimitExceeded", "RegexEngineFailure"):
        raise NoVerdictError(f"a pattern backtracks too much on {quote(error.instance)}; simplify the pattern")
    if isinstance(kind, jsonschema_rs.ValidationErrorKind.PropertyNames):
        name = _failure(kind.error)
        return Failure("propertyNames", name.route, tuple(error.instance_path), error.instance, name, [])
    branches = [[_failure(inner) for inner in branch] for branch in getattr(kind, "context", ())]
    detail = None if branches or kind.name == "not" else kind.value
    return Failure(
        kind.name, tuple(error.evaluation_path), tuple(error.instance_path), error.instance, detail, branches
    )


def json_pointer(pointer: Pointer) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in pointer)


@cache
def _metaschema(draft: Draft) -> jsonschema_rs.Validator:
    return jsonschema_rs.validator_for({"$ref": draft.uri}, offline=True, validate_formats=False)


def metaschema_failures(schema: Json, draft: Draft) -> list[Failure]:
    validator = _metaschema(draft)
    return [] if validator.is_valid(schema) else [_failure(error) for error in validator.iter_errors(schema)]


@lru_cache(maxsize=1024)
def _keyword_validator(keyword: str, argument: str, draft: Draft) -> jsonschema_rs.Validator | None:
    try:
        return jsonschema_rs.validator_for(
            {"$schema": draft.uri, keyword: argument}, offline=True, validate_formats=True
        )
    except jsonschema_rs.ValidationError:
        return None


def matches(pattern: str, text: str) -> bool:
    validator = _keyword_validator("pattern", pattern, Draft.V2020)
    return validator is not None and validator.is_valid(text)


def has_format(name: str, draft: Draft, text: str) -> bool:
    validator = _keyword_validator("format", name, draft)
    return validator is None or validator.is_valid(text)


@cache
def known_formats(draft: Draft) -> list[str]:
    return jsonschema_rs.known_formats(draft)


def bundle(standalone: Standalone) -> Json:
    schema, uri, others = standalone
    return jsonschema_rs.bundle(schema, base_uri=uri, retriever=standalone.retrieve) if others else schema


def covers(wider: Standalone, narrower: Standalone) -> bool | str:
    """Whether `wider` accepts all that `narrower` does; where that is not decided, the reason."""
    try:
        one, other = (
            jsonschema_rs.canonicalize(bundle(side), base_uri=side.uri, offline=True, validate_formats=True)
            for side in (wider, narrower)
        )
        answer = one.covers(other)
    except ValueError:
        return "keywords that are not modelled"
    if isinstance(answer, canonical.Containment):
        return answer == canonical.Containment.YES
    return answer.value.replace("_", " ")


def dead_subschemas(standalone: Standalone) -> Iterator[tuple[str, list[str]]]:
    """The JSON Pointer of each subschema that accepts nothing through its own keywords, with those keywords."""
    schema, uri, _ = standalone
    found = canonical.find_unsatisfiable(schema, base_uri=uri, retriever=standalone.retrieve, validate_formats=True)
    for pointer, reason in found.items():
        causes = getattr(reason, "causes", None) or ([reason.cause] if hasattr(reason, "cause") else [])
        if causes and not any(cause.pointer != pointer and cause.pointer in found for cause in causes):
            yield pointer, [keyword for cause in causes for keyword in cause.keywords]
