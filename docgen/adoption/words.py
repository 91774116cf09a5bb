"""What the words in a path say about the file at its end."""

import re
from functools import lru_cache

VALID = frozenset({"valid", "pass", "passes", "passing", "good", "positive", "ok", "correct", "accepted", "success"})
INVALID = frozenset(
    {"invalid", "fail", "fails", "failing", "failure", "failures", "bad", "negative", "nok", "incorrect"}
    | {"rejected", "wrong", "broken", "malformed", "counterexamples"}
)
EXAMPLE = frozenset(
    {"example", "examples", "sample", "samples", "fixture", "fixtures", "test", "tests", "testdata", "testcases"}
    | {"testfixtures", "conformance", "instances", "demo", "demos", "mocks", "snapshots"}
)
TELLING = VALID | INVALID | EXAMPLE
OF_PACKAGES = frozenset({"packages", "apps", "services", "libs", "crates", "charts"})
"""The folders in which a monorepo keeps its packages. `packages/build` is one of those, and no build output."""

_FILLERS = frozenset({"data", "files", "cases", "resources", "suite", "json", "yaml", "schema", "schemas", "should"})
_SCHEMA = frozenset({"schema", "schemas", "jsonschema", "jsonschemas", "spec", "specs", "contracts"})
_GENERIC = _SCHEMA | {"json", "yaml", "index", "src", "main", "specification", "validation", "resources"}
_WORD = re.compile(r"[^-_. ]+")


@lru_cache(maxsize=65_536)
def words(name: str) -> tuple[str, ...]:
    """`("negative", "test")` for `Negative_Test`."""
    return tuple(_WORD.findall(name.lower()))


def word_spans(name: str) -> list[tuple[int, int]]:
    return [word.span() for word in _WORD.finditer(name)]


def is_folder_of_examples(name: str) -> bool:
    """True of `tests` and `sample-data`, but not of `test-report`, which may well be a contract's name."""
    own = set(words(name))
    return bool(own & TELLING) and own <= TELLING | _FILLERS


def is_folder_of_schemas(name: str) -> bool:
    return is_generic(name) and not _SCHEMA.isdisjoint(words(name))


def is_generic(name: str) -> bool:
    """Whether it would say nothing as a contract's id, as `schema` and `json-schema` do."""
    return _GENERIC.issuperset(words(name))


def hints_at_example(path: str) -> bool:
    return any(not TELLING.isdisjoint(words(segment)) for segment in path.split("/"))


def verdict_of_folders(folders: list[str]) -> bool | None:
    """Whether the innermost folder that tells is for valid examples; None if none tells."""
    for folder in reversed(folders):
        if not INVALID.isdisjoint(words(folder)):
            return False
        if not VALID.isdisjoint(words(folder)):
            return True
    return None


def telling_word(stem: str) -> str:
    """The word by which a file's name says what it is, or nothing. It stands last or first, numbers aside.

    It is `fail` in `order.good-name.fail`, `invalid` in `invalid-example-2`, and nothing in `with-bad-weather-alert`.
    """
    own = [word for word in words(stem) if not word.isdigit() and word != "*"]
    ends = [*own[-1:], *own[:1]]
    for vocabulary in (VALID | INVALID, EXAMPLE):
        for word in ends:
            if word in vocabulary:
                return word
    return ""
