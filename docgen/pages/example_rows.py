"""Finds the row that describes each key of an example."""

from docgen.schema import patterns
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node
from docgen.schema.unions import constants
from docgen.tables.outline import Outline
from docgen.tables.rows import Row
from docgen.values import Json


class ValueRows:
    """The rows of a page that may describe the parts of one value: the children of its row.

    They include the rows of the definitions that it refers to, and those of its variants and conditions. Where several
    variants have a field of one name, the variant that the value fits best gives the row. A caller walks down a value
    with `of_object`, `under` and `of_item`. A value that another page describes has no rows here.
    """

    def __init__(self, outline: Outline, head: Row) -> None:
        self._outline = outline
        self._known: dict[Row, ValueRows] = {}
        self._subschemas: list[Node] = []
        self._named: dict[str, Row] = {}
        self._unnamed: dict[Node | None, Row] = {}
        """The rows of positions and of map values, by the subschemas that they show."""
        self._cases: list[Row] = []
        """Variants and conditions."""
        for holder in _holders(outline, head):
            self._subschemas += holder.shows
            for row in holder.rows:
                if row.label:
                    self._cases.append(row)
                elif row.name is None:
                    self._unnamed.update(dict.fromkeys(row.shows, row))
                else:
                    self._named.setdefault(row.name, row)

    def under(self, row: Row) -> "ValueRows":
        """For the value that the row describes."""
        if row not in self._known:
            self._known[row] = ValueRows(self._outline, row)
        return self._known[row]

    def of_item(self, index: int) -> "ValueRows":
        """Items share the row of their array, unless a position has one of its own."""
        for node in self._subschemas:
            positions = node.keywords.get("prefixItems", ())
            item = positions[index] if index < len(positions) else node.keywords.get("items")
            if row := self._unnamed.get(item):
                return self.under(row)
        return self

    def of_object(self, value: dict[str, Json], seen: dict[Row, dict[str, Row]] | None = None) -> dict[str, Row]:
        """The rows by key. `seen` has the answer of each variant so far, since unions may share and contain others."""
        found = self._named
        if self._cases:
            found = self._of_cases(value, seen or {}) | found
        if self._unnamed:
            entries = {key: self._entry(key) for key in value if key not in found}
            found = found | {key: row for key, row in entries.items() if row}
        return found

    def _of_cases(self, value: dict[str, Json], seen: dict[Row, dict[str, Row]]) -> dict[str, Row]:
        for case in self._cases:
            if case not in seen:
                seen[case] = {}
                rows = self.under(case).of_object(value, seen)
                seen[case] = {key: rows[key] for key in value if key in rows}
        candidates = [seen[case] for case in self._cases]
        found: dict[str, Row] = {}
        for rows in sorted(candidates, key=lambda rows: _fit(rows, value), reverse=True):
            found = rows | found
        return found

    def _entry(self, key: str) -> Row | None:
        """The row of the map's values that covers a key with no row of its own."""
        for node in self._subschemas:
            for pattern, subschema in node.keywords.get("patternProperties", {}).items():
                if patterns.matches(pattern, key):
                    return self._unnamed.get(subschema)
            if row := self._unnamed.get(node.keywords.get("additionalProperties")):
                return row
        return None


def _holders(outline: Outline, row: Row) -> list[Row]:
    """The row, and the heads of the definitions that it leads to."""
    holders = [row]
    for holder in holders:
        for node in holder.shows:
            for reference in node.references:
                table = reference.target and outline.tables.get(reference.target)
                if table and table.head not in holders:
                    holders.append(table.head)
    return holders


def _fit(rows: dict[str, Row], value: dict[str, Json]) -> tuple[int, int]:
    """A variant fits better the fewer of its constants the value contradicts, and then the more keys it knows."""
    contradictions = sum(_excludes(row, value[key]) for key, row in rows.items())
    return -contradictions, len(rows)


def _excludes(row: Row, value: Json) -> bool:
    allowed = constants(MergedSchema(row.shows[:1]))
    return allowed is not None and value not in allowed
