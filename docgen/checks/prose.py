"""Prose and catalog entries that name what is not there."""

import re
from collections.abc import Iterator
from functools import lru_cache

from docgen.catalog.catalog import Catalog
from docgen.catalog.decisions import decision_number
from docgen.catalog.versions import version_order
from docgen.findings import Finding, Problem
from docgen.pages.capitals import ORDINARY
from docgen.pages.contract import Composition
from docgen.pages.field_names import normalised
from docgen.pages.markdown_document import Document
from docgen.pages.mentions import UnknownName
from docgen.pages.site import Site
from docgen.schema.nodes import Node
from docgen.spelling import did_you_mean, typo_of

_NAME = re.compile(r"[^\W_](?:[\w.@\[\]-]*[^\W_])?")
_SHORTEST_TYPO = 5
"""A shorter upper-case word is more likely an abbreviation than a misspelt field."""


def of_contract(catalog: Catalog, composition: Composition) -> Iterator[Finding]:
    contract = composition.page.contract

    def finding(problem: Problem, node: Node, message: str) -> Finding:
        return catalog.registry.finding(problem, node, "description", message, contract.ref)

    for node, note in composition.since_notes:
        if contract.version and _is_later(note.version, contract.version):
            message = f'"Since {note.version}" is later than {contract.version}, the version of {contract.ref}'
            yield finding(Problem.FUTURE_NOTE, node, f"{message}; correct one of them")

    for node, unknown in composition.unknown_names:
        name = unknown.name
        if unknown.kind == "decision" and decision_number(name) not in catalog.decisions:
            yield finding(Problem.MISSING_DECISION, node, _no_decision(catalog, name))
        elif unknown.kind == "contract" and _looks_like_ours(catalog, name):
            message = f'the description names "{name}", which is no contract' + catalog.suggestion(name)
            yield finding(Problem.UNKNOWN_CONTRACT, node, message)
        elif unknown.kind == "field" and (path := _field_meant(catalog, node, unknown)):
            message = f"the description names {name}, which is no field; did you mean `{path}`?"
            yield finding(Problem.UNKNOWN_FIELD, node, message)


def of_catalog(site: Site) -> Iterator[Finding]:
    catalog = site.catalog
    for contract in catalog.contracts:
        for name in contract.decisions:
            if decision_number(name) not in catalog.decisions:
                yield catalog.finding(Problem.MISSING_DECISION, contract, "adr", _no_decision(catalog, name))
    # A deprecation may name a contract outside the part of the catalog that was asked for.
    if not site.settings.only:
        yield from _of_deprecations(catalog)
    for document, unknown in site.writings.unknown_names:
        yield from _of_guide(catalog, document, unknown)


def _of_guide(catalog: Catalog, document: Document, unknown: UnknownName) -> Iterator[Finding]:
    name = unknown.name
    if unknown.kind == "decision" and decision_number(name) not in catalog.decisions:
        yield Finding(Problem.MISSING_DECISION, document.file, _line_of(name, document), _no_decision(catalog, name))
    elif unknown.kind == "contract" and _looks_like_ours(catalog, name):
        message = f'the guide names "{name}", which is no contract' + catalog.suggestion(name)
        yield Finding(Problem.UNKNOWN_CONTRACT, document.file, _line_of(name, document), message)
    elif unknown.kind == "field" and (path := _field_resembled(unknown)):
        message = f"the guide names {name}, which is no field; did you mean `{path}`?"
        yield Finding(Problem.UNKNOWN_FIELD, document.file, _line_of(name, document), message)


def _line_of(name: str, document: Document) -> int:
    """The first on which it stands."""
    return document.first_line + _first_lines(document.text).get(name, 0)


@lru_cache(maxsize=1)
def _first_lines(text: str) -> dict[str, int]:
    """For each name in the text, counted from 0."""
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n")):
        for name in _NAME.findall(line):
            lines.setdefault(name, number)
    return lines


def _of_deprecations(catalog: Catalog) -> Iterator[Finding]:
    source = catalog.companions.deprecations_source
    if not source:
        return
    for ref, deprecation in catalog.deprecations.items():
        entry = ("deprecations", deprecation.entry)
        replacement = deprecation.replacement
        if replacement and not catalog.find(replacement):
            message = f'the replacement "{replacement}" of {ref} is no contract' + catalog.suggestion(replacement)
            yield source.finding(Problem.MISSING_REPLACEMENT, (*entry, "replacement"), message, ref)
        if not catalog.find(ref) and (meant := _id_meant(catalog, ref)):
            message = f'"{ref}" is deprecated, but is no contract; did you mean "{meant}"?'
            yield source.finding(Problem.UNKNOWN_CONTRACT, (*entry, "id"), message, ref)


def _is_later(version: str, other: str) -> bool:
    """By major, minor and patch alone, so that 1.2.0-rc.1 may have a note on 1.2.0."""
    return version_order(version)[:3] > version_order(other)[:3]


def _no_decision(catalog: Catalog, name: str) -> str:
    known = (decision.id for decision in catalog.decisions.values())
    return f"the decision {name} has no file" + did_you_mean(name, known)


def _looks_like_ours(catalog: Catalog, ref: str) -> bool:
    """`react@18` is a package, but `agents.rnu@1` and `order@3` are meant as contracts."""
    name, _, _ = ref.rpartition("@")
    return "." in name or catalog.find(name) is not None or _id_meant(catalog, name) is not None


def _id_meant(catalog: Catalog, name: str) -> str | None:
    return typo_of(name, (contract.id for contract in catalog.contracts))


def _field_meant(catalog: Catalog, node: Node, unknown: UnknownName) -> str | None:
    """A name that the schema has as a string, as in an enum, is meant as that string."""
    path = _field_resembled(unknown)
    if path and f'"{unknown.name}"'.encode() in catalog.registry.source(node.document).data:
        return None
    return path


def _field_resembled(unknown: UnknownName) -> str | None:
    """The path of the field of which the name is a typo, if it is one."""
    name = unknown.name
    if unknown.among is None or len(name) < _SHORTEST_TYPO:
        return None
    paths = unknown.among.spellings
    meant = typo_of(normalised(name), unknown.among.near_spellings(normalised(name)))
    if meant and _is_typo(name, meant):
        return paths[meant]
    return None


def _is_typo(word: str, meant: str) -> bool:
    """Rather than an environment variable (`HTTP_PROXY` for `httpProxy`), a plural, or another word."""
    if _letters(word) == _letters(meant) or word in ORDINARY:
        return False
    if "_" in word or "." in word:
        return True
    is_plural = word.rstrip("S") == meant.rstrip("S")
    return word[0] == meant[0] and not is_plural


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word))
