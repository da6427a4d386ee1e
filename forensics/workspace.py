"""Where a command runs: the root, its repository, its settings, and the snapshots that names stand for."""

import os
from functools import cached_property
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.settings import FILE_NAME, load_settings
from forensics.snapshots.base import Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, Folder, WorkTree
from forensics.snapshots.git import find_repository


class UnknownSnapshotError(ForensicsError):
    """A name that stands for no snapshot, or for several."""


class Workspace:
    """The root is the top of the repository, or else the nearest folder with settings, or else `start`."""

    def __init__(self, start: Path | None = None, store: Path | None = None) -> None:
        self.start = (start or Path.cwd()).resolve()
        self.repository = find_repository(self.start)
        configured = (folder for folder in (self.start, *self.start.parents) if (folder / FILE_NAME).is_file())
        self.root = self.repository.folder if self.repository else next(configured, self.start)
        self.settings = load_settings(self.root)
        self.store = (self.start / store).resolve() if store else self.inside(self.settings.snapshots)
        self._found: dict[str, Snapshot | None] = {}

    @cached_property
    def tree(self) -> Snapshot:
        """The files as they are now. A bare repository has only its HEAD."""
        if self.repository is None:
            return Folder(self.root, WORKTREE)
        return WorkTree(self.repository) if self.repository.work_tree else self.open("HEAD")

    def inside(self, path: str) -> Path:
        """A path from the root that a file in the root names, and which therefore may not lead out of it."""
        resolved = (self.root / path).resolve()
        if not resolved.is_relative_to(self.root):
            raise ForensicsError(f"{path} leads out of {self.root}")
        return resolved

    def relative(self, typed: str | Path) -> str:
        """A path as typed in the starting folder, as a path from the root. The root itself is the empty string."""
        path = Path(os.path.relpath(self.start / typed, self.root)).as_posix()
        return "" if path == "." else path

    @cached_property
    def stored_names(self) -> list[str]:
        if not self.store.is_dir():
            return []
        folders = (child for child in self.store.iterdir() if child.is_dir() and not child.is_symlink())
        return sorted(folder.name for folder in folders if not folder.name.startswith("."))

    def open(self, name: str) -> Snapshot:
        """The snapshot that a command-line argument names. A folder may lie anywhere."""
        if snapshot := self._lookup(name, self.start / name):
            return snapshot
        raise self._unknown(name)

    def find(self, name: str) -> Snapshot | None:
        """The snapshot that a document or claim names, if any. A folder is taken from the root, and stays in it."""
        if name not in self._found:
            folder = (self.root / name).resolve() if "\0" not in name else None
            self._found[name] = self._lookup(name, folder if folder and folder.is_relative_to(self.root) else None)
        return self._found[name]

    def _lookup(self, name: str, folder: Path | None) -> Snapshot | None:
        """An exact stored name comes first, then a revision, a folder, and a stored name's prefix."""
        if not name:
            return None
        if name == WORKTREE or (folder and folder.resolve() == self.root):
            return self.tree
        if name in self.stored_names:
            return Folder(self.store / name, name)
        if self.repository and (commit_id := self.repository.commit_id(name)):
            return Commit(self.repository, commit_id, commit_id[:8] if name == commit_id else name)
        if folder and os.path.isdir(folder):  # noqa: PTH112 (Path raises on an overlong name)
            return Folder(folder.resolve(), name.rstrip("/"))
        candidates = [stored for stored in self.stored_names if stored.startswith(name)]
        if len(candidates) > 1:
            raise UnknownSnapshotError(f"{name} is ambiguous", "it could be " + ", ".join(candidates))
        return Folder(self.store / candidates[0], candidates[0]) if candidates else None

    def _unknown(self, name: str) -> UnknownSnapshotError:
        stored = ", ".join(self.stored_names) or "none"
        return UnknownSnapshotError(
            f"{name} is not a stored snapshot, a git revision or a folder", f"stored snapshots: {stored}"
        )
