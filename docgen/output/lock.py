"""Keeps two builds from writing one folder at once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout

from docgen.catalog.settings import Settings
from docgen.findings import Finding, InputError, Problem
from docgen.output.folder import OutputFolder, foreign_file
from docgen.output.inputs import refuse_harmful_output
from docgen.reporting import one_line
from docgen.sources.folders import SITE_RECORDS, is_within, join


@contextmanager
def locked_output(settings: Settings) -> Iterator[OutputFolder]:
    """The output folder, once no other build is at work in it. Raises InputError if the disk refuses.

    The lock is the operating system's, so it ends with its process: a file that a killed build left stops nobody.
    """
    refuse_harmful_output(settings)
    site = settings.output
    records = Path(site, SITE_RECORDS)
    if not is_within(str(records), site):
        raise InputError(foreign_file(join(site, SITE_RECORDS)))
    new_folders = [folder for folder in (records, *records.parents) if not folder.exists()]
    try:
        with _lock(records / "lock", site):
            yield OutputFolder(settings)
    except OSError as error:
        message = f"cannot write the site: {error.strerror}; once that is mended, build again"
        raise InputError(Finding(Problem.UNWRITABLE, site, 1, message)) from None
    finally:
        # Only empty ones go, so a build that wrote nothing leaves nothing.
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def _lock(file: Path, site: str) -> Iterator[None]:
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        click.echo(one_line(f"Waiting for another build that is writing {site}."), err=True)
        lock.acquire()
    try:
        yield
    finally:
        # Removed while it is held, so that a waiting build locks a new file. On Windows, releasing removes it.
        with suppress(OSError):
            file.unlink()
        lock.release()
