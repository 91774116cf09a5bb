"""Any schema as the constraints that it puts on a value."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from docgen import paths
from docgen.schema.conditionals import Conditional, conditionals
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.wording import keywords
from docgen.wording.conditions import Condition
from docgen.wording.grammar import (
    THE_NAME,
    Constraint,
    absence,
    are_simple,
    grouped,
    presence,
    presences,
    say,
    such_that,
)
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Code, Text, codes, joined

_SPOKEN_ORDER = {"then": 0, "else": 0, "dependentSchemas": 1, "dependentRequired": 2}


class KeywordConstraint(NamedTuple):
    """A constraint, with the subschema and the keyword that it comes from."""

    node: Node
    keyword: str
    constraint: Constraint


class Constraints:
    """Reads schemas as constraints, which `grammar.say` puts in words. A definition too large to spell out is a link.

    Throughout, `path` is the path of the value, and `present` are the fields that it is known to have.
    """

    def __init__(self, policy: InliningPolicy) -> None:
        self._policy = policy

    def of(self, nodes: list[Node], path: str, present: Collection[str] = ()) -> list[Constraint]:
        merged = MergedSchema(nodes, self._policy.brief)
        if merged.is_never:
            return [absence(path)]
        found = self.of_rows(merged, path, present)
        for union in merged.unions():
            found += self.of_union(union, path, present)
        found += [each.constraint for each in self.of_whole(merged, path, present)]
        for conditional in sorted(conditionals(merged), key=lambda each: _SPOKEN_ORDER[each.keyword]):
            found.append(self._of_conditional(conditional, path, present))
        return found

    def of_rows(self, merged: MergedSchema, path: str, present: Collection[str] = ()) -> list[Constraint]:
        """What rows can show too: type, values, bounds, fields and items."""
        found = [Constraint(path, "match", (self._policy.link(reference),)) for reference in merged.unfollowed]
        found += _of_values_or_type(merged, path)
        for keyword, argument in merged.assertions():
            verb, rest = keywords.predicate(keyword, argument)
            found.append(Constraint(path, verb, rest))
        found += self._of_named_fields(merged, path, present)
        found += self._of_unnamed_fields(merged, path)
        found += self._of_items(merged, path)
        return found

    def of_union(self, union: Union, path: str, present: Collection[str] = ()) -> list[Constraint]:
        options = [self.of([branch], path, present) for branch in union.branches]
        singles = [option[0] for option in options if len(option) == 1]
        are_single = len(singles) == len(options)
        if all(map(_are_presences, options)):
            how_many = keywords.HOW_MANY[union.keyword]
            if are_single:
                return [Constraint(path, "have", (f"{how_many} of ", *_paths(singles)))]
            sets = joined("; ", map(_paths, options))
            return [Constraint(path, "have", (f"{how_many} of these sets of fields: ", *sets))]
        if union.keyword == "oneOf":
            clause = ("exactly one of these holds (", *joined("; ", map(say, options)), ")")
        elif are_single:
            clause = ("either ", *say(singles, conjunction="or"))
        else:
            clause = ("either ", *joined(" or ", map(grouped, options)))
        return [Constraint(path, "", clause)]

    def of_whole(self, merged: MergedSchema, path: str, present: Collection[str] = ()) -> Iterator[KeywordConstraint]:
        """What no row can show, unions and conditionals aside."""
        for node, denied in merged.each("not"):
            for constraint in self._of_not(denied, path, present):
                yield KeywordConstraint(node, "not", constraint)
        for node, wanted in merged.each("contains"):
            yield KeywordConstraint(node, "contains", self._of_contains(node, wanted, path))
        uncovered = (" that no other rule covers",)
        for keyword, noun, which, inner in (
            ("propertyNames", "field name", (), THE_NAME),
            ("unevaluatedProperties", "field", uncovered, paths.entry(path)),
            ("unevaluatedItems", "item", uncovered, paths.item(path)),
        ):
            for node, subschema in merged.each(keyword):
                for constraint in self._of_every(path, noun, which, [subschema], inner):
                    yield KeywordConstraint(node, keyword, constraint)

    def condition(self, conditional: Conditional, path: str, present: Collection[str] = ()) -> Condition:
        """When the conditional applies."""
        return Condition.of(conditional, self.premise(conditional, path, present))

    def premise(self, conditional: Conditional, path: str, present: Collection[str] = ()) -> list[Constraint]:
        """What the conditional tests: its `if`, or that a field is present."""
        if conditional.test:
            return self.of([conditional.test], path, present)
        return presences(path, [conditional.trigger])

    def _of_conditional(self, conditional: Conditional, path: str, present: Collection[str]) -> Constraint:
        opening = "unless " if conditional.keyword == "else" else "if "
        premise = self.premise(conditional, path, present)
        if conditional.consequence:
            consequence = self.of([conditional.consequence], path, present)
        else:
            consequence = presences(path, conditional.required)
        return Constraint(path, "", ("(", opening, *say(premise), ", ", *say(consequence), ")"))

    def _of_named_fields(self, merged: MergedSchema, path: str, present: Collection[str]) -> Iterator[Constraint]:
        fields = merged.fields()
        required = merged.required()
        for name in dict.fromkeys([*fields, *required]):
            inner = paths.field(path, name)
            constraints = self.of(fields[name], inner) if name in fields else []
            # "`a` is a string" says that `a` is present too.
            if name in required and all(each.optional or each.is_absence for each in constraints):
                yield presence(inner)
            is_present = name in required or name in present
            for constraint in constraints:
                if is_present or constraint.is_absence or constraint.optional:
                    yield constraint
                else:
                    yield constraint._replace(optional=inner)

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
            for constraint in self.of(nodes, inner):
                yield constraint._replace(optional=constraint.optional or inner)
        if rest := merged.telling_subschemas("items"):
            noun = "further item" if merged.items_start else "item"
            yield from self._of_every(path, noun, (), rest, paths.item(path))

    def _of_every(self, path: str, noun: str, which: Text, nodes: list[Node], inner: str) -> list[Constraint]:
        """What `nodes` ask of "every `noun` of `path` `which`", where each of those has the path `inner`."""
        constraints = self.of(nodes, inner)
        if constraints == [absence(inner)]:
            return [Constraint(path, "have", (f"no {noun}s", *which))]
        owner: Text = (" of ", Code(path)) if path else ()
        every = ("every ", noun, *owner, *which)
        if are_simple(constraints, inner):
            return [each._replace(path=path, every=every, values=()) for each in constraints]
        return [Constraint(path, "be", ("such that ", *grouped(constraints)), every=every)]

    def _of_contains(self, node: Node, wanted: Node, path: str) -> Constraint:
        least = node.keywords.get("minContains", 1)
        most = node.keywords.get("maxContains")
        last_count = least if most is None else most
        inner = paths.item(path)
        which = such_that(self.of([wanted], inner), inner, is_plural=last_count != 1)
        return Constraint(path, "have", (keywords.item_count(least, most), *which))

    def _of_not(self, node: Node, path: str, present: Collection[str]) -> list[Constraint]:
        merged = MergedSchema([node], self._policy.brief)
        unions = merged.unions()
        if len(unions) == 1 and merged.only_has("anyOf"):
            found = []
            for branch in unions[0].branches:
                found += self._of_not(branch, path, present)
            return found
        denied = self.of([node], path, present)
        if merged.is_never or node.accepts_anything:
            return []
        if not denied:
            return [absence(path)]
        if len(denied) == 1 and denied[0].is_simple:
            return [denied[0].negation]
        if _are_presences(denied):
            return [Constraint(path, "have", (*_paths(denied), " together"), is_negated=True)]
        return [Constraint(path, "be", ("such that ", *grouped(denied)), is_negated=True)]


def _of_values_or_type(merged: MergedSchema, path: str) -> list[Constraint]:
    values = merged.values
    if values is not None:
        return [Constraint(path, "be", keywords.any_of_values(values) or ("nothing",), values=values)]
    types = merged.declared_types
    if types is None:
        return []
    # That it is an object goes without saying once its fields are spoken of.
    if types == ("object",) and (merged.required() or "properties" in merged.keywords):
        return []
    words = keywords.any_of_types(types) if types else "nothing"
    return [Constraint(path, "be", (words,))]


def _are_presences(constraints: list[Constraint]) -> bool:
    return bool(constraints) and all(each.is_presence for each in constraints)


def _paths(constraints: list[Constraint]) -> Text:
    return codes(each.path for each in constraints)
