"""Finds the schemas that the `[[contracts]]` patterns match, or else the default patterns."""

import re
from collections.abc import Iterator

from docgen.catalog.api.descriptions import is_description
from docgen.catalog.api.neighbours import Neighbours
from docgen.catalog.contracts import Address, PassedOver
from docgen.catalog.file_names import FileName, has_extension, may_name_a_schema, names_its_version
from docgen.catalog.files import Files
from docgen.catalog.found import Found, Withheld
from docgen.catalog.opening import Opener
from docgen.catalog.patterns import Match, Pattern, filled, is_literal
from docgen.catalog.recognition import is_catalog, is_data
from docgen.catalog.settings import Entry, Settings
from docgen.catalog.tree import Tree
from docgen.catalog.versions import VersionName, parse_version
from docgen.findings import Finding, InputError, Problem
from docgen.sources.formats import lenient_documents
from docgen.values import Json, json_pointer, pointer_steps, quote

EVERY_FILE = "**"
"""As an entry's pattern it has no names, so each file's id and version come from the default patterns."""

_HOLDS_DATA = "it holds data, not a schema"
_TEMPLATE_ACTION = re.compile(rb"^[ \t]*(?:- |[\w./-]+: +)?\{[{%]", re.MULTILINE)


class Discovery:
    def __init__(
        self, settings: Settings, tree: Tree, files: Files, neighbours: Neighbours, findings: list[Finding]
    ) -> None:
        self.settings = settings
        self._tree = tree
        self._files = files
        self._neighbours = neighbours
        self._findings = findings
        self.entries = settings.contracts or (Entry(schema=(EVERY_FILE,)),)
        self.passed_over: dict[str, PassedOver] = {}
        """By name."""
        self.matched: set[str] = set()
        self.copied: set[str] = set()
        """The files of which a copy was passed over."""

    def releases(self, fixtures: set[str]) -> list[Found]:
        """The first entry to match a schema has it, and those that withhold come first. No fixture is a schema."""
        found: dict[Address, Found] = {}
        entries = sorted(enumerate(self.entries), key=lambda each: self.settings.openness(each[1].visibility))
        for index, entry in entries:
            of_entry = [each for text in entry.schema for each in self._of_pattern(text, index, fixtures)]
            if not of_entry and self.settings.contracts:
                self._findings.append(self._no_match(entry, entry.schema[0]))
            elif len(entry.schema) > 1 and not self.settings.publishes(entry.visibility):
                idle = (text for text in entry.schema if not any(self._of_pattern(text, index, set(), takes_data=True)))
                self._findings += (self._no_match(entry, text) for text in idle)
            for each in of_entry:
                found.setdefault(each.address, each)
        for address in found:
            self.matched.add(address.name)
            self.passed_over.pop(address.name, None)
        return self._opened(list(found.values()))

    def withheld(self) -> Iterator[Found]:
        """All that the withholding entries match, whether or not it looks like a schema."""
        for index, entry in enumerate(self.entries):
            if self.settings.publishes(entry.visibility):
                continue
            for text in entry.schema:
                yield from self._of_pattern(text, index, fixtures=set(), takes_data=True)

    def _opened(self, found: list[Found]) -> list[Found]:
        withheld = Withheld(self.settings, self._files, found)
        opener = Opener(self.settings, self._files, self._neighbours, withheld)
        opened = opener.opened(found)
        self._findings += opener.findings
        self.passed_over |= opener.passed_over
        return list(map(withheld.applied_to, opened))

    def _no_match(self, entry: Entry, pattern: str) -> Finding:
        complaint = f"no schema matches {quote(pattern, 200)}"
        if self.settings.publishes(entry.visibility):
            message = f"{complaint}; `docgen list` shows what was passed over"
            return Finding(Problem.UNMATCHED_PATTERN, self.settings.file, 1, message)
        message = f"{complaint}, so this pattern withholds nothing; mend it, or remove it"
        return Finding(Problem.BAD_SETTING, self.settings.file, 1, message)

    def _of_pattern(self, text: str, entry: int, fixtures: set[str], *, takes_data: bool = False) -> Iterator[Found]:
        file_text, _, pointer_text = text.partition("#")
        file_pattern = Pattern(file_text)
        whole_pattern = Pattern(text.removesuffix("#"))
        for name in self._tree.files(file_pattern):
            if name in fixtures or not _may_hold_schemas(name, file_pattern):
                continue
            if pointer_text:
                addresses = self._inside(name, pointer_text)
            else:
                is_named = file_pattern.is_literal or name == self.settings.only
                is_taken = takes_data or is_named or self._holds_schemas(name, file_pattern)
                addresses = [Address(name)] if is_taken else []
            for address in addresses:
                match = whole_pattern.match(str(address)) or file_pattern.match(name)
                if match:
                    yield self._named(address, match, whole_pattern, entry)

    def _holds_schemas(self, name: str, pattern: Pattern) -> bool:
        """If not, the file is recorded as passed over."""
        try:
            value = self._files.source(name).value
        except InputError:
            reason = self._why_no_faulty_schema(name, pattern)
        else:
            reason = _HOLDS_DATA if _is_plain_data(value, name, pattern) else ""
        if reason:
            self.passed_over[name] = PassedOver(self._files.path(name), reason)
        return not reason

    def _why_no_faulty_schema(self, name: str, pattern: Pattern) -> str:
        """A file that does not parse is taken for a schema, and so is reported, unless it is plainly something else."""
        if not has_extension(name) and not pattern.text.endswith("{version}"):
            return "it is not JSON"
        try:
            data = self._files.data(name)
        except InputError:
            return ""
        if name.lower().endswith((".yaml", ".yml")) and _TEMPLATE_ACTION.search(data):
            return "it is a template, not YAML"
        if _is_named_as_schema(name, pattern):
            return ""
        documents = lenient_documents(name, data)
        # A catalog that is passed over in silence would withhold nothing.
        if not documents or any(map(is_catalog, documents)):
            return ""
        is_plain_data = all(_is_plain_data(document, name, pattern) for document in documents)
        return _HOLDS_DATA if is_plain_data else ""

    def _inside(self, name: str, pointer_pattern: str) -> list[Address]:
        """The subschemas of the file that a pattern such as `/$defs/{name}` may match."""
        try:
            places: list[tuple[str, Json]] = [("", self._files.source(name).value)]
        except InputError as error:
            self._findings += error.findings
            return []
        for step in pointer_steps(pointer_pattern):
            places = [inner for pointer, value in places for inner in _members(pointer, value, step)]
        return [Address(name, pointer) for pointer, value in places if isinstance(value, dict | bool)]

    def _named(self, address: Address, match: Match, pattern: Pattern, entry: int) -> Found:
        version = parse_version(match.version)
        names = match.names
        if address.pointer:
            names = {key: ".".join(pointer_steps(f"/{text}")) for key, text in names.items()}
        if template := self.entries[entry].id:
            stem = filled(template, names | {"version": match.version})
            namespace = stem.replace("/", ".").rpartition(".")[0]
        elif names:
            stem = "/".join(names.values())
            namespace = stem.rpartition("/")[0]
        else:
            file_name = _file_name(address, pattern, match.version)
            stem = file_name.stem
            namespace = stem.rpartition("/")[0]
            if not match.version:
                version = VersionName(file_name.major, file_name.version)
        visibility = self.entries[entry].visibility
        return Found(stem.replace("/", "."), version, address, entry, names, namespace.replace("/", "."), visibility)


def _is_plain_data(value: Json, name: str, pattern: Pattern) -> bool:
    """A file that is named as a release is one, even if it has no keyword and so accepts anything."""
    return not _is_named_as_schema(name, pattern) and not is_description(value) and is_data(value)


def _is_named_as_schema(name: str, pattern: Pattern) -> bool:
    is_release = pattern.text.endswith("{version}") or names_its_version(name)
    return is_release or ".schema." in name.rpartition("/")[2]


def _may_hold_schemas(name: str, pattern: Pattern) -> bool:
    """A pattern that leaves the end of the name open still means no README or script."""
    if may_name_a_schema(name) or not pattern.text.endswith(("*", "}")):
        return True
    return pattern.text != EVERY_FILE and not has_extension(name)


def _members(pointer: str, value: Json, step: str) -> list[tuple[str, Json]]:
    if isinstance(value, list):
        value = {str(index): member for index, member in enumerate(value)}
    if not isinstance(value, dict):
        return []
    if is_literal(step):
        keys = [step] if step in value else []
    else:
        keys = list(filter(Pattern(step, {"name": ".+?"}).match, value))
    return [(pointer + json_pointer((key,)), value[key]) for key in keys]


def _file_name(address: Address, pattern: Pattern, version: str) -> FileName:
    """For a pattern with no names: what the default patterns make of the path from where the pattern starts."""
    path = address.name.removeprefix(f"{pattern.start}/")
    if version:
        path = re.sub(rf"[-_.]?v?{re.escape(version)}", "", path, count=1).replace("//", "/").lstrip("/")
    file_name = FileName.of(path)
    if address.pointer:
        return file_name._replace(stem=pointer_steps(address.pointer)[-1])
    if version and not file_name.stem:
        return file_name._replace(stem=pattern.start.rpartition("/")[2] or "schema")
    return file_name
