"""The geometry of the picture of a contract's neighbours."""

from typing import NamedTuple

from docgen.wording.text import Link, plain

_MOST = 6
"""The boxes in a column."""
_PITCH = 36
"""The pixels from the middle of one box to that of the next."""
_LABEL_LENGTH = 27


class Box(NamedTuple):
    """A contract in the picture. `y` is the height of its middle."""

    label: str
    page: str
    """Empty if the box is no link."""
    y: int


class Picture(NamedTuple):
    """Three columns: the contracts that use this one, this one, and those that it uses."""

    height: int
    centre: Box
    users: list[Box]
    used: list[Box]


def picture(name: str, users: list[Link], used: list[Link]) -> Picture:
    height = _PITCH * min(_MOST, max(len(users), len(used)))
    return Picture(height, Box(_short(name), "", height // 2), _column(users, height), _column(used, height))


def _column(links: list[Link], height: int) -> list[Box]:
    count = min(_MOST, len(links))
    top = (height - _PITCH * (count - 1)) // 2
    boxes = []
    for index, link in enumerate(links[:count]):
        boxes.append(Box(_short(plain(link.label)), link.page, top + _PITCH * index))
    if len(links) > count:
        boxes[-1] = Box(f"and {len(links) - count + 1} more", "", boxes[-1].y)
    return boxes


def _short(label: str) -> str:
    return label if len(label) <= _LABEL_LENGTH else "…" + label[1 - _LABEL_LENGTH :]
