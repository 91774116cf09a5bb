"""All the tables of one contract: its own, and one for each definition that is not expanded in place."""

from functools import cached_property

from docgen.schema import drafts
from docgen.schema.nodes import Node
from docgen.tables.layout import TableLayout
from docgen.tables.rows import Row, Table
from docgen.wording.inlining import InliningPolicy, definition_anchor, name_of


class Outline:
    """Laying out a table may link to definitions, and each of those then gets a table, until none is wanted."""

    def __init__(self, policy: InliningPolicy) -> None:
        self.policy = policy
        self._layout = TableLayout(policy)
        self.main = self._layout.table(policy.root, "", "field", policy.own)
        self.main.head.aliases = tuple(definition_anchor(node, policy.root) for node in policy.roots[1:])
        self.tables: dict[Node, Table] = dict.fromkeys(policy.roots, self.main)
        """By the subschema that each one shows."""
        self.definitions: list[Table] = []
        if policy.schema.definitions or policy.linked:
            self._add_definitions()

    @cached_property
    def rows(self) -> list[Row]:
        """The listed rows of the main table."""
        return list(self.main.head.descendants())

    def row_of(self, node: Node) -> Row | None:
        """The head of the subschema's own table, or else the first row that shows it."""
        if node in self.tables:
            return self.tables[node].head
        for table in (self.main, *self.definitions):
            for row in table.head_and_rows():
                if node in row.shows:
                    return row
        return None

    def _add_definitions(self) -> None:
        """Each definition gets an anchor: at a table of its own, or else at the first row that expands it."""
        first_rows: dict[Node, Row] = {}
        self._record_first_rows(self.main, first_rows)
        self._add_linked_tables(first_rows)
        # Unused definitions come first, since they may expand others.
        for node in sorted(self.policy.schema.definitions, key=lambda node: self.policy.uses[node] > 0):
            if node not in first_rows and (self.policy.uses[node] or not _is_group(node)):
                self._record_first_rows(self._add_table(node), first_rows)
                self._add_linked_tables(first_rows)
        self.definitions.sort(key=lambda table: table.name.casefold())
        for node, row in first_rows.items():
            if node not in self.tables:
                row.aliases += (definition_anchor(node, self.policy.root),)

    def _add_linked_tables(self, first_rows: dict[Node, Row]) -> None:
        while self.policy.wanted:
            node = self.policy.wanted.popleft()
            if node not in self.tables:
                self._record_first_rows(self._add_table(node), first_rows)

    def _record_first_rows(self, table: Table, first_rows: dict[Node, Row]) -> None:
        definitions = self.policy.schema.definitions
        for row in table.head_and_rows():
            for node in row.shows:
                if node in definitions:
                    first_rows.setdefault(node, row)

    def _add_table(self, node: Node) -> Table:
        self.policy.linked.add(node)
        anchor = definition_anchor(node, self.policy.root)
        table = self._layout.table(node, name_of(node), anchor, self.policy.expanded)
        self.tables[node] = table
        self.definitions.append(table)
        return table


def _is_group(definition: Node) -> bool:
    """Whether it is only a folder for other definitions, as `kinds` is in `#/definitions/kinds/words`."""
    if not definition.accepts_anything or "description" in definition.keywords:
        return False
    members = [written for key, written in definition.keywords.items() if key not in drafts.ANNOTATIONS]
    return bool(members) and all(isinstance(written, dict) for written in members)
