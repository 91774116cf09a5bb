"""How the path of a field is spelt: `a.b`, `a[].b`, `a.*.b`, `a[0]`, `["a.b"]`."""

import re
from functools import reduce

from docgen.values import Pointer, spell

_PLAIN_NAME = re.compile(r'[^\s.\[\]*"\x00-\x1f]+')


def field(path: str, name: str) -> str:
    if not (name.isidentifier() or _PLAIN_NAME.fullmatch(name)):
        return f"{path}[{spell(name)}]"
    return f"{path}.{name}" if path else name


def item(path: str, index: int | str = "") -> str:
    return f"{path}[{index}]"


def entry(path: str) -> str:
    return f"{path}.*" if path else "*"


def is_within(path: str, outer: str) -> bool:
    """Whether it is the outer path, which is not the root's, or goes on from it."""
    return path == outer or path.startswith((f"{outer}.", f"{outer}["))


def of_value(pointer: Pointer) -> str:
    return reduce(lambda path, step: item(path, step) if isinstance(step, int) else field(path, step), pointer, "")
