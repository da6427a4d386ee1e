"""Where a command runs: the root, its repository, its settings, and the snapshots that names stand for."""

import os
from functools import cached_property
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.files import SETTINGS_FILE, inside
from forensics.settings import load_settings
from forensics.snapshots.base import Nothing, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, Folder, WorkTree
from forensics.snapshots.git import find_repository

_NAMES_SHOWN = 8


class UnknownSnapshotError(ForensicsError):
    """A name that stands for no snapshot, or for several."""


class Workspace:
    """The root is the top of the repository, or else the nearest folder with settings, or else `start`."""

    def __init__(self, start: Path | None = None, store: Path | None = None) -> None:
        self.start = (start or Path.cwd()).resolve()
        self.repository = find_repository(self.start)
        configured = (folder for folder in (self.start, *self.start.parents) if (folder / SETTINGS_FILE).is_file())
        self.root = self.repository.folder if self.repository else next(configured, self.start)
        self.settings = load_settings(self.root)
        self.store = Path(os.path.realpath(self.named(store))) if store else self.inside(self.settings.snapshots)
        self._found: dict[str, Snapshot | None] = {}
        # Processor time that claims have used. The whole run has one limit, however many documents it reads.
        self.claims_seconds = 0.0

    @cached_property
    def tree(self) -> Snapshot:
        """The files as they are now. A bare repository has only its HEAD."""
        if self.repository is None:
            return Folder(self.root, WORKTREE)
        if self.repository.work_tree:
            return WorkTree(self.repository)
        return self.revision("HEAD") or Nothing()

    def inside(self, path: str) -> Path:
        """A path from the root that a file in the root names, and which therefore may not lead out of it."""
        return inside(self.root, path)

    def named(self, typed: str | Path) -> Path:
        """A path from the command line. It may lie anywhere, but a link that the project holds may not divert it."""
        path = self.relative(typed)
        return self.start / typed if f"{path}/".startswith(("../", ".git/")) else self.inside(path)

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

    def open(self, name: str, prefer_stored: bool = True) -> Snapshot:
        """The snapshot that a command-line argument names. A folder may lie anywhere."""
        snapshot = self._lookup(name, self.start / name, prefer_stored)
        if snapshot is None:
            raise self._unknown(name)
        if isinstance(snapshot, Commit) and _is_folder(self.start / name) and snapshot is not self.tree:
            raise UnknownSnapshotError(
                f"{name} is both a git revision and a folder",
                f"write {name}~0 for the revision, or ./{name} for the folder",
            )
        return snapshot

    def find(self, name: str) -> Snapshot | None:
        """The snapshot that a document or claim names, if any. A folder is taken from the root, and stays in it."""
        if name not in self._found:
            try:
                folder = self.inside(name)
            except ForensicsError:
                folder = None
            self._found[name] = self._lookup(name, folder)
        return self._found[name]

    def revision(self, name: str) -> Commit | None:
        """The commit that `name` stands for, where only a commit will do."""
        if self.repository and name != WORKTREE and (commit_id := self.repository.commit_id(name)):
            return Commit(self.repository, commit_id, commit_id[:8] if name == commit_id else name)
        return None

    def stored_name(self, prefix: str) -> str | None:
        """The stored snapshot that has this name, or is alone in beginning so."""
        candidates = [prefix] if prefix in self.stored_names else self._stored_beginning(prefix)
        if len(candidates) > 1:
            raise _ambiguous(prefix, candidates)
        return candidates[0] if candidates else None

    def _stored_beginning(self, prefix: str) -> list[str]:
        return [stored for stored in self.stored_names if stored.startswith(prefix)]

    def _lookup(self, name: str, folder: Path | None, prefer_stored: bool = True) -> Snapshot | None:
        """An exact stored name comes first, then a revision, a folder, and a stored name's prefix."""
        if not name:
            return None
        if prefer_stored and name in self.stored_names:
            return Folder(self.store / name, name)
        folder = folder.resolve() if folder and _is_folder(folder) else None
        if name == WORKTREE or folder == self.root:
            return self.tree
        if commit := self.revision(name):
            # A short id is only a prefix too, so it has no better claim than a stored name.
            rivals = [stored for stored in self._stored_beginning(name) if not commit.id.startswith(stored)]
            if prefer_stored and rivals and commit.id.startswith(name):
                raise _ambiguous(name, [*rivals, f"the commit {commit.id[:12]}"])
            return commit
        if folder:
            return Folder(folder, name.rstrip("/") or name)
        stored = self.stored_name(name)
        return Folder(self.store / stored, stored) if stored else None

    def _unknown(self, name: str) -> UnknownSnapshotError:
        message = f"{name} is not a stored snapshot, a git revision or a folder"
        if os.path.isfile(self.start / name):  # noqa: PTH113 (Path raises on an overlong name)
            hint = "store an archive with `snapshot add`, read a patch with `diff --patch`, and put paths after --"
            return UnknownSnapshotError(f"{name} is a file, not a snapshot", hint)
        hints = ["stored snapshots: " + _some(name, self.stored_names)]
        if self.repository is None:
            return UnknownSnapshotError(message, f"{hints[0]}; this folder is in no git repository")
        if len(commits := self.repository.commits_beginning(name)) > 1:
            return _ambiguous(name, [f"the commit {commit_id[:12]}" for commit_id in commits])
        references = self.repository.text("for-each-ref", "--format=%(refname:short)").split()
        if not references and not self.revision("HEAD"):
            return UnknownSnapshotError(message, f"{hints[0]}; the repository has no commits yet")
        hints.append("branches and tags: " + _some(name, references))
        if self.repository.is_shallow:
            hints.append("this clone is shallow, and git fetch --unshallow brings the rest")
        return UnknownSnapshotError(message, "; ".join(hints))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path raises on an overlong name)


def _ambiguous(name: str, candidates: list[str]) -> UnknownSnapshotError:
    return UnknownSnapshotError(f"{name} is ambiguous", "it could be " + ", ".join(candidates))


def _some(typed: str, names: list[str]) -> str:
    """All the names or, of many, those most like what was typed."""
    from difflib import get_close_matches

    if len(names) <= _NAMES_SHOWN:
        return ", ".join(names) or "none"
    closest = get_close_matches(typed[:100], names, n=_NAMES_SHOWN, cutoff=0)
    return f"{', '.join(closest)} and {len(names) - _NAMES_SHOWN} more"
