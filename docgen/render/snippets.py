"""The code under Validate."""

import json
import os
import re
import shlex

from docgen.catalog.settings import Settings, Snippet
from docgen.pages.model import Page
from docgen.render.theme import Theme
from docgen.schema.drafts import Draft
from docgen.sources.folders import shown

_AJV_MODULES = {Draft.V4: "ajv-draft-04", Draft.V2019: "ajv/dist/2019", Draft.V2020: "ajv/dist/2020"}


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
    folder = _folder(settings.schemas)
    snippets = [_command_line(folder, ref), _with_docgen(folder, ref)]
    if page.is_downloadable:
        draft = page.validator.schema.root.resource.draft
        file = f"{page.slug}.json"
        snippets += [_with_jsonschema(draft, file), _with_ajv(draft, file)]
    return snippets


def _command_line(folder: str, ref: str) -> Snippet:
    words = ["docgen", "validate"]
    if folder != "schemas":
        words += ["--schemas", folder]
    if ref.startswith("-"):
        words.append("--")
    return Snippet("Command line", shlex.join([*words, ref, "value.json"]), "sh")


def _with_docgen(folder: str, ref: str) -> Snippet:
    code = _DOCGEN.format(folder=json.dumps(folder), ref=json.dumps(ref))
    return Snippet("Python, with docgen", code, "python")


def _with_jsonschema(draft: Draft, file: str) -> Snippet:
    validator = f"Draft{draft.label.replace('-', '')}Validator"
    code = _JSONSCHEMA.format(validator=validator, file=json.dumps(file))
    return Snippet("Python, with jsonschema", code, "python")


def _with_ajv(draft: Draft, file: str) -> Snippet:
    packages = "ajv ajv-formats"
    if draft is Draft.V4:
        packages += " ajv-draft-04"
    code = _JAVASCRIPT.format(packages=packages, ajv=_AJV_MODULES.get(draft, "ajv"), file=json.dumps(f"./{file}"))
    return Snippet("JavaScript, with Ajv", code, "js")


def _folder(schemas: str) -> str:
    """As it is typed in the project's root. A folder elsewhere on the machine is not named."""
    folder = shown(os.path.relpath(schemas)) if os.path.isabs(schemas) else schemas
    is_elsewhere = folder == ".." or folder.startswith("../")
    return "schemas" if is_elsewhere else folder


_DOCGEN = """\
import json, pathlib, docgen

value = json.loads(pathlib.Path("value.json").read_bytes())
for error in docgen.load({folder}).validate({ref}, value).errors:
    print(error.message)"""

_JSONSCHEMA = """\
# pip install "jsonschema[format]"
import json, pathlib
from jsonschema import {validator} as Validator

schema = json.loads(pathlib.Path({file}).read_bytes())
value = json.loads(pathlib.Path("value.json").read_bytes())
for error in Validator(schema, format_checker=Validator.FORMAT_CHECKER).iter_errors(value):
    print(error.json_path, error.message)"""

_JAVASCRIPT = """\
// npm install {packages}
const Ajv = require("{ajv}");
const ajv = new Ajv({{ allErrors: true, strict: false, validateSchema: false }});
require("ajv-formats")(ajv);

const validate = ajv.compile(require({file}));
if (!validate(require("./value.json"))) console.log(validate.errors);"""
