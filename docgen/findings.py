"""Problems as data: collected wherever they are noticed, printed in one place."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Problem(StrEnum):
    """The stable code of each kind of finding."""

    # Errors past which no true site can be written, so that no waiver silences them.
    OUTSIDE_FOLDER = "outside-folder"
    BAD_SETTING = "bad-setting"
    BAD_CATALOG = "bad-catalog"
    BAD_TEMPLATE = "bad-template"
    NO_CONTRACTS = "no-contracts"
    FOREIGN_FILE = "foreign-file"
    UNWRITABLE = "unwritable"
    INVALID_VALUE = "invalid-value"

    # Errors that cost only a contract or an example.
    UNREADABLE = "unreadable"
    BAD_NAME = "bad-name"
    BAD_SCHEMA = "bad-schema"
    BAD_REFERENCE = "bad-reference"
    STRAY_FIXTURE = "stray-fixture"
    FALSE_EXAMPLE = "false-example"
    UNPROVEN_EXAMPLE = "unproven-example"

    # Errors that only `check` looks for.
    STALE_SITE = "stale-site"
    FUTURE_NOTE = "future-note"
    MISSING_DECISION = "missing-decision"
    MISSING_REPLACEMENT = "missing-replacement"
    BREAKING_CHANGE = "breaking-change"
    UNDECIDED_CHANGE = "undecided-change"
    UNCHANGED_VERSION = "unchanged-version"
    REMOVED_CONTRACT = "removed-contract"

    # Warnings.
    OUTSIDE_REFERENCE = "outside-reference"
    WITHHELD_REFERENCE = "withheld-reference"
    DEAD_LINK = "dead-link"
    UNLISTED_SCHEMA = "unlisted-schema"
    UNMATCHED_PATTERN = "unmatched-pattern"
    UNMATCHED_FIXTURE = "unmatched-fixture"
    UNREAD_FIXTURE = "unread-fixture"
    UNREAD_PAYLOAD = "unread-payload"
    BAD_ANNOTATION = "bad-annotation"
    NO_SITE = "no-site"
    NO_BASE = "no-base"
    UNKNOWN_CONTRACT = "unknown-contract"
    UNKNOWN_FIELD = "unknown-field"
    FAILING_SAMPLE = "failing-sample"
    MISSPELT_KEYWORD = "misspelt-keyword"
    IDLE_KEYWORD = "idle-keyword"
    ACCEPTS_NOTHING = "accepts-nothing"
    NO_FIXTURES = "no-fixtures"
    SECOND_OPINION = "second-opinion"


_ORDER = list(Problem)
WAIVABLE = frozenset(_ORDER[_ORDER.index(Problem.UNREADABLE) :])
_STOP_A_BUILD = frozenset(_ORDER[: _ORDER.index(Problem.STALE_SITE)])
WARNINGS = frozenset(_ORDER[_ORDER.index(Problem.OUTSIDE_REFERENCE) :])


class Finding(NamedTuple):
    code: Problem
    file: str
    line: int
    message: str
    contract: str = ""
    """The `id@major` that it concerns, by which a waiver names it."""

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNINGS else "error"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"


class DocgenError(Exception):
    """The family of all errors that docgen raises."""


class UsageError(DocgenError):
    """A call that cannot be carried out as it was made."""


class InputError(DocgenError):
    """Input that cannot be used, with the findings that say why."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code not in WARNINGS]


def stops_a_build(finding: Finding) -> bool:
    return finding.code in _STOP_A_BUILD


def fatal(findings: Iterable[Finding]) -> list[Finding]:
    """The errors that cost the whole site. Any other costs only the contracts or the examples that it is about."""
    return [finding for finding in findings if finding.code not in WAIVABLE]
