"""The check of each format, which is the same in every draft.

jsonschema-rs knows a format only from the draft that defined it, and departs from the RFCs for a few.
"""

from collections.abc import Callable
from functools import cache, partial

import jsonschema_rs

from docgen.schema.drafts import Draft
from docgen.schema.enforcement import FORMATS

_BARE_ADDRESS = jsonschema_rs.EmailOptions(allow_display_text=False)


def has_format(name: str, text: str) -> bool:
    if name == "hostname":
        return _is_hostname(text)
    if name in ("email", "idn-email"):
        return _is_email(name, text)
    return _built_in(name, Draft.V2020).is_valid(text)


def _is_hostname(text: str) -> bool:
    """RFC 1123 allows `my--bucket`. Only a label that starts with `xn--` is held to the rules of IDNA."""
    if not _built_in("hostname", Draft.V4).is_valid(text):
        return False
    encoded = [label for label in text.split(".") if label.lower().startswith("xn--")]
    return not encoded or _built_in("hostname", Draft.V2020).is_valid(".".join(encoded))


def _is_email(name: str, text: str) -> bool:
    if text.endswith(">"):
        # Even with no display name, `<ops@a.example>` is no bare address.
        return False
    local_part, at, domain = text.rpartition("@")
    if at and _is_hostname(domain):
        # The built-in check would hold the domain to its own idea of a host name.
        text = f"{local_part}@{domain.replace('--', '00')}"
    return _built_in(name, Draft.V2020).is_valid(text)


@cache
def _built_in(name: str, draft: Draft) -> jsonschema_rs.Validator:
    schema = {"$schema": draft.uri, "format": name}
    return jsonschema_rs.validator_for(schema, offline=True, validate_formats=True, email_options=_BARE_ADDRESS)


_SOUND_IN_EVERY_DRAFT = {"date", "date-time", "ipv4", "ipv6", "regex", "time", "uri"}
OVERRIDES: dict[str, Callable[[str], bool]] = {
    name: partial(has_format, name) for name in sorted(FORMATS - _SOUND_IN_EVERY_DRAFT)
}
"""For the `formats` option of jsonschema-rs."""
