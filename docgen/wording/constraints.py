"""Any schema as the claims that it makes of a value."""

from collections.abc import Collection, Iterator

from docgen import paths
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.spelling import counted
from docgen.wording import keywords
from docgen.wording.grammar import PRESENT, THE_NAME, Constraint, grouped, say, such_that
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Code, Text, codes, joined


class Constraints:
    """Reads schemas as claims. A definition too large to spell out is a link."""

    def __init__(self, policy: InliningPolicy) -> None:
        self._policy = policy

    def of(self, nodes: list[Node], path: str, present: Collection[str] = ()) -> list[Constraint]:
        """`present` are the fields that the value is known to have."""
        shape = MergedSchema(nodes, self._policy.brief)
        if shape.is_never:
            return [Constraint(path, "be", PRESENT, is_negated=True)]
        claims = self.of_parts(shape, path, present)
        claims += (claim for union in shape.unions() for claim in self.of_union(union, path, present))
        claims += (claim for _, _, claim in self.of_whole(shape, path, present))
        return [*claims, *self._of_conditions(shape, path, present)]

    def of_parts(self, shape: MergedSchema, path: str, present: Collection[str] = ()) -> list[Constraint]:
        """What rows can show too: type, values, bounds, fields and items."""
        claims = [Constraint(path, "match", (self._policy.link(reference),)) for reference in shape.unfollowed]
        values, types, required = shape.values, shape.declared_types, shape.required()
        if values is not None:
            claims.append(Constraint(path, "be", keywords.any_of_values(values) or ("nothing",), values=values))
        elif types is not None and not (types == ("object",) and (required or "properties" in shape.keywords)):
            claims.append(Constraint(path, "be", (keywords.any_of_types(types) if types else "nothing",)))
        claims += (Constraint(path, *keywords.predicate(*assertion)) for assertion in shape.assertions())
        return [*claims, *self._of_fields(shape, path, present), *self._of_items(shape, path)]

    def _of_fields(self, shape: MergedSchema, path: str, present: Collection[str]) -> Iterator[Constraint]:
        fields, required = shape.fields(), shape.required()
        for name in fields | dict.fromkeys(required):
            inner = paths.field(path, name)
            claims = self.of(fields[name], inner) if name in fields else []
            if name in required and all(claim.optional or (claim.is_presence and claim.is_negated) for claim in claims):
                yield Constraint(inner, "be", PRESENT)
            is_sure = name in required or name in present
            for claim in claims:
                is_absence = claim.is_presence and claim.is_negated
                yield claim if is_sure or is_absence or claim.optional else claim._replace(optional=inner)
        for _, patterns in shape.each("patternProperties"):
            for pattern, node in patterns.items():
                yield from self._each(path, ("field", " named like ", Code(pattern)), [node], paths.entry(path))
        if "patternProperties" in shape.keywords:
            others: Text = ("other field",)
        else:
            others = ("field", " other than ", *codes(fields)) if fields else ("field",)
        yield from self._each(path, others, shape.telling_subschemas("additionalProperties"), paths.entry(path))

    def _of_items(self, shape: MergedSchema, path: str) -> Iterator[Constraint]:
        positions = shape.positions()
        for index, nodes in enumerate(positions):
            inner = paths.item(path, index)
            yield from (claim._replace(optional=claim.optional or inner) for claim in self.of(nodes, inner))
        noun = "further item" if shape.items_start else "item"
        yield from self._each(path, (noun,), shape.telling_subschemas("items"), paths.item(path))

    def _each(self, path: str, noun: Text, nodes: list[Node], inner: str) -> Iterator[Constraint]:
        """The claims of `nodes` about every part of the value that `noun` names, each of them at the path `inner`."""
        claims = self.of(nodes, inner) if nodes else []
        every = ("every ", noun[0], *((" of ", Code(path)) if path else ()), *noun[1:])
        if claims == [Constraint(inner, "be", PRESENT, is_negated=True)]:
            yield Constraint(path, "have", (f"no {noun[0]}s", *noun[1:]))
        elif all(claim.path == inner and claim.is_simple for claim in claims):
            yield from (claim._replace(path=path, every=every, values=()) for claim in claims)
        else:
            yield Constraint(path, "be", ("such that ", *grouped(claims)), every=every)

    def of_union(self, union: Union, path: str, present: Collection[str] = ()) -> list[Constraint]:
        options = [self.of([branch], path, present) for branch in union.branches]
        singles = [option[0] for option in options if len(option) == 1]
        amount = "exactly one" if union.keyword == "oneOf" else "at least one"
        if len(singles) == len(options) and all(claim.is_presence and not claim.is_negated for claim in singles):
            return [Constraint(path, "have", (f"{amount} of ", *codes(claim.path for claim in singles)))]
        if all(option and all(claim.is_presence and not claim.is_negated for claim in option) for option in options):
            sets = joined("; ", [codes(claim.path for claim in option) for option in options])
            return [Constraint(path, "have", (f"{amount} of these sets of fields: ", *sets))]
        if union.keyword == "oneOf":
            return [Constraint(path, "", ("exactly one of these holds (", *joined("; ", map(say, options)), ")"))]
        if len(singles) == len(options):
            return [Constraint(path, "", ("either ", *say(singles, conjunction="or")))]
        return [Constraint(path, "", ("either ", *joined(" or ", map(grouped, options))))]

    def of_whole(
        self, shape: MergedSchema, path: str, present: Collection[str] = ()
    ) -> Iterator[tuple[Node, str, Constraint]]:
        """What no row can show, each with the subschema and the keyword that claim it."""
        for node, denied in shape.each("not"):
            yield from ((node, "not", claim) for claim in self._denial(denied, path, present))
        for node, wanted in shape.each("contains"):
            yield node, "contains", self._containing(node, wanted, path)
        uncovered = " that no other rule covers"
        for keyword, parts, inner in (
            ("propertyNames", ("field name",), THE_NAME),
            ("unevaluatedProperties", ("field", uncovered), paths.entry(path)),
            ("unevaluatedItems", ("item", uncovered), paths.item(path)),
        ):
            for node, each in shape.each(keyword):
                yield from ((node, keyword, claim) for claim in self._each(path, parts, [each], inner))

    def _containing(self, node: Node, wanted: Node, path: str) -> Constraint:
        least, most = node.keywords.get("minContains", 1), node.keywords.get("maxContains")
        count = least if most is None else most
        if most is None:
            bound = "at least"
        elif least == most:
            bound = "exactly"
        else:
            bound = f"at least {least} and at most" if least else "at most"
        which = such_that(self.of([wanted], paths.item(path)), paths.item(path), is_plural=count != 1)
        return Constraint(path, "have", (f"{bound} {counted(count, 'item')}", *which))

    def _denial(self, node: Node, path: str, present: Collection[str]) -> list[Constraint]:
        shape = MergedSchema([node], self._policy.brief)
        if shape.only_has("anyOf") and len(unions := shape.unions()) == 1:
            return [claim for branch in unions[0].branches for claim in self._denial(branch, path, present)]
        claims = self.of([node], path, present)
        if shape.is_never or node.accepts_anything:
            return []
        if not claims:
            return [Constraint(path, "be", PRESENT, is_negated=True)]
        if len(claims) == 1 and claims[0].is_simple:
            return [claims[0].negation]
        if all(claim.is_presence and not claim.is_negated for claim in claims):
            return [Constraint(path, "have", (*codes(claim.path for claim in claims), " together"), is_negated=True)]
        return [Constraint(path, "be", ("such that ", *grouped(claims)), is_negated=True)]

    def _of_conditions(self, shape: MergedSchema, path: str, present: Collection[str]) -> Iterator[Constraint]:
        def implies(premise: Text, nodes: list[Node]) -> Constraint:
            return Constraint(path, "", ("(", *premise, ", ", *say(self.of(nodes, path, present)), ")"))

        for node, test in shape.each("if"):
            for keyword, word in (("then", "if "), ("else", "unless ")):
                if keyword in node.keywords:
                    yield implies((word, *say(self.of([test], path, present))), [node.keywords[keyword]])
        for _, dependents in shape.each("dependentSchemas"):
            for name, dependent in dependents.items():
                yield implies(("if ", Code(paths.field(path, name)), " is present"), [dependent])
        for _, dependents in shape.each("dependentRequired"):
            for name, needs in dependents.items():
                also = say([Constraint(paths.field(path, need), "be", PRESENT) for need in needs])
                yield Constraint(path, "", ("(if ", Code(paths.field(path, name)), " is present, ", *also, ")"))
