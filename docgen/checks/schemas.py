"""Schemas that say something other than their authors meant."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.findings import Finding, Problem
from docgen.pages.fixtures import Proof
from docgen.schema import drafts
from docgen.schema.field_paths import field_path
from docgen.schema.nodes import Node
from docgen.schema.schema import nodes_in
from docgen.spelling import slip_of
from docgen.validation import engine, prover
from docgen.values import Json, json_pointer, quote
from docgen.wording.inlining import InliningPolicy
from docgen.wording.reasons import reasons
from docgen.wording.text import plain

_KEYWORDS = sorted(drafts.KEYWORDS)


def of_contract(catalog: Catalog, proof: Proof) -> Iterator[Finding]:
    contract, validator, _ = proof
    for node in (node for node in own_nodes(catalog, proof) if isinstance(node.written, dict)):
        if not drafts.KEYWORDS.issuperset(node.written):
            yield from _misspellings(catalog, node, contract)
        if "default" in node.written or "examples" in node.written:
            yield from _failing_samples(catalog, node, proof)
    dead = dict(prover.dead_subschemas(validator.standalone)) if prover.is_tractable(validator.schema) else {}
    for node in nodes_in(validator.schema.root) if dead else ():
        location = validator.respelling.location(node)
        if location and (keywords := dead.get(json_pointer(location.pointer))) and keywords != ["not"]:
            which = f"a variant of {_field(node)}" if node.pointer[-2:-1] in (("anyOf",), ("oneOf",)) else _field(node)
            message = f"{which} accepts no value; look at {' and '.join(dict.fromkeys(keywords))}"
            yield catalog.registry.finding(Problem.ACCEPTS_NOTHING, node, keywords[0], message, contract.ref)


def own_nodes(catalog: Catalog, proof: Proof) -> Iterator[Node]:
    """Those of the contract itself and of the unlisted schemas that it needs."""
    for node in proof.validator.schema.nodes():
        if catalog.holder(node) in (None, proof.contract):
            yield node


def _misspellings(catalog: Catalog, node: Node, contract: Contract) -> Iterator[Finding]:
    for word in node.written:
        if (meant := _meant(word)) and meant not in node.written and not _is_referred_into(node, word):
            message = f'"{word}" in {_field(node)} is no keyword, so it has no effect; did you mean "{meant}"?'
            yield catalog.registry.finding(Problem.MISSPELT_KEYWORD, node, word, message, contract.ref)


def _is_referred_into(node: Node, word: str) -> bool:
    at = (*node.pointer, word)
    return any(each.target and each.target.pointer[: len(at)] == at for each in node.document.references)


@lru_cache(maxsize=1024)
def _meant(word: str) -> str | None:
    if word in drafts.KEYWORDS or len(word) < 4 or word in ("note", "example", "comment", "schema", "anchor"):
        return None
    return slip_of(word, _KEYWORDS)


def _failing_samples(catalog: Catalog, node: Node, proof: Proof) -> Iterator[Finding]:
    written = node.written
    examples = written["examples"] if isinstance(written.get("examples"), list) else ()
    defaults = [written["default"]] if "default" in written else ()
    for keyword, noun, values in (("default", "default", defaults), ("examples", "example", examples)):
        with suppress(engine.SchemaError):
            for value in (value for value in values if not proof.validator.subschema_accepts(node, value)):
                message = f"the {noun} {quote(value)} of {_field(node)} fails its own schema"
                yield catalog.registry.finding(
                    Problem.FAILING_SAMPLE,
                    node,
                    keyword,
                    message + _why(catalog, node, value, proof),
                    proof.contract.ref,
                )


def _why(catalog: Catalog, node: Node, value: Json, proof: Proof) -> str:
    try:
        errors = proof.validator.subschema_errors(node, value)
        first = reasons(errors, value, InliningPolicy(catalog, proof.validator.schema), node)[:1]
    except engine.NoVerdictError as error:
        return f": {error}"
    return "".join(plain((": ", *(reason.subject if reason.at else ("it",)), *reason.rest), "`") for reason in first)


def _field(node: Node) -> str:
    path = field_path(node)
    return f"`{path}`" if path else "the root"
