"""All the tables of one contract: its own, and one for each definition that is not expanded in place."""

from functools import cached_property

from docgen.schema.nodes import Node
from docgen.tables.layout import Layout
from docgen.tables.rows import Row, Table
from docgen.wording.addresses import Anchors
from docgen.wording.inlining import InliningPolicy, definition_anchor, name_of


class Outline:
    def __init__(self, policy: InliningPolicy) -> None:
        self.policy = policy
        self._layout = Layout(policy, Anchors())
        root = policy.root
        self.main = self._layout.table(root, "", "field", policy.own)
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
        if table := self.tables.get(node):
            return table.head
        heads = (table.head for table in (self.main, *self.definitions))
        return next((row for head in heads for row in (head, *head.descendants()) if node in row.shows), None)

    def _add_definitions(self) -> None:
        policy, first_rows = self.policy, dict[Node, Row]()
        own = policy.schema.definitions
        # Unused definitions come first, since they may expand others.
        spare = iter(sorted(own, key=lambda node: policy.uses[node] > 0))
        table: Table | None = self.main
        while table:
            for row in (table.head, *table.head.descendants()):
                first_rows |= {node: row for node in row.shows if node in own and node not in first_rows}
            node = self._next_linked() or next((node for node in spare if node not in first_rows), None)
            table = self._add_table(node) if node else None
        self.definitions.sort(key=lambda table: table.name.casefold())
        for node, row in first_rows.items():
            if node not in self.tables:
                row.aliases += (definition_anchor(node, policy.root),)

    def _next_linked(self) -> Node | None:
        while self.policy.wanted:
            if (node := self.policy.wanted.popleft()) not in self.tables:
                return node
        return None

    def _add_table(self, node: Node) -> Table:
        self.policy.linked.add(node)
        anchor = definition_anchor(node, self.policy.root)
        table = self.tables[node] = self._layout.table(node, name_of(node), anchor, self.policy.expanded)
        self.definitions.append(table)
        return table
