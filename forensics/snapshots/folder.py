"""Files on disk as a snapshot: a plain folder, or a repository's work tree."""

import hashlib
import os
import stat
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError, LimitError
from forensics.files import read_bytes
from forensics.snapshots.base import EXECUTABLE, REGULAR, SUBMODULE, SYMLINK, Entry, Snapshot
from forensics.snapshots.git import Repository

WORKTREE = "WORKTREE"
_NOT_CHECKED_OUT = "S"


class Folder(Snapshot):
    """`unsaved` has content that stands in for that of some files."""

    def __init__(self, root: Path, name: str, unsaved: Mapping[str, bytes] | None = None) -> None:
        super().__init__(name)
        self.root = root
        self.unsaved = unsaved or {}

    def _list(self) -> dict[str, Entry]:
        try:
            return self._with_unsaved(dict(_walk(str(self.root))))
        except OSError as error:
            raise ForensicsError(f"cannot list {error.filename}: {error.strerror}") from error

    def _with_unsaved(self, entries: dict[str, Entry]) -> dict[str, Entry]:
        """In order, and with the files that have never been saved."""
        new = (path for path in self.unsaved if not (path.startswith("../") or os.path.lexists(self.root / path)))
        return dict(sorted((entries | dict.fromkeys(new, Entry(REGULAR))).items()))

    def read(self, path: str) -> bytes:
        if path in self.unsaved:
            return self.unsaved[path]
        # Only listed paths are read, and listing follows no link, so nothing leads out of the root.
        if self.entry(path).mode == SYMLINK and (self.root / path).is_symlink():
            return os.fsencode(os.readlink(self.root / path))  # noqa: PTH115 (Path would normalise the target)
        return read_bytes(f"{self.root}/{path}", limits.SOURCE_BYTES, f"{path} in {self.name}")

    def chunks(self, path: str) -> Iterator[bytes]:
        try:
            yield self.read(path)
        except LimitError:
            with (self.root / path).open("rb") as file:
                while chunk := file.read(limits.MIB):
                    yield chunk

    def identity(self) -> str:
        digest = hashlib.sha256()
        for path in sorted(self.files):
            digest.update(os.fsencode(path) + b"\0" + self.sha256(path))
        return f"sha256:{digest.hexdigest()}"


class WorkTree(Folder):
    """The files that git tracks or would track, as they are on disk. What a sparse checkout omits is still there."""

    def __init__(
        self, repository: Repository, unsaved: Mapping[str, bytes] | None = None, untracked: bool = True
    ) -> None:
        super().__init__(repository.folder, WORKTREE, unsaved)
        self.repository = repository
        self._others = ("--others", "--exclude-standard") if untracked else ()

    def _list(self) -> dict[str, Entry]:
        listing = self.repository.run("ls-files", "-z", "--stage", "--cached", "-t", *self._others)
        entries = {}
        real_folders = {"": True}
        for record in os.fsdecode(listing).split("\0")[:-1]:
            details, path = ("", record[2:]) if record[0] == "?" else record[2:].split("\t", 1)
            if details.startswith(SUBMODULE):
                entries[path] = Entry(SUBMODULE, details.split()[1])
            elif self._is_real(path.rpartition("/")[0], real_folders) and (entry := _entry(f"{self.root}/{path}")):
                entries[path] = Entry(SYMLINK) if details.startswith(SYMLINK) and not self.has_links else entry
            elif record[0] == _NOT_CHECKED_OUT:
                entries[path] = Entry(*details.split()[:2])
        return self._with_unsaved(entries)

    def read(self, path: str) -> bytes:
        mode, object_id = self.entry(path)
        if object_id is None or path in self.unsaved:
            return super().read(path)
        return object_id.encode() if mode == SUBMODULE else self.repository.read_object(object_id, path)

    def submodule(self, path: str) -> Snapshot | None:
        inner = self.repository.submodule(path)
        unsaved = {
            name.removeprefix(f"{path}/"): each for name, each in self.unsaved.items() if name.startswith(f"{path}/")
        }
        return WorkTree(inner, unsaved, bool(self._others)) if inner else None

    def is_unmerged(self, path: str) -> bool:
        return bool(self.repository.run("ls-files", "--unmerged", "--", path))

    @cached_property
    def has_links(self) -> bool:
        """Where the file system has none, git checks a link out as a file that holds its target."""
        return self.repository.setting("core.symlinks") != "false"

    def _is_real(self, folder: str, known: dict[str, bool]) -> bool:
        """A tracked folder may since have become a link to somewhere else."""
        unknown = []
        while folder not in known:
            unknown.append(folder)
            folder = folder.rpartition("/")[0]
        is_real = known[folder]
        for below in reversed(unknown):
            is_real = known[below] = is_real and not (self.root / below).is_symlink()
        return is_real

    def identity(self) -> str:
        head = self.repository.commit_id("HEAD")
        return f"{head}+worktree" if head else "worktree"


def _entry(path: str) -> Entry | None:
    try:
        mode = os.lstat(path).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(mode):
        return Entry(SYMLINK)
    if stat.S_ISREG(mode):
        return Entry(EXECUTABLE if mode & stat.S_IXUSR else REGULAR)
    return None


def _walk(root: str) -> Iterator[tuple[str, Entry]]:
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        with os.scandir(folder) as children:
            for child in children:
                if child.name == ".git":
                    continue
                if child.is_dir(follow_symlinks=False):
                    pending.append((child.path, f"{prefix}{child.name}/"))
                elif entry := _entry(child.path):
                    yield prefix + child.name, entry
