"""Schemas that say something other than their authors meant."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from docgen import paths
from docgen.findings import Finding, Problem
from docgen.meaning.text import plain
from docgen.pages.proofs import Proof
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract
from docgen.schema import drafts, engine
from docgen.schema.nodes import Node
from docgen.spelling import slip_of
from docgen.values import Json, Pointer, quote

_KEYWORDS = sorted(drafts.KEYWORDS)
_STEPS = {"items": "[]", "additionalProperties": ".*", "patternProperties": ".*"}


def of_contract(catalog: Catalog, proof: Proof) -> Iterator[Finding]:
    contract, checker, _ = proof
    for node in (node for node in own_nodes(catalog, proof) if isinstance(node.written, dict)):
        if not drafts.KEYWORDS.issuperset(node.written):
            yield from _misspellings(node, contract)
        if "default" in node.written or "examples" in node.written:
            yield from _failing_samples(node, proof)
    dead = dict(engine.dead_subschemas(checker.standalone)) if checker.is_tractable else {}
    for pointer, node in checker.documents[0].nodes.items() if dead else ():
        if (keywords := dead.get(engine.json_pointer(pointer))) and keywords != ["not"]:
            which = f"a variant of {_field(pointer)}" if pointer[-2:-1] in (("anyOf",), ("oneOf",)) else _field(pointer)
            message = f"{which} accepts no value; look at {' and '.join(dict.fromkeys(keywords))}"
            yield node.finding(Problem.ACCEPTS_NOTHING, keywords[0], message, contract.ref)


def own_nodes(catalog: Catalog, proof: Proof) -> Iterator[Node]:
    """Those of the contract's file and of the unlisted files that it needs."""
    for document in proof.checker.documents:
        if catalog.holder(document) in (None, proof.contract):
            yield from document.nodes.values()


def _misspellings(node: Node, contract: Contract) -> Iterator[Finding]:
    for word in node.written:
        if (meant := _meant(word)) and meant not in node.written and not _is_referred_into(node, word):
            message = f'"{word}" in {_field(node.pointer)} is no keyword, so it has no effect; did you mean "{meant}"?'
            yield node.finding(Problem.MISSPELT_KEYWORD, word, message, contract.ref)


def _is_referred_into(node: Node, word: str) -> bool:
    at = (*node.pointer, word)
    return any(each.target and each.target.pointer[: len(at)] == at for each in node.document.references)


@lru_cache(maxsize=1024)
def _meant(word: str) -> str | None:
    if word in drafts.KEYWORDS or len(word) < 4 or word in ("note", "example", "comment", "schema", "anchor"):
        return None
    return slip_of(word, _KEYWORDS)


def _failing_samples(node: Node, proof: Proof) -> Iterator[Finding]:
    written = node.written
    examples = written["examples"] if isinstance(written.get("examples"), list) else ()
    defaults = [written["default"]] if "default" in written else ()
    for keyword, noun, values in (("default", "default", defaults), ("examples", "example", examples)):
        with suppress(engine.SchemaError):
            for value in (value for value in values if not proof.checker.judge.accepts(node, value)):
                message = f"the {noun} {quote(value)} of {_field(node.pointer)} fails its own schema"
                yield node.finding(
                    Problem.FAILING_SAMPLE, keyword, message + _why(node, value, proof), proof.contract.ref
                )


def _why(node: Node, value: Json, proof: Proof) -> str:
    try:
        first = proof.checker.reasons_of_part(node, value)[:1]
    except engine.NoVerdictError as error:
        return f": {error}"
    return "".join(plain((": ", *(reason.subject if reason.at else ("it",)), *reason.rest), "`") for reason in first)


def _field(pointer: Pointer) -> str:
    """The subschema's field, from the root or from its definition."""
    path, steps = "", iter(pointer)
    for keyword in steps:
        key = str(next(steps, "")) if keyword in (*drafts.SCHEMA_MAP, *drafts.DEFINITIONS) else ""
        if keyword in ("properties", *drafts.DEFINITIONS):
            path = paths.field(path, key)
        path += _STEPS.get(str(keyword), "")
    return f"`{path.lstrip('.')}`" if path else "the root"
