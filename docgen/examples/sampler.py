"""Values that one schema accepts, made to probe the rules of another. The search is bounded by work, not by time."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations, islice, product, takewhile

import msgspec

from docgen.examples import scalars
from docgen.examples.containers import Arrays, Objects, Trail
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import in_place_subschemas, names_in, under
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import is_of_type
from docgen.schema.likeness import traits
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.validation import engine
from docgen.validation.validator import Validator
from docgen.values import Json

_WORK = 160_000
_WORK_FOR_MORE = 40_000
_DEPTH = 40
_WAYS = 48
_REPEATS = 2
_AT_LEISURE = 4_000
"""After this much work, a shared definition is probed only `_REPEATS` times, to leave work for the others."""
_KINDS = ("null", "boolean", "number", "string", "array", "object")


class Sampler:
    def __init__(self, validator: Validator) -> None:
        self._validator, self._are_same = validator, Sameness()
        self._work = _WORK
        self._simplest: dict[tuple[Node, ...], list[Json]] = {}
        self._visits: Counter[object] = Counter()
        self._analyser = Analyser()
        self._traits = cache(lambda node: traits(MergedSchema([node])))

    def values(self, nodes: list[Node], others: list[Node], trail: Trail = ()) -> Iterator[Json]:
        """Values that all of `nodes` accept, each once, the simplest first. `others` are the rules to probe."""
        visit = (*nodes, None, *others)
        if len(trail) > _DEPTH or trail.count(visit) > bool(others):
            return
        hints, seen = in_place_subschemas(others), set()
        self._work -= len(hints) // 32
        for shape in islice(self._ways(nodes, hints), _WAYS):
            for value in self._of_shape(shape, self._bearing_on(shape, others), (*trail, visit)):
                mark = msgspec.json.encode(value)
                self._work -= 1 + len(mark) // 100
                if self._work < 0:
                    return
                if mark not in seen and self.accepts(nodes, value):
                    yield value
                seen.add(mark)

    def wind_down(self) -> None:
        """The verdict is known, and further values only add detail."""
        self._work = min(self._work, _WORK_FOR_MORE)

    def simplest(self, nodes: list[Node], trail: Trail, most: int = 1) -> list[Json]:
        if len(known := self._simplest.get(tuple(nodes), [])) < most:
            known = self._simplest[tuple(nodes)] = list(islice(self.values(nodes, [], trail), most))
        return known[:most]

    def probes(self, nodes: list[Node], others: list[Node], trail: Trail) -> Iterator[Json]:
        """As `values`, but only a few where there is no difference to find."""
        shared = tuple(each.target for node in (*nodes, *others) for each in node.references)
        self._visits[shared] += bool(shared)
        is_worn = self._visits[shared] > _REPEATS and self._work < _WORK - _AT_LEISURE
        if not others or is_worn or self._are_same(nodes, others):
            return iter(self.simplest(nodes, trail, 2))
        return self.values(nodes, others, trail)

    def accepts(self, nodes: list[Node], value: Json) -> bool:
        try:
            return all(
                self._validator.subschema_accepts(node, value) for node in nodes if self._validator.has_subschema(node)
            )
        except engine.SchemaError:
            return False

    def _bearing_on(self, shape: MergedSchema, others: list[Node]) -> list[Node]:
        """The rules to probe with values of this shape: not those of variants that no such value can match."""
        sketch = Profile(shape, self._analyser)
        return in_place_subschemas(others, lambda branch: not sketch.is_disjoint_from(self._analyser.profile(branch)))

    def _changed_first(self, branches: list[Node], hints: list[Node]) -> list[Node]:
        twins = {self._traits(each): [each] for word in UNIONS for each in under(hints, word)}
        return sorted(branches, key=lambda each: self._are_same([each], twins.get(self._traits(each), [])))

    def _ways(self, nodes: list[Node], hints: list[Node]) -> Iterator[MergedSchema]:
        """A shape for each way of satisfying the nodes, and then of also setting off a rule among the hints."""
        yield from self._choices(nodes, hints, frozenset())
        triggers = [[node] for keyword in ("if", "not") for node in under(hints, keyword)]
        triggers += ([*pair] for hint in hints for pair in islice(combinations(under([hint], "oneOf"), 2), 6))
        for trigger in triggers:
            yield from islice(self._choices(nodes + trigger, hints, frozenset()), 4)

    def _choices(self, nodes: list[Node], hints: list[Node], decided: frozenset[object]) -> Iterator[MergedSchema]:
        shape = MergedSchema(nodes)
        self._work -= 1 + len(shape.subschemas) // 4
        if shape.is_never or shape.declared_types == () or shape.values == [] or self._work < 0:
            return
        forks: dict[object, list[list[Node]]] = {
            union[:2]: [[branch] for branch in self._changed_first(union.branches, hints)]
            for union in shape.unions()
            if union[:2] not in decided and _listed(union) is None
        }
        forks |= {node: [under([node], "else"), [test, *under([node], "then")]] for node, test in shape.each("if")}
        if not (undecided := [options for key, options in forks.items() if key not in decided]):
            yield shape
            return
        # Each option of each fork comes soon; only then their combinations.
        firsts = [options[0] for options in undecided]
        singles = (
            [*firsts[:at], one, *firsts[at + 1 :]] for at, options in enumerate(undecided) for one in options[1:]
        )
        mixed = islice(product(*undecided), _WAYS) if undecided[1:] else ()
        for choice in chain([firsts], singles, mixed):
            yield from self._choices([*nodes, *chain.from_iterable(choice)], hints, decided.union(forks))

    def _of_shape(self, shape: MergedSchema, hints: list[Node], trail: Trail) -> Iterator[Json]:
        if lists := [values for values in (shape.values, *map(_listed, shape.unions())) if values is not None]:
            yield from lists[0]
            return
        types, own = shape.declared_types, shape.subschemas
        tests = in_place_subschemas([node for word in ("not", "if", "dependentSchemas") for node in under(own, word)])
        edges = hints + tests + in_place_subschemas(under(own, "oneOf"))
        kinds = _KINDS[::-1] if "properties" in shape.keywords or "required" in shape.keywords else _KINDS
        for kind in dict.fromkeys("number" if name == "integer" else name for name in types or kinds):
            match kind:
                case "object":
                    yield from Objects(self, shape, hints + tests, trail, names_in(own + tests))
                case "array":
                    yield from Arrays(self, shape, hints + tests, trail)
                case "string":
                    yield from scalars.strings(own, edges)
                case "number":
                    yield from scalars.numbers(own, edges)
                case _:
                    yield from (False, True) if kind == "boolean" else (None,)
        yield from (value for value in scalars.named(own + hints) if is_of_type(value, types))


def _listed(union: Union) -> list[Json] | None:
    """The values of a union of constants, which is an enum rather than a choice among variants."""
    lists = [*takewhile(bool, (MergedSchema([branch]).values for branch in union.branches))]
    return [value for values in lists for value in values or ()] if len(lists) == len(union.branches) else None
