"""Validates the marked blocks of a Markdown file. Only one that gets the verdict that it claims is shown as checked."""

from functools import lru_cache
from typing import NamedTuple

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


class Fence(NamedTuple):
    """A fenced block, which opens on `line`."""

    listing: Listing
    info: str
    """What follows the opening fence."""
    file: str
    line: int


class _FalseBlockError(Exception):
    """With a message for each thing that is wrong."""


class BlockChecker:
    """Adds the faults of each block to `findings`."""

    def __init__(self, site: Publication, findings: list[Finding]) -> None:
        self._site = site
        self._findings = findings
        self._compiled = lru_cache(maxsize=64)(site.catalog.registry.validator)

    def shown(self, fence: Fence) -> Block:
        """As a page shows it."""
        catalog = self._site.catalog
        try:
            marker = read_marker(fence.info)
        except MarkerError as error:
            return self._failed(fence, Problem.FALSE_EXAMPLE, "", str(error))
        if marker is None:
            return fence.listing
        contract = catalog.find(marker.contract)
        if contract is None and catalog.settings.only:
            # Its contract may be among those that were left out.
            return fence.listing
        if contract is None:
            hint = catalog.suggestion(marker.contract)
            message = f'this block names "{marker.contract}", which is no contract{hint}'
            return self._failed(fence, Problem.FALSE_EXAMPLE, marker.contract, message)
        try:
            return self._checked(fence, marker, contract)
        except _FalseBlockError as error:
            return self._failed(fence, Problem.FALSE_EXAMPLE, contract.ref, *error.args)
        except NoVerdictError as error:
            message = f"{contract.ref} gives no verdict on this block: {error}"
            return self._failed(fence, Problem.UNPROVEN_EXAMPLE, contract.ref, message)

    def _failed(self, fence: Fence, code: Problem, ref: str, *messages: str) -> Block:
        self._findings += [Finding(code, fence.file, fence.line, message, ref) for message in messages]
        return Quote((_FAILED, fence.listing))

    def _checked(self, fence: Fence, marker: Marker, contract: Contract) -> Block:
        """A block of a contract that has no page is validated too, but says nothing of that contract."""
        catalog = self._site.catalog
        validator = self._validator(contract)
        documents = _documents(fence, marker)
        for document in documents:
            is_accepted = validator.accepts(document.value)
            if is_accepted and not marker.is_valid:
                raise _FalseBlockError(f"{contract.ref} accepts this block, which is marked as rejected")
            if marker.is_valid and not is_accepted:
                raise _FalseBlockError(*self._rejections(fence, document, validator, contract))
        if not catalog.is_shown(contract):
            return fence.listing
        link = Link((contract.ref,), contract_page(catalog, contract))
        if marker.is_valid:
            return Checked(fence.listing, link, is_valid=True, reasons=())
        outline = self._site.outline(contract)
        found = []
        for document in documents:
            found += reasons(validator.errors(document.value), document.value, outline.policy)
        return Checked(fence.listing, link, is_valid=False, reasons=linked_reasons(found, outline, self._site))

    def _validator(self, contract: Contract) -> Validator:
        """Raises NoVerdictError."""
        try:
            validator = self._compiled(contract.address)
        except InputError:
            raise NoVerdictError("its schema has a fault") from None
        if unresolved := validator.schema.unresolved_references():
            raise NoVerdictError(f'it refers to "{unresolved[0].written}", which is outside the folder')
        return validator

    def _rejections(self, fence: Fence, document: Excerpt, validator: Validator, contract: Contract) -> list[str]:
        messages = []
        for reason in explain(validator, self._site.catalog, document.value):
            line = fence.line + document.lines.of((*document.start, *reason.instance_location))
            messages.append(f"{contract.ref} rejects this block on line {line}: {reason.message}")
        return messages


def _documents(fence: Fence, marker: Marker) -> list[Excerpt]:
    """A block of YAML may hold several, and the marker speaks for each."""
    code = fence.listing.code
    if not code.strip():
        raise _FalseBlockError("this block is empty")
    try:
        return parse_documents(f"block.{marker.language}", f"{code}\n".encode())
    except InputError as error:
        fault = error.findings[0]
        message = f"this block is not {marker.language.upper()}: {fault.message} (line {fence.line + fault.line})"
        raise _FalseBlockError(message) from None
