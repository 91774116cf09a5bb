"""Every call of git."""

import os
import subprocess
from collections.abc import Iterable, Iterator

from docgen.findings import UsageError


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
    raise UsageError(f"{what} in this shallow clone; {DEEPEN}" if is_shallow() else what)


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


def files(commit: str, paths: list[str]) -> list[tuple[str, bool, str]]:
    """Each file at or under the paths: its name from the top, whether it is a symbolic link, and its object."""
    listing = git("ls-tree", "-r", "-z", "--full-tree", commit, "--", *paths) if paths else None
    entries = (entry.partition("\t") for entry in os.fsdecode(listing or b"").split("\0")[:-1])
    found = ((name, *facts.split()) for facts, _, name in entries)
    return [
        (name, mode == "120000", blob)
        for name, mode, kind, blob in found
        if kind == "blob" and ".." not in name.split("/")
    ]
