"""The kinds of change, and the facts that each one records. `sentences` has the words for them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from docgen.schema.json_types import Types
from docgen.values import Json
from docgen.wording.text import Text


class Kind(StrEnum):
    CONTRACT_ADDED = "contract-added"
    CONTRACT_REMOVED = "contract-removed"
    FIELD_ADDED = "field-added"
    FIELD_REMOVED = "field-removed"
    NOW_REQUIRED = "now-required"
    NOW_OPTIONAL = "now-optional"
    PATTERN_FIELDS = "pattern-fields"
    OPENED = "opened"
    CLOSED = "closed"
    TYPE = "type"
    ENUM_ADDED = "enum-added"
    ENUM_REMOVED = "enum-removed"
    VALUES_ADDED = "values-added"
    VALUES_REMOVED = "values-removed"
    BOUND_TIGHTENED = "bound-tightened"
    BOUND_LOOSENED = "bound-loosened"
    ASSERTION = "assertion"
    """One that is no bound, such as `pattern`."""
    VARIANTS = "variants"
    """A union came or went, or an `anyOf` became a `oneOf`, or the reverse."""
    VARIANT_ADDED = "variant-added"
    VARIANT_REMOVED = "variant-removed"
    RULE_ADDED = "rule-added"
    RULE_CHANGED = "rule-changed"
    RULE_REMOVED = "rule-removed"
    REFERENCE = "reference"
    DEFINITION = "definition"
    """Stands for the changes of a shared definition, which are named at other fields."""
    DEFINITION_ADDED = "definition-added"
    DEFINITION_REMOVED = "definition-removed"
    DEFAULT = "default"
    DEPRECATION = "deprecation"
    ACCESS = "access"
    UNCHECKED = "unchecked"
    """A keyword that reads like an assertion but is not checked, such as `format: int32`."""


OF_CONTRACT = frozenset({Kind.CONTRACT_ADDED, Kind.CONTRACT_REMOVED})
OF_ANNOTATIONS = frozenset({Kind.DEFAULT, Kind.DEPRECATION, Kind.ACCESS, Kind.UNCHECKED})
OF_RULES_THAT_REACH_INSIDE = frozenset(
    {
        *(Kind.RULE_ADDED, Kind.RULE_CHANGED, Kind.RULE_REMOVED),
        *(Kind.VARIANTS, Kind.VARIANT_ADDED, Kind.VARIANT_REMOVED),
        Kind.PATTERN_FIELDS,
    }
)
"""A value can fail these in one of its fields or items."""
WIDENING = frozenset(
    {Kind.VALUES_ADDED, Kind.BOUND_LOOSENED, Kind.NOW_OPTIONAL, Kind.VARIANT_ADDED, Kind.RULE_REMOVED, Kind.OPENED}
)
NARROWING = frozenset(
    {Kind.VALUES_REMOVED, Kind.BOUND_TIGHTENED, Kind.NOW_REQUIRED, Kind.VARIANT_REMOVED, Kind.RULE_ADDED, Kind.CLOSED}
)


class Remark(Enum):
    """What a verdict adds to a change that it does not mark as breaking."""

    UNDECIDED = auto()
    FOR_READERS = auto()


class Former(Enum):
    """What the old version made of a name that the new one declares."""

    FORBIDDEN = auto()
    FREE = auto()
    """It took any value, and no rule reached the name."""
    RULED = auto()


@dataclass(frozen=True)
class NewField:
    types: Types
    is_required: bool
    former: Former


@dataclass(frozen=True)
class Removed:
    """What a field or a definition was in the old version."""

    was_required: bool
    was_deprecated: bool


@dataclass(frozen=True)
class FieldPattern:
    pattern: str
    is_added: bool


@dataclass(frozen=True)
class TypeNames:
    old: Types
    new: Types


@dataclass(frozen=True)
class Values:
    spelt: tuple[str, ...]
    """Each as JSON, so that a change can be hashed."""
    unlisted_types: Types = ()


@dataclass(frozen=True)
class Arguments:
    """Those of one keyword that only the old version has, and only the new."""

    keyword: str
    old: tuple[Json, ...]
    new: tuple[Json, ...]


@dataclass(frozen=True)
class Names:
    """The new version's union keywords, or the targets of its references."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class VariantLabel:
    label: str


@dataclass(frozen=True)
class Elsewhere:
    """The first field at which the changes of a shared definition are named."""

    path: str


@dataclass(frozen=True)
class EarlierRelease:
    version: str


@dataclass(frozen=True)
class QuotedRule:
    text: Text
    """As a page states it."""


@dataclass(frozen=True)
class Dependency:
    """The paths of two fields: `required` must be present when `trigger` is."""

    trigger: str
    required: str


@dataclass(frozen=True)
class Default:
    quoted: str


@dataclass(frozen=True)
class Flag:
    keyword: str
    is_set: bool


Facts: TypeAlias = (
    NewField
    | Removed
    | FieldPattern
    | TypeNames
    | Values
    | Arguments
    | Names
    | VariantLabel
    | Elsewhere
    | QuotedRule
    | Dependency
    | Default
    | Flag
    | None
)
Scope: TypeAlias = VariantLabel | QuotedRule | EarlierRelease | None
"""The variant or the condition within which a change is made, or the release from which it is one."""


class Edit(NamedTuple):
    """What changed, without where."""

    kind: Kind
    facts: Facts = None
    keywords: tuple[str, ...] = ()
    """Those that a value fails if the change breaks it."""
