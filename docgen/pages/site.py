"""All that is published: the contracts, and what is written about them."""

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.findings import Finding
from docgen.pages.guides import Guide, Writings
from docgen.pages.publication import Publication
from docgen.wording.text import Prose


class Site(Publication):
    """Making one also reads the guides and the decisions, and validates the blocks that are marked in them."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(catalog)
        self.writings = Writings(self)

    @property
    def findings(self) -> list[Finding]:
        """All that is wrong, but for the faults of single contracts."""
        return self.catalog_findings + self.writings.findings

    @property
    def guides(self) -> list[Guide]:
        return self.writings.guides

    @property
    def opening(self) -> Prose:
        """What `index.md` among the guides says, for the home page."""
        return self.writings.opening

    @property
    def decision_bodies(self) -> dict[str, Prose]:
        """By the id of each decision."""
        return self.writings.decision_bodies

    @property
    def images(self) -> dict[str, bytes]:
        """Those of the guides, the opening and the published decisions, by their paths from the root of the site."""
        return self.writings.images.published

    def take_edit(self, name: str) -> list[Contract]:
        contracts = super().take_edit(name)
        if contracts:
            self.writings = Writings(self)
        return contracts
