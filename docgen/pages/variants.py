"""Tells the variants of a union from the other labelled rows, which are conditions."""

from collections.abc import Iterable
from itertools import product

from docgen.schema.drafts import UNIONS
from docgen.tables.rows import Row


def _variants_under(row: Row) -> list[list[Row]]:
    """For each union that the row shows, the rows that head its variants."""
    labelled = [each for each in row.rows if each.label]
    if not labelled:
        return []
    found = []
    for node, keyword in product(row.shows, UNIONS):
        branches = set(node.keywords.get(keyword, ()))
        variants = [each for each in labelled if not branches.isdisjoint(each.shows)]
        if variants:
            found.append(variants)
    return found


def union_numbers(rows: Iterable[Row]) -> dict[str, int]:
    """By the anchor of each variant under the rows, which union of its parent it belongs to, from 1."""
    numbers: dict[str, int] = {}
    for row in rows:
        if not row.rows:
            continue
        for number, variants in enumerate(_variants_under(row), 1):
            for variant in variants:
                numbers.setdefault(variant.anchor, number)
    return numbers
