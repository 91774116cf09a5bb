"""Reads the settings from `docgen.toml` or `[tool.docgen]`, and narrows them to a path on the command line."""

import os
import posixpath
from collections.abc import Iterator
from typing import Any

from docgen.catalog.contracts import COMPATIBILITIES
from docgen.catalog.forms import NAME, TEXT, TEXTS, Form, list_of, record
from docgen.catalog.patterns import placeholders
from docgen.catalog.settings import (
    PATH_SETTINGS,
    SETTINGS_FILES,
    Entry,
    Mirror,
    Provenance,
    Settings,
    Snippet,
    Waiver,
    default_file,
)
from docgen.findings import WAIVABLE, Finding, InputError, Problem, UsageError
from docgen.schema.drafts import Draft
from docgen.sources.folders import Folder, is_within, join, shown
from docgen.sources.source import Source
from docgen.spelling import did_you_mean
from docgen.values import Json, Pointer, quote

_ADDRESS = TEXT | {"pattern": r'^(https?://[^\s<>"]+)?$', "title": "an address that starts with https:// or http://"}
_DRAFT = {"type": ["string", "integer"], "title": "the name of a draft"}
_COMPATIBILITY = {"enum": list(COMPATIBILITIES), "title": f"one of {', '.join(COMPATIBILITIES)}"}
_ENTRY = record(
    dict.fromkeys(("schema", "valid", "invalid"), TEXTS)
    | dict.fromkeys(("id", "owner", "status"), TEXT)
    | {"visibility": NAME, "compatibility": _COMPATIBILITY, "draft": _DRAFT},
    "schema",
)
_SETTINGS = record(
    dict.fromkeys(("title", *PATH_SETTINGS), TEXT)
    | {
        "base_url": _ADDRESS,
        "exclude": TEXTS,
        "draft": _DRAFT,
        "visibility": TEXTS,
        "compatibility": _COMPATIBILITY,
        "assert_formats": {"type": "boolean", "title": "true or false"},
        "format": {"enum": ["html", "markdown"], "title": '"html" or "markdown"'},
        "guides": TEXTS,
        "references": {"type": "object", "additionalProperties": TEXT, "title": "addresses with their folders"},
        "contracts": list_of(_ENTRY),
        "sources": list_of(record({"name": TEXT, "version": TEXT, "url": _ADDRESS}, "name")),
        "snippets": list_of(record(dict.fromkeys(Snippet._fields, TEXT), "label", "code")),
        "waivers": list_of(record(dict.fromkeys(Waiver._fields, TEXT), "code", "reason")),
    }
)
_FORM = Form(Problem.BAD_SETTING, _SETTINGS)
_TABLES: dict[str, Pointer] = dict(zip(SETTINGS_FILES, [(), ("tool", "docgen")], strict=True))

_Faults = Iterator[tuple[Pointer, str]]


def read_settings(folder: str = ".") -> Settings:
    """The settings that a folder holds, or the defaults. Raises InputError."""
    for name, pointer in _TABLES.items():
        file = shown(os.path.join(folder, name))
        if not os.path.isfile(file):
            continue
        source = Source.read(file)
        table = source.value
        for key in pointer:
            table = table.get(key) if isinstance(table, dict) else None
        if table is not None:
            _check(source, pointer, table)
            return _settings(table, file).relocated(".", folder)
    _refuse_misnamed(folder)
    return Settings().relocated(".", folder)


def _refuse_misnamed(folder: str) -> None:
    """Windows finds `Docgen.toml` where Linux does not, and its editors add `.txt`. Such a file may withhold."""
    wanted = SETTINGS_FILES[0]
    for entry in Folder(folder, []).entries(folder):
        if entry.name != wanted and entry.name.lower().removesuffix(".txt") == wanted:
            message = f"these settings are not read; rename the file to {wanted}"
            raise InputError(Finding(Problem.BAD_SETTING, shown(entry.path), 1, message))


def settings_for(path: str | None) -> Settings:
    """Those of the current folder, for the folder or the one file that a command names. Raises DocgenError."""
    settings = read_settings()
    return settings if path is None else narrowed(settings, path)


def narrowed(settings: Settings, path: str) -> Settings:
    """A part of a catalog is read under the whole, which says what is withheld. Raises DocgenError."""
    if not os.path.exists(path):
        raise UsageError(f"{path} does not exist")
    if os.path.isfile(os.path.join(path, SETTINGS_FILES[0])) and (theirs := read_settings(path)).contracts:
        return theirs._replace(output=settings.output)
    if settings.contracts and is_within(path, settings.folder):
        return settings._replace(only=_part_of(settings.folder, path))
    root = _root_around(settings, path)
    return settings._replace(contracts=(), schemas=root, only=_part_of(root, path))


def _root_around(settings: Settings, path: str) -> str:
    is_file = not os.path.isdir(path)
    if is_within(path, settings.schemas) and (is_file or settings.catalog_file):
        return settings.schemas
    own_folder = shown(os.path.dirname(path) if is_file else path)
    folder = own_folder
    while is_within(folder, settings.folder):
        if default_file(folder, "catalog"):
            return folder
        folder = shown(join(folder, ".."))
    return own_folder


def _part_of(root: str, path: str) -> str:
    part = shown(os.path.relpath(path, root))
    return "" if part == "." or is_within(root, path) else part


def _settings(table: Json, file: str) -> Settings:
    values: dict[str, Any] = dict(table)
    for key in table.keys() & PATH_SETTINGS:
        values[key] = table[key].replace("\\", "/")
    if table.get("base_url"):
        values["base_url"] = table["base_url"].rstrip("/") + "/"
    values["draft"] = _draft(table)
    values["exclude"] = _texts(table, "exclude")
    values["guides"] = _texts(table, "guides")
    values["visibility"] = _texts(table, "visibility")
    values["references"] = tuple(Mirror(*each) for each in table.get("references", {}).items())
    values["contracts"] = tuple(map(_entry, table.get("contracts", ())))
    for key, kind in (("sources", Provenance), ("snippets", Snippet), ("waivers", Waiver)):
        values[key] = tuple(kind(**each) for each in table.get(key, ()))
    return Settings(**values, file=file)


def _entry(table: Json) -> Entry:
    values: dict[str, Any] = table | {"draft": _draft(table)}
    for key in ("schema", "valid", "invalid"):
        values[key] = tuple(posixpath.normpath(text.replace("\\", "/")) for text in _texts(table, key))
    return Entry(**values)


def _texts(table: Json, key: str) -> tuple[str, ...]:
    value = table.get(key, ())
    return (value,) if isinstance(value, str) else tuple(value)


def _draft(table: Json) -> Draft | None:
    return Draft.named(str(table.get("draft")))


def _check(source: Source, pointer: Pointer, table: Json) -> None:
    """Raises InputError."""
    faults = _FORM.faults(source, pointer, table)
    if not faults:
        for location, complaint in _faults_of_values(table):
            faults.append(source.finding(Problem.BAD_SETTING, (*pointer, *location), complaint))
    if faults:
        raise InputError(*faults)


def _faults_of_values(table: Json) -> _Faults:
    yield from _faults_of_draft(table, ())
    if table.get("catalog") and table.get("contracts"):
        yield ("catalog",), "both `catalog` and [[contracts]] would name the contracts; keep one"
    for index, entry in enumerate(table.get("contracts", ())):
        yield from _faults_of_draft(entry, ("contracts", index))
        yield from _faults_of_patterns(entry, ("contracts", index))
    for index, waiver in enumerate(table.get("waivers", ())):
        code = waiver["code"]
        if code not in set(Problem):
            yield ("waivers", index, "code"), f"no finding has the code {quote(code)}" + did_you_mean(code, WAIVABLE)
        elif code not in WAIVABLE:
            yield ("waivers", index, "code"), f"{code} cannot be waived: no true site can be built past it"


def _faults_of_draft(table: Json, pointer: Pointer) -> _Faults:
    if "draft" in table and not _draft(table):
        labels = ", ".join(draft.label for draft in Draft)
        yield (*pointer, "draft"), f"draft is {quote(table['draft'])}; use one of {labels}"


def _faults_of_patterns(entry: Json, pointer: Pointer) -> _Faults:
    for key in ("schema", "valid", "invalid"):
        for pattern in _texts(entry, key):
            if os.path.isabs(pattern):
                yield (*pointer, key), f"{quote(pattern, 200)} must be a path from the folder of the settings"
            for name in placeholders(pattern):
                if not name.replace("-", "_").isidentifier():
                    yield (*pointer, key), f"{{{name}}} is no placeholder; for alternatives, give a list of patterns"
    for pattern in _texts(entry, "schema"):
        for name in placeholders(entry.get("id", "")):
            if name not in placeholders(pattern):
                yield (*pointer, "id"), f"the id uses {{{name}}}, which is not in {quote(pattern, 200)}"
