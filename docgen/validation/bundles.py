"""A schema as one file that other validators read just as the pages do.

It is written afresh from the nodes, so it holds only what takes effect. It has one draft, no `$id` but the root's, and
no reference but `$ref` with a pointer: `buyer.json#/$defs/Name` becomes `#/$defs/Name`, a definition of its own.
"""

from collections import Counter
from typing import NamedTuple

from docgen.schema import drafts, uris
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Node, Reference
from docgen.schema.schema import Schema
from docgen.validation.dynamic_scope import DynamicScopes, Scope
from docgen.validation.other_drafts import keywords_in
from docgen.validation.other_engines import strict_pattern
from docgen.values import Json, Pointer, json_pointer

_IDENTIFIERS = frozenset({"$anchor", "$dynamicAnchor", "$id", "$recursiveAnchor", "$schema", "id"})
_AJV_KEYWORDS = frozenset({"$async", "nullable"})
"""No draft has them, but Ajv acts on them."""
_LEFT_OUT = _IDENTIFIERS.union(_AJV_KEYWORDS, drafts.REFERENCES)
_COPIED = (drafts.ASSERTIONS | drafts.ANNOTATIONS) - {"pattern"}


class Bundle(NamedTuple):
    value: Json
    draft: Draft
    nodes: list[Node]
    """The subschemas that it holds."""


def flattened(schema: Schema) -> Bundle:
    """In the latest draft of its subschemas, which can say all that the earlier ones do."""
    written = _Writer(schema, schema.root.resource.draft).bundle()
    latest = max(node.resource.draft for node in written.nodes)
    return written if latest is written.draft else _Writer(schema, latest).bundle()


class _Writer:
    def __init__(self, schema: Schema, draft: Draft) -> None:
        self._schema = schema
        self._draft = draft
        self._scopes = DynamicScopes(schema)
        self._places: dict[tuple[Node, Scope], Pointer] = {}
        self._references: list[tuple[dict[str, Json], Reference, Scope]] = []
        """Each with the object that gets its `$ref`. The list grows as targets are written."""
        self._definitions: dict[str, Json] = {}
        """The targets that are not written inside the root."""
        self._uses_of_name: Counter[str] = Counter()
        self._is_inside_root = True

    def bundle(self) -> Bundle:
        root = self._schema.root
        value = self._subschema(root, (), ())
        if isinstance(value, bool):
            return Bundle(value, self._draft, [root])
        self._is_inside_root = False
        self._definitions = value.get(self._draft.definitions_keyword, {})
        for holder, reference, scope in self._references:
            holder["$ref"] = self._address(reference, scope)
        value = self._head() | value
        if self._definitions:
            value[self._draft.definitions_keyword] = self._definitions
        return Bundle(value, self._draft, [node for node, _ in self._places])

    def _head(self) -> dict[str, Json]:
        root = self._schema.root
        head = {}
        declared = str(root.written.get("$schema"))
        if declared.removesuffix("#") == self._draft.uri.removesuffix("#"):
            head["$schema"] = declared
        elif "$schema" in root.written or root.pointer or self._draft is not Draft.V2020:
            head["$schema"] = self._draft.uri
        own_id = root.written.get(root.resource.draft.id_keyword)
        if isinstance(own_id, str):
            head[self._draft.id_keyword] = own_id if self._draft <= Draft.V7 else own_id.partition("#")[0]
        # By these a schema extends a metaschema, whose references are not ours to respell.
        for keyword in ("$dynamicAnchor", "$recursiveAnchor"):
            if keyword in root.keywords and keyword not in drafts.IGNORED[self._draft]:
                head[keyword] = root.keywords[keyword]
        return head

    def _subschema(self, node: Node, place: Pointer, scope: Scope) -> Json:
        scope = self._scopes.entering(node, scope)
        self._places.setdefault((node, scope), place)
        if isinstance(node.written, bool):
            return node.written
        keywords = keywords_in(self._draft, node)
        if _COPIED.issuperset(keywords) and keywords.get("enum") != []:
            # Most subschemas need no copy.
            return keywords
        value = {}
        for keyword, argument in keywords.items():
            if keyword in _COPIED:
                value[keyword] = argument
            elif self._is_kept(node, keyword, argument):
                value[keyword] = self._argument(node, keyword, argument, (*place, keyword), scope)
        if value.get("enum") == []:
            # Ajv refuses it.
            del value["enum"]
            value.setdefault("allOf", []).append(False)
        for reference in node.references:
            if not reference.is_unresolved:
                self._references.append((_holder_of_reference(value), reference, scope))
        return value

    def _is_kept(self, node: Node, keyword: str, argument: Json) -> bool:
        """Schemas that nothing here refers to stay behind. They may be there for a withheld contract."""
        if keyword in _LEFT_OUT:
            return False
        if keyword in drafts.DEFINITIONS:
            return self._is_inside_root and isinstance(argument, dict)
        return keyword in drafts.RULES or not node.has_schemas_under(keyword)

    def _argument(self, node: Node, keyword: str, argument: Json, place: Pointer, scope: Scope) -> Json:
        if keyword == "pattern":
            return strict_pattern(argument)
        if keyword == "patternProperties":
            argument = _with_strict_patterns(argument)
        elif keyword in drafts.DEFINITIONS:
            argument = _definitions_of(node, keyword)
        elif keyword not in drafts.RULES:
            return argument
        return self._with_subschemas(argument, place, scope)

    def _with_subschemas(self, argument: Json, place: Pointer, scope: Scope) -> Json:
        if isinstance(argument, Node):
            return self._subschema(argument, place, scope)
        if isinstance(argument, dict):
            return {name: self._with_subschemas(each, (*place, name), scope) for name, each in argument.items()}
        if isinstance(argument, list):
            return [self._with_subschemas(each, (*place, index), scope) for index, each in enumerate(argument)]
        return argument

    def _address(self, reference: Reference, scope: Scope) -> str:
        """Writes the target, if this is the first reference to it."""
        target = reference.target_from(scope)
        if target is None:
            return reference.uri + uris.as_fragment(reference.fragment)
        key = (target, self._scopes.entering(target, scope))
        if key not in self._places:
            name = self._free_name(target)
            self._definitions[name] = self._subschema(target, (self._draft.definitions_keyword, name), scope)
        return uris.as_fragment(json_pointer(self._places[key]))

    def _free_name(self, target: Node) -> str:
        wanted = str(target.pointer[-1]) if target.pointer else target.document.name.rpartition("/")[2]
        name = wanted
        while name in self._definitions:
            self._uses_of_name[wanted] += 1
            name = f"{wanted}-{self._uses_of_name[wanted] + 1}"
        return name


def _holder_of_reference(value: dict[str, Json]) -> dict[str, Json]:
    """A subschema has room for one `$ref`, so a dynamic reference beside it goes into `allOf`."""
    holder = value
    if "$ref" in value:
        holder = {}
        value.setdefault("allOf", []).append(holder)
    holder["$ref"] = ""
    return holder


def _definitions_of(node: Node, keyword: str) -> dict[str, Node]:
    definitions = {}
    for name in node.keywords[keyword]:
        if definition := node.document.nodes.get((*node.pointer, keyword, name)):
            definitions[name] = definition
    return definitions


def _with_strict_patterns(by_pattern: dict[str, Node]) -> dict[str, Node]:
    respelt: dict[str, Node] = {}
    for pattern, subschema in by_pattern.items():
        key = strict_pattern(pattern)
        while key in respelt:
            key = f"(?:{key})"
        respelt[key] = subschema
    return respelt
