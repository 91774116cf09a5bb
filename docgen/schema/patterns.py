"""Whether a text matches an ECMA-262 pattern, as the validator sees it."""

from functools import lru_cache

import jsonschema_rs


def matches(pattern: str, text: str) -> bool:
    """A pattern that does not compile matches nothing."""
    compiled = _compiled(pattern)
    return compiled is not None and compiled.is_valid(text)


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> jsonschema_rs.Validator | None:
    try:
        return jsonschema_rs.Draft202012Validator({"pattern": pattern}, offline=True)
    except jsonschema_rs.ValidationError:
        return None
