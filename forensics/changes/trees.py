"""Puts any two snapshots before git as two trees, so that renames, modes and hunks have one code path."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from forensics.changes.differing import Side, differing
from forensics.changes.git_diff import Trees
from forensics.snapshots.base import SUBMODULE, Nothing, Snapshot, git_id, hash_name
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WorkTree
from forensics.snapshots.git import run_git

_NO_USER_CONFIG = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
# The pack is read once and thrown away, so nothing is spent on making it small or lasting.
_IMPORT = (
    *("-c", "core.compression=0", "-c", "core.fsync=none", "-c", "fastimport.unpackLimit=0"),
    *("-c", "core.ignoreCase=false", "-c", "core.protectNTFS=false"),
    *("fast-import", "--quiet", "--depth=0"),
)


@contextmanager
def as_trees(old: Snapshot, new: Snapshot, paths: Sequence[str] = ()) -> Iterator[Trees]:
    """Commits of one repository stay in it. Of any other pair, the files that differ go to a throw-away one."""
    if isinstance(new, Commit) and isinstance(old, Nothing):
        yield Trees(new.repository.folder, git_id(b"tree", b"", like=new.id), new.id, paths)
    elif isinstance(old, Commit) and isinstance(new, Commit) and old.repository.folder == new.repository.folder:
        yield Trees(new.repository.folder, old.id, new.id, paths)
    else:
        with tempfile.TemporaryDirectory(prefix="forensics-") as scratch:
            yield _import(Path(scratch), *differing(old, new, paths))


def _import(scratch: Path, before: Side, after: Side) -> Trees:
    entries = (*before.entries.values(), *after.entries.values())
    hashing = next((hash_name(str(entry.object_id)) for entry in entries if entry.mode == SUBMODULE), "sha1")
    environment = {**_NO_USER_CONFIG, "GIT_DIR": str(scratch)}
    run_git(scratch, "init", "--quiet", "--bare", "--template=", f"--object-format={hashing}", environment=environment)
    stream = b"".join((*_commit("old", before), *_commit("new", after)))
    run_git(scratch, *_IMPORT, stdin=stream, environment=environment)
    folder = scratch
    for snapshot in (before.snapshot, after.snapshot):
        if isinstance(snapshot, WorkTree):
            # Its .gitattributes say which files git counts as binary.
            folder = snapshot.root
            environment["GIT_WORK_TREE"] = str(folder)
    return Trees(folder, "refs/heads/old", "refs/heads/new", (), environment)


def _commit(branch: str, side: Side) -> Iterator[bytes]:
    yield f"commit refs/heads/{branch}\ncommitter <> 0 +0000\ndata 0\n".encode()
    for path, entry in side.entries.items():
        content = side.contents[path]
        name = re.sub(rb'["\\\n]', lambda match: b"\\%03o" % match[0][0], os.fsencode(path))
        if entry.mode == SUBMODULE:
            yield b'M 160000 %s "%s"\n' % (content, name)
        else:
            yield b'M %s inline "%s"\ndata %d\n' % (entry.mode.encode(), name, len(content))
            yield content
            yield b"\n"
