"""Finds the field that a description means by an upper-case name, such as `OWNER.ID`."""

from functools import cached_property
from os.path import commonprefix

from docgen.tables.outline import Outline
from docgen.tables.rows import Row


def normalised(path: str) -> str:
    """`TAGS.NAME` for `tags[].name`: a description may leave out the brackets."""
    return path.upper().replace("[]", "")


def _less_a_letter(word: str) -> list[str]:
    """The word itself too."""
    return [word[:index] + word[index + 1 :] for index in range(len(word) + 1)]


class FieldNames:
    """The fields of one page, by the names that descriptions use for them."""

    def __init__(self, outline: Outline) -> None:
        self.page = outline.policy.page
        self._outline = outline

    def find(self, name: str, near: Row | None) -> Row | None:
        """The field whose path ends with the name.

        Of several, it is the one inside `near`, or else beside it, or else beside the closest row around it, or else
        the least deep. So in the description of `owner.kind`, `ID` means `owner.id` rather than `id`.
        """
        path = normalised(name)
        last_name = path.rpartition(".")[2]
        namesakes = self._by_name.get(last_name, ())
        candidates = [row for row in namesakes if f".{normalised(row.path)}".endswith(f".{path}")]
        if len(candidates) < 2:
            return next(iter(candidates), None)
        start = near or self._outline.main.head
        for enclosing in self._outwards_from(start):
            children = [row for row in candidates if self._parents[row] is enclosing]
            if children:
                # A value that is an object or an array of them holds both `a.id` and `a[].id`.
                return max(children, key=lambda row: len(commonprefix([row.path, start.path])))  # noqa: RUF071
        return min(candidates, key=lambda row: row.depth)

    def is_close(self, row: Row, near: Row | None) -> bool:
        """Whether it is a field of `near`, or of a value around `near`. A variant's fields count as the value's own."""
        holder = self._parents[row]
        around = self._outwards_from(near or self._outline.main.head)
        while holder.label and holder not in around:
            holder = self._parents[holder]
        return holder in around

    @cached_property
    def rows(self) -> list[Row]:
        """Of all tables, their heads included."""
        rows = [self._outline.main.head, *self._outline.rows]
        for table in self._outline.definitions:
            rows += table.head_and_rows()
        return rows

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The path of each field, by its normalised name and by its normalised path. The first field of a name wins."""
        spellings = {}
        for rows in reversed(self._by_name.values()):
            for row in reversed(rows):
                spellings[normalised(row.name or "")] = row.path
                spellings[normalised(row.path)] = row.path
        return spellings

    def near_spellings(self, name: str) -> list[str]:
        """Those that the name may be a typo of: words one edit apart are equal once each may lose a letter."""
        found: list[str] = []
        for key in _less_a_letter(name):
            found += self._by_fewer_letters.get(key, ())
        return found

    @cached_property
    def _by_fewer_letters(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for spelling in self.spellings:
            for key in _less_a_letter(spelling):
                index.setdefault(key, []).append(spelling)
        return index

    def _outwards_from(self, row: Row) -> list[Row]:
        rows = [row]
        while row in self._parents:
            row = self._parents[row]
            rows.append(row)
        return rows

    @cached_property
    def _by_name(self) -> dict[str, list[Row]]:
        by_name: dict[str, list[Row]] = {}
        for row in self.rows:
            if row.name and row.path and not row.label:
                by_name.setdefault(row.name.upper(), []).append(row)
        return by_name

    @cached_property
    def _parents(self) -> dict[Row, Row]:
        parents = {}
        pending = [table.head for table in (self._outline.main, *self._outline.definitions)]
        while pending:
            parent = pending.pop()
            for row in parent.rows:
                parents[row] = parent
            pending += parent.rows
        return parents
