"""What a scalar means in YAML 1.2. PyYAML's loaders follow YAML 1.1, in which `NO` is false and `18:30` is 1110."""

import re

import yaml

from docgen.sources.limits import exact_integer, exact_number, refuse_number
from docgen.values import Json

_CORE = "tag:yaml.org,2002:"
_STRING_TAGS = {"!", f"{_CORE}str", f"{_CORE}timestamp", f"{_CORE}binary"}
JSON_TAGS = _STRING_TAGS | {_CORE + name for name in ("map", "seq", "null", "bool", "int", "float", "merge")}

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"""
    (?P<integer> [-+]?[0-9]+ | 0o[0-7]+ | 0x[0-9a-fA-F]+ )
    | (?P<fraction> [-+]? (\.[0-9]+ | [0-9]+(\.[0-9]*)?) ([eE][-+]?[0-9]+)? )
    | [-+]?\.(inf|Inf|INF)
    | \.(nan|NaN|NAN)
    """,
    re.VERBOSE,
)


def scalar_value(event: yaml.ScalarEvent) -> Json:
    """Raises NumberError."""
    text = event.value
    is_quoted = event.style and not event.tag
    if is_quoted or event.tag in _STRING_TAGS:
        return text
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    if number["integer"]:
        return exact_integer(text)
    if number["fraction"]:
        return exact_number(text)
    return refuse_number(text)
