"""Runs git so that neither the user's environment nor a repository's config changes the answer or starts a program."""

import os
import re
import shlex
import signal
import subprocess
import threading
import weakref
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from forensics import limits
from forensics.errors import ForensicsError, Gap, UnreadableError

_CONFIG = {
    "core.quotepath": "false",
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.attributesFile": os.devnull,
    # Either would have git call any file binary.
    "core.bigFileThreshold": "512m",
    "diff.default.binary": "auto",
    "color.ui": "false",
    "log.showSignature": "false",
    "i18n.logOutputEncoding": "UTF-8",
}
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_ATTR_NOSYSTEM": "1",
    # A partial clone would fetch a missing object, through whatever program its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
}
# Hooks export variables that point git at one repository or index. Only these are harmless to inherit.
_INHERITED = ("GIT_CONFIG_", "GIT_PYTHON_", "GIT_EXEC_PATH", "GIT_CEILING_DIRECTORIES")
_MISSING_OBJECT = re.compile(
    "unable to read|Could not read|bad object|bad tree|not a tree object|could not fetch|Failed to traverse parents"
)
_LONGEST_REVISION = 1024
FETCH_HINT = "clone it without --filter, or check the file out; if the clone is whole, run git fsck"
_SPAWNING = threading.Lock()

Process = subprocess.Popen[bytes]


class GitError(ForensicsError):
    """Git is missing, or a git command failed."""


class _MissingObjectError(GitError, UnreadableError):
    pass


@contextmanager
def _without_git_variables() -> Iterator[None]:
    """GitPython can add to a child's environment but not take from it."""
    with _SPAWNING:
        names = [name for name in os.environ if name.startswith("GIT_") and not name.startswith(_INHERITED)]
        hidden = {name: os.environ.pop(name) for name in names}
        try:
            yield
        finally:
            os.environ.update(hidden)


def _start(folder: Path, arguments: tuple[str, ...], environment: Mapping[str, str]) -> Process:
    missing = GitError("git is not installed, or is not on PATH", "install it; comparing folders needs it too")
    command = ["git", *(part for key, value in _CONFIG.items() for part in ("-c", f"{key}={value}")), *arguments]
    with _without_git_variables():
        try:
            from git.cmd import Git
            from git.exc import GitCommandNotFound
        except ImportError as error:
            raise missing from error
        try:
            handle = cast(Any, Git(folder)).execute(
                command, istream=subprocess.PIPE, as_process=True, env={**_ENVIRONMENT, **environment}
            )
        except GitCommandNotFound as error:
            raise missing from error
    # The handle kills its process when it is collected, so take the process from it.
    process, handle.proc = handle.proc, None
    return cast(Process, process)


def run_git(folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """What a git command prints, exactly."""
    with _start(folder, arguments, environment or {}) as process:
        output, complaint = process.communicate(stdin)
    if process.returncode != 0:
        raise _failure(folder, complaint, process.returncode)
    return output


def stream_git(
    folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None
) -> Generator[bytes, None, None]:
    """What a git command prints, in pieces. Git is stopped if the caller stops reading."""
    with _start(folder, arguments, environment or {}) as process:
        requests, output, errors = process.stdin, process.stdout, process.stderr
        assert requests and output and errors
        complaints: list[bytes] = []

        def attend() -> None:
            """Git would wait for ever for its input, or if its warnings filled their pipe."""
            with suppress(BrokenPipeError), requests:
                requests.write(stdin)
            complaints.append(errors.read())

        listener = threading.Thread(target=attend)
        listener.start()
        try:
            while piece := output.read(limits.MIB):
                yield piece
            process.wait()
        finally:
            process.kill()
            listener.join()
    if process.returncode != 0:
        raise _failure(folder, complaints[0], process.returncode)


def _failure(folder: Path, complaint: bytes, code: int) -> GitError:
    lines = complaint.decode(errors="replace").strip().splitlines()
    if any("dubious ownership" in line for line in lines):
        return GitError(
            f"git refuses the repository at {folder}, which another user owns (dubious ownership)",
            f"if you trust it, run: git config --global --add safe.directory {shlex.quote(str(folder))}",
        )
    fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
    ending = signal.strsignal(-code) if code < 0 else None
    reason = "; ".join(fatal or lines[-3:]) or ending or f"exit code {code}"
    if _MISSING_OBJECT.search(reason):
        return _lacking(reason)
    return GitError(f"git failed: {reason}")


def _lacking(reason: str) -> GitError:
    return _MissingObjectError(f"the repository lacks an object: {reason}", FETCH_HINT, Gap.OBJECT)


def _stop(process: Process, owner: int) -> None:
    """A forked worker would wait for ever for its parent's process."""
    if os.getpid() == owner:
        process.kill()
        process.communicate()


class Repository:
    """A git repository: bare or not, with either hash. Safe to share between threads."""

    def __init__(self, folder: Path, work_tree: Path | None) -> None:
        self.folder = folder
        self.work_tree = work_tree
        self._reading = threading.Lock()
        self._is_usable = False
        self._owner = os.getpid()

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(self.folder, *arguments, stdin=stdin)

    def stream(self, *arguments: str, stdin: bytes = b"") -> Generator[bytes, None, None]:
        return stream_git(self.folder, *arguments, stdin=stdin)

    def text(self, *arguments: str) -> str:
        """A command's output as text, without the last line feed."""
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def commit_id(self, revision: str) -> str | None:
        """The commit that a revision names, if it names one."""
        if "\0" in revision or revision.startswith("-") or len(revision) > _LONGEST_REVISION:
            return None
        try:
            found = self.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            self.require_usable()
            # A branch with no commits names none.
            if revision == "HEAD" and (lost := self.text("rev-parse", "--revs-only", "HEAD")):
                raise _lacking(f"HEAD is the commit {lost[:12]}") from None
            return None
        return found if found.isalnum() else None

    def require_usable(self) -> None:
        """Raise if git is missing or refuses the repository, which must not pass for "no such revision"."""
        if not self._is_usable:
            self.run("rev-parse", "--git-dir")
            self._is_usable = True

    def commits_beginning(self, prefix: str) -> list[str]:
        """The ids of the commits that a short id could mean."""
        if not re.fullmatch(r"[0-9a-fA-F]{4,64}", prefix):
            return []
        objects = self.text("rev-parse", f"--disambiguate={prefix}").split()
        return [object_id for object_id in objects if self.commit_id(object_id) == object_id]

    def present(self, ids: Iterable[str], kind: str) -> list[str]:
        """Those of these objects that this clone has, and that are of that kind."""
        listed = "".join(f"{each}\n" for each in ids).encode()
        answers = self.run("cat-file", "--batch-check", stdin=listed).decode() if listed else ""
        return [words[0] for words in map(str.split, answers.splitlines()) if words[1] == kind]

    def setting(self, key: str) -> str | None:
        """A config value, in which every spelling of a boolean is "true" or "false"."""
        return self.text("config", "--type=bool-or-str", "--default=", "--get", key) or None

    @cached_property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def merging(self) -> list[str]:
        """The commits that an unfinished merge brings to HEAD."""
        listing = self.folder / self.text("rev-parse", "--git-path", "MERGE_HEAD")
        if listing.is_file():
            return listing.read_text(encoding="ascii").split()
        # The hook pre-merge-commit runs before that file is written, and is told this way.
        told = (name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_"))
        return list(filter(None, map(self.commit_id, told)))

    def submodule(self, path: str) -> "Repository | None":
        """If it is checked out."""
        folder = self.folder / path
        is_there = self.work_tree and folder.resolve() == folder and is_work_tree(folder)
        return Repository(folder, folder) if is_there else None

    def read_object(self, object_id: str, name: str) -> bytes:
        """An object's content, through one lasting process. `name` is for messages."""
        with self._reading:
            if self._owner != os.getpid():
                # A forked worker must not talk to its parent's reader.
                self._owner = os.getpid()
                vars(self).pop("_cat_file", None)
            requests, answers = self._cat_file.stdin, self._cat_file.stdout
            assert requests and answers
            with suppress(BrokenPipeError):
                os.write(requests.fileno(), f"{object_id}\n".encode())
            header = answers.readline().split()
            if len(header) != 3:
                raise self._lacks(name)
            size = int(header[2])
            if size > limits.SOURCE_BYTES:
                self._restart_reader()
                limits.require_within(size, limits.SOURCE_BYTES, f"bytes in {name}")
            content = answers.read(size)
            if answers.read(1) != b"\n":
                raise self._lacks(name)
            return content

    def _lacks(self, name: str) -> UnreadableError:
        self._restart_reader()
        self.require_usable()
        return UnreadableError(f"the repository lacks the content of {name}", FETCH_HINT, Gap.OBJECT)

    @cached_property
    def _cat_file(self) -> Process:
        """GitPython's own reader refuses SHA-256 ids. Each worker has one of these, so its caches are kept small."""
        small = ("core.deltaBaseCacheLimit=16m", "core.packedGitLimit=16m", "core.packedGitWindowSize=1m")
        process = _start(self.folder, (*(part for each in small for part in ("-c", each)), "cat-file", "--batch"), {})
        self._stop_reader = weakref.finalize(self, _stop, process, os.getpid())
        return process

    def _restart_reader(self) -> None:
        self._stop_reader()
        del self._cat_file


def is_work_tree(folder: Path) -> bool:
    return (folder / ".git").is_file() or (folder / ".git" / "HEAD").exists()


def find_repository(start: Path) -> Repository | None:
    """The repository that holds `start`. Looking for it ourselves spares a run without one from loading git."""
    for folder in (start, *start.parents):
        if is_work_tree(folder):
            return Repository(folder, work_tree=folder)
        if (folder / "HEAD").is_file() and (folder / "objects").is_dir() and (folder / "refs").is_dir():
            return Repository(folder, work_tree=None)
    return None
