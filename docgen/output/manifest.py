"""The record of which files in a site are ours. It is sorted paths with no hashes, so that branches merge."""

from collections.abc import Iterable
from pathlib import Path

from docgen.render.renderer import NO_JEKYLL
from docgen.sources.folders import SITE_RECORDS

MANIFEST = f"{SITE_RECORDS}/files"

_HEADER = "# The files that docgen wrote here, and may replace or remove. Format 1.\n"
_COMMENTS_AND_CONFLICT_MARKS = ("#", "<<<<<<<", "=======", ">>>>>>>", "|||||||")
_UNSAFE_CHARACTERS = frozenset("\\:\0")


def read_manifest(site: str) -> set[str]:
    """It may come from a merge, or from anyone who can commit, so only plain paths inside the site count."""
    path = Path(site, MANIFEST)
    if not path.is_file():
        return set()
    lines = path.read_text("utf-8-sig", "replace").split("\n")
    return set(filter(_is_plain_path, lines))


def record_files(names: Iterable[str]) -> dict[str, str]:
    """The text of the manifest, and of the file that tells git how to merge it."""
    return {
        f"{SITE_RECORDS}/.gitattributes": "files merge=union\n",
        MANIFEST: _HEADER + "\n".join(sorted(names)) + "\n",
    }


def _is_plain_path(line: str) -> bool:
    if line.startswith(_COMMENTS_AND_CONFLICT_MARKS) or not _UNSAFE_CHARACTERS.isdisjoint(line):
        return False
    return line == NO_JEKYLL or all(part and not part.startswith(".") for part in line.split("/"))
