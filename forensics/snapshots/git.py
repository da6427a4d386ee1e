"""Runs git so that neither the user's environment nor a repository's config changes the answer or starts a program."""

import os
import subprocess
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from forensics import limits
from forensics.errors import ForensicsError
from forensics.snapshots.base import MissingFileError

_CONFIG = {
    "core.quotepath": "false",
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.attributesFile": os.devnull,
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
_SPAWNING = threading.Lock()

Process = subprocess.Popen[bytes]


class GitError(ForensicsError):
    """Git is missing, or a git command failed."""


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
    try:
        from git.cmd import Git
    except ImportError as error:
        raise GitError("git is not installed, or is not on PATH", "folders and stored snapshots need it too") from error
    command = ["git", *(part for key, value in _CONFIG.items() for part in ("-c", f"{key}={value}")), *arguments]
    with _without_git_variables():
        handle = cast(Any, Git(folder)).execute(
            command, istream=subprocess.PIPE, as_process=True, env={**_ENVIRONMENT, **environment}
        )
    # The handle kills its process when it is collected, so take the process from it.
    process, handle.proc = handle.proc, None
    return cast(Process, process)


def run_git(folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """What a git command prints, exactly."""
    with _start(folder, arguments, environment or {}) as process:
        output, complaint = process.communicate(stdin)
    if process.returncode != 0:
        reason = complaint.decode(errors="replace").strip().removeprefix("fatal: ")
        raise GitError(f"git failed: {reason or f'exit code {process.returncode}'}")
    return output


def _stop(process: Process) -> None:
    process.kill()
    process.communicate()


class Repository:
    """A git repository: bare or not, with either hash. Safe to share between threads."""

    def __init__(self, folder: Path, work_tree: Path | None) -> None:
        self.folder = folder
        self.work_tree = work_tree
        self._reading = threading.Lock()

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(self.folder, *arguments, stdin=stdin)

    def text(self, *arguments: str) -> str:
        """A command's output as text, without the last line feed."""
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def commit_id(self, revision: str) -> str | None:
        """The commit that a revision names, if it names one."""
        if "\0" in revision:
            return None
        try:
            found = self.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            return None
        return found if found.isalnum() else None

    @cached_property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def read_object(self, object_id: str, name: str) -> bytes:
        """An object's content, through one lasting process. `name` is for messages."""
        with self._reading:
            requests, answers = self._cat_file.stdin, self._cat_file.stdout
            assert requests and answers
            requests.write(f"{object_id}\n".encode())
            requests.flush()
            header = answers.readline().split()
            if len(header) != 3:
                self._restart_reader()
                raise MissingFileError(f"the repository lacks the content of {name}", "fetch it, or run git fsck")
            size = int(header[2])
            if size > limits.SOURCE_BYTES:
                self._restart_reader()
                limits.require_within(size, limits.SOURCE_BYTES, f"bytes in {name}")
            return answers.read(size + 1)[:-1]

    @cached_property
    def _cat_file(self) -> Process:
        process = _start(self.folder, ("cat-file", "--batch"), {})
        self._stop_reader = weakref.finalize(self, _stop, process)
        return process

    def _restart_reader(self) -> None:
        self._stop_reader()
        del self._cat_file


def find_repository(start: Path) -> Repository | None:
    """The repository that holds `start`. Looking for it ourselves spares a run without one from loading git."""
    for folder in (start, *start.parents):
        if (folder / ".git").exists():
            return Repository(folder, work_tree=folder)
        if (folder / "HEAD").is_file() and (folder / "objects").is_dir() and (folder / "refs").is_dir():
            return Repository(folder, work_tree=None)
    return None
