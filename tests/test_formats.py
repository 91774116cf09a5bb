"""JSON and YAML as people save them."""

from decimal import Decimal

import pytest

from docgen import InputError
from docgen.sources.source import Source
from docgen.values import spell

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 200))


@pytest.mark.parametrize("name", ["a.json", "a.yaml", "A.YML"])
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
