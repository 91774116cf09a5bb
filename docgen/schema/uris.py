"""The URIs of documents and of what they refer to."""

from urllib.parse import quote, urljoin, urlsplit

PROJECT_URI = "https://schemas.invalid/"
"""The base of a document that has no `$id`, so that no path of the machine is published."""


def of_name(name: str) -> str:
    # A validator would drop a `..` that leads above the base.
    return PROJECT_URI + quote(name.replace("../", "-/"), errors="replace")


def resolve(base: str, address: str) -> str:
    """The absolute URI for an `$id` or a reference, less its fragment."""
    if not address:
        return base
    address = quote(address, safe="%/:?@!$&'()*+,;=~[]")
    if "://" in address:
        return address
    try:
        return _joined(base, address)
    except ValueError:
        return address


def _joined(base: str, address: str) -> str:
    scheme, _, rest = base.partition(":")
    if not rest.startswith("/") or urlsplit(address).scheme:
        return urljoin(base, address)
    # `urljoin` joins only under the schemes that it knows.
    return scheme + urljoin(f"https:{rest}", address).removeprefix("https")


def as_fragment(text: str) -> str:
    return "#" + quote(text, safe="/$:@!&'()*+,;=")
