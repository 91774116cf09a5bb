"""The default layout: the patterns by which a file's path gives its contract's id and version."""

import re
from functools import lru_cache
from typing import NamedTuple

from docgen.catalog import versions
from docgen.catalog.patterns import Pattern
from docgen.catalog.versions import Major, parse_version
from docgen.sources.source import DATA_SUFFIXES

_EXTENSION = re.compile(r"\.[A-Za-z]\w*$")
_ENDINGS = {".schema": r"(?:\.schema)?", ".suffix": r"(?:\.schema)?(?:\.(?i:json[c5]?|ya?ml))?"}
_AFTER_V = _ENDINGS | {"id": ".*?", "version": r"\d{1,9}(?:(?:\.\d{1,9}){1,2}(?:-[\w.]+?)?)?"}
# A name such as `errors/404.json` is no version.
_WHOLE_NAME = _ENDINGS | {"version": rf"(?!\d{{3}}(?!\d-))(?:{versions.IN_PATH})", "rest": ".+?"}

_VERSION_AFTER_NAME = Pattern("{id}{.schema}.v{version}{.suffix}", _AFTER_V)
_BARE_RELEASE = Pattern("{id}/{version}", _WHOLE_NAME)
_PATTERNS = (
    _VERSION_AFTER_NAME,
    Pattern("{id}/{version}{.suffix}", _WHOLE_NAME),
    Pattern("{version}/{id}{.suffix}", _WHOLE_NAME),
    Pattern("{id}/{version}/{rest}{.suffix}", _WHOLE_NAME),
    Pattern("{id}{.suffix}", _ENDINGS | {"id": ".*?"}),
)


class FileName(NamedTuple):
    """`agents/step.v1.2.0.json` and `agents/1.2.0/step.json` both have the stem `agents/step`, and version 1.2.0."""

    stem: str
    major: Major | None
    version: str
    """Empty if the name gives no full version."""

    @property
    def id(self) -> str:
        return self.stem.replace("/", ".")

    @staticmethod
    @lru_cache(maxsize=65_536)
    def of(name: str) -> "FileName":
        """By the first pattern that matches. The last one matches any name."""
        matches = (pattern.match(name) for pattern in _PATTERNS)
        match = next(filter(None, matches))
        version = parse_version(match.version)
        return FileName("/".join(match.names.values()), version.major, version.full)


def has_extension(name: str) -> bool:
    """`order/1.2` has none."""
    return _EXTENSION.search(name) is not None


def may_name_a_schema(name: str) -> bool:
    """A file needs the extension of JSON or YAML, unless its whole name is a version, as in `order/1-0-0`."""
    return name.lower().endswith(DATA_SUFFIXES) or _BARE_RELEASE.match(name) is not None


def names_its_version(name: str) -> bool:
    """Whether it is of the form `step.v1.json`, which can only be meant as a schema's version."""
    return _VERSION_AFTER_NAME.match(name) is not None
