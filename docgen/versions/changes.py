"""Names each change between two schemas by field, in the words of the page."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from docgen import paths
from docgen.meaning import unions
from docgen.meaning.claims import Claims, say
from docgen.meaning.conditions import Condition
from docgen.meaning.scope import Scope
from docgen.meaning.shapes import UNIONS, Shape, Union, declares, is_anything
from docgen.meaning.text import Code, Span, Text, codes, plain, unlinked
from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.versions import cells
from docgen.versions.views import View, candidates, names_in, under, view

Item = TypeVar("Item")
_REPEATS = 8
"""A change in a shared definition is named at this many fields, so that the list grows in step with the schema."""


class Change(NamedTuple):
    path: str
    kind: str
    rest: Text
    """Follows the path, to make a sentence."""
    keywords: tuple[str, ...] = ()
    """Those that a value fails if this change breaks it."""
    nodes: tuple[Node, ...] = ()
    """The subschemas, old and new, that have them."""
    name: str | None = None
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
    old: list[Node]
    new: list[Node]
    old_around: list[Node]
    """With `old`, what applies to the same value in other variants and cases."""
    new_around: list[Node]
    when: Text = ()

    def inner(self, path: str, old: list[Node], new: list[Node], keyword: str, key: str | int | None = None) -> "_Spot":
        around = (
            candidates(under(nodes, keyword, key) + own)
            for nodes, own in ((self.old_around, old), (self.new_around, new))
        )
        return _Spot(path, old, new, *around, self.when)


class Comparison:
    def __init__(self, old: Scope, new: Scope, *, across_contracts: bool = True) -> None:
        self._old, self._new = old, new
        self._follows = (old.visible, new.visible) if across_contracts else (old.own, new.own)
        self._open: set[object] = set()
        self._unchanged: set[object] = set()
        self._visits: Counter[object] = Counter()
        self._spoken_of: dict[Node, set[str]] = defaultdict(set)
        self._additions: list[tuple[Node, str]] = []
        roots = [old.document.root], [new.document.root]
        self.changes = list(dict.fromkeys(self._compare(_Spot("", *roots, *map(candidates, roots)))))

    @property
    def open_additions(self) -> list[tuple[Node, str]]:
        """Each new optional field of an open object, by the old subschema and a name that meant nothing there."""
        return [(node, name) for node, name in self._additions if name not in self._spoken_of[node]]

    def _compare(self, spot: _Spot) -> list[Change]:
        old, new = view(spot.old, self._old, self._follows[0]), view(spot.new, self._new, self._follows[1])
        names = names_in(spot.old_around)
        for part in old.shape.parts:
            self._spoken_of[part].update(names)
        found = [*self._worded(spot, old, new, cells.changes(old, new, self._old, self._new))]
        key = tuple(tuple(part for part in side.shape.parts if _has_rules(part)) for side in (old, new))
        if key[0] == key[1] or key in self._open or key in self._unchanged or () in (old.types, new.types):
            return found
        self._visits[key] += 1
        if self._visits[key] > _REPEATS:
            return [*found, Change(spot.path, "definition", (" changes as its definition does elsewhere.",))]
        self._open.add(key)
        inner = [*self._fields(spot, old, new), *self._items(spot, old, new), *self._variants(spot, old, new)]
        inner += (*self._rules(spot, old, new), *self._cases(spot, old, new))
        self._open.remove(key)
        if not inner:
            self._unchanged.add(key)
        return found + inner

    def _worded(
        self, spot: _Spot, old: View, new: View, found: Iterator[cells.Edit], name: str | None = None
    ) -> Iterator[Change]:
        path = spot.path if name is None else paths.field(spot.path, name)
        nodes = (*old.shape.parts, *new.shape.parts)
        for kind, rest, keywords in found:
            context = (" (", *spot.when, ")") if spot.when else ()
            yield Change(path, kind, unlinked((*rest, *context, ".")), keywords, nodes, name, bool(spot.when))

    def _fields(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        if not all(side.types is None or "object" in side.types for side in (old, new)):
            yield from self._gone(spot, old, new)
            return
        before, after = old.shape.fields(), new.shape.fields()
        required = old.shape.required(), new.shape.required()
        for name in dict.fromkeys([*after, *required[1], *before, *required[0]]):
            was, now = (bool(under(around, "properties", name)) for around in (spot.old_around, spot.new_around))
            edits = cells.presence(name in required[0], name in required[1])
            if name in before and not now:
                edits = iter([cells.REMOVED])
            elif name in after and not was and name not in required[0]:
                is_ignored = _ignores(old.shape, name)
                edits = iter([cells.added(name in required[1], is_ignored)])
                if is_ignored and (holder := next(filter(_has_rules, old.shape.parts), None) or _blank(old.shape)):
                    self._additions.append((holder, name))
            else:
                nodes = before.get(name, []), after.get(name, [])
                yield from self._compare(spot.inner(paths.field(spot.path, name), *nodes, "properties", name))
            yield from self._worded(spot, old, new, edits, name)
        yield from self._entries(spot, old, new)

    def _gone(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        for name in old.shape.fields() if old.types is None or "object" in old.types else ():
            if not under(spot.new_around, "properties", name):
                yield from self._worded(spot, old, new, iter([cells.REMOVED]), name)

    def _entries(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        path, sides = paths.entry(spot.path), (old.shape.parts, new.shape.parts)
        for pattern in {
            p: None for side in (new, old) for _, each in side.shape.each("patternProperties") for p in each
        }:
            before, after = (under(parts, "patternProperties", pattern) for parts in sides)
            if before and after:
                yield from self._compare(spot.inner(path, before, after, "patternProperties", pattern))
            else:
                rest = (" now has" if after else " no longer has", " a rule for fields named like ", Code(pattern))
                edit = ("rule-added" if after else "rule-removed", rest, ("patternProperties", "additionalProperties"))
                yield from self._worded(spot, old, new, iter([edit]))
        if not (old.shape.is_closed or new.shape.is_closed):
            before, after = (under(parts, "additionalProperties") for parts in sides)
            yield from self._compare(spot.inner(path, before, after, "additionalProperties")) if before or after else ()

    def _items(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        if not all(side.types is None or "array" in side.types for side in (old, new)):
            return
        sides = old.shape.parts, new.shape.parts
        rest = [under(parts, "items") for parts in sides]
        for index in range(max(len(old.shape.positions()), len(new.shape.positions()))):
            before, after = (under(parts, "prefixItems", index) or own for parts, own in zip(sides, rest, strict=True))
            yield from self._compare(spot.inner(paths.item(spot.path, index), before, after, "prefixItems", index))
        if any(rest):
            yield from self._compare(spot.inner(paths.item(spot.path), rest[0], rest[1], "items"))

    def _variants(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        def described(found: list[Union], scope: Scope) -> list[tuple[Node, str, str]]:
            return [
                (branch, plain(say(Claims(scope).of([branch], ""))), variant.label)
                for union in found
                for branch, variant in zip(union.branches, unions.variants(union, scope), strict=True)
            ]

        olds, news = described(old.variants, self._old), described(new.variants, self._new)
        for before, after in _paired(olds, news, lambda v: v[1], lambda v: v[2], lambda v: " = " in v[2] and id(v)):
            if before and after:
                yield from self._compare(spot._replace(old=[before[0]], new=[after[0]], when=(f"variant {after[2]}",)))
            elif either := before or after:
                edit = (
                    f"variant-{'added' if after else 'removed'}",
                    (f" {'gains' if after else 'loses'} the variant {either[2]}",),
                    UNIONS,
                )
                yield from self._worded(spot, old, new, iter([edit]))
        keywords = [sorted(union.keyword for union in side.variants) for side in (old, new)]
        if all(keywords) and keywords[0] != keywords[1]:
            amounts = " and ".join("exactly one" if word == "oneOf" else "at least one" for word in keywords[1])
            yield from self._worded(
                spot, old, new, iter([("variants", (f" must now match {amounts} variant",), UNIONS)])
            )

    def _rules(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        olds, news = _rules_of(old, self._old, spot.path), _rules_of(new, self._new, spot.path)
        for before, after in _paired(olds, news, lambda rule: plain(rule.text), lambda rule: rule.keyword):
            if before and after and before.figures == after.figures:
                inner = spot._replace(old=before.subschemas, new=after.subschemas)
                if not any(change.is_of_rules for change in self._compare(inner)):
                    continue
            if rule := after or before:
                kind, verb = (
                    ("changed", "has a changed")
                    if before and after
                    else ("added", "has a new")
                    if after
                    else ("removed", "drops the")
                )
                edit = (
                    f"rule-{kind}",
                    (f" {verb} rule: ", *rule.text),
                    (rule.keyword, "minContains", "maxContains", "dependencies"),
                )
                yield from self._worded(spot, old, new, iter([edit]))

    def _cases(self, spot: _Spot, old: View, new: View) -> Iterator[Change]:
        olds, news = _cases_of(old, self._old, spot.path), _cases_of(new, self._new, spot.path)
        for before, after in _paired(olds, news, lambda case: plain(case.when)):
            if before and after and before.test and self._compare(spot._replace(old=before.test, new=after.test)):
                edit = ("rule-changed", (" has a changed condition: ", *after.when), ("then", "else"))
                yield from self._worded(spot, old, new, iter([edit]))
            if case := after or before:
                yield from self._compare(
                    spot._replace(old=before.then if before else [], new=after.then if after else [], when=case.when)
                )


class _Rule(NamedTuple):
    keyword: str
    text: Text
    subschemas: list[Node]
    figures: object


class _Case(NamedTuple):
    when: Text
    test: list[Node]
    then: list[Node]


def _rules_of(side: View, scope: Scope, path: str) -> list[_Rule]:
    claims, found = Claims(scope), []
    for node, keyword, claim in claims.of_whole(side.shape, path):
        counts = node.keywords.get("minContains", 1), node.keywords.get("maxContains")
        found.append(
            _Rule(keyword, say([claim], must=True), [node.keywords[keyword]], keyword == "contains" and counts)
        )
    for union in side.presences:
        needs = {frozenset(Shape([branch], scope.visible).required()) for branch in union.branches}
        found.append(_Rule(union.keyword, say(claims.of_union(union, path), must=True), [], needs))
    for _, dependents in side.shape.each("dependentRequired"):
        for name, needs_too in dependents.items():
            for need in needs_too:
                when = Condition.when_present(paths.field(path, name))
                found.append(
                    _Rule(
                        "dependentRequired",
                        (*codes([paths.field(path, need)]), " is required ", *when.text),
                        [],
                        (name, need),
                    )
                )
    return found


def _cases_of(side: View, scope: Scope, path: str) -> list[_Case]:
    found = [
        _Case(Condition.when_present(paths.field(path, name)).text, [], [dependent])
        for _, dependents in side.shape.each("dependentSchemas")
        for name, dependent in dependents.items()
    ]
    for node, test in side.shape.each("if"):
        claims = Claims(scope).of([test], path, side.shape.required())
        for keyword, condition in (("then", Condition.when), ("else", Condition.unless)):
            if keyword in node.keywords:
                found.append(_Case(condition(claims).text, [test], [node.keywords[keyword]]))
    return found


def _paired(
    olds: Sequence[Item], news: Sequence[Item], *keys: Callable[[Item], object]
) -> list[tuple[Item | None, Item | None]]:
    """Matched by the first key, what is left by the next, and so on. What finds no match is paired with None."""
    pairs: list[tuple[Item | None, Item | None]] = []
    for key in keys:
        waiting, unmatched = defaultdict(list), []
        for old in olds:
            waiting[key(old)].append(old)
        for new in news:
            if alike := waiting[key(new)]:
                pairs.append((alike.pop(0), new))
            else:
                unmatched.append(new)
        olds, news = [old for alike in waiting.values() for old in alike], unmatched
    return [*pairs, *((old, None) for old in olds), *((None, new) for new in news)]


def _has_rules(node: Node) -> bool:
    return node.written is False or not (drafts.RULES - {"$ref"}).isdisjoint(node.keywords)


def _blank(shape: Shape) -> Node | None:
    return next((part for part in shape.parts if not part.references), None)


def _ignores(shape: Shape, name: str) -> bool:
    """Whether the object takes a field of this name whatever its value."""
    rests = (*under(shape.parts, "additionalProperties"), *under(shape.parts, "unevaluatedProperties"))
    return all(map(is_anything, rests)) and not any(declares(part, name) for part in shape.parts)
