"""Whether a fixture is rejected for the fields that its caption names, and not by accident."""

import re

from docgen.wording.reasons import Reason
from docgen.wording.text import Code

_INDEX = re.compile(r"\[\d*\]")
_ABOUT_SEVERAL_FIELDS = ("anyOf", "oneOf", "not")


def accident(because: tuple[str, ...], reasons: list[Reason]) -> str:
    """How the reasons part from `because`; empty if each is about one of those fields, and each field has a reason."""
    for reason in reasons:
        if not any(_is_about(reason, field) for field in because):
            return f"it is rejected for another field: {reason.message}"
    for field in because:
        if not any(_is_about(reason, field) for reason in reasons):
            return f"nothing is wrong with `{field}`."
    return ""


def _is_about(reason: Reason, field: str) -> bool:
    paths = [reason.path]
    if reason.evaluation_path[-1].keyword in _ABOUT_SEVERAL_FIELDS:
        paths += [span.text for span in reason.said if isinstance(span, Code)]
    return any(_is_path_of(path, field) for path in paths)


def _is_path_of(path: str, field: str) -> bool:
    """`lines[0].quantity` may be called that, or `lines[].quantity`, `lines.quantity` or `quantity`."""
    names_an_index = re.search(r"\[\d", field) is not None
    if not names_an_index:
        path = _INDEX.sub("", path)
        field = _INDEX.sub("", field)
    return f".{path}".endswith(f".{field}")
