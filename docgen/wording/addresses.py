"""Where things are on the site: pages, and anchors within them."""

import re

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.catalog.decisions import Decision

_UNSAFE = re.compile(r"[^\w-]")


def slug(catalog: Catalog, contract: Contract) -> str:
    """The newest major goes by its id, and an older one by `id@major`."""
    return contract.id if catalog.find(contract.id) is contract else contract.ref


def contract_page(catalog: Catalog, contract: Contract) -> str:
    return f"contracts/{slug(catalog, contract)}"


def decision_page(decision: Decision) -> str:
    return f"adr/{decision.id}"


def exact(name: str) -> str:
    """A part of an anchor that no other name shares, so that it holds whatever fields come and go."""
    if name.isidentifier():
        return name
    escaped = _UNSAFE.sub(lambda unsafe: f"~{ord(unsafe[0]):02x}", name)
    return escaped or "~"


def readable(words: str) -> str:
    return "-".join(re.findall(r"\w+", words))[:48]


class Anchors:
    """Hands out the anchors of one page, each once."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """The anchor as it is wanted, or with a number if it is taken."""
        uses = self._uses.get(wanted, 0) + 1
        self._uses[wanted] = uses
        return wanted if uses == 1 else f"{wanted},{uses}"
