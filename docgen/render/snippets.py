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

_AJV = {Draft.V4: "ajv-draft-04", Draft.V2019: "ajv/dist/2019", Draft.V2020: "ajv/dist/2020"}


def own_snippets(settings: Settings, theme: Theme, page: Page) -> list[Snippet]:
    return [
        Snippet(label, theme.render_setting(code, contract=page.contract).strip("\n"), re.sub(r"[^\w+-]", "", language))
        for label, code, language in settings.snippets
    ]


def default_snippets(settings: Settings, page: Page) -> list[Snippet]:
    """Each checks `value.json`, and works as printed."""
    ref, folder = page.contract.ref, _folder(settings.schemas)
    options = [] if folder == "schemas" else ["--schemas", folder]
    options += ["--"] if ref.startswith("-") else []
    snippets = [
        Snippet(
            "Command line",
            shlex.join(["docgen", "validate", *options, ref, "value.json"]),
            "sh",
        ),
        Snippet("Python, with docgen", _DOCGEN.format(folder=json.dumps(folder), ref=json.dumps(ref)), "python"),
    ]
    if not page.download:
        return snippets
    draft = page.validator.schema.root.resource.draft
    file, ajv = json.dumps(page.download.partition("/")[2]), _AJV.get(draft, "ajv")
    validator = f"Draft{draft.label.replace('-', '')}Validator"
    packages = "ajv ajv-formats ajv-draft-04" if draft is Draft.V4 else "ajv ajv-formats"
    return [
        *snippets,
        Snippet("Python, with jsonschema", _JSONSCHEMA.format(validator=validator, file=file), "python"),
        Snippet("JavaScript, with Ajv", _JAVASCRIPT.format(packages=packages, ajv=ajv, file=f'"./{file[1:]}'), "js"),
    ]


def _folder(schemas: str) -> str:
    """As it is typed in the project's root. A folder elsewhere on the machine is not named."""
    folder = shown(os.path.relpath(schemas)) if os.path.isabs(schemas) else schemas
    return "schemas" if folder.split("/")[0] == ".." else folder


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
