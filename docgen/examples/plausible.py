"""Candidates for a string or a number that look like real data. The validators have the last word."""

import re
from collections.abc import Iterator
from decimal import Decimal

from docgen.examples import scalars, vocabulary
from docgen.examples.names import words_of
from docgen.examples.regexes import lifelike
from docgen.schema.merged import MergedSchema
from docgen.schema.patterns import matches
from docgen.values import Json

_QUOTED_IN_PROSE = re.compile(
    r"""
    \b (?: e\.g\.? | for\ example | examples? | such\ as | one\ of | defaults?\ (?:to|is) | values\ (?:are|include) )
    [,:]? \s+ (?P<quote>["'`]) (?P<value>[^"'`\n]{1,60}) (?P=quote)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BARE_IN_PROSE = re.compile(
    r"""
    \b (?: e\.g\. | for\ example | example: ) [,:]? \ +
    (?P<value> \w [\w./:@+-]{0,60}? )
    (?: [,)] | \.?$ | \.\  | \ or\  )  # Only a word that stands alone, and not the start of a phrase.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_KIND_IN_PROSE = re.compile(
    r"""
    (?: (?:an?|the) \s )? (?: \w+ \s )?
    (url|uri|uuid|guid|timestamp|email|directory|glob|regex|version) \s (?:of|to|for|at|that|when) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""A description that opens by saying what the value is: "The URL of the feed"."""
_LONGEST_PADDED = 200


def authored(merged: MergedSchema) -> Iterator[Json]:
    """The values that the schema's own author gave, less those that show nothing, such as null or `[]`."""
    given = []
    for _, examples in merged.each("examples"):
        if isinstance(examples, list):
            given += examples
    for keyword in ("example", "default"):
        given += [value for _, value in merged.each(keyword)]
    return (value for value in given if value not in (None, "", [], {}))


def listed(values: list[Json], name: str) -> list[Json]:
    """Of a list of locales, `en-GB` comes before `ar`."""
    usual = tuple(vocabulary.strings_for(name))
    suitable = [value for value in values if isinstance(value, str) and value.startswith(usual)]
    return suitable + values


def strings(merged: MergedSchema, name: str, *, may_guess: bool) -> Iterator[str]:
    """Those for which the schema gives some ground, and then mere guesses."""
    yield from _grounded_strings(merged, name)
    guesses = vocabulary.guesses_for(name)
    if may_guess:
        yield from guesses
    for _, pattern in merged.each("pattern"):
        # A pattern that a placeholder matches says nothing of the value either.
        if may_guess or not any(matches(pattern, guess) for guess in guesses):
            yield from lifelike(pattern)
    least = int(merged.keywords.get("minLength", 0))
    if may_guess and least < _LONGEST_PADDED:
        most = int(merged.keywords.get("maxLength", _LONGEST_PADDED))
        yield guesses[0].ljust(least, "x")[:most]


def _grounded_strings(merged: MergedSchema, name: str) -> Iterator[str]:
    description = str(merged.keywords.get("description", ""))
    if example := _QUOTED_IN_PROSE.search(description) or _BARE_IN_PROSE.search(description):
        yield example["value"]
    by_name = vocabulary.strings_for(name)
    if by_format := vocabulary.string_of_format(merged.keywords.get("format", ""), name):
        # An address that suits the name, such as that of an image, says more than the format's own.
        if by_format.startswith("https:"):
            yield from (text for text in by_name if text.startswith("https:"))
        yield by_format
    if by_length := vocabulary.string_of_length(int(merged.keywords.get("minLength", 0)), name):
        yield by_length
    if "UUID" in description and words_of(name)[-1:] == ("id",):
        yield vocabulary.string_of_format("uuid", name)
    yield from by_name
    if kind := _KIND_IN_PROSE.match(description):
        yield from vocabulary.strings_for(kind[1])


def numbers(merged: MergedSchema, name: str, *, is_integer: bool) -> Iterator[Json]:
    for number in vocabulary.numbers_for(name):
        if is_integer and isinstance(number, Decimal):
            # In cents, or in per cent.
            yield int(number * 100)
        else:
            yield number
    yield from scalars.numbers(merged.subschemas, hints=[])
