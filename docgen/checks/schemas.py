"""Schemas that say something other than their authors meant."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from docgen import paths
from docgen.findings import Finding, Problem
from docgen.meaning.verdicts import Checker
from docgen.pages.proofs import Proof
from docgen.reading.catalog import Catalog
from docgen.reading.contracts import Contract
from docgen.schema import drafts, engine
from docgen.schema.nodes import Node
from docgen.schema.standalone import Judge
from docgen.spelling import slip_of
from docgen.values import Json, Pointer, quote

_KEYWORDS = sorted(drafts.KEYWORDS)
_STEPS = {"items": "[]", "additionalProperties": ".*", "patternProperties": ".*"}


def of_contract(catalog: Catalog, proof: Proof) -> Iterator[Finding]:
    contract, checker, _ = proof
    samples = _Samples(checker)
    for node in (node for node in own_nodes(catalog, proof) if isinstance(node.written, dict)):
        if not drafts.KEYWORDS.issuperset(node.written):
            yield from _misspellings(node, contract)
        if "default" in node.written or "examples" in node.written:
            yield from samples.failing(node, contract)
    dead = dict(engine.dead_subschemas(checker.standalone))
    for pointer, node in checker.documents[0].nodes.items() if dead else ():
        if (keywords := dead.get(engine.json_pointer(pointer))) and keywords != ["not"]:
            which = "a variant of " * (pointer[-2:-1] in (("anyOf",), ("oneOf",))) + _field(pointer)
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


class _Samples:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._checker.documents)

    def failing(self, node: Node, contract: Contract) -> Iterator[Finding]:
        written = node.written
        samples: list[tuple[str, Json]] = [("default", written["default"])] if "default" in written else []
        samples += (
            (("examples", each) for each in written["examples"]) if isinstance(written.get("examples"), list) else ()
        )
        for keyword, value in samples:
            try:
                is_valid = self._judge.accepts(node, value)
            except engine.SchemaError:
                return
            if not is_valid:
                what = "the default" if keyword == "default" else "the example"
                message = f"{what} {quote(value)} of {_field(node.pointer)} fails its own schema"
                yield node.finding(Problem.FAILING_SAMPLE, keyword, message, contract.ref)


def _field(pointer: Pointer) -> str:
    """The subschema's field, from the root or from its definition."""
    path, steps = "", iter(pointer)
    for keyword in steps:
        key = str(next(steps, "")) if keyword in (*drafts.SCHEMA_MAP, *drafts.DEFINITIONS) else ""
        if keyword in ("properties", *drafts.DEFINITIONS):
            path = paths.field(path, key)
        path += _STEPS.get(str(keyword), "")
    return f"`{path.lstrip('.')}`" if path else "the root"
