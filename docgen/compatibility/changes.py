"""Walks two schemas side by side, and names each change by field."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from docgen import paths
from docgen.compatibility import edits, pairing
from docgen.compatibility.edits import Edit
from docgen.compatibility.views import View, view
from docgen.schema import drafts
from docgen.schema.applicators import declares, in_place_subschemas, keys, names_in, under
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.wording.inlining import InliningPolicy
from docgen.wording.text import Code, Span, Text, plain, unlinked

_REPEATS = 8
"""A change in a shared definition is named at this many fields, so that the list grows in step with the schema."""
_DEEPEST = 150


class Change(NamedTuple):
    path: str
    kind: str
    rest: Text
    """Follows the subject, to make a sentence."""
    keywords: tuple[str, ...] = ()
    """Those that a value fails if this change breaks it."""
    nodes: tuple[Node, ...] = ()
    """The subschemas, old and new, that have them."""
    name: str | None = None
    """Set if the change is to the field's place in the object around it."""
    is_conditional: bool = False

    @property
    def subject(self) -> Span:
        return Code(self.path) if self.path else "The contract" if self.kind.startswith("contract") else "The value"

    @property
    def message(self) -> str:
        return plain((self.subject, *self.rest), "`")

    @property
    def is_of_rules(self) -> bool:
        return self.kind not in ("default", "deprecation", "access")


class _Spot(NamedTuple):
    """One value in both schemas."""

    path: str
    old: View
    new: View
    old_around: list[Node]
    """What has a say about the value in any variant or case."""
    new_around: list[Node]
    when: Text

    def change(self, edit: Edit, name: str | None = None) -> Change:
        path = self.path if name is None else paths.field(self.path, name)
        rest = unlinked((*edit.rest, *((" (", *self.when, ")") if self.when else ()), "."))
        nodes = (*self.old.shape.subschemas, *self.new.shape.subschemas)
        return Change(path, edit.kind, rest, edit.keywords, nodes, name, bool(self.when))


class Comparison:
    def __init__(self, old: InliningPolicy, new: InliningPolicy, *, across_contracts: bool = True) -> None:
        self._sides = [(policy, policy.visible if across_contracts else policy.own) for policy in (old, new)]
        self._open: set[object] = set()
        self._unchanged: set[object] = set()
        self._visits: Counter[object] = Counter()
        self._spoken_of: dict[Node, set[str]] = defaultdict(set)
        self._additions: list[tuple[Node, str]] = []
        before, after = [old.root], [new.root]
        spot = _Spot("", *self._views(before, after), in_place_subschemas(before), in_place_subschemas(after), ())
        self.changes = list(dict.fromkeys(self._compare(spot)))

    @property
    def open_additions(self) -> list[tuple[Node, str]]:
        """Each new optional field of an open object, by the old subschema and a name that meant nothing there."""
        return [(node, name) for node, name in self._additions if name not in self._spoken_of[node]]

    def _views(self, before: list[Node], after: list[Node]) -> tuple[View, View]:
        old, new = view(before, *self._sides[0]), view(after, *self._sides[1])
        if bool(old.variants) == bool(new.variants) or not (old.shape.unions() and new.shape.unions()):
            return old, new
        # A union that fits one row on one side only is compared variant by variant on both.
        return view(before, *self._sides[0], folds=False), view(after, *self._sides[1], folds=False)

    def _inside(
        self, spot: _Spot, path: str, before: list[Node], after: list[Node], keyword: str, key: str | int | None = None
    ) -> list[Change]:
        """The changes of a part of the value, which stands under that keyword and key."""
        if len(before) == len(after) == 1 and _are_equal_leaves(before[0], after[0]):
            return []
        old_around = in_place_subschemas(under(spot.old_around, keyword, key) + before)
        new_around = in_place_subschemas(under(spot.new_around, keyword, key) + after)
        return self._compare(_Spot(path, *self._views(before, after), old_around, new_around, spot.when))

    def _beside(self, spot: _Spot, before: list[Node], after: list[Node], when: Text) -> list[Change]:
        """The changes of other subschemas about the same value."""
        old, new = self._views(before, after)
        return self._compare(spot._replace(old=old, new=new, when=when))

    def _compare(self, spot: _Spot) -> list[Change]:
        old, new = spot.old, spot.new
        for part in old.shape.subschemas:
            self._spoken_of[part].update(names_in(spot.old_around))
        regrouped = pairing.as_one_variant(old, new)
        found = [] if regrouped else [spot.change(edit) for edit in edits.of_cells(old, new)]
        key = tuple(tuple(filter(_has_rules, side.shape.subschemas)) for side in (old, new))
        is_settled = key[0] == key[1] or key in self._open or key in self._unchanged
        if is_settled or () in (old.types, new.types) or len(self._open) > _DEEPEST:
            return found
        self._visits[key] += 1
        if self._visits[key] > _REPEATS:
            return [*found, spot.change(edits.AS_ELSEWHERE)]
        self._open.add(key)
        inner = list(self._variants(spot, regrouped or pairing.variants(old, new)))
        for aspect in () if regrouped else (self._fields, self._entries, self._items, self._logic):
            inner += aspect(spot)
        self._open.remove(key)
        if not inner:
            self._unchanged.add(key)
        return found + inner

    def _fields(self, spot: _Spot) -> Iterator[Change]:
        old, new = spot.old, spot.new
        before, after = (side.shape.fields() if side.takes("object") else {} for side in (old, new))
        was_required, is_required = dict.fromkeys(old.shape.required()), dict.fromkeys(new.shape.required())
        was_declared, is_declared = set(keys(spot.old_around, "properties")), set(keys(spot.new_around, "properties"))
        for name in dict.fromkeys([*after, *is_required, *before, *was_required]):
            if name in before and name not in is_declared:
                yield spot.change(edits.REMOVED, name)
            elif not (old.takes("object") and new.takes("object")):
                continue
            elif name in after and name not in was_declared and name not in was_required:
                if MergedSchema(after[name]).is_never:
                    yield from [] if old.shape.is_closed else [spot.change(edits.FORBIDDEN, name)]
                    continue
                holder = _open_to(old.shape, name)
                self._additions += [(holder, name)] if holder else []
                yield spot.change(edits.added(name in is_required, holder is not None), name)
            else:
                path = paths.field(spot.path, name)
                yield from self._inside(spot, path, before.get(name, []), after.get(name, []), "properties", name)
                if (name in was_required) != (name in is_required):
                    yield spot.change(edits.presence(name in is_required), name)

    def _entries(self, spot: _Spot) -> Iterator[Change]:
        if not (spot.old.takes("object") and spot.new.takes("object")):
            return
        path, old, new = paths.entry(spot.path), spot.old.shape, spot.new.shape
        for pattern in keys(new.subschemas + old.subschemas, "patternProperties"):
            before, after = (under(side.subschemas, "patternProperties", pattern) for side in (old, new))
            if before and after:
                yield from self._inside(spot, path, before, after, "patternProperties", pattern)
            else:
                yield spot.change(edits.pattern_rule(pattern, is_added=bool(after)))
        before, after = (under(side.subschemas, "additionalProperties") for side in (old, new))
        if (before or after) and not (old.is_closed or new.is_closed):
            yield from self._inside(spot, path, before, after, "additionalProperties")

    def _items(self, spot: _Spot) -> Iterator[Change]:
        if not (spot.old.takes("array") and spot.new.takes("array")):
            return
        old, new = spot.old.shape, spot.new.shape
        old_rest, new_rest = under(old.subschemas, "items"), under(new.subschemas, "items")
        for index in range(max(len(old.positions()), len(new.positions()))):
            before, after = under(old.subschemas, "prefixItems", index), under(new.subschemas, "prefixItems", index)
            path = paths.item(spot.path, index)
            yield from self._inside(spot, path, before or old_rest, after or new_rest, "prefixItems", index)
        if old_rest or new_rest:
            yield from self._inside(spot, paths.item(spot.path), old_rest, new_rest, "items")

    def _variants(self, spot: _Spot, pairs: pairing.Pairs[pairing.Variant]) -> Iterator[Change]:
        old_shared = _outside_variants(spot.old, spot.old_around)
        new_shared = _outside_variants(spot.new, spot.new_around)
        for was, now in pairs:
            if was and now:
                old_around, new_around = (
                    old_shared + in_place_subschemas(was.nodes),
                    new_shared + in_place_subschemas(now.nodes),
                )
                own = spot._replace(old_around=old_around, new_around=new_around)
                yield from self._beside(
                    own, was.nodes, now.nodes, (f"variant {now.label}",) if now.label else spot.when
                )
            elif variant := was or now:
                yield spot.change(edits.variant(variant.label, is_added=variant is now))

    def _logic(self, spot: _Spot) -> Iterator[Change]:
        for old, new in pairing.rules(spot.old, spot.new, spot.path):
            if old and new and old.figures == new.figures and not self._differ(spot, old.subschemas, new.subschemas):
                continue
            if rule := new or old:
                yield spot.change(
                    edits.rule("changed" if old and new else "added" if new else "removed", rule.keyword, rule.text)
                )
        for before, after in pairing.cases(spot.old, spot.new, spot.path):
            if before and after and self._differ(spot, before.test, after.test):
                yield spot.change(edits.rule("changed", "then", after.when))
            if case := after or before:
                yield from self._beside(spot, before.then if before else [], after.then if after else [], case.when)

    def _differ(self, spot: _Spot, before: list[Node], after: list[Node]) -> bool:
        """For subschemas that declare no fields of the value, but only test it."""
        additions = len(self._additions)
        changes = self._beside(spot, before, after, spot.when)
        del self._additions[additions:]
        return any(change.is_of_rules for change in changes)


def _outside_variants(side: View, around: list[Node]) -> list[Node]:
    inside = set(in_place_subschemas([branch for union in side.variants for branch in union.branches]))
    return [node for node in around if node not in inside or node in side.shape.subschemas]


def _are_equal_leaves(one: Node, other: Node) -> bool:
    """Most of two versions is this, so it is worth knowing quickly. Unlike ==, repr tells 1 from true."""
    return one.is_leaf and other.is_leaf and repr(one.written) == repr(other.written)


def _has_rules(node: Node) -> bool:
    return node.written is False or not (drafts.RULES - {"$ref"}).isdisjoint(node.keywords)


def _open_to(shape: MergedSchema, name: str) -> Node | None:
    """A part of the shape, if the object takes a field of this name whatever its value."""
    rests = under(shape.subschemas, "additionalProperties") + under(shape.subschemas, "unevaluatedProperties")
    if not all(each.accepts_anything for each in rests) or any(declares(part, name) for part in shape.subschemas):
        return None
    return next((part for part in shape.subschemas if _has_rules(part) or not part.references), None)
