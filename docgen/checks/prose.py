"""Prose and catalog entries that name what is not there."""

from collections.abc import Iterator

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import version_order
from docgen.catalog.decisions import decision_number
from docgen.findings import Finding, Problem
from docgen.pages.contract import Composer
from docgen.pages.mentions import Unknown
from docgen.pages.site import Site
from docgen.spelling import did_you_mean, slip_of

_SHORTEST_SLIP = 5
_COMMON_WORDS = frozenset({"DELETE", "HTTPS", "OPTIONAL", "OPTIONS", "PATCH", "REQUIRED", "SHALL", "SHOULD", "TRACE"})


def of_contract(composer: Composer) -> Iterator[Finding]:
    contract = composer.proof.contract
    registry = composer.site.catalog.registry
    for node, version in composer.notes:
        if contract.version and version_order(version)[:3] > version_order(contract.version)[:3]:
            message = f'"Since {version}" is later than {contract.version}, the version of {contract.ref}'
            yield registry.finding(
                Problem.FUTURE_NOTE, node, "description", f"{message}; correct one of them", contract.ref
            )
    for node, unknown in composer.unknown:
        if fault := _fault(composer.site.catalog, unknown, registry.source(node.document).data):
            yield registry.finding(fault[0], node, "description", fault[1], contract.ref)


def _fault(catalog: Catalog, unknown: Unknown, schema: bytes) -> tuple[Problem, str] | None:
    kind, name, fields = unknown
    if kind == "decision" and decision_number(name) not in catalog.decisions:
        return Problem.MISSING_DECISION, _no_decision(catalog, name)
    if kind == "contract" and _looks_like_ours(catalog, name):
        return Problem.UNKNOWN_CONTRACT, f'the description names "{name}", which is no contract' + catalog.suggestion(
            name
        )
    if kind == "field" and fields and len(name) >= _SHORTEST_SLIP and f'"{name}"'.encode() not in schema:
        known = fields.spellings()
        meant = slip_of(name.replace("[]", ""), known)
        if meant and _is_slip(name, meant):
            return (
                Problem.UNKNOWN_FIELD,
                f"the description names {name}, which is no field; did you mean `{known[meant]}`?",
            )
    return None


def _looks_like_ours(catalog: Catalog, ref: str) -> bool:
    """`react@18` is a package, but `agents.rnu@1` and `order@3` are meant as contracts."""
    name = ref.rpartition("@")[0]
    return (
        "." in name
        or catalog.find(name) is not None
        or slip_of(name, (each.id for each in catalog.contracts)) is not None
    )


def _is_slip(word: str, meant: str) -> bool:
    """Rather than an environment variable (`HTTP_PROXY` for `httpProxy`), a plural, or another word."""
    if _letters(word) == _letters(meant) or word in _COMMON_WORDS:
        return False
    return "_" in word or "." in word or (word[0] == meant[0] and word.rstrip("S") != meant.rstrip("S"))


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word))


def _no_decision(catalog: Catalog, name: str) -> str:
    known = (decision.id for decision in catalog.decisions.values())
    return f"the decision {name} has no file" + did_you_mean(name, known)


def of_catalog(site: Site) -> Iterator[Finding]:
    catalog = site.catalog
    for contract in catalog.contracts:
        for name in contract.decisions:
            if decision_number(name) not in catalog.decisions:
                yield catalog.finding(Problem.MISSING_DECISION, contract, "adr", _no_decision(catalog, name))
    source = catalog.deprecations_source
    for ref, (replacement, *_, entry) in catalog.deprecations.items() if source and not site.settings.only else ():
        if source and replacement and not catalog.find(replacement):
            message = f'the replacement "{replacement}" of {ref} is no contract' + catalog.suggestion(replacement)
            yield source.finding(Problem.MISSING_REPLACEMENT, ("deprecations", entry, "replacement"), message, ref)
        if source and not catalog.find(ref) and (meant := slip_of(ref, (each.id for each in catalog.contracts))):
            message = f'"{ref}" is deprecated, but is no contract; did you mean "{meant}"?'
            yield source.finding(Problem.UNKNOWN_CONTRACT, ("deprecations", entry, "id"), message, ref)
