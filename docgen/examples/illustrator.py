"""A whole example for a schema: valid, plausible, and the same on every machine."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from docgen.examples import plausible
from docgen.examples.budget import Budget
from docgen.examples.cases import Splitter
from docgen.examples.regexes import lifelike
from docgen.examples.sampler import Sampler, listed_values
from docgen.schema.applicators import keys, of_field, of_item, prefix_length, under
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.patterns import matches
from docgen.schema.sameness import Sameness
from docgen.validation.validator import Validator
from docgen.values import Json, distinct

_WORK = 6_000
_ROOM = 30
_MOST_CASES = 12
_DEEPEST = 12
_LONGEST_ARRAY = 12
_HINTS_OF_TYPE = {
    "object": ("properties", "required", "patternProperties", "additionalProperties"),
    "array": ("items", "prefixItems", "contains", "minItems"),
    "number": ("minimum", "maximum", "multipleOf"),
}

Found = list[Json]
"""One value, or none if none was found. Null is a value."""


class _Spot(NamedTuple):
    """Where a value is needed."""

    name: str
    room: int
    """For how many optional fields, at any depth below."""
    around: tuple[Node, ...] = ()
    """The subschemas of the values that hold it, by which recursion is noticed."""
    depth: int = 0

    def inner(self, name: str, room: int, holder: MergedSchema) -> "_Spot":
        # By itself such a name says too little: the `id` of a `user` is a user's id.
        if name in ("id", "name", "main") and not self.name.endswith(name):
            name = f"{self.name} {name}"
        return _Spot(name, room, (*self.around, *holder.subschemas), self.depth + 1)


class Illustrator:
    """Takes the sampler's cases, and fills them with plausible values where the sampler would take the simplest.

    Most schemas accept the first whole value that is made. Where one does not, the value is made again with each object
    and array validated as it grows, which is slower.
    """

    def __init__(self, validator: Validator, is_withheld: Callable[[Node], bool] | None = None) -> None:
        """No value is made from a subschema that `is_withheld`."""
        self._validator = validator
        self._is_withheld = is_withheld
        self._sampler = Sampler(validator, work=_WORK)
        self._budget = Budget(_WORK)
        self._is_careful = False

    def example(self, name: str, variant: tuple[Union, Node] | None = None) -> Found:
        """For the root, or for one branch of a union of the root. `name` is what the value is called."""
        nodes = [self._validator.schema.root]
        decided = []
        if variant:
            union, branch = variant
            nodes.append(branch)
            decided.append(union)
        for is_careful in (False, True):
            self._is_careful = is_careful
            self._budget = Budget(_WORK)
            found = self._value(nodes, _Spot(name, _ROOM), decided)
            if found and self._validator.accepts(found[0]):
                return found
        return []

    def _value(self, nodes: list[Node], spot: _Spot, decided: list[Union] | None = None) -> Found:
        if spot.depth > _DEEPEST:
            return []
        splitter = Splitter(self._budget, Sameness())
        for case in islice(splitter.cases_besides(nodes, decided or []), _MOST_CASES):
            if self._is_withheld and any(map(self._is_withheld, case.subschemas)):
                continue
            for value in self._of_case(case, nodes, spot):
                if value is not None:
                    return [value]
        # The sampler would go into withheld subschemas.
        return [] if self._is_withheld else self._sampler.simplest(nodes, ())

    def _of_case(self, case: MergedSchema, nodes: list[Node], spot: _Spot) -> Iterator[Json]:
        listed = listed_values(case)
        json_type = _likeliest_type(case)
        given = plausible.authored(case) if spot.depth or json_type != "object" else iter(())
        if listed is not None:
            candidates = chain(given, listed)
        elif json_type in ("object", "array"):
            yield from self._valid(given, nodes)
            made = self._object(case, nodes, spot) if json_type == "object" else self._array(case, spot)
            yield from self._valid(iter(made), nodes) if self._is_careful else made
            return
        elif json_type == "string":
            candidates = chain(given, plausible.strings(case, spot.name))
        elif json_type in ("integer", "number"):
            candidates = chain(given, plausible.numbers(case, spot.name, is_integer=json_type == "integer"))
        else:
            candidates = chain(given, [True, False])
        yield from self._valid(candidates, nodes)

    def _valid(self, candidates: Iterator[Json], nodes: list[Node]) -> Iterator[Json]:
        return (value for value in candidates if self._sampler.accepts(nodes, value))

    def _object(self, case: MergedSchema, nodes: list[Node], spot: _Spot) -> Found:
        """The required fields, and then as many optional ones as there is room for, in the schema's order."""
        required = case.required()
        declared = keys(case.subschemas, "properties") or _entry_names(case)
        is_recursive = any("properties" in node.keywords and node in spot.around for node in case.subschemas)
        room = 0 if is_recursive else spot.room
        # A field that some other case requires belongs to that case.
        left_out = {*required, *keys(under(case.subschemas, "then"), "required")}
        optional = [name for name in declared if name not in left_out and not _is_shunned(case, name)]
        wanted = max(room - len(required), int(case.keywords.get("minProperties", 0)) - len(required), 0)
        optional = optional[:wanted]
        spare = room - len(required) - len(optional)
        inner_room = max(spare // max(1, _count_containers(case, required + optional)), 2 - spot.depth, 0)
        value: dict[str, Json] = {}
        for name in required + optional:
            found = self._value(of_field(case.subschemas, name), spot.inner(name, inner_room, case))
            if name in required and not found:
                return []
            if name in required or (found and self._can_add(value, name, found[0], nodes)):
                value[name] = found[0]
        return [{name: value[name] for name in dict.fromkeys(declared + required) if name in value}]

    def _can_add(self, value: dict[str, Json], name: str, member: Json, nodes: list[Node]) -> bool:
        """An optional field is left out if it shows nothing, or if it spoils an object that was valid."""
        if member in (None, {}, []):
            return False
        if not self._is_careful:
            return True
        return self._sampler.accepts(nodes, value | {name: member}) or not self._sampler.accepts(nodes, value)

    def _array(self, case: MergedSchema, spot: _Spot) -> Found:
        subschemas = case.subschemas
        least = int(case.keywords.get("minItems", 0))
        length = min(max(least, prefix_length(subschemas), 1), int(case.keywords.get("maxItems", _LONGEST_ARRAY)))
        items = []
        for index in range(min(length, _LONGEST_ARRAY)):
            nodes = of_item(subschemas, index) + (under(subschemas, "contains") if index == 0 else [])
            items += self._value(nodes, spot.inner(spot.name, spot.room // length, case))
        if case.keywords.get("uniqueItems"):
            items = distinct(items)
        return [items] if len(items) >= least else []


def _likeliest_type(case: MergedSchema) -> str:
    """Of several, the first that is not null. With none declared, the one that its keywords are for."""
    types = case.declared_types
    if types is not None:
        return next((name for name in types if name != "null"), "null")
    for name, keywords in _HINTS_OF_TYPE.items():
        if not case.keywords.keys().isdisjoint(keywords):
            return name
    return "string"


def _entry_names(case: MergedSchema) -> list[str]:
    """For a map, the name of one entry."""
    name_rules = MergedSchema(under(case.subschemas, "propertyNames"))
    if name_rules.values:
        return [str(name_rules.values[0])]
    patterns = keys(case.subschemas, "patternProperties") or [pattern for _, pattern in name_rules.each("pattern")]
    if not patterns:
        return [] if case.is_closed else ["main"]
    names = ["main", "MAIN", "x-main", *lifelike(patterns[0])]
    return [name for name in names if matches(patterns[0], name)][:1]


def _is_shunned(case: MergedSchema, name: str) -> bool:
    """Nobody should copy a deprecated field. `$schema` and its like are for editors."""
    field = MergedSchema(under(case.subschemas, "properties", name))
    return name.startswith("$") or field.is_never or field.keywords.get("deprecated") is True


def _count_containers(case: MergedSchema, names: list[str]) -> int:
    fields = (MergedSchema(of_field(case.subschemas, name)) for name in names)
    return sum(_likeliest_type(field) in ("object", "array") or bool(field.unions()) for field in fields)
