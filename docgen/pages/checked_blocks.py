"""Validates the marked blocks of a Markdown file. Only one that gets the verdict that it claims is shown as checked."""

from docgen.catalog.contracts import Contract
from docgen.findings import Finding, InputError, Problem
from docgen.pages.markers import Marker, MarkerError, read_marker
from docgen.pages.publication import Publication
from docgen.pages.rejections import linked_reasons
from docgen.sources.source import Excerpt, parse_documents
from docgen.validation.engine import NoVerdictError
from docgen.validation.validator import Validator
from docgen.wording.addresses import contract_page
from docgen.wording.reasons import explain, reasons
from docgen.wording.text import Block, Checked, Link, Listing, Paragraph, Quote, Styled

_FAILED = Paragraph((Styled("strong", ("This example did not pass its check, and may be wrong.",)),))


class FencedBlock:
    """One block of a file, whose fence opens on `line`."""

    def __init__(self, site: Publication, listing: Listing, file: str, line: int) -> None:
        self._site = site
        self._listing = listing
        self._file = file
        self._line = line
        self._ref = ""

    def shown(self, info: str, findings: list[Finding]) -> Block:
        """As a page shows it. `info` is what follows the fence."""
        try:
            marker = read_marker(info)
            return self._checked(marker) if marker else self._listing
        except MarkerError as error:
            findings += self._error(str(error)).findings
        except InputError as error:
            findings += error.findings
        return Quote((_FAILED, self._listing))

    def _checked(self, marker: Marker) -> Block:
        """A block of a contract that has no page is validated too, but says nothing of that contract."""
        catalog = self._site.catalog
        self._ref = marker.contract
        contract = catalog.find(marker.contract)
        if contract is None and catalog.settings.only:
            # Its contract may be among those that were left out.
            return self._listing
        if contract is None:
            message = f'this block names "{marker.contract}", which is no contract'
            raise self._error(message + catalog.suggestion(marker.contract))
        self._ref = contract.ref
        validator = self._validator(contract)
        documents = self._documents(marker)
        for document in documents:
            self._prove(document, validator, marker)
        if not catalog.is_shown(contract):
            return self._listing
        link = Link((contract.ref,), contract_page(catalog, contract))
        if marker.is_valid:
            return Checked(self._listing, link, is_valid=True, reasons=())
        outline = self._site.outline(contract)
        found = []
        for document in documents:
            found += reasons(validator.errors(document.value), document.value, outline.policy)
        return Checked(self._listing, link, is_valid=False, reasons=linked_reasons(found, outline, self._site))

    def _validator(self, contract: Contract) -> Validator:
        try:
            validator = self._site.catalog.registry.validator(contract.address)
        except InputError:
            raise self._unproven("its schema has a fault") from None
        if unresolved := validator.schema.unresolved_references():
            raise self._unproven(f'it refers to "{unresolved[0].written}", which is outside the folder')
        return validator

    def _documents(self, marker: Marker) -> list[Excerpt]:
        """A block of YAML may hold several, and the marker speaks for each."""
        if not self._listing.code.strip():
            raise self._error("this block is empty")
        try:
            return parse_documents(f"block.{marker.language}", f"{self._listing.code}\n".encode())
        except InputError as error:
            fault = error.findings[0]
            message = f"this block is not {marker.language.upper()}: {fault.message} (line {self._line + fault.line})"
            raise self._error(message) from None

    def _prove(self, document: Excerpt, validator: Validator, marker: Marker) -> None:
        """Raises InputError unless the value gets the verdict that the marker claims."""
        try:
            is_accepted = validator.accepts(document.value)
            found = explain(validator, self._site.catalog, document.value) if marker.is_valid else []
        except NoVerdictError as error:
            raise self._unproven(str(error)) from None
        if is_accepted == marker.is_valid:
            return
        if is_accepted:
            raise self._error(f"{self._ref} accepts this block, which is marked as rejected")
        findings: list[Finding] = []
        for reason in found:
            line = self._line + document.lines.of((*document.start, *reason.instance_location))
            findings += self._error(f"{self._ref} rejects this block on line {line}: {reason.message}").findings
        raise InputError(*findings)

    def _unproven(self, why: str) -> InputError:
        return self._error(f"{self._ref} gives no verdict on this block: {why}", Problem.UNPROVEN_EXAMPLE)

    def _error(self, message: str, code: Problem = Problem.FALSE_EXAMPLE) -> InputError:
        return InputError(Finding(code, self._file, self._line, message, self._ref))
