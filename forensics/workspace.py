"""Where a command runs: the root, its repository, its settings, and the snapshots that names stand for."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from forensics.errors import ForensicsError
from forensics.files import SETTINGS_FILE, inside
from forensics.settings import load_settings
from forensics.snapshots.base import Nothing, Snapshot, Subtree
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, Folder, WorkTree
from forensics.snapshots.git import find_repository
from forensics.snapshots.ignored import StoredFolder, TypedFolder, UnignoredFolder, ignored_among

if TYPE_CHECKING:
    from forensics.memory.chip import Chip

_NAMES_SHOWN = 8
_ID = re.compile(r"[0-9a-fA-F]{7,64}")
_FULL_ID = re.compile(r"[0-9a-fA-F]{40}|[0-9a-fA-F]{64}")


class UnknownSnapshotError(ForensicsError):
    """A name that stands for no snapshot, or for several."""


@dataclass(eq=False)
class Workspace:
    """The root is the top of the repository, or else the nearest folder with settings, or else `start`.

    It remembers the files as it first saw them. `dataclasses.replace` gives one that looks again.
    """

    start: Path = field(default_factory=Path.cwd)
    typed_store: Path | None = None
    # In a review a name that git resolves is git's, since a pull request can add a folder of any name.
    prefers_git: bool = False
    # Whether files that git would track, and does not yet, are read.
    untracked: bool = True
    # Whether a folder that is named on the command line keeps the files that git ignores.
    ignored: bool = False
    # Content that stands in for that of files on disk, by their paths from the root.
    unsaved: Mapping[str, bytes] = field(default_factory=dict)
    # An earlier commit, from which the folders that documents name are read.
    as_of: Snapshot | None = None

    def __post_init__(self) -> None:
        self.start = self.start.resolve()
        self.repository = find_repository(self.start)
        configured = (folder for folder in (self.start, *self.start.parents) if (folder / SETTINGS_FILE).is_file())
        self.root = self.repository.folder if self.repository else next(configured, self.start)
        self.settings = load_settings(self.inside(SETTINGS_FILE))
        typed = self.typed_store
        self.store = Path(os.path.realpath(self.named(typed))) if typed else self.inside(self.settings.snapshots)
        self._found: dict[str, Snapshot | None] = {}

    @cached_property
    def tree(self) -> Snapshot:
        """The files as they are now. A bare repository has only its HEAD."""
        if self.repository is None:
            return Folder(self.root, WORKTREE, self.unsaved)
        if self.repository.work_tree:
            return WorkTree(self.repository, self.unsaved, self.untracked)
        return self.revision("HEAD") or Nothing()

    def inside(self, path: str) -> Path:
        """A path from the root that a file in the root names. It may not lead out, nor by a link to a secret."""
        real = inside(self.root, path)
        if real != Path(os.path.normpath(self.root / path)) and self.ignores(real):
            raise ForensicsError(f"{path} is a link to a file that git ignores", "name that file itself")
        return real

    def is_ours(self, project: str) -> bool:
        """Whether a forge's "owner/name" is this repository, by the settings or by its remotes."""
        return project.lower() in self._projects

    @cached_property
    def _projects(self) -> set[str]:
        addresses = [self.settings.repository_url]
        if self.repository:
            addresses += [self.repository.setting(f"remote.{name}.url") for name in ("origin", "upstream")]
        parts = (re.split("[:/]", each.lower().rstrip("/").removesuffix(".git")) for each in addresses if each)
        return {"/".join(each[-2:]) for each in parts}

    def ignores(self, file: Path) -> bool:
        """Whether git ignores a file that is there."""
        if not (self.repository and self.repository.work_tree and os.path.isfile(file)):  # noqa: PTH113 (as below)
            return False
        path = self.relative(file)
        return not (path in self.tree.files or path.startswith("../")) and bool(
            ignored_among(self.root, [path], self.untracked)
        )

    @cached_property
    def find_chip(self) -> "Callable[[str], Chip]":
        from forensics.chips import finder

        return finder(self.root, self.settings.chips, self.ignores)

    def named(self, typed: str | Path) -> Path:
        """A path from the command line. It may lie anywhere, but a link that the project holds may not divert it."""
        path = self.relative(typed)
        return self.start / typed if f"{path}/".startswith(("../", ".git/")) else self.inside(path)

    def relative(self, typed: str | Path) -> str:
        """A path as typed in the starting folder, as a path from the root. The root itself is the empty string."""
        path = Path(os.path.relpath(self.start / typed, self.root)).as_posix()
        if path.startswith("../"):
            # The way to the root may lead through a link, as $PWD often does.
            whole = Path(os.path.normpath(self.start / typed))
            top = next((each for each in (whole, *whole.parents) if Path(os.path.realpath(each)) == self.root), None)
            path = whole.relative_to(top).as_posix() if top else path
        return "" if path == "." else path

    def require_on_disk(self, file: Path) -> None:
        """Of settings and a baseline, whose absence would change the answer in silence."""
        if not file.exists() and isinstance(self.tree, WorkTree) and (path := self.relative(file)) in self.tree.files:
            raise ForensicsError(f"this sparse checkout leaves out {path}", f"run git sparse-checkout add /{path}")

    @cached_property
    def stored_names(self) -> list[str]:
        if not self.store.is_dir():
            return []
        folders = (child for child in self.store.iterdir() if child.is_dir() and not child.is_symlink())
        return sorted(folder.name for folder in folders if not folder.name.startswith("."))

    def open(self, name: str, prefer_stored: bool = True) -> Snapshot:
        """The snapshot that a command-line argument names. A folder may lie anywhere."""
        if self.prefers_git and (commit := self.revision(name)):
            return commit
        is_gits = self.prefers_git and self.repository and _FULL_ID.fullmatch(name)
        snapshot = None if is_gits else self._lookup(name, self.start / name, prefer_stored, is_typed=True)
        if snapshot is None:
            raise self.unknown(name)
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
            # An id has only one meaning, whatever folder a pull request names after it.
            commit = self.prefers_git and name in self.stored_names and _ID.fullmatch(name) and self.revision(name)
            found = commit or self._lookup(name, folder)
            self._found[name] = self._earlier(found) if isinstance(found, Folder) else found
        return self._found[name]

    def folder(self, root: Path, name: str) -> Snapshot:
        """A folder that a document names, with no file that the work tree leaves out."""
        return self._earlier(UnignoredFolder(root, name, self.untracked))

    def _earlier(self, folder: Folder) -> Snapshot:
        """One that was never committed has no other version."""
        path = self.relative(folder.root)
        earlier = Subtree(self.as_of, path and f"{path}/", folder.name) if self.as_of else None
        return earlier if earlier and earlier.files else folder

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

    def _lookup(
        self, name: str, folder: Path | None, prefer_stored: bool = True, is_typed: bool = False
    ) -> Snapshot | None:
        """An exact stored name comes first, then a revision, a folder, and a stored name's prefix."""
        if not name:
            return None
        stored_kind = Folder if is_typed else partial(StoredFolder, untracked=self.untracked)
        if prefer_stored and name in self.stored_names and name != WORKTREE:
            return stored_kind(self.store / name, name)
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
            name = name.rstrip("/") or name
            return (Folder if self.ignored else TypedFolder)(folder, name) if is_typed else self.folder(folder, name)
        stored = self.stored_name(name)
        return stored_kind(self.store / stored, stored) if stored else None

    def unknown(self, name: str) -> UnknownSnapshotError:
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
