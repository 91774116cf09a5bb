"""Reads earlier states of the project from git, without touching the work tree."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from docgen.findings import InputError, UsageError
from docgen.reading.folders import shown
from docgen.reading.settings import SETTINGS_FILES, Settings, read_settings
from docgen.reading.sources import DATA_SUFFIXES


def git(*arguments: str, given: bytes = b"") -> bytes | None:
    """What git prints; None if it fails."""
    try:
        done = subprocess.run(["git", "--literal-pathspecs", *arguments], input=given, capture_output=True, check=False)
    except OSError:
        raise UsageError("git is not installed") from None
    return done.stdout if done.returncode == 0 else None


def _line(*arguments: str) -> str:
    return os.fsdecode(git(*arguments) or b"").strip()


def top_level() -> str:
    if top := _line("rev-parse", "--show-toplevel"):
        return top
    raise UsageError("this folder is not in a git repository")


def find_commit(ref: str) -> str:
    return _line("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")


def is_shallow() -> bool:
    return _line("rev-parse", "--is-shallow-repository") == "true"


DEEPEN = "run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`"


def merge_base(ref: str) -> str:
    top_level()
    commit = find_commit(ref)
    if base := commit and _line("merge-base", commit, "HEAD"):
        return base
    what = f"HEAD and {ref} have no common commit" if commit else f'git knows no ref "{ref}"'
    raise UsageError(what + f" in this shallow clone; {DEEPEN}" * is_shallow())


def blobs(names: Iterable[str]) -> Iterator[bytes | None]:
    """The content of each object, such as `<commit>:./<path>`; None for one that is not there."""
    names = list(names)
    output, at = git("cat-file", "--batch", given=os.fsencode("".join(f"{name}\n" for name in names))) or b"", 0
    for _ in names:
        end = output.find(b"\n", at)
        if end < 0 or not (size := output[at:end].rpartition(b" ")[2]).isdigit():
            at = end + 1
            yield None
        else:
            at = end + 1 + int(size) + 1
            yield output[end + 1 : at - 1]


class Snapshot:
    """A commit's input files, copied to a temporary folder when they are asked for."""

    def __init__(self, commit: str, label: str, folder: str) -> None:
        self._commit, self._label, self._top, self._folder = commit, label, top_level(), folder
        self._here = shown(os.path.join(folder, os.path.relpath(os.path.realpath("."), self._top)))
        os.makedirs(self._here, exist_ok=True)

    def settings(self, current: Settings, *, is_named: bool) -> Settings:
        """The commit's own, with all but the fixtures copied. A folder that `is_named` by the user holds for both."""
        self.copy(*(f"{self._here}/{name}" for name in SETTINGS_FILES))
        settings = read_settings(self._here)
        if is_named:
            moved = current._replace(schemas=os.path.relpath(current.schemas)).relocated(".", self._here)
            settings = settings._replace(schemas=moved.schemas, only=moved.only)
        self.copy(settings.schemas, settings.catalog, settings.deprecations, but=settings.fixtures_root)
        return settings._replace(fixtures=settings.fixtures_root, draft=settings.draft or current.draft)

    def copy(self, *paths: str, but: str = "") -> None:
        wanted = [shown(os.path.relpath(path, self._folder)) for path in paths if path]
        wanted = [path for path in wanted if path.split("/")[0] != ".."]
        listing = git("ls-tree", "-r", "-z", "--full-tree", self._commit, "--", *wanted) if wanted else None
        files = {}
        for entry in os.fsdecode(listing or b"").split("\0")[:-1]:
            facts, _, name = entry.partition("\t")
            mode, kind, blob = facts.split()
            path = f"{self._folder}/{name}"
            is_input = name.lower().endswith((*DATA_SUFFIXES, ".toml")) or mode == "120000"
            if kind == "blob" and is_input and ".." not in name.split("/") and not (but and path.startswith(f"{but}/")):
                files[Path(path)] = mode, blob
        for (file, (mode, _)), data in zip(files.items(), blobs(blob for _, blob in files.values()), strict=True):
            file.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(file) or not file.parent.resolve().is_relative_to(self._folder):
                continue
            if mode == "120000":
                file.symlink_to(os.fsdecode(data or b""))
            else:
                file.write_bytes(data or b"")

    def named_as_in_git(self, text: str) -> str:
        return text.replace(f"{self._here}/", f"{self._label}:").replace(f"{self._folder}/", f"{self._label}:/")


@contextmanager
def snapshot(commit: str, label: str) -> Iterator[Snapshot]:
    with tempfile.TemporaryDirectory(prefix="docgen-") as folder:
        copy = Snapshot(commit, label, shown(os.path.realpath(folder)))
        try:
            yield copy
        except InputError as error:
            rename = copy.named_as_in_git
            raise InputError(
                *(f._replace(file=rename(f.file), message=rename(f.message)) for f in error.findings)
            ) from None
