"""Proofs about the rules that need no subschema, such as `type` and `maximum`. The prover decides these."""

from docgen.schema import drafts
from docgen.schema.drafts import Draft
from docgen.schema.enforcement import is_enforced
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.uris import PROJECT_URI
from docgen.validation import prover
from docgen.validation.engine import Standalone
from docgen.values import Json, identity

_PROVEN_ELSEWHERE = {"dependentRequired", "maxContains", "minContains"}
LEAF_KEYWORDS = (drafts.ASSERTIONS - _PROVEN_ELSEWHERE) | {"contentEncoding", "contentMediaType"}


def leaf_rules_hold(given: MergedSchema, wanted: Node, enums: list[list[Json]]) -> bool:
    """Sound because leaving out the other rules of `given` only lets more values in.

    Every value of `given` is known to be in each of the `enums`.
    """
    if wanted.written is False:
        return False
    goal = _leaf_rules(wanted)
    known = list(filter(None, map(_leaf_rules, given.subschemas)))
    if not goal or identity(goal) in map(identity, known):
        return True
    known += [{"enum": values} for values in enums]
    dialect = {"$schema": wanted.resource.draft.uri}
    return _covers(dialect | goal, dialect | {"allOf": known or [{}]})


def is_pattern_among(pattern: str, others: list[str]) -> bool:
    """Whether one of the others matches every name that the pattern matches."""
    return pattern in others or any(_covers({"pattern": other}, {"pattern": pattern}) for other in others)


def _leaf_rules(node: Node) -> Json:
    """As written, since the prover reads them in their own draft. Up to draft 7, `$ref` hides its siblings."""
    if isinstance(node.written, bool) or (node.references and node.resource.draft <= Draft.V7):
        return {}
    idle = {keyword for keyword in node.keywords if not is_enforced(node, keyword)}
    rules = LEAF_KEYWORDS - idle
    return {keyword: argument for keyword, argument in node.written.items() if keyword in rules}


def _covers(wider: Json, narrower: Json) -> bool:
    return prover.covers(Standalone(wider, PROJECT_URI, {}), Standalone(narrower, PROJECT_URI, {})) is True
