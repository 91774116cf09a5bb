"""The facts and the notices at the head of a contract's page."""

from collections.abc import Iterator

from docgen.catalog.contracts import Contract, Deprecation
from docgen.pages.model import Notice
from docgen.pages.site import Site
from docgen.schema.nodes import Node
from docgen.wording.addresses import contract_page, decision_page
from docgen.wording.text import Code, Link, SiteFile, Span, Text, series


def facts(site: Site, contract: Contract, root: Node) -> Iterator[tuple[str, Text]]:
    for label in ("Version", "Owner", "Visibility", "Status", "Compatibility"):
        if fact := getattr(contract, label.lower()):
            yield label, (fact,)
    if contract.decisions:
        yield "Decision", series([(_decision(site, name),) for name in contract.decisions])
    own_id = root.keywords.get(root.resource.draft.id_keyword)
    yield (
        "Schema",
        (SiteFile((Code(own_id or str(contract.address)),), f"{contract_page(site.catalog, contract)}.json"),),
    )


def _decision(site: Site, name: str) -> Span:
    return Link((name,), decision_page(decision)) if (decision := site.decision(name)) else name


def notices(site: Site, contract: Contract) -> Iterator[Notice]:
    if contract.status.lower() == "retired":
        yield Notice("Retired", ("This contract is no longer in use.",))
    if deprecation := site.catalog.deprecation(contract):
        yield Notice("Deprecated", tuple(_terms(site, deprecation)))
    elif contract.status.lower() == "deprecated":
        yield Notice("Deprecated", ("Do not build anything new on this contract.",))
    *earlier, newest = site.majors.get(contract.id, [contract])
    if contract in earlier:
        yield Notice("Older major", ("The newest is ", site.mention(newest.ref), "."))
    elif contract is newest and earlier:
        yield Notice("Earlier majors", (*series([(link,) for link in site.links(earlier[::-1])]), "."))


def _terms(site: Site, deprecation: Deprecation) -> Iterator[Span]:
    if deprecation.since:
        yield f"Since {deprecation.since}. "
    if deprecation.remove_after:
        yield f"It may be removed after {deprecation.remove_after}. "
    if deprecation.replacement:
        yield from ("Use ", site.mention(deprecation.replacement), " instead. ")
    if deprecation.reason:
        yield f"Reason: {' '.join(deprecation.reason.split())}"
