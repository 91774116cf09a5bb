"""Every call of git."""

import io
import os
import posixpath
import subprocess
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.findings import UsageError
from docgen.sources.folders import shown

# Git sets these for a hook. With them, any folder would pass for the top of the work tree, even that of a submodule.
_LOCATING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
_MODE_OF_LINK = "120000"


class TreeEntry(NamedTuple):
    name: str
    """Its path from the top of the repository."""
    mode: str
    kind: str
    """`blob`, `tree`, or `commit` for a submodule."""
    object_id: str

    @property
    def is_link(self) -> bool:
        return self.mode == _MODE_OF_LINK


class Repository:
    """The repository around a folder. Where git fails, a UsageError says what git said."""

    def __init__(self, folder: str = ".") -> None:
        self.top = folder
        self.top = os.path.realpath(self._line("rev-parse", "--show-toplevel"))

    def name_of(self, path: str) -> str:
        """A path of the work tree, as git knows it."""
        return shown(os.path.relpath(os.path.realpath(path), self.top))

    def find_commit(self, ref: str) -> str | None:
        """A branch that only the remote has, as is usual in CI, goes by its bare name too."""
        for name in (ref, f"{self._remote()}/{ref}"):
            if commit := self._answer("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"):
                return commit
        return None

    def merge_base(self, ref: str) -> str:
        """The commit at which HEAD and the ref parted."""
        commit = self.find_commit(ref)
        if commit is None:
            raise UsageError(f'git knows no ref "{ref}"; if it is not fetched yet, {self.how_to_fetch_all()}')
        if base := self._answer("merge-base", commit, "HEAD"):
            return base
        complaint = f"HEAD and {ref} have no common commit"
        if self.is_shallow():
            complaint += f" in this shallow clone; {self.how_to_fetch_all()}"
        raise UsageError(complaint)

    def is_shallow(self) -> bool:
        return self._line("rev-parse", "--is-shallow-repository") == "true"

    def how_to_fetch_all(self) -> str:
        """A shallow clone follows a single branch, so `--unshallow` alone would bring no other."""
        remote = self._remote()
        options = "--unshallow --tags" if self.is_shallow() else "--tags"
        command = f'git fetch {options} {remote} "+refs/heads/*:refs/remotes/{remote}/*"'
        return f"run `{command}`, or in GitHub Actions check out with `fetch-depth: 0`"

    def entries(self, commit: str) -> Iterator[TreeEntry]:
        """All of the commit's files, folders and submodules."""
        for line in self._fields("ls-tree", "-r", "-t", "-z", commit):
            facts, _, name = line.partition("\t")
            yield TreeEntry(name, *facts.split())

    def contents(self, objects: Sequence[str]) -> Iterator[bytes]:
        """Of each of the blobs, from one call."""
        request = "".join(f"{each}\n" for each in objects)
        output = io.BytesIO(self._output("cat-file", "--batch", given=request.encode()))
        for each in objects:
            size = output.readline().split()[-1]
            if not size.isdigit():
                raise UsageError(f"git lacks the object {each}")
            yield output.read(int(size))
            output.readline()

    def content_at(self, commit: str, name: str) -> bytes | None:
        """None if the commit has no such file."""
        blob = self._answer("rev-parse", "--verify", "--quiet", f"{commit}:{name}")
        return next(self.contents([blob])) if blob else None

    def changes_of(self, name: str, start: str) -> Iterator[tuple[str, str | None]]:
        """Each commit that changed the file on the main line up to `start`, newest first, with its parent."""
        for line in self._line("log", "--first-parent", "--no-follow", "--format=%H %P", start, "--", name).split("\n"):
            if line:
                commit, *parents = line.split()
                yield commit, next(iter(parents), None)

    def departures(self, old_commit: str, new_commit: str) -> Iterator[tuple[str, str | None]]:
        """Each file that the new commit lacks, with its new name if git takes it to be renamed."""
        options = ("-r", "-z", "--find-renames", "--name-status", "--diff-filter=DR")
        fields = iter(self._fields("diff-tree", *options, old_commit, new_commit))
        for status in fields:
            name = next(fields)
            yield name, None if status == "D" else next(fields)

    def lost_since(self, commit: str) -> list[str]:
        """The commit's files that the work tree lacks."""
        return self._fields("diff-index", "-z", "--name-only", "--diff-filter=D", commit, "--")

    def ignored_in(self, folder: str) -> set[str]:
        """The files and folders there that git ignores, as paths from the folder."""
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        name = self.name_of(folder)
        return {posixpath.relpath(each, name) for each in self._fields("ls-files", *options, "--", name)}

    def _remote(self) -> str:
        remotes = self._line("remote").split()
        return remotes[0] if remotes and "origin" not in remotes else "origin"

    def _fields(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._output(*arguments)).split("\0")[:-1]

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(self._output(*arguments)).rstrip("\r\n")

    def _answer(self, *arguments: str) -> str:
        """Empty where git's answer is "none", which it gives by exiting with 1."""
        return self._output(*arguments, success=(0, 1)).decode().strip()

    def _output(self, *arguments: str, given: bytes = b"", success: tuple[int, ...] = (0,)) -> bytes:
        command = ["git", "-C", self.top, "--literal-pathspecs", "-c", "log.showSignature=false", *arguments]
        environment = {name: value for name, value in os.environ.items() if name not in _LOCATING_VARIABLES}
        try:
            done = subprocess.run(command, input=given, env=environment, capture_output=True, check=False)
        except OSError as error:
            raise UsageError(f"git cannot be run: {error.strerror}") from None
        if done.returncode not in success:
            complaint = " ".join(os.fsdecode(done.stderr).split()).removeprefix("fatal: ")
            raise UsageError(f"git {arguments[0]} failed: {complaint}")
        return done.stdout
