"""The files that look like schemas or fixtures and lie beside the `[[contracts]]` patterns, but match none."""

import posixpath
import re
from collections.abc import Collection, Iterator

from docgen.catalog.api.descriptions import is_description
from docgen.catalog.catalog import Catalog
from docgen.catalog.contracts import PassedOver
from docgen.catalog.recognition import is_data
from docgen.catalog.settings import SETTINGS_FILES
from docgen.catalog.tree import schema_tree
from docgen.findings import InputError
from docgen.sources.folders import shown
from docgen.sources.source import FIXTURE_SUFFIXES

_SIGN_OF_SCHEMA = re.compile(
    rb"json-schema\.org|properties|\$defs|definitions|openapi|asyncapi|swagger|type\W{1,5}(?:object|array|string)"
)


def unmatched_files(catalog: Catalog, fixtures: Collection[str]) -> Iterator[PassedOver]:
    """`fixtures` are the files that were found as such."""
    if not catalog.settings.contracts or catalog.settings.only:
        return
    files = catalog.files
    fixture_names = {shown(file.removeprefix(f"{files.root}/")) for file in fixtures}
    known = fixture_names.union(catalog.passed_over, catalog.matched, catalog.needed_files(), SETTINGS_FILES)
    tree = schema_tree(catalog.settings, [])
    for folder in set(map(posixpath.dirname, fixture_names)):
        for name, is_folder in tree.children(folder):
            if not is_folder and name not in known and name.lower().endswith(FIXTURE_SUFFIXES):
                known.add(name)
                yield PassedOver(files.path(name), "it lies among fixtures, but no pattern matches it")
    for name in catalog.names:
        if name not in known and _looks_like_a_schema(catalog, name):
            yield PassedOver(files.path(name), "it looks like a schema, but no pattern matches it")


def _looks_like_a_schema(catalog: Catalog, name: str) -> bool:
    """Searching the bytes first spares parsing most data."""
    try:
        if not _SIGN_OF_SCHEMA.search(catalog.files.data(name)):
            return False
        value = catalog.files.source(name).value
    except InputError:
        return False
    return is_description(value) or not is_data(value)
