"""Conditionals as a union, and a union as a conditional, for versions that spell one choice in the two ways."""

from itertools import permutations
from typing import Any, NamedTuple

from docgen.schema import drafts
from docgen.schema.analysis import Analyser, Profile
from docgen.schema.applicators import under
from docgen.schema.conditionals import Conditional
from docgen.schema.merged import MergedSchema, Union
from docgen.schema.nodes import Node
from docgen.values import Json, identity


class CaseUnion(NamedTuple):
    union: Union
    holders: list[Node]
    """The subschemas whose `if` it stands for."""


def case_union(merged: MergedSchema, analyser: Analyser) -> CaseUnion | None:
    """None unless the union accepts just what the conditionals do, beside the rest of the schema."""
    holders = [node for node, _ in merged.each("if")]
    if not holders:
        return None
    # What stands beside the conditionals may be what keeps the branches apart.
    beside = _made(holders[0], {"type": merged.declared_types, "required": merged.required()})
    links = [link for holder in holders for link in _chain(holder)]
    branches = _of_tags(links, merged, analyser)
    if not branches and len(holders) == 1:
        branches = _of_chain(links, analyser.profile(beside), analyser)
    return CaseUnion(Union(beside, "anyOf", branches), holders) if len(branches) > 1 else None


def implication(union: Union, analyser: Analyser) -> Conditional | None:
    """`anyOf: [{not: A}, B]` is `if A then B`."""
    if union.keyword != "anyOf" or len(union.branches) != 2:
        return None
    for negation, consequence in permutations(union.branches):
        if test := denied_by(negation, analyser):
            return Conditional(union.node, "then", test=test, consequence=consequence)
    return None


def denied_by(node: Node, analyser: Analyser) -> Node | None:
    """The subschema of its `not`, if it has no other rule."""
    merged = analyser.merged([node])
    denied = under(merged.subschemas, "not")
    return denied[0] if len(denied) == 1 and merged.only_has("not") else None


def is_written(node: Node) -> bool:
    """Whether it stands in its document, unlike a branch that is made here."""
    return node.document.nodes.get(node.pointer) is node


def _chain(holder: Node) -> list[Node]:
    """The subschema, and each `else` after it that is only a further conditional."""
    links = [holder]
    for link in links:
        for otherwise in under([link], "else"):
            if drafts.RULES.intersection(otherwise.keywords) - {"then", "else"} == {"if"}:
                links.append(otherwise)
    return links


def _of_chain(links: list[Node], around: Profile, analyser: Analyser) -> list[Node]:
    """`if A then B else C` is "A and B, or C", provided that C lets in no value that passes A and fails B."""
    last = links[-1].keywords.get("else")
    if last is None:
        return []
    branches = list(map(_taken, links))
    if last.written is not False:
        branches.append(last)
    for position, link in enumerate(links):
        test = analyser.profile(link.keywords["if"])
        later = map(analyser.profile, branches[position + 1 :])
        if "then" in link.keywords and not all(branch.is_disjoint_from(test, around) for branch in later):
            return []
    return branches


def _of_tags(links: list[Node], merged: MergedSchema, analyser: Analyser) -> list[Node]:
    """Each `if` picks its own values of one required field, which lists them. The values left over are a branch too."""
    around = Profile(merged, analyser)
    tests = [analyser.profile(link.keywords["if"]) for link in links]
    tag = next(iter(tests[0].field_values), "")
    if merged.declared_types != ("object",) or tag not in around.required or tag not in around.field_values:
        return []
    if not set(links).issuperset(under(links, "else")):
        return []
    left = {identity(value): value for value in around.field_values[tag]}
    for test in tests:
        if not _only_picks_values(test, tag, analyser):
            return []
        picked = set(map(identity, test.field_values[tag]))
        if not picked.issubset(left):
            return []
        for value in picked:
            del left[value]
    branches = list(map(_taken, links))
    if left:
        field = _made(links[0], {"enum": list(left.values())})
        branches.append(_made(links[0], {"properties": {tag: field}}))
    return branches


def _only_picks_values(test: Profile, tag: str, analyser: Analyser) -> bool:
    """Whether an object that has the field passes the test just if the field has one of the listed values."""
    fields = test.merged.fields()
    if list(fields) != [tag] or tag not in test.field_values or not test.required.issubset(fields):
        return False
    if test.json_types not in (None, ("object",)) or not test.merged.only_has("properties", "required", "type"):
        return False
    return analyser.merged(fields[tag]).only_has("const", "enum", "type")


def _taken(holder: Node) -> Node:
    """What a value passes if it takes the `then`."""
    return _made(holder, {"allOf": under([holder], "then") + under([holder], "if")})


def _made(source: Node, keywords: dict[str, Any]) -> Node:
    node = Node(source.document, source.pointer, source.resource, _written(keywords))
    node.keywords = keywords
    return node


def _written(argument: Any) -> Json:
    if isinstance(argument, Node):
        return argument.written
    if isinstance(argument, dict):
        return {key: _written(member) for key, member in argument.items()}
    if isinstance(argument, list):
        return list(map(_written, argument))
    return argument
