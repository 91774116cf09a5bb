"""A whole example for a schema: valid, plausible, and the same on every machine."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from docgen.examples import names, plausible, vocabulary
from docgen.examples.budget import Budget
from docgen.examples.cases import Splitter, constants
from docgen.examples.regexes import lifelike
from docgen.examples.sampler import Sampler, listed_values
from docgen.examples.vocabulary import Entry
from docgen.schema.applicators import keys, of_field, of_item, prefix_length, under
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.schema.patterns import matches
from docgen.schema.sameness import Sameness
from docgen.validation.validator import Validator
from docgen.values import Json, distinct

_WORK = 6_000
_ROOM = 30
_FEWEST_FIELDS = 4
"""Until the root has so many, even a field about which nothing is known is shown."""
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
    may_guess: bool = True
    """Whether a placeholder is better than no value."""

    def inner(self, name: str, room: int, holder: MergedSchema, *, may_guess: bool) -> "_Spot":
        return _Spot(name, room, (*self.around, *holder.subschemas), self.depth + 1, may_guess)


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
            found = self._value(nodes, _Spot(names.subject_of(name), _ROOM), decided)
            if found and self._validator.accepts(found[0]):
                return found
        return []

    def _value(self, nodes: list[Node], spot: _Spot, decided: list[Union] | None = None) -> Found:
        if spot.depth > _DEEPEST:
            return []
        splitter = Splitter(self._budget, Sameness())
        for case in islice(splitter.cases_besides(nodes, decided or []), _MOST_CASES):
            if self._is_withheld and any(map(self._is_withheld, _sources_of_values(case))):
                continue
            for value in self._of_case(case, nodes, spot):
                if value is not None:
                    return [value]
        # The sampler's values are the barest guesses, and it would go into withheld subschemas.
        if self._is_withheld or not spot.may_guess:
            return []
        return self._sampler.simplest(nodes, ())

    def _of_case(self, case: MergedSchema, nodes: list[Node], spot: _Spot) -> Iterator[Json]:
        json_type = _likeliest_type(case)
        # The default of a whole document shows too little of it.
        if spot.depth or json_type != "object":
            yield from self._valid(plausible.authored(case), nodes)
        listed = listed_values(case)
        if listed is not None:
            yield from self._valid(plausible.listed(listed, spot.name), nodes)
        elif json_type == "object":
            yield from self._valid_if_careful(self._object(case, nodes, spot), nodes)
        elif json_type == "array":
            yield from self._valid_if_careful(self._array(case, spot), nodes)
        else:
            yield from self._valid(_scalars(case, json_type, spot), nodes)

    def _valid(self, candidates: Iterable[Json], nodes: list[Node]) -> Iterator[Json]:
        return (value for value in candidates if self._sampler.accepts(nodes, value))

    def _valid_if_careful(self, made: Found, nodes: list[Node]) -> Iterable[Json]:
        return self._valid(made, nodes) if self._is_careful else made

    def _object(self, case: MergedSchema, nodes: list[Node], spot: _Spot) -> Found:
        """The required fields, the optional ones that have room and a good value, and guesses if it is bare."""
        required = case.required()
        meanings = _field_meanings(case, spot.name)
        optional, inner_room = _optional_fields(case, list(meanings), spot)

        def member(name: str, *, may_guess: bool) -> Found:
            inner = spot.inner(meanings.get(name, name), inner_room, case, may_guess=may_guess)
            return self._value(of_field(case.subschemas, name), inner)

        value: dict[str, Json] = {}
        for name in required:
            found = member(name, may_guess=True)
            if not found:
                return []
            value[name] = found[0]
        fewest = _fewest_fields(case, spot)
        for may_guess in (False, True):
            for name in optional:
                if name in value or (may_guess and len(value) >= fewest):
                    continue
                found = member(name, may_guess=may_guess)
                if found and self._can_add(value, name, found[0], nodes):
                    value[name] = found[0]
        if len(value) < int(case.keywords.get("minProperties", 0)):
            return []
        in_order = dict.fromkeys([*meanings, *required])
        return [{name: value[name] for name in in_order if name in value}]

    def _can_add(self, value: dict[str, Json], name: str, member: Json, nodes: list[Node]) -> bool:
        """An optional field is left out if it shows nothing, or if it spoils an object that was valid."""
        if member in (None, {}, [], [{}]):
            return False
        if not self._is_careful:
            return True
        return self._sampler.accepts(nodes, value | {name: member}) or not self._sampler.accepts(nodes, value)

    def _array(self, case: MergedSchema, spot: _Spot) -> Found:
        subschemas = case.subschemas
        least = int(case.keywords.get("minItems", 0))
        most = int(case.keywords.get("maxItems", _LONGEST_ARRAY))
        wanted = max(least, prefix_length(subschemas), 1)
        length = min(wanted, most, _LONGEST_ARRAY)
        items = []
        for index in range(length):
            nodes = of_item(subschemas, index)
            if index == 0:
                nodes = nodes + under(subschemas, "contains")
            items += self._value(nodes, spot.inner(spot.name, spot.room // length, case, may_guess=spot.may_guess))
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


def _sources_of_values(case: MergedSchema) -> list[Node]:
    """Its subschemas, and those under them from which listed values and the names of entries are taken."""
    nodes = under(case.subschemas, "propertyNames")
    for union in case.unions():
        if constants(union) is not None:
            nodes = nodes + union.branches
    return case.subschemas + MergedSchema(nodes).subschemas


def _scalars(case: MergedSchema, json_type: str, spot: _Spot) -> Iterable[Json]:
    if json_type == "string":
        return plausible.strings(case, spot.name, may_guess=spot.may_guess)
    if json_type in ("integer", "number"):
        return plausible.numbers(case, spot.name, is_integer=json_type == "integer")
    return vocabulary.booleans_for(spot.name)


def _field_meanings(case: MergedSchema, holder: str) -> dict[str, str]:
    """For each declared field, or else for one entry of a map, a name that says what its value is."""
    if declared := keys(case.subschemas, "properties"):
        return {name: names.in_context(name, holder) for name in declared}
    return dict(_entries(case, holder)[:1])


def _entries(case: MergedSchema, name: str) -> list[Entry]:
    """Those that a map of this name may have, the likeliest first."""
    name_rules = MergedSchema(under(case.subschemas, "propertyNames"))
    if name_rules.values:
        return [Entry(str(name_rules.values[0]), name)]
    values = MergedSchema(under(case.subschemas, "additionalProperties"))
    entries = vocabulary.entries_for(name, has_records="properties" in values.keywords)
    patterns = keys(case.subschemas, "patternProperties") + [pattern for _, pattern in name_rules.each("pattern")]
    if patterns:
        entries += [Entry(key, name) for key in lifelike(patterns[0])]
        return [entry for entry in entries if matches(patterns[0], entry.key)]
    is_empty_record = "properties" in case.keywords and not case.telling_subschemas("additionalProperties")
    return [] if case.is_closed or is_empty_record else entries


def _optional_fields(case: MergedSchema, declared: list[str], spot: _Spot) -> tuple[list[str], int]:
    """As many as there is room for, in the schema's order, and the room that is left for each object or array."""
    required = case.required()
    is_recursive = any("properties" in node.keywords and node in spot.around for node in case.subschemas)
    room = 0 if is_recursive else spot.room
    size = max(room, int(case.keywords.get("minProperties", 0)), len(required))
    # A field that some other case requires belongs to that case.
    left_out = {*required, *keys(under(case.subschemas, "then"), "required")}
    candidates = (name for name in declared if name not in left_out and not _is_shunned(case, name))
    optional = list(islice(candidates, size - len(required)))

    spare = room - len(required) - len(optional)
    share = spare // max(1, _count_containers(case, required + optional))
    # However many fields the root has, the objects in it show something.
    least_share = max(2 - spot.depth, 0)
    return optional, max(share, least_share)


def _fewest_fields(case: MergedSchema, spot: _Spot) -> int:
    """The size up to which an object is filled with guesses."""
    if not spot.may_guess:
        return 0
    wanted = 1 if spot.depth else _FEWEST_FIELDS
    return max(wanted, int(case.keywords.get("minProperties", 0)))


def _is_shunned(case: MergedSchema, name: str) -> bool:
    """Nobody should copy a deprecated field. `$schema` and its like are for editors."""
    field = MergedSchema(under(case.subschemas, "properties", name))
    description = str(field.keywords.get("description", ""))
    opening = description.lower().lstrip("*[(")
    is_deprecated = field.keywords.get("deprecated") is True or opening.startswith("deprecated")
    return name.startswith("$") or field.is_never or is_deprecated


def _count_containers(case: MergedSchema, field_names: list[str]) -> int:
    fields = (MergedSchema(of_field(case.subschemas, name)) for name in field_names)
    return sum(_likeliest_type(field) in ("object", "array") or bool(field.unions()) for field in fields)
