"""The form of a record in the settings, the catalog or the deprecations."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docgen.findings import Finding, Problem
from docgen.sources.source import Source
from docgen.spelling import did_you_mean, slip_of
from docgen.values import Json, Pointer, quote


class Form(NamedTuple):
    code: Problem
    keys: Mapping[str, tuple[type, ...]]
    required: tuple[str, ...] = ()
    allows_other_keys: bool = False

    def faults(self, source: Source, at: Pointer, record: Json) -> Iterator[Finding]:
        if not isinstance(record, dict):
            yield source.finding(self.code, at, f"expected keys and values, found {quote(record)}")
            return
        for key, value in record.items():
            if fault := self._fault(key, value, record):
                yield source.finding(self.code, (*at, key), fault)
        for key in self.required:
            if record.get(key) is None:
                yield source.finding(self.code, at, f'"{key}" is missing')

    def _fault(self, key: str, value: Json, record: Json) -> str | None:
        if types := self.keys.get(key):
            if value is None or isinstance(value, types):
                return None
            wanted = " or ".join("a list" if kind is list else "text in quotes" for kind in types)
            return f'"{key}" must be {wanted}, not {quote(value)}'
        if not self.allows_other_keys:
            return f'unknown key "{key}"' + did_you_mean(key, self.keys)
        meant = key.strip() if key.strip() in self.keys else slip_of(key.strip(), self.keys)
        # Beside "id", a "uid" is a key of the team's own.
        is_slip = meant and (meant not in record or len(meant) > 3)
        return f'unknown key "{key}"; did you mean "{meant}"?' if is_slip else None
