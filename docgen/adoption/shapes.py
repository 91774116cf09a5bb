"""A schema's path, taken apart into the texts that name it and the frame around them."""

import re
from typing import NamedTuple

from docgen.adoption import words
from docgen.catalog.versions import IN_PATH

VERSION = "{version}"
SLOT = "{}"

_ENDING = re.compile(r"(?:(?<=.)[-_.](?:json[-_]?)?schema)?(?:\.[A-Za-z]\w*)?$", re.IGNORECASE)
_VERSION_IN_NAME = re.compile(rf"(?<![^-_.])(?:{IN_PATH})(?![^-_.])")
_AROUND_VERSION = re.compile(r"([-_.]?[vV]?\{version\}[-_.]?)")


class Shape(NamedTuple):
    """`schemas/shop/order-1.2.json` has the frame `schemas/{}/{}-{version}`, the texts `shop` and `order`,
    the version `1.2` and the ending `.json`."""

    path: str
    frame: str
    texts: tuple[str, ...]
    version: str
    ending: str


def shape_of(path: str) -> Shape:
    *folders, name = path.split("/")
    stem = stem_of(name)
    segments, version = _with_version_marked([*folders, stem])
    frame = []
    texts = []
    for index, segment in enumerate(segments):
        if index < len(folders) and words.is_folder_of_schemas(segment):
            frame.append(segment)
            continue
        pieces = _AROUND_VERSION.split(segment)
        for place in range(0, len(pieces), 2):
            if pieces[place]:
                texts.append(pieces[place])
                pieces[place] = SLOT
        frame.append("".join(pieces))
    return Shape(path, "/".join(frame), tuple(texts), version, name.removeprefix(stem))


def stem_of(file_name: str) -> str:
    """`order` for `order.schema.json`."""
    return _ENDING.sub("", file_name, count=1)


def version_in(name: str) -> re.Match[str] | None:
    """Where the name of a folder, or that of a file less its ending, holds a version.

    A bare number counts only alone or after a dot, so `utf-8` has none. Nor is `404` one.
    """
    for found in _VERSION_IN_NAME.finditer(name):
        if not found[0].isdigit():
            return found
        stands_apart = found[0] == name or name[: found.start()].endswith(".")
        if stands_apart and len(found[0]) != 3:
            return found
    return None


def _with_version_marked(segments: list[str]) -> tuple[list[str], str]:
    """The last version in a path is the file's. It may be there more than once, as in `v1.2/order-1.2`."""
    found = {index: match for index, segment in enumerate(segments) if (match := version_in(segment))}
    if not found:
        return segments, ""
    number = found[max(found)][0].lstrip("vV")
    same = {index: match for index, match in found.items() if match[0].lstrip("vV") == number}
    is_spelt_alike = len({match[0] for match in same.values()}) == 1
    marked = list(segments)
    for index, match in same.items():
        start = match.start() if is_spelt_alike else match.end() - len(number)
        marked[index] = segments[index][:start] + VERSION + segments[index][match.end() :]
    return marked, number
