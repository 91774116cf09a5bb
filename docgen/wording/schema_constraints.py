"""Any schema as the constraints that it puts on a value."""

from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from docgen import paths
from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.drafts import TYPE_OF_KEYWORD
from docgen.schema.json_types import Types, common_types
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.values import Json
from docgen.wording import keywords, logic
from docgen.wording.conditions import Condition
from docgen.wording.constraints import THE_NAME, Constraint, Parts, absence, presence, presences
from docgen.wording.grammar import relative_clause
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Code, Text, codes

_SPOKEN_ORDER = {"then": 0, "else": 0, "dependentSchemas": 1, "dependentRequired": 2}

TypesAt = Callable[[str, str], Types | None]
"""Given a path, and the type that a keyword there is about: the types that the value can have."""


class KeywordConstraint(NamedTuple):
    """A constraint, with the subschema and the keyword that it comes from."""

    node: Node
    keyword: str
    constraint: Constraint


class Constraints:
    """Reads schemas as constraints, which `grammar.say` puts in words. A definition too large to spell out is a link.

    Throughout, `path` is the path of the value, and `present` are the fields that it is known to have.
    """

    def __init__(self, policy: InliningPolicy, types_at: TypesAt | None = None) -> None:
        """With `types_at`, a keyword about one type names the other types, which pass it. A condition needs that."""
        self._policy = policy
        self._types_at = types_at

    def of(self, nodes: list[Node], path: str, present: Collection[str] = ()) -> list[Constraint]:
        merged = MergedSchema(nodes, self._policy.brief)
        if merged.is_never:
            return [absence(path)]
        found = self.of_rows(merged, path, present)
        for union in merged.unions():
            found += self.of_union(union, path, present)
        found += [each.constraint for each in self.of_whole(merged, path, present)]
        for conditional in sorted(conditionals(merged), key=lambda each: _SPOKEN_ORDER[each.keyword]):
            found += self._of_conditional(conditional, path, present)
        return logic.all_of(found, path)

    def of_rows(self, merged: MergedSchema, path: str, present: Collection[str] = ()) -> list[Constraint]:
        """What rows can show too: type, values, bounds, fields and items."""
        found = [Constraint(path, "match", (self._policy.link(reference),)) for reference in merged.unfollowed]
        found += _of_values_or_type(merged, path)
        for json_type, assertions in groupby(merged.assertions(), _type_of_assertion):
            bounds = [_of_assertion(path, *assertion) for assertion in assertions]
            found += self._or_other_types(bounds, json_type, merged, path)
        of_fields = list(self._of_named_fields(merged, path, present))
        found += self._or_other_types(of_fields, "object", merged, path) if merged.required() else of_fields
        found += self._of_unnamed_fields(merged, path)
        found += self._of_items(merged, path)
        return found

    def of_union(self, union: Union, path: str, present: Collection[str] = ()) -> list[Constraint]:
        options = [self.of([branch], path, present) for branch in union.branches]
        if union.keyword == "oneOf":
            return logic.one_of(options, path)
        return logic.any_of(options, path)

    def of_whole(self, merged: MergedSchema, path: str, present: Collection[str] = ()) -> Iterator[KeywordConstraint]:
        """What no row can show, unions and conditionals aside."""
        for node, denied in merged.each("not"):
            for constraint in logic.negate(self.of([denied], path, present), path):
                yield KeywordConstraint(node, "not", constraint)
        for node, wanted in merged.each("contains"):
            if node.keywords.get("minContains") != 0 or "maxContains" in node.keywords:
                for constraint in self._or_other_types([self._of_contains(node, wanted, path)], "array", merged, path):
                    yield KeywordConstraint(node, "contains", constraint)
        for keyword, noun, inner in (
            ("propertyNames", "field name", THE_NAME),
            ("unevaluatedProperties", "undeclared field", paths.entry(path)),
            ("unevaluatedItems", "undeclared item", paths.item(path)),
        ):
            for node, subschema in merged.each(keyword):
                for constraint in self._of_every(path, noun, (), [subschema], inner):
                    yield KeywordConstraint(node, keyword, constraint)

    def condition(self, conditional: Conditional, path: str, present: Collection[str] = ()) -> Condition:
        """When the conditional applies."""
        return Condition.of(conditional, self.premise(conditional, path, present))

    def premise(self, conditional: Conditional, path: str, present: Collection[str] = ()) -> list[Constraint]:
        """What the conditional tests: its `if`, or that a field is present."""
        if conditional.test:
            return self.of([conditional.test], path, present)
        return presences(path, [conditional.trigger])

    def _or_other_types(
        self, constraints: list[Constraint], json_type: str, merged: MergedSchema, path: str
    ) -> list[Constraint]:
        """The constraints are about one type: "is at least 5" becomes "is null or is at least 5"."""
        if self._types_at is None or path == THE_NAME:
            return constraints
        tested = self._policy.analyser.json_types_of_merged(merged)
        types = common_types(self._types_at(path, json_type), tested)
        if types is None:
            return logic.any_of([[of_types(path, (json_type,)).negation], constraints], path)
        others = tuple(each for each in types if not common_types((each,), (json_type,)))
        if not others:
            return constraints
        if others == types:
            return [of_types(path, others)]
        return logic.any_of([[of_types(path, others)], constraints], path)

    def _of_conditional(self, conditional: Conditional, path: str, present: Collection[str]) -> list[Constraint]:
        """Either it does not apply, or its consequence holds."""
        exemption = self.premise(conditional, path, present)
        if conditional.keyword != "else":
            exemption = logic.negate(exemption, path)
        if conditional.consequence:
            consequence = self.of([conditional.consequence], path, present)
        else:
            consequence = presences(path, conditional.required)
        return logic.any_of([exemption, consequence], path)

    def _of_named_fields(self, merged: MergedSchema, path: str, present: Collection[str]) -> Iterator[Constraint]:
        fields = merged.fields()
        required = merged.required()
        for name in dict.fromkeys([*fields, *required]):
            inner = paths.field(path, name)
            constraints = self.of(fields[name], inner) if name in fields else []
            # "`a` is a string" says that `a` is present too.
            if name in required and not any(map(logic.needs_presence, constraints)):
                yield presence(inner)
            if name in required or name in present:
                yield from constraints
            else:
                yield from _if_present(constraints, inner)

    def _of_unnamed_fields(self, merged: MergedSchema, path: str) -> Iterator[Constraint]:
        inner = paths.entry(path)
        for _, patterns in merged.each("patternProperties"):
            for pattern, node in patterns.items():
                yield from self._of_every(path, "field", (" named like ", Code(pattern)), [node], inner)
        rest = merged.telling_subschemas("additionalProperties")
        if not rest:
            return
        if "patternProperties" in merged.keywords:
            yield from self._of_every(path, "other field", (), rest, inner)
        elif fields := merged.fields():
            yield from self._of_every(path, "field", (" other than ", *codes(fields)), rest, inner)
        else:
            yield from self._of_every(path, "field", (), rest, inner)

    def _of_items(self, merged: MergedSchema, path: str) -> Iterator[Constraint]:
        for index, nodes in enumerate(merged.positions()):
            inner = paths.item(path, index)
            yield from _if_present(self.of(nodes, inner), inner)
        if rest := merged.telling_subschemas("items"):
            noun = "further item" if merged.items_start else "item"
            yield from self._of_every(path, noun, (), rest, paths.item(path))

    def _of_every(self, path: str, noun: str, which: Text, nodes: list[Node], inner: str) -> list[Constraint]:
        """What `nodes` ask of "every `noun` of `path` `which`", where each of those has the path `inner`."""
        constraints = self.of(nodes, inner)
        if constraints == [absence(inner)]:
            return [Constraint(path, "have", (f"no {noun}s", *which))]
        if not constraints:
            return []
        owner: Text = (" of ", Code(path)) if path else ()
        parts = Parts("every", (noun, *owner, *which), inner)
        return [Constraint(path, options=(tuple(constraints),), parts=parts)]

    def _of_contains(self, node: Node, wanted: Node, path: str) -> Constraint:
        least = node.keywords.get("minContains", 1)
        most = node.keywords.get("maxContains")
        last_count = least if most is None else most
        inner = paths.item(path)
        which = relative_clause(self.of([wanted], inner), inner, is_plural=last_count != 1)
        opposite = ("no item", *which) if (least, most) == (1, None) else ()
        return Constraint(path, "have", (keywords.item_count(least, most), *which), opposite=opposite)


def _type_of_assertion(assertion: tuple[str, Json]) -> str:
    """Formats and encodings are about strings."""
    return TYPE_OF_KEYWORD.get(assertion[0], "string")


def _of_assertion(path: str, keyword: str, argument: Json) -> Constraint:
    verb, rest = keywords.predicate(keyword, argument)
    return Constraint(path, verb, rest, opposite=keywords.opposite(keyword, argument))


def _if_present(constraints: list[Constraint], path: str) -> Iterator[Constraint]:
    """The constraints on a field or an item that may be left out."""
    for constraint in constraints:
        holds_if_absent = constraint.optional or (constraint.is_negated and constraint.verb) or constraint.is_exclusion
        yield constraint if holds_if_absent else constraint._replace(optional=path)


def _of_values_or_type(merged: MergedSchema, path: str) -> list[Constraint]:
    values = merged.values
    if values is not None:
        return [logic.is_among(path, values) if values else absence(path)]
    types = merged.declared_types
    if types is None or (path == THE_NAME and "string" in types):
        return []
    # That it is an object goes without saying once its fields are spoken of.
    if types == ("object",) and (merged.required() or "properties" in merged.keywords):
        return []
    return [of_types(path, types) if types else absence(path)]


def of_types(path: str, types: Types) -> Constraint:
    return Constraint(path, "be", (keywords.any_of_types(types),))
