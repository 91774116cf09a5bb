"""Which examples stand on their contract's HTML page, and which get pages of their own."""

from typing import NamedTuple

from docgen.pages.example_rows import ValueRows
from docgen.pages.model import Example, Page
from docgen.render import json_text
from docgen.wording.addresses import Anchors

_MOST = 8
"""Of the valid examples that stay, and again of the rejected ones."""
_LARGE = 4_000
"""The characters of compact JSON above which an example leaves."""
_HUGE = 30_000
"""Up to this size, the smallest valid example stays all the same, so that one can stand beside the fields."""


class ExampleLayout(NamedTuple):
    """Where the examples of one contract go."""

    own_pages: dict[str, str]
    """By the anchor of each example that has a page of its own, that page's address."""
    rows: ValueRows

    def rows_apart(self, example: Example) -> ValueRows | None:
        """On the page of a huge example keys are no links, which would make it several times as large."""
        return self.rows if _size(example) <= _HUGE else None


def lay_out_examples(page: Page) -> ExampleLayout:
    valid = [example for example in page.examples if example.is_valid]
    rejected = [example for example in page.examples if not example.is_valid]
    staying = (_first_small(valid) or _smallest(valid)) + _first_small(rejected)
    staying_anchors = {example.anchor for example in staying}

    # Some file systems take two names that differ only in case for one.
    names = Anchors()
    own_pages = {}
    for example in page.examples:
        if example.anchor not in staying_anchors:
            own_pages[example.anchor] = f"examples/{page.slug}/{names.claim(example.anchor.lower())}"
    return ExampleLayout(own_pages, ValueRows(page.outline, page.outline.main.head))


def _first_small(examples: list[Example]) -> list[Example]:
    return [example for example in examples if _size(example) <= _LARGE][:_MOST]


def _smallest(examples: list[Example]) -> list[Example]:
    return [example for example in sorted(examples, key=_size)[:1] if _size(example) <= _HUGE]


def _size(example: Example) -> int:
    return len(json_text.compact(example.value))
