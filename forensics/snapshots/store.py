"""Adding to the store, where each snapshot is a folder of plain files with its manifest beside it."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from forensics import limits
from forensics.errors import ForensicsError
from forensics.snapshots.archive import Archive
from forensics.snapshots.base import EXECUTABLE, SUBMODULE, SYMLINK, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE, Folder, WorkTree
from forensics.snapshots.manifest import SUFFIX, Fingerprint, Manifest, Origin, dump_manifest, spelling
from forensics.snapshots.selection import require_matches, select

_NAME = re.compile(r"(?!.*\.\.)\w[\w.+@ -]{0,79}(?<![. ])")
_ARCHIVE_SUFFIX = re.compile(r"(\.tar)?\.\w+$")
_LONGEST_LINK = 4096


@dataclass(frozen=True)
class Added:
    name: str
    manifest: Manifest
    # A folder of plain files cannot hold these.
    submodules: tuple[str, ...]


def add(store: Path, source: Snapshot, name: str | None, paths: Sequence[str] = (), force: bool = False) -> Added:
    """Store `source` whole or not at all."""
    name = _default_name(source) if name is None else name
    _require_good_name(name)
    _require_free(store, name, force)
    chosen = _chosen(store, source, paths)
    files = [path for path in chosen if source.files[path].mode != SUBMODULE]
    if not files:
        raise ForensicsError(f"{source.name} has no files to store")
    limits.require_within(len(files), limits.ARCHIVE_FILES, f"files in {source.name}")
    is_new_store = not store.exists()
    try:
        store.mkdir(parents=True, exist_ok=True)
        with _locked(store, name), _draft(store, name) as draft:
            _require_free(store, name, force)
            manifest = Manifest(_origin(source, paths), _copy(source, files, draft / "new"))
            (draft / "manifest").write_bytes(dump_manifest(manifest))
            _publish(draft, store, name, force)
    except OSError as error:
        raise ForensicsError(f"cannot store {name} in {store}: {error.strerror}", "nothing was changed") from error
    finally:
        if is_new_store:
            with suppress(OSError):
                store.rmdir()
    return Added(name, manifest, tuple(path for path in chosen if source.files[path].mode == SUBMODULE))


def _require_free(store: Path, name: str, force: bool) -> None:
    if not force and (os.path.lexists(store / name) or os.path.lexists(store / f"{name}{SUFFIX}")):
        raise ForensicsError(f"the snapshot {name} exists already", "choose another --name, or replace it with --force")


@contextmanager
def _locked(store: Path, name: str) -> Iterator[None]:
    """A second `add` of one name waits for the first. The system lets go of the lock if that is killed."""
    from filelock import FileLock

    file = store / f".{name}..lock"
    with FileLock(file):
        try:
            yield
        finally:
            with suppress(OSError):
                file.unlink()


@contextmanager
def _draft(store: Path, name: str) -> Iterator[Path]:
    """Under the lock, any other draft of this name is that of a killed run. It goes once ours has succeeded."""
    prefix = f".{name}..draft-"
    with tempfile.TemporaryDirectory(prefix=prefix, dir=store, ignore_cleanup_errors=True) as scratch:
        # If we are killed, neither git nor we take what is left for the project's files.
        Path(scratch, ".gitignore").write_text("*\n")
        yield Path(scratch)
    for child in store.iterdir():
        if child.name.startswith(prefix):
            shutil.rmtree(child, ignore_errors=True)


def _default_name(source: Snapshot) -> str:
    if isinstance(source, Commit):
        return source.id[:8]
    if isinstance(source, Folder) and source.name != WORKTREE:
        return source.root.name
    if isinstance(source, Archive):
        return _ARCHIVE_SUFFIX.sub("", source.name)
    raise ForensicsError("a copy of the work tree needs a name", "give it one with --name")


def _require_good_name(name: str) -> None:
    if not _NAME.fullmatch(name) or name in (WORKTREE, "HEAD") or name.endswith(SUFFIX):
        hint = "give a --name of up to 80 letters, digits and . _ + @ - between them, other than HEAD and WORKTREE"
        raise ForensicsError(f"{name!r} cannot be a snapshot's name", hint)


def _chosen(store: Path, source: Snapshot, patterns: Sequence[str]) -> list[str]:
    """A repository's own files are no part of a snapshot, and neither is the store."""
    paths = [path for path in source.files if ".git" not in path.lower().split("/")]
    if isinstance(source, Folder) and store.is_relative_to(source.root):
        inside = store.relative_to(source.root).as_posix() + "/"
        paths = [path for path in paths if not path.startswith(inside)]
    require_matches(paths, patterns, source.name)
    return select(paths, patterns)


def _origin(source: Snapshot, paths: Sequence[str]) -> Origin:
    if isinstance(source, Commit):
        origin = {"kind": "commit", "commit": source.id}
    elif isinstance(source, WorkTree):
        head = source.repository.commit_id("HEAD")
        origin = {"kind": "worktree", **({"commit": head} if head else {})}
    elif isinstance(source, Archive):
        origin = {"kind": "archive", "name": spelling(source.name), "sha256": source.identity().partition(":")[2]}
        origin |= {"folder": spelling(source.top.rstrip("/"))} if source.top else {}
    else:
        assert isinstance(source, Folder)
        origin = {"kind": "folder", "name": spelling(source.root.name)}
    return {**origin, "paths": sorted(map(spelling, paths))} if paths and all(paths) else origin


def _copy(source: Snapshot, paths: Sequence[str], target: Path) -> dict[str, Fingerprint]:
    _require_contained(source, paths)
    fingerprints = {}
    size = 0
    for path in paths:
        mode, destination, digest = source.files[path].mode, target / path, hashlib.sha256()
        if mode == SYMLINK:
            continue
        destination.parent.mkdir(parents=True, exist_ok=True)
        permissions = 0o777 if mode == EXECUTABLE else 0o666
        with os.fdopen(os.open(destination, os.O_WRONLY | os.O_CREAT | os.O_EXCL, permissions), "wb") as file:
            for chunk in source.chunks(path):
                size += len(chunk)
                limits.require_within(size, limits.ARCHIVE_BYTES, f"bytes in {source.name}")
                digest.update(chunk)
                file.write(chunk)
        fingerprints[spelling(path)] = Fingerprint(mode, digest.hexdigest())
    return fingerprints | _link(source, [path for path in paths if source.files[path].mode == SYMLINK], target)


def _require_contained(source: Snapshot, paths: Sequence[str]) -> None:
    """Even a commit can name `..`, or a file beneath a link."""
    names = set(paths)
    for path in paths:
        parts = path.split("/")
        limits.require_within(len(parts), limits.PATH_DEPTH, f"folders in one path of {source.name}")
        if {"", ".", ".."} & set(parts):
            raise ForensicsError(f"{source.name} holds {path}, which would land outside its folder")
        if above := names.intersection("/".join(parts[:depth]) for depth in range(1, len(parts))):
            raise ForensicsError(f"{source.name} holds {path} beneath {min(above)}, which is a link or a file")


def _link(source: Snapshot, links: Sequence[str], target: Path) -> dict[str, Fingerprint]:
    """Links come last, after every folder, so that nothing is written through one even where names ignore case."""
    fingerprints = {}
    for path in links:
        (target / path).parent.mkdir(parents=True, exist_ok=True)
    for path in links:
        text = source.read(path)
        if not text or b"\0" in text or len(text) > _LONGEST_LINK:
            raise ForensicsError(f"{path} in {source.name} is a link with no valid target")
        (target / path).symlink_to(os.fsdecode(text))
        fingerprints[spelling(path)] = Fingerprint(SYMLINK, hashlib.sha256(text).hexdigest())
    # A repository's links are its content. An archive's would lead `grep -R` wherever a stranger chose.
    for path in links if isinstance(source, Archive) else ():
        if not Path(os.path.realpath(target / path)).is_relative_to(target.resolve()):
            hint = "name the paths to keep after --"
            raise ForensicsError(f"{source.name} holds the link {path}, which leads outside its folder", hint)
    return fingerprints


def _publish(draft: Path, store: Path, name: str, force: bool) -> None:
    """In this order, a folder is never partial, and never stands beside another version's manifest."""
    folder, manifest = store / name, store / f"{name}{SUFFIX}"
    retired = [(manifest, draft / "old manifest"), (folder, draft / "old")] if force else []
    moves = [move for move in retired if os.path.lexists(move[0])]
    moves += [(draft / "new", folder), (draft / "manifest", manifest)]
    done = []
    try:
        for origin, destination in moves:
            origin.rename(destination)
            done.append((origin, destination))
    except BaseException:
        for origin, destination in reversed(done):
            destination.rename(origin)
        raise
