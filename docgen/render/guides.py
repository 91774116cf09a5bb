"""The HTML pages of the guides."""

from collections.abc import Callable, Iterator

from docgen.pages.site import Site
from docgen.pages.summary import prose_blurb
from docgen.wording.text import Block, Paragraph, Prose

_File = tuple[str, bytes]


def guide_context(site: Site) -> dict[str, object]:
    """For every template: `base.html` and `sitemap.xml` read `guides`, and `index.html` reads `opening`."""
    return {"guides": site.guides, "opening": site.opening}


def guide_files(site: Site, render: Callable[..., _File]) -> Iterator[_File]:
    """The images, a page for each guide, and the page that lists them.

    `render(template, here, **context)` makes the file at `here`, and adds `guide_context` to the context. A guide
    links only to the list and to the guides on either side of it, so that no page grows with their number.
    """
    yield from site.images.items()
    if not site.guides:
        return
    in_order = [None, *site.guides, None]
    for previous, guide, following in zip(in_order, site.guides, in_order[2:], strict=False):
        yield render("guide.html", guide.address, guide=guide, previous=previous, following=following)
    blurbs = {guide.address: _blurb(guide.body) for guide in site.guides}
    yield render("guides.html", "guides/index", blurbs=blurbs)


def _blurb(body: Prose) -> str:
    return prose_blurb(tuple(filter(_says_something, body)))


def _says_something(block: Block) -> bool:
    """Whether it is a paragraph with words of its own, and no row of badges or piece of HTML."""
    if not isinstance(block, Paragraph):
        return False
    words = "".join(span for span in block.text if isinstance(span, str)).strip()
    return words != "" and not words.startswith("<")
