"""The examples that stand in a contract's own file: its top-level `examples`, and those of an API description."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.findings import Finding, Problem
from docgen.schema.nodes import Node
from docgen.sources.source import Excerpt, Source
from docgen.validation.engine import NoVerdictError
from docgen.validation.validator import Validator
from docgen.values import identity, quote
from docgen.wording.reasons import explain


class OwnExample(NamedTuple):
    name: str
    source: Excerpt


def valid_own_examples(
    catalog: Catalog, contract: Contract, validator: Validator, findings: list[Finding]
) -> list[OwnExample]:
    """One that is not valid is left off, with a warning."""
    source = catalog.files.source(contract.address.name)
    examples = [OwnExample(name, source.excerpt(pointer)) for name, pointer in contract.api_use.examples]
    examples += _of_root(source, validator.schema.root)
    if not examples or validator.schema.unresolved_references():
        return []
    valid: dict[object, OwnExample] = {}
    for example in examples:
        if warning := _warning(catalog, contract, validator, example):
            findings.append(warning)
        else:
            valid.setdefault(identity(example.source.value), example)
    return list(valid.values())


def _of_root(source: Source, root: Node) -> Iterator[OwnExample]:
    if root.keywords.keys().isdisjoint(("examples", "example")):
        return
    # In an API description the file may have `example` where the node has `examples`.
    written = source.excerpt(root.pointer).value
    listed = written.get("examples")
    if isinstance(listed, list):
        for index in range(len(listed)):
            yield OwnExample(f"example {index + 1}", source.excerpt((*root.pointer, "examples", index)))
    if "example" in written:
        yield OwnExample("example", source.excerpt((*root.pointer, "example")))


def _warning(catalog: Catalog, contract: Contract, validator: Validator, example: OwnExample) -> Finding | None:
    try:
        reasons = explain(validator, catalog, example.source.value)
    except NoVerdictError as error:
        message = f"{contract.ref} gives no verdict on the example {quote(example.name)}: {error}"
        return example.source.finding(Problem.FAILING_SAMPLE, (), message)
    if not reasons:
        return None
    message = f"{contract.ref} rejects the example {quote(example.name)}, so it is not shown: {reasons[0].message}"
    return example.source.finding(Problem.FAILING_SAMPLE, reasons[0].instance_location, message)
