"""What the store holds, and whether it is still what was stored."""

import os
from dataclasses import dataclass
from pathlib import Path

from forensics.errors import ForensicsError
from forensics.snapshots.folder import Folder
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


def _changes(folder: Folder, paths: dict[str, str], manifest: Manifest) -> tuple[tuple[str, str], ...]:
    changes = {path: "deleted" for path in manifest.files if path not in paths}
    for spelt, path in paths.items():
        if spelt not in manifest.files:
            changes[spelt] = "added"
        elif folder.sha256(path).hex() != manifest.files[spelt].sha256:
            changes[spelt] = "modified"
        elif folder.files[path].mode != manifest.files[spelt].mode:
            changes[spelt] = "mode"
    return tuple(sorted(changes.items()))
