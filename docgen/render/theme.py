"""The templates: ours, under the user's own."""

import os
import traceback
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import jinja2

from docgen import values
from docgen.catalog.settings import Settings
from docgen.catalog.tree import visible_files
from docgen.findings import Finding, InputError, Problem
from docgen.render import html, inline, json_text, markdown
from docgen.render.environment import Environment
from docgen.sources.folders import join, shown
from docgen.sources.source import read_bytes

OURS = str(files("docgen.templates"))
_SCRIPT = "assets/docgen.js"
_SCRIPT_PARTS = (
    "dom",
    "lazy",
    "copy",
    "tree",
    "matching",
    "controls",
    "cells",
    "fields",
    "examples",
    "changes",
    "lists",
    "outline",
    "history",
)
"""The script is joined from `assets/docgen.<part>.js`. Each part may use what those before it declare."""

_FILTERS = {
    "column_classes": html.column_classes,
    "href": inline.href,
    "html": html.text,
    "html_bullets": html.bullets,
    "html_example": html.example,
    "html_path": html.path,
    "html_prose": html.prose,
    "json": json_text.indented,
    "md": markdown.line,
    "md_anchor": markdown.anchor,
    "md_cell": markdown.cell,
    "md_code": markdown.code,
    "md_escape": markdown.escape,
    "md_fence": markdown.fenced,
    "md_name": markdown.name_cell,
    "md_prose": markdown.prose,
    "md_prose_cell": markdown.prose_cell,
    "url_path": inline.url_path,
}


class Theme:
    """A template or an asset of the user's overrides ours of the same name, and reaches ours as `default/<name>`."""

    def __init__(self, settings: Settings) -> None:
        """Raises InputError."""
        self._settings = settings
        if settings.templates and not os.path.isdir(settings.templates):
            message = f'templates is "{settings.templates}", which is no folder'
            raise InputError(Finding(Problem.BAD_SETTING, settings.file, 1, message))
        self._folders = [settings.templates, OURS] if settings.templates else [OURS]
        ours_by_prefix = jinja2.PrefixLoader({"default": jinja2.FileSystemLoader(OURS)})
        first_of_its_name = jinja2.FileSystemLoader(self._folders, "utf-8-sig")
        self._environment = Environment(jinja2.ChoiceLoader([ours_by_prefix, first_of_its_name]))
        self._environment.filters.update(_FILTERS)
        self._environment.globals["site"] = settings
        self._from_settings: dict[str, jinja2.Template] = {}

    def render(self, name: str, **context: Any) -> str:
        """Raises InputError if a template of the user's fails."""
        try:
            return self._environment.get_template(name).render(context)
        except Exception as error:
            if not self._settings.templates:
                raise
            raise InputError(_template_finding(error, self._settings.templates)) from None

    def render_setting(self, source: str, **context: Any) -> str:
        """A template that is written in the settings. Raises InputError."""
        try:
            if source not in self._from_settings:
                self._from_settings[source] = self._environment.from_string(source)
            return self._from_settings[source].render(context)
        except Exception as error:
            message = f"in the snippet {values.quote(source)}: {_complaint(error)}"
            raise InputError(Finding(Problem.BAD_TEMPLATE, self._settings.file, 1, message)) from None

    def assets(self) -> Iterator[tuple[str, bytes]]:
        """The files under `assets/`, as they are but for the parts of our script. Raises InputError."""
        findings: list[Finding] = []
        found = {}
        for folder in reversed(self._folders):
            for name in visible_files(folder, "assets", findings):
                found[name] = join(folder, name)
        if findings:
            raise InputError(*findings)
        assets = {name: read_bytes(file) for name, file in found.items()}
        parts = [assets.pop(f"assets/docgen.{part}.js") for part in _SCRIPT_PARTS]
        assets.setdefault(_SCRIPT, _joined(parts))
        return iter(assets.items())


def _joined(parts: list[bytes]) -> bytes:
    """Scripts as one, since a page that is opened from a file cannot import modules."""
    return b'(() => {\n"use strict";\n\n' + b"\n".join(parts) + b"})();\n"


def _template_finding(error: Exception, folder: str) -> Finding:
    """At the innermost line of the user's templates that the error passed through, or else at their folder."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = shown(frame.filename)
        if file.startswith(f"{folder}/"):
            return Finding(Problem.BAD_TEMPLATE, file, frame.lineno or 1, _complaint(error))
    return Finding(Problem.BAD_TEMPLATE, folder, 1, _complaint(error))


def _complaint(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template {error.name}"
    if isinstance(error, jinja2.TemplateError):
        return error.message or ""
    return f"{type(error).__name__}: {error}"
