"""What the store holds, and whether it is still what was stored."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError
from forensics.snapshots.checkin import Checkin
from forensics.snapshots.folder import Folder, WorkTree
from forensics.snapshots.git import find_repository
from forensics.snapshots.manifest import SUFFIX, Manifest, Origin, load_manifest, spelling


@dataclass(frozen=True)
class Stored:
    name: str
    files: int
    # None for a folder that was copied in by hand.
    origin: Origin | None = None
    # Why its manifest cannot be read.
    problem: str | None = None
    # Each path that is no longer as stored: modified, added, deleted or mode.
    changes: tuple[tuple[str, str], ...] = ()


def manifest_names(store: Path) -> list[str]:
    """These include any snapshot whose folder has been deleted."""
    return [path.name.removesuffix(SUFFIX) for path in store.glob(f"[!.]*{SUFFIX}")]


def inspect(store: Path, name: str, verify: bool = False) -> Stored:
    folder = Folder(store / name, name)
    is_there = folder.root.is_dir() and not folder.root.is_symlink()
    paths = {spelling(path): path for path in folder.files} if is_there else {}
    if not os.path.lexists(store / f"{name}{SUFFIX}"):
        return Stored(name, len(paths))
    try:
        manifest = load_manifest(store / f"{name}{SUFFIX}")
    except ForensicsError as error:
        return Stored(name, len(paths), problem="; ".join(filter(None, (error.message, error.hint))))
    return Stored(name, len(paths), manifest.origin, changes=_changes(folder, paths, manifest) if verify else ())


def as_stored(root: Path, paths: Iterable[str]) -> set[str]:
    """Those files of a stored snapshot whose content is the one in its manifest."""
    manifest = root.with_name(root.name + SUFFIX)
    files, folder = load_manifest(manifest).files if manifest.is_file() else {}, Folder(root, root.name)
    return {path for path in paths if (kept := files.get(spelling(path))) and kept.sha256 == folder.sha256(path).hex()}


def _changes(folder: Folder, paths: dict[str, str], manifest: Manifest) -> tuple[tuple[str, str], ...]:
    """A store that is committed comes back as git checks it out, and that is no change."""
    repository = find_repository(folder.root)
    checkin = Checkin(WorkTree(repository)) if repository and repository.work_tree else None
    changes = {path: "deleted" for path in manifest.files if path not in paths}
    for spelt, path in paths.items():
        mode, kept = folder.files[path].mode, manifest.files.get(spelt)
        if kept is None:
            changes[spelt] = "added"
        elif kept.sha256 != folder.sha256(path).hex() and kept.sha256 != _committed_hash(checkin, folder, path):
            changes[spelt] = "modified"
        elif kept.mode != mode and not (checkin and checkin.mode(mode, kept.mode) == kept.mode):
            changes[spelt] = "mode"
    return tuple(sorted(changes.items()))


def _committed_hash(checkin: Checkin | None, folder: Folder, path: str) -> str | None:
    if checkin is None or (folder.root / path).lstat().st_size > limits.SOURCE_BYTES:
        return None
    name = (folder.root / path).relative_to(checkin.tree.root).as_posix()
    return sha256(checkin.as_committed({name: folder.read(path)})[name]).hexdigest()
