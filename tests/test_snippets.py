"""The snippets under Validate, run as they are printed, with the file that the page offers."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import DRAFT4, DRAFT7, INTEGER, REPOSITORY, STRING, obj

import docgen
from docgen.catalog.catalog import Catalog
from docgen.catalog.settings_file import settings_for
from docgen.validation.bundles import flattened

NODE_MODULES = REPOSITORY / ".venv/node_modules"
PYTHON, AJV = "Python, with jsonschema", "JavaScript, with Ajv"
IN_4, IN_7 = {"$schema": DRAFT4}, {"$schema": DRAFT7}
IN_2019 = {"$schema": "https://json-schema.org/draft/2019-09/schema"}


def snippet(project, label):
    source = project.page("it.md").source
    return re.search(rf"### {label}\n\n```(\w+)\n(.*?)```", source, re.DOTALL).groups()


def run(project, label, value):
    if label == AJV and not (shutil.which("node") and (NODE_MODULES / "ajv").exists()):
        pytest.skip("needs node, and Ajv in .venv/node_modules, which .ci/run installs")
    language, code = snippet(project, label)
    command = {"sh": ["sh", "-c"], "python": [sys.executable, "-c"], "js": ["node", "-e"]}[language]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    project.write({"value.json": json.dumps(value)}, ".")
    environment = os.environ | {"PATH": path, "NODE_PATH": str(NODE_MODULES)}
    return subprocess.run([*command, code], capture_output=True, text=True, env=environment)


def schema_of(project, files):
    project.write(files)
    catalog = Catalog(settings_for(None))
    return catalog.registry.schema(catalog.named("it").address)


def list_of(item):
    return {"$id": f"{item['type']}s", "$ref": "list.json", "$defs": {"item": {"$dynamicAnchor": "item"} | item}}


# Each has the files, a valid value and an invalid one.
CASES = {
    "root $ref in another file": (
        {
            "it.json": obj(a={"$ref": "b.json"}) | IN_7,
            "b.json": {"$ref": "#/definitions/c", "definitions": {"c": STRING}} | IN_7,
        },
        {"a": "x"},
        {"a": 1},
    ),
    "mixed drafts": (
        {
            "it.json": {"items": [{"$ref": "b.json"}, {"$ref": "c.json"}], "additionalItems": False} | IN_7,
            "b.json": {"minimum": 3, "exclusiveMinimum": True, "const": 0} | IN_4,
            "c.json": {"prefixItems": [STRING]},
        },
        [4, ["x", 1]],
        [3, ["x"]],
    ),
    "draft 4": (
        {"it.json": {"items": [{"$ref": "b.json"}]} | IN_4, "b.json": {"maximum": 3, "exclusiveMaximum": True} | IN_4},
        [2, 9],
        [3],
    ),
    "one dynamic reference with two targets": (
        {
            "it.json": obj(a=list_of(STRING), b=list_of(INTEGER)),
            "list.json": {"items": {"$dynamicRef": "#item"}, "$defs": {"item": {"$dynamicAnchor": "item"}}},
        },
        {"a": ["x"], "b": [1]},
        {"a": ["x"], "b": ["x"]},
    ),
    "recursive reference": (
        {
            "it.json": {"$recursiveAnchor": True, "$ref": "tree.json", "required": ["name"]} | IN_2019,
            "tree.json": {"$recursiveAnchor": True} | obj(child={"$recursiveRef": "#"}) | IN_2019,
        },
        {"name": 1, "child": {"name": 2}},
        {"name": 1, "child": {}},
    ),
    "fractional step": ({"it.json": {"items": [{"multipleOf": 0.01}, INTEGER]} | IN_7}, [19.99, 1.0], [19.995]),
    "a later draft's format": ({"it.json": {"format": "uuid"} | IN_7}, "123e4567-e89b-12d3-a456-426614174000", "x"),
    "unchecked format": ({"it.json": {"items": [{"format": "int32"}, {"format": "ipv4"}]} | IN_7}, [2**40], [1, "x"]),
    "inherited name": ({"it.json": obj(constructor=STRING)}, {}, {"constructor": 1}),
    "metaschema": ({"it.json": obj(a={"$ref": DRAFT7})}, {"a": STRING}, {"a": {"type": 1}}),
}
# Single files that a library would refuse, or read otherwise than the page does.
MISLEADING = {
    "refers to itself by name": (obj(a=STRING, b={"$ref": "it.json#/properties/a"}), {"b": "x"}, {"b": 1}),
    "nullable": (obj(a=STRING | {"nullable": True}, b={"nullable": True}), {"a": "x"}, {"a": None}),
    "id": (obj(a=STRING | {"id": "a"}), {"a": "x"}, {"a": 1}),
    "dependencies": ({"dependencies": {"a": ["b"]}}, {"a": 1, "b": 1}, {"a": 1}),
    "siblings of $ref": (obj(a=STRING, b={"$ref": "#/properties/a", "maxLength": 1}) | IN_7, {"b": "xx"}, {"b": 1}),
    "empty enum": (obj(a={"enum": []}), {}, {"a": 1}),
    "mended fault": (obj(a=STRING | {"required": False}), {"a": "x"}, {"a": 1}),
    "loose pattern": ({"pattern": r"^(?<first>a)\-[\w-.\:\&\&]\_{]$"}, "a-&_{]", "a-+_{]"),
    "loose key pattern": ({"patternProperties": {r"\-": STRING, "-": {"minLength": 1}}}, {"-": "x"}, {"-": 1}),
}


def assert_agrees(project, label, files, valid, invalid):
    project.write(files).build()
    shutil.copy(project.root / "site/contracts" / project.page("it.md").link("this schema file"), project.root)
    for value, is_valid in ((valid, True), (invalid, False)):
        assert docgen.load().validate("it", value).valid == is_valid
        done = run(project, label, value)
        assert (done.returncode, done.stderr, not done.stdout) == (0, "", is_valid)


@pytest.mark.parametrize("label", [PYTHON, AJV])
@pytest.mark.parametrize("case", CASES)
def test_a_library_agrees_with_the_page(project, case, label):
    assert_agrees(project, label, *CASES[case])


@pytest.mark.parametrize("label", [PYTHON, AJV])
@pytest.mark.parametrize("case", MISLEADING)
def test_a_file_that_would_mislead_a_library_is_not_the_download(project, case, label):
    schema, valid, invalid = MISLEADING[case]
    assert_agrees(project, label, {"it.json": schema}, valid, invalid)
    assert json.loads(project.snapshot()["contracts/it.json"]) == schema


@pytest.mark.parametrize("case", MISLEADING)
def test_a_misleading_file_needs_a_bundle(project, case):
    schema = MISLEADING[case][0]
    assert "bundles/it.json" in project.write({"it.json": schema}).build().snapshot()


@pytest.mark.parametrize("draft", [{}, IN_4, IN_7, IN_2019])
def test_a_plain_file_needs_no_bundle(project, draft):
    schema = obj(a={"$ref": "#/definitions/a"}, nullable={"pattern": r"^[a\-z]\.$"}, id={"$ref": "#"}) | draft
    schema |= {"definitions": {"a": STRING, "unused": INTEGER}, "x-team": {"id": 1}}
    assert "bundles/it.json" not in project.write({"it.json": schema}).build().snapshot()


@pytest.mark.parametrize("declared", [{}, {"$schema": "https://a.example/meta"}])
def test_a_bundle_names_the_draft_of_the_settings_and_keeps_its_id(project, declared):
    schema = {"$id": "https://a.example/it"}
    assert flattened(schema_of(project.settings('draft = "7"'), {"it.json": schema | declared})).value == schema | IN_7


def test_a_bundle_takes_no_schema_that_nothing_in_it_refers_to(project):
    parts = {"type": "object", "$defs": {"a": STRING}, "x-parts": {"b": INTEGER}}
    files = {"it.json": {"$ref": "parts.json"}, "parts.json": parts, "z.json": {"$ref": "parts.json#/x-parts/b"}}
    written = json.loads(project.write(files).build().snapshot()["bundles/it.json"])
    assert written == {"$ref": "#/$defs/parts.json", "$defs": {"parts.json": {"type": "object"}}}


@pytest.mark.parametrize(
    ("schema", "label", "words"),
    [
        ({"pattern": r"^\p{L}$"}, PYTHON, "which Python cannot read"),
        ({"pattern": "(?i)a"}, AJV, "JavaScript cannot read"),
        ({"format": "iri"}, AJV, "does not check the format iri"),
        ({"format": "email"}, PYTHON, "any text with an @"),
        ({"contentEncoding": "base64"} | IN_7, AJV, "does not check contentEncoding"),
        ({"$ref": DRAFT4}, AJV, "cannot use the metaschema of draft 4"),
    ],
)
def test_a_snippet_says_where_it_cannot_agree(project, schema, label, words):
    assert words in snippet(project.write({"it.json": schema}).build(), label)[1]


@pytest.mark.parametrize("label", [PYTHON, AJV])
def test_no_format_is_checked_if_the_pages_check_none(project, label):
    project.settings("assert_formats = false")
    assert_agrees(project, label, {"it.json": STRING | {"format": "ipv4"}}, "x", 1)
    assert "format" not in snippet(project, label)[1]


@pytest.mark.parametrize("label", ["Command line", "Python, with docgen"])
@pytest.mark.parametrize("settings", ['schemas = "api"', '[[contracts]]\nschema = "api/{name}.json"'])
def test_our_own_snippets_work_in_any_layout(project, settings, label):
    project.settings(settings).write({"it.json": obj(day=STRING)}, "api").build()
    done = run(project, label, {"day": "mo"})
    assert (done.returncode, done.stdout) == (0, "")
    assert "`day`" in run(project, label, {"day": 1}).stdout
