"""The geometry of the picture of a contract's neighbours."""

from typing import NamedTuple

from docgen.wording.text import Link, plain

_MOST = 6
_PITCH = 36
_LABEL_LENGTH = 27


class Box(NamedTuple):
    label: str
    page: str
    y: int


class Picture(NamedTuple):
    height: int
    centre: Box
    users: list[Box]
    used: list[Box]


def picture(name: str, users: list[Link], used: list[Link]) -> Picture:
    height = _PITCH * min(_MOST, max(len(users), len(used)))
    return Picture(height, Box(_short(name), "", height // 2), _column(users, height), _column(used, height))


def _column(links: list[Link], height: int) -> list[Box]:
    boxes = [(_short(plain(link.label)), link.page) for link in links[:_MOST]]
    if len(links) > _MOST:
        boxes[-1] = (f"and {len(links) - _MOST + 1} more", "")
    top = (height - _PITCH * (len(boxes) - 1)) // 2
    return [Box(label, page, top + _PITCH * index) for index, (label, page) in enumerate(boxes)]


def _short(label: str) -> str:
    return label if len(label) <= _LABEL_LENGTH else "…" + label[1 - _LABEL_LENGTH :]
