"""Settings, from `docgen.toml` or `[tool.docgen]`."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.catalog.records import Form
from docgen.findings import WAIVABLE, Finding, InputError, Problem, UsageError
from docgen.schema.drafts import Draft
from docgen.sources.folders import is_within, join, shown
from docgen.sources.source import DATA_SUFFIXES, Source
from docgen.spelling import did_you_mean
from docgen.values import Json, Pointer, quote

SETTINGS_FILES = ("docgen.toml", "pyproject.toml")
_PATHS = ("schemas", "fixtures", "decisions", "catalog", "deprecations", "output", "templates")


class Provenance(NamedTuple):
    name: str
    version: str = ""
    url: str = ""


class Snippet(NamedTuple):
    label: str
    code: str
    language: str = ""


class Waiver(NamedTuple):
    code: str
    reason: str
    contract: str = ""

    def covers(self, finding: Finding) -> bool:
        names = ("", finding.contract, finding.contract.rpartition("@")[0])
        return self.code == finding.code and self.contract in names


class Settings(NamedTuple):
    """Paths are as the user would type them in the current folder. An empty one takes its default."""

    title: str = "Contracts"
    base_url: str = ""
    schemas: str = "schemas"
    fixtures: str = ""
    decisions: str = ""
    catalog: str = ""
    deprecations: str = ""
    output: str = "site"
    templates: str = ""
    exclude: tuple[str, ...] = ()
    draft: Draft | None = None
    visibility: tuple[str, ...] = ()
    sources: tuple[Provenance, ...] = ()
    snippets: tuple[Snippet, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    only: str = ""
    """The one file or sub-folder of `schemas` to document, where one was named."""
    file: str = SETTINGS_FILES[0]

    @property
    def fixtures_root(self) -> str:
        return self.fixtures or join(self.schemas, "fixtures")

    @property
    def catalog_file(self) -> str:
        return self.catalog or self._default_file("catalog")

    @property
    def deprecations_file(self) -> str:
        return self.deprecations or self._default_file("deprecations")

    def reading(self, schemas: str | None) -> "Settings":
        """These settings for the folder or the one file named on the command line."""
        if schemas is None:
            return self
        if not os.path.exists(schemas):
            raise UsageError(f"{schemas} does not exist")
        is_ours = is_within(schemas, self.schemas)
        # A part of a catalog is read under the catalog, which says what is withheld.
        if os.path.isdir(schemas) and not (is_ours and self.catalog_file and not is_within(self.schemas, schemas)):
            return self._replace(schemas=shown(schemas))
        folder = self.schemas if is_ours else shown(os.path.dirname(schemas))
        return self._replace(schemas=folder, only=shown(os.path.relpath(schemas, folder)))

    def _default_file(self, stem: str) -> str:
        return next(filter(os.path.lexists, (join(self.schemas, stem + suffix) for suffix in DATA_SUFFIXES)), "")

    def relocated(self, old: str, new: str) -> "Settings":
        """These settings for a copy at `new` of the tree at `old`."""
        moved = {
            key: shown(os.path.join(new, os.path.relpath(path, old))) for key in _PATHS if (path := getattr(self, key))
        }
        return self._replace(**moved)  # type: ignore[arg-type]

    def unwaived(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if not any(waiver.covers(finding) for waiver in self.waivers)]


_TABLES: dict[str, type[Provenance | Snippet | Waiver]] = {
    "sources": Provenance,
    "snippets": Snippet,
    "waivers": Waiver,
}
_FORM = Form(
    Problem.BAD_SETTING,
    dict.fromkeys(("title", "base_url", "draft", *_PATHS), (str,))
    | dict.fromkeys(("exclude", "visibility"), (list, str))
    | dict.fromkeys(_TABLES, (list,)),
)


def read_settings(folder: str = ".") -> Settings:
    """The settings that a folder holds, or the defaults. Raises InputError."""
    defaults = Settings().relocated(".", folder)
    for name, at in zip(SETTINGS_FILES, ((), ("tool", "docgen")), strict=True):
        if os.path.isfile(file := shown(os.path.join(folder, name))):
            source = Source.read(file)
            table = source.value
            for key in at:
                table = table.get(key) if isinstance(table, dict) else None
            if table is not None:
                return _settings(source, at, table).relocated(".", folder)
    return defaults


def _settings(source: Source, at: Pointer, table: Json) -> Settings:
    if isinstance(table, dict) and isinstance(table.get("draft"), int):
        table["draft"] = str(table["draft"])
    if faults := [*_FORM.faults(source, at, table)] or [*_faults_of_tables(source, at, table)]:
        raise InputError(*faults)
    if faults := [source.finding(Problem.BAD_SETTING, (*at, *key), why) for key, why in _faults_of_values(table)]:
        raise InputError(*faults)
    typed: dict[str, object] = {
        key: tuple(kind(**record) for record in table.get(key, ())) for key, kind in _TABLES.items()
    }
    typed |= {key: tuple(map(str, _listed(table.get(key, [])))) for key in ("exclude", "visibility")}
    paths = {key: table[key].replace("\\", "/") for key in _PATHS if key in table}
    base_url = table["base_url"].rstrip("/") + "/" if table.get("base_url") else ""
    draft = Draft.named(table["draft"]) if "draft" in table else None
    return Settings(**table | typed | paths | {"base_url": base_url, "draft": draft}, file=source.file)


def _listed(value: Json) -> Json:
    return value if isinstance(value, list) else [value]


def _faults_of_tables(source: Source, at: Pointer, table: Json) -> Iterator[Finding]:
    for key, kind in _TABLES.items():
        required = tuple(name for name in kind._fields if name not in kind._field_defaults)
        form = Form(Problem.BAD_SETTING, dict.fromkeys(kind._fields, (str,)), required)
        for index, record in enumerate(table.get(key, ())):
            yield from form.faults(source, (*at, key, index), record)


def _faults_of_values(table: Json) -> Iterator[tuple[Pointer, str]]:
    if "draft" in table and not Draft.named(table["draft"]):
        yield ("draft",), f"draft is {quote(table['draft'])}; use one of {', '.join(draft.label for draft in Draft)}"
    addresses: dict[Pointer, str] = {("base_url",): table.get("base_url", "")}
    addresses |= {("sources", index, "url"): item.get("url", "") for index, item in enumerate(table.get("sources", ()))}
    for at, address in addresses.items():
        if address and not re.fullmatch(r'https?://[^\s<>"]+', address):
            yield at, f"{at[-1]} is {quote(address)}; it must be an address that starts with https:// or http://"
    for index, waiver in enumerate(table.get("waivers", ())):
        code = waiver["code"]
        if code not in set(Problem):
            yield ("waivers", index, "code"), f"no finding has the code {quote(code)}" + did_you_mean(code, WAIVABLE)
        elif code not in WAIVABLE:
            yield ("waivers", index, "code"), f"{code} cannot be waived: no true site can be built past it"
