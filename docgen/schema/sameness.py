"""Whether two subschemas have the very same rules, through references and recursion."""

from collections.abc import Iterable

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.enforcement import OPTIONAL_KEYWORDS, is_enforced
from docgen.schema.nodes import Node, Reference
from docgen.values import identity

_Pair = tuple[Node, Node]
_LEADING_ON = drafts.RULES - drafts.ASSERTIONS - drafts.CONTENT


class Sameness:
    """Compares keyword by keyword, and remembers its answers. Words, and where a subschema is written, do not count.

    Two subschemas are the same if no pair of subschemas that they lead to differs. A pair that comes up again
    is not looked at again, which is how recursive schemas end.
    """

    def __init__(self, annotations: Iterable[str] = (), *, may_rebind: bool = False) -> None:
        """The `annotations` must be the same too.

        If a dynamic reference `may_rebind`, even a subschema that both sides share need not mean the same in both.
        """
        self._keywords = drafts.RULES.union(annotations)
        self._may_rebind = may_rebind
        self._known: dict[_Pair, bool] = {}

    def __call__(self, ones: list[Node], others: list[Node]) -> bool:
        return len(ones) == len(others) and all(map(self._are_same, ones, others))

    def _are_same(self, one: Node, other: Node) -> bool:
        if (one, other) in self._known:
            return self._known[one, other]
        pairs = [(one, other)]
        reached_from: dict[_Pair, _Pair | None] = {(one, other): None}
        for pair in pairs:
            inner_pairs = self._pairs_left(pair)
            if inner_pairs is None:
                differing: _Pair | None = pair
                while differing:
                    self._known[differing] = False
                    differing = reached_from[differing]
                return False
            for inner in inner_pairs:
                if inner not in reached_from:
                    reached_from[inner] = pair
                    pairs.append(inner)
        self._known |= dict.fromkeys(pairs, True)
        return True

    def _pairs_left(self, pair: _Pair) -> list[_Pair] | None:
        """The pairs that must be the same too; None if this pair already differs."""
        one, other = pair
        if one is other and not self._may_rebind:
            return []
        if pair in self._known:
            return [] if self._known[pair] else None
        if (target := alias_target(one, self._keywords)) and not other.references:
            return [(target, other)]
        if (target := alias_target(other, self._keywords)) and not one.references:
            return [(one, target)]
        keywords = self._keywords.intersection(one.keywords)
        if keywords != self._keywords.intersection(other.keywords):
            return None
        return _inner_pairs(one, other, keywords)


def alias_target(node: Node, keywords: frozenset[str] = drafts.RULES) -> Node | None:
    """The target of its `$ref`, if it has no other of the keywords."""
    is_alias = node.references and keywords.intersection(node.keywords) == {"$ref"}
    return node.references[0].target if is_alias else None


def _inner_pairs(one: Node, other: Node, keywords: frozenset[str]) -> list[_Pair] | None:
    if (one.written is False) != (other.written is False) or _mean_different_things(one, other, keywords):
        return None
    pairs = []
    for keyword in sorted(keywords):
        inner = _pairs_under(one, other, keyword)
        if inner is None:
            return None
        pairs += inner
    return pairs


def _mean_different_things(one: Node, other: Node, keywords: frozenset[str]) -> bool:
    """The same keywords can: one may not be enforced, and only draft 4 holds that 1.0 is no integer."""
    if any(is_enforced(one, keyword) != is_enforced(other, keyword) for keyword in keywords & OPTIONAL_KEYWORDS):
        return True
    is_one_of_draft_4 = (one.resource.draft is Draft.V4) != (other.resource.draft is Draft.V4)
    return is_one_of_draft_4 and "integer" in one.keywords.get("type", ())


def _pairs_under(one: Node, other: Node, keyword: str) -> list[_Pair] | None:
    mine = one.keywords[keyword]
    theirs = other.keywords[keyword]
    if keyword in drafts.ONE_SCHEMA:
        return [(mine, theirs)]
    if keyword in drafts.SCHEMA_LIST and len(mine) == len(theirs):
        return list(zip(mine, theirs, strict=True))
    if keyword in drafts.SCHEMA_MAP and mine.keys() == theirs.keys():
        return [(mine[name], theirs[name]) for name in mine]
    if keyword == "$ref":
        return _pair_of_targets(one.references[0], other.references[0])
    return [] if keyword not in _LEADING_ON and identity(mine) == identity(theirs) else None


def _pair_of_targets(one: Reference, other: Reference) -> list[_Pair] | None:
    if one.target and other.target:
        return [(one.target, other.target)]
    if one.target or other.target:
        return None
    return [] if (one.uri, one.fragment) == (other.uri, other.fragment) else None
