"""The five drafts, and which keywords each of them knows."""

import re
from enum import IntEnum

from docgen.values import Json


class Draft(IntEnum):
    """Numbered as jsonschema-rs numbers them."""

    V4 = 4
    V6 = 6
    V7 = 7
    V2019 = 19
    V2020 = 20

    @property
    def label(self) -> str:
        return {19: "2019-09", 20: "2020-12"}.get(self, str(self.value))

    @property
    def uri(self) -> str:
        if self <= Draft.V7:
            return f"http://json-schema.org/draft-0{self.value}/schema#"
        return f"https://json-schema.org/draft/{self.label}/schema"

    @property
    def id_keyword(self) -> str:
        return "id" if self is Draft.V4 else "$id"

    @property
    def definitions_keyword(self) -> str:
        return "definitions" if self <= Draft.V7 else "$defs"

    @staticmethod
    def named(name: str) -> "Draft | None":
        """The draft that a `$schema` or a setting names."""
        match = _NAME.fullmatch(name)
        return _BY_LABEL[match[1]] if match else None


_BY_LABEL = {draft.label: draft for draft in Draft}
_NAME = re.compile(r"(?:https?://json-schema\.org/)?(?:draft[-/ ]?)?0?(4|6|7|2019-09|2020-12)(?:/schema#?)?")
METASCHEMA = re.compile(
    r"https?://json-schema\.org/draft(?:-0[467]/schema|/(?:2019-09|2020-12)/(?:schema|meta/[\w-]+))"
)

REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
UNIONS = ("anyOf", "oneOf")
DEFINITIONS = ("$defs", "definitions")
ONE_SCHEMA = frozenset(
    {"additionalItems", "additionalProperties", "contains", "else", "if", "items", "not", "propertyNames", "then"}
    | {"unevaluatedItems", "unevaluatedProperties"}
)
SCHEMA_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
SCHEMA_MAP = frozenset({"dependencies", "dependentSchemas", "patternProperties", "properties"})
ANNOTATIONS = frozenset({"default", "deprecated", "description", "examples", "readOnly", "title", "writeOnly"})
LOWER_BOUNDS = frozenset({"exclusiveMinimum", "minItems", "minLength", "minProperties", "minimum"})
UPPER_BOUNDS = frozenset({"exclusiveMaximum", "maxItems", "maxLength", "maxProperties", "maximum"})
BOUNDS = LOWER_BOUNDS | UPPER_BOUNDS
CONTENT = frozenset({"contentEncoding", "contentMediaType"})
ABOUT_ONE_VALUE = BOUNDS | CONTENT | {"format", "multipleOf", "pattern", "uniqueItems"}
"""The keywords that say one thing of a value, with no help from another keyword."""
ASSERTIONS = (ABOUT_ONE_VALUE - CONTENT).union(
    {"const", "dependentRequired", "enum", "maxContains", "minContains", "required", "type"}
)
RULES = ASSERTIONS.union(CONTENT, ONE_SCHEMA, SCHEMA_LIST, SCHEMA_MAP, REFERENCES)
"""The keywords that can make a value invalid."""
KEYWORDS = (
    RULES
    | ANNOTATIONS
    | {*DEFINITIONS, "$anchor", "$comment", "$dynamicAnchor", "$id", "$recursiveAnchor", "$schema", "$vocabulary"}
    | {"contentSchema"}
)

KEYWORDS_OF_TYPE: dict[str, tuple[str, ...]] = {
    "string": ("minLength", "maxLength", "pattern"),
    "array": ("items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"),
    "object": ("properties", "patternProperties", "required", "minProperties", "maxProperties"),
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
}
TYPE_OF_KEYWORD = {keyword: name for name, keywords in KEYWORDS_OF_TYPE.items() for keyword in keywords}
"""Values of any other type pass the keyword."""

_INTRODUCED = {
    Draft.V6: {"const", "contains", "propertyNames"},
    Draft.V7: {"contentEncoding", "contentMediaType", "else", "if", "then"},
    Draft.V2019: {"$anchor", "dependentRequired", "dependentSchemas", "maxContains", "minContains"}
    | {"unevaluatedItems", "unevaluatedProperties"},
    Draft.V2020: {"$dynamicAnchor", "$dynamicRef", "prefixItems"},
}


def _ignored_in(draft: Draft) -> frozenset[str]:
    ignored = set()
    for since, keywords in _INTRODUCED.items():
        if since > draft:
            ignored |= keywords
    if draft is not Draft.V2019:
        ignored |= {"$recursiveAnchor", "$recursiveRef"}
    return frozenset(ignored)


IGNORED = {draft: _ignored_in(draft) for draft in Draft}
"""For each draft, the keywords of other drafts that mean nothing in it."""


def is_tighter(keyword: str, argument: Json, than: Json) -> bool:
    """Whether a bound with `argument` accepts less than one with `than`. False for a keyword that is no bound."""
    if keyword in LOWER_BOUNDS:
        return bool(argument > than)
    return keyword in UPPER_BOUNDS and argument < than
