"""The commands. Each imports what it needs, so that the quick ones start quickly."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, NoReturn

import click

from docgen.findings import InputError, UsageError, errors, fatal
from docgen.reporting import one_line, report, tally
from docgen.spelling import counted

if TYPE_CHECKING:
    from docgen.catalog.settings import Settings

_schemas = click.argument("schemas", required=False, type=click.Path())
_schemas_option = click.option("--schemas", type=click.Path(), help="The folder of schemas, if not the usual one.")
_output = click.option("-o", "--output", type=click.Path(), metavar="DIR", help="The site's folder.  [default: site]")
_site_formats = click.Choice(["html", "markdown"])


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="contract-docgen")
@click.pass_context
def main(context: click.Context) -> None:
    """Static docs for versioned JSON Schema contracts, with proven examples and proven changes.

    Exit status: 0 when all is well, 1 on findings, 2 on a wrong call.
    """
    sys.setrecursionlimit(10_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand != "serve":
        # A catalog is many small objects that live to the end; looking among them for garbage doubles the time.
        gc.set_threshold(700_000, 50, 1000)


@main.command()
@_schemas
@_output
@click.option("--keep-going", is_flag=True, help="Write the rest of the site even if some contracts have errors.")
@click.option("--format", "site_format", type=_site_formats, help="Write a site, or Markdown alone.  [default: html]")
def build(schemas: str | None, output: str | None, keep_going: bool, site_format: str | None) -> None:
    """Validate every fixture and write the site.

    SCHEMAS is a folder or one file. With any error, the site stays as it was.
    """
    from docgen.commands.build import build as run

    with _reported():
        settings = _settings(schemas, output, site_format)
        built = run(settings, keep_going=keep_going)
    report(built.findings)
    if not built.is_written:
        advice = "" if fatal(built.findings) else " `--keep-going` writes the rest of the site."
        _end(f"{tally(built.findings)}. Nothing was written.{advice}", failed=True)
    ids = {contract.id for contract in built.published}
    majors = f" ({len(built.published)} major versions)" if len(built.published) > len(ids) else ""
    message = f"Built {counted(len(ids), 'contract')}{majors} in {settings.output}"
    if built.withheld:
        message += f", and withheld {built.withheld} as not public"
    message += f": {counted(built.files_changed, 'file')} changed."
    if built.passed_over:
        message += f" Passed over {counted(built.passed_over, 'file')}; `docgen list` says why."
    if errors(built.findings):
        _end(f"{tally(built.findings)}. {message}", failed=True)
    _end(message)


@main.command("list")
@_schemas
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
def list_(schemas: str | None, style: str) -> None:
    """Show each release that was found with its fixtures, and each file that was passed over."""
    from docgen.commands import listing

    with _reported(style):
        found = listing.listing(_settings(schemas))
    click.echo(listing.as_json(found) if style == "json" else listing.as_text(found))
    # Standard output holds the list alone.
    with redirect_stdout(sys.stderr):
        report(found.findings)
    _end(f"Found {listing.totals(found)}.", failed=bool(errors(found.findings)))


@main.command()
@_schemas
@_output
@click.option("--against", metavar="GIT_REF", help="Also hold each change since this ref to its contract's promise.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", show_default=True)
@click.option("--site-format", type=_site_formats, help="The --format that the folder is built with.")
def check(
    schemas: str | None, output: str | None, against: str | None, strict: bool, style: str, site_format: str | None
) -> None:
    """Check that the site, the prose, the schemas and the fixtures agree. Writes nothing."""
    from docgen.commands.check import check as run

    with _reported(style):
        findings = run(_settings(schemas, output, site_format), against)
    report(findings, style)
    _end(f"{tally(findings)}." if findings else "All is well.", failed=bool(findings if strict else errors(findings)))


@main.command()
@click.argument("contract")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@_schemas_option
def validate(contract: str, files: tuple[str, ...], schemas: str | None) -> None:
    """Validate JSON, JSON Lines, YAML or TOML files against CONTRACT, such as agents.step@1.

    Each document of a file gets its own verdict. A FILE of - is JSON on standard input.
    """
    from docgen.commands.validate import validate as run

    with _reported():
        verdicts = run(contract, files, schemas)
    report(verdicts.findings)
    _end(verdicts.summary, failed=bool(verdicts.findings))


@main.command()
@click.argument("old")
@click.argument("new")
@click.option("--format", "style", type=click.Choice(["text", "markdown", "json"]), default="text", show_default=True)
def diff(old: str, new: str, style: str) -> None:
    """Name each change from OLD to NEW, and prove it compatible or show a value that it breaks.

    OLD and NEW are two files, or each a folder or a git ref.
    """
    from docgen.commands.diff import differences
    from docgen.commands.diff_report import STYLES

    with _reported():
        found = differences(_settings(None), old, new)
    click.echo("\n".join(STYLES[style](found)))
    _exit(failed=any(each.verdict != "compatible" for each in found))


@main.command()
@_schemas
def history(schemas: str | None) -> None:
    """Save each earlier catalog version found in git as a file. Overwrites nothing."""
    from docgen.commands.history import save_history

    with _reported():
        saved, findings = save_history(_settings(schemas))
    for file in saved:
        click.echo(one_line(file))
    report(findings)
    _end(f"Saved {counted(len(saved), 'earlier release')}.", failed=bool(findings))


@main.command()
@_schemas
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8000, or any free one]")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@click.option("--open", "opens", is_flag=True, help="Open the site in a browser.")
def serve(schemas: str | None, port: int | None, host: str, opens: bool) -> None:
    """Preview the site, and reload it whenever a file changes. Writes nothing."""
    from docgen.preview.server import serve as run

    with _reported():
        run(schemas, host, port, opens)


@main.command()
def init() -> None:
    """Write settings for the schemas that are here, or else a starter catalog. Overwrites nothing."""
    from docgen.commands.init import init as run

    with _reported():
        outcome = run(_settings(None))
    click.echo("\n".join(outcome.lines))
    if outcome.findings:
        report(outcome.findings)
        _end(f"{tally(outcome.findings)}. Next: mend what is named above, then run `docgen build`.", failed=True)
    _end("Next: `docgen serve` to look at it, or `docgen build` to write the site.")


def _settings(schemas: str | None, output: str | None = None, site_format: str | None = None) -> "Settings":
    from docgen.catalog.settings_file import settings_for
    from docgen.sources.folders import shown

    settings = settings_for(schemas)
    if site_format:
        settings = settings._replace(format=site_format)
    return settings._replace(output=shown(output)) if output else settings


@contextmanager
def _reported(style: str = "text") -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        click.echo(f"Error: {one_line(str(error))}", err=True)
        sys.exit(2)
    except InputError as error:
        report(error.findings, style)
        sys.exit(1)


def _end(message: str, failed: bool = False) -> NoReturn:
    click.echo(one_line(message), err=True)
    _exit(failed=failed)


def _exit(*, failed: bool) -> NoReturn:
    # Otherwise Python would look through the whole catalog for garbage on its way out.
    gc.freeze()
    sys.exit(int(failed))
