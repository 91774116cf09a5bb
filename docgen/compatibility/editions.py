"""One release of a contract in one state of a catalog, and what can be told of two such without comparing them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import Contract, Release
from docgen.catalog.versions import Order, version_order
from docgen.compatibility.old_fixtures import valid_fixtures, values_in
from docgen.compatibility.verdict import Outcome, compare
from docgen.compatibility.version import Version
from docgen.findings import Finding, InputError
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Node
from docgen.sources.folders import is_under
from docgen.values import Json, spell

Text = tuple[bytes, Draft]


@dataclass
class Texts:
    """All that a schema is made of, by where it is written. Two schemas with equal texts mean the same."""

    own: list[Text]
    unlisted: list[Text]
    """In other files that are no contracts."""
    of_others: dict[str, list[Text]]
    """By `id@major`."""

    def __len__(self) -> int:
        return len(self.own) + len(self.unlisted) + sum(map(len, self.of_others.values()))

    def has_own_edits(self, old: "Texts") -> bool:
        """Whether any text differs that no other contract answers for."""
        return self.own != old.own or self.unlisted != old.unlisted

    def edited_others(self, old: "Texts") -> set[str]:
        refs = self.of_others.keys() | old.of_others.keys()
        return {ref for ref in refs if self.of_others.get(ref) != old.of_others.get(ref)}


@dataclass(eq=False)
class Edition:
    """A release as one catalog has it. Release 1.2.0 in the base and in the work tree are two editions."""

    catalog: Catalog
    contract: Contract
    release: Release
    outcomes: dict["Edition", Outcome] = field(default_factory=dict, init=False)
    """By the older edition that it was compared with."""

    @classmethod
    def all_of(cls, catalog: Catalog, contract: Contract) -> list["Edition"]:
        """Oldest first."""
        return [cls(catalog, contract, release) for release in contract.releases]

    @property
    def is_current(self) -> bool:
        return self.release.address == self.contract.address

    @property
    def order(self) -> tuple[bool, Order | tuple[()]]:
        """A release with no full version is the current one."""
        if self.release.version:
            return False, version_order(self.release.version)
        return True, ()

    @property
    def file(self) -> str:
        return self.catalog.files.path(self.release.address.name)

    def lies_in(self, path: str) -> bool:
        """Whether it is in that file or folder, which is named from the catalog's root. The root itself is empty."""
        return not path or is_under(self.release.address.name, path)

    def as_contract(self) -> Contract:
        """The contract, as if this were its current release."""
        return replace(self.contract, version=self.release.version, address=self.release.address, earlier=())

    @cached_property
    def faults(self) -> tuple[Finding, ...]:
        """Why its schema cannot be read. The members below are only for an edition that has none."""
        try:
            self.catalog.registry.schema(self.release.address)
        except InputError as error:
            return error.findings
        return ()

    @cached_property
    def version(self) -> Version:
        """Raises InputError."""
        return Version(self.catalog, self.release.address)

    @cached_property
    def texts(self) -> Texts:
        texts = Texts([], [], defaultdict(list))
        schema = self.catalog.registry.schema(self.release.address)
        for part in schema.parts:
            holder = self.catalog.holder(part)
            if holder and holder.ref != self.contract.ref and part is not schema.root:
                texts.of_others[holder.ref].append(self._text(part))
            elif part.document is schema.root.document:
                texts.own.append(self._text(part))
            else:
                texts.unlisted.append(self._text(part))
        return texts

    def valid_values(self) -> Iterator[Json]:
        return values_in(valid_fixtures(self.catalog.fixtures(self.contract, []), self.release))

    def _text(self, part: Node) -> Text:
        """With its draft, which a setting can change."""
        if part.pointer:
            data = spell(part.written).encode(errors="surrogatepass")
        else:
            data = self.catalog.registry.source(part.document).data.replace(b"\r\n", b"\n")
        return data, part.resource.draft


def compare_once(old: Edition, new: Edition, promise: str) -> Outcome:
    """Raises InputError."""
    if old not in new.outcomes:
        new.outcomes[old] = compare(old.version, new.version, promise, old.valid_values())
    return new.outcomes[old]
