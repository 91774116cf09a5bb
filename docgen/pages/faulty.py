"""The page of a contract whose schema cannot be used: its findings, in place of its fields."""

from typing import NamedTuple

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract
from docgen.pages.fixtures import FaultyContract
from docgen.wording.addresses import contract_page, slug
from docgen.wording.text import Code, Text


class FaultyPage(NamedTuple):
    contract: Contract
    slug: str
    address: str
    findings: tuple[Text, ...]


def faulty_page(catalog: Catalog, faulty: FaultyContract) -> FaultyPage:
    contract = faulty.contract
    findings: list[Text] = []
    if catalog.withholds_anything:
        # A finding quotes what it found, and suggests names from the files around.
        findings.append(("The findings are in the log of the build, since they may quote a withheld contract.",))
    else:
        folder = catalog.files.path("")
        for fault in dict.fromkeys(faulty.faults):
            place = f"{fault.file.removeprefix(folder)}:{fault.line}"
            findings.append((Code(place), ": ", fault.message))
    return FaultyPage(contract, slug(catalog, contract), contract_page(catalog, contract), tuple(findings))
