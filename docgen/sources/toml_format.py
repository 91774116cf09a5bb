"""TOML, for settings."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from docgen.sources.limits import TOO_DEEP, ParseError
from docgen.values import Json, Pointer

_HEADER_OR_KEY = re.compile(r"""\s*(?:(\[\[?)\s*([\w.-]+)\s*\]|["']?([\w-]+)["']?\s*=)""")


def parse(text: str) -> Json:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise ParseError(f"not valid TOML: {error}", int(line[1]) if line else text.count("\n") + 1) from None
    except RecursionError:
        raise ParseError(TOO_DEEP) from None


def positions(text: str) -> Iterator[tuple[Pointer, int]]:
    """The line of each table header, and of each key that starts a line."""
    table: Pointer = ()
    seen: Counter[str] = Counter()
    for number, line in enumerate(text.split("\n"), 1):
        if match := _HEADER_OR_KEY.match(line):
            brackets, name, key = match.groups()
            if name:
                table = (*name.split("."), seen[name]) if brackets == "[[" else tuple(name.split("."))
                seen[name] += 1
            yield (*table, key) if key else table, number
