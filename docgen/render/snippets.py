"""The code under Validate."""

import json
import os
import re
import shlex

from docgen.catalog.settings import Settings, Snippet
from docgen.pages.model import Page
from docgen.render.library_snippets import Needs, with_ajv, with_jsonschema
from docgen.render.theme import Theme
from docgen.sources.folders import shown


def own_snippets(settings: Settings, theme: Theme, page: Page) -> list[Snippet]:
    """Those of the settings, whose code is a template. Raises InputError."""
    snippets = []
    for snippet in settings.snippets:
        code = theme.render_setting(snippet.code, contract=page.contract).strip("\n")
        language = re.sub(r"[^\w+-]", "", snippet.language)
        snippets.append(Snippet(snippet.label, code, language))
    return snippets


def default_snippets(settings: Settings, page: Page) -> list[Snippet]:
    """Each checks `value.json`, and works as printed."""
    ref = page.contract.ref
    folder = _folder(settings)
    snippets = [_command_line(folder, ref), _with_docgen(folder, ref)]
    if page.bundle:
        needs = Needs(page.bundle)
        file = f"{page.slug}.json"
        snippets += [with_jsonschema(needs, file), with_ajv(needs, file)]
    return snippets


def _command_line(folder: str, ref: str) -> Snippet:
    words = ["docgen", "validate"]
    if folder not in ("", "schemas"):
        words += ["--schemas", folder]
    if ref.startswith("-"):
        words.append("--")
    return Snippet("Command line", shlex.join([*words, ref, "value.json"]), "sh")


def _with_docgen(folder: str, ref: str) -> Snippet:
    argument = json.dumps(folder) if folder else ""
    code = _DOCGEN.format(folder=argument, ref=json.dumps(ref))
    return Snippet("Python, with docgen", code, "python")


def _folder(settings: Settings) -> str:
    """As it is typed in the project's root; empty where the settings list the contracts.

    A folder elsewhere on the machine is not named.
    """
    if settings.contracts:
        return ""
    schemas = settings.schemas
    folder = shown(os.path.relpath(schemas)) if os.path.isabs(schemas) else schemas
    is_elsewhere = folder == ".." or folder.startswith("../")
    return "schemas" if is_elsewhere else folder


_DOCGEN = """\
import json, pathlib, docgen

value = json.loads(pathlib.Path("value.json").read_bytes())
for error in docgen.load({folder}).validate({ref}, value).errors:
    print(error.message)"""
