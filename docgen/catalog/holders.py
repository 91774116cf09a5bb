"""Which contract a subschema is written in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from docgen.catalog.contracts import Address, Contract
from docgen.catalog.registry import Registry
from docgen.findings import InputError
from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.sources.folders import file_identity, join
from docgen.values import json_pointer, pointer_steps

_InFile = dict[tuple[str, ...], Contract]
"""The contracts of one file, by the steps of their pointers."""


class Holders:
    """A file may hold many contracts, and one may lie inside another. A subschema belongs to the innermost."""

    def __init__(self, root: str, contracts: list[Contract], is_published: Callable[[Contract], bool]) -> None:
        self._root = root
        self._is_published = is_published
        self._by_name: dict[str, _InFile] = defaultdict(dict)
        self._withheld_by_identity: dict[object, _InFile] = defaultdict(dict)
        self._identities: dict[str, object] = {}
        # Where two share an address, a current release wins over an earlier one, and a withheld contract over both.
        for contract in contracts:
            for release in contract.earlier:
                self.add(release.address, contract)
        for contract in sorted(contracts, key=is_published, reverse=True):
            self.add(contract.address, contract)

    def add(self, address: Address, contract: Contract) -> None:
        steps = tuple(pointer_steps(address.pointer))
        self._by_name[address.name][steps] = contract
        if not self._is_published(contract):
            self._withheld_by_identity[self._identity(address.name)][steps] = contract

    def holder(self, node: Node) -> Contract | None:
        return _innermost(self._by_name.get(node.document.name, {}), node)

    def withholder(self, node: Node) -> Contract | None:
        """Under whatever name its file was reached, such as a symbolic link."""
        return _innermost(self._withheld_in(node.document.name), node)

    def withholder_inside(self, node: Node) -> Contract | None:
        """A withheld contract that is a field or another part of the subschema, and no mere definition in it."""
        in_file = self._withheld_in(node.document.name)
        if not in_file:
            return None
        own = tuple(map(str, node.pointer))
        for steps, contract in in_file.items():
            if len(steps) > len(own) and steps[: len(own)] == own and steps[len(own)] in drafts.RULES:
                return contract
        return None

    def withholders_of(self, parts: Iterable[Node]) -> set[Contract]:
        """The withheld contracts that lie around any of the parts, or inside one."""
        found = set()
        for part in parts:
            own = tuple(map(str, part.pointer))
            for steps, contract in self._withheld_in(part.document.name).items():
                if steps[: len(own)] == own[: len(steps)]:
                    found.add(contract)
        return found

    def _withheld_in(self, name: str) -> _InFile:
        if not self._withheld_by_identity:
            return {}
        return self._withheld_by_identity.get(self._identity(name), {})

    def _identity(self, name: str) -> object:
        if name not in self._identities:
            self._identities[name] = file_identity(join(self._root, name))
        return self._identities[name]


def aliased_addresses(contract: Contract, registry: Registry, holders: Holders) -> Iterator[Address]:
    """`acct.yaml` for `Acct: {$ref: acct.yaml}`, and so on from there, as far as the next contract."""
    for release in contract.releases:
        try:
            node = registry.root_at(release.address)
        except InputError:
            continue
        registry.link(release.address.name)
        seen = set()
        while node and node not in seen and holders.holder(node) in (None, contract):
            seen.add(node)
            yield Address(node.document.name, json_pointer(node.pointer))
            node = _meant_by(node)


def _meant_by(node: Node) -> Node | None:
    """The one subschema that has all its rules: the target of a lone reference, or the member of a lone `allOf`."""
    rules = drafts.RULES.intersection(node.keywords).difference(drafts.REFERENCES)
    subschemas: list[Node | None] = [reference.target for reference in node.references]
    subschemas += node.keywords.get("allOf", ())
    return subschemas[0] if len(subschemas) == 1 and rules <= {"allOf"} else None


def _innermost(contracts: _InFile, node: Node) -> Contract | None:
    if not contracts:
        return None
    if len(contracts) == 1 and () in contracts:
        return contracts[()]
    steps = tuple(map(str, node.pointer))
    for length in range(len(steps), -1, -1):
        if steps[:length] in contracts:
            return contracts[steps[:length]]
    return None
