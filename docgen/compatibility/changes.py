"""Walks two versions of a schema in step, and names each change by field."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from docgen.compatibility import fields, pairing
from docgen.compatibility.branches import Branch, VariantMatcher
from docgen.compatibility.change_kinds import Edit, Elsewhere, Facts, FieldPattern, Kind, VariantLabel
from docgen.compatibility.definitions import Definition, definitions
from docgen.compatibility.effects import Differences, effective
from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.places import Around, Place, Step
from docgen.compatibility.policies import Policies
from docgen.compatibility.records import Change
from docgen.compatibility.respellings import Respellings
from docgen.compatibility.row_edits import ANNOTATIONS, openness_edits, presence_edits, row_edits
from docgen.schema import drafts
from docgen.schema.applicators import in_place_subschemas, keys, of_item, prefix_length, under
from docgen.schema.nodes import Node
from docgen.schema.sameness import Sameness
from docgen.wording.inlining import InliningPolicy

_Skip = Callable[[list[Node], list[Node]], bool]

_REPEATS = 8
"""A change in a shared definition is named at this many fields, so that the list grows in step with the schema."""
_LONG_LIST = 500
"""Once this many subschemas are found changed, a shared definition is gone into only once."""
_DEEPEST = 150
_ALSO_FAILS_AS = {
    "contains": ("minContains", "maxContains"),
    "dependentRequired": ("dependencies", "dependentSchemas"),
    "then": ("else",),
}


def _have_same_text(old: list[Node], new: list[Node]) -> bool:
    text = pairing.whole_text(old)
    return text is not None and text == pairing.whole_text(new)


def _has_no_changes(old: InliningPolicy, new: InliningPolicy, across_contracts: bool) -> _Skip:
    """A reference that is not followed is compared by its name, and a dynamic one by where it leads from the root."""
    if across_contracts and all(each.is_all_visible and not each.schema.dynamic_references for each in (old, new)):
        return Sameness(ANNOTATIONS)
    return _have_same_text


class Comparison:
    """The `changes` from one version to another. They explain a verdict, but do not prove it."""

    def __init__(
        self, old: InliningPolicy, new: InliningPolicy, *, across_contracts: bool = True, skip: _Skip | None = None
    ) -> None:
        """Unless `across_contracts`, a reference to another contract is not followed.

        The walk passes over the fields, items and variants that `skip` picks: by default, those that are alike.
        """
        self._skip = skip or _has_no_changes(old, new, across_contracts)
        self._policies = Policies(old, new, across_contracts)
        self._matcher = VariantMatcher()
        self._respellings = Respellings()
        self._in_progress: set[object] = set()
        self._unchanged: set[object] = set()
        self._named_elsewhere: set[object] = set()
        self._visits: Counter[object] = Counter()
        self._first_named_at: dict[object, str] = {}
        self._changed = 0
        self._unnamed = 0
        """How many edits had no effect where they were met, or were named there already. Elsewhere they may count."""
        self._additions = fields.Additions(old.root)
        self.of_root = list(dict.fromkeys(self._compare(Place.start(self._policies, "", old.root, new.root))))
        self.additions = list(self._additions.found)
        self.of_definitions = self._definitions(definitions(old, new))
        """Those that the root does not use."""

    @property
    def changes(self) -> list[Change]:
        return [*self.of_root, *chain.from_iterable(self.of_definitions.values())]

    def _definitions(self, found: list[Definition]) -> dict[Definition, list[Change]]:
        """A change is named in the definition that has it, and not again where others refer to that one."""
        places = {}
        for definition in found:
            if definition.old and definition.new:
                places[definition] = Place.start(self._policies, definition.path, definition.old, definition.new)
        self._named_elsewhere = {_key(place) for place in places.values()}
        changes = {}
        for definition in found:
            if place := places.get(definition):
                self._additions = fields.Additions(place.old.nodes[0])
                changes[definition] = list(dict.fromkeys(self._compare(place)))
            else:
                changes[definition] = [definition.coming_or_going()]
        return changes

    def _compare(self, place: Place) -> list[Change]:
        """The changes in the value's own row, then those inside it."""
        regrouped = self._matcher.as_one_variant(place.old, place.new)
        own = [] if regrouped else self._respellings.real(place, self._effective(place, row_edits))

        key = _key(place)
        if self._in_progress and key in self._named_elsewhere and any(key):
            return [change for change in own if not change.is_of_rules]
        if key[0] == key[1] or key in self._in_progress or key in self._unchanged:
            return own
        if place.old.accepts_nothing or place.new.accepts_nothing or len(self._in_progress) > _DEEPEST:
            return own
        self._visits[key] += 1
        repeats = _REPEATS if self._changed < _LONG_LIST else 1
        if self._visits[key] > repeats:
            if self._first_named_at.get(key, place.path) != place.path:
                own.append(place.change(Edit(Kind.DEFINITION, Elsewhere(self._first_named_at[key]))))
            elif key in self._first_named_at:
                self._unnamed += 1
            return own

        self._in_progress.add(key)
        unnamed_before = self._unnamed
        pairs = regrouped or self._matcher.pairs(place.old, place.new)
        inner = list(self._variants(place, pairs, is_regrouped=bool(regrouped)))
        if not regrouped:
            beside_variants = _beside_variants(place, pairs)
            for aspect in (self._fields, self._entries, self._items, self._rules, self._cases):
                inner += aspect(beside_variants)
        self._in_progress.remove(key)
        inner = self._respellings.real(place, inner)
        if inner:
            self._changed += 1
            self._first_named_at.setdefault(key, place.path)
        elif self._unnamed == unnamed_before:
            self._unchanged.add(key)
        return own + inner

    def _effective(self, place: Place, differences: Differences, name: str | None = None) -> list[Change]:
        written = list(differences(place.old, place.new))
        edits = effective(written, place, differences)
        if edits != written:
            self._unnamed += 1
            # A value may now fail the rule where it has moved to.
            old, new = place.in_force()
            place = place._replace(old=old, new=new)
        return [place.change(edit, name) for edit in edits]

    def _fields(self, place: Place) -> Iterator[Change]:
        old_fields = place.old.merged.fields() if place.old.allows("object") else {}
        new_fields = place.new.merged.fields() if place.new.allows("object") else {}
        old_required = dict.fromkeys(place.old.merged.required())
        new_required = dict.fromkeys(place.new.merged.required())
        old_declared = set(keys(place.old_around.nodes, "properties"))
        new_declared = set(keys(place.new_around.nodes, "properties"))
        for name in dict.fromkeys([*new_fields, *new_required, *old_fields, *old_required]):
            if name in old_fields and name not in new_declared:
                yield from fields.removal(place, name, old_fields[name], was_required=name in old_required)
            elif not place.both_allow("object"):
                continue
            elif name in new_fields and name not in old_declared and name not in old_required:
                yield from self._additions.add(place, name, new_fields[name], is_required=name in new_required)
            else:
                step = Step("properties", name)
                old = old_fields.get(name) or place.old.merged.of_unnamed_field(name)
                new = new_fields.get(name) or place.new.merged.of_unnamed_field(name)
                yield from self._inside(place, step, old, new)
                if (name in old_required) != (name in new_required):
                    yield from self._effective(place, partial(presence_edits, name), name)

    def _entries(self, place: Place) -> Iterator[Change]:
        """The fields that have no name of their own in the schema."""
        if not place.both_allow("object"):
            return
        yield from self._effective(place, openness_edits)
        old_subschemas = place.old.merged.subschemas
        new_subschemas = place.new.merged.subschemas
        for pattern in keys(new_subschemas + old_subschemas, "patternProperties"):
            old = under(old_subschemas, "patternProperties", pattern)
            new = under(new_subschemas, "patternProperties", pattern)
            if old and new:
                yield from self._inside(place, Step("patternProperties", pattern), old, new)
            else:
                facts = FieldPattern(pattern, is_added=bool(new))
                yield place.change(Edit(Kind.PATTERN_FIELDS, facts, ("patternProperties", "additionalProperties")))
        old_rest = place.old.of_other_fields(place.new)
        new_rest = place.new.of_other_fields(place.old)
        if old_rest is not None and new_rest is not None and (old_rest or new_rest):
            yield from self._inside(place, Step("additionalProperties"), old_rest, new_rest)

    def _items(self, place: Place) -> Iterator[Change]:
        if not place.both_allow("array"):
            return
        old_subschemas = place.old.merged.subschemas
        new_subschemas = place.new.merged.subschemas
        for index in range(prefix_length(old_subschemas + new_subschemas)):
            old = of_item(old_subschemas, index)
            new = of_item(new_subschemas, index)
            yield from self._inside(place, Step("prefixItems", index), old, new)
        old = under(old_subschemas, "items")
        new = under(new_subschemas, "items")
        if old or new:
            yield from self._inside(place, Step("items"), old, new)

    def _variants(self, place: Place, pairs: pairing.Pairs[Branch], *, is_regrouped: bool) -> Iterator[Change]:
        old_shared = _outside_variants(place.old, place.old_around.nodes)
        new_shared = _outside_variants(place.new, place.new_around.nodes)
        # A version that has no union left fails a value by its type or its list.
        keywords = (*drafts.UNIONS, "type", "const", "enum") if is_regrouped else drafts.UNIONS
        gained = [new for old, new in pairs if new and not old]
        for old, new in pairs:
            if old and new and not is_regrouped and self._skip(old.nodes, new.nodes):
                continue
            may_overlap = place.may_overlap or any(variant.may_overlap for variant in (old, new) if variant)
            here = place._replace(may_overlap=may_overlap)
            if old and new:
                # A variant may be split, and leave some of its fields to a new one.
                heirs = [node for variant in gained if variant.may_come_of(old) for node in variant.nodes]
                label = new.label or old.label
                within = here.beside(old.nodes, new.nodes)._replace(
                    old_around=Around(old.nodes, old_shared),
                    new_around=Around(new.nodes + heirs, new_shared),
                    scope=VariantLabel(label) if label else place.scope,
                )
                if is_regrouped:
                    # One side is a whole schema, so the other takes the `type` that stands beside its union.
                    within = within._replace(
                        old=within.old.of_types(place.old.types), new=within.new.of_types(place.new.types)
                    )
                yield from self._compare(within)
            elif old:
                yield here.change(Edit(Kind.VARIANT_REMOVED, VariantLabel(old.label), keywords))
            elif new:
                yield here.change(Edit(Kind.VARIANT_ADDED, VariantLabel(new.label), keywords))

    def _rules(self, place: Place) -> Iterator[Change]:
        for old, new in pairing.rules(place.old, place.new, place.path):
            if old and new:
                if not old.asks_the_same(new) or self._tests_differ(place, old.subschemas, new.subschemas):
                    yield place.change(_rule_edit(Kind.RULE_CHANGED, new.facts, new.keyword))
            elif old:
                yield place.change(_rule_edit(Kind.RULE_REMOVED, old.facts, old.keyword))
            elif new:
                yield place.change(_rule_edit(Kind.RULE_ADDED, new.facts, new.keyword))

    def _cases(self, place: Place) -> Iterator[Change]:
        for old, new in pairing.cases(place.old, place.new, place.path):
            if old and new:
                # A heading also tells whether the tested field is required, which is no part of the test.
                has_new_heading = old.by_heading() != new.by_heading() and not self._skip(old.test, new.test)
                within = place.beside(old.consequence, new.consequence)._replace(scope=new.condition)
                if has_new_heading or self._tests_differ(place, old.test, new.test):
                    yield place.change(_rule_edit(Kind.RULE_CHANGED, new.condition, "then"))
                elif old.passes_test and new.passes_test:
                    # A `then` need not repeat what its test asks.
                    within = within._replace(choices=(*place.choices, [place.context(old.test, new.test)]))
                yield from self._compare(within)
            elif old:
                yield from self._compare(place.beside(old.consequence, [])._replace(scope=old.condition))
            elif new:
                yield from self._compare(place.beside([], new.consequence)._replace(scope=new.condition))

    def _tests_differ(self, place: Place, old: list[Node], new: list[Node]) -> bool:
        """For subschemas that only test the value. A field that they come to name is no addition to it."""
        known_additions = len(self._additions.found)
        changes = self._compare(place.beside(old, new))
        del self._additions.found[known_additions:]
        return any(change.is_of_rules for change in changes)

    def _inside(self, place: Place, step: Step, old: list[Node], new: list[Node]) -> list[Change]:
        if self._skip(old, new):
            return []
        return self._compare(place.inside(step, old, new))


def _key(place: Place) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    """The same wherever the same rules are compared, however they are referred to."""
    return _rules_inside(place.old), _rules_inside(place.new)


def _rules_inside(schema: FoldedSchema) -> tuple[Node, ...]:
    """A union counts by its branches, so a definition is the same one when a field also allows null."""
    rules = [node for node in schema.merged.subschemas if not fields.is_only_union_or_null(node)]
    for union in (*schema.variant_unions, *schema.presence_unions):
        rules += union.branches
    return tuple(rules)


def _beside_variants(place: Place, pairs: pairing.Pairs[Branch]) -> Place:
    """Of several unions a value passes a variant each, so only a lone union gives one list to choose from."""
    variants = [place.context(old.nodes, new.nodes) for old, new in pairs if old and new]
    if variants and len(place.old.variant_unions) == len(place.new.variant_unions) == 1:
        return place._replace(choices=(*place.choices, variants))
    return place


def _rule_edit(kind: Kind, facts: Facts, keyword: str) -> Edit:
    return Edit(kind, facts, (keyword, *_ALSO_FAILS_AS.get(keyword, ())))


def _outside_variants(schema: FoldedSchema, around: list[Node]) -> list[Node]:
    branches = [branch for union in schema.variant_unions for branch in union.branches]
    inside = set(in_place_subschemas(branches))
    return [node for node in around if node not in inside or node in schema.merged.subschemas]
