"""Whether two subschemas have the very same rules, through references and recursion."""

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Node
from docgen.values import identity

_DEPEND_ON_DRAFT = frozenset({"format", "contentEncoding", "contentMediaType"})


class Sameness:
    def __init__(self) -> None:
        self._known: dict[tuple[Node, Node], bool] = {}

    def __call__(self, ones: list[Node], others: list[Node]) -> bool:
        return len(ones) == len(others) and all(map(self._of_nodes, ones, others))

    def _of_nodes(self, one: Node, other: Node) -> bool:
        pairs, seen = [(one, other)], {(one, other)}
        for pair in pairs:
            known = self._known.get(pair)
            inner = [] if known or pair[0] is pair[1] else None if known is False else _inner_pairs(*pair)
            if inner is None:
                self._known[pair] = self._known[one, other] = False
                return False
            pairs += (fresh := [each for each in inner if each not in seen])
            seen.update(fresh)
        self._known |= dict.fromkeys(pairs, True)
        return True


def _inner_pairs(one: Node, other: Node) -> list[tuple[Node, Node]] | None:
    """The pairs that must be the same too; None if these two already differ."""
    words = drafts.RULES.intersection(one.keywords)
    if words == {"$ref"} and (target := one.references[0].target) and not other.references:
        return [(target, other)]
    if drafts.RULES.intersection(other.keywords) == {"$ref"} and not one.references:
        return [(one, target)] if (target := other.references[0].target) else None
    if words != drafts.RULES.intersection(other.keywords) or (one.written is False) != (other.written is False):
        return None
    drafts_of = {one.resource.draft, other.resource.draft}
    if len(drafts_of) > 1 and (
        words & _DEPEND_ON_DRAFT or (Draft.V4 in drafts_of and "integer" in one.keywords.get("type", ()))
    ):
        return None
    pairs = []
    for word in sorted(words):
        mine, theirs = one.keywords[word], other.keywords[word]
        if word in drafts.ONE_SCHEMA:
            pairs.append((mine, theirs))
        elif word in drafts.SCHEMA_LIST and len(mine) == len(theirs):
            pairs += zip(mine, theirs, strict=True)
        elif word in drafts.SCHEMA_MAP and mine.keys() == theirs.keys():
            pairs += ((mine[name], theirs[name]) for name in mine)
        elif word == "$ref":
            here, there = one.references[0], other.references[0]
            if here.target and there.target:
                pairs.append((here.target, there.target))
            elif here.target or there.target or (here.uri, here.fragment) != (there.uri, there.fragment):
                return None
        elif word not in drafts.ASSERTIONS | _DEPEND_ON_DRAFT or identity(mine) != identity(theirs):
            return None
    return pairs
