"""What can be told of a subschema without a value to validate."""

from collections.abc import Hashable
from functools import cached_property, partial

from docgen.schema import drafts
from docgen.schema.applicators import declares, of_field
from docgen.schema.json_types import Types, allows, any_types, common_types, types_of_values
from docgen.schema.merged import Follow, MergedSchema, follow_all
from docgen.schema.nodes import Node
from docgen.schema.sameness import alias_target
from docgen.values import Json, identity

_DEEPEST_UNION = 40
_OF_OBJECTS = (*drafts.KEYWORDS_OF_TYPE["object"], "additionalProperties", "dependentRequired")
_KEYWORDS_OF_TYPE = drafts.KEYWORDS_OF_TYPE | {"object": _OF_OBJECTS}


class Analyser:
    """Reads subschemas with references followed as `follow` says, and remembers what it found.

    Its answers err on the safe side: where it cannot look, anything may be accepted.
    """

    def __init__(self, follow: Follow = follow_all) -> None:
        self.follow = follow
        self._json_types: dict[Node, Types | None] = {}
        self._profiles: dict[Node, Profile] = {}

    def merged(self, nodes: list[Node]) -> MergedSchema:
        return MergedSchema(nodes, self.follow)

    def profile(self, node: Node) -> "Profile":
        if node not in self._profiles:
            self._profiles[node] = Profile(self.merged([node]), self)
        return self._profiles[node]

    def json_types(self, node: Node, depth: int = 0) -> Types | None:
        """The types that a valid value may have, by `type`, listed values, unions and cases. None is every type."""
        if node not in self._json_types and depth < _DEEPEST_UNION:
            # A union that holds itself finds this None, and so ends.
            self._json_types[node] = None
            # The fields that only refer to a large union share its answer.
            target = alias_target(node) and self.follow(node.references[0])
            if target:
                self._json_types[node] = self.json_types(target, depth)
            else:
                self._json_types[node] = self.json_types_of_merged(self.merged([node]), depth)
        return self._json_types.get(node)

    def json_types_of_merged(self, merged: MergedSchema, depth: int = 0) -> Types | None:
        if merged.is_never or any(self.merged([denied]).only_has() for _, denied in merged.each("not")):
            return ()
        values = merged.values
        types = merged.declared_types if values is None else types_of_values(values)
        for union in merged.unions():
            types = common_types(types, self.json_types_of_any(union.branches, depth + 1))
        for node, _ in merged.each("if"):
            types = common_types(types, self._json_types_of_cases(node, depth + 1))
        if "not" in merged.keywords or "oneOf" in merged.keywords:
            for json_type in _KEYWORDS_OF_TYPE:
                if types != (json_type,) and self._rejects_all_but(json_type, merged):
                    types = common_types(types, (json_type,))
        return types

    def _json_types_of_cases(self, node: Node, depth: int) -> Types | None:
        """A valid value passes `if` and `then`, or else it passes `else`."""
        test = node.keywords["if"]
        passing = self.json_types(test, depth)
        if "then" in node.keywords:
            passing = common_types(passing, self.json_types(node.keywords["then"], depth))
        # Only an object can fail a test of fields.
        failing: Types | None = ("object",) if self._speaks_only_of("object", test) else None
        if "else" in node.keywords:
            failing = common_types(failing, self.json_types(node.keywords["else"], depth))
        return any_types([passing, failing])

    def json_types_of_field(self, merged: MergedSchema, name: str) -> Types | None:
        """The types that an object's variants, or its `then` and `else`, allow the field between them."""
        choices = [union.branches for union in merged.unions()]
        for node, otherwise in merged.each("else"):
            if "if" in node.keywords and "then" in node.keywords:
                choices.append([node.keywords["then"], otherwise])
        types = None
        for branches in choices:
            types = common_types(types, any_types(self._field_types_in(branch, name) for branch in branches))
        return types

    def _field_types_in(self, branch: Node, name: str) -> Types | None:
        profile = self.profile(branch)
        if not allows(profile.json_types, "object"):
            return ()
        return self.json_types_of_merged(self.merged(of_field(profile.merged.subschemas, name)))

    def _rejects_all_but(self, json_type: str, merged: MergedSchema) -> bool:
        """Other values pass a subschema that speaks only of that type. So they fail its `not`, and a `oneOf` of two."""
        speaks_only_of_it = partial(self._speaks_only_of, json_type)
        if any(speaks_only_of_it(denied) for _, denied in merged.each("not")):
            return True
        return any(sum(map(speaks_only_of_it, branches)) > 1 for _, branches in merged.each("oneOf"))

    def _speaks_only_of(self, json_type: str, node: Node) -> bool:
        return "type" not in node.keywords and self.merged([node]).only_has(*_KEYWORDS_OF_TYPE[json_type])

    def json_types_of_any(self, branches: list[Node], depth: int = 0) -> Types | None:
        return any_types([self.json_types(branch, depth) for branch in branches])


class Profile:
    """The marks by which one variant is told from another: its types, its listed values and those of its fields."""

    def __init__(self, merged: MergedSchema, analyser: Analyser) -> None:
        self.merged = merged
        self._analyser = analyser

    @cached_property
    def json_types(self) -> Types | None:
        return self._analyser.json_types_of_merged(self.merged)

    @cached_property
    def required(self) -> set[str]:
        return set(self.merged.required())

    @cached_property
    def field_values(self) -> dict[str, list[Json]]:
        """The values of each field that allows only listed ones, such as `{"type": ["user"]}`."""
        found = {}
        for name, nodes in self.merged.fields().items():
            if values := self._analyser.merged(nodes).values:
                found[name] = values
        return found

    def lists_only_others(self, value: Json) -> bool:
        return bool(self._value_identities) and identity(value) not in self._value_identities

    def conflicting_fields(self, other: "Profile") -> list[str]:
        """The fields for which both list values, and share none."""
        theirs = other._field_identities
        return [name for name, own in self._field_identities.items() if name in theirs and own.isdisjoint(theirs[name])]

    def shares_field_value(self, other: "Profile") -> bool:
        theirs = other._field_identities
        return any(not own.isdisjoint(theirs.get(name, ())) for name, own in self._field_identities.items())

    def is_disjoint_from(self, other: "Profile", within: "Profile | None" = None) -> bool:
        """True is a proof that no value matches both, among the values that `within` accepts. False says nothing."""
        within = within or self
        types = common_types(common_types(self.json_types, other.json_types), within.json_types)
        if types == ():
            return True
        both_list_values = self._value_identities and other._value_identities
        if both_list_values and self._value_identities.isdisjoint(other._value_identities):
            return True
        if types != ("object",):
            return False
        present = self.required | other.required | within.required
        if not present.isdisjoint(self.conflicting_fields(other)):
            return True
        return any(self._forbids(name) or other._forbids(name) for name in present)

    def _forbids(self, name: str) -> bool:
        return any(not declares(node, name) for node in self._closed_subschemas)

    @cached_property
    def _closed_subschemas(self) -> list[Node]:
        return [node for node, rest in self.merged.each("additionalProperties") if rest.written is False]

    @cached_property
    def _value_identities(self) -> set[Hashable]:
        return set(map(identity, self.merged.values or ()))

    @cached_property
    def _field_identities(self) -> dict[str, set[Hashable]]:
        return {name: set(map(identity, values)) for name, values in self.field_values.items()}
