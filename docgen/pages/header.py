"""The title, the facts and the notices at the head of a contract's page."""

from docgen.catalog.contracts import Contract, Deprecation
from docgen.pages.model import Fact, Notice, NoticeKind
from docgen.pages.site import Site
from docgen.schema.nodes import Node
from docgen.tables import cells
from docgen.wording.addresses import contract_page, decision_page
from docgen.wording.inlining import InliningPolicy
from docgen.wording.keywords import discriminator
from docgen.wording.text import Code, Link, SiteFile, Span, Text, codes, series


def title(policy: InliningPolicy) -> str:
    for node in policy.roots:
        if words := node.keywords.get("title"):
            return " ".join(words.split())
    return ""


def described(policy: InliningPolicy) -> Node:
    """The subschema whose description opens the page: the root, or what it refers to if it is only a reference."""
    return next(filter(cells.description, policy.roots), policy.root)


def facts(site: Site, contract: Contract, root: Node) -> list[Fact]:
    stated = {
        "Version": contract.version,
        "Owner": contract.owner,
        "Visibility": contract.visibility,
        "Status": contract.status,
        "Compatibility": contract.compatibility,
    }
    found = [Fact(label, (words,)) for label, words in stated.items() if words]
    if contract.decisions:
        decisions = [_decision(site, name) for name in contract.decisions]
        found.append(Fact("Decision", series(decisions)))
    if contract.api_use.operations:
        found.append(Fact("Used in", codes(contract.api_use.operations)))
    if words := discriminator(root.keywords.get("discriminator")):
        found.append(Fact("Discriminator", words))
    schema_name = root.keywords.get(root.resource.draft.id_keyword) or str(contract.address)
    schema_file = SiteFile((Code(schema_name),), f"{contract_page(site.catalog, contract)}.json")
    found.append(Fact("Schema", (schema_file,)))
    return found


def _decision(site: Site, name: str) -> Text:
    if decision := site.decision(name):
        return (Link((name,), decision_page(decision)),)
    return (name,)


def notices(site: Site, contract: Contract) -> list[Notice]:
    found = []
    status = contract.status.lower()
    if status == "retired":
        found.append(Notice(NoticeKind.RETIRED, ("This contract is no longer in use.",)))

    if deprecation := site.catalog.deprecation(contract):
        found.append(Notice(NoticeKind.DEPRECATED, _terms(site, deprecation)))
    elif status == "deprecated":
        found.append(Notice(NoticeKind.DEPRECATED, ("Do not build anything new on this contract.",)))

    *earlier, newest = site.majors.get(contract.id, [contract])
    if contract in earlier:
        found.append(Notice(NoticeKind.OLDER, ("The newest is ", site.mention(newest.ref), ".")))
    elif contract is newest and earlier:
        links = [(link,) for link in site.links(reversed(earlier))]
        found.append(Notice(NoticeKind.EARLIER, (*series(links), ".")))
    return found


def _terms(site: Site, deprecation: Deprecation) -> Text:
    spans: list[Span] = []
    if deprecation.since:
        spans.append(f"Since {deprecation.since}. ")
    if deprecation.remove_after:
        spans.append(f"It may be removed after {deprecation.remove_after}. ")
    if deprecation.replacement:
        spans += ("Use ", site.mention(deprecation.replacement), " instead. ")
    if deprecation.reason:
        reason = " ".join(deprecation.reason.split())
        spans.append(f"Reason: {reason}")
    return tuple(spans)
