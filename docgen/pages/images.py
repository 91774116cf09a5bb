"""The images that guides and decisions show. A page loads nothing but the site's own files, so each is copied."""

import os
import re
from urllib.parse import unquote
from zlib import crc32

from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError, Problem
from docgen.sources.folders import is_within, shown
from docgen.sources.source import read_bytes

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
_ON_THE_WEB = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_UNFIT_FOR_PLACE = re.compile(r"[^A-Za-z0-9_./@-]+|(?<=/)\.")
"""Sphinx finds no image whose address needs an escape, and MkDocs leaves out a folder such as `.github`."""


def project_folder(settings: Settings) -> str:
    """That of the settings, unless the schemas lie elsewhere."""
    return settings.folder if is_within(settings.root, settings.folder) else settings.root


def file_meant(settings: Settings, address: str, written_in: str) -> str:
    """The file that an address in a Markdown file names, as on GitHub. Empty if it is on the web, or only an anchor."""
    path = unquote(address.partition("#")[0].partition("?")[0])
    if not path or _ON_THE_WEB.match(address) or "\0" in path:
        return ""
    folder = project_folder(settings) if path.startswith("/") else os.path.dirname(written_in)
    return shown(os.path.join(folder, path.lstrip("/")))


class Images:
    """Gives each image a place on the site, and keeps its bytes."""

    def __init__(self, settings: Settings) -> None:
        self._project = project_folder(settings)
        self.published: dict[str, bytes] = {}
        """By their paths from the root of the site."""
        self.files: set[str] = set()
        """Every file that was asked for, be it there or not."""
        self._places: dict[str, str] = {}
        self._taken: set[str] = set()
        """The places in lower case, since some file systems tell no two apart by case."""

    def publish(self, file: str, guides_folder: str, written_in: str, line: int) -> str:
        """Its path on the site: beside the guides if it is in their folder, or else under `images/`.

        Raises InputError.
        """
        if file in self._places:
            return self._places[file]
        if why_not := self._objection(file):
            raise InputError(Finding(Problem.OUTSIDE_REFERENCE, written_in, line, why_not))
        self.files.add(file)
        if not os.path.isfile(file):
            raise InputError(Finding(Problem.BAD_REFERENCE, written_in, line, f"there is no image {file}"))
        place = self._place(file, guides_folder)
        self.published[place] = read_bytes(file)
        self._places[file] = place
        self._taken.add(place.casefold())
        return place

    def _objection(self, file: str) -> str:
        """Empty if the file may be published. Its real name counts too, since a symbolic link can lead anywhere."""
        if not is_within(file, self._project) or _path_from(self._project, file).startswith("../"):
            return f"the image {file} is outside the project, so it is not shown; put a copy in the project"
        names = (file, os.path.realpath(file))
        if not all(name.lower().endswith(IMAGE_SUFFIXES) for name in names):
            return f"{file} is not shown, because an image must be one of {', '.join(IMAGE_SUFFIXES)}"
        return ""

    def _place(self, file: str, guides_folder: str) -> str:
        """A name that had to change, or is taken, gets a mark of the file's own path, so that no two share a place."""
        in_project = _path_from(self._project, file)
        wanted = f"images/{in_project}"
        if guides_folder:
            in_guides = _path_from(guides_folder, file)
            if not in_guides.startswith("../"):
                wanted = f"guides/{in_guides}"
        place = _UNFIT_FOR_PLACE.sub("-", wanted)
        if place == wanted and place.casefold() not in self._taken:
            return place
        stem, suffix = os.path.splitext(place)
        mark = crc32(os.fsencode(in_project))
        return f"{stem}-{mark:08x}{suffix}"


def _path_from(folder: str, file: str) -> str:
    return shown(os.path.relpath(file, folder))
