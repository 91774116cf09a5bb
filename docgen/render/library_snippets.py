"""The snippets for jsonschema and Ajv. Each has only the options that its schema needs, and says where it differs."""

import json
import re
from collections.abc import Iterable

from docgen.catalog.settings import Snippet
from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.enforcement import is_enforced
from docgen.schema.nodes import Node
from docgen.validation.bundles import Bundle
from docgen.validation.other_engines import javascript_reads, python_reads, strict_pattern

_AJV_MODULES = {Draft.V4: "ajv-draft-04", Draft.V2019: "ajv/dist/2019", Draft.V2020: "ajv/dist/2020"}
_NOT_IN_AJV = frozenset({"idn-email", "idn-hostname", "iri", "iri-reference"})
_SAME_EVERYWHERE = frozenset({"date", "ipv4", "ipv6", "json-pointer"})
"""The formats that both libraries check just as we do."""
_AGREED_KEYWORDS = drafts.ANNOTATIONS | drafts.BOUNDS | {"const", "enum", "type"}
"""The keywords on which the libraries agree with us. Most subschemas have no others."""
_UNEVALUATED = frozenset({"unevaluatedItems", "unevaluatedProperties"})
_INHERITED = frozenset({"constructor", "hasOwnProperty", "isPrototypeOf", "toLocaleString", "toString", "valueOf"})
"""Every JavaScript object seems to have these fields."""
_WIDER_IN_PYTHON = re.compile(r"\\[dDsSwW]|\$")


class Needs:
    """What a bundle asks of a validator that the libraries do not all give by default."""

    def __init__(self, bundle: Bundle) -> None:
        self.draft = bundle.draft
        self.formats: set[str] = set()
        """Those that are checked."""
        self.patterns: set[str] = set()
        self.metaschemas: set[Draft] = set()
        """Those that it refers to."""
        self.has_unchecked_format = False
        self.has_fractional_step = False
        self.has_inherited_name = False
        self.decodes_content = False
        self.keywords: set[str] = set()
        for node in bundle.nodes:
            if not _AGREED_KEYWORDS.issuperset(node.keywords):
                self._add(node)

    def _add(self, node: Node) -> None:
        keywords = node.keywords
        self.keywords.update(keywords)
        if "format" in keywords:
            if is_enforced(node, "format"):
                self.formats.add(keywords["format"])
            else:
                self.has_unchecked_format = True
        if "pattern" in keywords:
            self.patterns.add(strict_pattern(keywords["pattern"]))
        if "patternProperties" in keywords:
            self.patterns.update(map(strict_pattern, keywords["patternProperties"]))
        if "multipleOf" in keywords:
            self.has_fractional_step |= keywords["multipleOf"] != int(keywords["multipleOf"])
        for keyword in ("properties", "required"):
            if keyword in keywords:
                self.has_inherited_name |= not _INHERITED.isdisjoint(keywords[keyword])
        for keyword in drafts.CONTENT:
            if keyword in keywords:
                self.decodes_content |= is_enforced(node, keyword)
        for reference in node.references:
            if reference.target is None and (draft := Draft.named(reference.uri)):
                self.metaschemas.add(draft)


def with_jsonschema(needs: Needs, file: str) -> Snippet:
    package = '"jsonschema[format]"' if needs.formats else "jsonschema"
    lines = [f"# pip install {package}"]
    lines += [f"# {caveat}" for caveat in _jsonschema_caveats(needs)]
    reading = ""
    if needs.has_fractional_step:
        lines += ["import fractions, json, pathlib, jsonschema", "", _EXACT_NUMBERS]
        reading = ", parse_float=exact"
    else:
        lines.append("import json, pathlib, jsonschema")
    lines += [
        "",
        f"schema = json.loads(pathlib.Path({json.dumps(file)}).read_bytes(){reading})",
        f'value = json.loads(pathlib.Path("value.json").read_bytes(){reading})',
    ]
    arguments = "schema"
    if needs.formats:
        # Only the latest draft's checker knows every format.
        lines.append("formats = jsonschema.Draft202012Validator.FORMAT_CHECKER")
        arguments += ", format_checker=formats"
    validator = f"Draft{needs.draft.label.replace('-', '')}Validator"
    lines += [
        f"for error in jsonschema.{validator}({arguments}).iter_errors(value):",
        "    print(error.json_path, error.message)",
    ]
    return Snippet("Python, with jsonschema", "\n".join(lines), "python")


def _jsonschema_caveats(needs: Needs) -> Iterable[str]:
    if unreadable := [pattern for pattern in needs.patterns if not python_reads(pattern)]:
        yield f"This fails on a value that reaches a pattern which Python cannot read: {json.dumps(min(unreadable))}"
    elif any(map(_WIDER_IN_PYTHON.search, needs.patterns)):
        yield r"Unlike this page, Python lets $ match before a final newline, and has its own \d, \s and \w."
    if not needs.formats.isdisjoint({"email", "idn-email"}):
        yield "Unlike this page, jsonschema takes any text with an @ for an email address."
    if needs.formats - _SAME_EVERYWHERE - {"email", "idn-email"}:
        yield "jsonschema has its own checks of formats, which differ from this page's on rare values."
    if needs.decodes_content:
        yield "Unlike this page, jsonschema does not check contentEncoding or contentMediaType."
    if needs.draft is Draft.V2019 and {"additionalProperties", "unevaluatedProperties"} <= needs.keywords:
        yield "jsonschema may differ from this page on which fields count as unevaluated."


def with_ajv(needs: Needs, file: str) -> Snippet:
    formats = sorted(needs.formats - _NOT_IN_AJV)
    packages = ["ajv"]
    if formats:
        packages.append("ajv-formats")
    if needs.draft is Draft.V4:
        packages.append("ajv-draft-04")
    lines = [f"// npm install {' '.join(packages)}"]
    lines += [f"// {caveat}" for caveat in _ajv_caveats(needs)]
    lines += [
        f'const Ajv = require("{_AJV_MODULES.get(needs.draft, "ajv")}");',
        f"const ajv = new Ajv({{ {', '.join(_ajv_options(needs))} }});",
    ]
    if formats:
        lines.append(f'require("ajv-formats")(ajv, {json.dumps(formats)});')
    for draft in sorted(_foreign_metaschemas(needs) & _addable_metaschemas(needs)):
        lines.append(f'ajv.addMetaSchema(require("ajv/dist/refs/json-schema-draft-0{draft.label}.json"));')
    lines += [
        "",
        f"const validate = ajv.compile(require({json.dumps(f'./{file}')}));",
        'if (!validate(require("./value.json"))) console.log(validate.errors);',
    ]
    return Snippet("JavaScript, with Ajv", "\n".join(lines), "js")


def _ajv_options(needs: Needs) -> Iterable[str]:
    yield from ("allErrors: true", "strict: false", "validateSchema: false")
    if needs.has_fractional_step:
        yield "multipleOfPrecision: 6"
    if needs.has_inherited_name:
        yield "ownProperties: true"
    if needs.has_unchecked_format or _foreign_metaschemas(needs):
        # Ajv would warn of each format that it is not given.
        yield "logger: false"


def _ajv_caveats(needs: Needs) -> Iterable[str]:
    if unreadable := [pattern for pattern in needs.patterns if not javascript_reads(pattern)]:
        yield f"This fails, because JavaScript cannot read a pattern: {json.dumps(min(unreadable))}"
    for draft in sorted(_foreign_metaschemas(needs) - _addable_metaschemas(needs)):
        yield f"This fails, because Ajv cannot use the metaschema of draft {draft.label} in draft {needs.draft.label}."
    if unchecked := sorted(needs.formats & _NOT_IN_AJV):
        yield f"Unlike this page, Ajv does not check the format {' or '.join(unchecked)}."
    if needs.formats - _SAME_EVERYWHERE - _NOT_IN_AJV:
        yield "Ajv has its own checks of formats, which differ from this page's on rare values."
    if needs.decodes_content:
        yield "Unlike this page, Ajv does not check contentEncoding or contentMediaType."
    if needs.keywords & _UNEVALUATED and needs.keywords & {"anyOf", "contains", "if", "oneOf"}:
        yield "Ajv may differ from this page on which fields or items count as unevaluated."


def _foreign_metaschemas(needs: Needs) -> set[Draft]:
    """Ajv has one metaschema built in, and its class for draft 6 is that of draft 7."""
    built_in = Draft.V7 if needs.draft is Draft.V6 else needs.draft
    return needs.metaschemas - {built_in}


def _addable_metaschemas(needs: Needs) -> set[Draft]:
    return set() if needs.draft is Draft.V4 else {Draft.V6, Draft.V7}


_EXACT_NUMBERS = """\
def exact(text):  # As floats, 19.99 is no multiple of 0.01.
    number = fractions.Fraction(text)
    return int(number) if number.denominator == 1 else number"""
