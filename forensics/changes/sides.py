"""From the arguments `A B`, `REV`, `A..B` and `A...B` to the two snapshots that they mean."""

import posixpath
import re
from collections.abc import Iterable

from forensics.errors import ForensicsError
from forensics.snapshots.base import Nothing, Snapshot
from forensics.snapshots.commit import Commit
from forensics.snapshots.folder import WORKTREE
from forensics.snapshots.git import FETCH_HINT, GitError
from forensics.workspace import Workspace

# The dots of a path such as ../old have a slash beside them, which a revision's never have.
_RANGE = re.compile(r"(?<![./])(\.\.\.?)(?![./])")
_DEEPEN = "this clone is shallow: run git fetch --unshallow, or set fetch-depth: 0 in CI"


def open_sides(workspace: Workspace, a: str, b: str | None = None) -> tuple[Snapshot, Snapshot]:
    """One revision stands against its first parent, the work tree against HEAD, and `A...B` from the merge base."""
    if b is not None:
        return workspace.open(a), workspace.open(b)
    if not is_range(a):
        return _with_parent(workspace, a)
    left, dots, right = (part or "HEAD" for part in _RANGE.split(a, maxsplit=1))
    if dots == "..":
        return workspace.open(left), workspace.open(right)
    return _from_merge_base(workspace, left, right)


def is_range(name: str) -> bool:
    return name != ".." and bool(_RANGE.search(name))


def paths_in(workspace: Workspace, typed: Iterable[str], *snapshots: Snapshot) -> tuple[str, ...]:
    """Paths from the snapshots' top. In the project's own files they are typed from the current folder, as in git."""
    in_project = any(isinstance(snapshot, Commit) or snapshot.name == WORKTREE for snapshot in snapshots)
    paths = []
    for path in typed:
        plain = path.replace("\\", "/")
        plain = workspace.relative(plain) if in_project else posixpath.normpath(plain)
        paths.append("" if plain == "." else plain)
    return tuple(paths)


def _with_parent(workspace: Workspace, name: str) -> tuple[Snapshot, Snapshot]:
    new = workspace.revision(name) or workspace.open(name)
    if workspace.repository and new is workspace.tree:
        return workspace.revision("HEAD") or Nothing(), new
    if not isinstance(new, Commit):
        raise ForensicsError(f"{name} is not a git revision, so it has no parent", "name a second snapshot")
    parent_id = new.parent_id()
    if parent_id is None:
        return Nothing(), new
    if new.repository.commit_id(parent_id) is None:
        hint = _DEEPEN if new.repository.is_shallow else FETCH_HINT
        raise ForensicsError(f"the repository lacks {parent_id[:8]}, the parent of {name}", hint)
    return Commit(new.repository, parent_id), new


def _from_merge_base(workspace: Workspace, left: str, right: str) -> tuple[Snapshot, Snapshot]:
    base, tip = _commit(workspace, left), _commit(workspace, "HEAD" if right == WORKTREE else right)
    try:
        fork = base.repository.text("merge-base", base.id, tip.id)
    except GitError as error:
        hint = _DEEPEN if base.repository.is_shallow else f"to compare them directly, write {left} {right}"
        raise ForensicsError(f"{left} and {right} have no common ancestor", hint) from error
    return Commit(base.repository, fork), workspace.tree if right == WORKTREE else tip


def _commit(workspace: Workspace, name: str) -> Commit:
    snapshot = workspace.revision(name) or workspace.open(name)
    if not isinstance(snapshot, Commit):
        raise ForensicsError(f"{name} is not a git revision, so it has no merge base", "write A B in place of A...B")
    return snapshot
