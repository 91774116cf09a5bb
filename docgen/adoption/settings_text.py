"""Proposed settings as the text of a `docgen.toml`."""

import json
from collections.abc import Iterator, Mapping, Sequence

from docgen.catalog.settings import PATH_SETTINGS, Entry, Settings

_HEADER = '# Written by `docgen init`. `docgen list` shows what these settings find.\n# title = "Our contracts"'
_PATTERNS = "# {version} matches a version, and any other {placeholder} a part of the contract's id."
_WIDTH = 100


def as_toml(settings: Settings, reasons: Mapping[str, str]) -> str:
    """`reasons` says why each item of `exclude` is there."""
    return "\n\n".join("\n".join(lines) for lines in _paragraphs(settings, reasons) if lines) + "\n"


def _paragraphs(settings: Settings, reasons: Mapping[str, str]) -> Iterator[list[str]]:
    defaults = Settings()
    yield [_HEADER]
    changed = [key for key in PATH_SETTINGS if key != "output" and getattr(settings, key) != getattr(defaults, key)]
    yield [f"{key} = {_quoted(getattr(settings, key))}" for key in changed]
    if settings.output != defaults.output:
        yield [f"# {defaults.output}/ holds files that docgen did not write.", f"output = {_quoted(settings.output)}"]
    if settings.draft:
        yield ["# For the schemas whose $schema names no draft.", f"draft = {_quoted(settings.draft.label)}"]
    if settings.exclude:
        items = [f"    {_quoted(glob)},  # {reasons[glob]}" for glob in settings.exclude]
        yield ["# Files that are left out. Take one off the list once it is mended.", "exclude = [", *items, "]"]
    if settings.references:
        items = [f"{_quoted(mirror.prefix)} = {_quoted(mirror.folder)}" for mirror in settings.references]
        yield ["# The folders that hold what is published under these addresses.", "[references]", *items]
    for index, entry in enumerate(settings.contracts):
        yield [*([] if index else [_PATTERNS]), *_entry(entry)]
    if settings.waivers:
        yield ["# Faults that would stop the build. Remove each waiver once its fault is mended."]
    for waiver in settings.waivers:
        facts = {"code": waiver.code, "contract": waiver.contract, "reason": waiver.reason}
        yield ["[[waivers]]", *(f"{key} = {_quoted(text)}" for key, text in facts.items() if text)]


def _entry(entry: Entry) -> Iterator[str]:
    yield "[[contracts]]"
    if entry.id:
        yield f"id = {_quoted(entry.id)}"
    for key, patterns in (("schema", entry.schema), ("valid", entry.valid), ("invalid", entry.invalid)):
        if patterns:
            yield f"{key} = {_one_or_list(patterns)}"


def _one_or_list(texts: Sequence[str]) -> str:
    items = list(map(_quoted, texts))
    if len(items) == 1:
        return items[0]
    on_one_line = f"[{', '.join(items)}]"
    if len(on_one_line) <= _WIDTH:
        return on_one_line
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def _quoted(text: str) -> str:
    """TOML's basic strings are JSON's."""
    return json.dumps(text, ensure_ascii=False)
