"""What authors write under keywords that JSON Schema does not define: the meanings of values, and `x-` keys."""

from collections.abc import Iterator

from docgen.schema.nodes import Node
from docgen.values import Json, spell

VALUE_NAMES = ("x-enumNames", "x-enum-names", "x-enum-varnames", "x-enumLabels", "enumNames", "enumTitles")
VALUE_DESCRIPTIONS = (
    "enumDescriptions",
    "markdownEnumDescriptions",
    "meta:enum",
    "x-enumDescriptions",
    "x-enum-descriptions",
    "x-enum-description",
    "x-intellij-enum-metadata",
)
_EDITORS = ("intellij", "taplo", "tombi", "vscode", "stoplight", "apidog", "apifox", "ui-", "order", "propertyorder")
_GENERATORS = ("codegen", "oapi-codegen", "speakeasy", "stainless", "fern-", "parser-", "ms-client", "ms-enum", "faker")
_LANGUAGES = ("go-", "gotype", "java", "csharp", "cs-", "python", "rust", "ts-", "typescript", "kotlin", "swift", "php")
_CODE = ("omitempty", "isnullable", "nullable", "class-", "field-extra", "implements", "typename", "abstract")
_NOT_FOR_READERS = tuple(f"x-{start}" for start in (*_EDITORS, *_GENERATORS, *_LANGUAGES, *_CODE))
_SHOWN_ELSEWHERE = frozenset({*VALUE_NAMES, *VALUE_DESCRIPTIONS})


def meanings(node: Node) -> Iterator[tuple[Json, str, str]]:
    """Each value of the `enum` that has a name or a description, with both. Either may be empty."""
    for index, value in enumerate(node.keywords.get("enum", ())):
        name = _words_for(value, index, node, VALUE_NAMES)
        description = _words_for(value, index, node, VALUE_DESCRIPTIONS)
        if name or description:
            yield value, name, description


def _words_for(value: Json, index: int, node: Node, keywords: tuple[str, ...]) -> str:
    """A keyword has a list in the order of the `enum`, or else a map by value."""
    key = value if isinstance(value, str) else spell(value)
    for keyword in keywords:
        written = node.keywords.get(keyword)
        words = None
        if isinstance(written, dict):
            words = written.get(key)
        elif isinstance(written, list) and index < len(written):
            words = written[index]
        if isinstance(words, dict):
            words = words.get("description")
        if isinstance(words, str) and words.strip() not in ("", key):
            return words.strip()
    return ""


def extensions(keywords: dict[str, Json]) -> Iterator[tuple[str, list[Json]]]:
    """Each `x-` key that has a scalar or a list of scalars, unless it is for an editor or a code generator."""
    for key, written in keywords.items():
        if not key.startswith("x-") or key in _SHOWN_ELSEWHERE or key.lower().startswith(_NOT_FOR_READERS):
            continue
        values = written if isinstance(written, list) else [written]
        if values and not any(isinstance(value, dict | list) for value in values):
            yield key, values
