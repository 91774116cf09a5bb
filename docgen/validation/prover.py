"""What jsonschema-rs can prove of schemas without a value. This part of it is experimental, so it is kept here."""

from collections.abc import Iterator
from typing import Any

import jsonschema_rs
from jsonschema_rs import canonical

from docgen.schema.nodes import Node, inner_subschemas
from docgen.schema.schema import Schema
from docgen.validation.engine import Standalone, bundle
from docgen.validation.formats import OVERRIDES

_MOST_CONDITIONS = 300
_MOST_WORK = 250_000
_VARIANT_PAIRS_PER_STEP = 100
_OPTIONS: dict[str, Any] = {"offline": True, "validate_formats": True, "formats": OVERRIDES}


def is_tractable(schema: Schema) -> bool:
    """Whether the prover can take it on. It cannot be stopped, so its work is estimated first.

    Its time grows steeply with the conditions that stand side by side. Along a long chain of references, it follows
    each one at every use.
    """
    work: dict[Node, int] = {}
    for node in schema.nodes():
        if node.is_leaf:
            continue
        members = node.keywords.get("allOf", ())
        if sum("if" in member.keywords for member in members) > _MOST_CONDITIONS:
            return False
        if _expanded_work(node, work) > _MOST_WORK:
            return False
    return True


def _expanded_work(start: Node, known: dict[Node, int]) -> int:
    """A step for each subschema once references are expanded, and more for a `oneOf`, whose variants meet in pairs."""
    pending = [(start, False)]
    while pending:
        node, is_inside_known = pending.pop()
        if is_inside_known:
            pairs = len(node.keywords.get("oneOf", ())) ** 2
            known[node] += pairs // _VARIANT_PAIRS_PER_STEP + sum(known[inner] for inner in inner_subschemas(node))
        elif node not in known:
            # A loop of references finds this 1, and so ends.
            known[node] = 1
            if not node.is_leaf:
                pending.append((node, True))
                pending += [(inner, False) for inner in inner_subschemas(node)]
    return known[start]


def covers(wider: Standalone, narrower: Standalone) -> bool | str:
    """Whether `wider` accepts all that `narrower` does; where that is not decided, the reason."""
    try:
        wide = jsonschema_rs.canonicalize(bundle(wider), base_uri=wider.uri, **_OPTIONS)
        narrow = jsonschema_rs.canonicalize(bundle(narrower), base_uri=narrower.uri, **_OPTIONS)
        answer = wide.covers(narrow)
    except ValueError:
        return "keywords that are not modelled"
    if isinstance(answer, canonical.Containment):
        return answer == canonical.Containment.YES
    return answer.value.replace("_", " ")


def dead_subschemas(standalone: Standalone) -> Iterator[tuple[str, list[str]]]:
    """The JSON Pointer of each subschema that accepts nothing through its own keywords, with those keywords."""
    dead = canonical.find_unsatisfiable(
        standalone.schema,
        base_uri=standalone.uri,
        retriever=standalone.retrieve,
        validate_formats=True,
        formats=OVERRIDES,
    )
    for pointer, reason in dead.items():
        causes = list(getattr(reason, "causes", ()))
        if hasattr(reason, "cause"):
            causes.append(reason.cause)
        is_inherited = any(cause.pointer != pointer and cause.pointer in dead for cause in causes)
        if causes and not is_inherited:
            yield pointer, [keyword for cause in causes for keyword in cause.keywords]
