"""How the path of a field is spelt: `a.b`, `a[].b`, `a.*.b`, `a[0]`, `["a.b"]`."""

import json
import re
from collections.abc import Iterator
from enum import Enum
from functools import reduce

from docgen.values import Pointer, spell

_PLAIN_NAME = re.compile(r'[^\s.\[\]*"\x00-\x1f]+')
_STEP = re.compile(rf'(?P<plain>{_PLAIN_NAME.pattern})|\[(?P<quoted>"(?:[^"\\]|\\.)*")\]|\[(?P<index>\d*)\]|\*')


class Every(Enum):
    """A step to no one item or field."""

    ITEM = "[]"
    ENTRY = "*"


def field(path: str, name: str) -> str:
    if not (name.isidentifier() or _PLAIN_NAME.fullmatch(name)):
        return f"{path}[{spell(name)}]"
    return f"{path}.{name}" if path else name


def item(path: str, index: int | str = "") -> str:
    return f"{path}[{index}]"


def entry(path: str) -> str:
    return f"{path}.*" if path else "*"


def steps(path: str, outer: str) -> Iterator[str | int | Every]:
    """The names and indexes that lead on from the outer path to this one."""
    for match in _STEP.finditer(path, len(outer)):
        if match["quoted"]:
            yield json.loads(match["quoted"])
        elif match["index"]:
            yield int(match["index"])
        else:
            yield match["plain"] or Every(match[0])


def of_value(pointer: Pointer) -> str:
    return reduce(lambda path, step: item(path, step) if isinstance(step, int) else field(path, step), pointer, "")
