"""Schemas that say something other than their authors meant."""

from collections.abc import Iterator
from functools import lru_cache

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.checks import idle
from docgen.findings import Finding, Problem
from docgen.pages.contract import Composition
from docgen.pages.fixtures import ValidatedContract
from docgen.schema import drafts
from docgen.schema.field_paths import field_path
from docgen.schema.nodes import Node
from docgen.schema.schema import nodes_in
from docgen.spelling import typo_of
from docgen.validation import engine, prover
from docgen.validation.validator import Validator
from docgen.values import Json, json_pointer, quote
from docgen.wording.inlining import InliningPolicy
from docgen.wording.reasons import reasons
from docgen.wording.text import plain

_KEYWORDS = sorted(drafts.KEYWORDS)
_SHORTEST_TYPO = 4
_DELIBERATE = frozenset({"$default", "anchor", "comment", "example", "note", "schema"})
"""One letter away from a keyword, but in common use as authors' own annotations."""


def of_contract(catalog: Catalog, composition: Composition) -> Iterator[Finding]:
    validated = composition.validated
    for node in own_nodes(catalog, validated):
        if not isinstance(node.written, dict):
            continue
        if not drafts.KEYWORDS.issuperset(node.written):
            yield from _misspellings(catalog, node, validated.contract)
        yield from _without_effect(catalog, validated, node)
        if "default" in node.written:
            yield from _failing_samples(catalog, validated, node, "default", [node.written["default"]])
        # The root's examples are validated for its page.
        if isinstance(node.written.get("examples"), list) and node is not validated.validator.schema.root:
            yield from _failing_samples(catalog, validated, node, "examples", node.written["examples"])


def own_nodes(catalog: Catalog, validated: ValidatedContract) -> Iterator[Node]:
    """Those of the contract itself and of the unlisted schemas that it needs."""
    for node in validated.validator.schema.nodes():
        if catalog.holder(node) in (None, validated.contract):
            yield node


def _without_effect(catalog: Catalog, validated: ValidatedContract, node: Node) -> Iterator[Finding]:
    ref = validated.contract.ref
    for complaint in idle.idle_keywords(node):
        message = f'"{complaint.keyword}" in {_field(node)} {complaint.text}'
        yield catalog.registry.finding(Problem.IDLE_KEYWORD, node, complaint.keyword, message, ref)
    for complaint in (*idle.dead_values(node, validated.validator), *idle.dead_fields(node)):
        message = f"{_field(node)} {complaint.text}"
        yield catalog.registry.finding(Problem.ACCEPTS_NOTHING, node, complaint.keyword, message, ref)


def dead_subschemas(catalog: Catalog, composition: Composition) -> Iterator[Finding]:
    """Subschemas whose keywords contradict each other, such as a `minimum` above the `maximum`."""
    validated = composition.validated
    validator = validated.validator
    if not prover.is_tractable(validator.schema):
        return
    keywords_by_pointer = dict(prover.dead_subschemas(validator.standalone))
    if not keywords_by_pointer:
        return
    for node in nodes_in(validator.schema.root):
        location = validator.respelling.location(node)
        if location is None:
            continue
        keywords = keywords_by_pointer.get(json_pointer(location.pointer))
        # A `not` alone is how authors forbid a value on purpose.
        if not keywords or keywords == ["not"]:
            continue
        subject = f"a variant of {_field(node)}" if _is_variant(node) else _field(node)
        suspects = " and ".join(dict.fromkeys(keywords))
        message = f"{subject} accepts no value; look at {suspects}"
        yield catalog.registry.finding(Problem.ACCEPTS_NOTHING, node, keywords[0], message, validated.contract.ref)


def _is_variant(node: Node) -> bool:
    return len(node.pointer) >= 2 and node.pointer[-2] in drafts.UNIONS


def _misspellings(catalog: Catalog, node: Node, contract: Contract) -> Iterator[Finding]:
    for word in node.written:
        meant = _keyword_meant(word)
        if meant and meant not in node.written and not node.has_schemas_under(word):
            message = f'"{word}" in {_field(node)} is no keyword, so it has no effect; did you mean "{meant}"?'
            yield catalog.registry.finding(Problem.MISSPELT_KEYWORD, node, word, message, contract.ref)


@lru_cache(maxsize=1024)
def _keyword_meant(word: str) -> str | None:
    if word in drafts.KEYWORDS or word in _DELIBERATE or len(word) < _SHORTEST_TYPO:
        return None
    return typo_of(word, _KEYWORDS)


def _failing_samples(
    catalog: Catalog, validated: ValidatedContract, node: Node, keyword: str, samples: list[Json]
) -> Iterator[Finding]:
    """The values under `default` or `examples` that their own subschema rejects."""
    noun = "example" if keyword == "examples" else keyword
    for sample in samples:
        try:
            if validated.validator.subschema_accepts(node, sample):
                continue
            reason = _first_reason(catalog, validated.validator, node, sample)
        except engine.SchemaError:
            # The subschema does not compile on its own, so there is no verdict on any of its samples.
            return
        message = f"the {noun} {quote(sample)} of {_field(node)} fails its own schema"
        if reason:
            message += f": {reason}"
        yield catalog.registry.finding(Problem.FAILING_SAMPLE, node, keyword, message, validated.contract.ref)


def _first_reason(catalog: Catalog, validator: Validator, node: Node, sample: Json) -> str:
    try:
        errors = validator.subschema_errors(node, sample)
        found = reasons(errors, sample, InliningPolicy(catalog, validator.schema), node)
    except engine.NoVerdictError as error:
        return str(error)
    if not found:
        return ""
    reason = found[0]
    subject = reason.subject if reason.instance_location else ("it",)
    return plain((*subject, *reason.rest), "`")


def _field(node: Node) -> str:
    path = field_path(node)
    return f"`{path}`" if path else "the root"
