"""The `[references]` by which absolute addresses lead to files of the repository."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import urlsplit

from docgen.catalog.catalog import Catalog
from docgen.catalog.settings import Mirror


def mirrors_for(catalog: Catalog) -> tuple[Mirror, ...]:
    """For each address that leads nowhere, the file whose path ends most like it.

    The same file name alone proves little, so it counts only on a host that the schemas use for their own `$id`s,
    or where they have none.
    """
    names = dict.fromkeys(release.address.name for contract in catalog.listed for release in contract.releases)
    by_stem = defaultdict(list)
    for name in names:
        catalog.registry.link(name)
        by_stem[_segments(name)[-1]].append(name)
    documents = [catalog.registry.documents[name] for name in names if name in catalog.registry.documents]
    own_hosts = {_host(each.uri) for each in documents if each.uri != each.retrieval_uri}
    addresses = {reference.uri for each in documents for reference in each.references if reference.is_unresolved}
    found: dict[str, Mirror] = {}
    for address in sorted(addresses):
        if not _host(address) or any(address.startswith(prefix) for prefix in found):
            continue
        candidates = sorted(_candidates(address, by_stem.get(_segments(address)[-1], [])), reverse=True)
        if not candidates:
            continue
        shared, mirror = candidates[0]
        is_tied = len(candidates) > 1 and candidates[1][0] == shared
        is_credible = shared > 1 or not own_hosts or _host(address) in own_hosts
        if is_credible and not is_tied:
            found[mirror.prefix] = mirror
    return tuple(found.values())


def _candidates(address: str, names: list[str]) -> Iterator[tuple[int, Mirror]]:
    """Each with the number of segments at the end that the address and the file's path share."""
    for name in names:
        remote = _segments(address)
        local = _segments(name)
        shared = 0
        # The first three are the scheme, nothing, and the host.
        while local and len(remote) > 3 and local[-1] == remote[-1]:
            local.pop()
            remote.pop()
            shared += 1
        if shared:
            yield shared, Mirror("/".join(remote) + "/", "/".join(local) or ".")


def _segments(path: str) -> list[str]:
    """Less the extension, which addresses often leave out."""
    stem, extension = posixpath.splitext(path)
    if extension[1:].isalpha():
        path = stem.removesuffix(".schema")
    return path.split("/")


def _host(address: str) -> str:
    try:
        return urlsplit(address).netloc
    except ValueError:
        return ""
