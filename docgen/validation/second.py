"""Every use of jsonschema, the independent second validator. It reads numbers as a Python consumer would."""

import json
import re
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import Any, NoReturn

import jsonschema
import referencing
import referencing.jsonschema

from docgen.schema.drafts import Draft
from docgen.schema.enforcement import FORMATS
from docgen.validation.engine import NoVerdictError, Standalone
from docgen.validation.formats import has_format
from docgen.values import Json, quote, spell

_PATIENCE = 2
"""Seconds. Python's `re` has no limit of its own on backtracking."""
_MOST_TIMEOUTS = 2
"""A search may bring hundreds of values that are as slow as the first."""


class SecondValidator:
    def __init__(self, standalone: Standalone, draft: Draft) -> None:
        """It borrows the first validator's format checks, so that formats are never what the two differ on."""
        specification = referencing.jsonschema.specification_with(draft.uri)

        @cache
        def retrieve(uri: str) -> referencing.Resource[Json]:
            return referencing.Resource.from_contents(_as_python(standalone.retrieve(uri)), specification)

        validator = _validator_class(draft)(
            _as_root(standalone, draft),
            registry=referencing.Registry(retrieve=retrieve),  # type: ignore[call-arg]
            format_checker=_borrowed_formats(),
        )
        self._validator = validator.evolve(_resolver=_BoundedResolver(validator._resolver))
        self._timeouts = 0

    def complaint(self, value: Json) -> str | None:
        """Why it rejects the value; None if it accepts it. Raises NoVerdictError."""
        if self._timeouts >= _MOST_TIMEOUTS:
            raise NoVerdictError("it gave no answer in time on earlier values")
        try:
            with _patience(), warnings.catch_warnings(action="ignore"):
                error = next(self._validator.iter_errors(_as_python(value)), None)
        except Exception as failure:
            if isinstance(failure, TimeoutError):
                self._timeouts += 1
            raise NoVerdictError(f"{type(failure).__name__}: {failure}".partition("\n")[0][:200]) from None
        return f"{error.json_path}: {error.message[:200]}" if error else None


class _BoundedResolver:
    """Ends a loop of references well before the stack does: jsonschema calls Rust code, which would print a panic.

    A resolver is all that jsonschema keeps when it goes on in a file of another draft.
    """

    def __init__(self, resolver: Any) -> None:
        self._resolver = resolver

    def lookup(self, reference: str) -> Any:
        if _is_stack_half_spent():
            raise RecursionError("its references go round in a loop, or too deep")
        resolved = self._resolver.lookup(reference)
        return SimpleNamespace(contents=resolved.contents, resolver=_BoundedResolver(resolved.resolver))

    def in_subresource(self, subresource: referencing.Resource[Json]) -> "_BoundedResolver":
        return _BoundedResolver(self._resolver.in_subresource(subresource))

    def dynamic_scope(self) -> Any:
        return self._resolver.dynamic_scope()


def _is_stack_half_spent() -> bool:
    """Only half, since calls into C count towards the limit too, and have no frames."""
    try:
        sys._getframe(sys.getrecursionlimit() // 2)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=4096)
def unreadable_pattern(pattern: str) -> str:
    """Why Python's `re` refuses the pattern; empty if it does not."""
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, OverflowError) as error:
        return f"the pattern {quote(pattern)}: {error}"
    return ""


def _as_root(standalone: Standalone, draft: Draft) -> Json:
    schema = _as_python(standalone.schema)
    if not isinstance(schema, dict):
        return schema
    # At a `$schema`, jsonschema goes on with its own class for that draft, and not with ours.
    root = {keyword: argument for keyword, argument in schema.items() if keyword != "$schema"}
    if draft > Draft.V7:
        # It overlooks the dynamic anchors of a root that has no `$id`.
        root.setdefault("$id", standalone.uri)
    return root


def _as_python(value: Json) -> Json:
    try:
        json.dumps(value)
    except TypeError:
        return json.loads(spell(value))
    return value


@cache
def _validator_class(draft: Draft) -> Any:
    """The first validator enforces `dependencies` in every draft, as Ajv does, and so this one must."""
    base = jsonschema.validators.validator_for({"$schema": draft.uri})
    dependencies = jsonschema.Draft7Validator.VALIDATORS["dependencies"]
    return jsonschema.validators.extend(base, {"dependencies": dependencies})  # type: ignore[no-untyped-call]


@cache
def _borrowed_formats() -> jsonschema.FormatChecker:
    checker = jsonschema.FormatChecker(())
    for name in FORMATS:
        checker.checks(name)(partial(_has_format, name))
    return checker


def _has_format(name: str, value: object) -> bool:
    return not isinstance(value, str) or has_format(name, value)


@contextmanager
def _patience() -> Iterator[None]:
    """Only a signal can stop `re`, so this holds on the main thread of a system that has timers."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError(f"no answer in {_PATIENCE} seconds; a pattern may backtrack")
