"""Values that one schema accepts, made to probe the rules of another.

The subschemas of that other schema are the *rivals*. They and all that they apply in place are the *hints*, which say
where to look: for `{"type": "integer"}`, the hint `{"maximum": 9}` brings the values 9 and 10.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import islice

import msgspec

from docgen.examples import scalars
from docgen.examples.arrays import Arrays
from docgen.examples.budget import Budget
from docgen.examples.cases import Splitter, constants
from docgen.examples.containers import Trail
from docgen.examples.objects import Objects
from docgen.schema import drafts
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import in_place_subschemas, names_in, under
from docgen.schema.json_types import is_of_type
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness, alias_target
from docgen.validation import engine
from docgen.validation.validator import Validator
from docgen.values import Json

_WORK = 160_000
_WORK_AT_LEISURE = 4_000
"""After this much work, a shared definition is probed only `_MOST_VISITS` times, to leave work for the others."""
_MOST_VISITS = 2
_DEEPEST = 40
_SIMPLEST_TYPES_FIRST = ("null", "boolean", "number", "string", "array", "object")


class Sampler:
    """Splits a schema into cases, makes candidates of each JSON type for each case, and keeps the valid ones.

    A candidate is only a guess, and the validator has the last word. So a poor guess can never give a wrong value.
    """

    def __init__(
        self, validator: Validator, work: int = _WORK, is_promising: Callable[[Node], bool] | None = None
    ) -> None:
        """A variant that `is_promising` is tried before the others."""
        self._validator = validator
        self._analyser = Analyser()
        self._is_dynamic = bool(validator.schema.dynamic_references)
        self._are_same = Sameness(may_rebind=self._is_dynamic)
        self.budget = Budget(work)
        self.candidates_made = 0
        self._splitter = Splitter(self.budget, self._are_same, is_promising)
        self._models: dict[Hashable, Node] = {}
        self._model = cache(self._first_spelt_alike)
        self._text = cache(lambda node: (self._model(node), *scalars.spelt_out([node])))
        self._own_rules = cache(self._find_own_rules)
        self._simplest: dict[Hashable, list[Json]] = {}
        self._visits: Counter[object] = Counter()
        self._is_of_interest: Callable[[list[Node]], bool] = lambda _: True

    def values(self, nodes: list[Node], rivals: list[Node], trail: Trail = ()) -> Iterator[Json]:
        """Values that all of `nodes` accept, each once, the simplest first. `rivals` are the rules to probe."""
        visit = (tuple(nodes), tuple(rivals))
        # The simplest value never needs to hold itself, but a difference may show only one level down.
        most_recursions = 1 if rivals else 0
        if len(trail) > _DEEPEST or trail.count(visit) > most_recursions:
            return
        hints = in_place_subschemas(rivals)
        self.budget.spend(len(hints) // 32)
        seen = set()
        for case in self._splitter.cases(nodes, hints):
            for value in self._candidates(case, self._hints_for(case, rivals), (*trail, visit)):
                self.candidates_made += 1
                encoded = msgspec.json.encode(value)
                self.budget.spend(1 + len(encoded) // 100)
                if self.budget.is_exhausted:
                    return
                if encoded not in seen and self.accepts(nodes, value):
                    yield value
                seen.add(encoded)

    def narrow(self, is_of_interest: Callable[[list[Node]], bool]) -> None:
        """From now on, probe only the subschemas that are of interest."""
        self._is_of_interest = is_of_interest

    def simplest(self, nodes: list[Node], trail: Trail, most: int = 1) -> list[Json]:
        """The first few values that the nodes accept; none if none is found."""
        key = tuple(map(self._text, nodes))
        if len(self._simplest.get(key, ())) < most:
            self._simplest[key] = list(islice(self.values(nodes, [], trail), most))
        return self._simplest[key][:most]

    def probes(self, nodes: list[Node], rivals: list[Node], trail: Trail) -> Iterator[Json]:
        """As `values`, but only a few where there is no difference to find, or where any value shows it."""
        definitions = self._definitions(nodes + rivals)
        if definitions:
            self._visits[definitions] += 1
        is_probed_enough = self._visits[definitions] > _MOST_VISITS and self.budget.spent > _WORK_AT_LEISURE
        is_forbidden = all(rival.written is False for rival in rivals)
        if not rivals or is_forbidden or is_probed_enough or self._are_same(nodes, rivals):
            return iter(self.simplest(nodes, trail, 2))
        return self._while_of_interest(nodes, rivals, trail)

    def _definitions(self, nodes: list[Node]) -> tuple[Node | None, ...]:
        """The same for all the fields that share a definition; empty for a field that has none."""
        if any(map(_is_nullable_reference, nodes)):
            return tuple(map(self._model, nodes))
        return tuple(reference.target for node in nodes for reference in node.references)

    def _while_of_interest(self, nodes: list[Node], rivals: list[Node], trail: Trail) -> Iterator[Json]:
        """The first value comes in any case, since the field's being there may be what matters."""
        both = nodes + rivals
        for value in self.values(nodes, rivals, trail):
            yield value
            if not self._is_of_interest(both):
                return

    def accepts(self, nodes: list[Node], value: Json) -> bool:
        """Whether the value is valid against each of the nodes that belong to the schema being sampled."""
        try:
            for node in self._own_rules(*nodes):
                if not self._validator.subschema_accepts(node, value):
                    return False
        except engine.SchemaError:
            return False
        return True

    def _find_own_rules(self, *nodes: Node) -> list[Node]:
        """A subschema is compiled with all that it leads to, so one stands for all that have the same rules."""
        return [self._model(self._unaliased(node)) for node in nodes if self._validator.has_subschema(node)]

    def _unaliased(self, node: Node) -> Node:
        """Where a reference is dynamic, the way by which a subschema is reached counts too."""
        while not self._is_dynamic and (target := alias_target(node)):
            node = target
        return node

    def _first_spelt_alike(self, node: Node) -> Node:
        rules = node.written
        if isinstance(rules, dict):
            rules = {keyword: argument for keyword, argument in rules.items() if keyword not in drafts.ANNOTATIONS}
        # Unlike ==, repr tells 1 from true.
        return self._models.setdefault((node.document, node.resource, repr(rules)), node)

    def _hints_for(self, case: MergedSchema, rivals: list[Node]) -> list[Node]:
        """The rules to probe with values of this case: not those of variants that no such value can match.

        Where many variants are left, those that resemble the case are enough, since the others reject it anyway.
        """
        profile = Profile(case, self._analyser)

        def may_match(branch: Node) -> bool:
            return not profile.is_disjoint_from(self._analyser.profile(branch))

        hints = in_place_subschemas(rivals, may_match)
        unlike = self._splitter.least_alike(case, hints)
        if not unlike:
            return hints
        return in_place_subschemas(rivals, lambda branch: branch not in unlike and may_match(branch))

    def _candidates(self, case: MergedSchema, hints: list[Node], trail: Trail) -> Iterator[Json]:
        listed = listed_values(case)
        if listed is not None:
            yield from listed
            return
        own = case.subschemas
        # The schema's own conditions and `oneOf` branches draw edges too, on either side of which a value may be valid.
        conditions = in_place_subschemas(under(own, "not") + under(own, "if") + under(own, "dependentSchemas"))
        container_hints = hints + conditions
        scalar_hints = container_hints + in_place_subschemas(under(own, "oneOf"))
        for json_type in _json_types_to_try(case):
            match json_type:
                case "object":
                    yield from Objects(self, case, container_hints, trail, names_in(own + conditions))
                case "array":
                    yield from Arrays(self, case, container_hints, trail)
                case "string":
                    yield from scalars.strings(own, scalar_hints)
                case "number":
                    yield from scalars.numbers(own, scalar_hints)
                case "boolean":
                    yield from (False, True)
                case _:
                    yield None
        types = case.declared_types
        yield from (value for value in scalars.spelt_out(own + hints) if is_of_type(value, types))


def _is_nullable_reference(node: Node) -> bool:
    for keyword in drafts.UNIONS:
        branches = node.keywords.get(keyword, ())
        if len(branches) == 2 and any(branch.keywords.get("type") == "null" for branch in branches):
            return any(branch.references for branch in branches)
    return False


def listed_values(case: MergedSchema) -> list[Json] | None:
    """The only values that can be valid, by `const`, `enum` or a union of constants; None if there is no such list."""
    for values in (case.values, *map(constants, case.unions())):
        if values is not None:
            return values
    return None


def _json_types_to_try(case: MergedSchema) -> list[str]:
    """Integers come among the numbers. A schema that has fields but no `type` most likely means an object."""
    if declared := case.declared_types:
        names = ["number" if name == "integer" else name for name in declared]
        return list(dict.fromkeys(names))
    if "properties" in case.keywords or "required" in case.keywords:
        return list(reversed(_SIMPLEST_TYPES_FIRST))
    return list(_SIMPLEST_TYPES_FIRST)
