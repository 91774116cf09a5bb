"""The five drafts, and which keywords each of them knows."""

import re
from enum import IntEnum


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
LIMITS = frozenset(
    {"exclusiveMaximum", "exclusiveMinimum", "maxContains", "maxItems", "maxLength", "maxProperties", "maximum"}
    | {"minContains", "minItems", "minLength", "minProperties", "minimum", "multipleOf"}
)
ASSERTIONS = LIMITS | {"const", "dependentRequired", "enum", "format", "pattern", "required", "type", "uniqueItems"}
RULES = frozenset(
    {*ASSERTIONS, *ONE_SCHEMA, *SCHEMA_LIST, *SCHEMA_MAP, *REFERENCES, "contentEncoding", "contentMediaType"}
)
KEYWORDS = (
    RULES
    | ANNOTATIONS
    | {*DEFINITIONS, "$anchor", "$comment", "$dynamicAnchor", "$id", "$recursiveAnchor", "$schema", "$vocabulary"}
    | {"contentSchema"}
)

_INTRODUCED = {
    Draft.V6: {"const", "contains", "propertyNames"},
    Draft.V7: {"contentEncoding", "contentMediaType", "else", "if", "then"},
    Draft.V2019: {"$anchor", "dependentRequired", "dependentSchemas", "maxContains", "minContains"}
    | {"unevaluatedItems", "unevaluatedProperties"},
    Draft.V2020: {"$dynamicAnchor", "$dynamicRef", "prefixItems"},
}
IGNORED = {
    draft: frozenset(word for since, words in _INTRODUCED.items() if since > draft for word in words)
    | (set() if draft is Draft.V2019 else {"$recursiveAnchor", "$recursiveRef"})
    for draft in Draft
}
"""For each draft, the keywords of other drafts that mean nothing in it."""
