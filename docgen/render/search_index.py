"""The search index. It is a script, because a page that is opened from a file cannot fetch JSON."""

from collections.abc import Iterator, Mapping

from docgen.pages.model import Summary
from docgen.pages.site import Site
from docgen.pages.summary import prose_record
from docgen.wording.addresses import decision_page


def search_index(site: Site, summaries: Mapping[str, Summary]) -> bytes:
    """Each page has a line of its own, so that one edit gives a small diff."""
    lines = "".join([f"{record},\n" for record in _records(site, summaries)])
    without_markup = lines.replace("<", "\\u003c")
    return f"window.docgenIndex = [\n{without_markup}];\n".encode()


def _records(site: Site, summaries: Mapping[str, Summary]) -> Iterator[str]:
    """The majors of an id come together, newest first, which is how search knows them for one."""
    for majors in site.majors.values():
        for contract in reversed(majors):
            if summary := summaries.get(contract.ref):
                yield summary.search
    for decision in site.decisions.values():
        body = site.decision_bodies[decision.id]
        yield prose_record("decision", decision_page(decision), decision.id, decision.title, body)
    for guide in site.guides:
        yield prose_record("guide", guide.address, guide.title, "", guide.body)
    if site.opening:
        yield prose_record("guide", "index", site.settings.title, "", site.opening)
