"""Whether two subschemas have the very same rules, through references and recursion."""

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.enforcement import OPTIONAL_KEYWORDS, is_enforced
from docgen.schema.nodes import Node, Reference
from docgen.values import identity

_Pair = tuple[Node, Node]


class Sameness:
    """Compares keyword by keyword, and remembers its answers. Words, and where a subschema is written, do not count.

    Two subschemas are the same if no pair of subschemas that they lead to differs. A pair that comes up again
    is not looked at again, which is how recursive schemas end.
    """

    def __init__(self) -> None:
        self._known: dict[_Pair, bool] = {}

    def __call__(self, ones: list[Node], others: list[Node]) -> bool:
        return len(ones) == len(others) and all(map(self._are_same, ones, others))

    def _are_same(self, one: Node, other: Node) -> bool:
        pairs = [(one, other)]
        seen = set(pairs)
        for pair in pairs:
            inner_pairs = self._pairs_left(pair)
            if inner_pairs is None:
                self._known[pair] = False
                self._known[one, other] = False
                return False
            for inner in inner_pairs:
                if inner not in seen:
                    seen.add(inner)
                    pairs.append(inner)
        self._known |= dict.fromkeys(pairs, True)
        return True

    def _pairs_left(self, pair: _Pair) -> list[_Pair] | None:
        """The pairs that must be the same too; None if this pair already differs."""
        one, other = pair
        if one is other:
            return []
        if pair in self._known:
            return [] if self._known[pair] else None
        if (target := _alias_target(one)) and not other.references:
            return [(target, other)]
        if (target := _alias_target(other)) and not one.references:
            return [(one, target)]
        return _inner_pairs(one, other)


def _alias_target(node: Node) -> Node | None:
    is_alias = node.references and drafts.RULES.intersection(node.keywords) == {"$ref"}
    return node.references[0].target if is_alias else None


def _inner_pairs(one: Node, other: Node) -> list[_Pair] | None:
    keywords = drafts.RULES.intersection(one.keywords)
    if keywords != drafts.RULES.intersection(other.keywords) or (one.written is False) != (other.written is False):
        return None
    if _mean_different_things(one, other, keywords):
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
    is_assertion = keyword in drafts.ASSERTIONS or keyword in drafts.CONTENT
    return [] if is_assertion and identity(mine) == identity(theirs) else None


def _pair_of_targets(one: Reference, other: Reference) -> list[_Pair] | None:
    if one.target and other.target:
        return [(one.target, other.target)]
    if one.target or other.target:
        return None
    return [] if (one.uri, one.fragment) == (other.uri, other.fragment) else None
