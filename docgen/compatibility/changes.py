"""Walks two versions of a schema in step, and names each change by field."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from docgen import paths
from docgen.compatibility import pairing, sentences
from docgen.compatibility.change_kinds import (
    OF_ANNOTATIONS,
    Edit,
    Facts,
    FieldPattern,
    Kind,
    NewField,
    Scope,
    VariantLabel,
)
from docgen.compatibility.folding import FoldedSchema, fold
from docgen.compatibility.row_edits import row_edits
from docgen.schema import drafts
from docgen.schema.applicators import declares, in_place_subschemas, keys, names_in, of_item, prefix_length, under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Span, Text, plain

_REPEATS = 8
"""A change in a shared definition is named at this many fields, so that the list grows in step with the schema."""
_DEEPEST = 150
_ALSO_FAILS_AS = {"contains": ("minContains", "maxContains"), "dependentRequired": ("dependencies",), "then": ("else",)}


class Change(NamedTuple):
    """An edit, with where it is made."""

    path: str
    kind: Kind | Literal["contract-added", "contract-removed"]
    facts: Facts | Text = None
    """For a change to a whole contract, the rest of its sentence."""
    keywords: tuple[str, ...] = ()
    """Those that a value fails if this change breaks it."""
    nodes: tuple[Node, ...] = ()
    """The subschemas, old and new, that have them."""
    name: str | None = None
    """Set if the change is to the field's place in the object around it."""
    scope: Scope = None

    @property
    def is_of_rules(self) -> bool:
        return self.kind not in OF_ANNOTATIONS

    @property
    def subject(self) -> Span:
        return sentences.subject(self.path, Kind(self.kind))

    @property
    def predicate(self) -> Text:
        if isinstance(self.facts, tuple):
            return self.facts
        return sentences.predicate(Kind(self.kind), self.facts, self.scope)

    @property
    def message(self) -> str:
        return plain((self.subject, *self.predicate), "`")


class _Place(NamedTuple):
    """One value, in both versions."""

    path: str
    old: FoldedSchema
    new: FoldedSchema
    old_around: list[Node]
    """What has a say about the value in any variant or case."""
    new_around: list[Node]
    scope: Scope = None

    def both_allow(self, json_type: str) -> bool:
        return self.old.allows(json_type) and self.new.allows(json_type)

    def change(self, edit: Edit, name: str | None = None) -> Change:
        path = self.path if name is None else paths.field(self.path, name)
        nodes = (*self.old.merged.subschemas, *self.new.merged.subschemas)
        return Change(path, edit.kind, edit.facts, edit.keywords, nodes, name, self.scope)


class Comparison:
    """The `changes` from one version to another. They explain a verdict, but do not prove it."""

    def __init__(self, old: InliningPolicy, new: InliningPolicy, *, across_contracts: bool = True) -> None:
        """Unless `across_contracts`, a reference to another contract is not followed."""
        self._old_policy = old
        self._new_policy = new
        self._across_contracts = across_contracts
        self._in_progress: set[object] = set()
        self._unchanged: set[object] = set()
        self._visits: Counter[object] = Counter()
        self._old_names: dict[Node, set[str]] = defaultdict(set)
        self._additions: list[tuple[Node, str]] = []
        folded = self._fold_both([old.root], [new.root])
        root = _Place("", *folded, in_place_subschemas([old.root]), in_place_subschemas([new.root]))
        self.changes = list(dict.fromkeys(self._compare(root)))

    @property
    def open_additions(self) -> list[tuple[Node, str]]:
        """Each new optional field of an open object, by the old subschema and a name that meant nothing there."""
        return [(node, name) for node, name in self._additions if name not in self._old_names[node]]

    def _compare(self, place: _Place) -> list[Change]:
        """The changes in the value's own row, then those inside it."""
        for node in place.old.merged.subschemas:
            self._old_names[node].update(names_in(place.old_around))
        regrouped = pairing.as_one_variant(place.old, place.new)
        own = [] if regrouped else [place.change(edit) for edit in row_edits(place.old, place.new)]

        old_rules = tuple(filter(_has_rules, place.old.merged.subschemas))
        new_rules = tuple(filter(_has_rules, place.new.merged.subschemas))
        key = (old_rules, new_rules)
        if old_rules == new_rules or key in self._in_progress or key in self._unchanged:
            return own
        if place.old.accepts_nothing or place.new.accepts_nothing or len(self._in_progress) > _DEEPEST:
            return own
        self._visits[key] += 1
        if self._visits[key] > _REPEATS:
            return [*own, place.change(Edit(Kind.DEFINITION))]

        self._in_progress.add(key)
        inner = list(self._variants(place, regrouped or pairing.variants(place.old, place.new)))
        if not regrouped:
            for aspect in (self._fields, self._entries, self._items, self._rules, self._cases):
                inner += aspect(place)
        self._in_progress.remove(key)
        if not inner:
            self._unchanged.add(key)
        return own + inner

    def _fields(self, place: _Place) -> Iterator[Change]:
        old_fields = place.old.merged.fields() if place.old.allows("object") else {}
        new_fields = place.new.merged.fields() if place.new.allows("object") else {}
        old_required = dict.fromkeys(place.old.merged.required())
        new_required = dict.fromkeys(place.new.merged.required())
        old_declared = set(keys(place.old_around, "properties"))
        new_declared = set(keys(place.new_around, "properties"))
        for name in dict.fromkeys([*new_fields, *new_required, *old_fields, *old_required]):
            if name in old_fields and name not in new_declared:
                yield place.change(Edit(Kind.FIELD_REMOVED), name)
            elif not place.both_allow("object"):
                continue
            elif name in new_fields and name not in old_declared and name not in old_required:
                yield from self._new_field(place, name, new_fields[name], is_required=name in new_required)
            else:
                path = paths.field(place.path, name)
                old = old_fields.get(name, [])
                new = new_fields.get(name, [])
                yield from self._inside(place, path, old, new, "properties", name)
                if (name in old_required) != (name in new_required):
                    kind = Kind.NOW_REQUIRED if name in new_required else Kind.NOW_OPTIONAL
                    yield place.change(Edit(kind, keywords=("required",)), name)

    def _new_field(self, place: _Place, name: str, nodes: list[Node], *, is_required: bool) -> Iterator[Change]:
        if MergedSchema(nodes).is_never:
            if not place.old.merged.is_closed:
                yield place.change(Edit(Kind.RULE_ADDED, keywords=("properties",)), name)
            return
        open_subschema = _open_to(place.old.merged, name)
        if open_subschema:
            self._additions.append((open_subschema, name))
        facts = NewField(is_required, was_open=open_subschema is not None)
        keyword = "required" if is_required else "properties"
        yield place.change(Edit(Kind.FIELD_ADDED, facts, (keyword, "additionalProperties")), name)

    def _entries(self, place: _Place) -> Iterator[Change]:
        """The fields that have no name of their own in the schema."""
        if not place.both_allow("object"):
            return
        path = paths.entry(place.path)
        old_subschemas = place.old.merged.subschemas
        new_subschemas = place.new.merged.subschemas
        for pattern in keys(new_subschemas + old_subschemas, "patternProperties"):
            old = under(old_subschemas, "patternProperties", pattern)
            new = under(new_subschemas, "patternProperties", pattern)
            if old and new:
                yield from self._inside(place, path, old, new, "patternProperties", pattern)
            else:
                facts = FieldPattern(pattern, is_added=bool(new))
                yield place.change(Edit(Kind.PATTERN_FIELDS, facts, ("patternProperties", "additionalProperties")))
        old = under(old_subschemas, "additionalProperties")
        new = under(new_subschemas, "additionalProperties")
        if (old or new) and not (place.old.merged.is_closed or place.new.merged.is_closed):
            yield from self._inside(place, path, old, new, "additionalProperties")

    def _items(self, place: _Place) -> Iterator[Change]:
        if not place.both_allow("array"):
            return
        old_subschemas = place.old.merged.subschemas
        new_subschemas = place.new.merged.subschemas
        for index in range(prefix_length(old_subschemas + new_subschemas)):
            old = of_item(old_subschemas, index)
            new = of_item(new_subschemas, index)
            yield from self._inside(place, paths.item(place.path, index), old, new, "prefixItems", index)
        old = under(old_subschemas, "items")
        new = under(new_subschemas, "items")
        if old or new:
            yield from self._inside(place, paths.item(place.path), old, new, "items")

    def _variants(self, place: _Place, pairs: pairing.Pairs[pairing.Variant]) -> Iterator[Change]:
        old_shared = _outside_variants(place.old, place.old_around)
        new_shared = _outside_variants(place.new, place.new_around)
        for old, new in pairs:
            if old and new:
                within = place._replace(
                    old_around=old_shared + in_place_subschemas(old.nodes),
                    new_around=new_shared + in_place_subschemas(new.nodes),
                    scope=VariantLabel(new.label) if new.label else place.scope,
                )
                yield from self._beside(within, old.nodes, new.nodes)
            elif old:
                yield place.change(Edit(Kind.VARIANT_REMOVED, VariantLabel(old.label), drafts.UNIONS))
            elif new:
                yield place.change(Edit(Kind.VARIANT_ADDED, VariantLabel(new.label), drafts.UNIONS))

    def _rules(self, place: _Place) -> Iterator[Change]:
        for old, new in pairing.rules(place.old, place.new, place.path):
            if old and new:
                if old.arguments != new.arguments or self._tests_differ(place, old.subschemas, new.subschemas):
                    yield place.change(_rule_edit(Kind.RULE_CHANGED, new.facts, new.keyword))
            elif old:
                yield place.change(_rule_edit(Kind.RULE_REMOVED, old.facts, old.keyword))
            elif new:
                yield place.change(_rule_edit(Kind.RULE_ADDED, new.facts, new.keyword))

    def _cases(self, place: _Place) -> Iterator[Change]:
        for old, new in pairing.cases(place.old, place.new, place.path):
            if old and new:
                if self._tests_differ(place, old.test, new.test):
                    yield place.change(_rule_edit(Kind.RULE_CHANGED, new.condition, "then"))
                yield from self._beside(place._replace(scope=new.condition), old.consequence, new.consequence)
            elif old:
                yield from self._beside(place._replace(scope=old.condition), old.consequence, [])
            elif new:
                yield from self._beside(place._replace(scope=new.condition), [], new.consequence)

    def _tests_differ(self, place: _Place, old: list[Node], new: list[Node]) -> bool:
        """For subschemas that only test the value. A field that they come to name is no addition to it."""
        known_additions = len(self._additions)
        changes = self._beside(place, old, new)
        del self._additions[known_additions:]
        return any(change.is_of_rules for change in changes)

    def _inside(
        self, place: _Place, path: str, old: list[Node], new: list[Node], keyword: str, key: str | int | None = None
    ) -> list[Change]:
        """The changes of a field or an item of the value, whose subschemas stand under that keyword and key."""
        if len(old) == len(new) == 1 and _are_equal_leaves(old[0], new[0]):
            return []
        old_around = in_place_subschemas(under(place.old_around, keyword, key) + old)
        new_around = in_place_subschemas(under(place.new_around, keyword, key) + new)
        return self._compare(_Place(path, *self._fold_both(old, new), old_around, new_around, place.scope))

    def _beside(self, place: _Place, old: list[Node], new: list[Node]) -> list[Change]:
        """The changes of other subschemas about the same value."""
        old_folded, new_folded = self._fold_both(old, new)
        return self._compare(place._replace(old=old_folded, new=new_folded))

    def _fold_both(self, old_nodes: list[Node], new_nodes: list[Node]) -> tuple[FoldedSchema, FoldedSchema]:
        """A union that folds into one row in only one version is compared variant by variant in both."""
        old = self._fold(old_nodes, self._old_policy)
        new = self._fold(new_nodes, self._new_policy)
        if bool(old.variant_unions) != bool(new.variant_unions) and old.merged.unions() and new.merged.unions():
            old = self._fold(old_nodes, self._old_policy, keep_unions=True)
            new = self._fold(new_nodes, self._new_policy, keep_unions=True)
        return old, new

    def _fold(self, nodes: list[Node], policy: InliningPolicy, *, keep_unions: bool = False) -> FoldedSchema:
        follow = policy.visible if self._across_contracts else policy.own
        return fold(nodes, policy, follow, keep_unions=keep_unions)


def _rule_edit(kind: Kind, facts: Facts, keyword: str) -> Edit:
    return Edit(kind, facts, (keyword, *_ALSO_FAILS_AS.get(keyword, ())))


def _outside_variants(schema: FoldedSchema, around: list[Node]) -> list[Node]:
    branches = [branch for union in schema.variant_unions for branch in union.branches]
    inside = set(in_place_subschemas(branches))
    return [node for node in around if node not in inside or node in schema.merged.subschemas]


def _are_equal_leaves(old: Node, new: Node) -> bool:
    """Most of two versions is this, so it is worth knowing quickly. Unlike ==, repr tells 1 from true."""
    return old.is_leaf and new.is_leaf and repr(old.written) == repr(new.written)


def _has_rules(node: Node) -> bool:
    """Whether it asks anything itself, and not only through a reference."""
    return node.written is False or not (drafts.RULES - {"$ref"}).isdisjoint(node.keywords)


def _open_to(merged: MergedSchema, name: str) -> Node | None:
    """One of its subschemas, if the object takes a field of this name whatever its value."""
    subschemas = merged.subschemas
    for_other_fields = under(subschemas, "additionalProperties") + under(subschemas, "unevaluatedProperties")
    if not all(node.accepts_anything for node in for_other_fields):
        return None
    if any(declares(node, name) for node in subschemas):
        return None
    return next((node for node in subschemas if _has_rules(node) or not node.references), None)
