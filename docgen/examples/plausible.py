"""Candidates for a string or a number that look like real data. The validators have the last word."""

import re
from collections.abc import Iterator
from decimal import Decimal

from docgen.examples import vocabulary
from docgen.examples.regexes import lifelike
from docgen.schema.merged import MergedSchema
from docgen.values import Json

_IN_PROSE = re.compile(r"""(?:\be\.g\.|\b[Ff]or example|\bExample|\bsuch as)[,:]? +(["'`])([^"'`\n]{1,60})\1""")


def authored(merged: MergedSchema) -> Iterator[Json]:
    """The values that the schema's own author gave, less those that show nothing, such as null or `[]`."""
    given = []
    for _, examples in merged.each("examples"):
        given += examples if isinstance(examples, list) else []
    for keyword in ("example", "default"):
        given += [value for _, value in merged.each(keyword)]
    return (value for value in given if value not in (None, "", [], {}))


def strings(merged: MergedSchema, name: str) -> Iterator[str]:
    if quoted := _IN_PROSE.search(str(merged.keywords.get("description", ""))):
        yield quoted[2]
    by_name = vocabulary.strings_for(name)
    by_format = vocabulary.string_of_format(merged.keywords.get("format", ""), name)
    if by_format:
        # An address that suits the name, such as that of an image, says more than the format's own.
        yield from (text for text in by_name[:1] if text.startswith("https:") and by_format.startswith("https:"))
        yield by_format
    yield from by_name
    for _, pattern in merged.each("pattern"):
        yield from lifelike(pattern)
    least = int(merged.keywords.get("minLength", 0))
    most = int(merged.keywords.get("maxLength", 64))
    if least < 200:
        yield (by_name[0] * (least + 1))[: max(least, min(most, len(by_name[0])))]


def numbers(merged: MergedSchema, name: str, *, is_integer: bool) -> Iterator[int | Decimal]:
    for number in vocabulary.numbers_for(name):
        if not is_integer or isinstance(number, int):
            yield number
        else:
            yield int(number * 100)
    for keyword in ("minimum", "multipleOf", "maximum"):
        if keyword in merged.keywords:
            yield merged.keywords[keyword]
