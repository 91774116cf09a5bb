"""What the preview adds to each page: a notice of errors, signs for when it is busy or has stopped, and the script."""

from collections.abc import Sequence

from docgen.findings import Finding
from docgen.render.html import escape
from docgen.spelling import counted

SCRIPT = ".docgen/reload.js"

_MOST_LISTED = 20
# Inline and complete, since the site's own styles may be replaced or broken.
_STYLE = """<style>
.docgen-notice { position: fixed; inset: auto 0 0; z-index: 1000; max-height: 45vh; margin: 0; padding: .6rem 1rem;
  overflow: auto; overflow-wrap: anywhere; background: #7f1d1d; color: #fff; font: 15px/1.5 system-ui, sans-serif; }
.docgen-notice summary { color: inherit; font-weight: 600; cursor: pointer; }
.docgen-notice li { font: 14px/1.5 ui-monospace, monospace; }
.docgen-stopped, .docgen-validating { background: #374151; }
.docgen-validating { inset: 4rem 1rem auto auto; padding: .3rem .8rem; border-radius: .5rem; pointer-events: none; }
@media print { .docgen-notice { display: none; } }
</style>"""
_STOPPED = (
    '<p class="docgen-notice docgen-stopped" role="status" hidden>'
    "The preview has stopped, so this page may be out of date. It reloads when docgen serve runs again.</p>"
)
_VALIDATING = (
    '<p class="docgen-notice docgen-validating" role="status" hidden>'
    "Still validating: other contracts may have errors.</p>"
)


def additions(edition: int, *, is_stand_in: bool) -> str:
    """For the end of every page. A stand-in shows findings in place of the real page."""
    stand_in = " data-stand-in" if is_stand_in else ""
    return f'{_STYLE}{_VALIDATING}{_STOPPED}<script src="/{SCRIPT}" data-edition="{edition}"{stand_in}></script>'


def notice(errors: Sequence[Finding], *, is_open: bool) -> str:
    """It can be folded to its heading, but never dismissed."""
    if not errors:
        return ""
    heading = f"The build would fail: {counted(len(errors), 'error')}"
    state = " open" if is_open else ""
    return f'<details class="docgen-notice"{state}><summary>{heading}</summary>{_listed(errors)}</details>'


def findings_page(errors: Sequence[Finding]) -> str:
    """For every address, while an error costs the whole site."""
    return f'<!doctype html><html lang="en"><title>Findings</title><h1>The build would fail</h1>{_listed(errors)}'


def _listed(errors: Sequence[Finding]) -> str:
    lines = [str(error) for error in errors[:_MOST_LISTED]]
    if len(errors) > _MOST_LISTED:
        lines.append(f"The terminal has {len(errors) - _MOST_LISTED} more.")
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>"
