"""The valid fixtures of a release, which are tried as witnesses against the next."""

from collections.abc import Iterator
from contextlib import suppress

from docgen.catalog.contracts import Release
from docgen.catalog.fixtures import Fixture
from docgen.findings import InputError
from docgen.sources.source import read_documents
from docgen.values import Json


def valid_fixtures(fixtures: list[Fixture], release: Release) -> tuple[str, ...]:
    """Their files."""
    return tuple(fixture.file for fixture in fixtures if fixture.is_valid and fixture.release == release)


def values_in(files: tuple[str, ...]) -> Iterator[Json]:
    """A file may hold several. One that cannot be read is the build's to report."""
    for file in files:
        with suppress(InputError):
            yield from (document.value for document in read_documents(file))
