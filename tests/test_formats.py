"""Files as people save them."""

from dataclasses import replace
from decimal import Decimal

import pytest
from support import INTEGER, STRING, obj

from docgen import InputError
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import ApiUse
from docgen.catalog.settings_file import settings_for
from docgen.findings import Problem
from docgen.pages.fixtures import validate_contracts
from docgen.sources.source import Source, parse_documents
from docgen.values import spell

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))


@pytest.mark.parametrize("name", ["a.json", "a.yaml", "A.YML", "a.jsonc"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_make_no_difference(name, encoding):
    assert Source(name, '{\r\n  "café": 1\r\n}\r\n'.encode(encoding)).value == {"café": 1}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[NO, on, yes, 18:30, 2020-01-01, 1_000]", ["NO", "on", "yes", "18:30", "2020-01-01", "1_000"]),
        ("[~, True, 010, 0o17, 0xF, 6e3, .5, '1', !!str 2]", [None, True, 10, 15, 15, 6000, Decimal("0.5"), "1", "2"]),
        ("{200: a, true: b, 1.10: c}", {"200": "a", "true": "b", "1.10": "c"}),
        ("a: &base {x: 1, y: 1}\nb: {y: 2, <<: *base}", {"a": {"x": 1, "y": 1}, "b": {"y": 2, "x": 1}}),
        ("# nothing is set", None),
        ("%YAML 1.2\n---\na: 18446744073709551615\n---\n", {"a": 2**64 - 1}),
        ("# a comment\n\ufeffa: 1\nb: 2", {"a": 1, "b": 2}),
    ],
)
def test_yaml_is_version_1_2(text, value):
    assert Source("a.yaml", text.encode()).value == value


def test_numbers_keep_their_digits():
    text = "[1.10, 0.0000001, 12345678901234567890123, 0.12345678901234567890123]"
    assert spell(Source("a.json", text.encode()).value) == text


@pytest.mark.parametrize(
    ("name", "data", "line", "cause"),
    [
        ("a.json", '{\n"a": 1,\n}', 2, "a trailing comma before }"),
        ("a.json", "{\n// note\n}", 2, "comments"),
        ("a.json", "```json\n{}\n```", 1, "Markdown fence"),
        ("a.yaml", "a:\xa0b\nc: d", 2, "no-break space"),
        ("a.toml", "a = 1\rb =\xa02", 2, "no-break space"),
        ("a.json", '{"a": {"b": 1,\n"b": 2}}', 2, 'the key "b" is repeated'),
        ("a.json", "", 1, "empty"),
        ("a.json", '["NaN",\nNaN]', 2, "NaN is not a JSON number"),
        ("a.json", '"\\ud800"', 1, "surrogate"),
        ("a.json", "1e99999", 1, "limit"),
        ("a.json", "9" * 5000, 1, "limit"),
        ("a.json", '\n"caf\xe9"'.encode("latin-1"), 2, "save the file as UTF-8"),
        ("a.json", "[" * 129 + "]" * 129, 1, "128 levels"),
        ("a.json", "[" * 200_000 + "]" * 200_000, 1, "128 levels"),
        ("a.yaml", "[" * 200_000, 1, "nesting"),
        ("a.yaml", "[" * 130 + "]" * 130, 1, "128 levels"),
        ("a.yaml", DEEP_ALIASES, 128, "128 levels"),
        ("a.yaml", ALIASES, 17, "aliases expand"),
        ("a.yaml", "\n", 1, "empty"),
        ("a.yaml", "a: 1\na: 2", 2, "repeated"),
        ("a.yaml", "a: &a [*a]", 1, "names no anchor"),
        ("a.yaml", "a: 1\n---\nb: 2", 3, "second document"),
        ("a.yaml", "a: !Ref b", 1, "!Ref"),
        ("a.yaml", "a: .inf", 1, "not a JSON number"),
        ("a.yaml", "a:\n\tb: 1", 2, "not tabs"),
        ("a.yaml", "a: 1\nb: caf\xe9 au lait".encode("latin-1"), 2, "save the file as UTF-8"),
        ("a.yaml", "a: 1\nb: 0x" + "f" * 4000, 2, "limit"),
        ("a.json", '[{"a": 1, "a": 1},\n{"b": 0, "a": 1,\n"a": true}]', 3, "it is first on line 2"),
        ("a.json", b'\n"\xed\xa0\x80"', 2, "surrogate"),
        ("a.jsonc", "{\n// note\na: 1 2}", 3, 'unexpected "2" at column 6'),
        ("a.json5", "{a: 1,\n'a': 2}", 2, "repeated"),
        ("a.json5", "[\n-Infinity]", 2, "not a JSON number"),
        ("a.json5", "[\n1e99999]", 2, "limit"),
        ("a.json5", "[" * 5000, 1, "128 levels"),
        ("a.jsonl", "1\n\n{", 3, "each line must hold a whole value"),
        ("a.jsonl", "\n", 1, "empty"),
        ("a.toml", "a" + ".a" * 130 + " = 1", 1, "128 levels"),
        pytest.param("a.toml", "b = 1\n[a" + ".a" * 200_000 + "]", 2, "128 levels", id="long-table-name"),
        pytest.param("a.toml", "c = 1\nb = {a" + " . 'a'" * 200_000 + " = 1}", 2, "128 levels", id="long-inline-key"),
        ("a.toml", "a = 1".encode("utf-16"), 1, "save the file as UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_at_its_line(name, data, line, cause):
    with pytest.raises(InputError) as caught:
        Source(name, data if isinstance(data, bytes) else data.encode())
    (finding,) = caught.value.findings
    assert (finding.file, finding.line) == (name, line)
    assert cause in finding.message


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with open(tmp_path / "big.json", "wb") as file:
        file.truncate(33 * 2**20)
    with pytest.raises(InputError, match="32 MiB"):
        Source.read(str(tmp_path / "big.json"))


@pytest.mark.parametrize(
    ("name", "text", "spelt"),
    [
        ("a.jsonc", '// a "note"\n{"a": [1.10, /* , */ "//",],}', '{"a": [1.10, "//"]}'),
        ("a.json5", "{a: 'b', c: -0x1F, d: +.50}", '{"a": "b", "c": -31, "d": 0.50}'),
        ("a.toml", "a = 1_0.10\nb = 2020-01-02", '{"a": 10.10, "b": "2020-01-02"}'),
        ("a.toml", "a = [2020-01-02 03:04:05Z, 03:04:05]", '{"a": ["2020-01-02T03:04:05Z", "03:04:05"]}'),
        ("a.json", '{"a": {"b": 1, "c": 2}, "a": {"c": 2, "b": 1.0}}', '{"a": {"b": 1, "c": 2}}'),
        ("a.yaml", "a: [1]\na: [1]", '{"a": [1]}'),
        ("a.jsonl", '"a\u2028b"\n', '"a\u2028b"'),
    ],
)
def test_each_format_gives_json_values(name, text, spelt):
    assert [spell(each.value) for each in parse_documents(name, text.encode())] == [spelt]


@pytest.mark.parametrize(
    ("name", "text", "pointer", "line"),
    [
        ("a.json5", "/* {\n[ */ {\n// it's\n'x': '\\\n}',\na: [0,\n{b: 1},],}", ("a", 1, "b"), 7),
        ("a.toml", '[[a]]\n[[a.b]]\n[[a]]\n[[a.b]]\n"c d".e = 1', ("a", 1, "b", 0, "c d", "e"), 5),
        ("a.ndjson", '{"a": 1}\r\n\r\n{"a": 2}\r\n', ("a",), 3),
        ("a.yaml", "a: 1\n---\n---\nb: 1\na: 2\n---\n", ("a",), 5),
    ],
)
def test_a_finding_in_the_last_document_has_its_line(name, text, pointer, line):
    document = parse_documents(name, text.encode())[-1]
    assert document.finding(Problem.INVALID_VALUE, pointer, "").line == line


@pytest.mark.parametrize(
    ("name", "encoding", "is_json"),
    [("a.json", "utf-8", True), ("a.json", "utf-16", False), ("a.jsonc", "utf-8", False), ("a.yaml", "utf-8", False)],
)
def test_only_json_in_utf8_is_published_as_it_is(name, encoding, is_json):
    assert Source(name, "{}".encode(encoding)).is_json == is_json


def test_each_document_of_a_fixture_is_an_example(project):
    fixtures = {"fixtures/a/valid/batch.jsonl": '{"n": 1}\n{"n": 2}\n', "fixtures/a/valid/one.toml": "n = 3"}
    project.write({"a.jsonc": '// A tick.\n{"properties": {"n": {"type": "integer"}}}'} | fixtures).build()
    text = project.page("a.html").text
    assert all(name in text for name in ("batch (1)", "batch (2)", "one"))
    project.write({"fixtures/a/invalid/both.yaml": "n: x\n---\nn: 1\n"})
    assert [(each["code"], each["line"]) for each in project.findings()] == [("false-example", 3)]


@pytest.mark.parametrize("line", ['a = "\\"{}"', "a = '{}'", 'a = """\n""\n{}\n"""', "a = '''\n{}\n'''", "a = 1 # {}"])
def test_dots_in_toml_text_are_no_nesting(project, line):
    project.write({"it.json": obj(["a"]), "fixtures/it/valid/x.toml": line.format("b." * 200 + "b")}).build()
    assert "Valid: x" in project.page("it.html").text


def test_infinity_in_toml_is_refused_in_a_fixture_but_not_among_the_settings_of_other_tools(project):
    text = "[tool.other]\ntimeout = inf\n"
    project.write({"a.json": obj()}).write({"pyproject.toml": text}, ".").build()
    assert "pyproject.toml:2: error: inf is not a JSON number" in project.refusal("validate", "a", "pyproject.toml")


def test_validate_gives_each_document_a_verdict(project):
    project.write({"a.json": obj(n=INTEGER)}).write({"log.ndjson": '{"n": 1}\n{"n": "x"}\n{}\n'}, ".")
    output = project.refusal("validate", "a", "log.ndjson")
    assert "log.ndjson:2: error" in output
    assert "2 of 3 documents valid" in output


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tsconfig.json", '{\n// Strict.\n"compilerOptions": {"strict": true,},\n}'),
        ("deploy.yaml", "kind: Service\nspec: {}\n---\nkind: Secret\ntype: Opaque\n"),
        ("stack.yaml", "Resources:\n  Queue: !GetAtt [a, b]\n"),
        ("mkdocs.yml", "site_name: a\nformat: !!python/name:a.b\nlimit: .inf\n"),
    ],
)
def test_data_that_is_not_strict_stops_nothing(project, name, text):
    project.write({"a.json": STRING, name: text})
    assert "Passed over 1 file" in project.run("build").output


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("b.json", '// A name.\n{"type": "string"}', "rename the file to end in .jsonc, or `exclude`"),
        ("b.yaml", "kind: Service\n---\ntype: string\n", "keep one to a file, or `exclude`"),
        ("b.yaml", "type: string\ndefault: !Ref a\n", "remove it, or `exclude`"),
        ("catalogue.json", '// Ours.\n{"contracts": [{"id": "a", "schema": "a.json"}]}', "comments"),
    ],
)
def test_a_schema_or_a_catalog_that_is_not_strict_is_an_error(project, name, text, advice):
    assert advice in project.write({"a.json": STRING, name: text}).refusal()


def test_an_example_of_an_api_description_is_shown_only_if_it_is_valid(project):
    project.write({"a.yaml": "type: integer\nx-good: 1\nx-bad: one\n"})
    catalog = Catalog(settings_for(None))
    use = ApiUse(examples=(("good", ("x-good",)), ("bad", ("x-bad",))))
    validation = validate_contracts(catalog, [replace(catalog.contracts[0], api_use=use)])
    (example,) = validation.sound[0].fixtures
    assert (example.name, example.source.finding(Problem.SECOND_OPINION, (), "").line) == ("good", 2)
    assert [(each.code, each.line) for each in validation.findings] == [(Problem.FAILING_SAMPLE, 3)]
